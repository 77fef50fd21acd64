"""On a real cluster of worker processes, the output is the command line's."""

import gzip
import os
import signal
import subprocess
import sys
import time

import dask.dataframe as dd
import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.parquet as pq
import pytest
from distributed import Client, get_task_stream

import kakutei
import kakutei.dask
from kakutei.dask import _cluster, _dedupe, _files, _output
from support import AMBIGUOUS, EASY, SAMPLES, cli, concatenated, digits, puzzles

SAMPLE_FILES = [
    path
    for path in sorted(SAMPLES.rglob("*"))
    if path.is_file() and path.name not in ("README.md", "expected.list", ".gitattributes")
]


@pytest.fixture
def killing(cluster, monkeypatch):
    """Sends SIGKILL to the worker with the most tasks when the first task has ended."""
    with Client(cluster, set_as_default=False) as client:
        client.wait_for_workers(2)
        pids, killed, cut = client.run(os.getpid), [], _cluster.cut_remainder

        def kill_and_cut(*arguments):
            if not killed:
                tasks = client.processing()
                killed.append(max(tasks, key=lambda worker: len(tasks[worker])))
                os.kill(pids[killed[0]], signal.SIGKILL)
            return cut(*arguments)

        monkeypatch.setattr(_cluster, "cut_remainder", kill_and_cut)
        yield
        assert killed and killed[0] not in client.nthreads()


@pytest.fixture
def unshared(monkeypatch):
    """Has the workers seem to share no file system with the caller."""
    for module in (_files, _output):
        monkeypatch.setattr(module, "all_see", lambda *_: False)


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


def many_lines():
    """Enough for several bookmarks, with bad rows among them."""
    lines = kakutei.morph(puzzles("natural", 50), count=700, seed=1)["puzzle"]
    return [EASY[:80] if at % 997 == 996 else line for at, line in enumerate(lines)]


def write_text(path, lines):
    """Here and there a solution follows its puzzle, which no cut may part."""
    solutions = kakutei.solve(lines)["solution"]
    pairs = enumerate(zip(lines, solutions, strict=True))
    path.write_text(
        "\n".join(f"{line}\n{it}" if it and at % 3 == 2 else line for at, (line, it) in pairs)
    )


def write_csv(path, lines):
    notes = [f"größe {at}\n{EASY}," if at % 2 else "" for at in range(len(lines))]
    table = pd.DataFrame({"quiz": lines, "note": notes})
    table.to_csv(path, index=False, encoding="utf-8-sig", lineterminator="\r\n")


WRITERS = {
    "in.txt": write_text,
    "in.csv": write_csv,
    "in.csv.gz": write_csv,
    "in.parquet": lambda path, lines: pq.write_table(pa.table({"p": lines}), path, 9000),
    "in.npy": lambda path, lines: np.save(path, np.array(lines)),
    "in.npz": lambda path, lines: np.savez_compressed(path, a=lines[:100], b=lines[100:]),
}


@pytest.mark.parametrize("name", WRITERS)
def test_workers_read_their_own_ranges(address, tmp_path, name):
    source = tmp_path / name
    WRITERS[name](source, many_lines())
    _, bookmarks, _, _ = kakutei._native.survey(source, {}, 10_000)
    assert len(bookmarks) == (0 if name.endswith("z") else 3)
    parts = kakutei.dask.rate(
        source, tmp_path / "out", address=address, part_rows=4000, max_rating=1.2
    )
    assert concatenated(parts) == cli("rate", "--max-rating", 1.2, source)


def test_without_a_shared_file_system_rows_pass_through_the_caller(address, tmp_path, unshared):
    files = [SAMPLES / "kaggle-3m.csv", SAMPLES / "bad/one-bad-line.txt", SAMPLES / "euler.txt"]
    parts = kakutei.dask.rate(files, tmp_path / "out", address=address, part_rows=2)
    assert concatenated(parts) == cli("rate", *files)
    parts = kakutei.dask.generate(30, tmp_path / "new", seed=1, address=address, part_rows=7)
    assert concatenated(parts) == cli("generate", "-n", 30, "--seed", 1)
    with pytest.raises(OSError, match="all workers see"):
        kakutei.dask.dedupe(files, tmp_path / "unique", address=address)


@pytest.mark.parametrize(
    ("call", "arguments", "sign"),
    [
        ("rate('in.txt', **options)", "rate in.txt", "part-000003.csv"),
        ("dedupe('in.txt', **options)", "dedupe in.txt", "pieces/*.classes"),
        ("generate(30_000, seed=1, **options)", "generate -n 30000 --seed 1", "pieces/*.found"),
    ],
    ids=["rate", "dedupe", "generate"],
)
def test_a_killed_caller_is_resumed(address, tmp_path, monkeypatch, call, arguments, sign):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "in.txt").write_text("\n".join(many_lines()))
    options = {"output": "out", "address": address, "part_rows": 200}
    # The caller waits after its first tasks, so it cannot finish before it is killed.
    script = f"""
import time, kakutei.dask as kd
kd._cluster.cut_remainder = lambda *_: time.sleep(600)
options = {options}
kd.{call}"""
    with subprocess.Popen([sys.executable, "-c", script]) as caller:
        while not (done := list((tmp_path / "out.partial").glob(sign))):
            assert caller.poll() is None
            time.sleep(0.05)
        caller.kill()
    stamp = done[0].stat().st_mtime_ns
    names = {**vars(kakutei.dask), "options": options}
    with pytest.raises(FileExistsError, match="resume=True"):
        eval(call, names)
    with pytest.raises(ValueError, match="`part_rows` has changed"):
        eval(call, names | {"options": options | {"resume": True, "part_rows": 7}})
    parts = eval(call, names | {"options": options | {"resume": True}})
    assert concatenated(parts) == cli(*arguments.split())
    if done[0].name.startswith("part"):
        assert (tmp_path / "out" / done[0].name).stat().st_mtime_ns == stamp


@pytest.mark.parametrize("by", ["puzzle", "solution"])
def test_duplicates_are_found_across_parts_and_files(address, tmp_path, monkeypatch, by):
    monkeypatch.setattr(_dedupe, "_BUCKET_ROWS", 100)
    originals = [*puzzles("natural", 150), AMBIGUOUS, EASY[:80]]
    for seed in (1, 2):
        copies = kakutei.morph(originals[: 100 * seed], count=2, seed=seed)["puzzle"]
        (tmp_path / f"in-{seed}").write_text(
            "\n".join([*copies, *kakutei.minimize(copies[:9])["puzzle"]])
        )
    parts = kakutei.dask.dedupe(
        tmp_path / "in-*", tmp_path / "out", by=by, address=address, part_rows=33
    )
    assert concatenated(parts) == cli("dedupe", "--by", by, *sorted(tmp_path.glob("in-*")))


def test_scales_and_filters_are_the_command_lines(address, tmp_path):
    (tmp_path / "in").write_text("\n".join(puzzles("natural", 60)))
    scales = "hodoku,se,sukaku,trial"
    parts = kakutei.dask.rate(
        tmp_path / "in", tmp_path / "out", address=address, part_rows=9, scale=scales, level="easy"
    )
    assert concatenated(parts) == cli("rate", "--scale", scales, "--level", "easy", tmp_path / "in")


def test_parts_of_files_have_one_schema(address, tmp_path):
    board = digits(EASY).tolist()
    tables = [
        {"board": [board], "when": [None]},
        {"board": [board[:80]], "when": [pd.Timestamp(0)], "id": [3]},
    ]
    for number, table in enumerate(tables):
        pq.write_table(pa.table(table), tmp_path / f"in-{number}")
    parts = kakutei.dask.rate(tmp_path / "in-*", tmp_path / "out.parquet", address=address)
    (schema,) = {pq.read_schema(part) for part in parts}
    assert schema.types[:3] == pq.read_schema(tmp_path / "in-1").types
    assert pq.read_table(parts)["status"].to_pylist() == ["ok", "invalid"]


def test_parts_of_a_frame_have_one_schema(address, tmp_path):
    columns = [(None, 1, 1), ("a", None, "x"), ("b", 2.5, 3)]
    frames = [
        pd.DataFrame({"quiz": [EASY], "note": [a], "size": [b], "mixed": [c]})
        for a, b, c in columns
    ]
    frames[2].loc[0, "quiz"] = "broken"
    frame = dd.from_map(lambda at: frames[at], range(3), meta=frames[0], enforce_metadata=False)
    parts = kakutei.dask.rate(frame, tmp_path / "out.parquet", address=address)
    assert len({pq.read_schema(part) for part in parts}) == 1
    table = pq.read_table(parts).to_pydict()
    assert (table["note"], table["size"]) == ([None, "a", "b"], [1, None, 2.5])
    assert (table["mixed"], table["status"]) == (["1", "x", "3"], ["ok", "ok", "invalid"])
