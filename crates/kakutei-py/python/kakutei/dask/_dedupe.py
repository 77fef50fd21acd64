"""`kakutei.dask.dedupe`, in three passes whose results meet only in the folder.

The first hashes each puzzle's class. The second takes a range of hashes at a time from all rows,
and lists the rows that are not the first of their class. The third writes the others.
"""

from __future__ import annotations

from collections.abc import Sequence
from functools import partial
from os import PathLike
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from kakutei import _native
from kakutei._batch import understand
from kakutei._native import Puzzles, Report
from kakutei._options import spell
from kakutei.dask._cluster import PART_ROWS, connect, run_all
from kakutei.dask._folder import PIECES, Folder, Format
from kakutei.dask._output import Output
from kakutei.dask._run import make_pieces, source_of, write_parts

_CLASSES = "classes"
# The rows that one task of the second pass holds in memory, at 24 bytes each.
_BUCKET_ROWS = 2_000_000


def dedupe(
    source: Any,
    output: str | PathLike[str],
    *,
    by: str | None = None,
    address: str | None = None,
    output_format: Format | None = None,
    overwrite: bool = False,
    resume: bool = False,
    part_rows: int = PART_ROWS,
    format: str | None = None,
    column: str | int | None = None,
    encoding: str | None = None,
    formula_guard: bool = True,
    boxes: str | None = None,
    threads: int | None = None,
) -> list[Path]:
    """Keep the first of each class of equivalent puzzles, and every bad row, in parts.

    Joined, the parts hold the rows and columns that `kakutei dedupe` gives. The workers must see
    the directory. `by="solution"` compares solutions, and the other arguments are as for
    `kakutei.dask.rate`.
    """
    out = Output(output, output_format, part_rows, overwrite=overwrite, resume=resume)
    comparing = {"threads": "1"} | spell({"by": by, "threads": threads})
    writing = comparing | spell({"formula_guard": formula_guard, "form": out.folder.format})
    # A wrong option is refused before anything is written.
    _native.examine("dedupe", understand([], {"boxes": boxes}).puzzles, writing)
    rows = source_of(
        source, out.folder, format=format, column=column, encoding=encoding, boxes=boxes
    )
    # Hashes of classes may differ between releases.
    run = {"command": "dedupe", "version": _native.VERSION, "source": rows.identity(), **writing}
    out.begin(run, rows.paths)
    with connect(address) as client:
        out.share_with(client)
        if not (folder := out.folder).is_shared:
            raise OSError(
                f"dedupe needs a directory that all workers see, and {folder.path} is none"
            )
        pieces = make_pieces(client, rows, folder, partial(_classify, comparing), _CLASSES)[
            0
        ].pieces
        buckets = sum(map(len, pieces)) // _BUCKET_ROWS + 1
        run_all(client, [partial(_compare, folder, pieces, it, buckets) for it in range(buckets)])
        write_parts(client, rows, out, partial(_write, folder, buckets, writing))
    return out.finish()


def _classify(
    options: dict[str, str], puzzles: Puzzles, rows: range, seconds: float | None
) -> tuple[int, bytes, None]:
    """Three rows of integers: the two halves of each class, and its row. The first is sorted."""
    classes = np.frombuffer(_native.classes(puzzles, options, seconds), np.uint64).reshape(-1, 2)
    table = np.vstack(
        [classes.T, np.arange(rows.start, rows.start + len(classes), dtype=np.uint64)]
    )
    table = table[:, classes.any(axis=1)]
    return len(classes), table[:, table[0].argsort()].tobytes(), None


def _compare(folder: Folder, pieces: Sequence[range], bucket: int, buckets: int) -> None:
    low, high = np.uint64((bucket << 64) // buckets), np.uint64(((bucket + 1) << 64) // buckets - 1)
    shares = [np.empty((3, 0), np.uint64)]
    for piece in pieces:
        table = _mapped(folder, folder.piece(piece, _CLASSES)).reshape(3, -1)
        shares.append(
            table[:, table[0].searchsorted(low) : table[0].searchsorted(high, "right")].copy()
        )
    table = np.hstack(shares)
    table = table[:, np.lexsort(table[::-1])]
    repeats = (table[:2, 1:] == table[:2, :-1]).all(axis=0)
    folder.save(_duplicates(bucket), np.sort(table[2, 1:][repeats]).tobytes())


def _write(
    folder: Folder,
    buckets: int,
    options: dict[str, str],
    puzzles: Puzzles,
    rows: range,
    _: float | None,
) -> tuple[int, bytes, Report]:
    dropped, ends = [], np.array([rows.start, rows.stop], np.uint64)
    for bucket in range(buckets):
        duplicates = _mapped(folder, _duplicates(bucket))
        dropped += (duplicates[slice(*duplicates.searchsorted(ends))] - ends[0]).tolist()
    report = _native.examine("dedupe", puzzles.without(sorted(dropped)), options)
    return len(rows), report.file, report


def _duplicates(bucket: int) -> str:
    return f"{PIECES}/{bucket}.duplicates"


def _mapped(folder: Folder, name: str) -> NDArray[np.uint64]:
    path = folder.path / name
    return np.memmap(path, np.uint64, "r") if path.stat().st_size else np.empty(0, np.uint64)
