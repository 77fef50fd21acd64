"""`rate`, `solve`, `canonical` and `explain` give what the command line gives."""

import json

import pytest

import kakutei
from support import AMBIGUOUS, CLASHING, EASY, as_text, cli, cli_columns, puzzles, reference


@pytest.fixture(scope="module")
def mixed():
    """Every size and every kind of fault, among more puzzles than one block holds."""
    sizes = [kakutei.generate(size=size, seed=1, grade="easy")["puzzle"] for size in (4, 6, 16)]
    faults = [AMBIGUOUS, CLASHING, EASY[:80], EASY[:30] + "l" + EASY[31:], "1.2.....3......."]
    marks = "".join("123456789" if c == "." else c.rjust(int(c), ".").ljust(9, ".") for c in EASY)
    return [*puzzles("natural", 600), *sizes, *faults, marks, EASY.replace(".", "0")]


def test_ratings_are_sudoku_explainers():
    expected = reference("ladder")[::10]
    rated = kakutei.rate([row["puzzle"] for row in expected])
    for name in ("er", "ep", "ed", "technique"):
        assert list(map(str, rated[name])) == [row[name] for row in expected]


@pytest.mark.parametrize("threads", [1, 3])
@pytest.mark.parametrize(
    ("function", "options", "arguments"),
    [
        (kakutei.rate, {}, "rate"),
        (
            kakutei.rate,
            {"extra": ["solution", "steps", "counts"]},
            "rate --with solution,steps,counts",
        ),
        (kakutei.rate, {"max_rating": 4}, "rate --max-rating 4"),
        (kakutei.rate, {"techniques": ["kakutei", "x-wing"]}, "rate --techniques kakutei,x-wing"),
        (kakutei.rate, {"grade_cutoffs": (2, 3, 4.5, 7)}, "rate --grade-cutoffs 2,3,4.5,7"),
        (kakutei.solve, {}, "solve"),
        (kakutei.solve, {"count": 1000}, "solve --count 1000"),
        (kakutei.canonical, {}, "canon"),
    ],
)
def test_columns_are_the_command_lines(mixed, function, options, arguments, threads):
    ours = function(mixed, threads=threads, **options)
    assert as_text(ours) == cli_columns(*arguments.split(), lines=mixed)


def test_explanations_are_the_command_lines(mixed):
    some = [EASY, *mixed[600:]]
    ours = kakutei.explain(some)
    theirs = list(map(json.loads, cli("explain", "--json", lines=some).splitlines()))
    assert set(ours) == set(theirs[0])
    assert ours == {name: [row.get(name) for row in theirs] for name in ours}


def test_a_hint_is_the_first_step():
    assert kakutei.explain(EASY, hint=True)["steps"] == kakutei.explain(EASY)["steps"][:1]


def test_a_timeout_gives_a_bound_and_spares_the_other_rows():
    rated = kakutei.rate([puzzles("nested")[-1], "1234341221434321"], timeout=0.001)
    assert rated["status"] == ["timeout", "solved"]
    assert rated["er"][0] is None and rated["er_lower_bound"][0] >= 1.0


def test_time_is_in_microseconds():
    assert 0.1 < kakutei.rate(EASY, extra="time")["time_us"] < 60e6


@pytest.mark.parametrize(
    ("options", "error", "message"),
    [
        ({"techniques": "x-wnig"}, ValueError, "(?i)techniques: .*x-wing"),
        ({"max_rating": "hard"}, ValueError, "max_rating: `hard` is not a rating"),
        ({"extra": "colour"}, ValueError, "extra: unknown column `colour`"),
        ({"threads": 0}, ValueError, "threads: give a whole number from 1"),
        ({"timeout": -1}, ValueError, "timeout: give a number of seconds"),
        ({"thread": 2}, TypeError, "unexpected keyword argument 'thread'"),
    ],
)
def test_a_wrong_option_is_named(options, error, message):
    with pytest.raises(error, match=message):
        kakutei.rate(EASY, **options)
