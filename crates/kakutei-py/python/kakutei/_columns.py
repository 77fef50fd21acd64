"""From the native module's columns to what a caller gets."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING, Any, TypeAlias

from kakutei._native import unpack

if TYPE_CHECKING:
    import pandas as pd

    from kakutei._native import _Column, _Packed

Row: TypeAlias = dict[str, Any]
Columns: TypeAlias = dict[str, list[Any]]


def as_lists(table: Sequence[_Column]) -> Columns:
    names = distinct([name for name, *_ in table])
    return {name: _as_list(*column[2:]) for name, column in zip(names, table, strict=True)}


def distinct(names: Sequence[str]) -> list[str]:
    """Repeated names become `name.1`, `name.2` and so on, as in pandas."""
    taken, uses = set(names), Counter[str]()
    result = []
    for name in names:
        renamed, suffix = name, uses[name]
        while uses[name] and renamed in taken:
            renamed, suffix = f"{name}.{suffix}", suffix + 1
        uses[name] += 1
        taken.add(renamed)
        result.append(renamed)
    return result


def _as_list(values: list[Any] | _Packed, indexes: bytes) -> list[Any]:
    values = values if isinstance(values, list) else unpack(values)
    places = memoryview(indexes).cast("i")
    if len(values) == len(places):
        return values
    # A missing value has the index -1.
    return list(map([*values, None].__getitem__, places))


def as_frame(table: Iterable[_Column], index: pd.Index[Any]) -> pd.DataFrame:
    """The types do not depend on the values, so the frames of different batches fit together."""
    import numpy as np
    import pandas as pd

    types: dict[str, Any] = {"str": pd.Series([""]).dtype, "int": "Int64", "float": "float64"}
    types["bool"] = "boolean"
    columns = {}
    for name, kind, values, indexes in table:
        column = _as_array(values, types[kind])
        places = np.frombuffer(indexes, np.int32)
        columns[name] = (
            column if len(column) == len(places) else column.take(places, allow_fill=True)
        )
    return pd.DataFrame(columns, index=index, copy=False)


def _as_array(values: list[Any] | _Packed, dtype: Any) -> Any:
    import pandas as pd

    if isinstance(values, list):
        return pd.array(values, dtype=dtype)
    if getattr(dtype, "storage", None) != "pyarrow":
        return pd.array(unpack(values), dtype=dtype)
    import pyarrow as pa

    count = len(values[0]) // 8 - 1
    return dtype.__from_arrow__(pa.LargeStringArray.from_buffers(count, *map(pa.py_buffer, values)))


def only_row(columns: Columns) -> Row:
    return {name: value for name, (value,) in columns.items()}


def joined(pieces: Iterable[Columns]) -> Columns:
    whole: Columns = {}
    for piece in pieces:
        for name, values in piece.items():
            whole.setdefault(name, []).extend(values)
    return whole


def row_count(columns: Columns) -> int:
    return len(next(iter(columns.values()), ()))
