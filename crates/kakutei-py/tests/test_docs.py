"""The examples in docs/python.md, dask.md and long-runs.md run, and give what the pages say."""

import doctest
import os
import re
import shutil
import subprocess
import sys

import pytest

from support import PROGRAM, ROOT, SAMPLES, cli, concatenated, puzzles

PAGE = "".join((ROOT / f"docs/{name}.md").read_text() for name in ("python", "dask", "long-runs"))
SOME_SCHEDULER = "tcp://scheduler:8786"


def blocks(language):
    return re.findall(rf"^```{language}\n(.*?)^```", PAGE, re.MULTILINE | re.DOTALL)


@pytest.fixture(autouse=True)
def workplace(tmp_path, monkeypatch):
    """A directory with the files that the examples name, and the program on the path."""
    shutil.copy(SAMPLES / "kaggle-3m.csv", tmp_path / "kaggle.csv")
    (tmp_path / "puzzles.txt").write_text(
        "\n".join([*puzzles("natural", 300), "broken 1" + "." * 70])
    )
    (tmp_path / "collection").mkdir()
    for name in ("line-dots.txt", "euler.txt"):
        shutil.copy(SAMPLES / name, tmp_path / "collection")
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("PATH", f"{PROGRAM.parent}{os.pathsep}{os.environ['PATH']}")


def test_the_sessions():
    examples = doctest.DocTestParser().get_doctest("\n".join(blocks("pycon")), {}, "page", None, 0)
    failed, tried = doctest.DocTestRunner(optionflags=doctest.NORMALIZE_WHITESPACE).run(examples)
    assert tried and not failed


def test_the_dask_scripts(address, tmp_path):
    local, remote = blocks("python")
    assert SOME_SCHEDULER in remote
    for script in (local, remote.replace(SOME_SCHEDULER, address)):
        (tmp_path / "script.py").write_text(script)
        subprocess.run([sys.executable, "script.py"], check=True)
    files = ["collection/euler.txt", "collection/line-dots.txt"]
    assert concatenated(sorted(tmp_path.glob("rated/*"))) == cli("rate", *files)


def test_the_shard_recipes(tmp_path):
    parallel, slurm, merge = (block for block in blocks("bash") if "shard" in block)
    whole = cli("rate", "puzzles.txt")

    subprocess.run(["bash", "-c", parallel])
    assert (tmp_path / "ratings.csv").read_bytes() == whole

    for report in tmp_path.glob("*.csv"):
        report.unlink()
    last = re.search(r"#SBATCH --array=1-(\d+)", slurm)[1]
    for task in range(1, int(last) + 1):
        array = {"SLURM_ARRAY_TASK_ID": str(task), "SLURM_ARRAY_TASK_COUNT": last}
        subprocess.run(["bash", "-c", slurm], env=os.environ | array)
    subprocess.run(["bash", "-c", merge])
    assert (tmp_path / "ratings.csv").read_bytes() == whole
