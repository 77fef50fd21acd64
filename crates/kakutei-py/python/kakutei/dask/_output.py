"""A directory of numbered CSV or Parquet files, which appears only once it is complete."""

from __future__ import annotations

import json
import shutil
from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial
from os import PathLike, fspath
from pathlib import Path
from typing import TypeVar
from uuid import uuid4

from distributed import Client

from kakutei import _native
from kakutei.dask._cluster import run_all
from kakutei.dask._folder import PIECES, Folder, Format

R = TypeVar("R")

_RECORD = "run.json"
_FORMAT_VERSION = 1


class Output:
    """Parts gather in `DIRECTORY.partial`, where a failed run leaves those that it finished."""

    def __init__(
        self,
        directory: str | PathLike[str],
        format: Format | None,
        part_rows: int,
        *,
        overwrite: bool,
        resume: bool,
    ) -> None:
        if "://" in fspath(directory):
            raise ValueError("output: give a directory on this machine, not a URL")
        if part_rows < 1:
            raise ValueError("part_rows: give a whole number from 1")
        self._directory = Path(directory).resolve()
        unfinished = self._directory.with_name(self._directory.name + ".partial")
        format = format or ("parquet" if self._directory.suffix == ".parquet" else "csv")
        if format not in ("csv", "parquet"):
            raise ValueError(f"output_format: unknown format {format!r}; choose csv or parquet")
        self.folder = Folder(unfinished, format, part_rows)
        self._resumes = resume and (unfinished / _RECORD).exists()
        for folder in (self._directory, unfinished):
            if folder.exists() and not folder.is_dir():
                raise FileExistsError(f"{folder} is a file; the output is a directory of parts")
            if (parts(folder) or any(folder.glob(f"{PIECES}/*-*"))) and not (
                overwrite or self._resumes
            ):
                advice = "resume=True or " if (folder / _RECORD).exists() else ""
                raise FileExistsError(
                    f"{folder} holds parts; remove it, or pass {advice}overwrite=True"
                )

    def begin(self, run: Mapping[str, object], inputs: Sequence[Path] = ()) -> None:
        """`run` is all that decides the rows: one that is resumed must have the same."""
        path = self.folder.path
        old_parts = {*parts(self._directory), *parts(path)}
        for part in old_parts.intersection(file.resolve() for file in inputs):
            raise ValueError(f"{part} is an input, which the output would replace")
        record = {
            "format_version": _FORMAT_VERSION,
            "results_version": _native.RESULTS_VERSION,
            "output_format": self.folder.format,
            "part_rows": self.folder.part_rows,
            **run,
        }
        record.pop("threads", None)
        if self._resumes:
            _check_unchanged(path / _RECORD, record)
        else:
            _clear(path)
            for part in parts(path):
                part.unlink()
        (path / PIECES).mkdir(parents=True, exist_ok=True)
        self.folder.save(_RECORD, json.dumps(record, indent=1).encode())

    def share_with(self, client: Client) -> None:
        """Finds out whether the workers see the folder."""
        mark = self.folder.path / PIECES / uuid4().hex
        mark.touch()
        self.folder = replace(self.folder, is_shared=all_see(client, {mark: 0}))

    def run_beside(self, client: Client, calls: Iterable[Callable[[], R]]) -> list[R]:
        """Has the workers do what needs the folder, or else does it here."""
        return run_all(client, calls) if self.folder.is_shared else [call() for call in calls]

    def finish(self) -> list[Path]:
        """Replaces the directory's parts with the new ones, and gives them in order."""
        unfinished, directory = self.folder.path, self._directory
        if directory.exists():
            for part in parts(directory):
                part.unlink()
            for part in parts(unfinished):
                # Not `rename`, which fails if the directory is a mount of its own.
                shutil.move(part, directory / part.name)
            _clear(unfinished)
            with suppress(OSError):
                unfinished.rmdir()
        else:
            _clear(unfinished.rename(directory))
        return parts(directory)


def _clear(folder: Path) -> None:
    (folder / _RECORD).unlink(missing_ok=True)
    shutil.rmtree(folder / PIECES, ignore_errors=True)


def parts(folder: Path) -> list[Path]:
    found = (part for part in folder.glob("part-[0-9]*") if part.suffix in (".csv", ".parquet"))
    return sorted(found, key=lambda part: (len(part.name), part.name))


def all_see(client: Client, sizes: Mapping[Path, int]) -> bool:
    """Whether every worker has files of these names and sizes."""
    look = partial(_sees, sizes)
    # The task waits for a first worker, and has a cluster that adapts start one.
    return all(run_all(client, [look])) and all(client.run(look).values())


def _sees(sizes: Mapping[Path, int]) -> bool:
    with suppress(OSError):
        return all(path.stat().st_size == size for path, size in sizes.items())
    return False


def _check_unchanged(path: Path, now: Mapping[str, object]) -> None:
    try:
        then = dict(json.loads(path.read_bytes()))
    except (TypeError, ValueError):
        raise ValueError(f"cannot resume: {path} is damaged") from None
    for name in {**now, **then}:
        if then.get(name) != now.get(name):
            raise ValueError(f"cannot resume {path.parent}: `{name}` has changed")
