//! `kakutei serate`.

use std::fs;

use crate::fixtures::*;
use crate::support::{Call, dataset, kakutei};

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

#[test]
fn pearl_and_diamond_take_a_value_and_swallow_nothing() {
    for flag in ["-d1", "-p1", "--pearl=1", "--diamond=true", "-d", "-dp"] {
        assert_eq!(kakutei(&["serate", flag, HARD]).stdout(), "20.0/1.2/1.2\n", "{flag}");
    }
    let folder = Folder::with(&[("in.txt", HARD)]);
    folder
        .kakutei("serate -d x --input=in.txt")
        .fails_with("`x` is neither an option nor a puzzle");
}

/// Rated 5.5 on Sukaku Explainer's scale.
const WING: &str =
    "..371........36.58...8...1...8....49.72...56.43....8...4...7...28.96........826..";

fn sukaku(arguments: &[&str]) -> Call {
    kakutei(&[&["serate", "--scale", "sukaku"], arguments].concat())
}

#[test]
fn sukaku_explainers_tokens_give_its_ratings_and_names() {
    for (set, option) in [("techniques", "-t0"), ("revised", "--revisedRating=1")] {
        let reference = fs::read_to_string(dataset(&format!("sukaku/{set}.csv"))).unwrap();
        let rows = reference.split_once('\n').unwrap().1;
        let input = lines(rows.lines().map(|row| &row[..81]));
        assert_eq!(sukaku(&[option, "--format=%g,%r,%p,%d,%R"]).input(input).stdout(), rows);
    }
    let names = "--format=%S %T %U%t%P%l%i";
    let expected = format!("WXY126 HS HS\tHidden Single\n{}\n", solution_of(WING));
    assert_eq!(sukaku(&[names, WING]).stdout(), expected);
    assert_eq!(sukaku(&["-f%r %R %S", &solution_of(WING)]).stdout(), "0.0 No solution O\n");
    assert_eq!(sukaku(&["-V"]).stdout(), "1.18.1\n");
    assert!(sukaku(&["-f", "", "-T", WING]).stdout().starts_with("totalTime: "));
}

#[test]
fn the_step_formats_follow_the_steps_up_to_the_one_that_is_no_pearl() {
    let formats = ["-s%n", "-b%i", "-a%r %S %s", "-f%r %R %i"];
    let output = sukaku(&[&formats[..], &["-p", MEDIUM]].concat()).stdout();
    let printed = Vec::from_iter(output.lines());
    assert_eq!(printed[..3], ["1", MEDIUM, "1.2 HS Hidden Single: r1c5=6"]);
    let last = "5.1762.9.6..8..4.....3...6..6.4.8.....8.......13...8.21....3...7..68..5.3..17....";
    let ending = ["1.5 HS Hidden Single: r9c1=3", &format!("20.0 Beyond solver {last}")];
    assert_eq!(printed[printed.len() - 2..], ending);
}

#[test]
fn a_line_of_pencil_marks_carries_on_from_its_position() {
    let steps = sukaku(&["-a%m %r", "-f", "", WING]).stdout();
    let steps = Vec::from_iter(steps.lines());
    let wing = steps.iter().position(|step| step.ends_with("5.5")).unwrap();
    let rated = sukaku(&["-f%r/%d %D", steps[wing - 1]]).stdout();
    assert_eq!(rated, "5.5/5.5 WXYZ-Wing 126\n");
}

#[test]
fn techs_switches_rules_off() {
    let without_wxyz = "--techs=1111111111010111011111011011100111100111111111";
    let name = sukaku(&[without_wxyz, "-f%R", WING]).stdout();
    assert!(!name.starts_with("WXYZ") && !name.starts_with("Beyond"), "{name}");
    let hidden_singles = format!("{:0<46}", 1);
    assert_eq!(sukaku(&["-~", &hidden_singles, WING]).stdout(), "20.0/1.2/1.2\n");
}

#[test]
fn what_is_not_supported_is_refused_by_name() {
    let all_rules = format!("--techs={:1<46}", "");
    for (argument, name) in [
        ("--batch=1", "--batch"),
        ("-P2", "--FCPlus"),
        ("--isX=1", "--isX"),
        ("-U0", "--islkSudokuURUL"),
        ("-S", "--showArguments"),
        ("-a%h", "%h"),
        ("-s%M", "%M"),
        ("--techs=1", "46 characters"),
        (&all_rules, "place 11"),
    ] {
        sukaku(&[argument, WING]).fails_with(name);
    }
    assert_eq!(sukaku(&["--batch=0", "--isBlocks=1", WING]).stdout(), "5.5/1.2/1.2\n");
    kakutei(&["serate", "-a%r", WING]).fails_with("add --scale sukaku");
    kakutei(&["serate", "--scale", "hodoku", WING]).fails_with("no hodoku scale");
    kakutei(&["serate", "--scale", "exchange", "-N1", WING]).fails_with("contradicts");
}
