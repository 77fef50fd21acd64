"""Other scales and the collector's functions give the command line's rows."""

import pandas as pd
import pytest

import kakutei
from support import AMBIGUOUS, EASY, as_text, cli, cli_columns, puzzles

BATCH = [*puzzles("natural", 6), EASY, AMBIGUOUS]


@pytest.mark.parametrize(
    ("function", "options", "arguments"),
    [
        (kakutei.rate, {"scale": ["hodoku", "sukaku"]}, "rate --scale hodoku,sukaku"),
        (kakutei.rate, {"scale": "hodoku", "level": "easy"}, "rate --scale hodoku --level easy"),
        (kakutei.solve, {"list": 5}, "solve --list 5"),
        (kakutei.minimize, {"all": True}, "minimize --all"),
        (kakutei.morph, {"count": 3, "seed": 2}, "morph -n 3 --seed 2"),
        (kakutei.dedupe, {"by": "solution"}, "dedupe --by solution"),
    ],
)
def test_rows_are_the_command_lines(function, options, arguments):
    assert as_text(function(BATCH, **options)) == cli_columns(*arguments.split(), lines=BATCH)


def test_an_index_follows_its_rows():
    series = pd.Series([EASY, AMBIGUOUS, EASY], index=list("abc"))
    assert list(kakutei.solve(series, list=2).index) == list("abbc")
    assert list(kakutei.dedupe(series).index) == list("ab")
    assert kakutei.rate(series, extra="minimal")["minimal"].dtype == "boolean"


def test_a_search_names_an_improper_parent():
    with pytest.warns(RuntimeWarning, match="puzzles: line 2: more than one"):
        found = kakutei.search([EASY, AMBIGUOUS], minimal=True, grade="hard")
    expected = cli_columns("search", "--minimal", "--grade", "hard", lines=[EASY, AMBIGUOUS])
    assert as_text(found) == expected


def test_an_endless_request_keeps_what_it_found():
    with pytest.warns(kakutei.ShortfallWarning):
        found = kakutei.minimize(kakutei.solve(EASY)["solution"], all=True, time_limit=1)
    assert set(kakutei.solve(found["puzzle"][:99], extra="minimal")["minimal"]) == {True}


def test_select_reads_a_rated_file(tmp_path):
    (tmp_path / "rated.csv").write_bytes(cli("rate", lines=BATCH))
    best = kakutei.select(tmp_path / "rated.csv", sort="er", top=1)
    assert best["er"] == [str(max(filter(None, kakutei.rate(BATCH)["er"])))]
