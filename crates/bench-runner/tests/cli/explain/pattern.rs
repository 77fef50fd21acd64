//! Verifies a step from the candidates that its JSON marks, knowing no technique.
//!
//! A cell whose candidates are all marked must take one of them, and so must a digit whose places
//! in a house are all marked. If no way to do all that is left once a removed candidate is taken as
//! true, then the marked pattern proves the removal.

use std::collections::BTreeSet;

use anyhow::{Context, Result, ensure};
use serde_json::Value;

use super::position::{Candidate, Cell, Position, cell};

const DIGITS: &str = "123456789";

fn candidate(mark: &Value) -> Candidate {
    let number = |key: &str| mark[key].as_u64().unwrap() as usize;
    ((number("row"), number("column")), DIGITS.as_bytes()[number("digit") - 1].into())
}

pub fn candidates(marks: &Value) -> BTreeSet<Candidate> {
    marks.as_array().unwrap().iter().map(candidate).collect()
}

/// Checks the removals of a step. `start` is the puzzle, which decides what could be swapped.
pub fn verify(start: &Position, position: &Position, step: &Value) -> Result<()> {
    let (marked, text) = (candidates(&step["pattern"]), step["text"].as_str().unwrap());
    let removed = candidates(&step["eliminations"]);
    ensure!(!removed.is_empty() && removed.iter().all(|&gone| position.has(gone)), "no removal");
    if text.starts_with("Without ") {
        return grave(position, &marked, &removed);
    }
    let rectangle = rectangle(start, text)?;
    let is_marked = |options: &BTreeSet<_>| !options.is_empty() && options.is_subset(&marked);
    let needs: Vec<_> = options(position).filter(is_marked).collect();
    let filled: Vec<_> = marked.iter().copied().filter(|&mark| position.holds(mark)).collect();
    for gone in removed {
        let mut chosen = [&filled[..], &[gone]].concat();
        ensure!(!can_meet(position, &needs, &rectangle, &mut chosen), "{gone:?} can be true");
    }
    Ok(())
}

/// The candidates of each cell, and of each digit in each house.
pub fn options(position: &Position) -> impl Iterator<Item = BTreeSet<Candidate>> {
    let houses =
        ["row", "column", "box"].into_iter().flat_map(|kind| (1..=9).map(move |n| (kind, n)));
    let in_houses = houses.flat_map(|house| DIGITS.chars().map(move |digit| (house, digit)));
    let in_cells = position.cells().map(|cell| position.in_cell(cell));
    in_cells.chain(in_houses.map(|(house, digit)| position.in_house(house, digit)))
}

/// Whether each need can get a true candidate, without four of `rectangle` being true.
fn can_meet(
    position: &Position,
    needs: &[BTreeSet<Candidate>],
    rectangle: &BTreeSet<Candidate>,
    chosen: &mut Vec<Candidate>,
) -> bool {
    if chosen.iter().filter(|truth| rectangle.contains(truth)).count() == 4 {
        return false;
    }
    let fits = |option: &Candidate| {
        !chosen.iter().any(|&truth| position.exclude_each_other(truth, *option))
    };
    let open = needs.iter().filter(|need| !chosen.iter().any(|truth| need.contains(truth)));
    let left = open.map(|need| need.iter().copied().filter(fits).collect::<Vec<_>>());
    left.min_by_key(Vec::len).is_none_or(|options| {
        options.into_iter().any(|option| {
            chosen.push(option);
            let is_met = can_meet(position, needs, rectangle, chosen);
            chosen.pop();
            is_met
        })
    })
}

/// The eight candidates of the unique rectangle that a text claims, if it claims one.
fn rectangle(start: &Position, text: &str) -> Result<BTreeSet<Candidate>> {
    let Some((corners, rest)) = text.split_once(" held only ") else { return Ok(BTreeSet::new()) };
    let words = corners.split([' ', ',']).filter(|word| word.starts_with('r'));
    let corners: BTreeSet<Cell> = words.map(cell).collect();
    let houses: BTreeSet<_> = corners.iter().flat_map(|&corner| start.houses(corner)).collect();
    ensure!(corners.len() == 4 && houses.len() == 6, "{corners:?} is no rectangle in two boxes");
    let digits = rest.split(',').next().context("no digits")?.chars().filter(char::is_ascii_digit);
    let all: BTreeSet<_> =
        digits.flat_map(|digit| corners.iter().map(move |&at| (at, digit))).collect();
    ensure!(all.len() == 8 && all.iter().all(|&one| start.has(one)), "the puzzle forbids the swap");
    Ok(all)
}

/// Without its one marked candidate, the position must have two options for everything.
fn grave(
    position: &Position,
    marked: &BTreeSet<Candidate>,
    removed: &BTreeSet<Candidate>,
) -> Result<()> {
    let &[surplus] = &Vec::from_iter(marked)[..] else { anyhow::bail!("not one extra candidate") };
    let without = position.given(&[(*surplus, false)].into());
    ensure!(options(&without).all(|options| matches!(options.len(), 0 | 2)), "there is no grave");
    ensure!(removed.iter().all(|&gone| position.exclude_each_other(gone, *surplus)), "no conflict");
    Ok(())
}
