"""Puzzles, and the command line as the reference."""

import csv
import io
import os
import subprocess
from pathlib import Path

import numpy as np

ROOT = Path(__file__).parents[3]
DATASETS = ROOT / "datasets"
SAMPLES = ROOT / "crates/kakutei-formats/tests/samples"
PROGRAM = Path(os.environ.get("KAKUTEI", ROOT / "target/debug/kakutei")).resolve()

EASY = "5.17.2.9.6.....4.....3...6..6.4.......8.......13...8.2.....3...7..68..5....17...."
AMBIGUOUS = "........2.2..5.8.1......3..7.4.9........8541.....37...18....9....7..9...2...4..58"
CLASHING = ".99..5.1.85.4....2432......1...69.83.9.....6.62.71...9......1945....4.37.4.3..6.."


def reference(name, count=None):
    """The rows of a set with Sudoku Explainer's ratings."""
    with (DATASETS / f"{name}.csv").open() as file:
        return list(csv.DictReader(file))[:count]


def puzzles(name, count=None):
    return [row["puzzle"] for row in reference(name, count)]


def digits(line):
    return np.array([0 if cell == "." else int(cell, 17) for cell in line])


def cli(*arguments, lines=()):
    """The program's output. Bad rows are no failure."""
    command = [PROGRAM, *map(str, arguments)]
    done = subprocess.run(command, input="\n".join(lines).encode(), capture_output=True)
    assert done.stdout, done.stderr
    return done.stdout


def cli_columns(*arguments, lines=()):
    """A report's columns as text, without `line`, which a batch does not have."""
    header, *rows = csv.reader(io.StringIO(cli(*arguments, lines=lines).decode()))
    return [
        (name, list(values)) for name, *values in zip(header, *rows, strict=True) if name != "line"
    ]


def as_text(columns):
    """Our columns in the form of `cli_columns`."""
    return [
        (name, ["" if value is None else str(value) for value in values])
        for name, values in columns.items()
    ]


def concatenated(parts):
    """CSV parts as one file."""
    header = parts[0].read_bytes().partition(b"\n")[0] + b"\n"
    assert all(part.read_bytes().startswith(header) for part in parts)
    return header + b"".join(part.read_bytes()[len(header) :] for part in parts)
