//! Explanations on HoDoKu's scale against its traces, with every step verified.

use std::collections::BTreeMap;
use std::fs::{self, File};
use std::io::read_to_string;

use anyhow::{Result, ensure};
use flate2::read::MultiGzDecoder;
use serde_json::{Value, json};

use super::position::{Position, literals};
use super::transcript::{self, PrintedStep};
use super::{as_json, checker, explain, groups, pattern, sets};
use crate::support::dataset;

/// Its hardest step is a finned swordfish.
const FINNED: &str =
    ".29........1.7.5..6.5..8.2...4..9....6.5....11..2...4..8...51...9.....84..6.4...2";

/// The trace of each puzzle, without its first word.
fn traces() -> Vec<String> {
    let of_set = |set| {
        let file = File::open(dataset(&format!("hodoku/{set}.trace.gz"))).unwrap();
        let text = read_to_string(MultiGzDecoder::new(file)).unwrap();
        text.split("puzzle\t").skip(1).map(String::from).collect::<Vec<_>>()
    };
    ["techniques", "forcing", "natural"].into_iter().flat_map(of_set).collect()
}

/// The first puzzles to use each technique, until it has had so many steps.
fn sample(wanted: usize) -> Vec<String> {
    let mut uses = BTreeMap::new();
    let mut traces = traces();
    traces.retain(|trace| {
        let names = || trace.lines().skip(1).map(|line| line.split('\t').nth(1).unwrap());
        let is_new = names().any(|name| uses.get(name).is_none_or(|&count| count < wanted));
        for name in names().filter(|_| is_new) {
            *uses.entry(name.to_owned()).or_insert(0) += 1;
        }
        is_new
    });
    traces
}

/// One step, as text and as data.
struct Told<'a> {
    start: &'a Position,
    position: &'a Position,
    printed: &'a PrintedStep,
    data: &'a Value,
}

/// Visits the steps of a puzzle.
fn walk(puzzle: &str, techniques: &str, mut visit: impl FnMut(Told)) {
    let arguments = [puzzle, "--scale", "hodoku", "--singles", "--techniques", techniques];
    let (printed, (_, data)) = (transcript::steps(&explain(&arguments)), as_json(&arguments));
    let steps = data["steps"].as_array().unwrap();
    assert_eq!(printed.len(), steps.len());
    let start = Position::new(puzzle);
    let mut position = start.clone();
    for (printed, data) in printed.iter().zip(steps) {
        visit(Told { start: &start, position: &position, printed, data });
        literals(&printed.effect).into_iter().for_each(|literal| position.apply(literal));
    }
}

/// Checks the printed proof of a chain, and the marked pattern of any other step.
fn verify(&Told { start, position, printed, data }: &Told) -> Result<()> {
    let (name, effect) = (&printed.technique, literals(&printed.effect));
    let is_chain = ["Chain", "Loop", "AIC", "Turbot"].iter().any(|kind| name.contains(kind));
    let removed = pattern::candidates(&data["eliminations"]).into_iter().map(|gone| (gone, false));
    ensure!(removed.eq(effect.iter().copied().filter(|&(_, on)| !on)), "the data differs");
    if name.starts_with("Almost Locked Set") {
        sets::verify(position, data)?;
    } else if is_chain || name.starts_with("Forcing Net") {
        let verify = if is_chain { groups::verify } else { checker::verify };
        ensure!(verify(position, &printed.proof)? == effect, "the proof has another result");
    } else if data["single"] == true {
        let &(placed @ (cell, digit), _) = effect.first().unwrap();
        let options = match data["houses"].get(0) {
            Some(house) => {
                let number = house["number"].as_u64().unwrap() as usize;
                position.in_house((house["kind"].as_str().unwrap(), number), digit)
            }
            None => position.in_cell(cell),
        };
        ensure!(options == [placed].into(), "there are other options");
    } else if name != "Brute Force" {
        pattern::verify(start, position, data)?;
    }
    Ok(())
}

#[track_caller]
fn assert_is_verified(told: &Told) {
    verify(told).unwrap_or_else(|error| panic!("{error:#}\n{}", told.printed.text));
}

/// Compares and verifies every step, and gives the text of each technique's first.
fn check(traces: &[String]) -> BTreeMap<String, String> {
    let mut first = BTreeMap::new();
    for trace in traces {
        let mut traced = trace.lines().skip(1);
        walk(&trace[..81], "all", |told| {
            let PrintedStep { rating, technique, effect, text, .. } = told.printed;
            assert_eq!(Some(&*format!("{rating}\t{technique}\t{effect}")), traced.next());
            assert_is_verified(&told);
            first.entry(technique.clone()).or_insert_with(|| text.clone());
        });
        assert_eq!(traced.next(), None);
    }
    first
}

#[test]
fn every_traced_technique_is_verified_and_has_a_snapshot() {
    let texts = Vec::from_iter(check(&sample(1)).into_values());
    assert_eq!(texts.len(), 62);
    insta::assert_snapshot!("hodoku-techniques", texts.join("\n\n"));
}

#[test]
#[ignore = "takes minutes"]
fn every_puzzle_has_hodokus_steps_and_sound_proofs() {
    assert_eq!(check(&traces()).len(), 62);
}

#[test]
fn steps_are_sound_with_few_techniques() {
    let traces = traces();
    for (techniques, expected) in [
        ("singles,complex-fish", "Franken X-Wing"),
        ("singles,uniqueness,coloring", "Simple Colors Trap"),
        ("singles,sdc,als-xz", "Almost Locked Set XZ-Rule"),
        ("n1,als-xy-wing,als-chain", "Almost Locked Set XY-Wing"),
        ("singles,cnl,gcnl,gaic", "Grouped Continuous Nice Loop"),
        ("n1,forcing-chain", "Forcing Chain Contradiction"),
        ("h1,fcv", "Forcing Chain Verity"),
        ("singles,fnv", "Forcing Net Verity"),
    ] {
        let mut is_used = false;
        for trace in traces[..1000].iter().step_by(250) {
            walk(&trace[..81], techniques, |told| {
                assert_is_verified(&told);
                is_used |= told.printed.technique == expected;
            });
        }
        assert!(is_used, "{expected}");
    }
}

#[test]
fn the_checkers_reject_a_step_that_removes_a_true_candidate_or_lacks_a_link() {
    let mut rejected = 0;
    for trace in sample(1) {
        let solution = as_json(&[&trace[..81], "--scale", "hodoku"]).1["grid"].take();
        walk(&trace[..81], "all", |told| {
            let Some(gone) = told.data["eliminations"].get(0) else { return };
            let [row, column] = ["row", "column"].map(|key| gone[key].as_u64().unwrap() as usize);
            let truth = &solution.as_str().unwrap()[9 * row + column - 10..][..1];
            let mut data = told.data.clone();
            data["eliminations"] =
                json!([{"row": row, "column": column, "digit": truth.parse::<u8>().unwrap()}]);
            let mut printed =
                PrintedStep { effect: format!("r{row}c{column}-{truth}"), ..told.printed.clone() };
            if let Some(last) = printed.proof.last_mut() {
                last.text.truncate(last.text.find(" => ").unwrap());
                last.text += &format!(" => {}", printed.effect);
            }
            assert!(
                verify(&Told { printed: &printed, data: &data, ..told }).is_err(),
                "{}",
                printed.text
            );
            rejected += 1;

            // Without its second node, a chain no longer holds together.
            let mut printed = told.printed.clone();
            if let [line] = &mut printed.proof[..]
                && printed.technique.starts_with("Grouped")
            {
                let words: Vec<_> = line.text.split(' ').collect();
                line.text = [&words[..2], &words[4..]].concat().join(" ");
                assert!(verify(&Told { printed: &printed, ..told }).is_err(), "{}", printed.text);
            }
        });
    }
    assert!(rejected > 100);
}

#[test]
fn a_trace_is_printed_as_the_reference_has_it() {
    let longest = &traces()[999];
    assert_eq!(
        explain(&[&longest[..81], "--scale", "hodoku", "--trace"]),
        format!("puzzle\t{longest}")
    );
}

#[test]
fn text_data_and_page_give_the_score_the_level_and_the_parts() {
    insta::assert_snapshot!(
        "hodoku-candidates",
        explain(&[FINNED, "--scale", "hodoku", "--candidates"])
    );

    let (_, data) = as_json(&[FINNED, "--scale", "hodoku"]);
    let summary = ["scale", "level", "score", "technique", "er"].map(|key| &data[key]);
    assert_eq!(json!(summary), json!(["hodoku", "Unfair", 1100, "Finned Swordfish", null]));
    let hardest = &data["steps"][data["hardest"].as_u64().unwrap() as usize - 1];
    let summary =
        [&hardest["level"], &hardest["score"], &hardest["rating"], &hardest["parts"][0]["name"]];
    assert_eq!(json!(summary), json!(["Unfair", 200, null, "body"]));

    let dir = tempfile::tempdir().unwrap();
    let page = dir.path().join("page.html").display().to_string();
    explain(&[FINNED, "--scale", "hodoku", "--html", &page]);
    assert!(fs::read_to_string(page).unwrap().contains("<h1>Rated Unfair: Finned Swordfish</h1>"));
}
