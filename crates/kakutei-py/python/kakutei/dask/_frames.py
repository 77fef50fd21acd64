"""The partitions of a Dask DataFrame, which stay on the workers."""

from __future__ import annotations

from collections import deque
from collections.abc import Iterator, Sequence
from functools import partial
from itertools import islice
from pathlib import Path
from typing import Any

import pandas as pd
import pyarrow as pa
from dask.base import tokenize
from distributed import Client, Future

from kakutei import _native
from kakutei._native import ArrowTable, Puzzles
from kakutei._tables import frame_as_pyarrow
from kakutei.dask._cluster import submit, threads
from kakutei.dask._folder import Format
from kakutei.dask._source import Input, Loader


class Frame:
    """Partitions are computed a few at a time, when the cluster has room for them."""

    paths: Sequence[Path] = ()

    def __init__(
        self, frame: Any, column: str | int | None, boxes: str | None, format: Format
    ) -> None:
        if frame.ndim == 1:
            column = _native.PUZZLE_COLUMN if frame.name is None else frame.name
            frame = frame.to_frame(column)
        if column is not None and column not in frame.columns:
            names = ", ".join(map(repr, frame.columns))
            raise ValueError(f"column: there is no {column!r}; the columns are {names}")
        self._frame, self._format = frame, format
        given = {"column": column, "boxes": boxes}
        self._options = {name: str(value) for name, value in given.items() if value is not None}
        self._roles: dict[str, str] = {}

    def identity(self) -> object:
        return [self._options, tokenize(self._frame)]

    def empty_table(self) -> Any:
        return _as_table(self._format, self._frame._meta_nonempty).slice(0, 0)

    def inputs(self, client: Client) -> Iterator[Input]:
        def start(partition: Any) -> tuple[Future[Any], Future[int]]:
            table = submit(client, partial(_as_table, self._format), client.compute(partition))
            return table, submit(client, len, table)

        partitions = iter(self._frame.to_delayed())
        started = deque(map(start, islice(partitions, threads(client))))
        is_empty = True
        while started:
            table, length = started.popleft()
            started.extend(map(start, islice(partitions, 1)))
            rows = length.result()
            is_empty &= not rows
            if rows or (is_empty and not started):
                self._roles = (
                    self._roles or submit(client, partial(_roles, self._options), table).result()
                )
                yield Input(rows, self._loader, (table,))

    def _loader(self, _: range) -> Loader:
        return partial(_load, self._roles)


def _as_table(format: Format, frame: pd.DataFrame) -> Any:
    if any(name is not None for name in frame.index.names):
        frame = frame.reset_index(allow_duplicates=True)
    table = frame_as_pyarrow(frame)
    for place, (field, (_, values)) in enumerate(zip(table.schema, frame.items(), strict=True)):
        if len(values) and table.column(place).null_count == len(values):
            # pandas gives such a column any type, and the other partitions know better.
            table = table.set_column(place, field.name, pa.nulls(len(values)))
        elif format == "csv" and not (
            pa.types.is_nested(field.type) or "string" in str(field.type)
        ):
            texts = values.astype(str).to_numpy(object)
            table = table.set_column(
                place, field.name, pa.array(texts, pa.string(), mask=values.isna().to_numpy())
            )
    return table


def _roles(options: dict[str, str], table: Any) -> dict[str, str]:
    """The options that have every partition read as the first is."""
    try:
        _, names, puzzle, solution = Puzzles.of_table(
            ArrowTable.of(table), "", options, None
        ).sources[0]
    except TypeError as error:
        raise _native.ReadError(str(error)) from None
    return options | {
        "column": names[puzzle or 0],
        "solution": "" if solution is None else names[solution],
    }


def _load(options: dict[str, str], rows: range, table: Any) -> Puzzles:
    return Puzzles.of_table(ArrowTable.of(table.slice(rows.start, len(rows))), "", options, None)
