//! T&E(n), B(n) and B(p)B, and the least of each that fills the grid.

use kakutei_core::simd::Backend;

use super::braids::Braids;
use super::lanes::Lanes;
use super::position::{Halt, Position};
use super::trials::Trials;
use crate::Outcome;
use crate::budget::Budget;
use crate::chains::{Id, Set};

/// Runs the methods on positions that have no single.
pub(super) struct Classifier<'a, const W: usize> {
    lanes: Lanes<W>,
    budget: Budget<'a>,
    backend: Backend,
}

impl<'a, const W: usize> Classifier<'a, W> {
    pub fn new(budget: Budget<'a>, backend: Backend) -> Self {
        Self { lanes: Lanes::default(), budget, backend }
    }

    /// Runs T&E(1).
    pub fn plain_trials(&mut self, position: &mut Position<W>) -> Result<(), Halt> {
        self.budget.spend(position.open().len().into())?;
        self.lanes.reduce(position, self.backend)
    }

    /// The depth of a position on which T&E(1) is stuck. `truths` are its only solution.
    pub fn depth(&mut self, mut position: Position<W>, truths: Set<W>) -> Result<u8, Halt> {
        let mut depth = 1;
        while !position.is_full() {
            depth += 1;
            self.nested_trials(&mut position, depth, truths)?;
        }
        Ok(depth)
    }

    /// The B rating of a position of depth 1.
    pub fn b(&mut self, mut position: Position<W>, limit: u8) -> Result<u8, Halt> {
        for length in 1..=limit {
            self.braids().reduce(&mut position, length)?;
            if position.is_full() {
                return Ok(length);
            }
        }
        Err(Outcome::AboveLimit.into())
    }

    /// The BxB rating of a position of depth 2 on which T&E(1) is stuck.
    pub fn bxb(
        &mut self,
        mut position: Position<W>,
        truths: Set<W>,
        limit: u8,
    ) -> Result<u8, Halt> {
        let (mut plain, mut braided) = (Trials::new(&position), Trials::new(&position));
        for length in 1..=limit {
            braided.strengthen();
            self.remove_refuted(&mut position, truths, &mut |this, position, candidate| {
                // What survives T&E(1) survives braids of any length.
                Ok(plain.refutes(position, candidate, |trial| this.plain_trials(trial))?
                    && braided.refutes(position, candidate, |trial| {
                        this.braids().reduce(trial, length)
                    })?)
            })?;
            if position.is_full() {
                return Ok(length);
            }
        }
        Err(Outcome::AboveLimit.into())
    }

    /// Runs T&E(`depth`) on a position on which T&E(1) is stuck.
    fn nested_trials(
        &mut self,
        position: &mut Position<W>,
        depth: u8,
        truths: Set<W>,
    ) -> Result<(), Halt> {
        if depth == 1 {
            return Ok(());
        }
        let mut trials = Trials::new(position);
        self.remove_refuted(position, truths, &mut |this, position, candidate| {
            trials.refutes(position, candidate, |trial| {
                this.plain_trials(trial)?;
                this.nested_trials(trial, depth - 1, Set::EMPTY)
            })
        })
    }

    /// Removes candidates until a test refutes no more. The test must be at least as strong as
    /// plain trial, which is run in between because it is cheap.
    fn remove_refuted(
        &mut self,
        position: &mut Position<W>,
        truths: Set<W>,
        refutes: &mut dyn FnMut(&mut Self, &Position<W>, Id) -> Result<bool, Outcome>,
    ) -> Result<(), Halt> {
        loop {
            let before = position.candidates;
            let mut untried = position.open() - truths;
            while let Some(candidate) = self.most_promising(position, untried) {
                untried -= Set::only(candidate);
                if refutes(self, position, candidate)? {
                    let fixed = position.fixed;
                    position.remove(Set::only(candidate))?;
                    if position.fixed != fixed {
                        self.plain_trials(position)?;
                    }
                }
            }
            if position.candidates == before {
                return Ok(());
            }
        }
    }

    /// The open candidate whose assertion gives most singles, and so is likeliest to be refuted.
    fn most_promising(&self, position: &Position<W>, among: Set<W>) -> Option<Id> {
        self.backend.accelerate(
            #[inline(always)]
            || {
                let pairs = position.pairs();
                let mut best = None;
                for candidate in (among & position.open()).iter() {
                    let assertion = &position.graph.assertions[usize::from(candidate)];
                    let touched =
                        assertion.rival_slots.iter().fold(Set::EMPTY, |all, &slot| all | slot);
                    best = best.max(Some(((touched & pairs).len(), candidate)));
                }
                best.map(|(_, candidate)| candidate)
            },
        )
    }

    fn braids(&mut self) -> Braids<'_, 'a> {
        Braids { budget: &mut self.budget, backend: self.backend }
    }
}
