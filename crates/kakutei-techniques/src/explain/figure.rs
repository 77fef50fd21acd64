//! The candidates and houses to point out when showing a step.

use kakutei_core::{Board, CellSet, DigitSet, House, Shape};

use super::Claim;
use crate::{Candidate, Form, Pattern, Step, Subset};

pub(super) struct Figure<S: Shape> {
    /// In a pattern, `on` marks the candidates that carry the conclusion, and the rest support it.
    pub claims: Vec<Claim>,
    pub houses: Vec<House<S>>,
}

pub(super) fn figure<S: Shape>(board: &Board<S>, step: &Step<S>) -> Figure<S> {
    let mut figure = Figure { claims: Vec::new(), houses: Vec::new() };
    let all = DigitSet::full::<S>();
    match step.pattern {
        Pattern::HiddenSingle(house) => figure.houses.push(house),
        Pattern::NakedSingle => {}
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
    // A candidate that is met both ways counts as `on`.
    figure.claims.sort_by_key(|claim| (claim.mark, !claim.on));
    figure.claims.dedup_by_key(|claim| claim.mark);
    figure
}

impl<S: Shape> Figure<S> {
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
