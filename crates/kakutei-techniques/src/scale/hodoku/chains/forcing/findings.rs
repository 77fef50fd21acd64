//! The two ways to prove a literal: its opposite leads to a contradiction, or it is a verity, which
//! follows from each of some assumptions that leave no other case.

use std::ops::Add;

use arrayvec::ArrayVec;
use kakutei_core::{Cell, CellSet, Digit, House, Nine};

use crate::Form;
use crate::scale::hodoku::chains::graph::{Graph, Links, Node, NodeSet, Reach, Tree};
use crate::scale::hodoku::houses::all_houses;
use crate::scale::hodoku::position::Position;

/// How HoDoKu derives what follows from one seed.
pub(super) trait Proofs {
    type Links: Links;

    fn grow(&mut self, links: &Self::Links, seed: Node);

    /// What follows from the latest seed.
    fn held(&self) -> &NodeSet;

    /// The size of the proof of a literal that is held.
    fn size(&mut self, graph: &Graph, links: &Self::Links, end: Node) -> Size;
}

/// The size of some proofs together.
#[derive(Clone, Copy, Default)]
pub(super) struct Size {
    pub nodes: u32,
    /// Whether they make an instance: in a net, one of them must branch.
    pub counts: bool,
}

impl Add for Size {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self { nodes: self.nodes + other.nodes, counts: self.counts | other.counts }
    }
}

impl Proofs for Tree {
    type Links = Graph;

    fn grow(&mut self, graph: &Graph, seed: Node) {
        self.grow(graph, seed, CellSet::full());
    }

    fn held(&self) -> &NodeSet {
        self.held()
    }

    fn size(&mut self, _: &Graph, _: &Graph, end: Node) -> Size {
        Size { nodes: self.trail_of(end).count() as u32, counts: true }
    }
}

pub(super) type Literals = ArrayVec<Node, 9>;

/// A proof of a literal. A contradiction has one seed and several ends, a verity the reverse.
pub(super) struct Finding {
    pub form: Form,
    pub seeds: Literals,
    pub ends: Literals,
    pub size: u32,
}

fn in_cell(position: &Position, cell: Cell, on: bool) -> Literals {
    position.digits(cell).map(|digit| Node::literal(cell, digit, on)).collect()
}

fn in_cells(cells: CellSet, digit: Digit, on: bool) -> Literals {
    cells.map(|cell| Node::literal(cell, digit, on)).collect()
}

/// Finds the contradictions among the consequences of a seed.
pub(super) struct Contradictions<'a> {
    position: &'a Position,
    /// The places of a digit in a house, unless a step has removed one: HoDoKu then never sees that
    /// the house has run out.
    untouched: ArrayVec<(CellSet, Digit), { 27 * 9 }>,
}

impl<'a> Contradictions<'a> {
    pub fn new(position: &'a Position) -> Self {
        let mut open = [position.unfilled(); 9];
        position.grid().clues().for_each(|(cell, digit)| open[digit.index()] -= cell.peers());
        let mut untouched = ArrayVec::new();
        for digit in Digit::all::<Nine>() {
            let places = all_houses().map(|house| house.cells() & open[digit.index()]);
            let is_whole =
                |cells: &CellSet| !cells.is_empty() && (*cells - position.cells(digit)).is_empty();
            untouched.extend(places.filter(is_whole).map(|cells| (cells, digit)));
        }
        Self { position, untouched }
    }

    /// Two true literals that clash make each other false, so they need no test of their own.
    pub fn exist(&self, held: &NodeSet) -> bool {
        let has_both = |digit| !(held.cells(digit, true) & held.cells(digit, false)).is_empty();
        Digit::all::<Nine>().any(has_both)
            || !self.emptied_cells(held).is_empty()
            || self.emptied_houses(held).next().is_some()
    }

    fn emptied_cells(&self, held: &NodeSet) -> CellSet {
        let left = |digit| self.position.cells(digit) - held.cells(digit, false);
        let candidates = Digit::all::<Nine>().map(left);
        candidates.fold(held.all_cells(false), |cells, left| cells - left) - held.all_cells(true)
    }

    fn emptied_houses(&self, held: &NodeSet) -> impl Iterator<Item = &(CellSet, Digit)> {
        self.untouched
            .iter()
            .filter(|&&(cells, digit)| (cells - held.cells(digit, false)).is_empty())
    }

    /// Visits each set of literals that HoDoKu takes as a contradiction.
    fn each(&self, seed: Node, held: &NodeSet, mut visit: impl FnMut(&[Node])) {
        if held.contains(seed.opposite()) {
            visit(&[seed.opposite()]);
        }
        for digit in Digit::all::<Nine>() {
            let placed = held.cells(digit, true);
            if let Some(cell) = (placed & held.cells(digit, false)).first() {
                visit(&[true, false].map(|on| Node::literal(cell, digit, on)));
            }
            for other in Digit::all::<Nine>().skip(digit.index() + 1) {
                if let Some(cell) = (placed & held.cells(other, true)).first() {
                    visit(&[digit, other].map(|digit| Node::literal(cell, digit, true)));
                }
            }
            let in_houses = all_houses().map(|house| house.cells() & placed);
            for cells in in_houses.filter(|cells| cells.len() > 1) {
                visit(&in_cells(cells, digit, true));
            }
        }
        self.emptied_cells(held).for_each(|cell| visit(&in_cell(self.position, cell, false)));
        self.emptied_houses(held).for_each(|&(cells, digit)| visit(&in_cells(cells, digit, false)));
    }
}

/// Visits each family of assumptions of which one must hold, with the cell in which its common
/// consequences do not count.
fn each_family(position: &Position, mut visit: impl FnMut(Form, Literals, CellSet)) {
    for cell in position.unfilled().filter(|&cell| !position.digits(cell).is_empty()) {
        let candidates = in_cell(position, cell, true);
        for &seed in &candidates {
            visit(Form::Double, [seed, seed.opposite()].into_iter().collect(), cell.into());
        }
        visit(Form::Cell(cell), candidates, CellSet::empty());
    }
    for digit in Digit::all::<Nine>() {
        for house in House::all().filter(|&house| position.spots(house, digit) != 0) {
            let seeds = in_cells(house.cells() & position.cells(digit), digit, true);
            visit(Form::Region(house, digit), seeds, CellSet::empty());
        }
    }
}

/// Looks for proofs in a position, growing only those trees or tables whose reach is promising.
pub(super) struct Prover<'a, P: Proofs> {
    pub position: &'a Position,
    pub graph: &'a Graph,
    pub links: &'a P::Links,
    pub reach: &'a mut Reach,
    pub proofs: &'a mut P,
}

impl<P: Proofs> Prover<'_, P> {
    /// The literals that follow from every member of some family.
    pub fn verities(&mut self) -> NodeSet {
        let mut verities = NodeSet::default();
        each_family(self.position, |_, seeds, excluded| {
            let mut common = *self.reach.of(seeds[0], self.links);
            seeds[1..].iter().for_each(|&seed| common &= self.reach.of(seed, self.links));
            for digit in Digit::all::<Nine>() {
                for on in [false, true] {
                    *verities.cells_mut(digit, on) |= common.cells(digit, on) - excluded;
                }
            }
        });
        verities
    }

    /// The smallest contradiction that follows from the opposite of `goal`.
    pub fn by_contradiction(
        &mut self,
        goal: Node,
        contradictions: &Contradictions,
    ) -> Option<Finding> {
        let seed = goal.opposite();
        if !contradictions.exist(self.reach.of(seed, self.links)) {
            return None;
        }
        self.proofs.grow(self.links, seed);
        let held = *self.proofs.held();
        let mut best: Option<Finding> = None;
        contradictions.each(seed, &held, |ends| {
            let limit = best.as_ref().map_or(u32::MAX, |best| best.size);
            let size = total(ends, limit, |end| self.proofs.size(self.graph, self.links, end));
            if let Some(size) = size {
                let (seeds, ends) = ([seed].into_iter().collect(), ends.iter().copied().collect());
                best = Some(Finding { form: Form::Contradiction, seeds, ends, size });
            }
        });
        best
    }

    /// The smallest proof of `goal` as a verity, if it is smaller than `limit`.
    pub fn as_verity(&mut self, goal: Node, mut limit: u32) -> Option<Finding> {
        let mut best = None;
        // A seed is in five families, and is grown once.
        let mut sizes = ArrayVec::<(Node, Size), { 2 * 729 }>::new();
        each_family(self.position, |form, seeds, excluded| {
            let is_reached = |&seed: &Node| self.reach.of(seed, self.links).contains(goal);
            if !seeds.iter().all(is_reached) || excluded == self.graph.cells_of(goal) {
                return;
            }
            let size_from = |seed| match sizes.iter().find(|(grown, _)| *grown == seed) {
                Some(&(_, size)) => size,
                None => {
                    self.proofs.grow(self.links, seed);
                    let size = self.proofs.size(self.graph, self.links, goal);
                    sizes.push((seed, size));
                    size
                }
            };
            if let Some(size) = total(&seeds, limit, size_from) {
                limit = size;
                best = Some(Finding { form, seeds, ends: [goal].into_iter().collect(), size });
            }
        });
        best
    }
}

/// The size of a finding with a proof for each of these nodes, if it counts and is below `limit`.
fn total(nodes: &[Node], limit: u32, mut size_of: impl FnMut(Node) -> Size) -> Option<u32> {
    let add = |sum: Size, &node: &Node| Some(sum + size_of(node)).filter(|sum| sum.nodes < limit);
    let sum = nodes.iter().try_fold(Size::default(), add)?;
    sum.counts.then_some(sum.nodes)
}
