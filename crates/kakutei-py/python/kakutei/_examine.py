"""`rate`, `solve` and `canonical`."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from kakutei._options import BatchOptions, RateOptions, SolveOptions
from kakutei._report import report
from kakutei._shapes import shaped

if TYPE_CHECKING:
    from typing_extensions import Unpack


@shaped
def rate(puzzles: Any, **options: Unpack[RateOptions]) -> Any:
    """Rate puzzles exactly as Sudoku Explainer 1.2.1 does, or on other scales.

    Args:
        puzzles: One puzzle or a batch: text in any notation, lists, a Series, a numpy array of
            digits, or a table or a column of pandas, Polars, pyarrow, DuckDB or `datasets`.
        column: The table's column of puzzles, if not by name and content.
        keep_columns: Put the table's own columns first: `True` for all, or their names.
        solution: Solutions to check, in a column `solution_check`: a table's column, or a batch.
        digits: Give grids as arrays of digits, not as text.
        arrow: Give an Arrow table, whatever the puzzles came in.
        scale: One of the command line's scales, or several. Limits refer to the first.
        extra: More columns, as the command line's `--with` names them.
        max_rating: Stop work on a puzzle that is known to be harder: status `above-limit`.
        max_braid: On the trial scale, the highest B or BxB to search for; 20 by default.
        techniques: Use only these techniques, families or sets.
        timeout: Stop work on a puzzle after this many seconds: status `timeout`.
        grade_cutoffs: The ratings at which medium, hard, diabolical and extreme begin.
        rating, ep, ed, grade, level, score, technique, clues: Keep only the rows that meet these.
        boxes: "3x2" for 6x6 grids whose boxes are 3 rows by 2 columns.
        threads: By default one for each core, and one for a single puzzle.

    Returns:
        `puzzle`, `status`, `clues`, `er`, `ep`, `ed`, `technique`, `grade` and `reason`: a dict
        for one puzzle, a DataFrame for pandas' objects, a Polars or pyarrow table for an Arrow
        table, and otherwise a dict of lists.

    Raises:
        TypeError: `puzzles` is no collection of puzzles.
    """
    return report("rate", puzzles, options)


@shaped
def solve(puzzles: Any, **options: Unpack[SolveOptions]) -> Any:
    """Solve puzzles, and prove that each has no other solution.

    Args:
        puzzles: One puzzle or a batch, as for `rate`.
        count: Count the solutions up to this limit, in a column `solutions`.
        list: Give a row for each solution, up to this limit.
        time_limit: Seconds after which to give the rows found so far.
        threads: As for `rate`.

    Returns:
        `puzzle`, `status`, `solution` and `reason`, shaped as by `rate`.
    """
    return report("solve", puzzles, options)


@shaped
def canonical(puzzles: Any, **options: Unpack[BatchOptions]) -> Any:
    """Give each puzzle's minlex form, which all equivalent puzzles share.

    16x16 puzzles and pencil marks have none: their status is `unsupported`.

    Args:
        puzzles: One puzzle or a batch, as for `rate`.
        threads: As for `rate`.

    Returns:
        `puzzle`, `status`, `canonical` and `reason`, shaped as by `rate`.
    """
    return report("canon", puzzles, options)
