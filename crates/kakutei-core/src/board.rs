//! A position: filled cells, and candidates in the others.

use crate::{Array, Cell, CellSet, Digit, DigitSet, Grid, House, Nine, Shape};

/// Filled cells, and a set of candidates for each empty one. A filled cell has no candidates.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Board<S: Shape = Nine> {
    grid: Grid<S>,
    candidates: S::PerCell<DigitSet>,
}

impl<S: Shape> Board<S> {
    /// The start of a puzzle: an empty cell has every digit that no peer holds.
    pub fn new(grid: &Grid<S>) -> Self {
        let mut taken = S::PerHouse::filled(DigitSet::EMPTY);
        for (cell, digit) in grid.clues() {
            for house in cell.houses() {
                taken[house.index()] |= digit.into();
            }
        }
        let candidates = Array::from_fn(|index| {
            let cell = Cell::<S>::from_index(index);
            let open =
                if grid.get(cell).is_none() { DigitSet::full::<S>() } else { DigitSet::EMPTY };
            cell.houses().iter().fold(open, |open, house| open - taken[house.index()])
        });
        Self { grid: *grid, candidates }
    }

    /// A pencil-mark position. A lone mark counts as a clue, and leaves the marks of its peers.
    pub fn from_marks(marks: impl Fn(Cell<S>) -> DigitSet) -> Self {
        let mut grid = Grid::empty();
        for cell in Cell::all() {
            grid.set(cell, (marks(cell) & DigitSet::full::<S>()).single());
        }
        let mut board = Self::new(&grid);
        for cell in Cell::all() {
            board.candidates[cell.index()] &= marks(cell);
        }
        board
    }

    /// Like [`from_marks`](Self::from_marks), for marks in which no peer of a lone one has its digit.
    #[inline(always)]
    pub(crate) fn from_settled_marks(marks: S::PerCell<DigitSet>) -> Self {
        let mut board = Self { grid: Grid::empty(), candidates: marks };
        for (value, marks) in board.grid.0.as_mut().iter_mut().zip(board.candidates.as_mut()) {
            let (bits, is_lone) = (marks.bits(), marks.len() == 1);
            *value = (bits.trailing_zeros() as u8 + 1) * u8::from(is_lone);
            *marks = DigitSet::from_bits(bits * u16::from(!is_lone));
        }
        board
    }

    /// The filled cells.
    #[inline]
    pub fn grid(&self) -> &Grid<S> {
        &self.grid
    }

    /// The candidates of a cell.
    #[inline]
    pub fn candidates(&self, cell: Cell<S>) -> DigitSet {
        self.candidates[cell.index()]
    }

    /// The cells of a house that have the digit as a candidate.
    pub fn spots(&self, house: House<S>, digit: Digit) -> CellSet<S> {
        house.cells().filter(|&cell| self.candidates(cell).contains(digit)).collect()
    }

    /// Fills a cell and removes the digit from its peers.
    pub fn place(&mut self, cell: Cell<S>, digit: Digit) {
        self.grid.set(cell, Some(digit));
        self.candidates[cell.index()] = DigitSet::EMPTY;
        for peer in cell.peers() {
            self.eliminate(peer, digit);
        }
    }

    /// Removes a candidate. This never fills the cell.
    #[inline]
    pub fn eliminate(&mut self, cell: Cell<S>, digit: Digit) {
        self.candidates[cell.index()] -= digit.into();
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Four;

    #[test]
    fn placing_equals_starting_with_the_clue() {
        let mut board = Board::new(&"1...............".parse::<Grid<Four>>().unwrap());
        board.place(Cell::at(2, 1), Digit::new(3).unwrap());
        assert_eq!(board, Board::new(&"1........3......".parse().unwrap()));
    }

    #[test]
    fn a_lone_mark_is_a_clue_and_other_marks_only_shrink() {
        let board = Board::<Four>::from_marks(|cell| {
            DigitSet::from_bits(if cell.index() == 0 { 0b0001 } else { 0b0111 })
        });
        assert_eq!(board.grid().to_string(), "1...............");
        assert_eq!(board.candidates(Cell::at(0, 3)).to_string(), "23");
        assert_eq!(board.candidates(Cell::at(3, 3)).to_string(), "123");
    }
}
