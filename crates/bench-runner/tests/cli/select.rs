//! `kakutei select`.

use crate::fixtures::*;
use crate::support::dataset;

fn rated() -> (Folder, Table) {
    let text = std::fs::read_to_string(dataset("natural.csv")).unwrap();
    (Folder::with(&[("in.csv", &text)]), Table::parse(&text))
}

fn number(text: &str) -> f64 {
    text.parse().unwrap()
}

#[test]
fn the_top_is_the_start_of_a_stable_sort() {
    let (folder, mut table) = rated();
    table.rows.retain(|row| number(&row[1]) <= 7.2);
    table.rows.sort_by(|a, b| {
        (number(&b[1]), number(&a[2])).partial_cmp(&(number(&a[1]), number(&b[2]))).unwrap()
    });
    for (top, threads) in [(0, 1), (7, 1), (700, 3), (99_999, 2)] {
        let arguments =
            format!("select in.csv --rating ..7.2 --sort ER,ep:asc --top {top} -j {threads}");
        let chosen = Table::parse(&folder.kakutei(&arguments).stdout());
        assert_eq!(chosen.header, table.header);
        assert!(chosen.rows == table.rows[..top.min(table.rows.len())], "{top}");
    }
    folder.kakutei("select in.csv --sort colour").fails_with("no column `colour`");
    folder
        .kakutei("select in.csv --scale hodoku --level hard")
        .fails_with("no ratings on the hodoku scale");
}

#[test]
fn a_sample_depends_on_its_seed_alone_and_keeps_the_order() {
    let (folder, table) = rated();
    let sample = |rest: &str| {
        Table::parse(&folder.kakutei(&format!("select in.csv --sample 200 {rest}")).stdout()).rows
    };
    let first = sample("--seed 1 -j 1");
    assert!(first == sample("--seed 1 -j 3") && first != sample("--seed 2"));
    let places = Vec::from_iter(
        first.iter().map(|row| table.rows.iter().position(|other| other == row).unwrap()),
    );
    assert!(places.len() == 200 && places.is_sorted() && (4000..6000).contains(&places[100]));
}

#[test]
fn rows_come_back_as_they_were_rated() {
    let folder = Folder::with(&[("in.txt", &lines([MEDIUM, AMBIGUOUS, &HARD[1..], HARD]))]);
    let rated = folder.kakutei("rate in.txt --scale hodoku,se").run().stdout;
    assert_eq!(folder.kakutei("select").input(&*rated).stdout(), rated);
    for options in [
        "--level medium",
        "--scale se --grade medium",
        "--technique lc1",
        "--sort hodoku_score:asc --top 1",
    ] {
        let chosen = folder
            .kakutei(&format!("select {options} --output-format lines"))
            .input(&*rated)
            .stdout();
        assert_eq!(chosen, lines([MEDIUM]), "{options}");
    }
}

#[test]
fn forum_lines_keep_their_ratings_and_names() {
    let folder = Folder::with(&[(
        "in.txt",
        &format!("{MEDIUM} ED=9.0/1.2/1.2 one\n{HARD} ED=10.5/1.2/1.2 two\n"),
    )]);
    assert_eq!(
        Table::parse(&folder.kakutei("select in.txt --rating 9.. --sort er").stdout())
            .column("name"),
        ["two", "one"]
    );
    let rated = Table::parse(&folder.kakutei("rate in.txt --published").stdout());
    assert_eq!(
        [rated.column("published_er"), rated.column("er")],
        [["9.0", "10.5"], ["2.0", "4.5"]]
    );
}

#[test]
fn replacing_adds_no_column_twice_and_hides_no_bad_row() {
    let folder = Folder::with(&[("in.txt", &lines([MEDIUM, AMBIGUOUS]))]);
    let rated = folder.kakutei("rate in.txt").run().stdout;
    let replaced =
        |command: &str| folder.kakutei(&format!("{command} --replace")).input(&*rated).run().stdout;
    assert_eq!(replaced("dedupe"), rated);
    let again = Table::parse(&replaced("rate --techniques naked-single"));
    assert_eq!(again.header, Table::parse(&rated).header);
    assert_eq!(
        [again.column("status"), again.column("er")],
        [["above-limit", "multiple-solutions"], ["", ""]]
    );
}
