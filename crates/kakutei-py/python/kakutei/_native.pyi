from collections.abc import Sequence
from os import PathLike
from typing import Any, Literal, TypeAlias, final

from kakutei._cells import Text, Texts

__all__ = [
    "PUZZLE_COLUMN",
    "RESULTS_VERSION",
    "VERSION",
    "ArrowTable",
    "Puzzles",
    "ReadError",
    "Reader",
    "Report",
    "Selection",
    "classes",
    "examine",
    "explain",
    "explain_positions",
    "explanation_keys",
    "generate",
    "generate_quotas",
    "puzzle_column",
    "search",
    "search_around",
    "select",
    "survey",
]

_Options: TypeAlias = dict[str, str]
_Path: TypeAlias = str | PathLike[str]
_Column: TypeAlias = tuple[str, Literal["str", "int", "float", "bool"], list[Any]]
_Source: TypeAlias = tuple[str, list[str], int | None, int | None]
_Bookmark: TypeAlias = tuple[int, int, int, list[bool]]

PUZZLE_COLUMN: str
RESULTS_VERSION: int
VERSION: str

class ReadError(ValueError): ...

def examine(
    command: str,
    puzzles: Puzzles,
    options: _Options,
    seconds: float | None = None,
    earlier: Puzzles | None = None,
) -> Report: ...
def classes(puzzles: Puzzles, options: _Options, seconds: float | None = None) -> bytes: ...
def search_around(
    puzzles: Puzzles, excluded: Puzzles, options: _Options, seconds: float | None = None
) -> Report: ...
def select(paths: Sequence[_Path], options: _Options) -> Report: ...
def puzzle_column(names: Sequence[str]) -> int | None: ...
def explain(puzzles: Puzzles, options: _Options) -> list[str]: ...
def explain_positions(positions: list[str], options: _Options) -> list[str]: ...
def explanation_keys() -> list[str]: ...
def generate(options: _Options, seed: int, count: int, seconds: float | None = None) -> Report: ...
def generate_quotas(
    options: _Options,
    seed: int,
    plan: _Path | None,
    excluded: Puzzles,
    seconds: float | None = None,
) -> tuple[Report, list[str]]: ...
def search(
    options: _Options, seed: int, start: int, end: int, seconds: float | None = None
) -> tuple[Report, bytes, bool]: ...
def survey(
    path: _Path, options: _Options, stride: int
) -> tuple[int, list[_Bookmark], str, list[str]]: ...

@final
class ArrowTable:
    is_column: bool
    is_primitive: bool
    column_names: list[str]
    @staticmethod
    def of(data: object) -> ArrowTable: ...
    @staticmethod
    def of_texts(columns: Sequence[tuple[str, Sequence[Text | None]]]) -> ArrowTable: ...
    def __len__(self) -> int: ...
    def with_digits(self, places: Sequence[int]) -> ArrowTable: ...
    def digits(self) -> tuple[bytearray, int]: ...
    def __arrow_c_stream__(self, requested_schema: object = None) -> object: ...

@final
class Puzzles:
    sources: list[_Source]
    @staticmethod
    def of_texts(
        sources: Sequence[_Source], runs: Sequence[Texts], options: _Options
    ) -> Puzzles: ...
    @staticmethod
    def of_table(
        table: ArrowTable, name: str, options: _Options, kept: Sequence[str] | None
    ) -> Puzzles: ...
    def __len__(self) -> int: ...
    def among(self, others: Sequence[Puzzles]) -> Puzzles: ...
    def without(self, places: Sequence[int]) -> Puzzles: ...
    def as_texts(self) -> list[tuple[Any, ...]]: ...

@final
class Report:
    # Of `columns` and `table`, the one that is not of the form asked for is None.
    columns: list[_Column]
    table: ArrowTable | Any
    file: bytes
    places: bytes | None
    passed_columns: int
    records_done: int
    is_complete: bool
    statuses: dict[str, int]
    has_guarded: bool
    messages: list[str]

@final
class Selection:
    def __new__(cls, options: _Options, count: int) -> Selection: ...
    def next_numbers(self) -> tuple[int, int] | None: ...
    def accept(self, start: int, fingerprints: bytes, gave_up: bool) -> list[int]: ...
    def outcome(self) -> tuple[int, str | None]: ...

@final
class Reader:
    position: int
    def __new__(
        cls,
        path: _Path,
        options: _Options,
        *,
        content: bytes | None = None,
        name: str | None = None,
        bookmark: _Bookmark | None = None,
    ) -> Reader: ...
    def take(self, wanted: int) -> Puzzles: ...
    def skip(self, records: int) -> None: ...
    def notes(self) -> list[str]: ...
