"""The records that become one file of a rating's output."""

from dataclasses import dataclass

from kakutei._batch import Batch
from kakutei._columns import Columns
from kakutei._layout import free_name
from kakutei.dask._output import Column


@dataclass(frozen=True)
class Part:
    batch: Batch
    theirs: list[Column]
    # Whether one of their columns is named `puzzle` and holds it, and so stands for ours.
    shows_puzzle: bool
    has_solutions: bool
    # Where each record came from, which is shown beside a reason.
    origin: list[Column]

    def report(self, rated: Columns, types: dict[str, str]) -> list[Column]:
        """Their columns and ours, as `kakutei rate` arranges them."""
        reasons = rated["reason"]
        shown = [name for name in types if name != "reason"]
        if self.shows_puzzle:
            shown.remove("puzzle")
        ours = [Column(name, rated[name], types[name]) for name in shown]
        if self.has_solutions:
            ours.append(
                Column("solution_check", rated.get("solution_check", [None] * len(reasons)))
            )
        for name, places, kind in self.origin:
            pairs = zip(reasons, places, strict=True)
            ours.append(Column(name, [reason and place for reason, place in pairs], kind))
        ours.append(Column("reason", reasons))

        taken = {column.name for column in self.theirs}
        return self.theirs + [
            column._replace(name=free_name(column.name, taken)) for column in ours
        ]
