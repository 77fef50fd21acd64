//! What a known solution tells about its clues without a search.
//!
//! In a random 9x9 dig this settles three tests in five: most clues that can go are singles, and
//! many that must stay are the last clue of a small unavoidable set. The answers cannot be
//! predicted, so they are worked out in a fixed number of steps, with no early exit.

use crate::{Array, Cell, CellSet, DigitSet, Grid, House, HouseKind, Shape};

/// The most digits that a swap between two lines may move. Longer ones are seldom free of clues.
const LONGEST_SWAP: usize = 5;

/// Digits are given by their index.
pub struct Shortcuts<S: Shape> {
    /// By row or column, and position.
    digits: S::PerHouse<[u8; 16]>,
    /// By row or column, and digit.
    positions: S::PerHouse<[u8; 16]>,
    clues: CellSet<S>,
    /// For each house, a bit for each digit that is a clue there.
    given: S::PerHouse<u16>,
}

impl<S: Shape> Shortcuts<S> {
    const ALL_DIGITS: u16 = DigitSet::full::<S>().bits();

    /// Starts with every cell a clue.
    #[inline(always)]
    pub fn new(solution: &Grid<S>) -> Self {
        let [mut digits, mut positions] = [S::PerHouse::filled([0; 16]); 2];
        for row in 0..S::SIDE {
            for column in 0..S::SIDE {
                let digit = solution.0[row * S::SIDE + column].saturating_sub(1);
                for (line, position) in [(S::SIDE + row, column), (2 * S::SIDE + column, row)] {
                    digits[line][position] = digit;
                    positions[line][usize::from(digit % 16)] = position as u8;
                }
            }
        }
        Self { digits, positions, clues: CellSet::full(), given: Array::filled(Self::ALL_DIGITS) }
    }

    /// Quick when few cells change.
    #[inline(always)]
    pub fn set_clues(&mut self, clues: CellSet<S>) {
        for cell in (self.clues - clues) | (clues - self.clues) {
            let digit = self.digit_in(cell);
            for house in cell.houses() {
                self.given[house.index()] ^= 1 << digit;
            }
        }
        self.clues = clues;
    }

    #[inline(always)]
    fn digit_in(&self, cell: Cell<S>) -> usize {
        let row = cell.house(HouseKind::Row);
        usize::from(self.digits[row.index()][cell.position(HouseKind::Row) % 16] % 16)
    }

    /// Whether the clues alone make a blank cell a naked or hidden single.
    #[inline(always)]
    pub fn is_single(&self, cell: Cell<S>) -> bool {
        let (digit, houses) = (self.digit_in(cell), cell.houses());
        let seen = houses.iter().fold(1 << digit, |seen, house| seen | self.given[house.index()]);

        let mut other_spots = cell.peers() - self.clues;
        for row in 0..S::SIDE {
            let line = House::<S>::new(HouseKind::Row, row).index();
            let peers = Cell::<S>::at(row, self.positions[line][digit].into()).peers();
            let is_clue = u64::from(self.given[line] >> digit & 1).wrapping_neg();
            other_spots -= CellSet(Array::from_fn(|word| peers.0[word] & is_clue));
        }
        let is_hidden_in = |house: &House<S>| (other_spots & house.cells()).is_empty();
        houses.iter().fold(seen == Self::ALL_DIGITS, |found, house| found | is_hidden_in(house))
    }

    /// Whether another solution comes of swapping a blank cell, and some other blanks of its row or
    /// column, with their twins in a parallel line through the same boxes.
    #[inline(always)]
    pub fn can_swap(&self, cell: Cell<S>) -> bool {
        let (digit, mut found) = (self.digit_in(cell), false);
        for (kind, lines) in [(HouseKind::Row, S::BOX_HEIGHT), (HouseKind::Column, S::BOX_WIDTH)] {
            // The first line of each kind has an index that both box dimensions divide.
            let line = cell.house(kind).index();
            for step in 1..lines {
                found |=
                    self.is_free_cycle(digit, line, line / lines * lines + (line + step) % lines);
            }
        }
        found
    }

    /// The digit that a swap brings into `line` must leave its old place there by another swap, and
    /// so on until the first digit comes back. Both lines then hold the same digits in those places.
    #[inline(always)]
    fn is_free_cycle(&self, first: usize, line: usize, twin: usize) -> bool {
        let (mut digit, mut arrived) = (first, 0_u16);
        for _ in 0..LONGEST_SWAP {
            let position = self.positions[line][digit];
            digit = usize::from(self.digits[twin][usize::from(position % 16)] % 16);
            arrived |= 1 << digit;
        }
        (arrived >> first & 1 == 1) & (arrived & (self.given[line] | self.given[twin]) == 0)
    }
}
