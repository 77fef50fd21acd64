"""`kakutei.dask.rate`."""

from __future__ import annotations

from functools import partial
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, Any

from kakutei import _native
from kakutei._batch import understand
from kakutei._native import Puzzles, Report
from kakutei._options import ClusterRateOptions, spell
from kakutei.dask._cluster import PART_ROWS, connect
from kakutei.dask._folder import Format
from kakutei.dask._output import Output
from kakutei.dask._run import source_of, write_parts

if TYPE_CHECKING:
    from typing_extensions import Unpack


def rate(
    source: Any,
    output: str | PathLike[str],
    *,
    address: str | None = None,
    output_format: Format | None = None,
    overwrite: bool = False,
    resume: bool = False,
    part_rows: int = PART_ROWS,
    format: str | None = None,
    column: str | int | None = None,
    encoding: str | None = None,
    formula_guard: bool = True,
    **options: Unpack[ClusterRateOptions],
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
        resume: Carry on a run that was stopped, from the rows that it had finished.
        part_rows: The most rows in a part.
        format: As for `kakutei.read`.
        column: The column that holds the puzzles, if not by content.
        encoding: As for `kakutei.read`.
        formula_guard: In CSV, put an apostrophe before text that a spreadsheet would run.
        options: Those of `kakutei.rate`. `threads` is for each task, and 1 by default.
    """
    out = Output(output, output_format, part_rows, overwrite=overwrite, resume=resume)
    boxes = options.pop("boxes", None)
    spelled = spell({"threads": 1, "formula_guard": formula_guard}) | spell(options)
    # A wrong option is refused before anything is written.
    _native.examine("rate", understand([], {"boxes": boxes}).puzzles, spelled)
    rows = source_of(
        source, out.folder, format=format, column=column, encoding=encoding, boxes=boxes
    )
    out.begin({"command": "rate", "source": rows.identity(), **spelled}, rows.paths)
    with connect(address) as client:
        out.share_with(client)
        write_parts(client, rows, out, partial(_rate, spelled | {"form": out.folder.format}))
    return out.finish()


def _rate(
    options: dict[str, str], puzzles: Puzzles, _: range, seconds: float | None
) -> tuple[int, bytes, Report]:
    report = _native.examine("rate", puzzles, options, seconds)
    return report.records_done, report.file, report
