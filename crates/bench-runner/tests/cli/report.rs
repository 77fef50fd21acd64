//! `kakutei report`. How the page looks in a browser is tested in `tests/pages`.

use std::fs;

use crate::fixtures::{AMBIGUOUS, CLASHING, MEDIUM, UNSOLVABLE, lines};
use crate::support::{dataset, kakutei};

const SMALL: &str = "1.....2..3.....4";

fn report(ratings: &str, options: &[&str]) -> String {
    kakutei(&[&["report"], options].concat()).input(ratings).stdout()
}

/// The text of a section, with single spaces where the tags were.
fn section(page: &str, id: &str) -> String {
    let (_, rest) = page.split_once(&format!("id=\"{id}\"")).unwrap_or_else(|| panic!("no {id}"));
    let pieces = rest[..rest.find("</section>").unwrap()].split('<');
    let texts = pieces.filter_map(|piece| Some(piece.split_once('>')?.1));
    texts.flat_map(str::split_whitespace).collect::<Vec<_>>().join(" ")
}

#[track_caller]
fn assert_shows(page: &str, id: &str, text: &str) {
    let shown = section(page, id);
    assert!(shown.contains(text), "`{text}` is not in: {shown}");
}

#[test]
fn the_figures_are_those_of_the_rows() {
    let ratings = fs::read_to_string(dataset("ladder.csv")).unwrap();
    let rows: Vec<Vec<_>> = ratings.lines().skip(1).map(|row| row.split(',').collect()).collect();
    let count = |column: usize, value| rows.iter().filter(|row| row[column] == value).count();
    let page = report(&ratings, &[]);
    assert_shows(&page, "totals", "Rows 2,147 Rated 2,147 Bad rows 0");
    assert_shows(&page, "totals", "Highest rating 9.0");
    assert_shows(&page, "ratings", &format!("rated 7.2: {} ", count(1, "7.2")));
    assert_shows(&page, "ratings", &format!("extreme {} ", count(1, "9.0")));
    assert_shows(&page, "techniques", &format!("Swordfish 3.8 {} ", count(4, "Swordfish")));
    let hardest = rows.iter().filter(|row| row[1] == "9.0").take(8);
    hardest.for_each(|row| assert_shows(&page, "hardest", row[0]));
    assert!(!page.contains("id=\"timings\""));
}

#[test]
fn more_rows_make_no_larger_page_and_threads_no_other() {
    let ratings = fs::read_to_string(dataset("ladder.csv")).unwrap();
    let (header, rows) = ratings.split_once('\n').unwrap();
    let many = format!("{header}\n{}", rows.repeat(20));
    let page = report(&many, &["--threads", "3"]);
    assert_eq!(page, report(&many, &["--threads", "1"]));
    assert_shows(&page, "totals", "Rows 42,940");
    assert!(page.len() < report(&ratings, &[]).len() * 21 / 20 && page.len() < 200_000);
}

#[test]
fn bad_rows_are_counted_by_cause_and_times_are_shown() {
    let puzzles = format!("{SMALL}\n11..............\n2...2...........\n1...............\n");
    for format in ["csv", "jsonl"] {
        let rate = kakutei(&["rate", "--with", "time", "--output-format", format]);
        let page = report(&rate.input(&*puzzles).run().stdout, &[]);
        assert_shows(&page, "totals", "Rows 4 Rated 1 Bad rows 3");
        assert_shows(
            &page,
            "problems",
            "invalid 2 1 appears twice in row 1 (r1c1 and r1c2) line 2",
        );
        assert_shows(&page, "problems", "multiple-solutions 1 more than one solution");
        assert_shows(&page, "timings", "Median");
    }
}

#[test]
fn our_columns_are_found_behind_the_users_own() {
    let table = format!("id,puzzle,er,status\n<b>7</b>,{SMALL},9.9,draft\n");
    let page = report(&kakutei(&["rate"]).input(table).stdout(), &[]);
    assert_shows(&page, "totals", "Bad rows 0 Median rating 1.2");
    assert_shows(&page, "hardest", "id &#60;b&#62;7&#60;/b&#62; er 9.9 status draft");
}

#[test]
fn a_row_that_cannot_be_read_is_reported() {
    let run = kakutei(&["report"]).input(format!("puzzle,er\n{SMALL},1.2\n{SMALL},high\n")).run();
    assert!(
        run.code == 1 && run.stderr.contains("line 3: `high` is not a rating"),
        "{}",
        run.stderr
    );
    assert_shows(&run.stdout, "problems", "unreadable 1");
}

#[test]
fn another_table_of_ratings_is_read_and_its_gaps_are_listed() {
    let page = report(&format!("Puzzle;ER\n{SMALL};1,2\n{SMALL};\n"), &[]);
    assert_shows(&page, "totals", "Rows 2 Rated 1 Bad rows 0 Median rating 1.2");
    assert_shows(&page, "problems", "ok 1 the row has no rating standard input: line 3");
}

#[test]
fn a_report_without_ratings_still_makes_a_page() {
    let header_only = "puzzle,status,clues,er,ep,ed,technique,grade\n";
    assert_shows(&report(header_only, &[]), "totals", "Rows 0");
    let solved = kakutei(&["solve"]).input(SMALL).stdout();
    assert_shows(&report(&solved, &[]), "totals", "Rows 1 Rated 0 Bad rows 0");
}

#[test]
fn bare_puzzles_are_refused_with_advice() {
    let run = kakutei(&["report"]).input(SMALL).run();
    assert!(run.code == 2 && run.stderr.contains("kakutei rate"), "{run:?}");
}

#[test]
fn a_command_that_does_not_solve_hides_no_bad_row() {
    let rated =
        kakutei(&["rate"]).input(lines([MEDIUM, AMBIGUOUS, UNSOLVABLE, CLASHING])).run().stdout;
    let mut report = rated;
    for command in ["dedupe", "canon", "rate"] {
        report = kakutei(&[command]).input(report).run().stdout;
        let page = kakutei(&["report"]).input(&*report).stdout();
        assert!(
            page.contains("<dt>Bad rows</dt><dd>3</dd>") && page.contains("exactly 26"),
            "{command}"
        );
    }
}
