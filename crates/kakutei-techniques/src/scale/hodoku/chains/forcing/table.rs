//! Everything that follows from a seed through look-aheads, with the size that HoDoKu gives each
//! proof. Sizes decide only between the names Contradiction and Verity.

use super::findings::{Proofs, Size};
use super::look_ahead::{Entry, LookAheads};
use crate::scale::hodoku::chains::graph::{Graph, Node, NodeSet};

/// A node of the table, as an entry in the look-ahead of another.
#[derive(Clone, Copy)]
struct Row {
    /// Its index among the entries of all look-aheads.
    entry: u32,
    /// The row in whose look-ahead it is.
    source: u16,
    cost: u16,
}

/// HoDoKu stops at 1,000 rows, twice what puzzles reach.
#[derive(Default)]
pub(super) struct Table {
    rows: Vec<Row>,
    held: NodeSet,
    /// By node index, its row if it is held.
    numbers: Vec<u16>,
    /// By node index, how often it is on the trail that is being measured.
    on_trail: Vec<u8>,
}

impl Table {
    /// The entries from a node back to the seed, along main parents.
    fn trail<'a>(&self, ahead: &'a LookAheads, end: Node) -> impl Iterator<Item = &'a Entry> {
        let start = self.rows[usize::from(self.numbers[end.index()])];
        let rows = std::iter::successors(Some(start), |row| {
            let parent = ahead.entries[row.entry as usize].main_parent?;
            Some(match ahead.entries[parent as usize].main_parent {
                Some(_) => Row { entry: parent, ..*row },
                None => self.rows[usize::from(row.source)],
            })
        });
        rows.map(|row| &ahead.entries[row.entry as usize])
    }
}

impl Proofs for Table {
    type Links = LookAheads;

    fn grow(&mut self, ahead: &LookAheads, seed: Node) {
        self.numbers.resize(Node::COUNT, 0);
        self.on_trail.resize(Node::COUNT, 0);
        self.held = NodeSet::default();
        self.rows.clear();
        for at in ahead.span(seed) {
            let Entry { node, cost, .. } = ahead.entries[at];
            self.held.insert(node);
            self.numbers[node.index()] = self.rows.len() as u16;
            self.rows.push(Row { entry: at as u32, source: 0, cost });
        }
        let own = self.rows.len();
        let mut source = 1;
        while let Some(&from) = self.rows.get(source) {
            for at in ahead.span(ahead.entries[from.entry as usize].node).skip(1) {
                let Entry { node, cost, .. } = ahead.entries[at];
                let row = Row { entry: at as u32, source: source as u16, cost: from.cost + cost };
                let number = &mut self.numbers[node.index()];
                if self.held.insert(node) {
                    *number = self.rows.len() as u16;
                    self.rows.push(row);
                } else if usize::from(*number) >= own
                    && row.cost < self.rows[usize::from(*number)].cost
                {
                    self.rows[usize::from(*number)] = row;
                }
            }
            source += 1;
        }
    }

    fn held(&self) -> &NodeSet {
        &self.held
    }

    /// The nodes on the trail, and those from each side parent to where it joins the trail.
    fn size(&mut self, graph: &Graph, ahead: &LookAheads, end: Node) -> Size {
        let mut on_trail = std::mem::take(&mut self.on_trail);
        let trail = || self.trail(ahead, end);
        trail().for_each(|entry| on_trail[entry.node.index()] += 1);
        let overlaps =
            |entry: &Entry| !(graph.cells_of(entry.node) & graph.cells_of(end)).is_empty();
        let can_join_at_end = trail().skip(1).any(overlaps);
        let joins = |node: Node| on_trail[node.index()] > 0 && (node != end || can_join_at_end);

        let mut size = Size { nodes: trail().count() as u32, counts: false };
        for &side in trail().flat_map(|entry| &entry.side_parents) {
            let (mut walked, mut last) = (1, side);
            for entry in self.trail(ahead, side).skip(1) {
                (walked, last) = (walked + 1, entry.node);
                if joins(last) {
                    break;
                }
            }
            size = size + Size { nodes: walked * u32::from(on_trail[last.index()]), counts: true };
        }
        trail().for_each(|entry| on_trail[entry.node.index()] = 0);
        self.on_trail = on_trail;
        size
    }
}
