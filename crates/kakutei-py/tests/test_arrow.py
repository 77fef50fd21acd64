"""Tables of other libraries, in and out."""

import datetime

import datasets
import duckdb
import numpy as np
import pandas as pd
import polars as pl
import pyarrow as pa
import pytest

import kakutei
from support import AMBIGUOUS, EASY, as_text, cli_columns, digits, puzzles

# More than one chunk, and more than could be the cells of one puzzle.
LINES = [*puzzles("natural", 1100), AMBIGUOUS, EASY[:80], None]
RATED = kakutei.rate(LINES)

TABLES = {
    "polars": (pl.DataFrame, pl.DataFrame),
    "pyarrow": (pa.table, pa.Table),
    "batch": (pa.record_batch, pa.Table),
    "reader": (lambda columns: pa.table(columns).to_reader(100), pa.Table),
    "duckdb": (lambda columns: duckdb.from_arrow(pa.table(columns)), pa.Table),
    "datasets": (datasets.Dataset.from_dict, pa.Table),
    "pandas": (pd.DataFrame, pd.DataFrame),
    "dict": (dict, dict),
}
each_table = pytest.mark.parametrize(("make", "kind"), TABLES.values(), ids=list(TABLES))


def lists(result):
    if isinstance(result, pd.DataFrame):
        result = pa.Table.from_pandas(result, preserve_index=False)
    return pa.table(result).to_pydict()


@each_table
def test_a_table_gives_one_like_it(make, kind):
    result = kakutei.rate(make({"id": list(range(len(LINES))), "quiz": LINES}))
    assert isinstance(result, kind) and lists(result) == RATED


@each_table
def test_own_columns_follow_their_rows(make, kind):
    made = kakutei.generate(5, seed=1)
    days = [datetime.date(2030, 1, day) for day in range(1, 6)]
    boards = [digits(line).reshape(9, 9).tolist() for line in made["puzzle"]]
    columns = {
        "day": days,
        "board": boards,
        "answer": made["solution"][:4] + made["solution"][:1],
        "er": [*"abcde"],
    }
    whole = lists(kakutei.rate(make(columns), keep_columns=True))
    assert {name: whole[name] for name in columns} == columns
    assert whole["kakutei_er"] == made["er"] and whole["solution_check"] == ["ok"] * 4 + ["wrong"]

    hardest = max(made["er"])
    some = lists(kakutei.rate(make(columns), keep_columns=["day"], rating=hardest))
    assert list(some)[:2] == ["day", "puzzle"] and set(some["er"]) == {hardest}
    assert some["day"] == [day for day, er in zip(days, made["er"], strict=True) if er == hardest]


@each_table
def test_morphing_keeps_own_grids_in_step(make, kind):
    made = kakutei.generate(3, seed=1)
    columns = {
        "id": [7, 8, 9],
        "quiz": [digits(it).tolist() for it in made["puzzle"]],
        "answer": made["solution"],
    }
    copies = lists(kakutei.morph(make(columns), count=2, seed=1, keep_columns=True))
    assert copies["id"] == [7, 7, 8, 8, 9, 9]
    solved = kakutei.solve(copies["quiz"])
    assert (solved["puzzle"], solved["solution"]) == (copies["puzzle"], copies["answer"])


@pytest.mark.parametrize(
    "make",
    [
        pl.Series,
        pa.array,
        lambda lines: pa.chunked_array([lines[:7], lines[7:]], pa.large_string()),
        lambda lines: pl.Series(lines, dtype=pl.Categorical),
        lambda lines: datasets.Dataset.from_dict({"p": lines})["p"],
    ],
)
def test_a_column_gives_lists_unless_arrow_is_asked_for(make):
    assert kakutei.rate(make(LINES)) == RATED
    assert lists(kakutei.rate(make(LINES), arrow=True)) == RATED


def test_a_data_set_is_read_as_it_is_shuffled():
    shuffled = datasets.Dataset.from_dict({"puzzle": LINES[:50]}).shuffle(seed=1)
    assert kakutei.solve(shuffled)["puzzle"].to_pylist() == list(shuffled["puzzle"]) != LINES[:50]


def test_a_column_for_each_cell_is_one_puzzle():
    cells = np.array(list(map(digits, LINES[:40])))
    for table in (pd.DataFrame(cells), pl.DataFrame(cells)):
        assert list(kakutei.solve(table)["puzzle"]) == LINES[:40]


def test_the_column_can_be_named():
    table = pl.DataFrame({"left": [EASY], "right": LINES[1:2]})
    assert kakutei.rate(table, column="right")["puzzle"].to_list() == LINES[1:2]
    assert kakutei.explain(table, column="left", hint=True)["puzzle"] == [EASY]
    with pytest.raises(ValueError, match="no column `middle`"):
        kakutei.rate(table, column="middle")
    for lazy in (table.lazy(), datasets.DatasetDict()):
        with pytest.raises(TypeError):
            kakutei.rate(lazy)


def test_a_plain_table_with_a_column_puzzle_is_checked_only_on_request():
    made = kakutei.generate(2, seed=1)
    assert kakutei.rate(made) == kakutei.rate(made["puzzle"])
    assert kakutei.rate(made, solution="solution")["solution_check"] == ["ok", "ok"]
    arrays = [np.array(list(map(digits, made[name]))) for name in ("puzzle", "solution")]
    assert kakutei.solve(arrays[0], solution=arrays[1][::-1])["solution_check"] == ["wrong"] * 2


def test_grids_can_come_as_digits():
    solution = digits(kakutei.solve(EASY)["solution"]).tolist()
    batch = [EASY, AMBIGUOUS]
    arrays = kakutei.solve(batch, digits=True)["solution"]
    assert arrays.dtype == np.uint8 and arrays.tolist() == [solution, [0] * 81]
    assert kakutei.solve(EASY, digits=True)["solution"].tolist() == solution
    for table in (pl.DataFrame({"puzzle": batch}), pd.Series(batch)):
        assert lists(kakutei.solve(table, digits=True))["solution"] == [solution, None]
    assert kakutei.generate(3, size=6, seed=1, digits=True)["puzzle"].shape == (3, 36)
    with pytest.raises(ValueError, match="one size"):
        kakutei.solve([EASY, "1.....2..3.....4"], digits=True)


def test_a_split_is_the_command_lines():
    lines = kakutei.morph(LINES[:100], count=3, seed=1)["puzzle"]
    options = {"seed": 4, "by": "solution", "stratify": "grade"}
    arguments = [word for name, value in options.items() for word in (f"--{name}", value)]
    expected = cli_columns("split", "--fractions", "0.8,0.1,0.1", *arguments, lines=lines)
    assert as_text(kakutei.split(lines, (0.8, 0.1, 0.1), **options)) == expected
    assert (
        as_text(lists(kakutei.split(pl.DataFrame({"p": lines}), (80, 10, 10), **options)))
        == expected
    )


def test_duplicates_of_another_batch_are_dropped():
    twin = kakutei.morph(EASY, seed=1)["puzzle"]
    assert kakutei.dedupe([EASY, LINES[1]], against=[twin])["puzzle"] == [LINES[1]]
