"""The partitions of a Dask DataFrame as parts to rate."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

import pandas as pd
from distributed import Client

from kakutei import _native
from kakutei._batch import Batch
from kakutei.dask._part import Part

# The rows from which the columns of puzzle and solution are recognised.
_SAMPLE_ROWS = 100


class Frame:
    """Partitions are computed one at a time, when the cluster has room for them."""

    paths: Sequence[Path] = ()

    def __init__(self, frame: Any, column: str | int | None, part_rows: int) -> None:
        if frame.ndim == 1:
            column = _native.PUZZLE_COLUMN if frame.name is None else frame.name
            frame = frame.to_frame(column)
        if column is not None and column not in frame.columns:
            names = ", ".join(map(repr, frame.columns))
            raise ValueError(f"column: there is no {column!r}; the columns are {names}")
        self._frame, self._column, self._part_rows = frame, column, part_rows

    def parts(self, client: Client) -> Iterator[Part]:
        roles = None
        for partition in self._frame.to_delayed():
            frame = client.compute(partition, priority=1).result()
            if any(name is not None for name in frame.index.names):
                frame = frame.reset_index(allow_duplicates=True)
            for start in range(0, len(frame), self._part_rows):
                roles = roles or self._recognise(frame)
                yield _part(frame.iloc[start : start + self._part_rows], *roles)
        if roles is None:
            yield _part(frame, _named_puzzle(frame) or 0, None)

    def _recognise(self, frame: pd.DataFrame) -> tuple[int, int | None]:
        """The places of puzzle and solution, found as in a CSV file."""
        names: list[object] = list(frame.columns)
        chosen = None if self._column is None else names.index(self._column)
        options = {"format": "csv"} | ({} if chosen is None else {"column": str(self._column)})
        sample = frame.head(_SAMPLE_ROWS).to_csv(index=False).encode(errors="replace")
        try:
            reader = _native.Reader("the DataFrame", options, sample)
        except _native.ReadError as error:
            if (puzzle := _named_puzzle(frame) if chosen is None else chosen) is None:
                raise _native.ReadError(str(error).replace("--column", "column=")) from None
            return puzzle, None
        _, _, found, solution = reader.source
        if (puzzle := found if chosen is None else chosen) is None:
            raise _native.ReadError("no column of the DataFrame holds a puzzle; pass column=")
        return puzzle, solution


def _named_puzzle(frame: pd.DataFrame) -> int | None:
    return _native.puzzle_column(list(map(str, frame.columns)))


def _part(frame: pd.DataFrame, puzzle: int, solution: int | None) -> Part:
    solutions = () if solution is None else frame.iloc[:, solution].tolist()
    batch = Batch.of(frame.iloc[:, puzzle].tolist(), solutions)
    source = "", list(map(str, frame.columns)), puzzle, solution
    return Part(replace(batch, sources=[source]), [values for _, values in frame.items()])
