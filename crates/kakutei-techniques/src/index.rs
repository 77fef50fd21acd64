//! The rater's view of a board: its candidates by cell, by digit and by house, kept in step.

use std::ops::BitOrAssign;

use kakutei_core::{Array, Board, Cell, CellSet, Digit, DigitSet, House, HouseKind, Shape};

use crate::bits::{count, lone, ones};
use crate::{Candidate, CandidateSet, Effect};

/// The part of a board that has changed, and so the only part in which a rule that found nothing
/// before can find something now.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Scope<S: Shape> {
    pub cells: CellSet<S>,
    pub digits: DigitSet,
    /// A bit for each house index.
    pub houses: u64,
}

impl<S: Shape> Scope<S> {
    pub fn nothing() -> Self {
        Self { cells: CellSet::empty(), digits: DigitSet::EMPTY, houses: 0 }
    }

    pub fn everything() -> Self {
        Self {
            cells: CellSet::full(),
            digits: DigitSet::full::<S>(),
            houses: (1 << (3 * S::SIDE)) - 1,
        }
    }
}

impl<S: Shape> BitOrAssign for Scope<S> {
    fn bitor_assign(&mut self, other: Self) {
        self.cells |= other.cells;
        self.digits |= other.digits;
        self.houses |= other.houses;
    }
}

/// The houses of a mask in the order of singles and sets: boxes, then columns, then rows.
#[inline(always)]
pub(crate) fn columns_before_rows<S: Shape>(houses: u64) -> impl Iterator<Item = House<S>> {
    let (side, kind) = (S::SIDE, (1 << S::SIDE) - 1);
    let swapped =
        houses & kind | (houses >> (2 * side)) << side | (houses >> side & kind) << (2 * side);
    ones(swapped).map(move |index| House::from_index([0, 2, 1][index / side] * side + index % side))
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct CandidateIndex<S: Shape> {
    digits: S::PerCell<DigitSet>,
    cells: S::PerDigit<CellSet<S>>,
    /// For each house and digit, the positions that have it as a candidate.
    spots: S::PerHouse<S::PerDigit<u16>>,
    /// For each house, its unfilled positions.
    open: S::PerHouse<u16>,
    unfilled: CellSet<S>,
    /// For each digit, the number of cells filled with it.
    placed: S::PerDigit<u8>,
    /// For each house, the digits with exactly one spot.
    singles: S::PerHouse<u16>,
    /// Houses in which a digit has come down to one spot, though it may since have lost that too.
    maybe_single: u64,
    /// For each number, the houses with more unfilled cells than that.
    roomy: S::PerDigit<u64>,
    /// Houses with more digits left than cells, as clashing clues can leave them.
    overfull: u64,
    changes: Scope<S>,
}

impl<S: Shape> CandidateIndex<S> {
    pub fn new(board: &Board<S>) -> Self {
        let mut grid = Self {
            digits: Array::from_fn(|index| board.candidates(Cell::from_index(index))),
            cells: Array::filled(CellSet::empty()),
            spots: Array::filled(Array::filled(0)),
            open: Array::filled(0),
            unfilled: CellSet::empty(),
            placed: Array::filled(0),
            singles: Array::filled(0),
            maybe_single: 0,
            roomy: Array::filled(0),
            overfull: 0,
            changes: Scope::everything(),
        };
        for cell in Cell::all() {
            match board.grid().get(cell) {
                Some(digit) => {
                    grid.placed[digit.index()] = grid.placed[digit.index()].saturating_add(1)
                }
                None => grid.unfilled.insert(cell),
            }
        }
        for cell in grid.unfilled {
            let digits = board.candidates(cell);
            for kind in HouseKind::ALL {
                let (house, position) = (cell.house(kind).index(), cell.position(kind));
                grid.open[house] |= 1 << position;
                // Every digit alike, so that the loop vectorises.
                for (index, spots) in grid.spots[house].as_mut().iter_mut().enumerate() {
                    *spots |= if digits.bits() & 1 << index != 0 { 1 << position } else { 0 };
                }
            }
        }
        for row in 0..S::SIDE {
            for digit in Digit::all::<S>() {
                let columns = grid.spots(House::new(HouseKind::Row, row), digit);
                grid.cells[digit.index()] |= CellSet::in_row(row, columns);
            }
        }
        for house in 0..3 * S::SIDE {
            let spots = grid.spots[house].as_ref().iter().rev();
            grid.singles[house] = spots.fold(0, |bits, &spots| bits << 1 | u16::from(lone(spots)));
            grid.maybe_single |= u64::from(grid.singles[house] != 0) << house;
            let (open, spots) = (count(grid.open[house]), grid.spots[house].as_ref().iter());
            grid.roomy[open.saturating_sub(1)] |= u64::from(open > 0) << house;
            let digits: u16 = spots.map(|&spots| u16::from(spots != 0)).sum();
            grid.overfull |= u64::from(usize::from(digits) > open) << house;
        }
        for more in (1..S::SIDE).rev() {
            let houses = grid.roomy[more];
            grid.roomy[more - 1] |= houses;
        }
        grid
    }

    #[inline(always)]
    pub fn digits(&self, cell: Cell<S>) -> DigitSet {
        self.digits[cell.index()]
    }

    #[inline(always)]
    pub fn cells(&self, digit: Digit) -> CellSet<S> {
        self.cells[digit.index()]
    }

    /// All the candidates.
    #[inline(always)]
    pub fn cells_by_digit(&self) -> &S::PerDigit<CellSet<S>> {
        &self.cells
    }

    #[inline(always)]
    pub fn spots(&self, house: House<S>, digit: Digit) -> u16 {
        self.spots[house.index()][digit.index()]
    }

    #[inline(always)]
    pub fn spots_by_digit(&self, house: House<S>) -> &[u16] {
        self.spots[house.index()].as_ref()
    }

    #[inline(always)]
    pub fn digits_by_position(&self, house: House<S>) -> S::PerDigit<u16> {
        Array::from_fn(|position| self.digits(house.cell(position)).bits())
    }

    #[inline(always)]
    pub fn open(&self, house: House<S>) -> u16 {
        self.open[house.index()]
    }

    /// A bit for each house with at least this many unfilled cells, which must be one or more.
    #[inline(always)]
    pub fn houses_with_room(&self, unfilled: usize) -> u64 {
        self.roomy.as_ref().get(unfilled - 1).copied().unwrap_or(0)
    }

    /// A bit for each house with more digits left than cells.
    pub fn overfull_houses(&self) -> u64 {
        self.overfull
    }

    pub fn unfilled(&self) -> CellSet<S> {
        self.unfilled
    }

    pub fn placed(&self, digit: Digit) -> usize {
        self.placed[digit.index()].into()
    }

    pub fn contains(&self, candidate: Candidate<S>) -> bool {
        self.digits(candidate.cell).contains(candidate.digit)
    }

    /// The cells with at least one, two, three and four candidates.
    pub fn cells_by_count(&self) -> [CellSet<S>; 4] {
        let mut at_least = [CellSet::empty(); 4];
        for &cells in self.cells.as_ref() {
            for fewer in (0..3).rev() {
                at_least[fewer + 1] |= at_least[fewer] & cells;
            }
            at_least[0] |= cells;
        }
        at_least
    }

    /// The candidates that these cells have among these digits.
    pub fn select(&self, cells: CellSet<S>, digits: DigitSet) -> CandidateSet<S> {
        let mut set = CandidateSet::default();
        for digit in digits & DigitSet::full::<S>() {
            set.add(cells & self.cells(digit), digit);
        }
        set
    }

    /// The first hidden single: a house's last empty cell if there is one, then boxes, columns, rows.
    #[inline(always)]
    pub fn first_hidden_single(&mut self) -> Option<(House<S>, Digit)> {
        for houses in [self.roomy[0] & !self.roomy[1], self.maybe_single] {
            for house in columns_before_rows::<S>(houses) {
                match DigitSet::from_bits(self.singles[house.index()]).first() {
                    Some(digit) => return Some((house, digit)),
                    None => self.maybe_single &= !(1 << house.index()),
                }
            }
        }
        None
    }

    /// Places hidden singles, in any order, until there are none.
    pub fn place_hidden_singles(&mut self) {
        while let Some(house) = ones(self.maybe_single).next().map(House::from_index) {
            match DigitSet::from_bits(self.singles[house.index()]).first() {
                Some(digit) => {
                    let cell = house.cell(self.spots(house, digit).trailing_zeros() as usize);
                    self.place(Candidate { cell, digit });
                }
                None => self.maybe_single &= !(1 << house.index()),
            }
        }
    }

    /// What has changed since the last call.
    pub fn take_changes(&mut self) -> Scope<S> {
        std::mem::replace(&mut self.changes, Scope::nothing())
    }

    #[inline]
    pub fn apply(&mut self, effect: &Effect<S>) {
        match effect {
            Effect::Place(candidate) => self.place(*candidate),
            Effect::Eliminate(set) => {
                for digit in Digit::all::<S>() {
                    set.cells_with(digit)
                        .for_each(|cell| self.eliminate(Candidate { cell, digit }));
                }
            }
        }
    }

    fn place(&mut self, Candidate { cell, digit }: Candidate<S>) {
        for digit in self.digits(cell) {
            self.eliminate(Candidate { cell, digit });
        }
        for cell in cell.peers() & self.cells(digit) {
            self.eliminate(Candidate { cell, digit });
        }
        for kind in HouseKind::ALL {
            let house = cell.house(kind).index();
            self.open[house] &= !(1 << cell.position(kind));
            self.maybe_single &= !(u64::from(self.singles[house] == 0) << house);
            self.roomy[count(self.open[house])] &= !(1 << house);
        }
        self.unfilled.remove(cell);
        self.placed[digit.index()] = self.placed[digit.index()].saturating_add(1);
    }

    #[inline(always)]
    pub fn eliminate(&mut self, Candidate { cell, digit }: Candidate<S>) {
        let digit_set = DigitSet::from(digit);
        self.digits[cell.index()] -= digit_set;
        self.cells[digit.index()].remove(cell);
        self.changes.cells.insert(cell);
        self.changes.digits |= digit_set;
        for kind in HouseKind::ALL {
            let house = cell.house(kind).index();
            let spots = &mut self.spots[house][digit.index()];
            *spots &= !(1 << cell.position(kind));
            let is_single = lone(*spots);
            let singles = &mut self.singles[house];
            *singles = *singles & !digit_set.bits() | u16::from(is_single) << digit.index();
            self.maybe_single |= u64::from(is_single) << house;
            self.changes.houses |= 1 << house;
        }
    }
}

/// The cells of a house at these positions.
pub(crate) fn cells_at<S: Shape>(house: House<S>, positions: u16) -> CellSet<S> {
    ones(positions).map(|position| house.cell(position)).collect()
}

/// The cells that see every one of these.
pub(crate) fn seeing_all<S: Shape>(cells: CellSet<S>) -> CellSet<S> {
    cells.fold(CellSet::full(), |common, cell| common & cell.peers())
}

/// The cells that see any of these.
#[inline(always)]
pub(crate) fn seeing_any<S: Shape>(cells: CellSet<S>) -> CellSet<S> {
    cells.fold(CellSet::empty(), |seeing, cell| seeing | cell.peers())
}

/// The houses that hold every one of these cells: box, row, column.
pub(crate) fn shared_houses<S: Shape>(cells: CellSet<S>) -> impl Iterator<Item = House<S>> {
    let houses = cells.first().into_iter().flat_map(Cell::houses);
    houses.filter(move |house| (cells - house.cells()).is_empty())
}

/// A bit for the index of each of the cell's houses.
#[inline(always)]
pub(crate) fn house_bits<S: Shape>(cell: Cell<S>) -> u64 {
    const fn table<S: Shape>() -> [u64; 256] {
        let (mut table, mut index) = ([0; 256], 0);
        while index < S::CELLS {
            let (row, column) = (index / S::SIDE, index % S::SIDE);
            let boxed = row - row % S::BOX_HEIGHT + column / S::BOX_WIDTH;
            table[index] = 1 << boxed | 1 << (S::SIDE + row) | 1 << (2 * S::SIDE + column);
            index += 1;
        }
        table
    }
    let table = const { &table::<S>() };
    table[cell.index()]
}
