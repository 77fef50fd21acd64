//! The one path that HoDoKu knows from a seed to each node: the shortest, and of those the first.

use kakutei_core::CellSet;

use super::{Graph, Node, NodeSet};

/// A breadth-first search. HoDoKu stops at 1,000 nodes, three times what puzzles reach.
#[derive(Default)]
pub(crate) struct Tree {
    nodes: Vec<Node>,
    parents: Vec<u16>,
    held: NodeSet,
}

impl Tree {
    /// Grows the tree of a seed. A false node that leads nowhere is listed only in `ends`.
    pub fn grow(&mut self, graph: &Graph, seed: Node, ends: CellSet) {
        let listed = graph.linked_or_in(ends);
        self.held = seed.into();
        self.nodes.clear();
        self.nodes.push(seed);
        self.parents.clear();
        self.parents.push(0);
        let mut next = 0;
        while let Some(&from) = self.nodes.get(next) {
            graph.follow(from, &listed, &mut self.held, &mut self.nodes);
            self.parents.resize(self.nodes.len(), next as u16);
            next += 1;
        }
    }

    /// The nodes in the order of discovery, the seed first.
    pub fn nodes(&self) -> &[Node] {
        &self.nodes
    }

    pub fn held(&self) -> &NodeSet {
        &self.held
    }

    /// The path from the node at this place in the list back to the seed.
    pub fn trail(&self, end: usize) -> impl Iterator<Item = Node> + Clone {
        let parent = |&at: &usize| (at > 0).then(|| usize::from(self.parents[at]));
        std::iter::successors(Some(end), parent).map(|at| self.nodes[at])
    }

    /// The path from a node back to the seed, if it is listed.
    pub fn trail_of(&self, end: Node) -> impl Iterator<Item = Node> {
        self.nodes.iter().position(|&node| node == end).into_iter().flat_map(|at| self.trail(at))
    }
}
