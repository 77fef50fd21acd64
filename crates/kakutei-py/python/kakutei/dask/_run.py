"""A pass over the rows of a source, in which the workers read and write the files."""

from __future__ import annotations

import logging
import time
import warnings
from bisect import bisect_left
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import closing
from dataclasses import dataclass, field
from functools import partial
from os import PathLike
from typing import Any, TypeAlias

import dask.dataframe as dd
from distributed import Client

from kakutei._native import Puzzles, Report
from kakutei._options import spell
from kakutei.dask._cluster import Task, Work, spread, submit
from kakutei.dask._files import Files
from kakutei.dask._folder import Folder, gaps
from kakutei.dask._frames import Frame
from kakutei.dask._output import Output, parts
from kakutei.dask._parts import join_pieces, unify_schemas
from kakutei.dask._source import Input, Loader, Source

# Does the first of some puzzles, whose numbers it is given, in some seconds if they are limited.
# It tells how many, and gives their file and its report if it has one.
Job: TypeAlias = Callable[[Puzzles, range, float | None], tuple[int, bytes, Report | None]]


@dataclass
class Totals:
    """All that the caller learns of a task."""

    pieces: list[range] = field(default_factory=list)
    statuses: Counter[str] = field(default_factory=Counter)
    has_guarded: bool = False
    # Those that the worker could not save.
    files: dict[str, bytes] = field(default_factory=dict)


def source_of(source: Any, folder: Folder, **options: Any) -> Source:
    if isinstance(source, dd.DataFrame | dd.Series):
        return Frame(source, options["column"], options["boxes"], folder.format)
    if isinstance(source, str | PathLike | list | tuple | Iterator):
        patterns = [source] if isinstance(source, str | PathLike) else source
        return Files(patterns, spell(options), folder.part_rows)
    raise TypeError(f"source: expected files or a Dask DataFrame, not {type(source).__name__}")


def write_parts(client: Client, source: Source, output: Output, job: Job) -> None:
    """Has the job's files of the rows that are not yet done become the parts."""
    folder = output.folder
    totals, last = make_pieces(client, source, folder, job)
    join_pieces(client, output, totals.pieces)
    if not parts(folder.path):
        # Even an empty output has its columns.
        empty = partial(_empty_file, job, last.loader(range(0)))
        folder.save(folder.part(0), submit(client, empty, *last.needs).result())
    if folder.format == "parquet" and (table := source.empty_table()) is not None:
        unify_schemas(client, output, table.schema)
    logging.getLogger("kakutei").info("rows by status: %s", dict(totals.statuses))
    if totals.has_guarded:
        warnings.warn(
            "text that a spreadsheet would run as a formula got an apostrophe before it; "
            "formula_guard=False leaves it as it is",
            stacklevel=3,
        )


def make_pieces(
    client: Client, source: Source, folder: Folder, job: Job, kind: str | None = None
) -> tuple[Totals, Input]:
    """Runs the job on the rows that have no file yet, and gives the last input too.

    With a `kind`, the files are all pieces of that kind, and none is a part.
    """
    size, inputs = folder.part_rows, list[Input]()
    finished = set() if kind else {int(part.stem[5:]) for part in parts(folder.path)}
    totals = Totals([piece for piece in folder.pieces(kind) if piece.start // size not in finished])
    done = [*totals.pieces, *(range(part * size, (part + 1) * size) for part in finished)]
    done.sort(key=lambda rows: rows.start)

    def works() -> Iterator[Work[Totals]]:
        start = 0
        for input in source.inputs(client):
            inputs[:] = [input]
            rows = range(start, start + input.rows)
            first, end = (
                bisect_left(done, at, key=lambda it: it.start) for at in (start, rows.stop)
            )
            task = partial(_task, folder, job, kind, input, rows)
            for gap in gaps(rows, done[first:end]):
                yield Work(
                    gap,
                    task,
                    size,
                    is_bulky=input.is_bulky or not folder.is_shared,
                    needs=input.needs,
                )
            start += -(-input.rows // size) * size

    with closing(spread(client, works())) as results:
        for _, more in results:
            for name, content in more.files.items():
                folder.save(name, content)
            totals.pieces += more.pieces
            totals.statuses += more.statuses
            totals.has_guarded |= more.has_guarded
    return totals, inputs[0]


def _task(
    folder: Folder, job: Job, kind: str | None, input: Input, whole: range, rows: range
) -> Task[Totals]:
    load = input.loader(range(rows.start - whole.start, rows.stop - whole.start))
    return partial(_do, folder, job, kind, load, whole, rows)


def _do(
    folder: Folder,
    job: Job,
    kind: str | None,
    load: Loader,
    whole: range,
    rows: range,
    seconds: float | None,
    *needs: Any,
) -> tuple[int, Totals]:
    """A worker's task: some of the rows of an input, which are `whole`, a part at a time."""
    totals, count = Totals(), 0
    for span in folder.by_part(rows):
        puzzles = load(range(span.start - whole.start, span.stop - whole.start), *needs)
        began = time.monotonic()
        done, content, report = job(puzzles, span, seconds)
        if done:
            piece, (part, offset) = span[:done], divmod(span.start, folder.part_rows)
            is_part = not (kind or offset) and (
                done == folder.part_rows or piece.stop == whole.stop
            )
            totals.pieces += [] if is_part else [piece]
            totals.files |= folder.deliver(
                folder.part(part) if is_part else folder.piece(piece, kind), content
            )
        if report:
            totals.statuses.update(report.statuses)
            totals.has_guarded |= report.has_guarded
        count += done
        seconds = None if seconds is None else seconds - (time.monotonic() - began)
        if done < len(span) or (seconds is not None and seconds <= 0):
            break
    return count, totals


def _empty_file(job: Job, load: Loader, *needs: Any) -> bytes:
    return job(load(range(0), *needs), range(0), None)[1]
