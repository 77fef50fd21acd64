//! Trials that are too costly to repeat, and what is kept of them.

use super::position::{Halt, Position, is_contradiction};
use crate::Outcome;
use crate::chains::{Id, Set};

/// Where a trial got stuck.
struct Survival<const W: usize> {
    candidates: Set<W>,
    asserted: Set<W>,
}

/// The past trials of one method on one position, which only ever loses candidates.
pub(super) struct Trials<const W: usize> {
    /// By candidate, what its last trial left. The next starts from there.
    remains: Vec<Set<W>>,
    /// Every candidate that one of these asserts survives, until the position loses one of its
    /// candidates.
    survivals: Vec<Survival<W>>,
}

impl<const W: usize> Trials<W> {
    pub fn new(position: &Position<W>) -> Self {
        let remains = vec![position.candidates; position.graph.places.len()];
        Self { remains, survivals: Vec::new() }
    }

    /// Prepares for a stronger method: past removals still hold, but survivals do not.
    pub fn strengthen(&mut self) {
        self.survivals.clear();
    }

    /// Whether asserting a candidate and running the method gives a contradiction.
    #[inline(always)]
    pub fn refutes<'a>(
        &mut self,
        position: &Position<'a, W>,
        candidate: Id,
        method: impl FnOnce(&mut Position<'a, W>) -> Result<(), Halt>,
    ) -> Result<bool, Outcome> {
        self.survivals.retain(|survival| (survival.candidates - position.candidates).is_empty());
        if self.survivals.iter().any(|survival| survival.asserted.contains(candidate)) {
            return Ok(false);
        }
        let remains = &mut self.remains[usize::from(candidate)];
        let mut trial = *position;
        trial.assert(candidate);
        let run = trial.remove(trial.candidates - *remains).and_then(|()| method(&mut trial));
        let is_refuted = is_contradiction(run)?;
        if !is_refuted {
            *remains = trial.candidates;
            self.survivals.push(Survival { candidates: trial.candidates, asserted: trial.fixed });
        }
        Ok(is_refuted)
    }
}
