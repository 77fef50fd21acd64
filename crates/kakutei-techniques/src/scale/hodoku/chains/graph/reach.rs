//! Everything that follows from a node, in no order.

use super::{Node, NodeSet};

/// What follows from a node in one move.
pub(crate) trait Links {
    /// Adds it to `seen`, and appends to `list` the new nodes from which more may follow.
    fn expand(&self, from: Node, seen: &mut NodeSet, list: &mut Vec<Node>);
}

/// The nodes that each seed reaches, itself included, worked out when first asked for.
///
/// A search that meets an earlier seed takes over its whole set, so most searches are short.
#[derive(Default)]
pub(crate) struct Reach {
    sets: Vec<NodeSet>,
    /// For each node index, the place of its set. `UNKNOWN` is past the end of `sets`.
    slots: Vec<u16>,
    queue: Vec<Node>,
}

const UNKNOWN: u16 = u16::MAX;

impl Reach {
    /// Must be called whenever the links change.
    pub fn clear(&mut self) {
        self.sets.clear();
        self.slots.clear();
        self.slots.resize(Node::COUNT, UNKNOWN);
    }

    pub fn of(&mut self, seed: Node, links: &impl Links) -> &NodeSet {
        if self.slots[seed.index()] == UNKNOWN {
            self.search(seed, links);
        }
        &self.sets[usize::from(self.slots[seed.index()])]
    }

    fn search(&mut self, seed: Node, links: &impl Links) {
        let slot = self.sets.len();
        self.sets.push(NodeSet::default());
        let (known, new) = self.sets.split_at_mut(slot);
        let seen = &mut new[0];
        seen.insert(seed);
        self.queue.clear();
        self.queue.push(seed);
        let mut next = 0;
        while let Some(&node) = self.queue.get(next) {
            next += 1;
            match known.get(usize::from(self.slots[node.index()])) {
                Some(set) => *seen |= set,
                None => links.expand(node, seen, &mut self.queue),
            }
        }
        self.slots[seed.index()] = slot as u16;
    }
}
