"""Solve, rate and generate Sudoku by the million, with Sudoku Explainer 1.2.1's exact ratings.

Each function takes one puzzle or a batch. One puzzle gives a dict, a pandas Series gives a
DataFrame with its index, an Arrow table gives one like it, and any other batch gives a dict of
columns. Names and statuses are those of the command line, and a bad row never fails its batch. For
clusters, see `kakutei.dask`.
"""

from kakutei._collect import dedupe, minimize, morph, search, select, split
from kakutei._examine import canonical, rate, solve
from kakutei._explain import explain, hint
from kakutei._generate import ShortfallWarning, generate
from kakutei._native import VERSION, ReadError
from kakutei._read import read, read_chunks

__version__ = VERSION

__all__ = [
    "ReadError",
    "ShortfallWarning",
    "canonical",
    "dedupe",
    "explain",
    "generate",
    "hint",
    "minimize",
    "morph",
    "rate",
    "read",
    "read_chunks",
    "search",
    "select",
    "solve",
    "split",
]
