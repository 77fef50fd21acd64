//! Hints from a player's position.

use std::collections::BTreeSet;
use std::fs;
use std::io::{BufRead, BufReader, Write};
use std::sync::mpsc;
use std::thread;
use std::time::Duration;

use kakutei_core::Random;
use serde_json::{Value, json};

use super::position::literals;
use super::{AMBIGUOUS, MEDIUM, SMALL, as_json, explain};
use crate::support::{dataset, kakutei};

const SCALES: [&str; 5] = ["se", "hodoku", "sukaku", "sukaku-revised", "exchange"];

fn puzzles(set: &str, stride: usize) -> Vec<Value> {
    let table = fs::read_to_string(dataset(set)).unwrap();
    table.lines().skip(1).step_by(stride).map(|row| json!({"puzzle": row[..81]})).collect()
}

/// One answer for each object.
fn answers(objects: &[Value], options: &[&str]) -> Vec<Value> {
    let input: String = objects.iter().map(|object| format!("{object}\n")).collect();
    let run = kakutei(&[&["explain", "--json"], options].concat()).input(input).run();
    let answers = Vec::from_iter(run.stdout.lines().map(|line| line.parse::<Value>().unwrap()));
    assert_eq!(answers.len(), objects.len(), "{}", run.stderr);
    answers
}

fn hint(position: Value, options: &[&str]) -> Value {
    answers(&[position], &[&["--next"], options].concat()).remove(0)
}

fn steps(answer: &Value) -> &[Value] {
    answer["steps"].as_array().unwrap()
}

/// The position before each step, with that step and the solution as fields of its own.
fn positions(puzzles: &[Value], scale: &str) -> Vec<Value> {
    let before_each = |whole: &Value| {
        let before = |step: &Value| {
            json!({
                "puzzle": whole["puzzle"], "grid": step["grid"], "candidates": step["candidates"],
                "taken": step, "solution": whole["grid"],
            })
        };
        Vec::from_iter(steps(whole).iter().map(before))
    };
    answers(puzzles, &["--scale", scale]).iter().flat_map(before_each).collect()
}

fn symbol(grid: &Value, cell: usize) -> char {
    grid.as_str().unwrap().as_bytes()[cell].into()
}

/// The step starts from the position, changes it, and agrees with the solution.
#[track_caller]
fn assert_is_valid(step: &Value, position: &Value) {
    assert_eq!((&step["grid"], &step["candidates"]), (&position["grid"], &position["candidates"]));
    let (side, effect) = (step["grid"].as_str().unwrap().len().isqrt(), &step["effect"]);
    for (((row, column), digit), is_placed) in literals(effect.as_str().unwrap()) {
        let cell = (row - 1) * side + column - 1;
        assert!(position["candidates"][cell].as_str().unwrap().contains(digit), "{step}");
        assert_eq!(symbol(&position["solution"], cell) == digit, is_placed, "{step}");
    }
}

#[test]
fn each_position_of_a_walkthrough_gets_the_step_that_was_taken_there() {
    let all = positions(&[puzzles("ladder.csv", 150), puzzles("hard.csv", 70)].concat(), "se");
    assert!(all.len() > 900);
    for (position, answer) in all.iter().zip(answers(&all, &["--next"])) {
        let mut taken = position["taken"].clone();
        taken["number"] = 1.into();
        assert_eq!((steps(&answer), &answer["mistakes"]), (&[taken][..], &json!([])));
    }
}

#[test]
fn every_scale_gives_a_valid_step_from_the_positions_of_another() {
    let all = positions(&puzzles("ladder.csv", 400), "hodoku");
    for scale in SCALES.into_iter().chain(["trial"]) {
        for (position, answer) in all.iter().zip(answers(&all, &["--next", "--scale", scale])) {
            assert_eq!(steps(&answer).len(), 1);
            assert_is_valid(&answer["steps"][0], position);
        }
    }
}

#[test]
fn entries_are_not_taken_for_clues() {
    let table = fs::read_to_string(dataset("hodoku/techniques.csv")).unwrap();
    let rows = table.lines().filter(|row| row.contains("Avoidable Rectangle")).take(3);
    let mut all =
        positions(&Vec::from_iter(rows.map(|row| json!({"puzzle": row[..81]}))), "hodoku");
    all.retain(|it| it["taken"]["technique"].as_str().unwrap().starts_with("Avoidable"));
    assert!(!all.is_empty());
    for (position, answer) in all.iter().zip(answers(&all, &["--next", "--scale", "hodoku"])) {
        assert_eq!(answer["steps"][0]["effect"], position["taken"]["effect"]);
    }
}

#[test]
fn a_planted_mistake_is_named_and_no_step_is_given() {
    let (mut all, mut random) = (positions(&puzzles("natural.csv", 550), "se"), Random::new(20, 0));
    assert!(all.len() >= 1000);
    for position in &mut all {
        let open = Vec::from_iter((0..81).filter(|&cell| symbol(&position["grid"], cell) == '.'));
        let cell = open[random.below(open.len())];
        let truth = symbol(&position["solution"], cell).to_digit(10).unwrap();
        let other = (truth + random.below(8) as u32) % 9 + 1;
        let (kind, digit) = if random.below(2) == 0 {
            let mut grid = position["grid"].as_str().unwrap().to_owned();
            grid.replace_range(cell..=cell, &other.to_string());
            position["grid"] = grid.into();
            ("wrong-entry", other)
        } else {
            let marks = format!("{}{other}", position["candidates"][cell].as_str().unwrap());
            position["candidates"][cell] = marks.replace(&truth.to_string(), "").into();
            ("erased-candidate", truth)
        };
        position["planted"] = json!([[kind, cell / 9 + 1, cell % 9 + 1, digit]]);
    }
    for answer in answers(&all, &["--next"]) {
        let brief = |it: &Value| json!([it["kind"], it["row"], it["column"], it["digit"]]);
        let named: Value = answer["mistakes"].as_array().unwrap().iter().map(brief).collect();
        assert_eq!((&named, &answer["ending"]), (&answer["planted"], &json!("mistakes")));
        assert!(steps(&answer).is_empty());
    }
}

#[test]
fn a_lone_mark_is_no_entry_and_an_unmarked_cell_has_all_that_the_grid_allows() {
    let mut marks = vec![""; 81];
    (marks[0], marks[1], marks[4]) = ("9", "4", "1456");
    let answer = hint(json!({"puzzle": MEDIUM, "candidates": marks}), &[]);
    let (step, start) = (&answer["steps"][0], &as_json(&[MEDIUM, "--next"]).1["steps"][0]);
    let mut expected = start["candidates"].clone();
    (expected[1], expected[4]) = (json!("4"), json!("46"));
    assert_eq!((&step["grid"], &step["candidates"]), (&json!(MEDIUM), &expected));
}

#[test]
fn an_answer_is_the_next_position() {
    let (mut position, mut moves) = (json!({"id": 7, "puzzle": SMALL}), 0);
    while position["status"] != "solved" {
        (position, moves) = (hint(position, &[]), moves + 1);
        assert!(moves <= 13 && position.get("input_steps").is_none(), "{position}");
    }
    assert_eq!((moves, &position["id"]), (13, &json!(7)));
    // Without `--next`, a full grid is the solution.
    assert_eq!(steps(&answers(&[position], &[])[0]).len(), 12);
}

#[test]
fn without_next_the_rest_is_explained_and_not_rated() {
    let position = positions(&[json!({"puzzle": MEDIUM})], "se").remove(30);
    let rest = answers(&[position], &[]).remove(0);
    assert_eq!(
        (steps(&rest).len(), &rest["ending"], &rest["er"]),
        (28, &json!("solved"), &json!(null))
    );
}

#[test]
fn among_several_solutions_a_mistake_is_what_suits_none() {
    let entering = |digit| {
        let grid = AMBIGUOUS.replacen('.', digit, 1);
        hint(json!({"puzzle": AMBIGUOUS, "grid": grid}), &[])["mistakes"].take()
    };
    assert_eq!(entering("2")[0]["text"], "The 2 in r1c1 is wrong.");
    for digit in ["3", "4", "5", "6", "8", "9"] {
        let (_, alone) = as_json(&[&AMBIGUOUS.replacen('.', digit, 1), "--next"]);
        assert_eq!(entering(digit) != json!([]), alone["status"] == "no-solution", "{digit}");
    }
}

#[test]
fn a_shallow_hint_does_not_give_the_step_away() {
    let at = |depth| hint(json!({"puzzle": MEDIUM}), &["--depth", depth]);
    let (technique, place, step) = (at("technique"), at("2"), at("step"));
    assert_eq!(technique["hint"], json!({"technique": "The technique is Hidden Single."}));
    assert_eq!(place["steps"][0]["where"]["houses"], json!([{"kind": "box", "number": 2}]));
    assert_eq!(step["hint"]["where"], "Look at box 2.");
    assert_eq!(step["hint"]["step"], step["steps"][0]["text"]);
    assert!(!technique.to_string().contains("box"));
    for shallow in [technique, place] {
        assert!(shallow["grid"] == MEDIUM && !shallow.to_string().contains("r1c5"));
    }
    let text = explain(&[MEDIUM, "--next", "--depth", "where"]);
    assert!(text.contains("Hidden Single\n") && text.contains("box 2") && !text.contains("r1c5"));
    kakutei(&["explain", MEDIUM, "--next", "--depth", "4"]).fails_with("the depths are");
}

#[test]
fn all_lists_the_hint_first_then_every_single_and_only_valid_steps() {
    let all = positions(&puzzles("ladder.csv", 700), "se");
    let all = Vec::from_iter(all.into_iter().step_by(17));
    for scale in ["se", "hodoku", "sukaku"] {
        let (hints, mut names) = (answers(&all, &["--next", "--scale", scale]), BTreeSet::new());
        let lists = answers(&all, &["--next", "--all", "--scale", scale]);
        for ((position, hint), list) in all.iter().zip(hints).zip(lists) {
            assert_eq!((&list["steps"][0], &list["grid"]), (&hint["steps"][0], &position["grid"]));
            steps(&list).iter().for_each(|step| assert_is_valid(step, position));
            names.extend(steps(&list).iter().map(|step| step["technique"].to_string()));
            let singles = steps(&list).iter().filter(|step| step["single"] == true);
            let listed = singles.map(|step| step["effect"].as_str().unwrap().to_owned());
            assert_eq!(BTreeSet::from_iter(listed), singles_of(&position["candidates"]));
        }
        assert!(names.len() > 12, "{names:?}");
    }
}

fn singles_of(candidates: &Value) -> BTreeSet<String> {
    let marks = |cell: usize| candidates[cell].as_str().unwrap();
    let houses = |cell: usize| [cell / 9, cell % 9, cell / 27 * 3 + cell % 9 / 3];
    let is_single = |&(cell, digit): &(usize, char)| {
        let spots = |kind: usize| {
            let house = (0..81).filter(|&other| houses(other)[kind] == houses(cell)[kind]);
            house.filter(|&other| marks(other).contains(digit)).count()
        };
        marks(cell).len() == 1 || (0..3).any(|kind| spots(kind) == 1)
    };
    let all = (0..81).flat_map(|cell| marks(cell).chars().map(move |digit| (cell, digit)));
    let effect = |(cell, digit)| format!("r{}c{}={digit}", cell / 9 + 1, cell % 9 + 1);
    all.filter(is_single).map(effect).collect()
}

#[test]
fn without_next_all_still_unfolds_the_singles() {
    assert_eq!(explain(&[MEDIUM, "--all"]), explain(&[MEDIUM, "--singles"]));
}

#[test]
fn a_pipe_gets_each_answer_before_it_sends_the_next_line() {
    let (object, full) = (json!({"id": 1, "puzzle": MEDIUM}).to_string(), "1243342143122134");
    // Each line, and the status of its answer.
    type Lines<'a> = &'a [(&'a str, &'a str)];
    let dialogues: [(&[&str], Lines); 5] = [
        (&["--next"], &[(&object, "ok"), ("{\"puzzle\":", "invalid"), (SMALL, "ok")]),
        (&["--next"], &[(SMALL, "ok"), (full, "solved"), ("hello", "invalid"), (&object, "ok")]),
        (&["--next"], &[("{}", "invalid"), (&object, "ok")]),
        (&[], &[(MEDIUM, "ok"), (&MEDIUM[1..], "invalid"), (MEDIUM, "ok")]),
        (&[], &[(&object, "ok"), (&object, "ok")]),
    ];
    for (options, lines) in dialogues {
        let mut child = kakutei(&[&["explain", "--json"], options].concat()).spawn();
        let (mut stdin, stdout) = (child.stdin.take().unwrap(), child.stdout.take().unwrap());
        let (sender, answers) = mpsc::channel();
        thread::spawn(move || BufReader::new(stdout).lines().try_for_each(|it| sender.send(it)));
        for (line, status) in lines {
            stdin.write_all(format!("{line}\n").as_bytes()).unwrap();
            let answer = answers.recv_timeout(Duration::from_secs(60)).expect(line).unwrap();
            assert_eq!(answer.parse::<Value>().unwrap()["status"], *status, "{line}");
        }
        drop(stdin);
        child.wait().unwrap();
        assert!(answers.recv().is_err());
    }
}

#[test]
fn a_solution_that_comes_after_its_answered_puzzle_is_still_no_record() {
    let mut child = kakutei(&["explain", "--json"]).spawn();
    let mut stdin = child.stdin.take().unwrap();
    let mut answers = BufReader::new(child.stdout.take().unwrap()).lines();
    let mut ask = |text: &str| {
        stdin.write_all(format!("{text}\n").as_bytes()).unwrap();
        answers.next().unwrap().unwrap().parse::<Value>().unwrap()
    };
    let solution = ask(MEDIUM)["grid"].take();
    assert_eq!(ask(&format!("{}\n{MEDIUM}", solution.as_str().unwrap()))["puzzle"], MEDIUM);
    drop(stdin);
    assert!(child.wait().unwrap().success() && answers.next().is_none());
}

#[test]
fn a_position_is_read_alike_from_every_container_and_keeps_its_fields() {
    let mut position = positions(&[json!({"puzzle": MEDIUM})], "se").remove(21);
    let taken = position.as_object_mut().unwrap().remove("taken").unwrap();
    (position["id"], position["grade"]) = (json!("a"), json!("mine"));
    let (grid, marks) = (position["grid"].as_str().unwrap(), position["candidates"].to_string());
    let digits = Vec::from_iter(grid.chars().map(|it| it.to_digit(10).unwrap_or(0)));
    let mut in_rows = position.clone();
    in_rows["grid"] = json!(Vec::from_iter(digits.chunks(9)));
    let row = format!("a,mine,{MEDIUM},{grid},\"{}\"", marks.replace('"', "\"\""));
    for input in [
        format!("\u{FEFF}{position}\r\n"),
        format!("{position:#}"),
        format!("{:#}", json!([position])),
        json!({"games": [position]}).to_string(),
        in_rows.to_string(),
        position.to_string().replace("grid", "Grid").replace("candidates", "CANDIDATES"),
        format!("id,grade,puzzle,grid,candidates\n{row}"),
        format!("id,grade, Puzzle , Grid , CANDIDATES\n{row}"),
    ] {
        let run = kakutei(&["explain", "--next", "--json"]).input(&*input).run();
        let answer: Value = run.stdout.parse().expect(&input);
        assert_eq!(answer["steps"][0]["candidates"], taken["candidates"], "{input}");
        assert_eq!(
            json!([answer["id"], answer["input_grade"], answer["grade"]]),
            json!(["a", "mine", null])
        );
    }
}

#[test]
fn a_faulty_position_keeps_its_place_and_names_its_key() {
    let faults = [
        (json!({"grid": MEDIUM[1..]}), "grid: 80 cells"),
        (json!({"grid": SMALL}), "grid: 16 cells, but a 9x9 puzzle has 81"),
        (json!({"candidates": vec![""; 80]}), "candidates: 80 cells"),
        (json!({"candidates": vec!["A"; 81]}), "candidates: A is no digit of a 9x9 puzzle"),
        (json!({"candidates": true}), "candidates: give a list"),
        (json!({"puzzle": "123", "grid": MEDIUM}), "3 cells"),
    ];
    for (mut position, cause) in faults {
        position["id"] = json!({"game": [1, 2]});
        position.as_object_mut().unwrap().entry("puzzle").or_insert(MEDIUM.into());
        let answer = hint(position.clone(), &[]);
        assert_eq!((&answer["status"], &answer["id"]), (&json!("invalid"), &position["id"]));
        assert!(answer["conclusion"].as_str().unwrap().starts_with(cause), "{answer}");
    }
}

#[test]
fn the_compact_form_keeps_the_words_and_goes_to_a_file() {
    let dir = tempfile::tempdir().unwrap();
    let path = dir.path().join("steps.jsonl").display().to_string();
    assert_eq!(explain(&[MEDIUM, "-o", &path]), "");
    let whole = fs::read_to_string(&path).unwrap();
    assert_eq!(whole, explain(&[MEDIUM, "--json"]));
    assert_eq!(explain(&[&path, "--json"]), whole);
    kakutei(&["explain", &path, "-o", &path]).fails_with("is an input");

    let compact = explain(&[MEDIUM, "--compact"]);
    assert!(compact.len() * 5 < whole.len(), "{} of {}", compact.len(), whole.len());
    let words = |text: &str| {
        let words =
            |step: &Value| json!([step["technique"], step["rating"], step["effect"], step["text"]]);
        Vec::from_iter(steps(&text.parse().unwrap()).iter().map(words))
    };
    assert_eq!(words(&compact), words(&whole));
}
