"""`generate`."""

from __future__ import annotations

import logging
import operator
import secrets
import warnings
from os import PathLike
from typing import TYPE_CHECKING, Any, overload

from kakutei import _native
from kakutei._batch import understand
from kakutei._columns import Columns, Row, as_arrow, as_lists, only_row, with_digit_arrays
from kakutei._options import GenerateOptions, checked_time_limit, spell

if TYPE_CHECKING:
    from typing_extensions import Unpack


class ShortfallWarning(RuntimeWarning):
    """Fewer puzzles were found than were asked for. The message says why."""


def checked(seed: int | None, count: int) -> tuple[int, int]:
    """The seed, drawn if there is none, and the count, as the native module takes them."""
    if seed is None:
        seed = secrets.randbits(63)
        logging.getLogger("kakutei").info("generating with seed %d", seed)
    if operator.index(seed) not in range(2**64):
        raise ValueError("seed: give a whole number from 0 to 2**64 - 1")
    if operator.index(count) < 0:
        raise ValueError("count: give a whole number from 0")
    return seed, min(count, 2**63)


def shortfall(count: int, found: int, cause: str) -> str:
    return f"{count - found} of {count} puzzles missing: {cause}"


@overload
def generate(
    count: None = None,
    *,
    seed: int | None = None,
    time_limit: float | None = None,
    digits: bool = False,
    **options: Unpack[GenerateOptions],
) -> Row: ...
@overload
def generate(
    count: int,
    *,
    seed: int | None = None,
    time_limit: float | None = None,
    **options: Unpack[GenerateOptions],
) -> Columns: ...
@overload
def generate(
    count: int | None = None,
    *,
    seed: int | None = None,
    time_limit: float | None = None,
    each: bool = False,
    spread: bool = False,
    plan: str | PathLike[str] | None = None,
    exclude: Any = None,
    digits: bool = False,
    arrow: bool = False,
    **options: Unpack[GenerateOptions],
) -> Any: ...
def generate(
    count: int | None = None,
    *,
    seed: int | None = None,
    time_limit: float | None = None,
    each: bool = False,
    spread: bool = False,
    plan: str | PathLike[str] | None = None,
    exclude: Any = None,
    digits: bool = False,
    arrow: bool = False,
    **options: Unpack[GenerateOptions],
) -> Any:
    """Generate puzzles that meet every option, no two of them equivalent.

    The same seed and options give the rows of `kakutei generate`. If there are too few such
    puzzles, or time runs out, those found come with a `ShortfallWarning`.

    Args:
        count: How many. Without it, one puzzle comes as a dict, or `RuntimeError` is raised.
        seed: By default drawn, and logged at level INFO.
        time_limit: Seconds after which to stop.
        each: Make `count` hold for each listed grade, level or technique, in that order.
        spread: Cover the range of ratings or scores evenly, in rising order.
        plan: A file with one request a row, whose other columns pass through.
        exclude: Puzzles whose solution grids are kept out. With any of these four options, no two
            puzzles share a solution grid.
        digits, arrow: As for `rate`.
        size: The side of the board: 4, 6, 9 or 16.
        clues: A number, or an inclusive range such as `(22, 26)` or `(30, None)`.
        symmetry: none, rot180, rot90, mirror, flip, diagonal, anti-diagonal or full.
        minimal: Every single clue must be needed.
        pattern: The clue cells: a mask as text, a `Path`, or an array that is true at clues.
        layout: free or stride.
        scale: The scale to which the difficulty and the techniques refer.
        level: One of HoDoKu's levels, or several of them.
        score: HoDoKu's score, or an inclusive range such as `(800, 1200)`.
        rating: A rating, or an inclusive range such as `(4.0, 5.0)`.
        grade: easy, medium, hard, diabolical or extreme, or several of them.
        grade_cutoffs: The ratings at which medium, hard, diabolical and extreme begin.
        technique: The hardest technique required, or a family or list of them.
        techniques: The puzzle must yield to these techniques alone.
        uses: One of these techniques must occur in the solve. `"a; b"` asks for both.
        needs: Without these, the allowed `techniques` must get stuck.
        rate: `False` leaves out the rating and its columns.
        relatives: Keep this many puzzles from each search; they may be near-copies.
        allow_equivalent: Puzzles need only differ as written, for small boards.
        patience: Search this many times as long before giving up.
        threads: By default one for each core, and one for a single puzzle.

    Returns:
        `puzzle`, `solution`, `clues`, `er`, `ep`, `ed`, `technique` and `grade`, as lists.

    Raises:
        ValueError: No puzzle can meet the options.
    """
    time_limit = checked_time_limit(time_limit)
    seed, wanted = checked(seed, 1 if count is None else count)
    spelled = spell(options) | {"form": "arrow" if arrow else "lists"}
    is_single = count is None and not each and plan is None
    if each or spread or plan is not None or exclude is not None:
        spelled |= spell({"count": wanted, "each": each, "spread": spread})
        excluded = understand(() if exclude is None else exclude, {}, "exclude").puzzles
        found, faults = _native.generate_quotas(spelled, seed, plan, excluded, time_limit)
        for fault in faults:
            warnings.warn(fault, RuntimeWarning, stacklevel=2)
        messages = found.messages
    else:
        found = _native.generate(spelled, seed, wanted, time_limit)
        messages = [shortfall(wanted, sum(found.statuses.values()), it) for it in found.messages]
    for message in messages:
        if is_single:
            raise RuntimeError(message)
        warnings.warn(message, ShortfallWarning, stacklevel=2)
    if arrow:
        return as_arrow(found, digits)
    columns = with_digit_arrays(as_lists(found)) if digits else as_lists(found)
    return only_row(columns) if is_single else columns
