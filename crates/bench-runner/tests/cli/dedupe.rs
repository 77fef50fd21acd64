//! `kakutei canon` and `kakutei dedupe`.

use kakutei_core::{Grid, Nine, Random, Shape, Sixteen, Transform, canonical};

use crate::fixtures::*;
use crate::support::kakutei;

fn isomorph<S: Shape>(puzzle: &str, seed: u64) -> String {
    let grid: Grid<S> = puzzle.parse().unwrap();
    Transform::random(&mut Random::new(seed, 0)).apply(&grid).to_string()
}

#[test]
fn isomorphs_have_one_form() {
    let input = lines((0..20).map(|seed| isomorph::<Nine>(HARD, seed)));
    let form = canonical(&HARD.parse::<Grid>().unwrap()).unwrap().to_string();
    assert_eq!(
        Table::parse(&kakutei(&["canon"]).input(&*input).stdout()).column("canonical"),
        [&form; 20]
    );
    assert_eq!(
        kakutei(&["canon", "--output-format", "lines"]).input(input).stdout(),
        lines([&form; 20])
    );
}

#[test]
fn the_first_of_each_class_is_kept_and_so_is_every_bad_row() {
    let reference = quick_reference();
    let firsts = [&reference.column("puzzle")[..], &[CLASHING]].concat();
    let copies = (0..).zip(&firsts).map(|(seed, puzzle)| isomorph::<Nine>(puzzle, seed));
    let copies: Vec<_> = copies.collect();
    let run = kakutei(&["dedupe", "-j", "3"]).input(lines(&firsts) + &lines(&copies)).run();
    assert_eq!(run.code, 1);
    assert_eq!(
        Table::parse(&run.stdout).column("puzzle"),
        [&firsts[..], &[copies.last().unwrap()]].concat()
    );
}

#[test]
fn another_collections_puzzles_are_dropped_reported_or_marked() {
    let [medium, hard] = [MEDIUM, HARD].map(|puzzle| isomorph::<Nine>(puzzle, 1));
    let test = format!("id,puzzle\na,{HARD}\nb,{medium}\nc,{hard}\n");
    let folder = Folder::with(&[("train.txt", &lines([NESTED, MEDIUM])), ("test.csv", &test)]);
    let dedupe = |option: &str| {
        Table::parse(
            &folder.kakutei(&format!("dedupe test.csv --against train.txt {option}")).stdout(),
        )
    };
    assert_eq!(dedupe("--quiet").column("id"), ["a"]);
    assert_eq!(dedupe("--report").column("id"), ["b", "c"]);
    assert_eq!(dedupe("--mark").column("duplicate_of"), ["", "train.txt:2", "test.csv:2"]);
    let summary = folder.kakutei("dedupe test.csv --against train.txt").run().stderr;
    assert!(summary.contains("1 puzzle found in train.txt"), "{summary}");
}

#[test]
fn puzzles_without_a_minlex_form_are_compared_too() {
    let large = format!("{:.<256}", "12.4...8.A....G.5...1..2....C......9");
    let other = large.replace('9', "8");
    let marks = |cells: [&str; 2]| cells.concat() + &"123456789".repeat(79);
    let (pair, relabelled) = (marks(["12.......", "1.3......"]), marks([".......89", "...4...8."]));
    let apart = marks(["12.......", "..34....."]);
    let input = [&large, &pair, &isomorph::<Sixteen>(&large, 1), &other, &relabelled, &apart];
    let kept = kakutei(&["dedupe", "--output-format", "lines"]).input(lines(input)).stdout();
    assert_eq!(kept, lines([&large, &pair, &other, &apart]));
}
