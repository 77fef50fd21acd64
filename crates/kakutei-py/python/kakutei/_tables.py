"""From the tables and columns of other libraries to Arrow."""

from __future__ import annotations

from collections.abc import Mapping
from contextlib import suppress
from importlib.util import find_spec
from typing import TYPE_CHECKING, Any

from kakutei._cells import column_texts, is_a
from kakutei._native import ArrowTable

if TYPE_CHECKING:
    import pandas as pd


def has_pyarrow() -> bool:
    return find_spec("pyarrow") is not None


def imported(data: Any) -> ArrowTable | None:
    """The table or column that an object holds in Arrow's layout, if it does."""
    if is_a(data, "datasets", "Column") and is_a(data.source, "datasets", "Dataset"):
        data = data.source.with_format("arrow", [data.column_name])[:].column(0)
    elif is_a(data, "datasets", "Dataset"):
        # Unlike `data`, this honours a shuffle or a filter.
        data = data.with_format("arrow")[:]
    elif is_a(data, "pandas", "Series") and getattr(data.dtype, "storage", None) != "pyarrow":
        return None
    elif is_a(data, "pandas", "Series"):
        data = _arrow_column(data)
    exports = hasattr(type(data), "__arrow_c_stream__") or hasattr(type(data), "__arrow_c_array__")
    return ArrowTable.of(data) if exports else None


def converted(table: Mapping[Any, Any] | pd.DataFrame) -> ArrowTable:
    if not isinstance(table, Mapping) and has_pyarrow():
        return ArrowTable.of(frame_as_pyarrow(table))
    columns = [(str(name), column_texts(values)) for name, values in table.items()]
    if len({len(values) for _, values in columns}) != 1:
        raise TypeError("a table has one or more columns, all of one length")
    return ArrowTable.of_texts(columns)


def frame_as_pyarrow(frame: pd.DataFrame) -> Any:
    import pyarrow as pa

    columns = [_arrow_column(values) for _, values in frame.items()]
    return pa.table(columns, names=list(map(str, frame.columns)))


def _arrow_column(values: pd.Series[Any]) -> Any:
    """Values of mixed types, or of one that Arrow lacks, become text."""
    import pyarrow as pa

    with suppress(pa.ArrowException, ArithmeticError, TypeError, ValueError):
        return pa.array(values, from_pandas=True)
    return pa.table(ArrowTable.of_texts([("", column_texts(values))])).column(0)
