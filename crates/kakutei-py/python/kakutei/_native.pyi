from collections.abc import Sequence
from os import PathLike
from typing import Any, Literal, TypeAlias, final

from kakutei._batch import Batch, Source, Text

__all__ = [
    "PUZZLE_COLUMN",
    "VERSION",
    "ReadError",
    "Reader",
    "Selection",
    "csv_rows",
    "examine",
    "explain",
    "explanation_keys",
    "generate",
    "passed_fields",
    "puzzle_column",
    "search",
    "search_around",
    "select",
    "unpack",
]

_Options: TypeAlias = dict[str, str]
_Packed: TypeAlias = tuple[bytes, bytes]
_Column: TypeAlias = tuple[str, Literal["str", "int", "float", "bool"], list[Any] | _Packed, bytes]
_Records: TypeAlias = tuple[list[list[str]], list[Text], list[Text | None], list[int]]

PUZZLE_COLUMN: str
VERSION: str

class ReadError(ValueError): ...

def examine(
    command: str, batch: Batch, options: _Options, seconds: float | None = None
) -> tuple[list[_Column], list[int] | None, bool]: ...
def search_around(
    batch: Batch, excluded: Batch, options: _Options, seconds: float | None = None
) -> tuple[list[_Column], list[str], bool]: ...
def select(paths: Sequence[str | PathLike[str]], options: _Options) -> list[_Column]: ...
def passed_fields(batch: Batch) -> list[int | None]: ...
def puzzle_column(names: Sequence[str]) -> int | None: ...
def explain(batch: Batch, options: _Options) -> list[str]: ...
def explanation_keys() -> list[str]: ...
def generate(
    options: _Options, seed: int, count: int, seconds: float | None = None
) -> tuple[list[_Column], str | None]: ...
def search(
    options: _Options, seed: int, start: int, end: int, seconds: float | None = None
) -> tuple[list[_Column], list[int | None], bool]: ...
def unpack(packed: _Packed) -> list[str]: ...
def csv_rows(columns: Sequence[list[Any]], guard_formulas: bool) -> tuple[bytes, bool]: ...

@final
class Selection:
    def __new__(cls, options: _Options, count: int) -> Selection: ...
    def next_numbers(self) -> tuple[int, int] | None: ...
    def accept(
        self, start: int, fingerprints: Sequence[int | None], gave_up: bool
    ) -> list[bool]: ...
    def outcome(self) -> tuple[int, str | None]: ...

@final
class Reader:
    def __new__(
        cls, path: str | PathLike[str], options: _Options, content: bytes | None = None
    ) -> Reader: ...
    @property
    def source(self) -> Source: ...
    def table(self, wanted: int) -> list[_Column]: ...
    def take(self, wanted: int) -> _Records: ...
    def notes(self) -> list[str]: ...
