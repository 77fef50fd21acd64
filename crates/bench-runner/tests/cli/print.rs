//! `kakutei print`. What a PDF tool makes of the book is tested in `tests/pages`.

use std::fs;

use crate::support::{dataset, kakutei};

const SMALL: &str = "1.....2..3.....4\n";

fn svg(input: &str, options: &[&str]) -> String {
    kakutei(&[&["print", "--output-format", "svg"], options].concat()).input(input).stdout()
}

/// The texts of an SVG book that are no single digits.
fn words(svg: &str) -> Vec<&str> {
    let texts = svg.split("</text>").filter_map(|before| Some(before.rsplit_once('>')?.1));
    texts.filter(|text| text.len() > 1).collect()
}

/// Two puzzles, without their ratings.
fn easy_and_extreme() -> String {
    let ladder = fs::read_to_string(dataset("ladder.csv")).unwrap();
    let rated = |er| ladder.lines().find(|row| row.split(',').nth(1) == Some(er)).unwrap();
    format!("{}\n{}\n", &rated("1.2")[..81], &rated("9.0")[..81])
}

#[test]
fn a_book_has_a_title_numbers_grades_and_solutions() {
    let book = svg(&easy_and_extreme(), &["--title", "Two", "--first-number", "7"]);
    let captions = ["No. 7", "Easy", "No. 8", "Extreme"];
    assert_eq!(words(&book), [&["Two"][..], &captions, &["Two", "Solutions"], &captions].concat());

    let book =
        svg(&easy_and_extreme(), &["--ratings", "--no-solutions", "--grade-cutoffs", "1,2,3,10"]);
    assert_eq!(words(&book), ["Sudoku", "No. 1", "Medium 1.2", "No. 2", "Diabolical 9.0"]);
    assert_eq!(words(&svg(SMALL, &["--no-grades", "--no-solutions"])), ["Sudoku", "No. 1"]);
}

#[test]
fn the_grades_of_an_earlier_run_are_kept() {
    let rated = kakutei(&["rate", "--grade-cutoffs", "0.1,0.2,0.3,10"]).input(SMALL).stdout();
    assert_eq!(words(&svg(&rated, &["--no-solutions"])), ["Sudoku", "No. 1", "Diabolical"]);
}

#[test]
fn puzzles_per_page_set_the_page_count() {
    for (per_page, pages) in [("1", 7), ("2", 4), ("4", 2), ("6", 2)] {
        let book = svg(&SMALL.repeat(7), &["--per-page", per_page]);
        assert_eq!(book.matches("id=\"page-").count(), pages + 2);
    }
    assert_eq!(kakutei(&["print", "--per-page", "3"]).input(SMALL).run().code, 2);
}

#[test]
fn a_bad_puzzle_is_named_and_left_out() {
    let input = format!("11..............\n{SMALL}1...............\n");
    let run = kakutei(&["print", "--output-format", "svg", "--no-solutions"]).input(input).run();
    assert_eq!((run.code, words(&run.stdout)), (1, vec!["Sudoku", "No. 1", "Easy"]));
    assert!(run.stderr.contains("line 1: 1 appears twice"), "{run:?}");
    assert!(run.stderr.contains("line 3: more than one solution"), "{run:?}");
}

#[test]
fn a_refused_book_leaves_the_old_file_alone() {
    let dir = tempfile::tempdir().unwrap();
    let refusals = [
        // Unicode has not assigned this code, so no installed font can step in.
        ("book.pdf", "Sudoku \u{3fffd}", SMALL, "cannot draw `\u{3fffd}` (U+3FFFD)"),
        ("book.pdf", "سودوكو", SMALL, "an .svg file can show it"),
        ("book.pdf", "Nothing", "11..............\n", "no puzzle to print"),
        ("book.png", "Sudoku", SMALL, "a .pdf or .svg file"),
    ];
    for (name, title, input, cause) in refusals {
        let path = dir.path().join(name);
        fs::write(&path, "old").unwrap();
        let run =
            kakutei(&["print", "--title", title, "-o", path.to_str().unwrap()]).input(input).run();
        assert!(run.code == 2 && run.stderr.contains(cause), "{run:?}");
        assert_eq!(fs::read_to_string(path).unwrap(), "old");
    }
    assert_eq!(words(&svg(SMALL, &["--title", "数独"]))[0], "数独");
}
