"""Times `kakutei.rate` on tables against `kakutei rate` on the same puzzles, in turns.

Usage: against_cli.py PROGRAM [FILE]

The million puzzles are FILE's, repeated as needed, or else generated ones that singles solve. It
fails if Python takes longer than its target. Both must be release builds.
"""

import subprocess
import sys
import tempfile
import time
from functools import partial
from itertools import cycle, islice
from pathlib import Path

import pandas as pd
import polars as pl
import pyarrow as pa

import kakutei

PUZZLES = 1_000_000
ROUNDS = 5
TARGETS = {pl.DataFrame: 1.1, pa.table: 1.1, pd.DataFrame: 1.15}


def seconds(call):
    began = time.perf_counter()
    call()
    return time.perf_counter() - began


def main(program, file=None):
    read = kakutei.read(file) if file else kakutei.generate(20_000, seed=1, techniques="singles")
    lines = list(islice(cycle(read["puzzle"]), PUZZLES))
    tables = [make({"puzzle": lines}) for make in TARGETS]
    is_met = True
    with tempfile.TemporaryDirectory() as directory:
        source, report = Path(directory, "puzzles.txt"), Path(directory, "ratings.csv")
        source.write_text("\n".join(lines))
        for threads in (1, None):
            command = [program, "rate", "-q", source, "-o", report]
            command += [f"--threads={threads}"] if threads else []
            calls = [partial(kakutei.rate, table, threads=threads) for table in tables]
            rounds = []
            for _ in range(ROUNDS):
                # Replacing a file would cost the program more than writing a new one.
                report.unlink(missing_ok=True)
                rounds.append(list(map(seconds, [partial(subprocess.check_call, command), *calls])))
            theirs, *ours = map(min, zip(*rounds, strict=True))
            print(f"threads {threads or 'all'}: program {theirs:.3f} s")
            for table, time_taken, target in zip(tables, ours, TARGETS.values(), strict=True):
                library = type(table).__module__.partition(".")[0]
                print(f"  {library} {time_taken:.3f} s, ratio {time_taken / theirs:.2f}")
                is_met &= time_taken <= target * theirs
    return 0 if is_met else 1


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]) if len(sys.argv) in (2, 3) else __doc__)
