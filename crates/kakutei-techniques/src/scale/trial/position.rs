//! A position on a graph: assertions, removals and singles.

use super::graph::{Graph, Slots};
use crate::Outcome;
use crate::chains::{Id, Set};

/// Why work on a position ended early.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Halt {
    /// A variable has no candidate.
    Contradiction,
    /// The whole rating must end.
    Ended(Outcome),
}

impl From<Outcome> for Halt {
    fn from(outcome: Outcome) -> Self {
        Self::Ended(outcome)
    }
}

/// Whether some work ended in a contradiction.
#[inline(always)]
pub(super) fn is_contradiction(result: Result<(), Halt>) -> Result<bool, Outcome> {
    match result {
        Ok(()) => Ok(false),
        Err(Halt::Contradiction) => Ok(true),
        Err(Halt::Ended(outcome)) => Err(outcome),
    }
}

/// The candidates that are left of a graph's.
#[derive(Clone, Copy)]
pub(super) struct Position<'a, const W: usize> {
    pub graph: &'a Graph<W>,
    /// Asserted candidates stay among these.
    pub candidates: Set<W>,
    /// The candidates that were asserted, or handed out as singles.
    pub fixed: Set<W>,
    /// The variables that have not yet had a single.
    pub open_variables: Set<W>,
    slots: Slots<W>,
}

impl<'a, const W: usize> Position<'a, W> {
    /// The whole of a graph that has no single.
    pub fn new(graph: &'a Graph<W>) -> Self {
        let Graph { candidates, variables, slots, .. } = *graph;
        Self { graph, candidates, fixed: Set::EMPTY, open_variables: variables, slots }
    }

    /// The candidates that are still undecided.
    #[inline(always)]
    pub fn open(&self) -> Set<W> {
        self.candidates - self.fixed
    }

    #[inline(always)]
    pub fn is_full(&self) -> bool {
        self.open_variables.is_empty()
    }

    /// Removes the rivals of a candidate.
    #[inline(always)]
    pub fn assert(&mut self, candidate: Id) {
        let assertion = &self.graph.assertions[usize::from(candidate)];
        for (slot, &rivals) in self.slots.iter_mut().zip(&assertion.rival_slots) {
            *slot -= rivals;
        }
        self.candidates -= assertion.rivals;
        self.open_variables -= assertion.variables;
        self.fixed |= Set::only(candidate);
    }

    /// Whether asserting a candidate would at once empty a variable.
    #[inline(always)]
    pub fn is_contradicted_by(&self, candidate: Id) -> bool {
        let assertion = &self.graph.assertions[usize::from(candidate)];
        let mut empty = self.graph.variables;
        for (&slot, &rivals) in self.slots.iter().zip(&assertion.rival_slots) {
            empty -= slot - rivals;
        }
        !empty.is_empty()
    }

    /// Removes candidates, and plays singles.
    #[inline(always)]
    pub fn remove(&mut self, candidates: Set<W>) -> Result<(), Halt> {
        for candidate in (candidates & self.candidates).iter() {
            for place in self.graph.places[usize::from(candidate)] {
                self.slots[usize::from(place.slot)] -= Set::only(place.variable);
            }
        }
        self.candidates -= candidates;
        self.play_singles()
    }

    /// The singles that have arisen since the last call. They are not asserted, and never given again.
    #[inline(always)]
    pub fn new_singles(&mut self) -> Result<Set<W>, Halt> {
        let (mut once, mut twice) = (Set::EMPTY, Set::EMPTY);
        for &slot in &self.slots {
            twice |= once & slot;
            once |= slot;
        }
        if !(self.graph.variables - once).is_empty() {
            return Err(Halt::Contradiction);
        }
        let mut singles = Set::EMPTY;
        for variable in (self.open_variables - twice).iter() {
            singles |= self.graph.members[usize::from(variable)];
        }
        singles &= self.open();
        self.open_variables &= twice;
        self.fixed |= singles;
        Ok(singles)
    }

    /// Plays singles until none is left.
    #[inline(always)]
    pub fn play_singles(&mut self) -> Result<(), Halt> {
        loop {
            let singles = self.new_singles()?;
            if singles.is_empty() {
                return Ok(());
            }
            for single in singles.iter() {
                self.assert(single);
            }
        }
    }

    /// The variables with exactly two candidates.
    #[inline(always)]
    pub fn pairs(&self) -> Set<W> {
        let [mut once, mut twice, mut thrice] = [Set::EMPTY; 3];
        for &slot in &self.slots {
            thrice |= twice & slot;
            twice |= once & slot;
            once |= slot;
        }
        twice - thrice
    }
}
