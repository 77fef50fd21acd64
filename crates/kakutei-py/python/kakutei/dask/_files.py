"""Files as parts to rate, with the columns that the command line would give them."""

from __future__ import annotations

import glob
from collections.abc import Iterable, Iterator
from os import PathLike, fspath
from pathlib import Path

from distributed import Client

from kakutei import _native
from kakutei._batch import Batch
from kakutei._read import log_notes
from kakutei.dask._part import Part


class Files:
    """Columns of different files are matched by name."""

    def __init__(
        self, patterns: Iterable[str | PathLike[str]], options: dict[str, str], part_rows: int
    ) -> None:
        self._names = [name for pattern in patterns for name in _matches(fspath(pattern))]
        if not self._names:
            raise ValueError("source: give at least one file")
        self.paths = list(map(Path, self._names))
        self._options, self._part_rows = options, part_rows
        self._sources = [_native.Reader(name, options).source for name in self._names]

    def parts(self, client: Client) -> Iterator[Part]:
        """At least one, so that even an empty output has its columns."""
        is_first = True
        for source, name in enumerate(self._names):
            reader = _native.Reader(name, self._options)
            while (part := self._take(source, reader)).batch.puzzles:
                is_first = False
                yield part
            log_notes(reader)
        if is_first:
            yield part

    def _take(self, source: int, reader: _native.Reader) -> Part:
        fields, puzzles, solutions, lines = reader.take(self._part_rows)
        supplied = solutions if any(solutions) else ()
        batch = Batch(puzzles, False, supplied, sources=self._sources, source=source, lines=lines)
        return Part(batch, fields)


def _matches(pattern: str) -> list[str]:
    if Path(pattern).is_file():
        return [pattern]
    found = glob.glob(pattern, recursive=True)  # noqa: PTH207 (`Path.glob` takes no absolute ones)
    if files := sorted(name for name in found if Path(name).is_file()):
        return files
    raise FileNotFoundError(f"no file matches {pattern}")
