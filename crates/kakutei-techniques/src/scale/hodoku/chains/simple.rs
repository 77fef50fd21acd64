//! Chains whose strong links are all of one kind: in houses (X-Chain, Turbot Fish) or in cells
//! (XY-Chain, Remote Pair).

use std::ops::ControlFlow;

use arrayvec::ArrayVec;
use kakutei_core::{Cell, CellSet, Digit, DigitSet, Nine};

use super::graph::in_link_order;
use super::ranking::{Instance, Rank, Ranking};
use crate::bits::count;
use crate::scale::hodoku::houses::{all_houses, houses_of};
use crate::scale::hodoku::position::Position;
use crate::scale::hodoku::rules::digits_with_targets;
use crate::scale::hodoku::search::{Search, Sink};
use crate::{Candidate, CandidateSet, GroupLiteral, Literal, Pattern, Technique};

/// HoDoKu's limit: 20 cells in an X-Chain, 10 in an XY-Chain.
const MAX_NODES: usize = 20;
const TURBOT_NODES: usize = 4;
const REMOTE_PAIR_CELLS: usize = 4;

/// Candidates that are false and true in turn. A strong link leads to each true one.
type Path = ArrayVec<Candidate, MAX_NODES>;

pub(crate) fn turbot_fish(search: &mut Search, sink: Sink) -> ControlFlow<()> {
    on_one_digit(search, sink, Technique::TURBOT_FISH, TURBOT_NODES)
}

pub(crate) fn x_chain(search: &mut Search, sink: Sink) -> ControlFlow<()> {
    on_one_digit(search, sink, Technique::X_CHAIN, MAX_NODES)
}

fn on_one_digit(
    search: &mut Search,
    sink: Sink,
    technique: Technique,
    max_nodes: usize,
) -> ControlFlow<()> {
    let position = search.position;
    let mut ranking = Ranking::new(search.exhaustive);
    for (digit, targets) in digits_with_targets(search) {
        let links = InHouses::new(position, digit);
        let chains = Chains { position, links: &links, max_nodes };
        let seeing = targets.fold(CellSet::empty(), |seeing, target| seeing | target.peers());
        chains.rank_between(links.cells & seeing, digit, technique, &mut ranking);
    }
    ranking.report(position, sink, pattern)
}

pub(crate) fn xy_chain(search: &mut Search, sink: Sink) -> ControlFlow<()> {
    let position = search.position;
    let links = InCells { position, cells: position.bivalue() };
    let chains = Chains { position, links: &links, max_nodes: MAX_NODES };
    let mut ranking = Ranking::new(search.exhaustive);
    for digit in Digit::all::<Nine>() {
        chains.rank_between(links.cells(digit), digit, Technique::XY_CHAIN, &mut ranking);
    }
    ranking.report(position, sink, pattern)
}

pub(crate) fn remote_pair(search: &mut Search, sink: Sink) -> ControlFlow<()> {
    let position = search.position;
    let bivalue = position.bivalue();
    let mut ranking = Ranking::new(search.exhaustive);
    for cell in bivalue {
        let pair = position.digits(cell);
        let cells = pair.fold(bivalue, |cells, digit| cells & position.cells(digit));
        if cells.clone().nth(REMOTE_PAIR_CELLS - 1).is_none() {
            continue;
        }
        let links = InCells { position, cells };
        let chains = Chains { position, links: &links, max_nodes: MAX_NODES };
        for digit in pair {
            let _ = chains.each_path(Candidate { cell, digit }, &mut |path| {
                let end = path[path.len() - 1];
                if end.digit == digit && !seeing_both(position, path[0], end.cell).is_empty() {
                    let removals = remote_removals(position, path, pair);
                    let (rank, technique) = (Rank::of(&removals), Technique::REMOTE_PAIR);
                    if ranking.wants(rank) {
                        ranking.keep(Instance { rank, technique, removals, chain: path.clone() });
                    }
                }
                ControlFlow::Continue(())
            });
        }
    }
    ranking.report(position, sink, |path| {
        Pattern::RemotePair(path.iter().step_by(2).map(|node| node.cell).collect())
    })
}

/// Cells that are 3, 5, 7 or 9 places apart hold both digits between them.
fn remote_removals(position: &Position, path: &Path, pair: DigitSet) -> CandidateSet {
    let cells = || path.iter().step_by(2).map(|node| node.cell);
    let mut seeing = CellSet::empty();
    for (place, cell) in cells().enumerate() {
        for remote in cells().skip(place + 3).step_by(2) {
            seeing |= cell.peers() & remote.peers();
        }
    }
    let mut removals = CandidateSet::default();
    pair.for_each(|digit| removals.add(seeing & position.cells(digit), digit));
    removals
}

/// The places of the start's digit that see both ends of a chain.
fn seeing_both(position: &Position, start: Candidate, end: Cell) -> CellSet {
    position.cells(start.digit) & start.cell.peers() & end.peers()
}

fn pattern(path: &Path) -> Pattern {
    let literal =
        |(node, on): (&Candidate, bool)| GroupLiteral::from(Literal { candidate: *node, on });
    let nodes = path.iter().zip([false, true].into_iter().cycle()).map(literal).collect();
    Pattern::Aic { nodes, is_loop: false }
}

/// The strong links that a chain may use.
trait StrongLinks {
    /// The cells in which the digit has such a link.
    fn cells(&self, digit: Digit) -> CellSet;

    /// The candidates that are true if this one is false, in HoDoKu's order.
    fn from(&self, candidate: Candidate) -> impl Iterator<Item = Candidate>;
}

/// Between the two digits of some bivalue cells.
struct InCells<'a> {
    position: &'a Position,
    cells: CellSet,
}

impl StrongLinks for InCells<'_> {
    fn cells(&self, digit: Digit) -> CellSet {
        self.cells & self.position.cells(digit)
    }

    fn from(&self, Candidate { cell, digit }: Candidate) -> impl Iterator<Item = Candidate> {
        let other = self.position.digits(cell) - digit.into();
        other.first().map(|digit| Candidate { cell, digit }).into_iter()
    }
}

/// Between the two places of one digit in a house.
struct InHouses {
    cells: CellSet,
    partners: [ArrayVec<Cell, 3>; 81],
}

impl InHouses {
    fn new(position: &Position, digit: Digit) -> Self {
        let partners = [const { ArrayVec::new_const() }; 81];
        let mut links = Self { cells: CellSet::empty(), partners };
        for house in all_houses() {
            let spots = position.spots(house, digit);
            if count(spots) != 2 {
                continue;
            }
            let [a, b] = [spots.trailing_zeros(), spots.ilog2()].map(|at| house.cell(at as usize));
            // For two cells that share a line and a box, the line decides.
            if house != houses_of(a)[2] || (a.row() != b.row() && a.column() != b.column()) {
                links.cells |= CellSet::from_iter([a, b]);
                links.partners[a.index()].push(b);
                links.partners[b.index()].push(a);
            }
        }
        links
    }
}

impl StrongLinks for InHouses {
    fn cells(&self, _: Digit) -> CellSet {
        self.cells
    }

    fn from(&self, Candidate { cell, digit }: Candidate) -> impl Iterator<Item = Candidate> {
        self.partners[cell.index()].iter().map(move |&cell| Candidate { cell, digit })
    }
}

/// The chains of one technique.
struct Chains<'a, L> {
    position: &'a Position,
    links: &'a L,
    max_nodes: usize,
}

type Visit<'a> = &'a mut dyn FnMut(&Path) -> ControlFlow<()>;

impl<L: StrongLinks> Chains<'_, L> {
    /// Offers the chains that have both ends among some places of a digit. A chain is the same both
    /// ways, so HoDoKu meets it first from its lower end.
    fn rank_between(
        &self,
        mut ends: CellSet,
        digit: Digit,
        technique: Technique,
        ranking: &mut Ranking<Path>,
    ) {
        while let Some(cell) = ends.first() {
            self.rank_from(Candidate { cell, digit }, ends, technique, ranking);
            ends.remove(cell);
        }
    }

    /// Offers the first chain from `start` to each of the `ends` that could improve the ranking.
    fn rank_from(
        &self,
        start: Candidate,
        ends: CellSet,
        technique: Technique,
        ranking: &mut Ranking<Path>,
    ) {
        let digit = start.digit;
        let victims = |end| seeing_both(self.position, start, end);
        let order = (9 * start.cell.index() + digit.index()) as u32;
        let rank = |end| Rank::default().and(victims(end), digit).found_at(order);

        let mut wanted = CellSet::empty();
        for end in self.reachable(start) & ends {
            if ranking.wants(rank(end)) {
                wanted.insert(end);
            }
        }
        if wanted.is_empty() {
            return;
        }
        let _ = self.each_path(start, &mut |path| {
            let end = path[path.len() - 1];
            if end.digit == digit && wanted.contains(end.cell) {
                let mut removals = CandidateSet::default();
                removals.add(victims(end.cell), digit);
                let chain = path.clone();
                ranking.keep(Instance { rank: rank(end.cell), technique, removals, chain });
                wanted.remove(end.cell);
                wanted = wanted.filter(|&end| ranking.wants(rank(end))).collect();
            }
            if wanted.is_empty() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        });
    }

    /// The cells in which a chain could end on the start's digit, if it might repeat cells.
    fn reachable(&self, start: Candidate) -> CellSet {
        let mut ends = CellSet::empty();
        let mut entered = [CellSet::empty(); 9];
        entered[start.digit.index()].insert(start.cell);
        // False nodes, each with the number of nodes before it. A cell has at most two.
        let mut queue = ArrayVec::<(Candidate, u8), { 2 * 81 }>::new();
        queue.push((start, 0));
        let mut next = 0;
        while let Some(&(off, before)) = queue.get(next) {
            next += 1;
            for Candidate { cell, digit } in self.links.from(off) {
                if digit == start.digit && before > 0 {
                    ends.insert(cell);
                }
                if usize::from(before) + 4 <= self.max_nodes {
                    let new = (cell.peers() & self.links.cells(digit)) - entered[digit.index()];
                    entered[digit.index()] |= new;
                    for cell in new {
                        queue.push((Candidate { cell, digit }, before + 2));
                    }
                }
            }
        }
        ends
    }

    /// Visits every chain of two or more strong links, depth first.
    fn each_path(&self, start: Candidate, visit: Visit) -> ControlFlow<()> {
        self.extend(&mut Path::new(), start, CellSet::empty(), visit)
    }

    /// Goes on from `path`, which has used some cells, through the false node `off`.
    fn extend(
        &self,
        path: &mut Path,
        off: Candidate,
        used: CellSet,
        visit: Visit,
    ) -> ControlFlow<()> {
        for on in self.links.from(off) {
            let closes = path.first() == Some(&on);
            if used.contains(on.cell) && !closes {
                continue;
            }
            path.extend([off, on]);
            if path.len() > 2 {
                visit(path)?;
            }
            if path.len() < self.max_nodes && !closes {
                let (used, digit) = (used | CellSet::from_iter([off.cell, on.cell]), on.digit);
                for cell in in_link_order(on.cell, self.links.cells(digit) - used) {
                    self.extend(path, Candidate { cell, digit }, used, visit)?;
                }
            }
            path.truncate(path.len() - 2);
        }
        ControlFlow::Continue(())
    }
}
