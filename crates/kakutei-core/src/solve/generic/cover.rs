//! A position as an exact cover problem, and the deductions made between guesses.

use crate::{Array, Board, Cell, DigitSet, Grid, House, HouseKind, Shape};

/// A constraint that exactly one of up to sixteen options be taken.
///
/// Table 0 requires a digit for each cell. Tables 1 to 3 require a position for each digit of each
/// box, row and column.
#[derive(Clone, Copy, Default)]
pub struct Constraint {
    pub table: u8,
    pub index: u8,
}

impl Constraint {
    #[inline(always)]
    fn of_cell<S: Shape>(cell: Cell<S>) -> Self {
        Self { table: 0, index: cell.index() as u8 }
    }

    #[inline(always)]
    fn of_house<S: Shape>(house: House<S>, digit: usize) -> Self {
        Self { table: 1 + house.kind() as u8, index: (house.number() * S::SIDE + digit) as u8 }
    }

    /// The cell and digit that an option stands for.
    #[inline(always)]
    pub fn candidate<S: Shape>(self, option: usize) -> (Cell<S>, usize) {
        let index = usize::from(self.index);
        match usize::from(self.table).checked_sub(1) {
            None => (Cell::from_index(index), option),
            Some(kind) => {
                (House::from_index(kind * S::SIDE + index / S::SIDE).cell(option), index % S::SIDE)
            }
        }
    }
}

/// One `u16` for each [`Constraint`].
#[derive(Clone, Copy)]
pub struct PerConstraint<S: Shape>(pub [S::PerCell<u16>; 4]);

impl<S: Shape> PerConstraint<S> {
    #[inline(always)]
    pub fn filled(value: u16) -> Self {
        Self([Array::filled(value); 4])
    }

    #[inline(always)]
    pub fn at(&mut self, constraint: Constraint) -> &mut u16 {
        &mut self.0[usize::from(constraint.table) % 4][constraint.index.into()]
    }
}

/// The indices of the set bits, ascending.
#[inline(always)]
pub fn members(bits: u16) -> impl Iterator<Item = usize> {
    DigitSet::from_bits(bits).map(|member| member.index())
}

/// The options left to every constraint, and the consequences still to be drawn.
pub struct Cover<S: Shape> {
    pub options: PerConstraint<S>,
    /// Constraints with at most one option. Each enters at most twice.
    forced: Box<[Constraint; FORCED_CAPACITY]>,
    forced_len: usize,
    /// For each house, the digits that lost a position since they were last tested for locking.
    shrunk: S::PerHouse<u16>,
}

const FORCED_CAPACITY: usize = 4096;

impl<S: Shape> Cover<S> {
    pub fn new() -> Self {
        Self {
            options: PerConstraint::filled(0),
            forced: Box::new([Constraint::default(); FORCED_CAPACITY]),
            forced_len: 0,
            shrunk: Array::filled(0),
        }
    }

    /// Starts from a board. Clashing clues leave another digit of their house without a place.
    #[inline(always)]
    pub fn load(&mut self, board: &Board<S>) {
        self.restore(&PerConstraint::filled(0));
        self.shrunk = Array::filled(DigitSet::full::<S>().bits());
        for cell in Cell::all() {
            let digits = board.grid().get(cell).map_or(board.candidates(cell), DigitSet::from);
            *self.options.at(Constraint::of_cell(cell)) = digits.bits();
            for digit in members(digits.bits()) {
                for kind in HouseKind::ALL {
                    *self.options.at(Constraint::of_house(cell.house(kind), digit)) |=
                        1 << cell.position(kind);
                }
            }
        }
        for table in 0..4 {
            for index in 0..S::CELLS {
                self.strike(Constraint { table, index: index as u8 }, 0);
            }
        }
    }

    /// Returns to options from which everything had been deduced.
    #[inline(always)]
    pub fn restore(&mut self, options: &PerConstraint<S>) {
        self.options = *options;
        self.forced_len = 0;
        self.shrunk = Array::filled(0);
    }

    /// The solution, once every cell has one option.
    pub fn solution(&self) -> Grid<S> {
        Grid(Array::from_fn(|cell| self.options.0[0][cell].trailing_zeros() as u8 + 1))
    }

    /// Removes those of the digits that the cell still has.
    #[inline(always)]
    pub fn eliminate_all(&mut self, cell: Cell<S>, digits: u16) {
        for digit in members(*self.options.at(Constraint::of_cell(cell)) & digits) {
            self.eliminate(cell, digit);
        }
    }

    /// Applies singles and locked candidates until none is left, or a constraint has no option.
    #[inline(always)]
    pub fn deduce(&mut self) -> Result<(), Constraint> {
        loop {
            while self.forced_len > 0 {
                self.forced_len -= 1;
                self.take_last_option(self.forced[self.forced_len % FORCED_CAPACITY])?;
            }
            let Some(house) = self.shrunk.as_ref().iter().position(|&digits| digits != 0) else {
                return Ok(());
            };
            for house in House::all().skip(house) {
                for digit in members(std::mem::take(&mut self.shrunk[house.index()])) {
                    self.lock(house, digit);
                }
            }
        }
    }

    #[inline(always)]
    fn take_last_option(&mut self, constraint: Constraint) -> Result<(), Constraint> {
        let option = members(*self.options.at(constraint)).next().ok_or(constraint)?;
        let (cell, digit) = constraint.candidate(option);
        if constraint.table == 0 {
            for kind in HouseKind::ALL {
                self.confine(cell.house(kind), digit, 1 << cell.position(kind));
            }
        } else {
            self.eliminate_all(cell, !(1 << digit));
        }
        Ok(())
    }

    /// If the digit's places in a house all lie in a second house, it leaves the rest of that one.
    #[inline(always)]
    fn lock(&mut self, house: House<S>, digit: usize) {
        let places = *self.options.at(Constraint::of_house(house, digit));
        if places & places.wrapping_sub(1) == 0 {
            return;
        }
        let cell = house.cell(places.trailing_zeros() as usize);
        let crossing: &[_] = match house.kind() {
            HouseKind::Box => &[HouseKind::Row, HouseKind::Column],
            HouseKind::Row | HouseKind::Column => &[HouseKind::Box],
        };
        for &other in crossing {
            if places & !overlap(cell, house.kind(), other) == 0 {
                self.confine(cell.house(other), digit, overlap(cell, other, house.kind()));
            }
        }
    }

    #[inline(always)]
    fn confine(&mut self, house: House<S>, digit: usize, positions: u16) {
        for position in members(*self.options.at(Constraint::of_house(house, digit)) & !positions) {
            self.eliminate(house.cell(position), digit);
        }
    }

    /// Removes a candidate, which must be there.
    #[inline(always)]
    fn eliminate(&mut self, cell: Cell<S>, digit: usize) {
        self.strike(Constraint::of_cell(cell), 1 << digit);
        for kind in HouseKind::ALL {
            let house = cell.house(kind);
            let index = (house.index() - kind as usize * S::SIDE) * S::SIDE + digit;
            let constraint = Constraint { table: 1 + kind as u8, index: index as u8 };
            self.strike(constraint, 1 << cell.position(kind));
            self.shrunk[house.index()] |= 1 << digit;
        }
    }

    #[inline(always)]
    fn strike(&mut self, constraint: Constraint, struck: u16) {
        let options = self.options.at(constraint);
        *options &= !struck;
        // Written always and kept sometimes, because a branch here would be unpredictable.
        self.forced[self.forced_len % FORCED_CAPACITY] = constraint;
        self.forced_len += usize::from(*options & options.wrapping_sub(1) == 0);
    }
}

/// The positions in one of a cell's houses that also lie in another. One of the two is its box.
#[inline(always)]
fn overlap<S: Shape>(cell: Cell<S>, within: HouseKind, other: HouseKind) -> u16 {
    let position = cell.position(within);
    let run = |length: usize| ((1 << length) - 1) << (position / length * length);
    match (within, other) {
        (HouseKind::Column, _) => run(S::BOX_HEIGHT),
        (_, HouseKind::Column) => {
            let first_column = DigitSet::full::<S>().bits() / ((1 << S::BOX_WIDTH) - 1);
            first_column << (position % S::BOX_WIDTH)
        }
        _ => run(S::BOX_WIDTH),
    }
}
