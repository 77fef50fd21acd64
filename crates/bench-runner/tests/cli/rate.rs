//! `kakutei rate`.

use kakutei_core::simd::Backend;

use crate::fixtures::*;
use crate::support::kakutei;

fn rate(options: &[&str], puzzles: &[&str]) -> Table {
    Table::parse(&kakutei(&[&["rate"], options].concat()).input(lines(puzzles)).stdout())
}

#[test]
fn ratings_are_ses_on_any_thread_count_and_backend() {
    let reference = quick_reference();
    let input = lines(reference.column("puzzle")).repeat(3);
    let first = kakutei(&["rate", "--threads", "1"]).input(&*input).stdout();
    let report = Table::parse(&first);
    assert_eq!(report.header.join(","), "puzzle,status,clues,er,ep,ed,technique,grade,line,reason");
    for name in ["puzzle", "er", "ep", "ed", "technique"] {
        assert_eq!(report.column(name), reference.column(name).repeat(3));
    }
    for backend in Backend::available().map(|backend| backend.to_string()) {
        let again = kakutei(&["rate", "--threads", "3", "--backend", &backend]).input(&*input);
        assert!(again.stdout() == first, "{backend}");
    }
}

#[test]
fn a_hard_puzzle_has_the_same_rating_and_steps_when_threads_share_it() {
    let alone = rate(&["--with", "counts", "-j", "1"], &[NESTED]);
    assert_eq!(alone.column("er"), ["10.6"]);
    assert_eq!(rate(&["--with", "counts", "-j", "4"], &[NESTED]).rows, alone.rows);
}

#[test]
fn a_bad_row_keeps_its_place_and_tells_its_line_and_reason() {
    let full = solution_of(HARD);
    let input = lines([MEDIUM, "", &MEDIUM[1..], CLASHING, AMBIGUOUS, UNSOLVABLE, &full, HARD]);
    let run = Folder::with(&[("in.txt", &input)]).kakutei("rate in.txt").run();
    let report = Table::parse(&run.stdout);
    assert_eq!(run.code, 1);
    assert_eq!(
        report.column("status"),
        ["ok", "invalid", "invalid", "multiple-solutions", "no-solution", "solved", "ok"]
    );
    assert_eq!(report.column("er"), ["2.0", "", "", "", "", "", "4.5"]);
    assert_eq!(report.column("line"), ["", "3", "4", "5", "6", "", ""]);
    let causes = ["80", "r1c2 and r1c3", "exactly 26", "no solution"];
    for ((line, reason), cause) in (3..).zip(&report.column("reason")[1..]).zip(causes) {
        assert!(reason.contains(cause), "{reason}");
        assert!(run.stderr.contains(&format!("in.txt: line {line}: {reason}\n")), "{}", run.stderr);
    }
}

#[test]
fn the_summary_counts_statuses_grades_and_techniques() {
    let run = kakutei(&["rate", MEDIUM, HARD, MEDIUM, "-j", "1"]).run();
    let summary = run.stderr.split_whitespace().collect::<Vec<_>>().join(" ");
    for part in ["3 puzzles in", "puzzles/s (1 thread", "ok 3", "medium 2", "Direct Hidden Pair 2"]
    {
        assert!(summary.contains(part), "{summary}");
    }
    assert_eq!(kakutei(&["rate", MEDIUM, "--quiet"]).run().stderr, "");
}

#[test]
fn only_the_first_bad_rows_go_to_standard_error_unless_the_report_hides_them() {
    let messages = |options: &[&str]| {
        let run = kakutei(&[&["rate", "-q"], options].concat()).input(lines([CLASHING; 150])).run();
        run.stderr.matches("appears twice").count()
    };
    assert_eq!(messages(&[]), 100);
    assert_eq!(messages(&["--grade", "easy"]), 150);
    assert_eq!(messages(&["--output-format", "lines"]), 150);
}

#[test]
fn grades_follow_the_cutoffs() {
    assert_eq!(rate(&[], &[MEDIUM, HARD]).column("grade"), ["medium", "hard"]);
    let report = rate(&["--grade-cutoffs", "2.1,3,4,4.5"], &[MEDIUM, HARD]);
    assert_eq!(report.column("grade"), ["easy", "extreme"]);
}

#[test]
fn extra_columns_are_given_on_request() {
    let report = rate(&["--with", "solution,steps,counts,time,line"], &[HARD]);
    let number = |name: &str| report.column(name)[0].parse::<f64>().unwrap();
    assert_eq!(report.column("solution"), [solution_of(HARD)]);
    let counts = report.header.iter().filter(|name| name.starts_with("steps_"));
    assert_eq!(counts.map(|name| number(name)).sum::<f64>(), number("steps"));
    assert!(number("steps_unique_rectangle_type_4") >= 1.0 && number("time_us") > 0.0);
    assert_eq!(number("line"), 1.0);
}

#[test]
fn limits_give_a_status_and_no_invented_rating() {
    let report = rate(&["--max-rating", "2.0"], &[MEDIUM, HARD, NESTED]);
    assert_eq!(report.column("status"), ["ok", "above-limit", "above-limit"]);
    assert_eq!(report.column("er"), ["2.0", "", ""]);
    assert_eq!(report.column("er_lower_bound"), ["", "2.1", "2.1"]);

    let report = rate(&["--techniques", "kakutei"], &[MEDIUM, NESTED]);
    assert_eq!(report.column("status"), ["ok", "above-limit"]);
    assert!(["Naked Single", "Hidden Pair"].contains(&report.column("technique")[0]));
}

#[test]
fn a_timeout_gives_a_lower_bound_and_the_run_goes_on() {
    let report = rate(&["--timeout", "0.001"], &[NESTED, MEDIUM]);
    assert_eq!(report.column("status"), ["timeout", "ok"]);
    assert_eq!(report.column("er"), ["", "2.0"]);
    assert!((1.2..=10.6).contains(&report.column("er_lower_bound")[0].parse::<f64>().unwrap()));
}

#[test]
fn filters_combine() {
    let kept = |options: &[&str]| rate(options, &[MEDIUM, HARD]).column("er").join(" ");
    assert_eq!(kept(&["--rating", "2.0..4.5"]), "2.0 4.5");
    assert_eq!(kept(&["--rating", "2.1.."]), "4.5");
    assert_eq!(kept(&["--grade", "easy,MEDIUM"]), "2.0");
    assert_eq!(kept(&["--technique", "unique-rectangle"]), "4.5");
    assert_eq!(kept(&["--technique", "unique-rectangle", "--grade", "medium"]), "");
}

#[test]
fn a_faulty_command_line_fails_before_any_output() {
    for (options, hint) in [
        (["--technique", "swordfsh"], "swordfish"),
        (["--timeout", "0"], "above zero"),
        (["--threads", "0"], "1..="),
        (["--rating", "5..4"], "lower end first"),
        (["-o", "out.xlsx"], "use .csv"),
        (["-o", "out.tsv"], "use .csv"),
        (["--shard", "0/2"], "from 1 to N"),
        (["--backend", "neon"], "portable"),
        ([MEDIUM, "absent.txt"], "absent.txt"),
    ] {
        let run = kakutei(&[&["rate"], &options[..]].concat()).run();
        assert!(run.code == 2 && run.stdout.is_empty() && run.stderr.contains(hint), "{run:?}");
    }
}

#[test]
fn provenance_says_what_made_the_ratings() {
    let arguments =
        ["rate", HARD, "--with", "provenance", "--techniques", "singles", "--max-rating", "3"];
    let report = Table::parse(&kakutei(&arguments).stdout());
    assert_eq!(report.column("version"), [concat!("kakutei ", env!("CARGO_PKG_VERSION"))]);
    assert_eq!(report.column("scale"), ["se"]);
    let options =
        "techniques=Hidden Single, Naked Single; max-rating=3.0; grade-cutoffs=1.5,2.5,5.0,9.0";
    assert_eq!(report.column("options"), [options]);
}

#[test]
fn clues_and_openings_filter_rows() {
    let reference = quick_reference();
    let puzzles = lines(reference.column("puzzle"));
    let kept = |option, range| {
        kakutei(&["rate", option, range, "--output-format", "lines"]).input(&*puzzles).stdout()
    };
    let those = |fits: fn(&[String]) -> bool| {
        lines(reference.rows.iter().filter(|row| fits(row)).map(|row| &row[0]))
    };
    assert_eq!(kept("--clues", "..22"), those(|row| row[0].matches('.').count() >= 59));
    assert_eq!(kept("--ep", "1.5"), those(|row| row[2] == "1.5"));
    assert_eq!(kept("--ed", "1.5.."), those(|row| row[3].as_str() >= "1.5"));
    kakutei(&["rate", HARD, "--score", "100.."]).fails_with("--score: the se scale has no scores");
}
