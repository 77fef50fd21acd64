import logging

import numpy as np
import pytest

import kakutei
from support import as_text, cli_columns

MASK = "xx..xx..x.x.x.xx.xx.xx.x.x..xx.xx.xx"


@pytest.mark.parametrize("threads", [1, 3])
@pytest.mark.parametrize(
    ("count", "options", "arguments"),
    [
        (300, {}, ""),
        (20, {"rate": False, "minimal": True}, "--no-rate --minimal"),
        (20, {"clues": (26, 28), "symmetry": "rot180"}, "--clues 26..28 --symmetry rot180"),
        (20, {"clues": range(30, 33), "grade": ["easy"]}, "--clues 30..32 --grade easy"),
        (7, {"rating": (4.0, None), "relatives": 3}, "--rating 4.0.. --relatives 3"),
        (50, {"size": 4, "allow_equivalent": True}, "--size 4 --allow-equivalent"),
        (3, {"technique": "xy-wing"}, "--technique xy-wing"),
        (3, {"layout": "stride", "clues": 30}, "--layout stride --clues 30"),
        (12, {"size": 4}, "--size 4"),
        (5, {"pattern": np.array([c == "x" for c in MASK]).reshape(6, 6)}, f"--pattern {MASK}"),
        (2, {"size": 16, "techniques": "kakutei"}, "--size 16 --techniques kakutei"),
    ],
)
def test_rows_are_the_command_lines(count, options, arguments, threads):
    ours = kakutei.generate(count, seed=5, threads=threads, **options)
    assert as_text(ours) == cli_columns("generate", "-n", count, "--seed", 5, *arguments.split())


def test_without_a_count_one_row_comes():
    assert kakutei.generate(seed=3) == {k: v[0] for k, v in kakutei.generate(4, seed=3).items()}


def test_no_puzzles_still_have_columns():
    assert kakutei.generate(0, rate=False) == {"puzzle": [], "solution": [], "clues": []}


def test_a_drawn_seed_is_logged(caplog):
    with caplog.at_level(logging.INFO, "kakutei"):
        drawn = kakutei.generate()
    assert kakutei.generate(seed=int(caplog.messages[0].split()[-1])) == drawn != kakutei.generate()


def test_the_4x4_grids_run_out_after_two():
    with pytest.warns(kakutei.ShortfallWarning, match="3 of 5 puzzles missing: .*equivalent"):
        assert len(kakutei.generate(5, size=4, clues=16, seed=1)["puzzle"]) == 2


def test_a_search_that_gives_up_says_so():
    with pytest.warns(kakutei.ShortfallWarning, match="50 of 50 puzzles missing: .*gave up"):
        assert kakutei.generate(50, size=4, rating=(7, None), seed=1)["puzzle"] == []
    with pytest.raises(RuntimeError, match="gave up"):
        kakutei.generate(size=4, rating=(7, None), seed=1)


def test_a_time_limit_keeps_the_first_puzzles():
    with pytest.warns(kakutei.ShortfallWarning, match="time limit"):
        found = kakutei.generate(10**12, seed=1, rate=False, time_limit=0.5)
    assert found["puzzle"] and found == kakutei.generate(len(found["puzzle"]), seed=1, rate=False)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"clues": 16}, "17"),
        ({"size": 4, "clues": 3}, "4"),
        ({"size": 5}, "size: the sizes are"),
        ({"clues": [22, 24, 26]}, "clues: give one number"),
        ({"seed": -1}, "seed: "),
        ({"count": -1}, "count: "),
        ({"pattern": MASK, "layout": "stride"}, "only one"),
    ],
)
def test_an_impossible_request_is_refused(options, message):
    with pytest.raises(ValueError, match=message):
        kakutei.generate(**options)


def test_quotas_are_the_command_lines(tmp_path):
    (tmp_path / "plan.csv").write_text('week,n,grade\n1,2,hard\n2,3,"easy,medium"\n')
    first = kakutei.generate(seed=2, plan=tmp_path / "plan.csv", each=True)
    (tmp_path / "first").write_text("\n".join(first["puzzle"]))
    again = kakutei.generate(seed=2, plan=tmp_path / "plan.csv", each=True, exclude=first)
    arguments = (
        "--seed",
        2,
        "--plan",
        tmp_path / "plan.csv",
        "--each",
        "--exclude",
        tmp_path / "first",
    )
    assert as_text(again) == cli_columns("generate", *arguments)
    assert len({*first["solution"], *again["solution"]}) == 16
