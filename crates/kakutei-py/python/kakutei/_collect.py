"""`dedupe`, `split`, `minimize`, `morph`, `search` and `select`."""

from __future__ import annotations

import warnings
from collections.abc import Iterable
from os import PathLike
from typing import TYPE_CHECKING, Any

from kakutei import _native
from kakutei._batch import understand
from kakutei._columns import Columns, as_lists
from kakutei._generate import ShortfallWarning, checked
from kakutei._options import (
    DedupeOptions,
    MinimizeOptions,
    MorphOptions,
    SearchOptions,
    SelectOptions,
    SplitOptions,
    checked_time_limit,
    spell,
)
from kakutei._report import report

if TYPE_CHECKING:
    from typing_extensions import Unpack


def dedupe(puzzles: Any, *, against: Any = None, **options: Unpack[DedupeOptions]) -> Any:
    """Keep the first of each class of equivalent puzzles, and every bad row.

    Args:
        puzzles: A batch, as for `rate`. A Series gives a DataFrame with the index of those kept.
        against: Another batch, whose puzzles are dropped in any form.
        by: "solution" compares the puzzles' solutions.
    """
    return report("dedupe", puzzles, options, against)


def split(puzzles: Any, fractions: Iterable[float], **options: Unpack[SplitOptions]) -> Any:
    """Give each row a part, in a column `split`, and equivalent puzzles the same one.

    Args:
        puzzles: A batch, as for `rate`.
        fractions: The share of the rows for each part, such as `(0.8, 0.1, 0.1)`.
        seed: By default drawn, and logged at level INFO.
        names: By default train and test, or train, validation and test, or else numbers.
        by: "solution" keeps together the puzzles whose solutions are equivalent.
        stratify: Keep the shares within each value of this column. "grade" rates the puzzles if
            there is no such column.
        grade_cutoffs: As for `rate`.
    """
    seed, _ = checked(options.get("seed"), 0)
    return report("split", puzzles, {**options, "fractions": fractions, "seed": seed})


def minimize(puzzles: Any, **options: Unpack[MinimizeOptions]) -> Any:
    """Remove the clues that each puzzle does not need.

    Args:
        puzzles: One puzzle or a batch, as for `rate`.
        all: Give a row for every minimal puzzle inside each.
        time_limit: Seconds after which to give the rows found so far.
    """
    return report("minimize", puzzles, options)


def morph(puzzles: Any, **options: Unpack[MorphOptions]) -> Any:
    """Give random equivalent copies of each puzzle.

    Args:
        puzzles: One puzzle or a batch, as for `rate`.
        count: How many copies of each.
        seed: By default drawn, and logged at level INFO.
        symmetry: Arrange the clue cells to have this, as for `generate`.
        extra: "solution" adds each copy's solution.
    """
    seed, _ = checked(options.get("seed"), 0)
    return report("morph", puzzles, {**options, "seed": seed})


def search(
    puzzles: Any,
    *,
    exclude: Any = (),
    time_limit: float | None = None,
    **options: Unpack[SearchOptions],
) -> Columns:
    """Give a puzzle of each class that arises by taking some clues out and putting some in.

    Args:
        puzzles: One puzzle or a batch, as for `rate`. One that is not proper gives a warning.
        exclude: Puzzles whose classes are left out, as the inputs' own are.
        time_limit: Seconds after which to give the rows found so far.
        remove, add: How many clues: one each by default.
        keep_pattern: Change only digits.
        minimal: Keep only the puzzles that need every clue.
        generations, beam: Go on so many times from so many of the hardest new puzzles.
        options: Those of `rate`, with any of which the puzzles are rated.
    """
    batches = understand(puzzles, {}, "puzzles").puzzles, understand(exclude, {}, "exclude").puzzles
    seconds = checked_time_limit(time_limit)
    found = _native.search_around(*batches, spell(options), seconds)
    for fault in found.messages:
        warnings.warn(fault, RuntimeWarning, stacklevel=2)
    if not found.is_complete:
        warnings.warn("the time limit was reached", ShortfallWarning, stacklevel=2)
    return as_lists(found)


def select(
    files: str | PathLike[str] | Iterable[str | PathLike[str]], **options: Unpack[SelectOptions]
) -> Columns:
    """Pick rows from rated files, as text, without rating them again or holding them all.

    Args:
        files: A path, or several.
        sort: Columns, highest first; "clues:asc" puts the lowest first.
        top: Keep only the first rows.
        sample, seed: Keep a uniform sample, before any sorting.
        options: The filters of `rate`, and the options of `read`.
    """
    if options.get("sample") is not None:
        options["seed"], _ = checked(options.get("seed"), 0)
    paths = [files] if isinstance(files, str | PathLike) else list(files)
    return as_lists(_native.select(paths, spell(options)))
