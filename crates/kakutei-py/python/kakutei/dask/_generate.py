"""`kakutei.dask.generate`."""

from __future__ import annotations

import warnings
from collections.abc import Callable, Iterable, Iterator
from contextlib import closing
from dataclasses import dataclass
from functools import partial
from itertools import compress
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING

from distributed import Client

from kakutei import _native
from kakutei._columns import Columns, as_lists, row_count
from kakutei._generate import ShortfallWarning, checked, shortfall
from kakutei._options import GenerateOptions, spell
from kakutei.dask._cluster import PART_ROWS, connect, spread
from kakutei.dask._output import Column, Format, Output

if TYPE_CHECKING:
    from typing_extensions import Unpack

# Beside the columns of a search's result: each row's fingerprint, or `False` where it gave up.
_FINGERPRINTS = ""


def generate(
    count: int,
    output: str | PathLike[str],
    *,
    seed: int | None = None,
    address: str | None = None,
    output_format: Format | None = None,
    overwrite: bool = False,
    part_rows: int = PART_ROWS,
    **options: Unpack[GenerateOptions],
) -> list[Path]:
    """Generate puzzles into a directory of parts, and return these in order.

    Joined, the parts hold the rows that `kakutei.generate` gives for the same seed and options,
    with no two puzzles equivalent. The other arguments are as for `kakutei.dask.rate`.
    """
    if part_rows < 1:
        raise ValueError("part_rows: give a whole number from 1")
    seed, count = checked(seed, count)
    spelled = {"threads": "1"} | spell(options)
    selection = _native.Selection(spelled, count)
    types = {name: kind for name, kind, _, _ in _native.generate(spelled, seed, 0)[0]}
    parts = Output(output, output_format, overwrite)
    parts.begin()
    with connect(address) as client:
        search = partial(_search, client, partial(_Search, spelled, seed), part_rows)
        for number, part in enumerate(_regrouped(_selected(selection, search), types, part_rows)):
            parts.write(number, [Column(name, part[name], kind) for name, kind in types.items()])
    found, cause = selection.outcome()
    if cause:
        warnings.warn(shortfall(count, found, cause), ShortfallWarning, stacklevel=2)
    return parts.finish()


@dataclass(frozen=True)
class _Search:
    """The work on the puzzles with some numbers."""

    options: dict[str, str]
    seed: int
    rows: range

    @property
    def grain(self) -> int:
        """Relatives come from one search."""
        return int(self.options.get("relatives", 1))

    def task(self, rows: range) -> Callable[[float | None], Columns]:
        return partial(_find, self.options, self.seed, rows)


def _find(options: dict[str, str], seed: int, numbers: range, seconds: float | None) -> Columns:
    table, found, gave_up = _native.search(options, seed, numbers.start, numbers.stop, seconds)
    return {_FINGERPRINTS: [*found, *[False] * gave_up]} | as_lists(table)


def _search(
    client: Client, work: Callable[[range], _Search], rows: int, numbers: range
) -> Iterator[tuple[int, Columns]]:
    """The puzzles with these numbers in order, in runs, each with its first number."""
    works = (work(numbers[start : start + rows]) for start in range(0, len(numbers), rows))
    early: dict[int, Columns] = {}
    due = numbers.start
    with closing(spread(client, works)) as results:
        for _, start, columns in results:
            early[start] = columns
            while found := early.pop(due, None):
                start, due = due, due + row_count(found)
                yield start, found


def _selected(
    selection: _native.Selection, search: Callable[[range], Iterable[tuple[int, Columns]]]
) -> Iterator[Columns]:
    """The puzzles of the run, in pieces."""
    while numbers := selection.next_numbers():
        for start, found in search(range(*numbers)):
            fingerprints = found.pop(_FINGERPRINTS)
            gave_up = fingerprints[-1] is False
            is_new = selection.accept(start, fingerprints[: -1 if gave_up else None], gave_up)
            yield {name: list(compress(values, is_new)) for name, values in found.items()}
            if not selection.next_numbers():
                return


def _regrouped(pieces: Iterable[Columns], names: Iterable[str], rows: int) -> Iterator[Columns]:
    """Parts of this many rows, and the rest. There is at least one."""
    held: Columns = {name: [] for name in names}
    for piece in pieces:
        for name, values in held.items():
            values.extend(piece[name])
        while row_count(held) > rows:
            yield {name: values[:rows] for name, values in held.items()}
            held = {name: values[rows:] for name, values in held.items()}
    yield held
