"""A command of the program on a caller's puzzles, with the answer in their shape."""

from __future__ import annotations

import warnings
from collections.abc import Mapping
from typing import Any

from kakutei import _native
from kakutei._batch import INPUT_OPTIONS, Given, Shape, understand
from kakutei._cells import is_a
from kakutei._columns import (
    as_arrow,
    as_lists,
    frame_columns,
    frame_form,
    only_row,
    with_digit_arrays,
)
from kakutei._generate import ShortfallWarning
from kakutei._options import FilterOptions, checked_time_limit, spell

# With any of these, even one puzzle may give several rows or none.
_UNEVEN = {"list", "all", *FilterOptions.__annotations__}
# These put other grids in the input's own columns.
_DERIVING = {"minimize", "morph"}


def report(command: str, puzzles: Any, options: Mapping[str, Any], earlier: Any = None) -> Any:
    given = understand(puzzles, options)
    rest = {name: value for name, value in options.items() if name not in INPUT_OPTIONS}
    seconds, digits = checked_time_limit(rest.pop("time_limit", None)), rest.pop("digits", False)
    shape = given.shape
    if rest.pop("arrow", False) and shape != "polars":
        shape = "polars" if is_a(puzzles, "polars", "Series") else "arrow"
    if earlier is not None:
        earlier = understand(earlier, {"boxes": options.get("boxes")}).puzzles
    found = _native.examine(
        command, given.puzzles, spell(rest) | {"form": _form(shape)}, seconds, earlier
    )
    if not found.is_complete:
        warnings.warn("the time limit was reached", ShortfallWarning, stacklevel=3)
    if shape in ("polars", "arrow"):
        return as_arrow(found, digits, for_polars=shape == "polars")

    places = None if found.places is None else memoryview(found.places).cast("q")
    columns: dict[str, Any] = frame_columns(found, digits) if shape == "pandas" else as_lists(found)
    own = list(columns)[: found.passed_columns]
    if given.table is not None:
        columns |= _own_columns(given, own, places, command in _DERIVING, digits)
    if given.index is not None:
        import pandas as pd

        index = given.index if places is None else given.index.take(places)
        return pd.DataFrame(columns, index=index, copy=False)
    columns = with_digit_arrays(columns) if digits else columns
    is_even = places is None and not any(rest.get(name) for name in _UNEVEN)
    return only_row(columns) if shape == "row" and is_even else columns


def _form(shape: Shape) -> str:
    if shape == "pandas":
        return frame_form()
    return {"polars": "arrow views", "arrow": "arrow"}.get(shape, "lists")


def _own_columns(
    given: Given, names: list[str], places: Any, derives: bool, digits: bool
) -> dict[str, Any]:
    """The caller's own objects for the rows, but not where a column has new grids."""
    _, read, *roles = given.puzzles.sources[0]
    grids = {read[place] for place in roles if place is not None and (derives or digits)}
    originals = {str(name): values for name, values in given.table.items()}
    columns = {}
    for name in names:
        if name in grids or name not in originals or read.count(name) > 1:
            continue
        values: Any = originals[name].array if given.index is not None else list(originals[name])
        # An earlier command may have copied the puzzle into a column of text.
        if derives and any(isinstance(value, str) and len(value) >= 16 for value in values[:100]):
            continue
        if given.index is not None:
            columns[name] = values.copy() if places is None else values.take(places)
        else:
            columns[name] = values if places is None else [values[place] for place in places]
    return columns
