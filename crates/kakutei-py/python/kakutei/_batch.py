"""From whatever a caller passes as puzzles to the texts that the native module reads.

Neither numpy nor pandas is needed, or imported unless the caller has done so.
"""

from __future__ import annotations

import sys
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from numbers import Real
from os import PathLike
from typing import TYPE_CHECKING, Any, TypeAlias

from kakutei._native import puzzle_column

if TYPE_CHECKING:
    import pandas as pd
    from numpy.typing import NDArray

# What may be a puzzle, or else a text and the reason why it is none.
Text: TypeAlias = str | tuple[str, str]
# The name and the columns of an input, and the places of its puzzle and solution among these.
Source: TypeAlias = tuple[str, list[str], int | None, int | None]

_SIDES = {16: 4, 36: 6, 81: 9, 256: 16}
_SYMBOLS = b".123456789ABCDEFG"


@dataclass(frozen=True)
class Batch:
    """Puzzles as the native module takes them."""

    puzzles: Sequence[Text]
    # Whether a short text may be a 9x9 puzzle that lost characters.
    among_nines: bool = False
    # Empty, or for each puzzle the solution that came with it.
    solutions: Sequence[Text | None] = ()
    # In place of `puzzles`: the offsets and the text of an Arrow array.
    packed: tuple[bytes, bytes] | None = None
    # The inputs that shape the report, the place of this batch's among them, and its lines there.
    sources: Sequence[Source] = (("", [], None, None),)
    source: int = 0
    lines: Sequence[int] = ()

    @classmethod
    def of(cls, values: Iterable[object], solutions: Iterable[object] = ()) -> Batch:
        puzzles = [value if type(value) is str else _text(value) for value in values]
        return cls(puzzles, 81 in map(len, puzzles), [_text(value) or None for value in solutions])

    def cut(self, rows: range) -> Batch:
        part = slice(rows.start, rows.stop)
        puzzles, solutions, lines = self.puzzles[part], self.solutions[part], self.lines[part]
        return replace(self, puzzles=puzzles, solutions=solutions, lines=lines)


@dataclass(frozen=True)
class Given:
    """A caller's puzzles, and what decides the shape of the answer."""

    batch: Batch
    is_single: bool = False
    index: pd.Index[Any] | None = None


def understand(puzzles: Any) -> Given:
    """Tells one puzzle from a batch. No value within a batch makes this fail."""
    if isinstance(puzzles, str | bytes | Real) or _is_missing(puzzles):
        return Given(Batch.of([puzzles]), is_single=True)
    if isinstance(puzzles, Mapping) or _is(puzzles, "pandas", "DataFrame"):
        return understand(_puzzle_column(puzzles))
    if _is(puzzles, "pandas", "Series"):
        return Given(_of_series(puzzles), index=puzzles.index)
    if _is(puzzles, "numpy", "ndarray") and puzzles.ndim and puzzles.dtype.kind in "iuf":
        return _of_array(puzzles)
    if isinstance(puzzles, PathLike):
        raise TypeError("a path is no puzzle; pass kakutei.read(path)")
    values = _plain(puzzles)
    if isinstance(values, str):
        return understand(values)
    if not isinstance(values, Iterable):
        raise TypeError(f"expected a puzzle or a batch of them, not {type(puzzles).__name__}")
    values = list(values)
    is_single = _is_one_grid(values)
    return Given(Batch.of([values] if is_single else values), is_single)


def _is(value: object, module: str, name: str) -> bool:
    return isinstance(value, getattr(sys.modules.get(module), name, ()))


def _is_missing(value: object) -> bool:
    if isinstance(value, Real):
        return value != value
    return value is None or value is getattr(sys.modules.get("pandas"), "NA", None)


def _plain(value: Any) -> Any:
    """Arrays of numpy, Arrow and the like as lists, and their elements as Python's."""
    for method in ("tolist", "to_pylist"):
        if hasattr(value, method):
            return getattr(value, method)()
    return value


def _puzzle_column(table: Any) -> Any:
    names = [name for name in table if isinstance(name, str)]
    if (place := puzzle_column(names)) is None:
        raise TypeError("the table has no column 'puzzle'; pass the column that holds the puzzles")
    return table[names[place]]


def _is_digit(value: object) -> bool:
    return isinstance(value, Real) and -1000 < value < 1000  # type: ignore[operator]


def _is_one_grid(values: list[Any]) -> bool:
    """Whether a list holds the cells or the rows of one puzzle, rather than puzzles."""
    if not values or len(values) > max(_SIDES):
        return False
    if all(isinstance(row, list | tuple) or _is(row, "numpy", "ndarray") for row in values):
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


def _of_series(series: pd.Series[Any]) -> Batch:
    """Text that pandas keeps in Arrow is passed on without an object for each row."""
    if not (len(series) and getattr(series.dtype, "storage", None) == "pyarrow"):
        return Batch.of(series.tolist())
    import numpy as np
    import pyarrow as pa

    texts = pa.array(series)
    if texts.type not in (pa.string(), pa.large_string()):
        return Batch.of(series.tolist())
    texts = texts.cast(pa.large_string()).fill_null("")
    whole = texts.combine_chunks() if isinstance(texts, pa.ChunkedArray) else texts
    _, offsets, text = whole.buffers()
    bounds = np.frombuffer(offsets, np.int64, len(whole) + 1, 8 * whole.offset)
    packed = (bounds - bounds[0]).tobytes(), text[bounds[0] : bounds[-1]].to_pybytes()
    return Batch((), bool((np.diff(bounds) == 81).any()), packed=packed)


def _of_array(array: NDArray[Any]) -> Given:
    import numpy as np

    if array.ndim == 1 or (array.ndim == 2 and len(array) <= 16):
        values = array.tolist()
        if _is_one_grid(values):
            return Given(Batch.of([values]), is_single=True)
    cells = int(np.prod(array.shape[1:]))
    side = _SIDES.get(cells, 0)
    if array.shape[1:] not in ((cells,), (side, side)) or not side:
        return Given(Batch.of(array.tolist()))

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
    return Given(Batch(texts))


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
    return "", f"a {type(value).__name__} is no puzzle"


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
