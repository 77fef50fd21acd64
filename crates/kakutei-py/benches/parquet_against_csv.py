"""Times `kakutei rate` from Parquet to Parquet against the same rows from CSV to CSV, in turns.

Usage: parquet_against_csv.py PROGRAM FILE.csv...

pyarrow makes each Parquet input. It fails if Parquet takes longer than its target.
"""

import subprocess
import sys
import tempfile
import time
from pathlib import Path

import polars as pl
import pyarrow.parquet as pq

ROUNDS = 5
TARGET = 1.3


def seconds(program, source, report):
    report.unlink(missing_ok=True)
    began = time.perf_counter()
    subprocess.check_call([program, "rate", "-q", source, "-o", report])
    return time.perf_counter() - began


def main(program, *files):
    is_met = True
    with tempfile.TemporaryDirectory() as directory:
        parquet = Path(directory, "puzzles.parquet")
        reports = [Path(directory, f"ratings.{name}") for name in ("csv", "csv.zst", "parquet")]
        for file in files:
            pq.write_table(pl.read_csv(file, infer_schema=False).to_arrow(), parquet)
            runs = list(zip([file, file, parquet], reports, strict=True))
            rounds = [[seconds(program, *run) for run in runs] for _ in range(ROUNDS)]
            best = list(map(min, zip(*rounds, strict=True)))
            print(file)
            for report, taken in zip(reports, best, strict=True):
                size = report.stat().st_size / 1e6
                print(f"  {report.name} {taken:.2f} s, ratio {taken / best[0]:.2f}, {size:.0f} MB")
            is_met &= best[-1] <= TARGET * best[0]
    return 0 if is_met else 1


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]) if sys.argv[2:] else __doc__)
