"""The forms in which puzzles come, and the shapes of the answers."""

import pickle
import subprocess
import sys
from pathlib import Path

import numpy as np
import pandas as pd
import pyarrow as pa
import pytest

import kakutei
from support import EASY, digits, puzzles

FLAT = digits(EASY)
SQUARE = FLAT.reshape(9, 9)


@pytest.mark.parametrize(
    "puzzle",
    [
        EASY.replace(".", "0"),
        EASY.encode(),
        np.str_(EASY),
        np.array(EASY),
        "\n".join(" ".join(map(str, row)) for row in SQUARE),
        FLAT,
        SQUARE,
        SQUARE.astype(np.uint8),
        np.asfortranarray(SQUARE),
        np.where(SQUARE == 0, np.nan, SQUARE),
        np.array(list(EASY)).reshape(9, 9),
        FLAT.tolist(),
        list(FLAT),
        list(EASY),
        list(SQUARE),
        [[digit or None for digit in row] for row in SQUARE.tolist()],
    ],
    ids=lambda puzzle: type(puzzle).__name__,
)
def test_one_puzzle_gives_one_row(puzzle):
    assert kakutei.rate(puzzle) == kakutei.rate(EASY)


@pytest.mark.parametrize("count", [1, 9, 81])
@pytest.mark.parametrize(
    "convert",
    [
        tuple,
        iter,
        np.array,
        pa.array,
        lambda lines: np.array(lines, dtype="S"),
        lambda lines: np.array(lines, dtype=object),
        lambda lines: {"puzzle": lines},
        lambda lines: [digits(line) for line in lines],
        lambda lines: [digits(line).reshape(9, 9).tolist() for line in lines],
        lambda lines: np.array(list(map(digits, lines))),
        lambda lines: np.array(list(map(digits, lines)), dtype=float).reshape(-1, 9, 9),
    ],
)
def test_a_batch_gives_columns(convert, count):
    lines = puzzles("natural", count)
    assert kakutei.solve(convert(lines)) == kakutei.solve(lines)


@pytest.mark.parametrize("size", [4, 6, 16])
def test_arrays_of_other_sizes(size):
    made = kakutei.generate(3, size=size, seed=2, grade="easy")
    flat = np.array(list(map(digits, made["puzzle"])))
    for batch in (flat, flat.reshape(3, size, size)):
        assert kakutei.solve(batch)["solution"] == made["solution"]
        assert kakutei.solve(batch[0])["solution"] == made["solution"][0]


def test_sixteen_small_boards_are_no_large_one():
    made = kakutei.generate(size=4, seed=1)
    assert kakutei.solve(np.tile(digits(made["puzzle"]), (16, 1)))["status"] == ["ok"] * 16


@pytest.mark.parametrize("dtype", [object, "str", "string[pyarrow]", "category"])
def test_a_series_gives_a_frame_with_its_index(dtype):
    series = pd.Series([EASY, None, "12"], index=[7, 3, 3], dtype=dtype)
    frame = kakutei.rate(series)
    assert frame.index.equals(series.index)
    assert frame["status"].tolist() == ["ok", "invalid", "invalid"]
    assert frame["er"].isna().tolist() == [False, True, True]
    assert list(frame) == list(kakutei.rate(EASY))
    assert kakutei.explain(series).index.equals(series.index)


@pytest.mark.parametrize("dtype", ["string[pyarrow]", pd.ArrowDtype(pa.string())])
def test_arrow_text_may_be_sliced_or_in_pieces(dtype):
    values = [*puzzles("natural", 5), None, "問題", "." * 16, EASY.replace(".", "0")]
    series = pd.Series(values, dtype=dtype)
    for part in (
        pd.concat([series] * 40)[3:],
        series[3:],
        series[5:6],
        series[:0],
        pd.concat([series[6:], series[:2]]),
    ):
        assert kakutei.solve(part).equals(kakutei.solve(part.astype(object)))


def test_a_frames_types_do_not_depend_on_its_rows():
    full = kakutei.rate(pd.Series([EASY, ""]))
    assert (full["er"].dtype, full["clues"].dtype) == ("float64", "Int64")
    for values in ([], [EASY], [None]):
        assert kakutei.rate(pd.Series(values)).dtypes.equals(full.dtypes)


@pytest.mark.parametrize("empty", [[], np.zeros((0, 81), int), np.zeros((0, 9, 9)), np.array([])])
def test_an_empty_batch_has_its_columns(empty):
    assert kakutei.solve(empty) == {"puzzle": [], "status": [], "solution": [], "reason": []}


@pytest.mark.parametrize(
    "function", [kakutei.rate, kakutei.solve, kakutei.canonical, kakutei.explain]
)
def test_no_value_fails_a_batch(function):
    junk = [None, np.nan, pd.NA, pd.NaT, "", "\ud800", b"\xff", 7, 10**5000, 6.0e78, object(), {}]
    junk += [[], [[]], [[1, 2], [3]], [1, [2]], [object()] * 81, FLAT[:80], FLAT - 1, np.array(3)]
    junk += [[10**5000] * 81, [[[1]] * 9] * 9, [np.inf] * 81]
    result = function([*junk, EASY])
    assert result["status"] == ["invalid"] * len(junk) + ["ok"]
    assert pickle.loads(pickle.dumps(result)) == result


def test_missing_values_are_a_batch_however_many():
    assert kakutei.solve([None] * 81)["status"] == ["invalid"] * 81


@pytest.mark.parametrize("wrong", [-1, 10, 261, 2.5])
def test_a_wrong_digit_in_an_array_is_named(wrong):
    batch = np.array([[*FLAT[:10], wrong, *FLAT[11:]], FLAT])
    solved = kakutei.solve(batch)
    assert solved["status"] == ["invalid", "ok"]
    assert solved["reason"][0] == f"r2c2 holds {wrong}, not a digit from 0 to 9"


def test_a_column_that_was_read_as_numbers_is_told_so():
    number = int("000" + EASY[3:].replace(".", "0"))
    reasons = kakutei.rate([number, float(number)])["reason"]
    assert "saved as numbers" in reasons[0] and "scientific notation" in reasons[1]


@pytest.mark.parametrize(
    "wrong",
    [
        Path("puzzles.txt"),
        pd.DataFrame({"name": ["Ada"]}),
        {"size": 9},
        {},
        [{"puzzle": EASY}],
        pa.table({"count": [1, 2]}),
        pa.array(range(1000)),
        pa.table({"left": [EASY], "right": puzzles("natural", 2)[1:]}),
        object(),
    ],
)
def test_what_is_neither_puzzle_nor_batch_is_refused(wrong):
    with pytest.raises(TypeError):
        kakutei.rate(wrong)


def test_lists_need_neither_numpy_nor_pandas():
    script = f"import kakutei, sys; kakutei.rate([{EASY!r}, [0] * 81]); print(*sys.modules)"
    modules = subprocess.check_output([sys.executable, "-c", script], text=True).split()
    assert not {"numpy", "pandas"} & set(modules)
