//! Cycles and forcing chains.

use std::rc::Rc;

use kakutei_core::{CellSet, Digit, Shape};

use super::hint::{Hint, Node, NodeList};
use super::links::{ASSUMPTION_COST, consequences, in_cell};
use crate::budget::Budget;
use crate::chains::rank::{Kind, Pass};
use crate::chains::rule::ChainRule;
use crate::index::CandidateIndex;
use crate::{CandidateSet, Effect, Form, Literal, Outcome};

/// Every hint seeded in these cells, in order of discovery.
pub(super) fn hints<S: Shape>(
    grid: &CandidateIndex<S>,
    cells: CellSet<S>,
    budget: &mut Budget,
) -> Result<Vec<Hint<S>>, Outcome> {
    let mut hints = Vec::new();
    for pass in [Pass::X, Pass::Y, Pass::Xy] {
        let digit_counts = if pass == Pass::Y { 2..=2 } else { 2..=S::SIDE };
        let visited = cells.filter(|&cell| digit_counts.contains(&grid.digits(cell).len()));
        for candidate in visited.flat_map(|cell| in_cell(grid, cell)) {
            budget.spend(2 * ASSUMPTION_COST)?;
            let on = Literal { candidate, on: true };
            let from_on = tree(grid, pass, on);
            hints.extend(cycles(grid, pass, &from_on));
            if pass != Pass::Y {
                hints.extend(forcing_chain(pass, &from_on));
                hints.extend(forcing_chain(pass, &tree(grid, pass, on.opposite())));
            }
        }
    }
    Ok(hints)
}

/// Everything that follows from the seed, breadth first.
fn tree<S: Shape>(grid: &CandidateIndex<S>, pass: Pass, seed: Literal<S>) -> NodeList<S> {
    let mut tree = NodeList::new(seed);
    let mut next = 0;
    while let Some(node) = tree.nodes.get(next).cloned() {
        for (literal, cause) in consequences(grid, pass, node.literal) {
            if tree.get(literal).is_none() {
                tree.add(Node::new(literal, cause, vec![node.clone()]));
            }
        }
        next += 1;
    }
    tree
}

fn forcing_chain<S: Shape>(pass: Pass, tree: &NodeList<S>) -> Option<Hint<S>> {
    let end = tree.get(tree.nodes[0].literal.opposite())?;
    let shape = (Kind::Forcing(pass), Form::ForcingChain);
    Some(Hint::new(ChainRule::Static, shape, end.literal.effect(), vec![end.clone()]))
}

/// The loops that leave the tree by one weak link and return to the seed by a strong one.
fn cycles<S: Shape>(grid: &CandidateIndex<S>, pass: Pass, tree: &NodeList<S>) -> Vec<Hint<S>> {
    let seed = tree.nodes[0].literal;
    let partners = consequences(grid, pass, seed.opposite());
    let mut hints = Vec::new();
    for last_on in tree.with_sign(true).skip(1) {
        for (off, cause) in consequences(grid, pass, last_on.literal) {
            // Strong links are symmetric, so those that lead to the seed are those that leave it.
            let Some((_, closing)) =
                partners.iter().find(|(partner, _)| *partner == off.opposite())
            else {
                continue;
            };
            if last_on.trail().iter().any(|node| node.literal == off) {
                continue;
            }
            let last = Node::new(off, cause, vec![last_on.clone()]);
            let end = Node::new(seed, closing.clone(), vec![last]);
            let removed = victims(grid, &end.trail());
            if !removed.is_empty() {
                let shape = (Kind::Cycle(pass), Form::Cycle);
                hints.push(Hint::new(
                    ChainRule::Static,
                    shape,
                    Effect::Eliminate(removed),
                    vec![end],
                ));
            }
        }
    }
    hints
}

/// The candidates outside the loop's cells that see both an ON and an OFF node of their digit.
fn victims<S: Shape>(grid: &CandidateIndex<S>, nodes: &[Rc<Node<S>>]) -> CandidateSet<S> {
    let own: CellSet<S> = nodes.iter().map(|node| node.literal.candidate.cell).collect();
    let mut seeing = [CandidateSet::default(); 2];
    for Literal { candidate, on } in nodes.iter().map(|node| node.literal) {
        seeing[usize::from(on)].add(candidate.cell.peers(), candidate.digit);
    }
    let mut victims = CandidateSet::default();
    for digit in Digit::all::<S>() {
        let seeing_both = seeing[0].cells_with(digit) & seeing[1].cells_with(digit);
        victims.add((seeing_both & grid.cells(digit)) - own, digit);
    }
    victims
}
