"""`kakutei.dask.generate`."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from contextlib import closing
from dataclasses import dataclass
from functools import partial
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING

from distributed import Client

from kakutei._columns import Columns, row_count
from kakutei._generate import Harvest, Request
from kakutei._options import GenerateOptions
from kakutei.dask._cluster import PART_ROWS, connect, spread
from kakutei.dask._output import Column, Format, Output

if TYPE_CHECKING:
    from typing_extensions import Unpack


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
    request = Request.of({**options, "threads": options.get("threads") or 1}, seed)
    harvest = Harvest(request, count)
    types = request.types()
    parts = Output(output, output_format, overwrite)
    parts.begin()
    with connect(address) as client:
        puzzles = harvest.gather(partial(_search, client, request, part_rows))
        for number, part in enumerate(_regrouped(puzzles, types, part_rows)):
            parts.write(number, [Column(name, part[name], kind) for name, kind in types.items()])
    harvest.warn_of_shortfall()
    return parts.finish()


@dataclass(frozen=True)
class _Search:
    """The work on the puzzles with some numbers."""

    request: Request
    rows: range

    @property
    def grain(self) -> int:
        """Relatives come from one search."""
        return int(self.request.options.get("relatives", 1))

    def task(self, rows: range) -> Callable[[float | None], Columns]:
        return partial(self.request.search, rows)


def _search(client: Client, request: Request, rows: int, numbers: range) -> Iterator[Columns]:
    """The puzzles with these numbers, in order."""
    starts = range(0, len(numbers), rows)
    works = (_Search(request, numbers[start : start + rows]) for start in starts)
    early: dict[int, Columns] = {}
    due = numbers.start
    with closing(spread(client, works)) as results:
        for _, start, columns in results:
            early[start] = columns
            while found := early.pop(due, None):
                due += row_count(found)
                yield found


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
