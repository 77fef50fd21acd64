"""`read` and `read_chunks`."""

from __future__ import annotations

import logging
import sys
from collections.abc import Iterator
from os import PathLike
from typing import IO, Any, TypeAlias

from kakutei import _native
from kakutei._columns import Columns, as_lists
from kakutei._options import spell

Source: TypeAlias = str | PathLike[str] | IO[Any]


def read(
    source: Source,
    *,
    format: str | None = None,
    column: str | int | None = None,
    encoding: str | None = None,
) -> Columns:
    """Read a collection in any format that the command line reads, recognised by its content.

    Args:
        source: A path, or an open file.
        format: text, lines, csv, json, xml, parquet, numpy or excel, if not by content.
        column: The column or key that holds the puzzle: a name, or a number from 1.
        encoding: Such as windows-1252 or utf-16le, if not by content.

    Returns:
        The input's own columns as text, then `puzzle`, `line` and `reason`. A broken record keeps
        its row: `puzzle` has its text, and `reason` says what is wrong with it.

    Raises:
        ReadError: The input as a whole is binary, cut off, ambiguous or past a limit.
    """
    reader = _open(source, format=format, column=column, encoding=encoding)
    columns = _listed(reader.take(sys.maxsize))
    log_notes(reader.notes())
    return columns


def read_chunks(
    source: Source,
    rows: int = 100_000,
    *,
    format: str | None = None,
    column: str | int | None = None,
    encoding: str | None = None,
) -> Iterator[Columns]:
    """Like `read`, but `rows` records at a time, for files that are too large to hold."""
    if rows < 1:
        raise ValueError("rows: give a whole number from 1")
    reader = _open(source, format=format, column=column, encoding=encoding)
    while records := reader.take(rows):
        yield _listed(records)
    log_notes(reader.notes())


def _listed(records: _native.Puzzles) -> Columns:
    return as_lists(_native.examine("list", records, {"threads": "1"}))


def log_notes(notes: list[str]) -> None:
    for note in notes:
        logging.getLogger("kakutei").info("%s", note)


def _open(source: Source, **options: object) -> _native.Reader:
    if isinstance(source, str | PathLike):
        return _native.Reader(source, spell(options))
    content = source.read()
    name = str(getattr(source, "name", "stream"))
    if isinstance(content, str):
        content, options["encoding"] = content.encode(), None
    return _native.Reader(name, spell(options), content=content)
