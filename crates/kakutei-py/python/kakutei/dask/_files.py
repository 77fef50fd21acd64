"""Files as parts to rate, with the columns that the command line would give them."""

from __future__ import annotations

import glob
from collections.abc import Iterable, Iterator
from os import PathLike, fspath
from pathlib import Path

from distributed import Client

from kakutei import _native
from kakutei._batch import Batch
from kakutei._layout import numbered
from kakutei._read import log_skipped_lines, shown
from kakutei.dask._output import Column
from kakutei.dask._part import Part

_PUZZLE = ("puzzle", 0)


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

        keys: dict[tuple[str, int], None] = {}
        self._has_solutions, named_wrongly = False, False
        for name in self._names:
            reader = _native.Reader(name, options)
            own = numbered(reader.columns)
            keys |= dict.fromkeys(own)
            self._has_solutions |= reader.solution_column is not None
            named_wrongly |= _PUZZLE in own and own.index(_PUZZLE) != reader.puzzle_column
        self._keys = list(keys)
        self._shows_puzzle = _PUZZLE in keys and not named_wrongly

    def parts(self, client: Client) -> Iterator[Part]:
        """At least one, so that even an empty output has its columns."""
        is_first = True
        for name in self._names:
            reader = _native.Reader(name, self._options)
            while (part := self._take(name, reader)).batch.puzzles:
                is_first = False
                yield part
            log_skipped_lines(reader, name)
        if is_first:
            yield part

    def _take(self, name: str, reader: _native.Reader) -> Part:
        fields, puzzles, solutions, lines = reader.take(self._part_rows)
        own = dict(zip(numbered(reader.columns), fields, strict=True))
        theirs = [Column(key[0], own.get(key) or [None] * len(lines)) for key in self._keys]
        if self._shows_puzzle and _PUZZLE not in own:
            theirs[self._keys.index(_PUZZLE)] = Column("puzzle", list(map(shown, puzzles)))
        origin = [Column("file", [name] * len(lines))] if len(self._names) > 1 else []
        return Part(
            Batch(puzzles, solutions=solutions if any(solutions) else ()),
            theirs,
            self._shows_puzzle,
            self._has_solutions,
            [*origin, Column("line", lines, "int")],
        )


def _matches(pattern: str) -> list[str]:
    if Path(pattern).is_file():
        return [pattern]
    found = glob.glob(pattern, recursive=True)  # noqa: PTH207 (`Path.glob` takes no absolute ones)
    if files := sorted(name for name in found if Path(name).is_file()):
        return files
    raise FileNotFoundError(f"no file matches {pattern}")
