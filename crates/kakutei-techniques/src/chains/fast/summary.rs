//! What an outer run needs to know of an inner hint's proof.

use super::graph::{Constraint, Graph};
use super::hints::Lit;
use super::set::Set;

#[derive(Clone, Copy, Default)]
pub(super) struct ProofSummary<const W: usize> {
    /// The members of the constraints that the proof uses. The lost ones are its parents.
    pub premises: Set<W>,
    /// A hash of the proof's literals in order. SE counts proofs with equal literals once.
    pub identity: u64,
}

impl<const W: usize> ProofSummary<W> {
    #[inline(always)]
    pub fn add_premises(&mut self, graph: &Graph<W>, constraint: Constraint) {
        self.premises |= graph.members[constraint];
    }

    #[inline(always)]
    pub fn add_literal(&mut self, lit: Lit) {
        self.mix(lit.index() as u64);
    }

    #[inline(always)]
    pub fn end_trail(&mut self) {
        self.mix(1 << 32);
    }

    #[inline(always)]
    fn mix(&mut self, word: u64) {
        let mixed = (self.identity ^ !word).wrapping_mul(0x9E37_79B9_7F4A_7C15);
        self.identity = mixed ^ mixed >> 32;
    }
}
