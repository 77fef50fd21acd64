"""`kakutei.dask.generate`.

The workers save the puzzles that they find as pieces, and send only a fingerprint of each. From
these the caller tells which are repeats, and the workers then make the others into parts.
"""

from __future__ import annotations

import warnings
from collections.abc import Iterable, Iterator, Sequence
from contextlib import closing
from functools import partial
from itertools import chain
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

import numpy as np
import pyarrow as pa
from distributed import Client

from kakutei import _native
from kakutei._generate import ShortfallWarning, checked, shortfall
from kakutei._options import GenerateOptions, spell
from kakutei.dask._cluster import PART_ROWS, Work, connect, spread
from kakutei.dask._folder import Folder, Format, gaps
from kakutei.dask._output import Output
from kakutei.dask._parts import encoded, read_table

if TYPE_CHECKING:
    from typing_extensions import Unpack

# A piece is the fingerprints of its puzzles, and then the puzzles as Parquet.
_FOUND = "found"
_FINGERPRINT_BYTES = 8


class _Found(NamedTuple):
    numbers: range
    fingerprints: bytes
    gave_up: bool = False


class _Kept(NamedTuple):
    """Of a piece without the numbers that were dropped, some rows."""

    numbers: range
    dropped: list[int]
    rows: range


def generate(
    count: int,
    output: str | PathLike[str],
    *,
    seed: int | None = None,
    address: str | None = None,
    output_format: Format | None = None,
    overwrite: bool = False,
    resume: bool = False,
    part_rows: int = PART_ROWS,
    **options: Unpack[GenerateOptions],
) -> list[Path]:
    """Generate puzzles into a directory of parts, and return these in order.

    Joined, the parts hold the rows that `kakutei.generate` gives for the same seed and options,
    with no two puzzles equivalent. The other arguments are as for `kakutei.dask.rate`.
    """
    if resume and seed is None:
        raise ValueError("resume: give the seed of the run")
    seed, count = checked(seed, count)
    spelled = {"threads": "1"} | spell(options)
    selection = _native.Selection(spelled, count)
    out = Output(output, output_format, part_rows, overwrite=overwrite, resume=resume)
    out.begin(
        {"command": "generate", "version": _native.VERSION, "count": count, "seed": seed, **spelled}
    )
    with connect(address) as client:
        out.share_with(client)
        folder, kept = out.folder, list(_select(client, out.folder, selection, spelled, seed))
        parts = enumerate(_regrouped(kept, part_rows))
        if not out.run_beside(client, [partial(_assemble, folder, *part) for part in parts]):
            empty = _native.generate(spelled | {"form": folder.format}, seed, 0)
            folder.save(folder.part(0), empty.file)
    found, cause = selection.outcome()
    if cause:
        warnings.warn(shortfall(count, found, cause), ShortfallWarning, stacklevel=2)
    return out.finish()


def _select(
    client: Client, folder: Folder, selection: _native.Selection, options: dict[str, str], seed: int
) -> Iterator[_Kept]:
    def task(numbers: range) -> partial[tuple[int, tuple[_Found, dict[str, bytes]]]]:
        return partial(_find, folder, options, seed, numbers)

    def searched(numbers: Iterable[range]) -> Iterator[_Found]:
        grain = int(options.get("relatives", 1))
        works = (Work(gap, task, folder.part_rows, grain, not folder.is_shared) for gap in numbers)
        with closing(spread(client, works)) as results:
            for _, (found, files) in results:
                for name, content in files.items():
                    folder.save(name, content)
                yield found

    saved, early = folder.pieces(_FOUND), dict[int, _Found]()
    while ends := selection.next_numbers():
        numbers, due = range(*ends), ends[0]
        earlier = [it for it in saved if numbers.start <= it.start and it.stop <= numbers.stop]
        for found in chain(map(partial(_saved, folder), earlier), searched(gaps(numbers, earlier))):
            early[found.numbers.start] = found
            while due in early and selection.next_numbers():
                piece, fingerprints, gave_up = early.pop(due)
                dropped, due = selection.accept(due, fingerprints, gave_up), piece.stop
                yield _Kept(piece, dropped, range(len(piece) - len(dropped)))
            if not selection.next_numbers():
                return


def _find(
    folder: Folder, options: dict[str, str], seed: int, numbers: range, seconds: float | None
) -> tuple[int, tuple[_Found, dict[str, bytes]]]:
    options = options | {"form": "parquet"}
    report, fingerprints, gave_up = _native.search(
        options, seed, numbers.start, numbers.stop, seconds
    )
    piece = numbers[: len(fingerprints) // _FINGERPRINT_BYTES]
    files = folder.deliver(folder.piece(piece, _FOUND), fingerprints + report.file) if piece else {}
    # The numbers after one at which the search gave up are never needed.
    return len(numbers if gave_up else piece), (_Found(piece, fingerprints, gave_up), files)


def _saved(folder: Folder, numbers: range) -> _Found:
    with (folder.path / folder.piece(numbers, _FOUND)).open("rb") as file:
        return _Found(numbers, file.read(_FINGERPRINT_BYTES * len(numbers)))


def _regrouped(pieces: Iterable[_Kept], size: int) -> Iterator[list[_Kept]]:
    """Parts of this many rows, and the rest."""
    part, room = list[_Kept](), size
    for piece in pieces:
        rows = piece.rows
        while rows:
            part.append(piece._replace(rows=rows[:room]))
            rows, room = rows[room:], room - len(rows[:room])
            if not room:
                yield part
                part, room = [], size
    if part:
        yield part


def _assemble(folder: Folder, part: int, pieces: Sequence[_Kept]) -> None:
    tables = []
    for numbers, dropped, rows in pieces:
        content = folder.read(folder.piece(numbers, _FOUND))[_FINGERPRINT_BYTES * len(numbers) :]
        kept = np.delete(np.arange(len(numbers)), np.array(dropped, np.int64) - numbers.start)
        tables.append(read_table(content).take(kept[rows.start : rows.stop]))
    folder.save(folder.part(part), encoded(pa.concat_tables(tables), folder.format))
