"""`explain` and `hint`."""

from __future__ import annotations

import json
from collections.abc import Collection, Iterable, Mapping
from itertools import chain
from typing import TYPE_CHECKING, Any

from kakutei import _native
from kakutei._batch import understand
from kakutei._cells import as_json, is_a, one_or_many
from kakutei._columns import only_row
from kakutei._options import ExplainOptions, HintOptions, spell
from kakutei._shapes import shaped

if TYPE_CHECKING:
    from typing_extensions import Unpack


@shaped
def explain(puzzles: Any, **options: Unpack[ExplainOptions]) -> Any:
    """Give the steps of each puzzle's rating, with their reasons.

    Args:
        puzzles: One puzzle or a batch, as for `rate`; or positions, as for `hint`.
        scale: The scale whose steps to give.
        hint: Give only the next step, as the function `hint` does.
        compact: Give only the words of each step, and not its position and marks.
        techniques: Use only these techniques, and show where they get stuck.
        timeout: Stop work on a puzzle after this many seconds, and give the steps found by then.
        grade_cutoffs: As for `rate`.
        threads: As for `rate`.

    Returns:
        The keys of `kakutei explain --json`, shaped as by `rate`. `steps` is a list of dicts.
    """
    return _answers(puzzles, options)


@shaped
def hint(puzzles: Any, **options: Unpack[HintOptions]) -> Any:
    """Name a player's mistakes, or else give the next step.

    Args:
        puzzles: A position, which is a dict with `puzzle`, the player's `grid` and the player's
            `candidates`; or a list of them, a table with such columns, or puzzles as for `rate`.
        depth: How much to tell: "technique", "where" or "step", or 1 to 3.
        all: List every step that is available.
        scale, compact, techniques, timeout, grade_cutoffs, threads: As for `explain`.

    Returns:
        The keys of `kakutei explain --next --json`, with `mistakes` and `hint`, and a position's
        own; shaped as by `rate`.
    """
    return _answers(puzzles, {**options, "hint": True})


def _answers(data: Any, options: Mapping[str, Any]) -> Any:
    settings = spell({name: value for name, value in options.items() if name != "column"})
    found = _positions(data) if options.get("column") is None else None
    if found is None:
        given = understand(data, options)
        texts = _native.explain(given.puzzles, settings)
        is_single, index = given.shape == "row", given.index
    else:
        positions, is_single = found
        texts = _native.explain_positions(list(map(as_json, positions)), settings)
        is_pandas = is_a(data, "pandas", "DataFrame") or is_a(data, "pandas", "Series")
        index = data.index if is_pandas else None
    rows = list(map(json.loads, texts))
    of_hints = ["mistakes", "hint"] if options.get("hint") else []
    names = dict.fromkeys(chain(_native.explanation_keys(), of_hints, *rows))
    columns = {name: [row.get(name) for row in rows] for name in names}
    if index is not None:
        import pandas as pd

        return pd.DataFrame(columns, index=index)
    return only_row(columns) if is_single else columns


def _named(names: Collection[Any], *keys: str) -> list[Any]:
    """The names that are these keys in any letter case, in the keys' order."""
    return [name for key in keys for name in names if str(name).lower() == key]


def _is_position(item: object) -> bool:
    return isinstance(item, Mapping) and bool(_named(item, "puzzle", "grid"))


def _positions(data: Any) -> tuple[Iterable[object], bool] | None:
    """The positions, and whether there is one and not a batch; `None` for mere puzzles."""
    if isinstance(data, Mapping):
        grids = (data[name] for name in _named(data, "puzzle", "grid"))
        first = next((grid for grid in grids if grid is not None), None)
        if first is not None and one_or_many(first)[1]:
            return [data], True
    if isinstance(data, list | tuple) or is_a(data, "pandas", "Series"):
        return (data, False) if any(map(_is_position, data)) else None
    if isinstance(data, Mapping) or is_a(data, "pandas", "DataFrame"):
        names = list(data)
    elif is_a(data, "polars", "DataFrame"):
        names = data.columns
    else:
        names = data.column_names if is_a(data, "pyarrow", "Table") else []
    if len(_named(names, "puzzle", "grid", "candidates")) < 2:
        return None
    rows = zip(*(data[name] for name in names), strict=True)
    return [dict(zip(names, row, strict=True)) for row in rows], False
