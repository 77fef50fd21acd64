"""`generate`, and the part of it that must see the puzzles in order."""

from __future__ import annotations

import logging
import operator
import secrets
import time
import warnings
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass
from itertools import compress
from typing import TYPE_CHECKING, overload

from kakutei import _native
from kakutei._columns import Columns, Row, as_lists, joined, only_row, row_count
from kakutei._options import GenerateOptions, spell

if TYPE_CHECKING:
    from typing_extensions import Unpack

_GAVE_UP = (
    "the search gave up, as such puzzles are very rare or do not exist; "
    "loosen the options, or raise patience"
)
_ONLY_REPEATS = (
    "the search finds only puzzles equivalent to those it has, so there are probably no more"
)
_TIME_LIMIT = "the time limit was reached"


class ShortfallWarning(RuntimeWarning):
    """Fewer puzzles were generated than were asked for. The message says why."""


@dataclass(frozen=True)
class Request:
    """Everything that decides a run's puzzles. Each has a number, and depends on no other."""

    options: dict[str, str]
    seed: int

    @classmethod
    def of(cls, options: Mapping[str, object], seed: int | None) -> Request:
        if seed is None:
            seed = secrets.randbits(63)
            logging.getLogger("kakutei").info("generating with seed %d", seed)
        if operator.index(seed) not in range(2**64):
            raise ValueError("seed: give a whole number from 0 to 2**64 - 1")
        return cls(spell(options), seed)

    def search(self, numbers: range, seconds: float | None = None) -> Columns:
        """The first of these puzzles. If the search gave up on one, the last row is empty."""
        table = _native.generate(self.options, self.seed, numbers.start, numbers.stop, seconds)
        return as_lists(table)

    def types(self) -> dict[str, str]:
        """The columns of the run, with the types of their values."""
        table = _native.generate(self.options, self.seed, 0, 0)
        return {name: kind for name, kind, _, _ in table if name != "fingerprint"}


class Harvest:
    """Turns the puzzles numbered 0, 1, 2 and so on into a run with no two equivalent."""

    def __init__(self, request: Request, count: int) -> None:
        if operator.index(count) < 0:
            raise ValueError("count: give a whole number from 0")
        self._collector = _native.Collector(request.options)
        self._count = self._missing = count
        self._next_number = 0
        self._repeats = 0
        self._cause: str | None = None

    def gather(self, search: Callable[[range], Iterable[Columns]]) -> Iterator[Columns]:
        """The run, in pieces. `search` gives puzzles in order, and too few if time has run out."""
        while self._is_open():
            numbers = range(
                self._next_number, self._next_number + max(self._missing, self._repeats)
            )
            for found in search(numbers):
                yield self._keep_new(found)
                if not self._is_open():
                    return
            if self._next_number < numbers.stop:
                self._cause = _TIME_LIMIT

    def shortfall(self) -> str | None:
        if not self._missing:
            return None
        return f"{self._missing} of {self._count} puzzles missing: {self._cause}"

    def warn_of_shortfall(self) -> None:
        if shortfall := self.shortfall():
            warnings.warn(shortfall, ShortfallWarning, stacklevel=3)

    def _is_open(self) -> bool:
        return self._missing > 0 and self._cause is None

    def _keep_new(self, found: Columns) -> Columns:
        fingerprints = found.pop("fingerprint")
        if None in found["puzzle"]:
            del fingerprints[found["puzzle"].index(None) :]
            self._cause = _GAVE_UP
        is_new = self._collector.accept(fingerprints)
        if self._collector.is_exhausted():
            self._cause = _ONLY_REPEATS
        self._next_number += len(is_new)
        self._repeats = is_new[::-1].index(True) if any(is_new) else self._repeats + len(is_new)
        kept = {name: list(compress(found[name], is_new))[: self._missing] for name in found}
        self._missing -= row_count(kept)
        return kept


@overload
def generate(
    count: None = None,
    *,
    seed: int | None = None,
    time_limit: float | None = None,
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
def generate(
    count: int | None = None,
    *,
    seed: int | None = None,
    time_limit: float | None = None,
    **options: Unpack[GenerateOptions],
) -> Row | Columns:
    """Generate puzzles that meet every option, no two of them equivalent.

    The same seed and options give the rows of `kakutei generate`. If there are too few such
    puzzles, or time runs out, those found come with a `ShortfallWarning`.

    Args:
        count: How many. Without it, one puzzle comes as a dict, or `RuntimeError` is raised.
        seed: By default drawn, and logged at level INFO.
        time_limit: Seconds after which to stop.
        size: The side of the board: 4, 6, 9 or 16.
        clues: A number, or an inclusive range such as `(22, 26)` or `(30, None)`.
        symmetry: none, rot180, rot90, mirror, flip, diagonal, anti-diagonal or full.
        minimal: Every single clue must be needed.
        pattern: The clue cells: a mask as text, a `Path`, or an array that is true at clues.
        layout: free or stride.
        rating: A rating, or an inclusive range such as `(4.0, 5.0)`.
        grade: easy, medium, hard, diabolical or extreme, or several of them.
        grade_cutoffs: The ratings at which medium, hard, diabolical and extreme begin.
        technique: The hardest technique required, or a family or list of them.
        techniques: The puzzle must yield to these techniques alone.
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
    if time_limit is not None and not time_limit > 0:
        raise ValueError("time_limit: give a number of seconds above zero")
    deadline = None if time_limit is None else time.monotonic() + time_limit
    request = Request.of(options, seed)
    harvest = Harvest(request, 1 if count is None else count)

    def search(numbers: range) -> list[Columns]:
        return [request.search(numbers, None if deadline is None else deadline - time.monotonic())]

    columns = joined(harvest.gather(search))
    if count is None:
        if shortfall := harvest.shortfall():
            raise RuntimeError(shortfall)
        return only_row(columns)
    harvest.warn_of_shortfall()
    return columns or {name: [] for name in request.types()}
