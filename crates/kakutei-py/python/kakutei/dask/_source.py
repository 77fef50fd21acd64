"""What the inputs of a run have in common, be they files or the partitions of a frame."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Protocol, TypeAlias

from distributed import Client, Future

from kakutei._native import Puzzles

# Gives the rows of one input that it is asked for. Its further arguments are the input's `needs`.
Loader: TypeAlias = Callable[..., Puzzles]


@dataclass(frozen=True)
class Input:
    """One file or partition."""

    rows: int
    # Gives a picklable loader of these rows.
    loader: Callable[[range], Loader]
    needs: tuple[Future[Any], ...] = ()
    # Whether a loader holds its rows.
    is_bulky: bool = False


class Source(Protocol):
    @property
    def paths(self) -> Sequence[Path]: ...

    def identity(self) -> object:
        """Changes when the rows do."""

    def inputs(self, client: Client) -> Iterator[Input]:
        """At least one, and the same at each call."""

    def empty_table(self) -> Any:
        """The types that columns should have, if they may differ from one input to the next."""
