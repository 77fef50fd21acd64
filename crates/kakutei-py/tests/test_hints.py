"""`hint` gives what the command line gives."""

import json

import numpy as np
import pandas as pd
import pyarrow as pa
import pytest

import kakutei
from support import EASY, cli, digits, puzzles


def positions():
    """Those of a few walkthroughs; each third has a wrong entry, and each third lost a mark."""
    found = []
    for whole in map(kakutei.explain, puzzles("natural", 6)):
        for step in whole["steps"]:
            grid, marks = step["grid"], step["candidates"]
            cell = grid.index(".")
            other = str(int(whole["grid"][cell]) % 9 + 1)
            if len(found) % 3 == 1:
                grid = grid.replace(".", other, 1)
            elif len(found) % 3 == 2:
                marks[cell] = other
            found.append(
                {"id": len(found), "puzzle": whole["puzzle"], "grid": grid, "candidates": marks}
            )
    return found


@pytest.mark.parametrize(
    ("options", "flags"),
    [
        ({}, []),
        ({"scale": "hodoku", "depth": 2}, ["--scale", "hodoku", "--depth", "where"]),
        (
            {"all": True, "compact": True, "techniques": "singles"},
            ["--all", "--compact", "--techniques", "singles"],
        ),
    ],
)
def test_hints_are_the_programs(options, flags):
    some = positions()
    lines = cli("explain", "--next", "--json", *flags, lines=map(json.dumps, some)).splitlines()
    ours = [kakutei.hint(position, **options) for position in some]
    assert ours == list(map(json.loads, lines))
    kinds = [[mistake["kind"] for mistake in answer["mistakes"]] for answer in ours]
    assert kinds == [[[], ["wrong-entry"], ["erased-candidate"]][it["id"] % 3] for it in some]


def test_every_kind_of_batch_gives_the_same():
    some = positions()[:20]
    expected = kakutei.hint(some)
    assert expected["id"] == list(range(20))
    assert kakutei.explain(some, hint=True) == expected
    assert kakutei.hint({key: [it[key] for it in some] for key in some[0]}) == expected
    assert kakutei.hint(pa.Table.from_pylist(some)) == expected
    frame = kakutei.hint(pd.DataFrame(some, index=range(5, 25)))
    assert frame["mistakes"].to_dict() == dict(enumerate(expected["mistakes"], 5))


def test_a_position_may_be_arrays_and_sets():
    position = positions()[21]
    arrays = position | {
        "puzzle": digits(position["puzzle"]),
        "grid": digits(position["grid"]).reshape(9, 9),
        "candidates": [set(map(np.int64, marks)) for marks in position["candidates"]],
    }
    assert kakutei.hint(arrays) == kakutei.hint(position)


def test_a_faulty_position_is_a_row_and_a_faulty_option_an_error():
    answers = kakutei.hint([{"puzzle": EASY, "grid": "12"}, EASY, None, 10**5000])
    assert answers["status"] == ["invalid", "ok", "invalid", "invalid"]
    assert answers["conclusion"][0].startswith("grid: 2 cells")
    with pytest.raises(ValueError, match="depth"):
        kakutei.hint(EASY, depth=4)


def test_keys_may_be_in_any_letter_case():
    some = positions()[20:23]
    titled = [{key.title(): value for key, value in it.items()} for it in some]
    for shape in (lambda rows: rows[0], list, pd.DataFrame):
        given, renamed = shape(some), shape(titled)
        for key in ("steps", "mistakes"):
            assert list(kakutei.hint(renamed)[key]) == list(kakutei.hint(given)[key])
