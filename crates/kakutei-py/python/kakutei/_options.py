"""The keyword options, and their spelling for the command line's parsers."""

from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any, TypeAlias, TypedDict

Names: TypeAlias = str | Iterable[str]
Cutoffs: TypeAlias = str | Iterable[float]

_RANGES = ("clues", "rating", "score")


class ThreadOptions(TypedDict, total=False):
    threads: int | None


class SolveOptions(ThreadOptions, total=False):
    count: int | None
    extra: Names | None


class _ScaleOptions(ThreadOptions, total=False):
    techniques: Names | None
    grade_cutoffs: Cutoffs | None


class RateOptions(_ScaleOptions, total=False):
    scale: Names | None
    extra: Names | None
    max_rating: float | None
    timeout: float | None


class ExplainOptions(_ScaleOptions, total=False):
    scale: str | None
    hint: bool
    timeout: float | None


class GenerateOptions(_ScaleOptions, total=False):
    size: int | None
    clues: int | tuple[int | None, int | None] | range | str | None
    symmetry: str | None
    minimal: bool
    pattern: str | Path | Iterable[Any] | None
    layout: str | None
    rating: float | tuple[float | None, float | None] | str | None
    scale: str | None
    grade: Names | None
    level: Names | None
    score: int | tuple[int | None, int | None] | range | str | None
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
