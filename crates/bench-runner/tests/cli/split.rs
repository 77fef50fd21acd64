//! `kakutei split`.

use std::collections::{HashMap, HashSet};

use crate::fixtures::*;

/// `in.csv` has three forms of each of some puzzles, far apart, with their `parent`.
fn with_copies() -> Folder {
    let folder = Folder::with(&[("first", &lines(&quick_reference().column("puzzle")[..400]))]);
    folder.kakutei("morph first -n 3 --seed 1 -o copies.csv").stdout();
    folder.kakutei("select copies.csv --sort puzzle -o in.csv").stdout();
    folder
}

fn share(parts: &[&str], name: &str) -> f64 {
    parts.iter().filter(|&&part| part == name).count() as f64 / parts.len() as f64
}

#[test]
fn equivalent_puzzles_stay_together_and_the_shares_hold() {
    let folder = with_copies();
    let split = |more: &str| {
        folder.kakutei(&format!("split in.csv --fractions 0.8,0.1,0.1 {more}")).stdout()
    };
    let report = Table::parse(&split("--seed 1"));
    let parts = report.column("split");
    let pairs = HashSet::<_>::from_iter(report.column("parent").into_iter().zip(&parts));
    assert_eq!((parts.len(), pairs.len()), (1200, 400));
    for (name, fraction) in [("train", 0.8), ("validation", 0.1), ("test", 0.1)] {
        assert!((share(&parts, name) - fraction).abs() < 0.02, "{name}");
    }
    assert_eq!(split("--seed 1 -j 1"), split("--seed 1 -j 3"));
    assert_ne!(split("--seed 1"), split("--seed 2"));
}

#[test]
fn puzzles_of_one_grid_stay_together_on_request() {
    let folder = Folder::with(&[]);
    let solution = solution_of(HARD);
    let fuller = (0..81)
        .filter(|&at| &HARD[at..=at] == ".")
        .map(|at| [&HARD[..at], &solution[at..=at], &HARD[at + 1..]].concat());
    folder.write("in", lines(fuller));
    let parts = |by| {
        let report =
            folder.kakutei(&format!("split in --fractions 50,50 --seed 1 --by {by}")).stdout();
        HashSet::<_>::from_iter(Table::parse(&report).column("split")).len()
    };
    assert_eq!((parts("puzzle"), parts("solution")), (2, 1));
}

#[test]
fn each_grade_is_split_by_the_fractions() {
    let folder = with_copies();
    folder.kakutei("rate first -o rated.csv").stdout();
    let split = |name| {
        Table::parse(
            &folder
                .kakutei(&format!("split {name} --fractions 75,25 --seed 1 --stratify grade"))
                .stdout(),
        )
    };
    let (report, mut by_grade) = (split("first"), HashMap::<_, Vec<_>>::new());
    assert_eq!(report.column("split"), split("rated.csv").column("split"));
    for (grade, part) in report.column("grade").into_iter().zip(report.column("split")) {
        by_grade.entry(grade).or_default().push(part);
    }
    assert!(by_grade.len() > 2);
    for parts in by_grade.values() {
        assert!((share(parts, "test") - 0.25).abs() * (parts.len() as f64) < 1.0);
    }
}

#[test]
fn each_part_can_have_a_file_and_no_row_is_lost() {
    let folder =
        Folder::with(&[("in", &lines([MEDIUM, "broken 1....", CLASHING, HARD, AMBIGUOUS]))]);
    let command = "split in --format lines --fractions 0.5,0.5 --names a,b --seed 1";
    let whole = Table::parse(&folder.kakutei(command).run().stdout);
    assert_eq!(folder.kakutei(&format!("{command} -o {{split}}.csv")).run().code, 1);
    let mut rows =
        [Table::parse(&folder.text("a.csv")).rows, Table::parse(&folder.text("b.csv")).rows]
            .concat();
    rows.sort_by_key(|row| whole.rows.iter().position(|known| known == row));
    assert_eq!((rows.len(), rows), (5, whole.rows));
    folder.kakutei("split in --fractions 0.5,0.4").fails_with("add up to 1");
    folder.kakutei("split in --fractions 0.5,0.5 --names a").fails_with("2 different names");
    folder.kakutei("split in --fractions 0.5,0.5 --stratify day").fails_with("no column `day`");
}
