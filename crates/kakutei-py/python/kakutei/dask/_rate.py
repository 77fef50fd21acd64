"""`kakutei.dask.rate`."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from contextlib import closing
from dataclasses import dataclass, field
from functools import partial
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, Any

import dask.dataframe as dd

from kakutei import _native
from kakutei._batch import Batch
from kakutei._columns import Columns, as_lists, joined, row_count
from kakutei._options import FilterOptions, RateOptions, spell
from kakutei.dask._cluster import PART_ROWS, connect, spread
from kakutei.dask._files import Files
from kakutei.dask._frames import Frame
from kakutei.dask._output import Format, Output
from kakutei.dask._part import Part

if TYPE_CHECKING:
    from typing_extensions import Unpack


def rate(
    source: Any,
    output: str | PathLike[str],
    *,
    address: str | None = None,
    output_format: Format | None = None,
    overwrite: bool = False,
    part_rows: int = PART_ROWS,
    format: str | None = None,
    column: str | int | None = None,
    encoding: str | None = None,
    formula_guard: bool = True,
    **options: Unpack[RateOptions],
) -> list[Path]:
    """Rate files or a Dask DataFrame into a directory of parts, and return these in order.

    Joined, the parts hold the rows and columns that `kakutei rate` gives.

    Args:
        source: A path, a glob or a list of them, in any format that `kakutei.read` reads; or a
            Dask DataFrame or Series.
        output: The directory.
        address: A running scheduler's. By default the current `Client` is used, and without one a
            local cluster is started, with a worker process for each core.
        output_format: csv, or parquet, which is the default if `output` ends in `.parquet`.
        overwrite: Replace the parts of an earlier run.
        part_rows: The most rows in a part.
        format: As for `kakutei.read`.
        column: The column that holds the puzzles, if not by content.
        encoding: As for `kakutei.read`.
        formula_guard: In CSV, put an apostrophe before text that a spreadsheet would run.
        options: Those of `kakutei.rate`. `threads` is for each task, and 1 by default.
    """
    if part_rows < 1:
        raise ValueError("part_rows: give a whole number from 1")
    spelled = {"threads": "1"} | spell(options)
    if filters := spelled.keys() & FilterOptions.__annotations__:
        raise TypeError(f"{min(filters)}: a cluster keeps every row; use kakutei.select afterwards")
    # A wrong option is refused before anything is written.
    _native.examine("rate", Batch([]), spelled)
    parts = Output(output, output_format, overwrite, formula_guard)
    records: Files | Frame
    if isinstance(source, dd.DataFrame | dd.Series):
        records = Frame(source, column, part_rows)
    elif isinstance(source, str | PathLike | list | tuple | Iterator):
        patterns = [source] if isinstance(source, str | PathLike) else source
        reading = spell({"format": format, "column": column, "encoding": encoding})
        records = Files(patterns, reading, part_rows)
    else:
        raise TypeError(f"source: expected files or a Dask DataFrame, not {type(source).__name__}")

    parts.begin(records.paths)
    with connect(address) as client:
        works = (_Rating(*numbered, spelled) for numbered in enumerate(records.parts(client)))
        with closing(spread(client, works)) as results:
            for work, start, columns in results:
                if rated := work.add(start, columns):
                    parts.write(work.number, work.part.report(rated, spelled))
    return parts.finish()


@dataclass
class _Rating:
    """The work on one part."""

    number: int
    part: Part
    options: dict[str, str]
    grain: int = 1
    _finished: dict[int, Columns] = field(default_factory=dict)
    _finished_rows: int = 0

    @property
    def rows(self) -> range:
        return range(len(self.part.batch.puzzles))

    def task(self, rows: range) -> Callable[[float | None], Columns]:
        return partial(_rate_for, self.part.batch.cut(rows), self.options)

    def add(self, start: int, columns: Columns) -> Columns | None:
        """Takes finished rows, and gives all of them once none is missing."""
        self._finished[start] = columns
        self._finished_rows += row_count(columns)
        if self._finished_rows < len(self.rows):
            return None
        return joined(self._finished[start] for start in sorted(self._finished))


def _rate_for(batch: Batch, options: dict[str, str], seconds: float | None) -> Columns:
    return as_lists(_native.examine("rate", batch, options, seconds)[0])
