//! `kakutei generate`.

use std::collections::HashSet;

use crate::fixtures::*;
use crate::support::{Call, kakutei};

/// So rare that no test will see one.
const HOPELESS: &str = "--rating 11.9 --clues 36";

fn generate(options: &str) -> Call {
    kakutei(&Vec::from_iter(["generate"].into_iter().chain(options.split(' '))))
}

#[test]
fn rows_say_what_rate_and_solve_say() {
    let report = generate("-n 40 --seed 1").stdout();
    let generated = Table::parse(&report);
    assert_eq!(generated.header.join(","), "puzzle,solution,clues,er,ep,ed,technique,grade");
    assert_eq!(generated.rows.len(), 40);
    let puzzles = lines(generated.column("puzzle"));
    let rated = kakutei(&["rate", "--with", "solution"]).input(puzzles).stdout();
    for column in &generated.header {
        assert_eq!(generated.column(column), Table::parse(&rated).column(column));
    }

    let unrated = Table::parse(&generate("-n 40 --seed 1 --no-rate").stdout());
    assert_eq!(unrated.header, ["puzzle", "solution", "clues"]);
    assert_eq!(unrated.column("puzzle"), generated.column("puzzle"));
}

#[test]
fn options_reach_the_search() {
    let options = "-n 5 --seed 1 --clues 28 --symmetry rot180 --technique XY_wing --grade hard";
    let table = Table::parse(&generate(options).stdout());
    assert_eq!(table.column("clues"), ["28"; 5]);
    assert_eq!(table.column("technique"), ["XY-Wing"; 5]);
    for puzzle in table.column("puzzle") {
        let blanks = puzzle.bytes().map(|cell| cell == b'.');
        assert!(blanks.clone().eq(blanks.rev()), "{puzzle}");
    }
}

#[test]
fn a_pattern_is_a_line_or_a_file() {
    let mask = |puzzle: &str| puzzle.replace(|cell| cell != '.', "x");
    let rows = mask(HARD).into_bytes();
    let drawn = lines(rows.chunks(9).map(String::from_utf8_lossy));
    let folder = Folder::with(&[("mask.txt", &drawn)]);
    let report = folder.kakutei("generate -n 3 --seed 1 --pattern mask.txt").stdout();
    assert_eq!(report, generate(&format!("-n 3 --seed 1 --pattern {HARD}")).stdout());
    let masks = Vec::from_iter(Table::parse(&report).column("puzzle").into_iter().map(mask));
    assert_eq!(masks, vec![mask(HARD); 3]);
    folder.kakutei("generate --pattern missing.txt").fails_with("no such file");
    folder.kakutei("generate --pattern mask.txt -o mask.txt").fails_with("is an input");
}

#[test]
fn rows_depend_on_the_seed_and_the_options_alone() {
    for (options, count) in [("--no-rate", 3000), ("--grade easy", 100), ("--clues 19", 6)] {
        let whole = generate(&format!("-n {count} --seed 5 {options} -j 1")).stdout();
        assert_eq!(generate(&format!("-n {count} --seed 5 {options} -j 5")).stdout(), whole);
        let start = generate(&format!("-n 3 --seed 5 {options} --backend portable")).stdout();
        assert!(whole.starts_with(&start), "{options}");
        assert!(!whole.starts_with(&generate(&format!("--seed 6 {options}")).stdout()));
    }
}

#[test]
fn a_drawn_seed_is_printed_and_repeats_the_run() {
    let run = generate("-n 3 --quiet").run();
    let seed = run.stderr.trim_end().strip_prefix("seed ").unwrap();
    assert_eq!(generate(&format!("-n 3 --seed {seed}")).stdout(), run.stdout);
}

#[test]
fn impossible_requests_are_refused_before_any_file_is_touched() {
    let folder = Folder::with(&[("out.csv", "precious")]);
    for (options, cause) in [
        ("--clues 16", "fewer than 17 clues"),
        ("--size 4 --clues 3", "fewer than 4 clues"),
        ("--clues 26 --symmetry full", "cannot give 26 clues"),
        ("--rating 5.5", "no technique gives a rating of 5.5"),
        ("--technique swordfsh", "did you mean `swordfish`?"),
        ("--clues 26..22", "write the lower end first"),
        ("--size 5", "the sizes are 4, 6, 9 and 16"),
        (&format!("--layout stride --pattern {HARD}"), "give only one"),
    ] {
        folder.kakutei(&format!("generate -o out.csv {options}")).fails_with(cause);
    }
    assert_eq!(folder.names(), ["out.csv"]);
    assert_eq!(folder.text("out.csv"), "precious");
}

#[test]
fn a_short_run_keeps_its_puzzles_and_says_what_is_missing() {
    let run = generate("-n 20 --seed 1 --size 4 --clues 4").run();
    assert_eq!(run.code, 1);
    assert!(run.stderr.contains("7 of 20 puzzles missing"), "{}", run.stderr);
    let forms = kakutei(&["canon", "--output-format", "lines"]).input(run.stdout).stdout();
    assert_eq!(forms.lines().collect::<HashSet<_>>().len(), 13);

    for (options, cause) in [
        ("--size 4 --technique swordfish".to_owned(), "the search gave up"),
        (format!("{HOPELESS} --time-limit 0.2"), "the time limit was reached"),
    ] {
        let run = generate(&format!("-n 2 --seed 1 {options}")).run();
        assert_eq!((run.code, run.stdout.lines().count()), (1, 1));
        assert!(run.stderr.contains(&format!("2 of 2 puzzles missing: {cause}")), "{}", run.stderr);
    }
}

#[test]
fn runs_cut_by_the_time_limit_resume_to_the_unbroken_report() {
    // 6x6 has so few classes that a resumed run must remember the earlier ones.
    let command = "generate -n 1500 --seed 2 --size 6 --clues 34";
    let folder = Folder::with(&[]);
    let mut cuts = 0;
    let limited =
        |cuts| format!("{command} -o out.csv --resume --time-limit {}", 0.002 * cuts as f64);
    while folder.kakutei(&limited(cuts + 1)).run().code == 1 {
        cuts += 1;
    }
    assert!(cuts > 0);
    assert!(folder.text("out.csv") == folder.kakutei(command).stdout());
    assert_eq!(folder.names(), ["out.csv"]);
}

#[cfg(unix)]
#[test]
fn ctrl_c_keeps_the_puzzles_found_so_far() {
    use crate::support::{Run, signal};

    let folder = Folder::with(&[]);
    let child =
        folder.kakutei("generate -n 1000000000 --seed 1 --clues 20 -j 1 -o out.csv").spawn();
    wait_until(|| folder.holds("out.csv.kakutei-part", ",20,"));
    signal(&child, "INT");
    let run = Run::of(child);
    let kept = folder.text("out.csv").lines().count() - 1;
    assert_eq!(run.code, 130);
    let missing = format!("{} of 1000000000 puzzles missing: interrupted", 1_000_000_000 - kept);
    assert!(run.stderr.contains(&missing), "{}", run.stderr);
    assert_eq!(
        folder.text("out.csv"),
        generate(&format!("-n {kept} --seed 1 --clues 20")).stdout()
    );
}

#[test]
fn show_draws_the_puzzle_its_solution_and_its_candidates() {
    let row = Table::parse(&generate("--seed 1").stdout());
    let shown = generate("--seed 1 --show").stdout();
    let sections = Vec::from_iter(shown.trim_end().split("\n\n"));
    let digits = |text: &str| text.replace(|symbol: char| !symbol.is_ascii_digit(), "");
    let drawn = |section: usize, titles| digits(&lines(sections[section].lines().skip(titles)));
    let (puzzle, solution) = (row.column("puzzle")[0], row.column("solution")[0]);

    assert!(sections[0].starts_with(&format!("Puzzle ({} clues, ", row.column("clues")[0])));
    assert_eq!(drawn(0, 2), digits(puzzle));
    assert_eq!(drawn(1, 1), solution);
    assert!(sections[2].starts_with("Candidates") && drawn(2, 1).len() > 200);
    assert!(sections[3].starts_with("Generated in "));
}

#[test]
fn a_used_technique_occurs_and_a_needed_one_cannot_be_done_without() {
    let puzzles = |options: &str| {
        Folder::with(&[])
            .kakutei(&format!("generate -n 4 --seed 1 --output-format lines {options}"))
            .stdout()
    };
    let rated = |options: &[&str], puzzles: &str| {
        Table::parse(&kakutei(&[&["rate"], options].concat()).input(puzzles).stdout())
    };

    let counts =
        rated(&["--with", "counts"], &puzzles("--uses x-wing --uses hidden-pair,naked-triplet"));
    assert!(!counts.column("steps_x_wing").contains(&"0"));
    let mut either =
        counts.column("steps_hidden_pair").into_iter().zip(counts.column("steps_naked_triplet"));
    assert!(either.all(|steps| steps != ("0", "0")));

    let needy = puzzles("--techniques singles,locking,subsets,x-wing --needs x-wing");
    assert_eq!(
        rated(&["--techniques", "singles,locking,subsets"], &needy).column("status"),
        ["above-limit"; 4]
    );
    assert_eq!(
        rated(&["--techniques", "singles,locking,subsets,x-wing"], &needy).column("status"),
        ["ok"; 4]
    );
    kakutei(&["generate", "--needs", "x-wing"]).fails_with("allow fewer with `--techniques`");
    kakutei(&["generate", "--uses", "x-wing", "--grade", "easy"])
        .fails_with("X-Wing rates 3.2 or more");
}
