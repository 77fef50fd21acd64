"""From the native module's reports to what a caller gets."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Sequence
from typing import Any, TypeAlias

from kakutei._cells import column_texts
from kakutei._native import ArrowTable, Report
from kakutei._tables import has_pyarrow

Row: TypeAlias = dict[str, Any]
Columns: TypeAlias = dict[str, list[Any]]

_GRIDS = re.compile("(kakutei_)*(puzzle|solution|canonical|parent)")


def as_lists(report: Report) -> Columns:
    names = distinct([name for name, _, _ in report.columns])
    return {name: values for name, (_, _, values) in zip(names, report.columns, strict=True)}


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


def only_row(columns: Columns) -> Row:
    return {name: value for name, (value,) in columns.items()}


def with_digit_arrays(columns: dict[str, Any]) -> dict[str, Any]:
    """Each column of grids as one numpy array, with a row of zeros where there is no grid."""
    import numpy as np

    def digits(texts: Any) -> Any:
        cells, width = ArrowTable.of_texts([("", column_texts(texts))]).digits()
        return np.frombuffer(cells, np.uint8).reshape(-1, width)

    return {name: digits(it) if _GRIDS.fullmatch(name) else it for name, it in columns.items()}


def as_arrow(report: Report, digits: bool, for_polars: bool = False) -> Any:
    table = _table(report, digits)
    if for_polars:
        import polars as pl

        return pl.DataFrame(table)
    if not has_pyarrow():
        return table
    import pyarrow as pa

    return pa.table(table)


def _table(report: Report, digits: bool) -> ArrowTable:
    names = enumerate(report.table.column_names)
    return report.table.with_digits([at for at, name in names if digits and _GRIDS.fullmatch(name)])


def frame_form() -> str:
    """The form of report from which pandas builds its own types soonest."""
    return "arrow" if getattr(_frame_types()["str"], "storage", None) == "pyarrow" else "lists"


def frame_columns(report: Report, digits: bool) -> dict[str, Any]:
    """The types do not depend on the values, so the frames of different batches fit together."""
    import pandas as pd

    types = _frame_types()
    if report.table is None:
        columns = zip(as_lists(report), report.columns, strict=True)
        arrays = {name: pd.array(values, types[kind]) for name, (_, kind, values) in columns}
        arrays = with_digit_arrays(arrays) if digits else arrays
        return {name: list(it) if it.ndim > 1 else it for name, it in arrays.items()}
    import pyarrow as pa

    kinds = {pa.string(): "str", pa.int64(): "int", pa.bool_(): "bool"}

    def array(column: Any) -> Any:
        if column.type == pa.float64():
            return column.to_numpy().copy()
        return types.get(kinds.get(column.type, ""), pd.ArrowDtype(column.type)).__from_arrow__(
            column
        )

    table = pa.table(_table(report, digits))
    return dict(zip(table.column_names, map(array, table.columns), strict=True))


def _frame_types() -> dict[str, Any]:
    import pandas as pd

    text = pd.Series([""]).dtype
    return {"str": text, "int": pd.Int64Dtype(), "float": "float64", "bool": pd.BooleanDtype()}
