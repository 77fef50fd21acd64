"""Finding a cluster, and handing it work in tasks of about equal length.

A puzzle may cost microseconds or minutes, and nothing shows which beforehand. So a task is sized by
the pace of the latest, stops after a few seconds, and tells how far it got; the rest is cut into
smaller tasks. Dask places the tasks, and runs again those of a worker that dies. Each result is
taken exactly once, so a rerun that gets further or less far loses and doubles nothing.
"""

from __future__ import annotations

import time
from collections.abc import Callable, Generator, Iterable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from functools import partial
from typing import Any, Generic, TypeAlias, TypeVar
from uuid import uuid4

import dask
from distributed import Client, Future, LocalCluster, as_completed

PART_ROWS = 50_000

# A task's time starts at the first, and grows with the run's up to the second.
_TASK_SECONDS = 4.0
_LONGEST_TASK_SECONDS = 30.0
# The most tasks that a remainder is cut into, unless they would be too small.
_FAN_OUT = 64
# Stopping a task loses the puzzle in hand, so fewer rows than this get a task each.
_FEWEST_SHARED = 8
_TASKS_PER_THREAD = 2

# A local cluster's scheduler runs in the calling process, where watching itself would cost more
# than its work. It has no dashboard to show what it saw.
_UNWATCHED = {
    "distributed.admin.tick.interval": "1s",
    "distributed.admin.system-monitor.interval": "60s",
    "distributed.client.scheduler-info-interval": "60s",
    "distributed.scheduler.active-memory-manager.start": False,
    "distributed.scheduler.work-stealing-interval": "1s",
    "distributed.worker.memory.monitor-interval": "1s",
    "distributed.worker.profile.enabled": False,
}

R = TypeVar("R")

# Does the first of some rows in the seconds that it is given, and tells how many, with a result.
Task: TypeAlias = Callable[..., tuple[int, R]]


@dataclass(frozen=True)
class Work(Generic[R]):
    """Rows that can be done in any order."""

    rows: range
    # Gives a picklable task. Its arguments are the seconds, if they are limited, and `needs`.
    task: Callable[[range], Task[R]]
    # Tasks end at multiples of this unless they run out of time, and then of `grain`.
    step: int
    grain: int = 1
    # Whether a task holds its rows, and so must not go on for more than a step.
    is_bulky: bool = False
    needs: tuple[Future[Any], ...] = ()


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
        with dask.config.set(_UNWATCHED):
            cluster = LocalCluster(
                threads_per_worker=1,
                host="127.0.0.1",
                dashboard_address="127.0.0.1:0",
                scheduler_kwargs={"dashboard": False},
            )
            with cluster, Client(cluster, set_as_default=False) as client:
                yield client


def submit(client: Client, call: Callable[..., R], *needs: Future[Any]) -> Future[R]:
    """Arguments are bound beforehand, or Dask would search them for keys, item by item."""
    return client.submit(call, *needs, key=f"kakutei-{uuid4().hex}")


def run_all(client: Client, calls: Iterable[Callable[[], R]]) -> list[R]:
    results: list[R] = client.gather([submit(client, call) for call in calls])
    return results


def threads(client: Client) -> int:
    return max(sum(client.nthreads().values()), 1)


def spread(client: Client, works: Iterable[Work[R]]) -> Generator[tuple[range, R], None, None]:
    """Yields the rows that each task has done, with its result, as they come."""
    pending: dict[Future[Any], tuple[Work[R], range]] = {}
    finished = as_completed(loop=client.loop)
    size, counted_at, rows_a_second = threads(client), time.monotonic(), 0.0
    began = counted_at

    def task_seconds() -> float:
        return min(_TASK_SECONDS * max((time.monotonic() - began) / 10, 1), _LONGEST_TASK_SECONDS)

    def start(work: Work[R], rows: range) -> None:
        seconds = task_seconds() if len(rows) > work.grain else None
        future = submit(client, partial(_timed, work.task(rows), seconds), *work.needs)
        pending[future] = work, rows
        finished.add(future)

    def tasks() -> Iterator[tuple[Work[R], range]]:
        for work in works:
            rest = work.rows
            while rest:
                # Tasks shrink towards the end, so that the workers finish together.
                usual = rows_a_second * task_seconds() * 0.6
                fitting = min(usual, max(len(rest) / size, usual / 4))
                steps = 1 if work.is_bulky else max(int(fitting // work.step), 1)
                count = (rest.start // work.step + steps) * work.step - rest.start
                yield work, rest[:count]
                rest = rest[count:]

    waiting = tasks()
    try:
        while True:
            if time.monotonic() > counted_at + task_seconds():
                size, counted_at = threads(client), time.monotonic()
            # Taking results comes first, or they and their inputs would pile up here.
            while len(pending) < _TASKS_PER_THREAD * size and not finished.has_ready():
                if (task := next(waiting, None)) is None:
                    break
                start(*task)
            if not pending:
                return
            futures = finished.next_batch()
            for future, (done, result, seconds) in zip(
                futures, client.gather(futures), strict=True
            ):
                work, rows = pending.pop(future)
                rows_a_second = done / max(seconds, 1e-6)
                for rest in cut_remainder(rows, done, work.grain):
                    start(work, rest)
                if done:
                    yield rows[:done], result
    finally:
        client.cancel(list(pending))


def _timed(task: Task[R], seconds: float | None, *needs: Any) -> tuple[int, R, float]:
    began = time.monotonic()
    return *task(seconds, *needs), time.monotonic() - began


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
