//! The candidates and houses to point out when showing a step.

use kakutei_core::{Board, CellSet, DigitSet, House, Shape};

use super::grouped::claims;
use super::patterns::letter;
use super::words::place;
use super::{Claim, Mark, Part};
use crate::index::shared_houses;
use crate::sort::Sort;
use crate::{Candidate, Effect, Form, GroupLiteral, Pattern, Step, Subset};

pub(super) struct Figure<S: Shape> {
    /// In a pattern, `on` marks the candidates that carry the conclusion, and the rest support it.
    pub claims: Vec<Claim>,
    pub parts: Vec<Part>,
    pub houses: Vec<House<S>>,
}

pub(super) fn figure<S: Shape>(board: &Board<S>, step: &Step<S>) -> Figure<S> {
    let mut figure = Figure { claims: Vec::new(), parts: Vec::new(), houses: Vec::new() };
    let all = DigitSet::full::<S>();
    match step.pattern {
        Pattern::HiddenSingle(house) => figure.houses.push(house),
        Pattern::NakedSingle | Pattern::BruteForce => {}
        Pattern::Locking { digit, source, cover, cells, single_in } => {
            figure.add(board, cells, digit.into(), true);
            figure.houses.extend([source, single_in.unwrap_or(cover)]);
        }
        Pattern::Subset(set) => figure.add_subset(board, Some(set)),
        Pattern::Fish { digit, base, cells } => {
            figure.add(board, cells, digit.into(), true);
            let is_base =
                |house: &House<S>| house.kind() == base && !(house.cells() & cells).is_empty();
            figure.houses.extend(House::all().filter(is_base));
        }
        Pattern::ComplexFish { digit, ref base, fins, .. } => {
            let body = base.iter().flat_map(|house| house.cells()).collect::<CellSet<S>>() - fins;
            figure.add_part(board, "body", body, digit.into());
            figure.add_part(
                board,
                if fins.len() == 1 { "fin" } else { "fins" },
                fins,
                digit.into(),
            );
            figure.houses.extend(base);
        }
        Pattern::StrongLinks(ref links) => {
            for (index, link) in links.iter().enumerate() {
                figure.add(board, link.ends[0], link.digit.into(), index == 0);
                figure.add(board, link.ends[1], link.digit.into(), index + 1 == links.len());
                figure.houses.push(link.house);
            }
        }
        Pattern::Colors { digit, ref clusters } => {
            for (number, &cells) in clusters.iter().flatten().enumerate() {
                figure.add_part(board, &format!("colour {}", letter(number)), cells, digit.into());
            }
        }
        Pattern::RemotePair(ref cells) => {
            for (first, name) in ["odd places", "even places"].into_iter().enumerate() {
                figure.add_part(
                    board,
                    name,
                    cells.iter().copied().skip(first).step_by(2).collect(),
                    all,
                );
            }
        }
        Pattern::AlmostLockedSets { ref sets, .. } => {
            for (number, &cells) in sets.iter().enumerate() {
                figure.add_part(board, &format!("set {}", letter(number)), cells, all);
            }
        }
        Pattern::Aic { ref nodes, .. } => figure.add_chain(nodes),
        Pattern::ForcingChains { form, ref chains } => {
            chains.iter().for_each(|nodes| figure.add_chain(nodes));
            if let Form::Region(house, _) = form {
                figure.houses.push(house);
            }
        }
        Pattern::WWing { wings, link } => {
            let wings = CellSet::from_iter(wings);
            figure.add(board, wings, all - link.digit.into(), true);
            figure.add(board, wings | link.ends[0] | link.ends[1], link.digit.into(), false);
            figure.houses.push(link.house);
        }
        Pattern::SueDeCoq { core, wings } => {
            figure.add_part(board, "where they meet", core, all);
            for (house, cells) in wings {
                figure.add_part(board, &format!("from the {}", house.kind()), cells, all);
                figure.houses.push(house);
            }
        }
        Pattern::HiddenRectangle { cells, digits, confined, ref lines } => {
            figure.add(board, cells, confined.into(), true);
            figure.add(board, cells, digits, false);
            figure.houses.extend(lines);
        }
        Pattern::AvoidableRectangle { cells, digits } => {
            figure.add(board, cells, all - digits, true);
            let corner = |cell| {
                let filled = board.grid().get(cell).map(DigitSet::from);
                let held = filled.unwrap_or(board.candidates(cell) & digits);
                held.map(move |digit| Claim::off(Candidate { cell, digit }))
            };
            figure.claims.extend(cells.flat_map(corner));
        }
        Pattern::Wing { pivot, wings: [left, right], digit } => {
            let cells = CellSet::from_iter([pivot, left, right]);
            figure.add(board, cells, digit.into(), true);
            figure.add(board, cells, all - digit.into(), false);
        }
        Pattern::UniqueLoop { cells, digits, roof, subset, confined_in } => {
            figure.add(board, cells, digits, false);
            if confined_in.is_none() {
                figure.add(board, roof, all - digits, true);
            }
            figure.add_subset(board, subset);
            figure.houses.extend(confined_in);
        }
        Pattern::Bug { ref surplus, subset } => {
            figure.claims.extend(surplus.iter().map(Claim::on));
            figure.add_subset(board, subset);
        }
        Pattern::Aligned { base, witnesses } => {
            figure.add(board, base, all, true);
            figure.add(board, witnesses, all, false);
        }
        Pattern::Chain(ref proof) => {
            let nodes = proof.branches.iter().flat_map(|branch| &branch.nodes);
            figure.claims.extend(nodes.map(|node| Claim::from(node.literal)));
            if let Form::Region(house, _) = proof.form {
                figure.houses.push(house);
            }
        }
    }
    figure.houses.extend(second_house(step));
    // A candidate that is met both ways counts as `on`.
    figure.claims.lean_sort_by_key(|claim| (claim.mark, !claim.on));
    figure.claims.dedup_by_key(|claim| claim.mark);
    figure
}

/// The other house that a naked set clears, on a scale that lets it clear two.
pub(super) fn second_house<S: Shape>(step: &Step<S>) -> Option<House<S>> {
    let (set, roof) = match step.pattern {
        Pattern::Subset(set) => (set, CellSet::empty()),
        Pattern::UniqueLoop { subset, roof, .. } => (subset?, roof),
        _ => return None,
    };
    let Effect::Eliminate(gone) = step.effect else { return None };
    let beyond = (gone.cells() - set.house.cells()).first()?;
    shared_houses(set.cells | roof).find(|house| house.cells().contains(beyond))
}

impl<S: Shape> Figure<S> {
    /// Adds candidates that are drawn in a colour of their own, unless there are none.
    fn add_part(&mut self, board: &Board<S>, name: &str, cells: CellSet<S>, digits: DigitSet) {
        let first = self.claims.len();
        self.add(board, cells, digits, true);
        let marks: Vec<Mark> = self.claims[first..].iter().map(|claim| claim.mark).collect();
        if !marks.is_empty() {
            self.parts.push(Part { name: name.into(), marks });
        }
    }

    /// Adds the nodes of a chain, and each group among them as a part.
    fn add_chain(&mut self, nodes: &[GroupLiteral<S>]) {
        self.claims.extend(nodes.iter().flat_map(claims));
        for node in nodes.iter().filter(|node| node.cells.len() > 1) {
            let name = format!("group ({}){}", node.digit, place(node.cells));
            if self.parts.iter().all(|part| part.name != name) {
                self.parts
                    .push(Part { name, marks: claims(node).map(|claim| claim.mark).collect() });
            }
        }
    }

    fn add(&mut self, board: &Board<S>, cells: CellSet<S>, digits: DigitSet, on: bool) {
        for cell in cells {
            let marks =
                (board.candidates(cell) & digits).map(|digit| Candidate { cell, digit }.into());
            self.claims.extend(marks.map(|mark| Claim { mark, on }));
        }
    }

    fn add_subset(&mut self, board: &Board<S>, subset: Option<Subset<S>>) {
        if let Some(Subset { house, cells, digits, .. }) = subset {
            self.add(board, cells, digits, true);
            self.houses.push(house);
        }
    }
}
