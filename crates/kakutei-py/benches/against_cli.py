"""Times `kakutei.rate` on a Series against `kakutei rate` on the same puzzles, in turns.

Usage: against_cli.py PROGRAM [FILE]

The 100,000 puzzles are FILE's, repeated as needed, or else generated. It fails if Python takes more
than 1.15 times as long. Both must be release builds.
"""

import subprocess
import sys
import tempfile
import time
from itertools import cycle, islice
from pathlib import Path

import pandas as pd

import kakutei

PUZZLES = 100_000
ROUNDS = 5
TARGET = 1.15


def seconds(function, *arguments, **options):
    began = time.perf_counter()
    function(*arguments, **options)
    return time.perf_counter() - began


def main(program, file=None):
    table = kakutei.read(file) if file else kakutei.generate(PUZZLES, seed=1, rate=False)
    series = pd.Series(list(islice(cycle(table["puzzle"]), PUZZLES)))
    is_met = True
    with tempfile.TemporaryDirectory() as directory:
        source, report = Path(directory, "puzzles.txt"), Path(directory, "ratings.csv")
        source.write_text("\n".join(series))
        for threads in (1, None):
            command = [program, "rate", "-q", source, "-o", report]
            command += [f"--threads={threads}"] if threads else []
            rounds = [
                (
                    seconds(kakutei.rate, series, threads=threads),
                    seconds(subprocess.check_call, command),
                )
                for _ in range(ROUNDS)
            ]
            ours, theirs = map(min, zip(*rounds, strict=True))
            times = f"Series {ours:.3f} s, program {theirs:.3f} s"
            print(f"threads {threads or 'all'}: {times}, ratio {ours / theirs:.2f}")
            is_met &= ours <= TARGET * theirs
    return 0 if is_met else 1


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]) if len(sys.argv) in (2, 3) else __doc__)
