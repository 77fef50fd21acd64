"""The program reads what the field's own libraries write, and they read what it writes."""

import datetime
import decimal
import subprocess

import duckdb
import numpy as np
import openpyxl
import pandas as pd
import polars as pl
import pyarrow as pa
import pyarrow.parquet as pq
import pytest

import kakutei
from support import PROGRAM, cli_columns, digits

MADE = kakutei.generate(40, seed=3)
LINES, SOLUTIONS = MADE["puzzle"], MADE["solution"]
CELLS, SOLVED = (np.array(list(map(digits, grids))) for grids in (LINES, SOLUTIONS))


def run(*arguments):
    return subprocess.run([PROGRAM, *map(str, arguments)], capture_output=True, text=True)


@pytest.mark.parametrize(
    "array",
    [
        CELLS,
        CELLS.astype(">i2").reshape(-1, 9, 9),
        CELLS.astype(np.float16).reshape(-1, 9, 9, 1),
        np.where(CELLS == 0, np.nan, CELLS),
        np.where(CELLS == 0, -1, CELLS),
        np.asfortranarray(CELLS.reshape(-1, 9, 9)),
        np.stack([CELLS, SOLVED], axis=1),
        np.array(LINES),
        np.array(LINES, "S"),
        np.array([SOLUTIONS, LINES]).T,
        np.array(list(enumerate(CELLS)), np.dtype([("id", "i2"), ("board", "f8", 81)], align=True)),
    ],
    ids=lambda array: f"{array.dtype} {array.shape}",
)
def test_numpy_arrays(tmp_path, array):
    np.save(tmp_path / "a.npy", array)
    assert dict(cli_columns("solve", tmp_path / "a.npy"))["puzzle"] == LINES


@pytest.mark.parametrize("save", [np.savez, np.savez_compressed])
def test_arrays_of_one_length_are_a_table(tmp_path, save):
    parts = {
        "x_train": CELLS[:30],
        "y_train": SOLVED[:30],
        "x_test": CELLS[30:],
        "y_test": SOLVED[30:],
    }
    save(tmp_path / "a.npz", **parts, about=np.array({"by": "us"}))
    report = dict(cli_columns("rate", tmp_path / "a.npz"))
    assert report["puzzle"] == LINES and set(report["solution_check"]) == {"ok"}


@pytest.mark.parametrize("codec", ["none", "snappy", "gzip", "brotli", "lz4", "zstd"])
def test_parquet_in_any_compression(tmp_path, codec):
    pq.write_table(pa.table({"board": CELLS.tolist()}), tmp_path / "a", 7, compression=codec)
    assert kakutei.read(tmp_path / "a")["puzzle"] == LINES


def test_own_columns_keep_their_types(tmp_path):
    moment = datetime.datetime(2030, 1, 2, 3, 4, 5)
    values = [
        (pa.int8(), -3, "-3"),
        (pa.float32(), 1.5, "1.5"),
        (pa.bool_(), True, "true"),
        (pa.decimal128(5, 2), decimal.Decimal("1.50"), "1.50"),
        (pa.date32(), moment.date(), "2030-01-02"),
        (pa.timestamp("us", "Asia/Tokyo"), moment, "2030-01-02 03:04:05Z"),
        (pa.binary(), b"\xff\x00", "ff00"),
        (pa.dictionary(pa.int8(), pa.string()), "easy", "easy"),
        (pa.list_(pa.string()), ["a", None], '["a", null]'),
        (pa.struct({"by": pa.large_string()}), {"by": "us"}, '{"by": "us"}'),
        (pa.null(), None, ""),
    ]
    table = pa.table(
        {str(kind): pa.array([value] * 39 + [None], kind) for kind, value, _ in values}
    )
    table = table.append_column("board", pa.array(CELLS.tolist(), pa.list_(pa.uint8(), 81)))
    source, output = tmp_path / "in.parquet", tmp_path / "out.parquet"
    pq.write_table(table, source, 16)
    table = pq.read_table(source)
    assert [column[0] for _, column in cli_columns("rate", source)][: len(values)] == [
        text for _, _, text in values
    ]

    for command, rows in [("rate", range(40)), ("select --sort clues --top 40", None)]:
        assert run(*command.split(), source, "-o", output).returncode == 0
        ours = pq.read_table(output).select(table.column_names)
        rows = rows or sorted(range(40), key=lambda row: -MADE["clues"][row])
        assert ours.schema.types == table.schema.types
        assert ours.to_pylist() == table.take(list(rows)).to_pylist()
    assert run("morph", "-n", 2, source, "-o", output).returncode == 0
    copies = pq.read_table(output)
    assert copies["board"].type == table["board"].type
    assert kakutei.solve(copies["board"])["puzzle"] == copies["puzzle"].to_pylist()


def test_our_parquet_opens_everywhere(tmp_path):
    path = tmp_path / "made.parquet"
    assert run("generate", "-n", 40, "--seed", 3, "-o", path).returncode == 0
    assert pd.read_parquet(path).to_dict("list") == MADE
    assert pl.read_parquet(path).to_dict(as_series=False) == MADE
    assert duckdb.read_parquet(str(path)).pl().to_dict(as_series=False) == MADE


def test_every_sheet_with_puzzles_is_read(tmp_path):
    book = openpyxl.Workbook()
    book.active.append(["Read me", 2030])
    table, grid = book.create_sheet("List"), book.create_sheet("Grid")
    rows = [
        ["Our puzzles"],
        [],
        ["Day", "Puzzle", "Note"],
        [datetime.date(2030, 1, 2), LINES[0], "two\nlines"],
    ]
    for row in [*rows, [None, 6e78], [None, LINES[1]]]:
        table.append(row)
    for row in CELLS[2].reshape(9, 9).tolist():
        grid.append([digit or None for digit in row])
    book.save(tmp_path / "a.xlsx")
    read = kakutei.read(tmp_path / "a.xlsx")
    assert read["puzzle"] == [LINES[0], "6.00000E+78", LINES[1], LINES[2]]
    assert (read["Day"][0], read["line"]) == ("2030-01-02", [4, 5, 6, 1])
    assert read["file"][3].endswith("a.xlsx[Grid]") and "scientific" in read["reason"][1]


def test_what_unpacks_past_a_limit_is_refused(tmp_path):
    pq.write_table(pa.table({"puzzle": ["1" * (80 << 20)]}), tmp_path / "a", compression="zstd")
    np.savez_compressed(tmp_path / "b.npz", np.zeros((1 << 20, 81), np.uint8))
    for name in ("a", "b.npz"):
        with pytest.raises(kakutei.ReadError, match="the limit"):
            kakutei.read(tmp_path / name)
