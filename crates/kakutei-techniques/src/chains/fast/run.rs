//! What a run derived, and at what cost.

use super::graph::{Constraint, Position};
use super::hints::Lit;
use super::set::{Id, IdTable, Set};
use super::summary::ProofSummary;
use crate::chains::rule::ChainRule;

/// How a literal was derived.
#[derive(Clone, Copy, Default)]
#[repr(align(8))]
pub(super) struct Node {
    /// Its place in the run's list of ON or of OFF nodes.
    pub turn: u16,
    /// Its first parent; itself if it is the seed or comes from a batch.
    pub parent: Id,
    /// The number of literals in its ancestry.
    pub weight: u16,
    /// For an ON node, the constraint of which it was the last member.
    pub via: Constraint,
}

/// The derivation that met its own opposite and ended a run.
#[derive(Clone, Copy)]
pub(super) struct Clash<const W: usize> {
    pub lit: Lit,
    pub node: Node,
    /// Its ancestors, without itself.
    pub ancestry: Set<W>,
}

/// All that decides a run.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Origin<const W: usize> {
    numbering: u64,
    alive: Set<W>,
    rule: ChainRule,
    seed: Lit,
}

impl<const W: usize> Origin<W> {
    #[inline(always)]
    pub fn new(base: &Position<W>, rule: ChainRule, seed: Lit) -> Self {
        Self { numbering: base.graph.numbering, alive: base.alive, rule, seed }
    }
}

#[derive(Default)]
pub(super) struct Run<const W: usize> {
    /// The candidates listed as OFF, and as ON.
    pub listed: [Set<W>; 2],
    pub nodes: IdTable<Node, W>,
    pub clash: Option<Clash<W>>,
    /// Whether the run went on until nothing more followed.
    pub is_complete: bool,
    /// If it took no batches, it has all its nodes for the hints that are no more complex than this.
    pub reach: u32,
    /// Set where a later search may reuse the run.
    pub origin: Option<Origin<W>>,
    pub nesting: Nesting<W>,
}

impl<const W: usize> Run<W> {
    /// Makes a run of level 0 into that of a later grid of its puzzle, if the removals since cannot
    /// have changed any derivation, and says whether it did.
    #[inline(always)]
    pub fn carry_over(&mut self, base: &Position<W>) -> bool {
        let Some(origin) = self.origin.take() else { return false };
        let gone = origin.alive - base.alive;
        if origin.numbering != base.graph.numbering || gone.meets(self.listed[1]) {
            return false;
        }
        for id in gone.iter() {
            for constraint in base.graph.incidence[id].constraints {
                if self.may_fire(base, constraint) {
                    return false;
                }
            }
        }
        self.listed[0] &= base.alive;
        self.origin = Some(Origin { alive: base.alive, ..origin });
        true
    }

    /// Whether a constraint that has lost a member did, or now might, give the run an ON node.
    #[inline(always)]
    fn may_fire(&self, base: &Position<W>, constraint: Constraint) -> bool {
        let members = base.graph.members[constraint];
        let left = (members & base.alive) - self.listed[0];
        if (left.len() > 1) | !members.meets(self.listed[0]) {
            return false;
        }
        // It never comes down to one member if that one, being ON already, switches another OFF.
        let Some(last) = (left & self.listed[1]).iter().next() else { return true };
        !base.members(constraint).any(|other| other != last && self.nodes[other].parent == last)
    }

    /// The node of a literal that the run lists or clashed on.
    #[inline(always)]
    fn node(&self, lit: Lit) -> Node {
        match &self.clash {
            Some(clash) if clash.lit == lit => clash.node,
            _ => self.nodes[lit.id],
        }
    }

    /// Adds the ancestry of a literal, breadth first, to the summary of an inner hint.
    #[inline(always)]
    pub fn trace(
        &self,
        base: &Position<W>,
        end: Lit,
        queue: &mut Vec<Lit>,
        summary: &mut ProofSummary<W>,
    ) {
        let mut seen = Set::<W>::EMPTY;
        queue.clear();
        queue.push(end);
        let mut next = 0;
        while let Some(&lit) = queue.get(next) {
            next += 1;
            summary.add_literal(lit);
            let node = self.node(lit);
            if node.parent == lit.id {
                continue;
            }
            let mut visit = |id: Id| {
                if !seen.contains(id) {
                    seen.insert(id);
                    queue.push(Lit { id, on: !lit.on });
                }
            };
            visit(node.parent);
            if lit.on {
                summary.add_premises(base.graph, node.via);
                base.members(node.via).filter(|&id| id != lit.id).for_each(visit);
            }
        }
        summary.end_trail();
    }

    /// The ancestry of a listed candidate, in a run that used inner hints.
    pub fn ancestry(&self, id: Id) -> Set<W> {
        let holder = if self.listed[1].contains(id) { id } else { self.nodes[id].parent };
        self.nesting.ancestries.get(usize::from(holder)).copied().unwrap_or_default()
    }
}

/// An inner hint, as far as complexity is concerned.
#[derive(Clone, Copy, Default)]
pub(super) struct InnerHint {
    pub identity: u64,
    pub complexity: u32,
}

/// The inner hints that a run used.
#[derive(Default)]
pub(super) struct Nesting<const W: usize> {
    /// The candidates that they removed, and for each of those its hint.
    pub victims: Set<W>,
    hints: Vec<InnerHint>,
    /// A copy of the runner's table, kept only if there are victims.
    pub ancestries: Vec<Set<W>>,
}

impl<const W: usize> Nesting<W> {
    #[inline(always)]
    pub fn add(&mut self, victim: Id, hint: InnerHint) {
        self.hints.resize(64 * W, InnerHint::default());
        self.hints[usize::from(victim)] = hint;
        self.victims.insert(victim);
    }

    /// The complexity of the inner hints in an ancestry that are not yet `counted`.
    #[inline(always)]
    pub fn complexity(&self, ancestry: Set<W>, counted: &mut Vec<u64>) -> u32 {
        let mut total = 0;
        for victim in (ancestry & self.victims).iter() {
            let hint = self.hints[usize::from(victim)];
            if !counted.contains(&hint.identity) {
                counted.push(hint.identity);
                total += hint.complexity;
            }
        }
        total
    }
}
