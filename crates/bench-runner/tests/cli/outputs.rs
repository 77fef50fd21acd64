//! Files, pipes and signals.

use std::fs;
use std::io::{BufRead, BufReader, Read, Write};

use flate2::read::MultiGzDecoder;

use crate::fixtures::*;
use crate::support::{Run, kakutei, signal};

#[test]
fn the_extension_chooses_compression_and_format() {
    let folder = Folder::with(&[("in.txt", &lines([MEDIUM, HARD]))]);
    for name in ["out.csv.gz", "out.jsonl.zst", "out.txt"] {
        assert_eq!(folder.kakutei(&format!("rate in.txt -o {name}")).stdout(), "");
    }
    assert_eq!(folder.names(), ["in.txt", "out.csv.gz", "out.jsonl.zst", "out.txt"]);

    let mut unzipped = String::new();
    MultiGzDecoder::new(&folder.read("out.csv.gz")[..]).read_to_string(&mut unzipped).unwrap();
    assert_eq!(unzipped, folder.kakutei("rate in.txt").stdout());
    assert_eq!(unzipped, folder.text("out.txt"));
    let json = folder.kakutei("rate in.txt --output-format jsonl").stdout();
    assert_eq!(zstd::decode_all(&folder.read("out.jsonl.zst")[..]).unwrap(), json.as_bytes());
}

#[test]
fn a_failed_run_leaves_every_file_as_it_was() {
    let puzzles = lines(quick_reference().column("puzzle"));
    let folder = Folder::with(&[("in.txt", &puzzles), ("out.csv", "precious")]);
    folder.kakutei("solve in.txt -o whole.gz").stdout();
    let archive = folder.read("whole.gz");
    folder.write("cut.gz", &archive[..archive.len() - 100]);
    std::os::unix::fs::symlink("in.txt", folder.path("link.txt")).unwrap();

    for (arguments, cause) in [
        ("solve in.txt absent.txt -o out.csv", "absent.txt"),
        ("solve cut.gz -o out.csv", "cut.gz"),
        ("solve in.txt -o in.txt", "is an input"),
        ("solve in.txt -o link.txt", "is an input"),
        ("dedupe out.csv --against in.txt -o in.txt", "is an input"),
        ("serate -i in.txt -o in.txt", "is an input"),
        ("solve in.txt -o absent/out.csv", "cannot write absent/out.csv"),
    ] {
        folder.kakutei(arguments).fails_with(cause);
        assert!(folder.text("out.csv") == "precious" && folder.text("in.txt") == puzzles);
    }
}

#[test]
#[cfg(target_os = "linux")]
fn a_write_error_fails_the_run() {
    kakutei(&["solve", MEDIUM, "-o", "/dev/full"]).fails_with("No space left");
}

#[test]
#[cfg(target_os = "linux")]
fn a_file_on_standard_input_is_not_overwritten() {
    let folder = Folder::with(&[("in.txt", MEDIUM)]);
    for command in ["rate", "serate"] {
        let run = folder.shell(&format!("exec \"$0\" {command} -o in.txt < in.txt"));
        assert!(run.code == 2 && run.stderr.contains("is an input"), "{run:?}");
        assert_eq!(folder.text("in.txt"), MEDIUM);
    }
}

#[test]
fn a_link_is_written_through() {
    let folder = Folder::with(&[("real.csv", "old")]);
    std::os::unix::fs::symlink("real.csv", folder.path("link.csv")).unwrap();
    folder.kakutei("solve -o link.csv").input(MEDIUM).stdout();
    assert!(folder.text("real.csv").contains(MEDIUM));
    assert!(fs::symlink_metadata(folder.path("link.csv")).unwrap().is_symlink());
}

#[test]
fn a_closed_pipe_ends_the_run_quietly() {
    let folder = Folder::with(&[("in.txt", &lines([MEDIUM]).repeat(5000))]);
    let mut child = folder.kakutei("solve in.txt").spawn();
    child.stdout.take().unwrap().read_exact(&mut [0; 10]).unwrap();
    let run = Run::of(child);
    assert_eq!((run.code, run.stderr.as_str()), (0, ""));
}

#[test]
fn rows_come_out_while_the_input_is_still_open() {
    for (arguments, answer) in
        [("rate --format lines --output-format jsonl", "4.5"), ("serate", "4.5/1.2")]
    {
        let mut child = kakutei(&arguments.split(' ').collect::<Vec<_>>()).spawn();
        let mut stdin = child.stdin.take().unwrap();
        let mut answers = BufReader::new(child.stdout.take().unwrap()).lines();
        for _ in 0..2 {
            stdin.write_all(lines([HARD]).as_bytes()).unwrap();
            assert!(answers.next().unwrap().unwrap().contains(answer));
        }
        drop(stdin);
        assert_eq!(Run::of(child).code, 0);
    }
}

#[test]
fn a_request_to_end_is_answered_while_the_input_is_silent() {
    let mut child = kakutei(&["rate", "--format", "lines", "--output-format", "lines"]).spawn();
    let mut stdin = child.stdin.take().unwrap();
    stdin.write_all(lines([MEDIUM]).as_bytes()).unwrap();
    child.stdout.as_mut().unwrap().read_exact(&mut [0; 82]).unwrap();
    signal(&child, "TERM");
    assert_eq!(Run::of(child).code, 143);
}

#[test]
fn ctrl_c_ends_a_nested_search_and_keeps_the_rows_before_it() {
    let input = lines([MEDIUM]) + &lines([NESTED]).repeat(5000);
    let folder = Folder::with(&[("in.txt", &input), ("out.csv", "precious")]);
    let child = folder.kakutei("rate in.txt -o out.csv").spawn();
    wait_until(|| folder.holds("out.csv.kakutei-part", MEDIUM));
    folder.kakutei("solve in.txt -o out.csv").fails_with("another run is writing it");
    signal(&child, "INT");
    let run = Run::of(child);
    assert!(run.code == 130 && run.stderr.contains("with --resume"), "{run:?}");
    assert_eq!(folder.text("out.csv"), "precious");
    assert!(folder.text("out.csv.kakutei-part").contains(MEDIUM));
}

#[test]
fn json_is_one_array_of_the_objects_of_json_lines() {
    let folder = Folder::with(&[("in.txt", &lines([MEDIUM, CLASHING, HARD]))]);
    for command in ["rate in.txt", "rate in.txt --rating 9..", "generate -n 3 --seed 1"] {
        let text =
            |format| folder.kakutei(&format!("{command} --output-format {format}")).run().stdout;
        let objects: Vec<serde_json::Value> =
            text("jsonl").lines().map(|line| line.parse().unwrap()).collect();
        assert_eq!(serde_json::from_str::<Vec<serde_json::Value>>(&text("json")).unwrap(), objects);
        for shard in [1, 2] {
            folder
                .kakutei(&format!("{command} --output-format json --shard {shard}/2 -o {shard}"))
                .run();
        }
        assert_eq!(folder.kakutei("merge 1 2").run().stdout, text("json"));
    }
    assert!(folder.kakutei("rate in.txt -o out.json").run().stderr.contains("holds JSON Lines"));
    assert_eq!(folder.text("out.json").lines().count(), 3);
}

#[test]
fn an_array_of_generated_puzzles_is_carried_on() {
    let (folder, command) =
        (Folder::with(&[]), "generate -n 3000 --seed 1 --clues 26 --no-rate --output-format json");
    folder.kakutei(&format!("{command} -o out.json --time-limit 0.03")).run();
    assert!(folder.text("out.json").parse::<serde_json::Value>().unwrap().is_array());
    folder.kakutei(&format!("{command} -o out.json --resume")).stdout();
    assert!(folder.text("out.json") == folder.kakutei(command).stdout());
}
