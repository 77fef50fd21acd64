//! `--resume`.

use std::fs;
use std::io::Write;
use std::thread::sleep;
use std::time::{Duration, Instant};

use kakutei_core::Random;

use crate::fixtures::*;

const CHECKPOINT: &str = "out.csv.kakutei-checkpoint";

/// A folder whose `in.txt` keeps the command busy past a few checkpoints, and what the command
/// then writes to `output`.
fn long_job(command: &str, output: &str) -> (Folder, Vec<u8>) {
    let mut input = lines(quick_reference().column("puzzle")) + &lines([CLASHING]);
    let folder = Folder::with(&[]);
    loop {
        input = input.repeat(2);
        folder.write("in.txt", &input);
        let began = Instant::now();
        assert_eq!(folder.kakutei(&format!("{command} in.txt -o {output}")).run().code, 1);
        if began.elapsed() > Duration::from_millis(600) {
            let unbroken = folder.read(output);
            fs::remove_file(folder.path(output)).unwrap();
            return (folder, unbroken);
        }
    }
}

/// Kills the run this long after its next checkpoint, and tells whether it had finished instead.
fn kill_after_checkpoint(
    folder: &Folder,
    arguments: &str,
    checkpoint: &str,
    delay: Duration,
) -> bool {
    let read_checkpoint = || fs::read(folder.path(checkpoint)).ok();
    let before = read_checkpoint();
    let mut child = folder.kakutei(arguments).spawn();
    while read_checkpoint() == before && child.try_wait().unwrap().is_none() {
        sleep(Duration::from_millis(2));
    }
    sleep(delay);
    child.kill().unwrap();
    child.wait().unwrap().code().is_some()
}

fn assert_kills_change_nothing(command: &str, output: &str, kills: usize) {
    let (folder, unbroken) = long_job(command, output);
    let arguments = format!("{command} in.txt -o {output} --resume --quiet");
    let checkpoint = format!("{output}.kakutei-checkpoint");
    let mut random = Random::new(5, 0);
    for kill in 0..kills {
        let delay = Duration::from_millis(random.below(100) as u64);
        let threads = 1 + kill % 3;
        if kill_after_checkpoint(&folder, &format!("{arguments} -j {threads}"), &checkpoint, delay)
        {
            assert!(folder.read(output) == unbroken);
            fs::remove_file(folder.path(output)).unwrap();
        }
    }
    assert_eq!(folder.kakutei(&arguments).run().code, 1);
    assert!(folder.read(output) == unbroken);
    assert_eq!(folder.names(), ["in.txt", output]);
}

#[test]
fn twenty_kills_change_no_byte() {
    assert_kills_change_nothing("rate", "out.csv", 20);
}

#[test]
fn kills_change_no_byte_of_a_compressed_filtered_shard() {
    assert_kills_change_nothing("rate --shard 1/1 --grade easy,medium", "out.csv.zst", 4);
}

#[test]
fn kills_make_dedupe_forget_nothing() {
    assert_kills_change_nothing("dedupe --mark", "out.csv", 3);
}

/// A folder with a checkpoint of `rate in.txt -o out.csv`, which has far to go.
fn unfinished_job() -> Folder {
    let folder = Folder::with(&[("in.txt", &(lines([MEDIUM]) + &lines([NESTED]).repeat(5000)))]);
    assert!(!kill_after_checkpoint(&folder, "rate in.txt -o out.csv", CHECKPOINT, Duration::ZERO));
    folder
}

#[test]
fn anything_changed_is_refused_and_the_work_is_kept() {
    let folder = unfinished_job();
    let resume = "rate in.txt -o out.csv --resume";
    folder
        .kakutei(&format!("{resume} --max-rating 3"))
        .fails_with("--max-rating (unset against 3.0)");
    folder.kakutei(&format!("{resume} --with steps")).fails_with("the columns");
    folder.kakutei(&format!("{resume} --shard 1/2")).fails_with("--shard");
    folder.kakutei("solve in.txt -o out.csv --resume").fails_with("command (rate against solve)");
    folder.kakutei("rate -o out.csv --resume").input(MEDIUM).fails_with("the input - has changed");

    for (file, old, new, cause) in [
        ("in.txt", "5.17", "5.71", "the input in.txt has changed"),
        ("out.csv.kakutei-part", "status", "statue", "no longer holds"),
        (CHECKPOINT, "\"format_version\":2", "\"format_version\":3", "format version 3"),
        (CHECKPOINT, "\"results_version\":", "\"results_version\":9", "version of the results (9"),
        (CHECKPOINT, "\"state\"", "", "damaged"),
    ] {
        let original = folder.text(file);
        folder.write(file, original.replacen(old, new, 1));
        folder.kakutei(resume).fails_with(cause);
        folder.write(file, original);
    }
    assert_eq!(folder.names(), ["in.txt", CHECKPOINT, "out.csv.kakutei-part"]);
}

#[test]
fn a_run_from_a_pipe_is_carried_on_only_from_the_same_records() {
    for command in ["rate --shard 2/2", "dedupe --mark"] {
        let (folder, input) = (Folder::with(&[]), lines([MEDIUM, HARD, CLASHING].repeat(4)));
        let arguments = format!("{command} -o out.csv --resume");
        let mut child = folder.kakutei(&arguments).spawn();
        let mut stdin = child.stdin.take().unwrap();
        stdin.write_all(&input.as_bytes()[..input.len() / 2]).unwrap();
        wait_until(|| {
            folder.holds(CHECKPOINT, "\"records_done\":")
                && !folder.holds(CHECKPOINT, "\"records_done\":0")
        });
        child.kill().unwrap();
        child.wait().unwrap();

        for changed in [input.replacen(HARD, MEDIUM, 1), lines([MEDIUM])] {
            folder.kakutei(&arguments).input(changed).fails_with("the input has changed");
        }
        let resumed = folder.kakutei(&arguments).input(&*input).run();
        assert!(resumed.code == 1 && resumed.stderr.contains("resuming after"), "{resumed:?}");
        assert_eq!(folder.text("out.csv"), folder.kakutei(command).input(input).run().stdout);
    }
}

#[test]
fn forgetting_resume_does_not_discard_a_long_run() {
    let folder = unfinished_job();
    folder.write(CHECKPOINT, folder.text(CHECKPOINT).replace("\"seconds\":", "\"seconds\":720"));
    folder.kakutei("rate in.txt -o out.csv").fails_with("add --resume");
}

#[test]
fn a_full_disk_is_an_error_and_the_run_can_be_carried_on() {
    let (folder, unbroken) = long_job("solve", "out.csv");
    folder.write("out.csv", "precious");
    // The shell counts in blocks of 512 or 1024 bytes.
    let limited =
        format!("ulimit -f {}; exec \"$0\" solve in.txt -o out.csv", unbroken.len() / 1100);
    let failed = folder.shell(&limited);
    assert!(failed.code == 2 && failed.stderr.contains("cannot write out.csv"), "{failed:?}");
    assert_eq!(folder.text("out.csv"), "precious");

    assert_eq!(folder.kakutei("solve in.txt -o out.csv --resume").run().code, 1);
    assert!(folder.read("out.csv") == unbroken);
}
