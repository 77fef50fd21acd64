//! What every node with a strong link implies, all at once.
//!
//! Only such nodes can carry a chain on, and they are few. Numbered afresh for each position, they
//! fit in one [`Block`], which makes this much cheaper than asking [`Reach`](super::Reach).

use kakutei_core::{Cell, CellSet, Digit, DigitSet, Nine};

use super::{Graph, Node, Place, Segment};
use crate::Candidate;
use crate::bits::ones;
use crate::scale::hodoku::chains::block::Block;

#[derive(Default)]
pub(crate) struct Closure {
    /// The linked nodes, as false.
    nodes: Vec<Node>,
    /// By node index, the number of a linked node.
    numbers: Vec<u8>,
    index: Index,
    /// For each node, those that it has a weak link with.
    weak: Vec<Block>,
    /// For each node, those that are false and those that are true if it is false.
    implied: Vec<[Block; 2]>,
}

struct Index {
    literals: Block,
    of_digit: [Block; 9],
    /// The nodes that lie wholly in each house.
    in_house: [Block; 27],
    /// The nodes that have each cell among theirs.
    on_cell: [Block; 81],
}

impl Default for Index {
    fn default() -> Self {
        let none = Block::EMPTY;
        Self { literals: none, of_digit: [none; 9], in_house: [none; 27], on_cell: [none; 81] }
    }
}

impl Closure {
    /// Works it out, unless the graph has too many linked nodes.
    pub fn build(&mut self, graph: &Graph) -> Option<&Self> {
        self.nodes.clear();
        for digit in Digit::all::<Nine>() {
            for cell in graph.linked.cells(digit, false) {
                self.nodes.push(Node::literal(cell, digit, false));
            }
            for segment in ones(graph.linked.groups(digit, false)) {
                self.nodes.push(Node::group(Segment(segment), digit, false));
            }
        }
        if self.nodes.len() > Block::LEN {
            return None;
        }
        self.index_nodes(graph);
        self.list_links(graph);
        (0..self.nodes.len()).for_each(|number| self.close(number));
        Some(self)
    }

    fn index_nodes(&mut self, graph: &Graph) {
        self.numbers.resize(Node::COUNT / 2, 0);
        self.index = Index::default();
        let Index { literals, of_digit, in_house, on_cell } = &mut self.index;
        for (number, &node) in self.nodes.iter().enumerate() {
            self.numbers[node.index()] = number as u8;
            of_digit[node.digit.index()].insert(number);
            match node.place() {
                Place::Cell(cell) => {
                    literals.insert(number);
                    on_cell[cell.index()].insert(number);
                    cell.houses().iter().for_each(|house| in_house[house.index()].insert(number));
                }
                Place::Group(segment) => {
                    graph.cells_of(node).for_each(|cell| on_cell[cell.index()].insert(number));
                    in_house[segment.line().index()].insert(number);
                    in_house[segment.boxed().index()].insert(number);
                }
            }
        }
    }

    /// Starts each node off with what one strong link and one weak link give.
    fn list_links(&mut self, graph: &Graph) {
        let index = &self.index;
        self.weak.clear();
        self.weak.extend(self.nodes.iter().map(|&node| match node.place() {
            Place::Cell(cell) => index.conflicting(Candidate { cell, digit: node.digit }),
            Place::Group(segment) => {
                let [line, boxed] = [segment.line(), segment.boxed()].map(|house| house.index());
                let near = index.in_house[line] | index.in_house[boxed];
                let alike = near & index.of_digit[node.digit.index()];
                graph.cells_of(node).fold(alike, |apart, cell| apart - index.on_cell[cell.index()])
            }
        }));
        self.implied.clear();
        for node in &self.nodes {
            let [mut off, mut on] = [Block::EMPTY; 2];
            for target in &graph.strong[node.index()] {
                let number = usize::from(self.numbers[target.opposite().index()]);
                off = off | self.weak[number];
                on = on | number.into();
            }
            self.implied.push([off, on]);
        }
    }

    /// Completes a node's sets. Those of the nodes before it are complete.
    #[inline(always)]
    fn close(&mut self, number: usize) {
        let ([mut off, mut on], mut done) = (self.implied[number], Block::from(number));
        while let Some(next) = (off - done).next() {
            let [more_off, more_on] = self.implied[next];
            (off, on) = (off | more_off, on | more_on);
            done = done | next.into() | if next < number { more_off } else { Block::EMPTY };
        }
        self.implied[number] = [off, on];
    }

    /// Whether a candidate implies its own opposite.
    #[inline(always)]
    pub fn is_refuted(&self, candidate: Candidate) -> bool {
        let near = self.index.conflicting(candidate);
        let implied = near.fold(Block::EMPTY, |on, number| on | self.implied[number][1]);
        !(implied & near).is_empty()
    }

    /// What follows if a candidate with a strong link is false.
    #[inline(always)]
    pub fn without(&self, candidate: Candidate) -> Consequences<'_> {
        let number = usize::from(self.numbers[Node::of(candidate, false).index()]);
        Consequences { closure: self, on: self.implied[number][1] }
    }
}

impl Index {
    /// The nodes that are false if a candidate is true.
    #[inline(always)]
    fn conflicting(&self, Candidate { cell, digit }: Candidate) -> Block {
        let (here, alike) = (self.on_cell[cell.index()], self.of_digit[digit.index()]);
        let near = cell
            .houses()
            .iter()
            .fold(Block::EMPTY, |all, house| all | self.in_house[house.index()]);
        ((here & self.literals) - alike) | ((near & alike) - here)
    }
}

pub(crate) struct Consequences<'a> {
    closure: &'a Closure,
    on: Block,
}

impl Consequences<'_> {
    /// The cells that must hold a digit.
    pub fn cells(&self, digit: Digit) -> CellSet {
        let nodes = self.on & self.closure.index.of_digit[digit.index()];
        nodes.filter_map(|number| self.closure.nodes[number].cell()).collect()
    }

    /// The digits that a cell must hold.
    pub fn digits(&self, cell: Cell) -> DigitSet {
        let index = &self.closure.index;
        let nodes = self.on & index.on_cell[cell.index()] & index.literals;
        nodes.map(|number| self.closure.nodes[number].digit).collect()
    }

    pub fn rule_out(&self, candidate: Candidate) -> bool {
        !(self.on & self.closure.index.conflicting(candidate)).is_empty()
    }
}
