//! `kakutei print`. What a PDF tool makes of the book is tested in `tests/pages`.

mod book;
mod examples;
mod images;
mod settings;
mod worksheet;

use std::fs;

use crate::support::{dataset, kakutei};

const SMALL: &str = "1.....2..3.....4\n";

fn svg(input: &str, options: &[&str]) -> String {
    kakutei(&[&["print", "--output-format", "svg"], options].concat()).input(input).stdout()
}

fn texts(svg: &str) -> impl Iterator<Item = &str> {
    svg.split("<text ").skip(1).filter_map(|rest| rest.split(['>', '<']).nth(1))
}

/// The texts of an SVG book that are no single digits.
fn words(svg: &str) -> Vec<&str> {
    texts(svg).filter(|text| text.len() > 1).collect()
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

#[test]
fn an_inputs_own_grades_are_printed_unless_cutoffs_are_given() {
    let table = format!("Grade,puzzle\nLeicht,{SMALL}hard,{SMALL},{SMALL}");
    let grades = |input: &str, options: &[&str]| {
        let book = svg(input, &[&["--no-solutions"], options].concat());
        Vec::from_iter(words(&book).into_iter().skip(2).step_by(2)).join(", ")
    };
    assert_eq!(grades(&table, &[]), "Leicht, Hard, Easy");
    assert_eq!(grades(&table, &["--ratings"]), "Leicht 1.2, Hard 1.2, Easy 1.2");
    assert_eq!(grades(&table, &["--grade-cutoffs", "6,7,8,9"]), "Easy, Easy, Easy");
    let rated = kakutei(&["rate"]).input(table).stdout();
    assert_eq!(grades(&rated, &[]), "Leicht, Easy, Easy");
}

#[test]
fn puzzles_with_one_solution_grid_get_a_warning() {
    let two = easy_and_extreme();
    let twin =
        kakutei(&["morph", "--seed", "1", "--output-format", "lines"]).input(&two[..82]).stdout();
    let print =
        |input: String| kakutei(&["print", "--output-format", "svg", "-q"]).input(input).run();
    let run = print(two.clone() + &twin);
    assert_eq!(run.code, 0);
    assert!(run.stderr.contains("line 3: puzzles 1 and 3 have the same solution grid"), "{run:?}");
    assert_eq!(print(two + SMALL + SMALL).stderr, "");
}

#[test]
fn a_book_too_large_for_memory_keeps_every_puzzle_in_order() {
    let book = svg(
        &SMALL.repeat(7000),
        &["--no-grades", "--per-page", "12", "--solutions-per-page", "12"],
    );
    let numbers =
        words(&book).into_iter().filter_map(|word| word.strip_prefix("No. ")?.parse().ok());
    assert!(numbers.map(|number: u32| number).eq((1..=7000).chain(1..=7000)));
}
