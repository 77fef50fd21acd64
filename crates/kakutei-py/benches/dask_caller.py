"""Measures the CPU time of Dask's calling process against that of the workers.

Usage: dask_caller.py FILE...

It rates each file on the cluster at DASK_SCHEDULER_ADDRESS, or else on a local one, whose scheduler
runs in the calling process and counts with it. Starting the cluster does not count. It fails if the
caller's share reaches 1%.
"""

import os
import sys
import tempfile
import time
from pathlib import Path

import kakutei.dask
from kakutei.dask._cluster import connect

TARGET = 0.01


def main(files):
    is_met = True
    address = os.environ.get("DASK_SCHEDULER_ADDRESS")
    with connect(address) as client, tempfile.TemporaryDirectory() as directory:

        def spent():
            return time.process_time(), sum(client.run(time.process_time).values())

        for file in files:
            before = spent()
            with client.as_current():
                kakutei.dask.rate(file, Path(directory, "out.parquet"), overwrite=True)
            caller, workers = (now - then for now, then in zip(spent(), before, strict=True))
            print(f"{file}: caller {caller:.2f} s, workers {workers:.1f} s, {caller / workers:.2%}")
            is_met &= caller < TARGET * workers
    return 0 if is_met else 1


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]) if sys.argv[1:] else __doc__)
