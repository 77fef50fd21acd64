"""Finding a cluster, and handing it work in tasks of about equal length.

A puzzle may cost microseconds or minutes, and nothing shows which beforehand. So a task stops
after a second and returns the rows that it has finished, and the rest is cut into smaller tasks at
the pace just measured. Dask places the tasks, and runs again those of a worker that dies. Each
result is taken exactly once, so a rerun that gets further or less far loses and doubles nothing.
"""

from __future__ import annotations

from collections.abc import Callable, Generator, Iterable, Iterator
from contextlib import contextmanager, suppress
from functools import partial
from typing import Any, Protocol, TypeVar
from uuid import uuid4

from distributed import Client, Future, LocalCluster, as_completed

from kakutei._columns import Columns, row_count

PART_ROWS = 50_000

_TASK_SECONDS = 1.0
# The most tasks that a remainder is cut into, unless they would be too small.
_FAN_OUT = 64
# Stopping a task loses the puzzle in hand, so fewer rows than this get a task each.
_FEWEST_SHARED = 8
_TASKS_PER_THREAD = 2


class Work(Protocol):
    """Rows that can be done in any order."""

    @property
    def rows(self) -> range: ...

    @property
    def grain(self) -> int:
        """Tasks begin at multiples of this."""

    def task(self, rows: range) -> Callable[[float | None], Columns]:
        """A picklable function that does the first of these rows in the seconds it is given."""


W = TypeVar("W", bound=Work)


@contextmanager
def connect(address: str | None) -> Iterator[Client]:
    """The cluster at `address`, or else the current client's, or else a new local one."""
    client = None
    with suppress(ValueError):
        client = Client.current() if address is None else None
    if client is not None:
        yield client
    elif address is not None:
        with Client(address, set_as_default=False) as client:
            yield client
    else:
        cluster = LocalCluster(
            threads_per_worker=1,
            host="127.0.0.1",
            dashboard_address="127.0.0.1:0",
            scheduler_kwargs={"dashboard": False},
        )
        with cluster, Client(cluster, set_as_default=False) as client:
            yield client


def spread(client: Client, works: Iterable[W]) -> Generator[tuple[W, int, Columns], None, None]:
    """Yields runs of finished rows as they come, each with its work and its first row."""
    pending: dict[Future[Any], tuple[W, range]] = {}
    finished = as_completed(loop=client.loop)

    def submit(work: W, rows: range) -> None:
        seconds = _TASK_SECONDS if len(rows) > work.grain else None
        # Bound beforehand, as Dask would search arguments for keys and futures, row by row.
        future = client.submit(partial(work.task(rows), seconds), key=f"kakutei-{uuid4().hex}")
        pending[future] = work, rows
        finished.add(future)

    waiting = iter(works)
    try:
        while True:
            room = _TASKS_PER_THREAD * max(sum(client.nthreads().values()), 1)
            # Taking results comes first, or they and their inputs would pile up here.
            while len(pending) < room and not finished.has_ready():
                if (work := next(waiting, None)) is None:
                    break
                submit(work, work.rows)
            if not pending:
                return
            futures = finished.next_batch()
            for future, columns in zip(futures, client.gather(futures), strict=True):
                work, rows = pending.pop(future)
                for rest in cut_remainder(rows, row_count(columns), work.grain):
                    submit(work, rest)
                if row_count(columns) or not rows:
                    yield work, rows.start, columns
    finally:
        client.cancel(list(pending))


def cut_remainder(rows: range, done: int, grain: int) -> list[range]:
    """The tasks for what is left of `rows` once the first `done` have used up a task's time."""
    start = rows.start + done
    if start >= rows.stop:
        return []
    size = max(done // 2, (rows.stop - start) // _FAN_OUT) // grain
    step = grain * (size if size >= _FEWEST_SHARED else 1)
    # The row in hand may be a slow one, so it gets a task of its own, which has no time limit.
    starts = [start, *range((start // grain + 1) * grain, rows.stop, step)]
    return list(map(range, starts, [*starts[1:], rows.stop]))
