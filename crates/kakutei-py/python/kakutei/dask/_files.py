"""Files, which the workers read in ranges of rows.

One task goes through each file first. It counts the rows, and notes where in the file some of them
start. From a format that has no such places, each worker reads all and skips the others' rows.
"""

from __future__ import annotations

import glob
import threading
from bisect import bisect_right
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial
from os import PathLike, fspath
from pathlib import Path
from typing import TYPE_CHECKING, Any
from uuid import uuid4

from distributed import Client

from kakutei import _native
from kakutei._cells import Texts
from kakutei._native import Puzzles
from kakutei._read import log_notes
from kakutei.dask._cluster import run_all
from kakutei.dask._output import all_see
from kakutei.dask._source import Input, Loader

if TYPE_CHECKING:
    from kakutei._native import _Bookmark, _Source

# The fewest rows from one bookmark to the next.
_LEAST_STRIDE = 10_000
_FILES_A_TASK = 16

# Each thread's latest file, with its reader.
_latest = threading.local()


class Files:
    """Columns of different files are matched by name."""

    def __init__(
        self, patterns: Iterable[str | PathLike[str]], options: dict[str, str], part_rows: int
    ) -> None:
        self._names = [name for pattern in patterns for name in _matches(fspath(pattern))]
        if not self._names:
            raise ValueError("source: give at least one file")
        self.paths = [Path(name).absolute() for name in self._names]
        self._options, self._stride = options, max(part_rows, _LEAST_STRIDE)
        self._inputs: list[Input] = []
        # A wrong option is refused before anything is written.
        _native.Reader(self._names[0], options)

    def identity(self) -> object:
        stats = zip(self._names, map(Path.stat, self.paths), strict=True)
        return [self._options, *([name, it.st_size, it.st_mtime_ns] for name, it in stats)]

    def empty_table(self) -> None:
        return None

    def inputs(self, client: Client) -> Iterator[Input]:
        self._inputs = self._inputs or self._survey(client)
        return iter(self._inputs)

    def _survey(self, client: Client) -> list[Input]:
        is_shared = all_see(client, {path: path.stat().st_size for path in self.paths})
        size = min(len(self.paths) // 256 + 1, _FILES_A_TASK)
        groups = (self.paths[start : start + size] for start in range(0, len(self.paths), size))
        calls = [partial(_survey, group, self._options, self._stride) for group in groups]
        found = run_all(client, calls) if is_shared else [call() for call in calls]
        surveys = [survey for group in found for survey in group]

        # One file of each shape gives a part the columns of all.
        run, shapes = uuid4().hex, dict[str, Path]()
        for path, (_, _, shape, notes) in zip(self.paths, surveys, strict=True):
            shapes.setdefault(shape, path)
            log_notes(notes)
        others = tuple(shapes.values()) if len(self.paths) > 1 else ()
        inputs = []
        for name, path, (rows, bookmarks, _, _) in zip(
            self._names, self.paths, surveys, strict=True
        ):
            file = _File(run, name, path, self._options, others, bookmarks)
            inputs.append(Input(rows, file.loader if is_shared else file.sender, (), not is_shared))
        return inputs


def _survey(
    paths: Sequence[Path], options: dict[str, str], stride: int
) -> list[tuple[int, list[_Bookmark], str, list[str]]]:
    return [_native.survey(path, options, stride) for path in paths]


@dataclass(frozen=True)
class _File:
    run: str
    name: str
    path: Path
    options: dict[str, str]
    others: tuple[Path, ...]
    bookmarks: list[_Bookmark]

    def loader(self, rows: range) -> Loader:
        return replace(self, bookmarks=self._bookmark_before(rows.start)).load

    def sender(self, rows: range) -> Loader:
        """For a worker that cannot see the file, it is read here."""
        puzzles = self.load(rows)
        boxes = {name: value for name, value in self.options.items() if name == "boxes"}
        return partial(
            _received, puzzles.sources, list(map(Texts._make, puzzles.as_texts())), boxes
        )

    def load(self, rows: range) -> Puzzles:
        bookmark = next(iter(self._bookmark_before(rows.start)), None)
        state: Any = getattr(_latest, "state", (None, None, None))
        file, reader, others = state
        if file is None or file.run != self.run:
            others = [_native.Reader(path, self.options).take(0) for path in self.others]
        is_open = file is not None and (file.run, file.path, file.name) == (
            self.run,
            self.path,
            self.name,
        )
        if not (is_open and (bookmark[0] if bookmark else 0) <= reader.position <= rows.start):
            reader = _native.Reader(self.path, self.options, name=self.name, bookmark=bookmark)
        _latest.state = self, reader, others
        reader.skip(rows.start - reader.position)
        puzzles: Puzzles = reader.take(len(rows))
        if len(puzzles) != len(rows):
            raise _native.ReadError(f"{self.name} has changed during the run")
        return puzzles.among(others)

    def _bookmark_before(self, row: int) -> list[_Bookmark]:
        end = bisect_right(self.bookmarks, row, key=lambda bookmark: bookmark[0])
        return self.bookmarks[max(end - 1, 0) : end]


def _received(
    sources: list[_Source], runs: list[Texts], options: dict[str, str], _: range
) -> Puzzles:
    return Puzzles.of_texts(sources, runs, options)


def _matches(pattern: str) -> list[str]:
    if Path(pattern).is_file():
        return [pattern]
    found = glob.glob(pattern, recursive=True)  # noqa: PTH207 (`Path.glob` takes no absolute ones)
    if files := sorted(name for name in found if Path(name).is_file()):
        return files
    raise FileNotFoundError(f"no file matches {pattern}")
