"""From whatever a caller passes as puzzles to the native module's input."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Any, Literal, TypeAlias

from kakutei._cells import MOST_CELLS, is_a, one_or_many
from kakutei._native import ArrowTable, Puzzles, puzzle_column
from kakutei._options import spell
from kakutei._tables import converted, imported

if TYPE_CHECKING:
    import pandas as pd

# What the answer is to be.
Shape: TypeAlias = Literal["row", "lists", "pandas", "polars", "arrow"]

INPUT_OPTIONS = ("column", "keep_columns", "solution", "boxes")


@dataclass(frozen=True)
class Given:
    """A caller's puzzles, and what decides the shape of the answer."""

    puzzles: Puzzles
    shape: Shape
    index: pd.Index[Any] | None = None
    # A dict or a pandas frame, whose own columns come back as the objects that they were.
    table: Any = None


def understand(data: Any, options: Mapping[str, Any], name: str = "") -> Given:
    """Reads the `INPUT_OPTIONS` among the options. With a `name`, messages tell rows by number."""
    is_frame = is_a(data, "pandas", "DataFrame")
    if is_frame or isinstance(data, Mapping):
        names = [name for name in data if isinstance(name, str)]
        if (place := puzzle_column(names)) is not None and not _asks_for_table(options):
            return understand(data[names[place]], options, name)
        puzzles = _of_table(converted(data), options, name)
        if is_frame:
            return Given(puzzles, "pandas", data.index, data)
        return Given(puzzles, "lists", table=data)

    table = imported(data)
    if table is not None and not table.is_column:
        shape: Shape = "polars" if is_a(data, "polars", "DataFrame") else "arrow"
        return Given(_of_table(table, options, name), shape)
    for option in ("column", "keep_columns"):
        if _is_set(options.get(option)):
            raise TypeError(f"{option}: the puzzles are not in a table")
    given = _of_batch(data, table, options, name)
    return (
        replace(given, shape="pandas", index=data.index)
        if is_a(data, "pandas", "Series")
        else given
    )


def _asks_for_table(options: Mapping[str, Any]) -> bool:
    names = "column", "keep_columns", "solution", "stratify"
    return any(_is_set(options.get(name)) for name in names)


def _is_set(option: object) -> bool:
    return option is not None and option is not False


def _of_table(table: ArrowTable, options: Mapping[str, Any], name: str) -> Puzzles:
    reading = {option: options.get(option) for option in ("column", "solution", "boxes")}
    if not isinstance(reading["solution"], str | int | None):
        raise TypeError("solution: give the name of the table's column")
    kept = options.get("keep_columns")
    if kept is None or isinstance(kept, bool):
        names: list[str] | None = None if kept else []
    else:
        names = [kept] if isinstance(kept, str) else list(map(str, kept))
    return Puzzles.of_table(table, name, spell(reading), names)


def _of_batch(data: Any, column: ArrowTable | None, options: Mapping[str, Any], name: str) -> Given:
    reading, solutions = spell({"boxes": options.get("boxes")}), options.get("solution")
    # A short column may be the cells or the rows of one puzzle.
    if column is not None and len(column) > MOST_CELLS and solutions is None:
        if column.is_primitive and not is_a(data, "pandas", "Series"):
            raise TypeError("expected a column of puzzles, as text or as lists of digits")
        return Given(Puzzles.of_table(column, name, reading | {"column": "1"}, []), "lists")
    texts, is_single = one_or_many(data)
    if solutions is not None:
        supplied = one_or_many(solutions)[0].puzzles
        if len(supplied) != len(texts.puzzles):
            raise ValueError(f"solution: {len(supplied)} for {len(texts.puzzles)} puzzles")
        texts = texts._replace(solutions=[text or None for text in supplied])
    source: Any = name, [], None, None if solutions is None else 0
    return Given(Puzzles.of_texts([source], [texts], reading), "row" if is_single else "lists")
