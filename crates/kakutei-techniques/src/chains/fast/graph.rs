//! A grid as an exact-cover problem, which looks the same for every board size.
//!
//! Exactly one candidate of each *constraint* is true: there is one for each cell, and one for
//! each digit in each house. Two candidates of a constraint are *rivals*; if it has no others they
//! are also *partners*.
//!
//! Later grids of a puzzle keep the graph of the first. The sets and lists of rivals and members
//! then also hold candidates that are gone; a [`Position`] tells which are alive.

use kakutei_core::simd::Backend;
use kakutei_core::{Cell, Digit, House, HouseKind, Shape};

use super::set::{Id, IdTable, Set};
use crate::Candidate;
use crate::bits::{count, ones};
use crate::dialect::{Dialect, hash_bucket};
use crate::index::CandidateIndex;
use crate::rules::locking::{self, FAMILIES};

/// Cells first, then house by house and digit by digit.
pub(super) type Constraint = u16;

/// A value for each constraint of the largest board.
pub(super) type PerConstraint<T> = IdTable<T, 16>;

/// The kinds of constraint, in the order in which SE follows links.
pub(super) const CELL: usize = 0;
pub(super) const BOX: usize = 1;
pub(super) const ROW: usize = 2;
pub(super) const COLUMN: usize = 3;

/// A candidate's constraints by kind, and its position in each as a bit.
#[derive(Clone, Copy, Default)]
pub(super) struct Incidence {
    pub constraints: [Constraint; 4],
    pub bits: [u16; 4],
}

#[derive(Default)]
pub(super) struct Graph<const W: usize> {
    pub backend: Backend,
    pub dialect: Dialect,
    /// Whether some cell has just one candidate.
    pub has_naked_single: bool,
    /// Whether the rules inside the runs of the current search have not been tried on this grid.
    pub may_have_inner_hints: bool,
    pub side: u16,
    /// Changes whenever the candidates get new numbers.
    pub numbering: u64,
    /// How many have a number, and which.
    pub candidates: u16,
    pub numbered: Set<W>,
    alive: Set<W>,
    masks: PerConstraint<u16>,
    pub incidence: IdTable<Incidence, W>,
    by_position: PerConstraint<[Id; 16]>,
    pub members: PerConstraint<Set<W>>,
    pub rivals: IdTable<Set<W>, W>,
    /// The rivals of each candidate in turn, in SE's order, once [`Graph::list_rivals`] has run.
    rival_lists: Vec<Id>,
    rival_spans: IdTable<(u32, u32), W>,
    /// How many candidates were alive when the lists were made.
    listed: u16,
    /// By family of [locking](FAMILIES) and position in the source, the positions in the same cover.
    pub segments: [[u16; 16]; 4],
    /// For each house, its unfilled cells; for each digit, the rows that lack it.
    pub unfilled: IdTable<u8, 1>,
    pub unplaced: IdTable<u8, 1>,
}

impl<const W: usize> Graph<W> {
    /// Has the next grid numbered afresh.
    pub fn forget(&mut self) {
        self.side = 0;
    }

    /// Takes in a grid of at most `64 * W` candidates.
    pub fn load<S: Shape>(&mut self, grid: &CandidateIndex<S>, dialect: Dialect, backend: Backend) {
        let [open, several, ..] = grid.cells_by_count();
        (self.backend, self.has_naked_single) = (backend, open != several);
        for house in House::all() {
            self.unfilled[house.index() as u16] = count(grid.open(house)) as u8;
        }
        for digit in Digit::all::<S>() {
            self.unplaced[digit.index() as u16] = S::SIDE.saturating_sub(grid.placed(digit)) as u8;
        }
        let known = |cell: Cell<S>| self.masks[cell.index() as u16];
        let gained = Cell::all().fold(0, |all, cell| all | grid.digits(cell).bits() & !known(cell));
        if (self.side, self.dialect, gained) != (S::SIDE as u16, dialect, 0) {
            self.dialect = dialect;
            return self.number(grid);
        }
        for cell in Cell::all() {
            let at = cell.index() as u16;
            for digit in ones(self.masks[at] & !grid.digits(cell).bits()) {
                let id = self.first_at(at, 1 << digit);
                let Incidence { constraints, bits } = self.incidence[id];
                (0..4).for_each(|kind| self.masks[constraints[kind]] &= !bits[kind]);
                self.alive -= Set::only(id);
            }
        }
    }

    fn number<S: Shape>(&mut self, grid: &CandidateIndex<S>) {
        (self.side, self.candidates, self.numbering) = (S::SIDE as u16, 0, self.numbering + 1);
        self.rival_lists.clear();
        self.masks.first_mut(4 * S::CELLS).fill(0);
        for (segments, (source, cover)) in self.segments.iter_mut().zip(FAMILIES) {
            let (count, first, stride) = locking::segments::<S>(source, cover);
            for segment in (0..count).map(|segment| first << (segment * stride)) {
                ones(segment).for_each(|position| segments[position] = segment);
            }
        }
        for cell in grid.unfilled() {
            let firsts =
                cell.houses().map(|house| (S::CELLS + house.index() * S::SIDE) as Constraint);
            let bits = HouseKind::ALL.map(|kind| 1 << cell.position(kind));
            for digit in grid.digits(cell).map(|digit| digit.index() as u16) {
                self.incidence[self.candidates] = Incidence {
                    constraints: [
                        cell.index() as u16,
                        firsts[0] + digit,
                        firsts[1] + digit,
                        firsts[2] + digit,
                    ],
                    bits: [1 << digit, bits[0], bits[1], bits[2]],
                };
                self.candidates += 1;
            }
        }
        self.connect();
    }

    fn connect(&mut self) {
        accelerated!(self.backend, {
            let constraints = self.constraint_count();
            self.members.first_mut(constraints).fill(Set::EMPTY);
            self.numbered = Set::EMPTY;
            for id in 0..self.candidates {
                let (Incidence { constraints, bits }, only) = (self.incidence[id], Set::only(id));
                self.numbered |= only;
                for (constraint, bit) in constraints.into_iter().zip(bits) {
                    self.masks[constraint] |= bit;
                    self.members[constraint] |= only;
                    self.by_position[constraint][bit.trailing_zeros() as usize % 16] = id;
                }
            }
            for id in 0..self.candidates {
                let [a, b, c, d] = self.incidence[id].constraints;
                let members = &self.members;
                self.rivals[id] =
                    (members[a] | members[b] | members[c] | members[d]) - Set::only(id);
            }
            self.alive = self.numbered;
        })
    }

    /// Prepares [`Graph::rivals_in_order`], which static chains do without.
    pub fn list_rivals(&mut self) {
        // Old lists serve until a good part of their members is gone.
        if !self.rival_lists.is_empty() && 6 * self.alive.len() > 5 * self.listed {
            return;
        }
        let mut lists = std::mem::take(&mut self.rival_lists);
        lists.clear();
        self.listed = self.alive.len();
        for id in self.alive.iter() {
            let (start, Incidence { constraints, bits }) = (lists.len(), self.incidence[id]);
            for (kind, (constraint, bit)) in constraints.into_iter().zip(bits).enumerate() {
                let is_new =
                    |&rival: &Id| kind <= BOX || !self.members[constraints[BOX]].contains(rival);
                lists.extend(self.at(constraint, self.masks[constraint] & !bit).filter(is_new));
            }
            self.rival_spans[id] = (start as u32, lists.len() as u32);
        }
        self.rival_lists = lists;
    }

    #[inline(always)]
    pub fn rivals_in_order(&self, id: Id) -> &[Id] {
        let (start, end) = self.rival_spans[id];
        &self.rival_lists[start as usize..end as usize]
    }

    #[inline(always)]
    pub fn cell_count(&self) -> u16 {
        self.side * self.side
    }

    #[inline(always)]
    pub fn constraint_count(&self) -> usize {
        4 * usize::from(self.cell_count())
    }

    /// The member of a constraint at the lowest position of a mask.
    #[inline(always)]
    pub fn first_at(&self, constraint: Constraint, mask: u16) -> Id {
        self.by_position[constraint][mask.trailing_zeros() as usize % 16]
    }

    /// The members of a constraint at the positions of a mask.
    #[inline(always)]
    pub fn at(&self, constraint: Constraint, mask: u16) -> impl Iterator<Item = Id> + Clone {
        let members = &self.by_position[constraint];
        ones(mask).map(move |position| members[position % 16])
    }

    #[inline(always)]
    pub fn cell_of(&self, id: Id) -> Constraint {
        self.incidence[id].constraints[CELL]
    }

    /// The candidates of a candidate's cell, itself included.
    #[inline(always)]
    pub fn cell_mates(&self, id: Id) -> Set<W> {
        self.members[self.cell_of(id)]
    }

    /// The [bucket](hash_bucket) of one of a finding's victims.
    pub fn bucket(&self, victim: Id, victims: Set<W>) -> usize {
        let is_first = |&id: &Id| (self.cell_mates(id) & victims).iter().next() == Some(id);
        hash_bucket(self.cell_of(victim).into(), victims.iter().filter(is_first).count())
    }

    pub fn candidate<S: Shape>(&self, id: Id) -> Candidate<S> {
        let digit = Digit::from_index(self.incidence[id].bits[CELL].trailing_zeros() as usize);
        Candidate { cell: Cell::from_index(self.cell_of(id).into()), digit }
    }

    pub fn whole(&self) -> Position<'_, W> {
        Position { graph: self, masks: &self.masks, alive: self.alive }
    }
}

/// The grid of a graph, perhaps with some candidates gone.
#[derive(Clone, Copy)]
pub(super) struct Position<'a, const W: usize> {
    pub graph: &'a Graph<W>,
    /// For each constraint, the positions of its living members.
    pub masks: &'a PerConstraint<u16>,
    pub alive: Set<W>,
}

impl<const W: usize> Position<'_, W> {
    #[inline(always)]
    pub fn members(&self, constraint: Constraint) -> impl Iterator<Item = Id> + Clone {
        self.graph.at(constraint, self.masks[constraint])
    }

    /// The candidates that a literal removes. Placing a digit removes the others of its cell.
    #[inline(always)]
    pub fn removed_by(&self, id: Id, on: bool) -> Set<W> {
        if on { (self.graph.cell_mates(id) & self.alive) - Set::only(id) } else { Set::only(id) }
    }

    /// The number of candidates in a candidate's cell.
    #[inline(always)]
    pub fn cell_size(&self, id: Id) -> u32 {
        self.masks[self.graph.cell_of(id)].count_ones()
    }
}
