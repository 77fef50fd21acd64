//! Verifies a printed proof from its text and the candidates alone.
//!
//! Every link must hold, using no more than the assumption and the lines that it cites, and the
//! cases must be exhaustive.

use std::collections::{BTreeSet, HashMap};

use anyhow::{Context, Result, bail, ensure};

use super::position::{Candidate, Literal, Position, cell, literals};
use super::transcript::ProofLine;

pub type Facts = BTreeSet<Literal>;

/// What the proof establishes.
pub fn verify(position: &Position, proof: &[ProofLine]) -> Result<Facts> {
    let (last, cases) = proof.split_last().context("there is no proof")?;
    let (grounds, result) = last.text.split_once(" => ").context("there is no conclusion")?;
    let result = literals(result);
    let holds = match cases {
        [] => by_one_chain(position, grounds, &result)?,
        _ if grounds == "no other combination" => by_combinations(position, cases)? == result,
        _ => by_cases(position, cases, grounds, &result)?,
    };
    ensure!(holds, "`{}` does not follow", last.text);
    Ok(result)
}

fn by_one_chain(position: &Position, text: &str, result: &Facts) -> Result<bool> {
    let open = text.strip_suffix(" - loop");
    let nodes = Case::default().chain(position, open.unwrap_or(text))?;
    let ((first, false), (last, true)) = (nodes[0], nodes[nodes.len() - 1]) else {
        bail!("`{text}` does not start and end with a strong link")
    };
    // In each of two worlds, some candidates are true.
    let worlds = if open.is_some() {
        ensure!(position.exclude_each_other(last, first), "`{text}` does not close");
        [true, false]
            .map(|on| nodes.iter().filter(|node| node.1 == on).map(|node| node.0).collect())
    } else {
        [vec![first], vec![last]]
    };
    let follows = |&(candidate, on): &Literal, truth: &Candidate| match on {
        true => candidate == *truth,
        false => position.has(candidate) && position.exclude_each_other(candidate, *truth),
    };
    Ok(result
        .iter()
        .all(|fact| worlds.iter().all(|world| world.iter().any(|truth| follows(fact, truth)))))
}

fn by_cases(
    position: &Position,
    cases: &[ProofLine],
    grounds: &str,
    result: &Facts,
) -> Result<bool> {
    let cases = cases.iter().map(|case| follow(position, case)).collect::<Result<Vec<_>>>()?;
    let (candidate, on) = cases[0].0;
    if let Some((one, other)) = grounds.split_once(" contradicts ") {
        let clash: Vec<_> = (&literals(one) | &literals(other)).into_iter().collect();
        let clashes = matches!(clash[..], [a, b] if a.0 == b.0);
        let is_derived = clash.iter().all(|literal| cases[0].1.contains(literal));
        return Ok(clashes && is_derived && *result == Facts::from([(candidate, !on)]));
    }
    cover_all(position, &cases, grounds, result)
}

/// Whether the cases leave no other, on these grounds, and each has the result.
pub fn cover_all(
    position: &Position,
    cases: &[(Literal, Facts)],
    grounds: &str,
    result: &Facts,
) -> Result<bool> {
    let assumptions: Facts = cases.iter().map(|&(assumption, _)| assumption).collect();
    let (candidate, _) = cases[0].0;
    let options = match grounds.split(' ').collect::<Vec<_>>()[..] {
        ["either", "way"] => Facts::from([(candidate, true), (candidate, false)]),
        [place, "has", "no", "other", "candidate"] => all_true(position.in_cell(cell(place))),
        [kind, number, "has", "no", "other", "place", "for", digit] => {
            all_true(position.in_house((kind, number.parse()?), digit.parse()?))
        }
        _ => bail!("`{grounds}` is no known argument"),
    };
    Ok(options.is_subset(&assumptions) && cases.iter().all(|(_, facts)| facts.is_superset(result)))
}

fn all_true(candidates: BTreeSet<Candidate>) -> Facts {
    candidates.into_iter().map(|candidate| (candidate, true)).collect()
}

pub fn assumption(heading: &str) -> Option<Literal> {
    literals(heading.strip_prefix("If ")?.strip_suffix(':')?).pop_first()
}

/// The assumption of a case, and all that is shown to follow from it.
fn follow(position: &Position, line: &ProofLine) -> Result<(Literal, Facts)> {
    let Some(assumed) = assumption(&line.text) else {
        let nodes = Case::default().chain(position, &line.text)?;
        return Ok((nodes[0], nodes.into_iter().collect()));
    };
    let mut case = Case { assumed: Facts::from([assumed]), ..Case::default() };
    for line in &line.under {
        case.add(position, line).with_context(|| format!("in `{}`", line.text))?;
    }
    Ok((assumed, case.lines.into_values().flatten().chain([assumed]).collect()))
}

#[derive(Default)]
struct Case {
    assumed: Facts,
    /// What each line so far establishes, by its number.
    lines: HashMap<String, Facts>,
    /// The number of the line being read.
    current: String,
}

impl Case {
    fn add(&mut self, position: &Position, line: &ProofLine) -> Result<()> {
        let (number, text) = line.text.split_once(". ").context("the line has no number")?;
        self.current = number.into();
        let Some((heading, pattern)) = text.split_once(':') else {
            return self.chain(position, text).map(drop);
        };
        let position = position.given(&self.cited(heading)?);
        let mut facts = match pattern.strip_prefix(" in ") {
            Some(pattern) => by_pattern(&position, pattern)?,
            None => verify(&position, &line.under)?,
        };
        // A placement also rules out the other candidates of its cell.
        for (placed, _) in facts.clone().into_iter().filter(|&(_, on)| on) {
            let others = position.in_cell(placed.0).into_iter().filter(|&other| other != placed);
            facts.extend(others.map(|other| (other, false)));
        }
        self.lines.insert(number.into(), facts);
        Ok(())
    }

    /// The assumption, and the facts of the lines that a text cites as `[1,3]`.
    fn cited(&self, text: &str) -> Result<Facts> {
        let mut facts = self.assumed.clone();
        let numbers = text.split(['[', ']']).nth(1).into_iter().flat_map(|list| list.split(','));
        for number in numbers {
            facts
                .extend(self.lines.get(number).with_context(|| format!("no line {number} above"))?);
        }
        Ok(facts)
    }

    /// Checks the links of a chain, and gives its nodes.
    fn chain(&mut self, position: &Position, text: &str) -> Result<Vec<Literal>> {
        let (start, text) = text.split_at(text.find('(').context("there is no node")?);
        let (first, links) = parse_chain(text)?;
        let starts_true = links.first().map(|(sign, _)| sign.starts_with('-'));
        let first = (first, starts_true.unwrap_or(!self.assumed.contains(&(first, false))));
        ensure!(position.has(first.0), "{first:?} is no candidate");
        let is_known = self.assumed.is_empty() || self.cited(start)?.contains(&first);
        ensure!(is_known, "{first:?} is not established");

        let mut nodes = vec![first];
        for (sign, targets) in links {
            let (from, was_true) = nodes[nodes.len() - 1];
            let is_strong = sign.starts_with('=');
            ensure!(is_strong != was_true, "the links do not alternate at {from:?}");
            for to in targets {
                let holds = match is_strong {
                    true => position.given(&self.cited(&sign)?).are_the_only_options(from, to),
                    false => position.exclude_each_other(from, to),
                };
                ensure!(holds && position.has(to), "{from:?} {sign} {to:?} is no link");
                nodes.push((to, is_strong));
                self.lines.entry(self.current.clone()).or_default().insert((to, is_strong));
            }
        }
        Ok(nodes)
    }
}

/// A sign with its citation, and the candidates that it leads to.
type Link = (String, Vec<Candidate>);

/// Reads `(5)r1c7 - (5=3)r1c2 - (3)r4c2 =[1] (3)r4c6 - (3)r4c8,r5c5`.
fn parse_chain(text: &str) -> Result<(Candidate, Vec<Link>)> {
    let mut links = Vec::new();
    let mut sign = String::new();
    for word in text.split(' ') {
        let Some((inside, cells)) = word.strip_prefix('(').and_then(|rest| rest.split_once(')'))
        else {
            sign = word.into();
            continue;
        };
        for character in inside.chars() {
            if "=-".contains(character) {
                sign = character.into();
            } else {
                let targets: Vec<_> =
                    cells.split(',').map(|place| (cell(place), character)).collect();
                links.push((std::mem::take(&mut sign), targets));
            }
        }
    }
    ensure!(!links.is_empty() && links[0].1.len() == 1, "`{text}` has no first node");
    Ok((links.remove(0).1[0], links))
}

/// Locked candidates, pairs and X-wings are one argument: n disjoint sets of candidates each hold a
/// true one, n other sets each hold at most one, and if the second cover the first, the rest of the
/// second are false.
fn by_pattern(position: &Position, text: &str) -> Result<Facts> {
    let (text, result) = text.split_once(" => ").context("there is no conclusion")?;
    let (within, claim) = text.split_once(", ").context("there is no house")?;
    let (subject, object) = claim.split_once(" must ").context("there is no claim")?;
    let (base, cover) = match object.strip_prefix("lie in ") {
        Some(cells) if cells.starts_with('r') && !cells.starts_with("row") => {
            (spots(position, within, subject)?, contents(position, cells))
        }
        Some(houses) => (spots(position, within, subject)?, spots(position, houses, subject)?),
        None => (contents(position, subject), spots(position, within, &object["hold ".len()..])?),
    };
    ensure!(base.len() == cover.len(), "the sets differ in number");
    let [base, cover] =
        [base, cover].map(|sets| sets.into_iter().flatten().collect::<BTreeSet<_>>());
    ensure!(base.is_subset(&cover), "the pattern is not confined");
    let result = literals(result);
    let is_excluded = |(candidate, on): &Literal| !on && (&cover - &base).contains(candidate);
    ensure!(result.iter().all(is_excluded), "the pattern does not give {result:?}");
    Ok(result)
}

/// A set for each of some digits, `1 and 2`, in each of some houses, `rows 2 and 5`.
fn spots(position: &Position, houses: &str, digits: &str) -> Result<Vec<BTreeSet<Candidate>>> {
    let (kind, numbers) = houses.split_once(' ').context("there is no house")?;
    let mut sets = Vec::new();
    for number in numbers.split(" and ") {
        for digit in digits.split(" and ") {
            sets.push(
                position.in_house((kind.trim_end_matches('s'), number.parse()?), digit.parse()?),
            );
        }
    }
    Ok(sets)
}

fn contents(position: &Position, cells: &str) -> Vec<BTreeSet<Candidate>> {
    cells.split(" and ").map(|place| position.in_cell(cell(place))).collect()
}

/// An aligned exclusion: each assumption fails with every filling of the other cells.
fn by_combinations(position: &Position, cases: &[ProofLine]) -> Result<Facts> {
    let refuted = |case: &ProofLine| {
        let (victim, _) = assumption(&case.text).context("there is no assumption")?;
        let mut fillings = BTreeSet::new();
        for line in &case.under {
            let words = || line.text.split(' ');
            let others = words().filter(|word| word.contains('=')).flat_map(literals);
            let others: Vec<_> = others.map(|(candidate, _)| candidate).collect();
            let is_ruled_out = |target: &Candidate| {
                others
                    .iter()
                    .chain([&victim])
                    .any(|&truth| position.exclude_each_other(truth, *target))
            };
            let fails = match words().skip_while(|&word| word != "leaves").nth(1) {
                Some(witness) => {
                    let candidates = position.in_cell(cell(witness));
                    let is_filled =
                        others.iter().chain([&victim]).any(|own| candidates.contains(own));
                    !candidates.is_empty() && !is_filled && candidates.iter().all(is_ruled_out)
                }
                None => others.iter().any(is_ruled_out),
            };
            ensure!(
                fails && others.iter().all(|&other| position.has(other)),
                "`{}` is false",
                line.text
            );
            fillings.insert(others);
        }
        let cells: BTreeSet<_> = fillings.iter().flatten().map(|&(cell, _)| cell).collect();
        let all: usize = cells.into_iter().map(|cell| position.in_cell(cell).len()).product();
        ensure!(fillings.len() == all, "`{}` misses a combination", case.text);
        Ok((victim, false))
    };
    cases.iter().map(refuted).collect()
}
