"""`read` and `read_chunks`."""

from __future__ import annotations

import logging
import sys
from collections.abc import Iterator
from os import PathLike
from typing import IO, Any, TypeAlias

from kakutei import _native
from kakutei._batch import Text
from kakutei._columns import Columns, row_count
from kakutei._layout import distinct, free_name
from kakutei._options import spell

Source: TypeAlias = str | PathLike[str] | IO[Any]


def read(source: Source, *, format: str | None = None, column: str | int | None = None) -> Columns:
    """Read a collection in any format that the command line reads, recognised by its content.

    Args:
        source: A path, or an open file.
        format: text, lines, csv, json or xml, if not by content.
        column: The column or key that holds the puzzle: a name, or a number from 1.

    Returns:
        The input's own columns as text, then `puzzle`, `line` and `reason`. A broken record keeps
        its row: `puzzle` has its text, and `reason` says what is wrong with it.

    Raises:
        ReadError: The input as a whole is binary, cut off, ambiguous or past a limit.
    """
    reader = _open(source, format, column)
    columns = _take(reader, sys.maxsize)
    log_skipped_lines(reader, source)
    return columns


def read_chunks(
    source: Source,
    rows: int = 100_000,
    *,
    format: str | None = None,
    column: str | int | None = None,
) -> Iterator[Columns]:
    """Like `read`, but `rows` records at a time, for files that are too large to hold."""
    if rows < 1:
        raise ValueError("rows: give a whole number from 1")
    reader = _open(source, format, column)
    while row_count(columns := _take(reader, rows)):
        yield columns
    log_skipped_lines(reader, source)


def log_skipped_lines(reader: _native.Reader, source: object) -> None:
    if lines := reader.skipped_lines():
        logging.getLogger("kakutei").info("%s: %d lines passed over as prose", source, lines)


def shown(puzzle: Text) -> str | None:
    """The puzzle, or the text that stands in its place."""
    return puzzle if isinstance(puzzle, str) else puzzle[0] or None


def _open(source: Source, format: str | None, column: str | int | None) -> _native.Reader:
    options = spell({"format": format, "column": column})
    if isinstance(source, str | PathLike):
        return _native.Reader(source, options)
    content = source.read()
    name = str(getattr(source, "name", "stream"))
    return _native.Reader(name, options, content.encode() if isinstance(content, str) else content)


def _take(reader: _native.Reader, rows: int) -> Columns:
    fields, puzzles, _, lines = reader.take(rows)
    names = distinct(reader.columns)
    ours: Columns = {
        "puzzle": list(map(shown, puzzles)),
        "line": lines,
        "reason": [None if isinstance(puzzle, str) else puzzle[1] for puzzle in puzzles],
    }
    if reader.puzzle_column is not None and names[reader.puzzle_column] == "puzzle":
        del ours["puzzle"]
    columns: Columns = dict(zip(names, fields, strict=True))
    return columns | {free_name(name, names): values for name, values in ours.items()}
