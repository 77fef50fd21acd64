//! `kakutei solve`, and boards of other sizes.

use crate::fixtures::*;
use crate::support::kakutei;

/// A valid full grid with boxes of this height and width.
fn full_grid(height: usize, width: usize) -> String {
    let side = height * width;
    let value = |row: usize, column: usize| (row * width + row / height + column) % side;
    let symbol = |cell| char::from(b"123456789ABCDEFG"[value(cell / side, cell % side)]);
    (0..side * side).map(symbol).collect()
}

#[test]
fn a_solution_is_given_only_if_it_is_the_only_one() {
    let two_clues = format!("{:.<81}", "12");
    let run =
        kakutei(&["solve"]).input(lines([&MEDIUM.replace('.', "0"), AMBIGUOUS, &two_clues])).run();
    let report = Table::parse(&run.stdout);
    assert_eq!(run.code, 1);
    assert_eq!(report.header.join(","), "puzzle,status,solution,line,reason");
    assert_eq!(report.column("puzzle"), [MEDIUM, AMBIGUOUS, &two_clues]);
    assert_eq!(report.column("status"), ["ok", "multiple-solutions", "multiple-solutions"]);

    let [solution, "", ""] = report.column("solution")[..] else { panic!("{}", run.stdout) };
    assert!(MEDIUM.chars().zip(solution.chars()).all(|(clue, digit)| clue == '.' || clue == digit));
    let grid: kakutei_core::Grid = solution.parse().unwrap();
    assert!(grid.is_full() && grid.clash().is_none());
}

#[test]
fn bare_lines_keep_one_line_for_each_record() {
    let run =
        kakutei(&["solve", "--output-format", "lines"]).input(lines([CLASHING, MEDIUM])).run();
    assert_eq!((run.code, run.stdout), (1, lines([CLASHING, &solution_of(MEDIUM)])));
}

#[test]
fn rows_are_the_same_with_and_without_the_shortcut_for_plain_ones() {
    let wrong = format!("{MEDIUM} {}", solution_of(HARD));
    let input = lines([MEDIUM, CLASHING, &solution_of(HARD), &wrong, HARD]);
    let folder = Folder::with(&[("a.txt", &input), ("b.txt", &input)]);
    for inputs in ["a.txt", "a.txt b.txt"] {
        for (format, clues) in [("csv", ",25,"), ("jsonl", ",\"clues\":25,")] {
            let solve = |with| {
                folder.kakutei(&format!("solve {inputs} --output-format {format} {with}")).run()
            };
            let (plain, longer) = (solve("-q"), solve("--with=clues"));
            assert_eq!(
                plain.stdout.lines().last().unwrap(),
                longer.stdout.lines().last().unwrap().replace(clues, ",")
            );
            assert!(plain.stdout.contains("solved") && plain.stdout.contains("does not fit"));
        }
    }
}

#[test]
fn solutions_are_counted_up_to_the_limit() {
    let input = lines([AMBIGUOUS, &".".repeat(81), MEDIUM, CLASHING]);
    let run = kakutei(&["solve", "--count", "1000"]).input(input).run();
    assert_eq!(Table::parse(&run.stdout).column("solutions"), ["26", "1000", "1", "0"]);
    let run = kakutei(&["solve", &".".repeat(16), "--count", "1000"]).run();
    assert_eq!(Table::parse(&run.stdout).column("solutions"), ["288"]);
}

#[test]
fn one_file_may_mix_sizes() {
    let solutions =
        [(2, 2), (4, 4), (3, 3), (2, 3)].map(|(height, width)| full_grid(height, width));
    let input = lines(solutions.iter().map(|solution| solution.replace('1', ".")));
    let solved = Table::parse(&kakutei(&["solve"]).input(&*input).stdout());
    assert_eq!(solved.column("solution"), solutions);
    let rated = Table::parse(&kakutei(&["rate"]).input(&*input).stdout());
    assert_eq!(rated.column("clues"), ["12", "240", "72", "30"]);
    assert_eq!(rated.column("er"), ["1.0"; 4]);

    let run = kakutei(&["canon"]).input(input).run();
    assert_eq!(Table::parse(&run.stdout).column("status"), ["ok", "unsupported", "ok", "ok"]);
    assert!(
        run.code == 1 && run.stderr.contains("line 2: the minlex form is not offered for 16x16")
    );
}

#[test]
fn pencil_marks_with_an_empty_cell_have_no_solution() {
    let marks = format!("123456789.........{}", "123456789".repeat(79));
    let report = Table::parse(&kakutei(&["solve"]).input(marks).run().stdout);
    assert_eq!(report.column("status"), ["no-solution"]);
    assert!(report.column("reason")[0].contains("r1c2"));
}
