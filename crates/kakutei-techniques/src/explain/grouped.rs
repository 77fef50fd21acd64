//! Unbranched chains whose nodes may be groups of cells: their sentences and their lines.

use kakutei_core::{Board, CellSet, Shape};

use super::eureka::{notation, why_the_cases_are_all};
use super::sentence::{LOOP, by_cases, supposing};
use super::words::{effect_shorthand, or, place, shorthand};
use super::{Claim, Line, LineKind};
use crate::index::shared_houses;
use crate::{Candidate, Effect, Form, GroupLiteral, Literal};

type Chain<S> = [GroupLiteral<S>];

pub(super) fn aic_sentence<S: Shape>(nodes: &Chain<S>, is_loop: bool) -> String {
    let (first, last) = (nodes[0], nodes[nodes.len() - 1]);
    let holds = |node: GroupLiteral<S>| format!("{} is {}", or(node.cells), node.digit);
    let sentence = if is_loop {
        LOOP.into()
    } else if (first.cells, first.digit) == (last.cells, last.digit) {
        let (place, digit) = (place(first.cells), first.digit);
        format!("If {place} were not {digit}, the chain would make it {digit}, so it is.")
    } else {
        format!(
            "Unless {}, the chain shows that {}. One of the two is always true, which rules out \
             whatever conflicts with both.",
            holds(first),
            holds(last),
        )
    };
    sentence + &key_to_groups(nodes.iter())
}

pub(super) fn aic_line<S: Shape>(nodes: &Chain<S>, is_loop: bool, effect: &Effect<S>) -> Line {
    let mut line = line(nodes);
    if is_loop {
        line.text += " - loop";
        line.nodes.extend(claims(&nodes[0]));
    }
    line.text += &format!(" => {}", effect_shorthand(effect));
    line
}

pub(super) fn forcing_sentence<S: Shape>(
    board: &Board<S>,
    form: Form<S>,
    chains: &[Vec<GroupLiteral<S>>],
) -> String {
    let seeds: Vec<_> = chains.iter().flat_map(|chain| literals(&chain[0])).collect();
    let sentence = by_cases(form, &seeds).unwrap_or_else(|| {
        format!("{}, it would follow that {}.", supposing(seeds[0]), clash(board, chains))
    });
    sentence + &key_to_groups(chains.iter().flatten())
}

/// Each assumption above its chains, and then what they add up to.
pub(super) fn forcing_lines<S: Shape>(
    board: &Board<S>,
    form: Form<S>,
    chains: &[Vec<GroupLiteral<S>>],
    effect: &Effect<S>,
) -> Vec<Line> {
    let case = |chains: &[Vec<GroupLiteral<S>>]| {
        let seed = &chains[0][0];
        // The assumption alone is worth a line only if there is no other.
        let shown = chains.iter().filter(|chain| chain.len() > 1 || chains.len() == 1);
        let heading = format!("If {}:", or(literals(seed).map(shorthand)));
        let lines = shown.map(|chain| line(chain)).collect();
        Line { lines, ..Line::new(LineKind::Case, heading, claims(seed).collect()) }
    };
    let mut lines: Vec<_> = chains.chunk_by(|one, next| one[0] == next[0]).map(case).collect();
    let grounds = why_the_cases_are_all(form).unwrap_or_else(|| clash(board, chains));
    let text = format!("{grounds} => {}", effect_shorthand(effect));
    lines.push(Line::new(LineKind::Conclusion, text, Vec::new()));
    lines
}

/// What is impossible about the ends of some chains from one assumption.
fn clash<S: Shape>(board: &Board<S>, chains: &[Vec<GroupLiteral<S>>]) -> String {
    let ends: Vec<_> = chains.iter().flat_map(|chain| literals(&chain[chain.len() - 1])).collect();
    let Candidate { cell, digit } = ends[0].candidate;
    let cells: CellSet<S> = ends.iter().map(|end| end.candidate.cell).collect();
    let denied = |candidate| ends.contains(&Literal { candidate, on: false });
    let seed = literals(&chains[0][0]);
    let facts: Vec<_> = ends.iter().copied().chain(seed).collect();
    if facts[0].candidate == facts[1].candidate && facts[0].on != facts[1].on {
        format!("{cell} is both {digit} and not {digit}")
    } else if ends[0].on && cells.len() == 1 {
        format!("{cell} is both {digit} and {}", facts[1].candidate.digit)
    } else if board.candidates(cell).all(|digit| denied(Candidate { cell, digit })) {
        format!("{cell} has no candidate left")
    } else {
        let fits = |house: &_| ends[0].on || board.spots(*house, digit) == cells;
        let fault = if ends[0].on { "more than one" } else { "no place left for" };
        format!("{} has {fault} {digit}", or(shared_houses(cells).find(fits)))
    }
}

/// How to read a group, if there is one.
fn key_to_groups<'a, S: Shape>(mut nodes: impl Iterator<Item = &'a GroupLiteral<S>>) -> String {
    nodes.find(|node| node.cells.len() > 1).map_or(String::new(), |&node| {
        let GroupLiteral { digit, cells, .. } = node;
        format!(" The group ({digit}){} is true if {} is {digit}.", place(cells), or(cells))
    })
}

fn line<S: Shape>(nodes: &Chain<S>) -> Line {
    let links: Vec<_> = nodes.iter().map(|&node| (node, String::new())).collect();
    Line::new(LineKind::Chain, notation(&links), nodes.iter().flat_map(claims).collect())
}

fn literals<S: Shape>(node: &GroupLiteral<S>) -> impl Iterator<Item = Literal<S>> + use<S> {
    let GroupLiteral { digit, cells, on } = *node;
    cells.map(move |cell| Literal { candidate: Candidate { cell, digit }, on })
}

pub(super) fn claims<S: Shape>(node: &GroupLiteral<S>) -> impl Iterator<Item = Claim> + use<S> {
    literals(node).map(Claim::from)
}
