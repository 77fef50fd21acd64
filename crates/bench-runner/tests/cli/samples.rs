//! The sample files of `kakutei-formats`, from the file to the report.

use std::fs;
use std::path::{Path, PathBuf};

use crate::fixtures::*;
use crate::support::{Run, kakutei};

pub fn samples() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../kakutei-formats/tests/samples")
}

fn run(arguments: &[&str]) -> Run {
    kakutei(arguments).within(&samples()).run()
}

#[test]
fn every_good_file_is_rated_with_no_options_and_its_report_reads_back() {
    let list = fs::read_to_string(samples().join("expected.list")).unwrap();
    let entries: Vec<_> = list.lines().filter_map(|line| line.split_once('\t')).collect();
    assert!(entries.len() > 50);
    for file in entries.chunk_by(|one, next| one.0 == next.0) {
        let (name, puzzles): (_, Vec<_>) = (file[0].0, file.iter().map(|entry| entry.1).collect());
        let rated = run(&["rate", name]);
        assert_eq!(rated.code, 0, "{name}: {}", rated.stderr);
        assert_eq!(Table::parse(&rated.stdout).column("status"), ["ok"].repeat(puzzles.len()));
        let again = kakutei(&["rate", "--output-format", "lines"]).input(rated.stdout).stdout();
        assert_eq!(again, lines(puzzles), "{name}");
    }
}

#[test]
fn pencil_marks_are_solved_and_rated() {
    let rated = run(&["rate", "pencilmark-grid.txt", "pencilmark-729.txt", "--with", "solution"]);
    let report = Table::parse(&rated.stdout);
    assert_eq!(report.column("status"), ["ok"; 3]);
    assert_eq!(
        report.column("solution"),
        [
            "594836217176249385832157649359724168487613592621598473248965731913472856765381924",
            "318597642495162387726438591973216854562849713841753926657921438239684175184375269",
            "365487291978125436124396785852614379439572168716839542583761924691243857247958613",
        ]
    );
}

#[test]
fn every_bad_file_keeps_its_rows_and_is_told_what_is_wrong() {
    for (name, statuses, message) in [
        ("80-characters.txt", "invalid", "line 1: 80 cells, 81 needed"),
        ("82-characters.txt", "invalid", "line 1: 82 cells, 81 needed"),
        ("leading-zeros-stripped.csv", "invalid invalid invalid", "line 4: 71 digits"),
        ("scientific-notation.csv", "invalid invalid invalid", "line 2: `6.0E+78` is a number"),
        ("duplicate-digit.txt", "invalid", "line 1: 8 appears twice in row 4 (r4c1 and r4c4)"),
        ("no-solution.txt", "no-solution", "line 1: no solution, although no two clues clash"),
        (
            "several-solutions.txt",
            "multiple-solutions",
            "line 1: more than one solution (exactly 2)",
        ),
        ("empty-grid.txt", "multiple-solutions", "line 1: no clues"),
        ("one-bad-line.txt", "ok ok invalid ok ok", "line 3: character 31 is the letter `l`"),
        ("grid-row-missing.txt", "invalid ok", "line 2: the grid on lines 2-9 has 8 rows"),
        ("wrong-solution-column.csv", "ok ok ok", "line 4: the supplied solution does not fit"),
    ] {
        let rated = run(&["rate", &format!("bad/{name}")]);
        assert_eq!(Table::parse(&rated.stdout).column("status").join(" "), statuses, "{name}");
        assert!(
            rated.code == 1 && rated.stderr.contains(&format!("{name}: {message}")),
            "{rated:?}"
        );
    }
}

#[test]
fn what_is_no_error_but_worth_knowing_gets_a_status_or_a_note() {
    for (name, told) in [
        ("bad/solved-grid.txt", "solved"),
        ("bad/formula-cell.csv", "note: 2 rows had text that a spreadsheet would run"),
        ("euler.txt", "note: euler.txt: 3 lines of other text skipped"),
    ] {
        let rated = run(&["rate", name]);
        assert!(rated.code == 0 && rated.stderr.contains(told), "{rated:?}");
    }
    let title = b"\x96\xe2\x91\xe8,\x82\xe2\x82\xb3\x82\xb5\x82\xa2\n";
    let rated =
        kakutei(&["rate"]).input([title, format!("{MEDIUM},1\n").as_bytes()].concat()).run();
    assert!(rated.stdout.starts_with("問題,やさしい,"), "{rated:?}");
    assert!(rated.stderr.contains("note: standard input: read as Shift_JIS"), "{rated:?}");
}
