"""Tells type checkers how the shape of an answer follows from that of the puzzles."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING, Any, Concatenate, ParamSpec, Protocol, cast, overload

from kakutei._columns import Columns, Row

if TYPE_CHECKING:
    import pandas as pd

P = ParamSpec("P")


class Shaped(Protocol[P]):
    @overload
    def __call__(self, puzzles: str | bytes, *args: P.args, **options: P.kwargs) -> Row: ...
    @overload
    def __call__(
        self, puzzles: list[str] | tuple[str, ...] | Columns, *args: P.args, **options: P.kwargs
    ) -> Columns: ...
    @overload
    def __call__(
        self, puzzles: pd.Series[Any] | pd.DataFrame, *args: P.args, **options: P.kwargs
    ) -> pd.DataFrame: ...
    @overload
    def __call__(self, puzzles: object, *args: P.args, **options: P.kwargs) -> Any: ...


def shaped(function: Callable[Concatenate[Any, P], Any]) -> Shaped[P]:
    return cast("Shaped[P]", function)
