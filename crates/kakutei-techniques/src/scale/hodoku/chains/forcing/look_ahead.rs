//! What follows from each node within four rounds of singles: the links of a forcing net.
//!
//! HoDoKu plays on past a contradiction, with counts and queues that have gone stale by then. That
//! can change a step, so it is reproduced here.

use std::ops::Range;

use arrayvec::ArrayVec;
use kakutei_core::{Cell, CellSet, Digit, DigitSet, House, Nine};

use crate::Candidate;
use crate::bits::{count, ones};
use crate::scale::hodoku::chains::graph::{Graph, Links, Node, NodeSet, Segment};
use crate::scale::hodoku::houses::houses_of;
use crate::scale::hodoku::position::Position;

const ROUNDS: usize = 4;
/// HoDoKu keeps no more parents than this.
const MAX_PARENTS: usize = 5;

/// A node in the look-ahead of some seed.
pub(super) struct Entry {
    pub node: Node,
    /// One more than that of its first parent.
    pub cost: u16,
    /// Its latest parent, as an index among all entries. A seed has none.
    pub main_parent: Option<u32>,
    /// Its other parents, less the seed.
    pub side_parents: ArrayVec<Node, { MAX_PARENTS - 1 }>,
}

/// The look-aheads of all nodes, one after another. Each begins with its seed.
#[derive(Default)]
pub(super) struct LookAheads {
    pub entries: Vec<Entry>,
    /// By node index.
    spans: Vec<Range<u32>>,
    /// By node index, its latest entry.
    latest: Vec<u32>,
    naked: Vec<Candidate>,
    hidden: Vec<Candidate>,
    targets: Vec<Node>,
}

impl LookAheads {
    pub fn build(&mut self, position: &Position, graph: &Graph) {
        self.entries.clear();
        self.spans.resize(Node::COUNT, 0..0);
        self.latest.clear();
        self.latest.resize(Node::COUNT, 0);
        let base = State::new(position);
        for digit in Digit::all::<Nine>() {
            for on in [false, true] {
                for cell in position.cells(digit) {
                    self.add(&base, graph, Node::literal(cell, digit, on));
                }
                for segment in ones(graph.linked().groups(digit, false)).map(Segment) {
                    self.add(&base, graph, Node::group(segment, digit, on));
                }
            }
        }
    }

    /// Where the look-ahead of a node lies in `entries`.
    #[inline(always)]
    pub fn span(&self, seed: Node) -> Range<usize> {
        let span = &self.spans[seed.index()];
        span.start as usize..span.end as usize
    }

    fn add(&mut self, base: &State, graph: &Graph, seed: Node) {
        let start = self.entries.len() as u32;
        self.latest[seed.index()] = start;
        self.entries.push(Entry {
            node: seed,
            cost: 1,
            main_parent: None,
            side_parents: ArrayVec::new(),
        });
        self.naked.clear();
        self.hidden.clear();
        let mut targets = std::mem::take(&mut self.targets);
        targets.clear();
        let mut trial = Trial { base, copy: *base, start, lists: self };
        if let Some(cell) = seed.cell() {
            trial.play(Candidate { cell, digit: seed.digit }, seed.on);
        }
        let all = graph.linked_or_in(CellSet::full());
        graph.follow(seed, &all, &mut NodeSet::default(), &mut targets);
        for &to in targets.iter().filter(|to| seed.cell().is_none() || to.cell().is_none()) {
            trial.record(to, start);
        }
        self.targets = targets;
        self.spans[seed.index()] = start..self.entries.len() as u32;
    }
}

impl Links for LookAheads {
    fn expand(&self, from: Node, seen: &mut NodeSet, list: &mut Vec<Node>) {
        for entry in &self.entries[self.span(from)] {
            if seen.insert(entry.node) {
                list.push(entry.node);
            }
        }
    }
}

#[derive(Clone, Copy)]
struct State {
    digits: [DigitSet; 81],
    cells: [CellSet; 9],
    /// The digits that the look-ahead has placed.
    placed: [Option<Digit>; 81],
    /// For each house and digit, its number of places, or more after a contradiction.
    counts: [[u8; 9]; 27],
}

impl State {
    fn new(position: &Position) -> Self {
        use std::array::from_fn;
        let places =
            |house, digit| position.spots(House::from_index(house), Digit::from_index(digit));
        Self {
            digits: from_fn(|cell| position.digits(Cell::from_index(cell))),
            cells: from_fn(|digit| position.cells(Digit::from_index(digit))),
            placed: [None; 81],
            counts: from_fn(|house| from_fn(|digit| count(places(house, digit)) as u8)),
        }
    }

    fn count(&self, house: House, digit: Digit) -> u8 {
        self.counts[house.index()][digit.index()]
    }

    fn lower(&mut self, house: House, digit: Digit) -> u8 {
        self.counts[house.index()][digit.index()] -= 1;
        self.count(house, digit)
    }
}

/// One look-ahead in the making.
struct Trial<'a> {
    base: &'a State,
    copy: State,
    /// The entry of the seed.
    start: u32,
    lists: &'a mut LookAheads,
}

impl Trial<'_> {
    fn play(&mut self, seed: Candidate, on: bool) {
        if on {
            self.assume(seed, self.start);
        } else {
            self.remove(seed);
            if let Some(digit) = self.copy.digits[seed.cell.index()].single() {
                let entry = self.record(Node::literal(seed.cell, digit, true), self.start);
                self.assume(Candidate { digit, ..seed }, entry);
            }
        }
        for _ in 0..ROUNDS {
            self.play_round();
        }
    }

    /// Draws up all singles, then plays them without checking them again.
    fn play_round(&mut self) {
        let copy = &self.copy;
        let is_open = |single: &Candidate| copy.placed[single.cell.index()].is_none();
        self.lists.naked.retain(is_open);
        let naked: ArrayVec<Candidate, 81> = self.lists.naked.iter().copied().collect();
        let mut hidden = ArrayVec::<Candidate, 81>::new();
        let mut taken = CellSet::empty();
        for &single in self.lists.hidden.iter().filter(|single| is_open(single)) {
            let is_last = |house: &House| copy.count(*house, single.digit) == 1;
            if !taken.contains(single.cell) && single.cell.houses().iter().any(is_last) {
                taken.insert(single.cell);
                hidden.push(single);
            }
        }

        for &single @ Candidate { cell, digit } in &naked {
            let others = self.base.digits[cell.index()] - digit.into();
            let entry = self.record_single(single, others.map(|digit| Candidate { cell, digit }));
            self.assume(single, entry);
        }
        for &single @ Candidate { cell, digit } in &hidden {
            let fewer =
                |a, b| if self.copy.count(b, digit) < self.copy.count(a, digit) { b } else { a };
            let [row, column, boxed] = houses_of(cell);
            let house = fewer(fewer(row, column), boxed);
            let others = (house.cells() & self.base.cells[digit.index()]) - cell.into();
            let entry = self.record_single(single, others.map(|cell| Candidate { cell, digit }));
            self.assume(single, entry);
        }
    }

    /// Places a candidate, which has been recorded as `entry`.
    fn assume(&mut self, Candidate { cell, digit }: Candidate, entry: u32) {
        let former = self.copy.digits[cell.index()];
        if self.copy.placed[cell.index()].replace(digit) == Some(digit) {
            return;
        }
        for peer in cell.peers() & self.base.cells[digit.index()] {
            self.record(Node::literal(peer, digit, false), entry);
        }
        for other in former - digit.into() {
            self.record(Node::literal(cell, other, false), entry);
        }
        self.copy.digits[cell.index()] = DigitSet::EMPTY;
        former.for_each(|digit| self.copy.cells[digit.index()].remove(cell));
        for peer in cell.peers() & self.copy.cells[digit.index()] {
            self.remove(Candidate { cell: peer, digit });
        }
        for other in former {
            for house in houses_of(cell) {
                if self.copy.lower(house, other) == 1 && other != digit {
                    self.note(house, other);
                }
            }
        }
    }

    /// Removes a candidate that the copy has.
    fn remove(&mut self, Candidate { cell, digit }: Candidate) {
        self.copy.cells[digit.index()].remove(cell);
        self.copy.digits[cell.index()] -= digit.into();
        let left = self.copy.digits[cell.index()];
        if left.is_empty() {
            return;
        }
        self.lists.naked.extend(left.single().map(|digit| Candidate { cell, digit }));
        for house in houses_of(cell) {
            match self.copy.lower(house, digit) {
                1 => self.note(house, digit),
                0 => {
                    let hidden = &mut self.lists.hidden;
                    let is_lost =
                        |s: &Candidate| s.digit == digit && house.cells().contains(s.cell);
                    if let Some(at) = hidden.iter().position(is_lost) {
                        hidden.remove(at);
                    }
                }
                _ => {}
            }
        }
    }

    fn note(&mut self, house: House, digit: Digit) {
        let place = (house.cells() & self.copy.cells[digit.index()]).first();
        self.lists.hidden.extend(place.map(|cell| Candidate { cell, digit }));
    }

    /// The entry of a node in this look-ahead, or else that of the seed.
    #[inline(always)]
    fn find(&self, node: Node) -> u32 {
        self.lists.latest[node.index()].max(self.start)
    }

    /// The entry of a node, which is appended with this parent unless it is there already.
    #[inline(always)]
    fn record(&mut self, node: Node, parent: u32) -> u32 {
        let known = self.find(node);
        if self.lists.entries[known as usize].node == node {
            return known;
        }
        let entries = &mut self.lists.entries;
        let (entry, cost) = (entries.len() as u32, entries[parent as usize].cost + 1);
        entries.push(Entry {
            node,
            cost,
            main_parent: Some(parent),
            side_parents: ArrayVec::new(),
        });
        self.lists.latest[node.index()] = entry;
        entry
    }

    /// Likewise for a single, whose parents are the losses of its rivals.
    fn record_single(&mut self, single: Candidate, rivals: impl Iterator<Item = Candidate>) -> u32 {
        let parents = rivals.take(MAX_PARENTS).map(|rival| self.find(Node::of(rival, false)));
        let parents: ArrayVec<u32, MAX_PARENTS> = parents.collect();
        let new = self.lists.entries.len() as u32;
        let entry = self.record(Node::of(single, true), *parents.first().unwrap_or(&self.start));
        if let Some(&main) = parents.iter().max().filter(|_| entry == new) {
            let entries = &mut self.lists.entries;
            let sides = parents.iter().filter(|&&parent| parent != main && parent != self.start);
            entries[entry as usize].side_parents =
                sides.map(|&at| entries[at as usize].node).collect();
            entries[entry as usize].main_parent = Some(main);
        }
        entry
    }
}
