"""The keyword options, and their spelling for the command line's parsers."""

from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any, TypeAlias, TypedDict

Names: TypeAlias = str | Iterable[str]
Cutoffs: TypeAlias = str | Iterable[float]
Ratings: TypeAlias = float | tuple[float | None, float | None] | str
Counts: TypeAlias = int | tuple[int | None, int | None] | range | str

_RANGES = ("clues", "rating", "ep", "ed", "score")


class ThreadOptions(TypedDict, total=False):
    threads: int | None


class FormOptions(TypedDict, total=False):
    digits: bool
    arrow: bool


class TableOptions(FormOptions, total=False):
    column: str | int | None
    keep_columns: bool | Names | None
    solution: Any


class BatchOptions(ThreadOptions, TableOptions, total=False):
    boxes: str | None


class FilterOptions(TypedDict, total=False):
    rating: Ratings | None
    ep: Ratings | None
    ed: Ratings | None
    grade: Names | None
    level: Names | None
    score: Counts | None
    technique: Names | None
    clues: Counts | None


class SolveOptions(BatchOptions, total=False):
    list: int | None
    time_limit: float | None
    count: int | None
    extra: Names | None


class _ScaleOptions(ThreadOptions, total=False):
    techniques: Names | None
    grade_cutoffs: Cutoffs | None


class _RatingOptions(_ScaleOptions, FilterOptions, total=False):
    scale: Names | None
    extra: Names | None
    max_rating: float | None
    max_braid: int | None
    timeout: float | None


class ClusterRateOptions(_RatingOptions, total=False):
    boxes: str | None


class RateOptions(ClusterRateOptions, TableOptions, total=False):
    pass


class MinimizeOptions(BatchOptions, total=False):
    all: bool
    time_limit: float | None


class MorphOptions(BatchOptions, total=False):
    count: int | None
    seed: int | None
    symmetry: str | None
    extra: Names | None


class DedupeOptions(BatchOptions, total=False):
    by: str | None


class SplitOptions(DedupeOptions, total=False):
    seed: int | None
    names: Names | None
    stratify: str | None
    grade_cutoffs: Cutoffs | None


class SearchOptions(_RatingOptions, total=False):
    remove: int | None
    add: int | None
    keep_pattern: bool
    minimal: bool
    generations: int | None
    beam: int | None


class SelectOptions(ThreadOptions, FilterOptions, total=False):
    sort: Names | None
    top: int | None
    sample: int | None
    seed: int | None
    scale: str | None
    grade_cutoffs: Cutoffs | None
    format: str | None
    column: str | int | None
    encoding: str | None


class HintOptions(_ScaleOptions, total=False):
    scale: str | None
    column: str | int | None
    depth: str | int | None
    all: bool
    compact: bool
    timeout: float | None


class ExplainOptions(HintOptions, total=False):
    hint: bool


class GenerateOptions(_ScaleOptions, total=False):
    size: int | None
    clues: Counts | None
    symmetry: str | None
    minimal: bool
    pattern: str | Path | Iterable[Any] | None
    layout: str | None
    rating: Ratings | None
    scale: str | None
    grade: Names | None
    level: Names | None
    score: Counts | None
    technique: Names | None
    uses: Names | None
    needs: Names | None
    rate: bool
    relatives: int | None
    allow_equivalent: bool
    patience: int | None


def spell(options: Mapping[str, object]) -> dict[str, str]:
    """The options as text. `None` stands for an option's default."""
    return {name: _spelled(name, value) for name, value in options.items() if value is not None}


def checked_time_limit(seconds: Any) -> float | None:
    if seconds is not None and not seconds > 0:
        raise ValueError("time_limit: give a number of seconds above zero")
    return None if seconds is None else float(seconds)


def _spelled(name: str, value: object) -> str:
    if name == "pattern":
        return _mask(value)
    if isinstance(value, str) or not isinstance(value, Iterable):
        return str(value).lower() if str(value) in ("True", "False") else str(value)
    if name not in _RANGES:
        return ",".join(map(str, value))
    ends = [value.start, value.stop - 1] if isinstance(value, range) else list(value)
    if len(ends) != 2 or (isinstance(value, range) and value.step != 1):
        raise ValueError(f"{name}: give one number, or the two ends of a range")
    return "..".join("" if end is None else str(end) for end in ends)


def _mask(pattern: object) -> str:
    if isinstance(pattern, Path):
        return pattern.read_text(encoding="utf-8")
    if isinstance(pattern, str):
        return pattern
    if isinstance(pattern, Iterable):
        return "".join(map(_mask, pattern))
    return "x" if pattern else "."
