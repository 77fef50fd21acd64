"""A command of the program on a caller's puzzles, with the answer in their shape."""

from __future__ import annotations

import warnings
from collections.abc import Mapping
from typing import Any

from kakutei import _native
from kakutei._batch import understand
from kakutei._columns import as_frame, as_lists, only_row
from kakutei._generate import ShortfallWarning
from kakutei._options import FilterOptions, checked_time_limit, spell

# With any of these, even one puzzle may give several rows or none.
_UNEVEN = {"list", "all", *FilterOptions.__annotations__}


def report(command: str, puzzles: Any, options: Mapping[str, object]) -> Any:
    given, rest = understand(puzzles), dict(options)
    seconds = checked_time_limit(rest.pop("time_limit", None))
    table, records, is_complete = _native.examine(command, given.batch, spell(rest), seconds)
    if not is_complete:
        warnings.warn("the time limit was reached", ShortfallWarning, stacklevel=3)
    if given.index is not None:
        return as_frame(table, given.index if records is None else given.index.take(records))
    is_even = records is None and not any(rest.get(name) for name in _UNEVEN)
    return only_row(as_lists(table)) if given.is_single and is_even else as_lists(table)
