//! Verifies a step on almost locked sets from the sets that its JSON marks.

use std::collections::{BTreeMap, BTreeSet};

use anyhow::{Result, ensure};
use serde_json::Value;

use super::groups::are_weak;
use super::pattern::candidates;
use super::position::{Candidate, Position};

/// The candidates of a set, by digit.
type Set = BTreeMap<char, BTreeSet<Candidate>>;

pub fn verify(position: &Position, step: &Value) -> Result<()> {
    let parts = step["parts"].as_array().unwrap().iter();
    let sets =
        parts.map(|part| set(position, &candidates(&part["marks"]))).collect::<Result<Vec<_>>>()?;
    for gone in candidates(&step["eliminations"]) {
        ensure!(position.has(gone) && breaks(position, &sets, gone), "{gone:?} can be true");
    }
    Ok(())
}

fn set(position: &Position, marks: &BTreeSet<Candidate>) -> Result<Set> {
    let cells: BTreeSet<_> = marks.iter().map(|&(cell, _)| cell).collect();
    let all: BTreeSet<_> = cells.iter().flat_map(|&cell| position.in_cell(cell)).collect();
    let mut set = Set::new();
    for &mark in marks {
        set.entry(mark.1).or_default().insert(mark);
    }
    let houses = |&cell| position.houses(cell);
    let share_a_house = cells
        .iter()
        .flat_map(houses)
        .any(|house| cells.iter().all(|cell| houses(cell).contains(&house)));
    ensure!(all == *marks && share_a_house && set.len() == cells.len() + 1, "{cells:?} is no ALS");
    Ok(set)
}

/// Whether some set loses two digits once the candidate is true. One that loses one holds the rest.
fn breaks(position: &Position, sets: &[Set], assumed: Candidate) -> bool {
    let mut truths = BTreeSet::from([BTreeSet::from([assumed])]);
    loop {
        let known = truths.len();
        for set in sets {
            let is_lost = |places: &&BTreeSet<_>| {
                truths.iter().any(|truth| are_weak(position, truth, places))
            };
            let (lost, kept): (Vec<_>, Vec<_>) = set.values().partition(is_lost);
            match lost.len() {
                0 => {}
                1 => truths.extend(kept.into_iter().cloned()),
                _ => return true,
            }
        }
        if truths.len() == known {
            return false;
        }
    }
}
