//! `kakutei explain`.

mod checker;
mod groups;
mod hints;
mod hodoku;
mod pattern;
mod position;
mod reference;
mod sets;
mod transcript;

use std::fs;

use serde_json::{Value, json};

use crate::support::kakutei;

const MEDIUM: &str =
    "5.17.2.9.6.....4.....3...6..6.4.......8.......13...8.2.....3...7..68..5....17....";
const AMBIGUOUS: &str =
    "........2.2..5.8.1......3..7.4.9........8541.....37...18....9....7..9...2...4..58";
const CLASHING: &str =
    ".99..5.1.85.4....2432......1...69.83.9.....6.62.71...9......1945....4.37.4.3..6..";
const UNSOLVABLE: &str =
    "8512...7.......6..6.78....2..21......3.....5..1..29.63..8....9....9....5....3....";
const SMALL: &str = "1.....2..3.....4";

fn explain(arguments: &[&str]) -> String {
    kakutei(&[&["explain"], arguments].concat()).stdout()
}

fn as_json(arguments: &[&str]) -> (i32, Value) {
    let run = kakutei(&[&["explain", "--json"], arguments].concat()).run();
    (run.code, serde_json::from_str(&run.stdout).unwrap())
}

#[test]
fn runs_of_singles_are_folded_unless_asked_for() {
    insta::assert_snapshot!("folded", explain(&[MEDIUM]));
    assert_eq!(transcript::steps(&explain(&[MEDIUM, "--singles"])).len(), 58);
}

#[test]
fn a_hint_is_one_step_and_may_show_the_candidates() {
    insta::assert_snapshot!("hint", explain(&[MEDIUM, "--next", "--candidates"]));
}

#[test]
fn a_folded_run_shows_its_candidates_once() {
    insta::assert_snapshot!("folded-candidates", explain(&[SMALL, "--candidates"]));
}

#[test]
fn with_few_techniques_it_shows_where_it_is_stuck() {
    insta::assert_snapshot!("stuck", explain(&[MEDIUM, "--techniques", "naked-single"]));
    let (code, data) = as_json(&[MEDIUM, "--techniques", "naked-single"]);
    assert_eq!((code, &data["status"], &data["er"]), (0, &json!("above-limit"), &Value::Null));
}

#[test]
fn colour_follows_the_option_and_the_environment() {
    let reds = |option: &[&str], variables: &[&str]| {
        let call = kakutei(&[&["explain", SMALL], option].concat());
        let output = variables.iter().fold(call, |call, name| call.env(name, "1")).stdout();
        assert_eq!(output.contains('\x1b'), output.contains("\x1b[31m"));
        output.matches("\x1b[31m").count()
    };
    assert_eq!(reds(&[], &[]), 0);
    assert_eq!(reds(&["--color", "always"], &[]), 12);
    assert_eq!(reds(&[], &["CLICOLOR_FORCE"]), 12);
    assert_eq!(reds(&[], &["CLICOLOR_FORCE", "NO_COLOR"]), 0);
}

#[test]
fn a_contradiction_names_its_cell_or_house() {
    let broken = [
        (CLASHING, "invalid", "9 appears twice in row 1 (r1c2 and r1c3)", 2),
        (UNSOLVABLE, "no-solution", "box 1 has no place left for 3", 9),
        ("123........4....", "no-solution", "r1c4 has no candidate left", 1),
    ];
    for (puzzle, status, cause, cells) in broken {
        for option in ["--singles", "--next"] {
            let run = kakutei(&["explain", puzzle, option]).run();
            assert!(run.code == 1 && run.stdout.contains(cause), "{run:?}");
        }
        let (_, data) = as_json(&[puzzle]);
        assert_eq!(
            (&data["status"], &data["contradiction"]["text"]),
            (&json!(status), &json!(cause))
        );
        assert_eq!(data["contradiction"]["cells"].as_array().unwrap().len(), cells);
    }
}

#[test]
fn an_ambiguous_puzzle_gets_no_rating_and_no_step_that_presumes_one_solution() {
    // Without the guard, a unique rectangle would pick one of the second puzzle's solutions.
    for puzzle in [AMBIGUOUS, &MEDIUM.replacen('5', ".", 1), &".".repeat(81), &".".repeat(256)] {
        let (code, data) = as_json(&[puzzle]);
        assert_eq!((code, &data["status"]), (1, &json!("multiple-solutions")));
        assert_eq!((&data["ending"], &data["er"]), (&json!("stuck"), &Value::Null));
        let count = |grid: &str| {
            let mut solver = kakutei_core::Solver::<kakutei_core::Nine>::new();
            grid.parse().ok().map(|grid| solver.count(&grid, 1000))
        };
        assert_eq!(count(data["grid"].as_str().unwrap()), count(puzzle));
    }
}

#[test]
fn json_gives_the_steps_as_data() {
    let (_, data) = as_json(&[MEDIUM]);
    let summary =
        ["status", "er", "ep", "ed", "technique", "grade", "ending"].map(|key| &data[key]);
    assert_eq!(
        json!(summary),
        json!(["ok", 2.0, 1.2, 1.2, "Direct Hidden Pair", "medium", "solved"])
    );
    let printed = transcript::steps(&explain(&[MEDIUM, "--singles"]));
    let steps = data["steps"].as_array().unwrap();
    assert_eq!(steps.len(), printed.len());
    for (step, printed) in steps.iter().zip(printed) {
        assert_eq!(step["effect"], printed.effect);
        assert!(printed.text.contains(step["text"].as_str().unwrap()));
    }
    assert_eq!(steps[0]["placement"], json!({"row": 1, "column": 5, "digit": 6}));
    assert_eq!((&steps[0]["grid"], &steps[0]["candidates"][1]), (&json!(MEDIUM), &json!("348")));
}

#[test]
fn a_file_is_explained_in_order_and_a_bad_line_keeps_its_place() {
    let file = format!("{SMALL}\n{}\n{MEDIUM}\n1243342143122134\n", &MEDIUM[1..]);
    let run = kakutei(&["explain", "--json"]).input(&*file).run();
    let status = |line| serde_json::from_str::<Value>(line).unwrap()["status"].take();
    assert_eq!(
        run.stdout.lines().map(status).collect::<Vec<_>>(),
        ["ok", "invalid", "ok", "solved"]
    );
    assert!(run.code == 1 && run.stderr.contains("line 2: 80 cells"), "{run:?}");

    assert_eq!(kakutei(&["explain", "--record", "3"]).input(&*file).stdout(), explain(&[MEDIUM]));
    assert_eq!(kakutei(&["explain", "--record", "5"]).input(file).run().code, 2);
}

#[test]
fn a_page_shows_one_puzzle_and_never_replaces_its_input() {
    let dir = tempfile::tempdir().unwrap();
    let [input, page] =
        ["in.txt", "page.html"].map(|name| dir.path().join(name).display().to_string());
    fs::write(&input, format!("{SMALL}\n{MEDIUM}\n")).unwrap();
    let refused = kakutei(&["explain", &input, "--html", &page]).run();
    assert!(refused.code == 2 && refused.stderr.contains("--record"), "{refused:?}");
    assert_eq!(kakutei(&["explain", &input, "--record", "2", "--html", &input]).run().code, 2);
    assert_eq!(explain(&[&input, "--record", "2", "--html", &page]), "");
    assert!(fs::read_to_string(page).unwrap().contains("<h1>Rated 2.0: Direct Hidden Pair</h1>"));
}

#[test]
fn a_timeout_keeps_the_steps_so_far_and_gives_no_rating() {
    let hardest = fs::read_to_string(crate::support::dataset("nested.csv")).unwrap();
    let (code, data) = as_json(&[&hardest.lines().last().unwrap()[..81], "--timeout", "0.01"]);
    assert_eq!((code, &data["status"], &data["er"]), (0, &json!("timeout"), &Value::Null));
}
