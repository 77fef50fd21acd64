"""From Python's values to the texts that the native module reads.

Neither numpy nor pandas is needed, or imported unless the caller has done so.
"""

from __future__ import annotations

import json
import math
import sys
from collections.abc import Iterable, Mapping, Sequence
from numbers import Real
from os import PathLike
from typing import TYPE_CHECKING, Any, NamedTuple, TypeAlias

if TYPE_CHECKING:
    from numpy.typing import NDArray

# What may be a puzzle, or else a text and the reason why it is none.
Text: TypeAlias = str | tuple[str, str]

MOST_CELLS = 256

_SIDES = {16: 4, 36: 6, 81: 9, MOST_CELLS: 16}
_SYMBOLS = b".123456789ABCDEFG"
_NO_PUZZLE = " is no puzzle"


class Texts(NamedTuple):
    """Puzzles as the native module takes them."""

    puzzles: Sequence[Text]
    # Whether a short text may be a 9x9 puzzle that lost characters.
    among_nines: bool = False
    # Each is empty, or has a value for each puzzle.
    solutions: Sequence[Text | None] = ()
    lines: Sequence[int] = ()
    # The own columns of the puzzles' input, and its place among the inputs.
    fields: Sequence[Sequence[str | None]] = ()
    source: int = 0

    @classmethod
    def of(cls, values: Iterable[object]) -> Texts:
        puzzles = [value if type(value) is str else _text(value) for value in values]
        return cls(puzzles, 81 in map(len, puzzles))


def one_or_many(puzzles: Any) -> tuple[Texts, bool]:
    """The texts, and whether this is one puzzle and not a batch. No bad row makes it fail."""
    if isinstance(puzzles, str | bytes | Real) or _is_missing(puzzles):
        return Texts.of([puzzles]), True
    if is_a(puzzles, "pandas", "Series"):
        return Texts.of(puzzles.tolist()), False
    if _is_numeric_array(puzzles):
        return _of_array(puzzles)
    if isinstance(puzzles, PathLike):
        raise TypeError("a path is no puzzle; pass kakutei.read(path)")
    values = _plain(puzzles)
    if isinstance(values, str):
        return one_or_many(values)
    # A table that is still to be computed would give its columns' names.
    if not isinstance(values, Iterable) or hasattr(type(values), "columns"):
        raise TypeError(f"expected a puzzle or a batch of them, not {type(puzzles).__name__}")
    values = list(values)
    if _is_one_grid(values):
        return Texts.of([values]), True
    texts = Texts.of(values)
    if values and all(type(it) is tuple and it[1].endswith(_NO_PUZZLE) for it in texts.puzzles):
        raise TypeError(f"expected a batch of puzzles, not of {type(values[0]).__name__}")
    return texts, False


def column_texts(values: Any) -> Sequence[Text | None]:
    """A column of a table, in which any value may be a grid."""
    if _is_numeric_array(values) and values.ndim > 1:
        return _of_rows(values).puzzles
    if isinstance(values, str | bytes) or not isinstance(values := _plain(values), Iterable):
        raise TypeError(f"a table's columns are lists or arrays, not {type(values).__name__}")
    return [value if type(value) is str else _field(value) for value in values]


def as_json(value: object) -> str:
    """A position as JSON. Arrays and sets become lists, and what JSON has no form for, text."""
    try:
        return json.dumps(_for_json(value), default=str)
    except (ArithmeticError, RecursionError, TypeError, ValueError):
        # No value may fail its batch, and this is no puzzle either.
        return "null"


def _for_json(value: Any) -> object:
    if type(value) is str:
        return value
    value = value.as_py() if hasattr(value, "as_py") else _plain(value)
    if isinstance(value, Mapping):
        return {str(key): _for_json(item) for key, item in value.items()}
    if isinstance(value, list | tuple | set | frozenset):
        return list(map(_for_json, value))
    if isinstance(value, bytes):
        return value.decode(errors="replace")
    return None if _is_missing(value) or value in (math.inf, -math.inf) else value


def _field(value: object) -> Text | None:
    if _is_missing(value):
        return None
    text = _text(value)
    return str(value) if type(text) is tuple and text[1].endswith(_NO_PUZZLE) else text


def _is_numeric_array(value: Any) -> bool:
    return is_a(value, "numpy", "ndarray") and value.ndim and value.dtype.kind in "iuf"


def is_a(value: object, module: str, name: str) -> bool:
    return isinstance(value, getattr(sys.modules.get(module), name, ()))


def _is_missing(value: object) -> bool:
    if isinstance(value, Real):
        return value != value
    return value is None or value is getattr(sys.modules.get("pandas"), "NA", None)


def _plain(value: Any) -> Any:
    """Arrays of numpy, Arrow and the like as lists, and their elements as Python's."""
    for method in ("tolist", "to_pylist", "to_list"):
        if hasattr(value, method):
            return getattr(value, method)()
    return value


def _is_digit(value: object) -> bool:
    return isinstance(value, Real) and -1000 < value < 1000  # type: ignore[operator]


def _is_one_grid(values: list[Any]) -> bool:
    """Whether a list holds the cells or the rows of one puzzle, rather than puzzles."""
    if not values or len(values) > MOST_CELLS:
        return False
    if all(isinstance(row, list | tuple) or is_a(row, "numpy", "ndarray") for row in values):
        side, cells = len(values), [cell for row in values for cell in row]
        if side == 16 and len(cells) == 256:
            return not _are_small_boards([cell for cell in cells if _is_digit(cell)])
        return all(len(row) < 16 for row in values) and all(map(_is_cell, cells))
    if not all(map(_is_cell, values)):
        return False
    has_symbols = any(isinstance(value, str) and value for value in values)
    return any(map(_is_digit, values)) or (has_symbols and len(values) in _SIDES)


def _is_cell(value: object) -> bool:
    return _is_digit(value) or _is_missing(value) or (isinstance(value, str) and len(value) <= 1)


def _are_small_boards(digits: list[Any]) -> bool:
    """16 rows of 16 are one 16x16 puzzle, unless they can only be sixteen 4x4 ones."""
    return bool(0 < max(digits, default=0) <= 4)


def _of_array(array: NDArray[Any]) -> tuple[Texts, bool]:
    if array.ndim == 1 or (array.ndim == 2 and len(array) <= 16):
        values = array.tolist()
        if _is_one_grid(values):
            return Texts.of([values]), True
    return _of_rows(array), False


def _of_rows(array: NDArray[Any]) -> Texts:
    import numpy as np

    cells = int(np.prod(array.shape[1:]))
    side = _SIDES.get(cells, 0)
    if array.shape[1:] not in ((cells,), (side, side)) or not side:
        return Texts.of(array.tolist())

    digits = np.ma.filled(array, 0).reshape(-1, cells)
    if digits.dtype.kind == "f":
        digits = np.where(np.isnan(digits), 0, digits)
    with np.errstate(invalid="ignore"):
        small = digits.astype(np.uint8)
    is_sound = ((small == digits) & (small <= side)).all(axis=1)
    symbols = small.tobytes().translate(_SYMBOLS.ljust(256, b"?")).decode()
    texts: list[Text] = [symbols[start : start + cells] for start in range(0, len(symbols), cells)]
    for row in np.flatnonzero(~is_sound):
        texts[row] = _text(digits[row])
    return Texts(texts)


def _text(value: Any) -> Text:
    try:
        return _spelled(value)
    except (ArithmeticError, TypeError, ValueError) as error:
        return "", f"the value cannot be read: {error}"


def _spelled(value: Any) -> Text:
    if isinstance(value, str):
        return value
    if _is_missing(value):
        return ""
    if isinstance(value, bytes):
        return value.decode(errors="replace")
    value = _plain(value)
    if isinstance(value, list | tuple):
        return _of_cells([_plain(item) for item in value])
    if isinstance(value, Real):
        return str(value)
    return "", f"a {type(value).__name__}{_NO_PUZZLE}"


def _of_cells(items: list[Any]) -> Text:
    """The line of a grid that is given as its cells, or as its rows."""
    rows = [item for item in items if isinstance(item, list | tuple)]
    cells = [cell for row in rows for cell in row] if len(rows) == len(items) else items
    words = ["." if _is_missing(cell) or cell == "" else str(cell) for cell in cells]
    if any(len(row) != len(items) for row in rows):
        widths = "/".join(map(str, sorted({len(row) for row in rows})))
        return " / ".join(map(str, items)), f"{len(items)} rows of {widths} cells make no square"
    side = _SIDES.get(len(cells))
    digits = [0 if word == "." else cell for word, cell in zip(words, cells, strict=True)]
    if side is None or not all(map(_is_digit, digits)):
        return " ".join(words)
    for place, digit in enumerate(digits):
        if digit not in range(side + 1):
            cell = f"r{place // side + 1}c{place % side + 1}"
            return " ".join(words), f"{cell} holds {digit}, not a digit from 0 to {side}"
    return bytes(_SYMBOLS[int(digit)] for digit in digits).decode()
