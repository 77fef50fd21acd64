//! `kakutei serate`.

use std::fs;

use crate::fixtures::*;
use crate::support::{dataset, kakutei};

#[test]
fn every_spelling_of_the_options_gives_serates_lines() {
    let input = format!("{MEDIUM} first\r\ntoo short\n{}\n", HARD.replace('.', "x"));
    let folder = Folder::with(&[("in.txt", &input), ("out.txt", "an older and much longer text")]);
    let ratings = "2.0/1.2/1.2\n4.5/1.2/1.2\n";
    for source in ["-i in.txt", "-iin.txt", "--in=in.txt", "--input=in.txt ignored", "-i -", "-o -"]
    {
        assert_eq!(folder.kakutei(&format!("serate {source}")).input(&*input).stdout(), ratings);
    }
    assert_eq!(kakutei(&["serate", "--", MEDIUM, "-p", HARD]).stdout(), ratings);
    assert_eq!(kakutei(&["serate", MEDIUM, "-p", HARD]).stdout(), ratings);
    assert_eq!(folder.kakutei("serate --input=in.txt --out=out.txt").stdout(), "");
    assert_eq!(folder.text("out.txt"), ratings);

    let run = folder.kakutei("serate -fx -f -%n:%g;%r -i in.txt").run();
    assert_eq!(run.stdout, format!("-1:{MEDIUM} first;2.0\n-2:{};4.5\n", HARD.replace('.', "x")));
    assert!(run.code == 0 && run.stderr.contains("1 line of under 81 characters"));
}

#[test]
fn pearl_and_diamond_let_only_gems_through_and_the_later_flag_wins() {
    let mut reference = Table::parse(&fs::read_to_string(dataset("ladder.csv")).unwrap());
    // At 4.7 and 4.9, and for chains, serate's comparison of unrounded ratings shows.
    reference.rows.retain(|row| row[1].parse::<f64>().unwrap() < 4.7);
    let input = lines(reference.column("puzzle"));
    for (flags, needs_ed) in [(["-d", "-p"], false), (["--pearl", "--diamond"], true)] {
        let output = kakutei(&[&["serate"], &flags[..]].concat()).input(&*input).stdout();
        let expected = reference.rows.iter().map(|row| match (&row[1], &row[2], &row[3]) {
            (_, ep, ed) if needs_ed && ep != ed => format!("20.0/0.0/{ed}"),
            (er, ep, ed) if er != ep => format!("20.0/{ep}/{ed}"),
            (er, ep, ed) => format!("{er}/{ep}/{ed}"),
        });
        assert_eq!(output, lines(expected));
    }
    assert_eq!(kakutei(&["serate", "-p", NESTED]).stdout(), "20.0/1.2/1.2\n");
}

#[test]
fn improper_puzzles_end_at_once_with_a_warning() {
    let solution = solution_of(MEDIUM);
    let clashing = format!("{}{}.", &solution[1..2], &solution[1..80]);
    let input = lines([&".".repeat(81), UNSOLVABLE, &clashing, &solution]);
    let run = kakutei(&["serate"]).input(input).run();
    assert_eq!(
        (run.code, &run.stdout[..]),
        (0, "20.0/0.0/0.0\n20.0/1.2/1.2\n1.0/1.0/1.0\n0.0/0.0/0.0\n")
    );
    assert!(
        run.stderr
            .starts_with("puzzle 1: more than one solution\npuzzle 2: no solution\npuzzle 3: ")
    );
}

#[test]
fn an_archive_is_not_taken_for_lines() {
    let folder = Folder::with(&[]);
    folder.kakutei(&format!("solve {MEDIUM} -o in.gz")).stdout();
    folder.kakutei("serate -i in.gz").fails_with("in.gz: line 1: this is no plain text");
}

#[test]
fn manual_version_and_faults_have_serates_streams_and_statuses() {
    assert_eq!(kakutei(&["serate", "-V"]).stdout(), "1.2.1.3\n");
    assert!(kakutei(&["serate", "--help"]).stdout().contains("--pearl"));
    for (argument, text) in
        [("-m", "--pearl"), ("-h", "<html>"), ("-x", "Usage"), ("-iabsent", "absent")]
    {
        kakutei(&["serate", argument]).fails_with(text);
    }
}
