//! The steps that are available in one position.

use kakutei_core::{Board, Digit, Shape};

use crate::{Candidate, CandidateSet, Effect, Pattern, Step};

/// Collects steps in the order of their scale, and leaves out those that add nothing.
pub(crate) struct Listing<S: Shape> {
    board: Board<S>,
    pub steps: Vec<Step<S>>,
    /// What the steps remove between them. A placement counts as the removal of its rivals.
    removed: CandidateSet<S>,
}

impl<S: Shape> Listing<S> {
    /// A listing that starts with the step that the scale takes.
    pub fn new(board: &Board<S>, first: Step<S>) -> Self {
        let mut listing =
            Self { board: *board, steps: Vec::new(), removed: CandidateSet::default() };
        listing.push(first);
        listing
    }

    /// Whether the effect removes anything that the steps so far do not.
    pub fn is_new(&self, effect: &Effect<S>) -> bool {
        let gone = self.removals(effect);
        Digit::all::<S>()
            .any(|digit| !(gone.cells_with(digit) - self.removed.cells_with(digit)).is_empty())
    }

    pub fn add(&mut self, step: Step<S>) {
        let repeats =
            |known: &Step<S>| (known.technique, known.effect) == (step.technique, step.effect);
        let is_wanted = match step.pattern {
            // These come by the thousand, with few effects between them.
            Pattern::Chain(_)
            | Pattern::Aic { .. }
            | Pattern::ForcingChains { .. }
            | Pattern::Aligned { .. }
            | Pattern::AlmostLockedSets { .. } => self.is_new(&step.effect),
            _ => !self.steps.iter().any(repeats),
        };
        if is_wanted {
            self.push(step);
        }
    }

    fn push(&mut self, step: Step<S>) {
        let gone = self.removals(&step.effect);
        Digit::all::<S>().for_each(|digit| self.removed.add(gone.cells_with(digit), digit));
        self.steps.push(step);
    }

    fn removals(&self, effect: &Effect<S>) -> CandidateSet<S> {
        match *effect {
            Effect::Eliminate(gone) => gone,
            Effect::Place(Candidate { cell, digit }) => {
                let others = self.board.candidates(cell) - digit.into();
                let peers = cell.peers().filter(|&it| self.board.candidates(it).contains(digit));
                let in_cell = others.map(|digit| Candidate { cell, digit });
                in_cell.chain(peers.map(|cell| Candidate { cell, digit })).collect()
            }
        }
    }
}
