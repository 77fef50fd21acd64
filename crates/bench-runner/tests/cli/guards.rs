//! No command loses a file: not its input, and not an output that it fails to replace.

use std::fs;
use std::process::{Command, Stdio};

use crate::fixtures::*;
use crate::support::{Run, signal};

#[test]
fn no_command_writes_to_its_input_by_any_name() {
    let folder = Folder::with(&[]);
    let report = folder.kakutei(&format!("rate {MEDIUM} {HARD}")).stdout();
    folder.write("in.csv", &report);
    fs::hard_link(folder.path("in.csv"), folder.path("link.csv")).unwrap();
    for command in [
        "rate",
        "solve",
        "canon",
        "dedupe",
        "report",
        "print --output-format svg",
        "explain",
        "bench",
    ] {
        let option = if command == "explain" { "--html" } else { "-o" };
        for rest in [
            format!("{option} in.csv <in.csv"),
            format!("in.csv {option} link.csv"),
            "in.csv >>in.csv".to_owned(),
            format!("in.csv {option} /dev/stdout >>link.csv"),
        ] {
            let run = folder.shell(&format!("\"$0\" {command} {rest}"));
            assert!(
                run.code == 2 && run.stderr.contains("is an input"),
                "{command} {rest}: {run:?}"
            );
        }
    }
    for line in
        ["serate -i in.csv -o link.csv", "serate <in.csv >>in.csv", "merge in.csv >>link.csv"]
    {
        assert!(folder.shell(&format!("\"$0\" {line}")).stderr.contains("is an input"), "{line}");
    }
    assert_eq!(folder.text("in.csv"), report);
}

#[test]
fn a_run_with_no_result_leaves_the_output_alone() {
    let late_fault = lines([MEDIUM]) + &".".repeat(2 << 20);
    let folder =
        Folder::with(&[("out.csv", "precious"), ("binary", "\0\0\0\n"), ("late", &late_fault)]);
    for (arguments, code) in [
        ("serate -i binary", 2),
        ("serate -i late", 2),
        ("generate --size 4 --rating 7..", 1),
        ("generate --clues 17 --time-limit 0.05", 1),
    ] {
        assert_eq!(
            folder.kakutei(&format!("{arguments} -o out.csv")).run().code,
            code,
            "{arguments}"
        );
        assert_eq!(folder.text("out.csv"), "precious", "{arguments}");
        assert_eq!(folder.names(), ["binary", "late", "out.csv"]);
    }
}

#[test]
fn an_interrupted_book_replaces_nothing() {
    let folder =
        Folder::with(&[("in.txt", &lines([MEDIUM]).repeat(40_000)), ("book.pdf", "precious")]);
    let child = folder.kakutei("print in.txt --no-grades -o book.pdf").spawn();
    wait_until(|| folder.path("book.pdf.kakutei-part").exists());
    signal(&child, "INT");
    assert_eq!(Run::of(child).code, 130);
    assert_eq!(folder.text("book.pdf"), "precious");
    assert_eq!(folder.names(), ["book.pdf", "in.txt"]);
}

/// util-linux's `script` gives the loop a terminal, and types what it reads.
#[test]
#[cfg(target_os = "linux")]
fn ctrl_c_at_a_terminal_ends_the_loop_around_a_command() {
    use std::io::Write;

    let program = env!("CARGO_BIN_EXE_kakutei");
    let script =
        format!("for n in 1 2; do '{program}' rate in.txt -o out.csv; touch went-on; break; done");
    let folder = Folder::with(&[("in.txt", &lines([NESTED]).repeat(5000)), ("loop", &script)]);
    let mut terminal = Command::new("script");
    // Tests run as a background job inherit an ignored SIGINT, which bash could not undo.
    let shell = "env --default-signal=INT bash loop";
    terminal.args(["-qc", shell, "/dev/null"]).current_dir(folder.path(""));
    let mut child = terminal.stdin(Stdio::piped()).stdout(Stdio::null()).spawn().unwrap();
    wait_until(|| folder.path("out.csv.kakutei-checkpoint").exists());
    child.stdin.as_mut().unwrap().write_all(b"\x03").unwrap();
    let _keyboard = child.stdin.take();
    child.wait().unwrap();
    assert!(!folder.path("went-on").exists());
}

#[test]
fn messages_show_control_characters_as_text() {
    let folder =
        Folder::with(&[("in.csv", &format!("puzzle,status,\x1b[2Jid\n{MEDIUM},\x1b]0;x\x07,1\n"))]);
    for arguments in ["report in.csv", "rate in.csv --column absent"] {
        let stderr = folder.kakutei(arguments).run().stderr;
        assert!(stderr.contains("1b") && !stderr.contains(['\x1b', '\x07']), "{stderr:?}");
    }
}

#[test]
fn a_name_that_promises_another_format_is_refused() {
    let folder = Folder::with(&[("in.txt", &lines([MEDIUM]))]);
    folder.kakutei("rate in.txt --shard 1/1 -o shard.csv").stdout();
    for arguments in
        ["merge shard.csv -o x.xlsx", "bench in.txt -o x.tsv", "rate in.txt -o x.tsv.gz"]
    {
        folder.kakutei(arguments).fails_with("is not written");
    }
    folder.kakutei("merge shard.csv -o x.jsonl").fails_with("the shards hold csv");
    folder.write("plain.csv", folder.kakutei("rate in.txt").stdout());
    folder.kakutei("merge plain.csv").fails_with("kakutei dedupe");
    folder.kakutei("generate -n 1000000000 --relatives 1000000000").fails_with("at most 1000000");
}
