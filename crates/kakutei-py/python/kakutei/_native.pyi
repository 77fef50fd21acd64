from collections.abc import Sequence
from os import PathLike
from typing import Any, Literal, TypeAlias, final

from kakutei._batch import Batch, Text

__all__ = [
    "VERSION",
    "Collector",
    "ReadError",
    "Reader",
    "canonical",
    "csv_rows",
    "explain",
    "generate",
    "rate",
    "solve",
    "unpack",
]

_Options: TypeAlias = dict[str, str]
_Packed: TypeAlias = tuple[bytes, bytes]
_Column: TypeAlias = tuple[str, Literal["str", "int", "float"], list[Any] | _Packed, bytes]
_Records: TypeAlias = tuple[list[list[str]], list[Text], list[Text | None], list[int]]

VERSION: str

class ReadError(ValueError): ...

def rate(batch: Batch, options: _Options, seconds: float | None = None) -> list[_Column]: ...
def solve(batch: Batch, options: _Options) -> list[_Column]: ...
def canonical(batch: Batch, options: _Options) -> list[_Column]: ...
def explain(batch: Batch, options: _Options) -> list[str]: ...
def generate(
    options: _Options, seed: int, start: int, end: int, seconds: float | None = None
) -> list[_Column]: ...
def unpack(packed: _Packed) -> list[str]: ...
def csv_rows(columns: Sequence[list[Any]], guard_formulas: bool) -> tuple[bytes, bool]: ...

@final
class Collector:
    def __new__(cls, options: _Options) -> Collector: ...
    def accept(self, fingerprints: Sequence[int | None]) -> list[bool]: ...
    def is_exhausted(self) -> bool: ...

@final
class Reader:
    def __new__(
        cls, path: str | PathLike[str], options: _Options, content: bytes | None = None
    ) -> Reader: ...
    @property
    def columns(self) -> list[str]: ...
    @property
    def puzzle_column(self) -> int | None: ...
    @property
    def solution_column(self) -> int | None: ...
    def take(self, wanted: int) -> _Records: ...
    def skipped_lines(self) -> int: ...
