"""Long calls leave the interpreter free, and Ctrl-C ends them."""

import subprocess
import sys

import pytest

from support import DATASETS

# Each call would take hours. The signal comes from a Python thread, which needs the GIL to send it.
SCRIPT = """
import os, signal, threading, kakutei
extreme = kakutei.read({nested!r})["puzzle"] * 10_000
signal.signal(signal.SIGINT, signal.default_int_handler)
threading.Timer(0.3, os.kill, [os.getpid(), signal.SIGINT]).start()
try:
    kakutei.{call}, threads={threads})
except KeyboardInterrupt:
    print(kakutei.solve("1234341221434321")["status"])
"""


@pytest.mark.parametrize("threads", [1, 2])
@pytest.mark.parametrize(
    "call",
    [
        "rate(extreme",
        "explain(extreme",
        "solve('.' * 81, count=10**18",
        "generate(1000, clues=17, patience=1000",
    ],
)
def test_ctrl_c_ends_a_call(call, threads):
    script = SCRIPT.format(nested=str(DATASETS / "nested.csv"), call=call, threads=threads)
    assert subprocess.check_output([sys.executable, "-c", script], timeout=60) == b"solved\n"


def test_a_forked_process_can_use_threads_again():
    script = """
import multiprocessing, kakutei
batch = ["1234341221434321"] * 2000
kakutei.solve(batch, threads=2)
with multiprocessing.get_context("fork").Pool(1) as pool:
    assert pool.apply(kakutei.solve, [batch], {"threads": 2}) == kakutei.solve(batch)
"""
    subprocess.run([sys.executable, "-c", script], timeout=60, check=True)
