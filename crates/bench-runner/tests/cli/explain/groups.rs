//! Verifies unbranched chains whose nodes may be groups, such as `(7)r56c4`, from their text.

use std::collections::BTreeSet;

use anyhow::{Context, Result, ensure};

use super::checker::{Facts, assumption, cover_all};
use super::position::{Candidate, Literal, Position, cell, literals};
use super::transcript::ProofLine;

/// Some candidates, and whether one of them is true.
type Node = (BTreeSet<Candidate>, bool);

/// What the proof establishes.
pub fn verify(position: &Position, proof: &[ProofLine]) -> Result<Facts> {
    let (last, cases) = proof.split_last().context("there is no proof")?;
    let (grounds, result) = last.text.split_once(" => ").context("there is no conclusion")?;
    let result = literals(result);
    let cases = cases.iter().map(|case| follow(position, case)).collect::<Result<Vec<_>>>()?;
    let holds = match (&cases[..], fault(position, grounds)) {
        ([], _) => by_one_chain(position, grounds, &result)?,
        ([((candidate, on), facts)], Some(is_found_in)) => {
            is_found_in(facts) && result == Facts::from([(*candidate, !on)])
        }
        _ => cover_all(position, &cases, grounds, &result)?,
    };
    ensure!(holds, "`{}` does not follow", last.text);
    Ok(result)
}

fn by_one_chain(position: &Position, text: &str, result: &Facts) -> Result<bool> {
    let open = text.strip_suffix(" - loop");
    let nodes = chain(position, open.unwrap_or(text), false)?;
    let (first, last) = (&nodes[0], &nodes[nodes.len() - 1]);
    ensure!(last.1, "`{text}` does not end with a strong link");
    // In each of two worlds, some nodes are true.
    let worlds: [Vec<_>; 2] = if open.is_some() {
        ensure!(are_weak(position, &last.0, &first.0), "`{text}` does not close");
        [true, false].map(|on| nodes.iter().filter(|node| node.1 == on).collect())
    } else {
        [vec![first], vec![last]]
    };
    Ok(result.iter().all(|&(gone, on)| {
        let conflicts = |node: &&Node| are_weak(position, &node.0, &[gone].into());
        !on && position.has(gone) && worlds.iter().all(|world| world.iter().any(conflicts))
    }))
}

/// The assumption of a case, and the last nodes of its chains.
fn follow(position: &Position, case: &ProofLine) -> Result<(Literal, Facts)> {
    let (candidate, on) = assumption(&case.text).context("there is no assumption")?;
    let mut facts = Facts::from([(candidate, on)]);
    for ProofLine { text, .. } in &case.under {
        let nodes = chain(position, text, on)?;
        let (last, on) = &nodes[nodes.len() - 1];
        ensure!(nodes[0].0 == [candidate].into(), "`{text}` does not start from the assumption");
        ensure!(last.len() == 1, "`{text}` ends in a group");
        facts.extend(last.iter().map(|&end| (end, *on)));
    }
    Ok(((candidate, on), facts))
}

/// A test for the impossibility that a text claims, if it claims one.
fn fault(position: &Position, text: &str) -> Option<impl Fn(&Facts) -> bool> {
    let all = |candidates: BTreeSet<_>, on| -> Facts {
        candidates.into_iter().map(|one| (one, on)).collect()
    };
    let digit = |word: &str| word.parse::<char>().ok();
    let places = |kind, number: &str, word| {
        Some(position.in_house((kind, number.parse().ok()?), digit(word)?))
    };
    let at = |place, word, on| Some(((cell(place), digit(word)?), on));
    // Some literals, and how many of them cannot hold together, if not all.
    let (literals, too_many) = match text.split(' ').collect::<Vec<_>>()[..] {
        [place, "is", "both", one, "and", "not", same] if one == same => {
            (Facts::from([at(place, one, true)?, at(place, one, false)?]), Some(2))
        }
        [place, "is", "both", one, "and", other] => {
            (Facts::from([at(place, one, true)?, at(place, other, true)?]), Some(2))
        }
        [kind, number, "has", "more", "than", "one", word] => {
            (all(places(kind, number, word)?, true), Some(2))
        }
        [place, "has", "no", "candidate", "left"] => {
            (all(position.in_cell(cell(place)), false), None)
        }
        [kind, number, "has", "no", "place", "left", "for", word] => {
            (all(places(kind, number, word)?, false), None)
        }
        _ => return None,
    };
    let too_many = too_many.unwrap_or(literals.len().max(1));
    Some(move |facts: &Facts| literals.intersection(facts).count() >= too_many)
}

/// Checks the links of `(5=3)r1c2 - (3)r45c2 = (3)r6c1`, and gives its nodes.
fn chain(position: &Position, text: &str, starts_true: bool) -> Result<Vec<Node>> {
    let (mut nodes, mut on) = (Vec::<Node>::new(), starts_true);
    for word in text.split(' ') {
        let (inside, place) = word.trim_start_matches('(').split_once(')').unwrap_or((word, ""));
        for symbol in inside.chars() {
            if "=-".contains(symbol) {
                ensure!(on == (symbol == '-'), "the links of `{text}` do not alternate");
                on = !on;
                continue;
            }
            let group = group(place, symbol).with_context(|| format!("`{word}` is no node"))?;
            ensure!(group.iter().all(|&one| position.has(one)), "`{word}` is no candidate");
            if let Some((from, was_true)) = nodes.last() {
                let holds = if on { are_strong } else { are_weak };
                ensure!(*was_true != on && holds(position, from, &group), "no link to `{word}`");
            }
            nodes.push((group, on));
        }
    }
    ensure!(!nodes.is_empty(), "`{text}` has no node");
    Ok(nodes)
}

fn group(place: &str, digit: char) -> Option<BTreeSet<Candidate>> {
    let (rows, columns) = place.strip_prefix('r')?.split_once('c')?;
    let in_row =
        |row| columns.chars().map(move |column| (cell(&format!("r{row}c{column}")), digit));
    Some(rows.chars().flat_map(in_row).collect())
}

/// Whether the two cannot both hold a true candidate.
pub fn are_weak(position: &Position, a: &BTreeSet<Candidate>, b: &BTreeSet<Candidate>) -> bool {
    a.iter().all(|&one| b.iter().all(|&other| position.exclude_each_other(one, other)))
}

/// Whether the two have all the options of a cell or house between them.
fn are_strong(position: &Position, a: &BTreeSet<Candidate>, b: &BTreeSet<Candidate>) -> bool {
    let both = a | b;
    b.iter().any(|&(cell, digit)| {
        let in_houses = position.houses(cell).map(|house| position.in_house(house, digit));
        in_houses.iter().chain([&position.in_cell(cell)]).any(|options| options.is_subset(&both))
    })
}
