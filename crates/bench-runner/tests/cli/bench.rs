//! `kakutei bench`. Nothing here depends on how long anything takes.

use std::collections::HashMap;
use std::fs;

use crate::support::{Run, dataset, kakutei};

type Row = HashMap<String, String>;

/// The first lines of a reference set, header included.
fn sample(set: &str, puzzles: usize) -> String {
    let text = fs::read_to_string(dataset(&format!("{set}.csv"))).unwrap();
    text.split_inclusive('\n').take(puzzles + 1).collect()
}

fn bench(input: &str, options: &[&str]) -> (Run, Vec<Row>) {
    let arguments = [&["bench", "--runs", "1", "--output-format", "csv"], options].concat();
    let run = kakutei(&arguments).input(input).run();
    let rows = csv::Reader::from_reader(run.stdout.as_bytes()).into_deserialize();
    let rows = rows.map(Result::unwrap).collect();
    (run, rows)
}

fn number(row: &Row, column: &str) -> f64 {
    row[column].parse().unwrap_or_else(|_| panic!("{column} of {row:?}"))
}

#[test]
fn groups_are_those_of_the_reference_on_every_thread_count() {
    let input = sample("natural", 60);
    let (run, rows) = bench(&input, &["--threads", "1,3", "--backend", "portable"]);
    assert_eq!(run.code, 0, "{}", run.stderr);
    for (job, threads) in [("solve", "1"), ("solve", "3"), ("rate", "1"), ("rate", "3")] {
        let rows = rows.iter().filter(|row| row["job"] == job && row["threads"] == threads);
        let mut grouped = 0.0;
        for row in rows.filter(|row| row["technique"] != "all") {
            let ending = format!(",{}", row["technique"]);
            let expected = input.lines().filter(|line| line.ends_with(&ending)).count();
            assert_eq!(number(row, "puzzles"), expected as f64, "{row:?}");
            assert!(["p50_us", "p90_us", "p99_us", "max_us"].map(|p| number(row, p)).is_sorted());
            grouped += number(row, "puzzles");
        }
        assert_eq!(grouped, 60.0);
    }
    let first = &rows[0];
    assert_eq!([&first["mode"], &first["backend"]], ["batch", "portable"]);
    assert_eq!(first["version"], env!("CARGO_PKG_VERSION"));
    assert!(
        first["options"].ends_with("--threads 1,3 --backend portable") && !first["cpu"].is_empty()
    );
}

#[test]
fn guesses_depend_on_the_seed_of_the_permutation_alone() {
    let guesses = |seed, threads| {
        let options =
            ["--job", "solve", "--permute", "--copies", "4", "--seed", seed, "-j", threads];
        let (_, rows) = bench(&sample("hard", 3), &options);
        assert_eq!(rows[0]["puzzles"], "12");
        assert!(rows.iter().any(|row| row["technique"] == "above 8.9"));
        number(&rows[0], "guesses")
    };
    assert_eq!(guesses("1", "1"), guesses("1", "2"));
    // Two seeds may tie by chance.
    assert!(["2", "3", "4"].iter().any(|seed| guesses(seed, "1") != guesses("1", "1")));
}

#[test]
fn unsound_rows_are_left_out_and_no_input_means_generated_puzzles() {
    let mixed = format!("11..............\n.234341221434321\n{}\n", ".".repeat(81));
    let (run, rows) = bench(&mixed, &[]);
    assert_eq!((run.code, &*rows[0]["puzzles"]), (0, "1"));
    assert!(run.stderr.contains("left out 2 rows"), "{}", run.stderr);
    assert_eq!(bench("11..............\n", &[]).0.code, 2);

    let tables = kakutei(&["bench", "--limit", "20", "--runs", "1"]).stdout();
    assert!(tables.contains("random minimal puzzles of seed 1 (20 puzzles)"), "{tables}");
    assert!(
        tables.contains("Throughput in memory") && tables.contains("Hidden Single"),
        "{tables}"
    );
}

/// The exit status, and the peer's job, equal, different and missing answers, and failure.
#[cfg(unix)]
fn race(command: &str, options: &[&str]) -> (i32, String) {
    let peer = format!("peer={}", command.replace("SELF", env!("CARGO_BIN_EXE_kakutei")));
    let options = [&["--threads", "1", "--no-techniques", "--peer", &peer], options].concat();
    let (run, rows) = bench(&sample("natural", 10), &options);
    let [.., ours, peer] = &rows[..] else { panic!("{}", run.stderr) };
    assert_eq!(
        [&ours["program"], &ours["time_ratio"], &ours["job"]],
        ["kakutei", "1.000", &peer["job"]]
    );
    let is_ranked = peer["failure"].is_empty() && !peer["answers_equal"].is_empty();
    assert_eq!(peer["time_ratio"].is_empty(), !is_ranked);
    let columns = ["job", "answers_equal", "answers_different", "answers_missing", "failure"];
    (run.code, columns.map(|column| &*peer[column]).join(","))
}

#[test]
#[cfg(unix)]
fn a_peers_answers_are_checked_wherever_it_prints_them() {
    for (command, code, outcome) in [
        ("'SELF' solve {}", 0, "solve,10,0,0,"),
        ("'SELF' solve --output-format lines", 0, "solve,10,0,0,"),
        ("'SELF' solve {.}.txt -o {out}", 0, "solve,10,0,0,"),
        ("'SELF' solve {} --output-format lines | sed '3y/12/21/;5d'", 1, "solve,8,1,1,"),
        ("'SELF' rate {} | sort", 0, "rate,10,0,0,"),
        ("'SELF' rate {} | cut -d, -f4 | sed '2s/.*/11.9/'", 1, "rate,9,1,0,"),
        ("wc -l {}", 0, "solve,,,,"),
    ] {
        assert_eq!(race(command, &[]), (code, outcome.into()), "{command}");
    }
}

#[test]
#[cfg(unix)]
fn a_peer_that_fails_or_hangs_gets_no_time() {
    let failed = "solve,,,,failed (exit status: 3): no licence".into();
    assert_eq!(race("echo no licence >&2; exit 3", &[]), (1, failed));
    let stopped = "rate,,,,stopped after 0.1 s".into();
    assert_eq!(race("sleep 60 | cat", &["--timeout", "0.1", "--job", "rate"]), (1, stopped));
}

#[test]
#[cfg(unix)]
fn a_peer_without_answers_gets_no_rank() {
    let folder = crate::fixtures::Folder::with(&[("in.txt", crate::fixtures::MEDIUM)]);
    let command = "bench in.txt --runs 1 -j 1 --peer x=true --output-format csv";
    let rows = crate::fixtures::Table::parse(&folder.kakutei(command).stdout());
    assert_eq!(
        (rows.column("answers").pop(), rows.column("time_ratio").pop()),
        (Some("unchecked"), Some(""))
    );
    folder.kakutei(&format!("{command} --require-answers")).fails_with("x printed no answers");
}

#[test]
#[cfg(unix)]
fn the_gate_names_the_technique_that_became_slower_and_answers_that_got_lost() {
    use crate::fixtures::{Folder, HARD, MEDIUM, lines};

    let folder = Folder::with(&[("in.txt", &lines([MEDIUM, HARD]))]);
    let gate = |new: &str| {
        let peers = format!("--peer \"old=$0 solve {{}}; sleep 0.02\" --peer \"new={new}\"");
        folder.shell(&format!(
            "\"$0\" bench in.txt {peers} --fail-if-slower 100% --runs 10 --markdown gate.md"
        ))
    };
    assert_eq!(gate("$0 solve {}").code, 0);
    assert!(folder.holds("gate.md", "## kakutei bench: passed"));

    assert_eq!(gate("$0 solve {}; grep -q 27.....5.6 {} && sleep 0.4; true").code, 1);
    let summary = folder.text("gate.md");
    let slower = summary.lines().filter(|line| line.contains("| slower |"));
    assert!(
        slower
            .map(|line| line.split('|').nth(1).unwrap().trim())
            .eq(["all", "Unique Rectangle type 4"]),
        "{summary}"
    );

    assert!(gate("true").code == 1 && folder.holds("gate.md", "worse answers"));
}
