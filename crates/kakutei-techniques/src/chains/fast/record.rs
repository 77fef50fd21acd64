//! What a run derived, and at what cost.

use super::evidence::Evidence;
use super::graph::{Constraint, Position};
use super::judge::Claim;
use super::set::{Id, Set, Table};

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
    pub claim: Claim,
    pub node: Node,
    /// Its ancestors, without itself.
    pub ancestry: Set<W>,
}

#[derive(Default)]
pub(super) struct Record<const W: usize> {
    /// The candidates listed as OFF, and as ON.
    pub listed: [Set<W>; 2],
    pub nodes: Table<Node, W>,
    pub clash: Option<Clash<W>>,
    /// Whether the run went on until nothing more followed.
    pub is_complete: bool,
    pub nesting: Nesting<W>,
}

impl<const W: usize> Record<W> {
    /// The node of a claim that the run lists or clashed on.
    #[inline(always)]
    fn node(&self, claim: Claim) -> Node {
        match &self.clash {
            Some(clash) if clash.claim == claim => clash.node,
            _ => self.nodes[claim.id],
        }
    }

    /// Adds the ancestry of a claim, breadth first, to the evidence for an inner hint.
    #[inline(always)]
    pub fn trace(
        &self,
        base: &Position<W>,
        end: Claim,
        queue: &mut Vec<Claim>,
        evidence: &mut Evidence<W>,
    ) {
        let mut seen = Set::<W>::EMPTY;
        queue.clear();
        queue.push(end);
        let mut next = 0;
        while let Some(&claim) = queue.get(next) {
            next += 1;
            evidence.passes(claim);
            let node = self.node(claim);
            if node.parent == claim.id {
                continue;
            }
            let mut visit = |id: Id| {
                if !seen.contains(id) {
                    seen.insert(id);
                    queue.push(Claim { id, on: !claim.on });
                }
            };
            visit(node.parent);
            if claim.on {
                evidence.uses(base.graph, node.via);
                base.members(node.via).filter(|&id| id != claim.id).for_each(visit);
            }
        }
        evidence.ends_trail();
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

    /// The complexity of the inner hints in an ancestry that are not yet among those `met`.
    #[inline(always)]
    pub fn complexity(&self, ancestry: Set<W>, met: &mut Vec<u64>) -> u32 {
        let mut total = 0;
        for victim in (ancestry & self.victims).iter() {
            let hint = self.hints[usize::from(victim)];
            if !met.contains(&hint.identity) {
                met.push(hint.identity);
                total += hint.complexity;
            }
        }
        total
    }
}
