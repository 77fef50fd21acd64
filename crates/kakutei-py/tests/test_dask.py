"""On a real cluster of worker processes, the output is the command line's."""

import gzip
import os
import signal

import dask.dataframe as dd
import pandas as pd
import pyarrow.parquet as pq
import pytest
from distributed import Client, get_task_stream

import kakutei
import kakutei.dask
from kakutei.dask import _cluster
from kakutei.dask._output import Output
from support import AMBIGUOUS, EASY, SAMPLES, cli, concatenated, puzzles

SAMPLE_FILES = [
    path
    for path in sorted(SAMPLES.rglob("*"))
    if path.is_file() and path.name not in ("README.md", "expected.list", ".gitattributes")
]


@pytest.fixture
def killing(cluster, monkeypatch):
    """Sends SIGKILL to the worker with the most tasks when the second part is written."""
    with Client(cluster, set_as_default=False) as client:
        client.wait_for_workers(2)
        pids, killed, write = client.run(os.getpid), [], Output.write

        def kill_and_write(output, number, columns):
            if number == 1:
                tasks = client.processing()
                killed.append(max(tasks, key=lambda worker: len(tasks[worker])))
                os.kill(pids[killed[0]], signal.SIGKILL)
            write(output, number, columns)

        monkeypatch.setattr(Output, "write", kill_and_write)
        yield
        assert killed and killed[0] not in client.nthreads()


def test_rating_survives_a_killed_worker(address, tmp_path, killing):
    easy, hard = puzzles("natural", 2000), puzzles("hard", 20)
    lines = [line for at in range(20) for line in (*easy[at::20], hard[at], AMBIGUOUS, EASY[:80])]
    (tmp_path / "in-1.txt").write_text("\n".join(lines[:700]))
    (tmp_path / "in-2.txt.gz").write_bytes(gzip.compress("\n".join(lines[700:]).encode()))
    parts = kakutei.dask.rate(tmp_path / "in-*", tmp_path / "out", address=address, part_rows=100)
    assert concatenated(parts) == cli("rate", *sorted(tmp_path.glob("in-*")))


def test_generating_survives_a_killed_worker(address, tmp_path, killing):
    parts = kakutei.dask.generate(2000, tmp_path / "out", seed=8, address=address, part_rows=100)
    assert concatenated(parts) == cli("generate", "-n", 2000, "--seed", 8)


def test_the_slow_puzzles_of_one_part_are_shared_out(cluster, tmp_path, monkeypatch):
    monkeypatch.setattr(_cluster, "_TASK_SECONDS", 0.005)
    (tmp_path / "in").write_text("\n".join([EASY, *puzzles("hard", 40), EASY]))
    with Client(cluster) as client:
        client.wait_for_workers(2)
        with get_task_stream(client) as stream:
            (part,) = kakutei.dask.rate(tmp_path / "in", tmp_path / "out")
    assert len({task["worker"] for task in stream.data}) == 2
    assert part.read_bytes() == cli("rate", tmp_path / "in")


@pytest.mark.parametrize("grain", [1, 3])
@pytest.mark.parametrize("done", [0, 1, 20, 4000, 9989, 9990])
def test_a_remainder_is_cut_without_gap_or_overlap(done, grain):
    tasks = _cluster.cut_remainder(range(9, 9999), done, grain)
    assert [row for task in tasks for row in task] == list(range(9 + done, 9999))
    assert len(tasks) <= 520 and all(task.start % grain == 0 for task in tasks[1:])


@pytest.mark.filterwarnings("ignore:text that a spreadsheet")
@pytest.mark.parametrize(
    "files", [*([path] for path in SAMPLE_FILES), SAMPLE_FILES], ids=lambda f: f[0].name
)
def test_every_sample_gives_the_command_lines_report(cluster, address, tmp_path, files):
    parts = kakutei.dask.rate(files, tmp_path / "out", address=address, extra="solution")
    assert concatenated(parts) == cli("rate", "--with", "solution", *files)


def test_parquet_has_typed_columns(address, tmp_path):
    source = SAMPLES / "bad/one-bad-line.txt"
    kakutei.dask.rate(source, tmp_path / "out.parquet", address=address, part_rows=1)
    table = pd.read_parquet(tmp_path / "out.parquet")
    expected = kakutei.rate(pd.DataFrame(kakutei.read(source)))
    assert table.drop(columns="line").convert_dtypes().equals(expected.convert_dtypes())
    assert table["er"].dtype == "float64" and table["line"].dropna().tolist() == [3]


def test_a_dataframe_keeps_its_columns_and_has_its_solutions_checked(address, tmp_path):
    made = kakutei.generate(50, seed=1)
    made["solution"][7] = made["solution"][8]
    table = pd.DataFrame({"quiz": made["puzzle"], "answer": made["solution"], "er": range(50)})
    table.loc[3, "quiz"] = None
    frame = dd.from_pandas(table.rename_axis("id"), npartitions=4)

    kakutei.dask.rate(frame, tmp_path / "out", address=address, output_format="parquet")
    rated = pd.read_parquet(tmp_path / "out")
    assert rated["id"].tolist() == rated["er"].tolist() == list(range(50))
    assert rated["kakutei_er"].equals(kakutei.rate(table["quiz"])["er"])
    assert rated.index[rated["solution_check"] == "wrong"].tolist() == [7]

    table.rename_axis("id").to_csv(tmp_path / "in.csv")
    (tmp_path / "cli.csv").write_bytes(cli("rate", tmp_path / "in.csv"))
    parts = kakutei.dask.rate(frame, tmp_path / "csv", address=address)
    ours = pd.concat([pd.read_csv(part, dtype=str) for part in parts], ignore_index=True)
    assert ours.equals(pd.read_csv(tmp_path / "cli.csv", dtype=str).drop(columns="line"))


def test_partitions_can_be_rated_lazily():
    series = pd.Series([*puzzles("natural", 9), None])
    lazy = dd.from_pandas(series, npartitions=3).map_partitions(kakutei.rate, threads=1)
    assert lazy.compute(scheduler="sync")["er"].equals(kakutei.rate(series)["er"])


def test_a_series_and_an_empty_input_are_rated(address, tmp_path):
    series = dd.from_pandas(pd.Series([EASY, "?"]), npartitions=2)
    (tmp_path / "empty").touch()
    sources = [(series, ["ok", "invalid"]), (series[series == ""], []), (tmp_path / "empty", [])]
    for number, (source, statuses) in enumerate(sources):
        output = tmp_path / f"{number}.parquet"
        kakutei.dask.rate(source, output, address=address)
        assert pd.read_parquet(output)["status"].tolist() == statuses


@pytest.mark.filterwarnings("ignore::kakutei.ShortfallWarning")
@pytest.mark.parametrize(
    ("count", "options"),
    [
        (500, {"size": 6}),
        (100, {"clues": 23, "relatives": 3}),
        (5000, {"size": 4, "clues": 16}),
        (9, {"size": 4, "rating": (7, None)}),
        (0, {}),
    ],
)
def test_generated_rows_are_those_of_one_process(address, tmp_path, count, options):
    output = tmp_path / "out.parquet"
    kakutei.dask.generate(
        count, output, seed=4, address=address, part_rows=count // 3 + 1, **options
    )
    assert pq.read_table(output).to_pydict() == kakutei.generate(count, seed=4, **options)


def test_an_output_is_replaced_only_on_request_and_on_success(address, tmp_path):
    source, output = tmp_path / "in", tmp_path / "out"
    source.write_text("\n".join([EASY] * 3))
    before = concatenated(kakutei.dask.rate(source, output, address=address, part_rows=1))
    with pytest.raises(FileExistsError):
        kakutei.dask.rate(source, output, address=address)
    with pytest.raises(ValueError, match="is an input"):
        kakutei.dask.rate(output / "*", output, address=address, overwrite=True)

    (tmp_path / "cut").write_bytes(gzip.compress("\n".join([EASY] * 1000).encode())[:-9])
    with pytest.raises(kakutei.ReadError, match="cut off"):
        kakutei.dask.rate(tmp_path / "cut", output, address=address, overwrite=True)
    assert concatenated(sorted(output.iterdir())) == before

    parts = kakutei.dask.rate(source, output, address=address, overwrite=True)
    assert list(output.iterdir()) == parts and not output.with_suffix(".partial").exists()
