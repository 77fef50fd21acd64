"""A directory of numbered CSV or Parquet files, which appears only once it is complete."""

from __future__ import annotations

import shutil
import warnings
from collections.abc import Sequence
from contextlib import suppress
from os import PathLike, fspath
from pathlib import Path
from typing import Any, Literal, NamedTuple, TypeAlias

import pandas as pd
import pyarrow as pa
import pyarrow.parquet as pq

from kakutei import _native
from kakutei._columns import distinct

Format: TypeAlias = Literal["csv", "parquet"]

_ARROW_TYPES = {"str": pa.string(), "int": pa.int64(), "float": pa.float64(), "bool": pa.bool_()}


class Column(NamedTuple):
    name: str
    # A list holds values of `kind`; a Series knows its own type.
    values: list[Any] | pd.Series[Any]
    kind: str = "str"


class Output:
    """Parts gather in `DIRECTORY.partial`, where a failed run leaves those that it finished."""

    def __init__(
        self,
        directory: str | PathLike[str],
        format: Format | None,
        overwrite: bool,
        formula_guard: bool = True,
    ) -> None:
        if "://" in fspath(directory):
            raise ValueError("output: give a directory on this machine, not a URL")
        self._directory = Path(directory).resolve()
        self._partial = self._directory.with_name(self._directory.name + ".partial")
        self._format = format or ("parquet" if self._directory.suffix == ".parquet" else "csv")
        if self._format not in ("csv", "parquet"):
            raise ValueError(f"output_format: unknown format {format!r}; choose csv or parquet")
        for folder in (self._directory, self._partial):
            if folder.exists() and not folder.is_dir():
                raise FileExistsError(f"{folder} is a file; the output is a directory of parts")
            if _parts(folder) and not overwrite:
                raise FileExistsError(f"{folder} holds parts; remove it, or pass overwrite=True")
        self._formula_guard = formula_guard
        self._has_guarded = False

    def begin(self, inputs: Sequence[Path] = ()) -> None:
        old_parts = {*_parts(self._directory), *_parts(self._partial)}
        for path in old_parts.intersection(path.resolve() for path in inputs):
            raise ValueError(f"{path} is an input, which the output would replace")
        self._partial.mkdir(parents=True, exist_ok=True)
        for part in _parts(self._partial):
            part.unlink()

    def write(self, number: int, columns: Sequence[Column]) -> None:
        path = self._partial / f"part-{number:06}.{self._format}"
        if self._format == "parquet":
            names = distinct([column.name for column in columns])
            pq.write_table(pa.table(list(map(_as_arrow, columns)), names=names), path)
            return
        with path.open("wb") as file:
            for table in ([[column.name] for column in columns], list(map(_as_text, columns))):
                text, guarded = _native.csv_rows(table, self._formula_guard)
                file.write(text)
                self._has_guarded |= guarded

    def finish(self) -> list[Path]:
        """Replaces the directory's parts with the new ones, and gives them in order."""
        self._directory.mkdir(exist_ok=True)
        for part in _parts(self._directory):
            part.unlink()
        # Not `rename`, which fails if the directory is a mount of its own.
        parts = [Path(shutil.move(part, self._directory)) for part in _parts(self._partial)]
        with suppress(OSError):
            self._partial.rmdir()
        if self._has_guarded:
            warnings.warn(
                "text that a spreadsheet would run as a formula got an apostrophe before it; "
                "formula_guard=False leaves it as it is",
                stacklevel=3,
            )
        return parts


def _parts(folder: Path) -> list[Path]:
    return sorted(
        part for part in folder.glob("part-[0-9]*") if part.suffix in (".csv", ".parquet")
    )


def _as_arrow(column: Column) -> Any:
    if isinstance(column.values, list):
        return pa.array(column.values, _ARROW_TYPES[column.kind])
    return pa.array(column.values)


def _as_text(column: Column) -> list[Any]:
    if isinstance(column.values, list):
        return column.values
    texts = zip(column.values.astype(str).tolist(), column.values.isna().tolist(), strict=True)
    return [None if is_missing else text for text, is_missing in texts]
