import gzip
import io
from collections import defaultdict

import pytest

import kakutei
from support import EASY, SAMPLES, puzzles

EXPECTED = defaultdict(list)
for entry in (SAMPLES / "expected.list").read_text().splitlines():
    EXPECTED[entry.split("\t")[0]].append(entry.split("\t")[1])


@pytest.mark.parametrize("name", EXPECTED)
def test_samples_give_their_puzzles(name):
    assert kakutei.solve(kakutei.read(SAMPLES / name))["puzzle"] == EXPECTED[name]


def test_a_broken_record_keeps_its_row():
    table = kakutei.read(SAMPLES / "bad/one-bad-line.txt")
    assert table["line"] == [1, 2, 3, 4, 5]
    assert [reason and reason[:12] for reason in table["reason"]] == [
        None,
        None,
        "character 31",
        None,
        None,
    ]
    assert kakutei.rate(table)["reason"] == table["reason"]


def test_their_columns_come_first_and_keep_their_names():
    table = kakutei.read(io.StringIO(f"puzzle,grid,line,line\n007,{EASY},a,b\n"))
    assert table == {
        **{"puzzle": ["007"], "grid": [EASY], "line": ["a"], "line.1": ["b"]},
        **{"kakutei_puzzle": [EASY], "kakutei_line": [2], "reason": [None]},
    }
    assert kakutei.rate(table)["status"] == ["ok"]


def test_chunks_have_the_size_asked_for(tmp_path):
    lines = puzzles("natural", 2500)
    (tmp_path / "packed").write_bytes(gzip.compress("\n".join(lines).encode()))
    chunks = [chunk["puzzle"] for chunk in kakutei.read_chunks(tmp_path / "packed", 1100)]
    assert chunks == [lines[:1100], lines[1100:2200], lines[2200:]]


def test_an_ambiguity_is_settled_by_column():
    first, second = puzzles("natural", 2)
    text = f"a,b\n{first},{second}\n"
    with pytest.raises(kakutei.ReadError, match="ambiguous"):
        kakutei.read(io.StringIO(text))
    assert kakutei.read(io.StringIO(text), column=2)["puzzle"] == [second]


def test_a_failure_of_the_whole_input_is_an_exception(tmp_path):
    with pytest.raises(FileNotFoundError, match="absent"):
        kakutei.read(tmp_path / "absent")
    packed = gzip.compress("\n".join(puzzles("natural", 100)).encode())
    with pytest.raises(kakutei.ReadError, match="cut off"):
        kakutei.read(io.BytesIO(packed[: len(packed) // 2]))
