//! The links between candidates and groups, and what can be reached along them.
//!
//! A weak link leads from a true node to a false one, and a strong link from a false node to a true
//! one. Strong links are few and are listed; weak ones are read from the candidates.

mod closure;
mod node;
mod reach;
mod tree;

use arrayvec::ArrayVec;
use kakutei_core::{Cell, CellSet, Digit, DigitSet, Nine};

use crate::GroupLiteral;
use crate::bits::{count, ones};
use crate::scale::hodoku::houses::{all_houses, houses_of};
use crate::scale::hodoku::position::Position;
pub(super) use closure::Closure;
pub(super) use node::{Node, NodeSet, Place, Segment};
pub(super) use reach::{Links, Reach};
pub(super) use tree::Tree;

/// For each house, a bit for each segment that lies in it.
const SEGMENTS_IN: [u64; 27] = {
    let (mut masks, mut segment) = ([0; 27], 0);
    while segment < Segment::COUNT {
        masks[Segment(segment).line().index()] |= 1 << segment;
        masks[Segment(segment).boxed().index()] |= 1 << segment;
        segment += 1;
    }
    masks
};

/// Whether groups are nodes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Grouping {
    Plain,
    Grouped,
}

/// Those of `among` that see `cell`, in the order of links: its row, its column, then its box.
#[inline(always)]
pub(super) fn in_link_order(cell: Cell, among: CellSet) -> impl Iterator<Item = Cell> {
    let peers = among & cell.peers();
    let [row, column, _] = houses_of(cell);
    let (mut row, mut column) = (row.cells() & peers, column.cells() & peers);
    let mut boxed = peers - row - column;
    std::iter::from_fn(move || row.next().or_else(|| column.next()).or_else(|| boxed.next()))
}

#[derive(Default)]
pub(super) struct Graph {
    cells: [CellSet; 9],
    digits: Vec<DigitSet>,
    /// The false nodes that have a strong link.
    linked: NodeSet,
    /// The targets of each of these, by node index: one in its cell, and two in each house.
    strong: Vec<ArrayVec<Node, 7>>,
}

impl Graph {
    pub fn build(&mut self, position: &Position, grouping: Grouping) {
        self.cells = std::array::from_fn(|index| position.cells(Digit::from_index(index)));
        self.digits.clear();
        self.digits.extend(Cell::all().map(|cell| position.digits(cell)));
        self.linked = NodeSet::default();
        self.strong.resize(Node::COUNT / 2, ArrayVec::new());

        let ends = |pair: u16| [pair.trailing_zeros() as usize, pair.ilog2() as usize];
        for cell in position.bivalue() {
            let digits = ends(position.digits(cell).bits()).map(Digit::from_index);
            self.link_both(digits.map(|digit| Node::literal(cell, digit, false)));
        }
        for house in all_houses() {
            let spots = |digit| position.spots(house, digit);
            let is_pair = |digit: Digit| u16::from(count(spots(digit)) == 2) << digit.index();
            for digit in DigitSet::from_bits(Digit::all::<Nine>().map(is_pair).sum()) {
                self.link_both(
                    ends(spots(digit)).map(|at| Node::literal(house.cell(at), digit, false)),
                );
            }
        }
        if grouping == Grouping::Grouped {
            for segment in (0..Segment::COUNT).map(Segment) {
                let mut seen = [DigitSet::EMPTY; 2];
                for digits in segment.cells().map(|cell| position.digits(cell)) {
                    seen = [seen[0] | digits, seen[1] | (seen[0] & digits)];
                }
                seen[1].for_each(|digit| self.link_group(segment, digit));
            }
        }
    }

    fn link_group(&mut self, segment: Segment, digit: Digit) {
        let group = Node::group(segment, digit, false);
        let [in_box, in_line] = [segment.boxed(), segment.line()]
            .map(|house| (house.cells() & self.cells[digit.index()]) - segment.cells());
        for mut rest in [in_box, in_line] {
            if let (Some(cell), None) = (rest.next(), rest.next()) {
                self.link_both([group, Node::literal(cell, digit, false)]);
            }
        }
        for rest in [in_line, in_box].into_iter().filter(|rest| rest.len() > 1) {
            let segments = rest.first().into_iter().flat_map(Segment::through);
            let mut groups = segments.map(|other| Node::group(other, digit, false));
            if let Some(other) = groups.find(|&other| self.cells_of(other) == rest) {
                self.link(group, other);
            }
        }
    }

    fn link_both(&mut self, [one, other]: [Node; 2]) {
        self.link(one, other);
        self.link(other, one);
    }

    /// Notes that two false nodes cannot both hold.
    #[inline(always)]
    fn link(&mut self, from: Node, other: Node) {
        let targets = &mut self.strong[from.index()];
        if self.linked.insert(from) {
            targets.clear();
        }
        targets.push(other.opposite());
    }

    /// The candidates of a cell.
    #[inline(always)]
    pub fn digits(&self, cell: Cell) -> DigitSet {
        self.digits[cell.index()]
    }

    /// The false nodes that lead anywhere.
    pub fn linked(&self) -> &NodeSet {
        &self.linked
    }

    /// The false nodes that lead anywhere, and those in these cells.
    pub fn linked_or_in(&self, cells: CellSet) -> NodeSet {
        let mut nodes = self.linked;
        Digit::all::<Nine>().for_each(|digit| *nodes.cells_mut(digit, false) |= cells);
        nodes
    }

    #[inline(always)]
    pub fn cells_of(&self, node: Node) -> CellSet {
        match node.place() {
            Place::Cell(cell) => cell.into(),
            Place::Group(segment) => segment.cells() & self.cells[node.digit.index()],
        }
    }

    /// A chain as a pattern shows it.
    pub fn describe(&self, path: &[Node]) -> Vec<GroupLiteral> {
        let literal = |&node: &Node| GroupLiteral {
            digit: node.digit,
            cells: self.cells_of(node),
            on: node.on,
        };
        path.iter().map(literal).collect()
    }

    /// Adds the targets of a node's links to `seen`, and appends the new ones to `list` in
    /// HoDoKu's order. A false node is appended only if it is `listed`.
    #[inline(always)]
    pub fn follow(&self, from: Node, listed: &NodeSet, seen: &mut NodeSet, list: &mut Vec<Node>) {
        let digit = from.digit;
        if !from.on {
            if self.linked.contains(from) {
                for &to in &self.strong[from.index()] {
                    if seen.insert(to) {
                        list.push(to);
                    }
                }
            }
            return;
        }
        let new_among = |cells: CellSet, seen: &mut NodeSet| {
            let new = (cells & self.cells[digit.index()]) - seen.cells(digit, false);
            *seen.cells_mut(digit, false) |= new;
            new & listed.cells(digit, false)
        };
        let off = |cell| Node::literal(cell, digit, false);
        let segments = match from.place() {
            Place::Cell(cell) => {
                for other in self.digits(cell) - digit.into() {
                    let to = Node::literal(cell, other, false);
                    if seen.insert(to) & listed.contains(to) {
                        list.push(to);
                    }
                }
                let new = new_among(cell.peers(), seen);
                if !new.is_empty() {
                    for to in in_link_order(cell, new) {
                        list.push(off(to));
                    }
                }
                cell.houses().iter().fold(0, |all, house| all | SEGMENTS_IN[house.index()])
            }
            Place::Group(segment) => {
                let [line, boxed] = [segment.line(), segment.boxed()];
                let seeing = (line.cells() | boxed.cells()) - segment.cells();
                list.extend(new_among(seeing, seen).map(off));
                SEGMENTS_IN[line.index()] | SEGMENTS_IN[boxed.index()]
            }
        };
        for segment in ones(segments & listed.groups(digit, false) & !seen.groups(digit, false)) {
            let to = Node::group(Segment(segment), digit, false);
            if (self.cells_of(to) & self.cells_of(from)).is_empty() {
                seen.insert(to);
                list.push(to);
            }
        }
    }
}

impl Links for Graph {
    #[inline(always)]
    fn expand(&self, from: Node, seen: &mut NodeSet, list: &mut Vec<Node>) {
        self.follow(from, &self.linked, seen, list);
    }
}
