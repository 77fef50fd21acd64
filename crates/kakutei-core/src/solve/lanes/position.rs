//! A 9x9 position in 31 words, laid out so that most deductions need no shifts.
//!
//! Each word has three bits for each of the nine boxes, which lie in reading order from bit 0:
//!
//! ```text
//!          bottom band      middle band      top band
//! bit 26   bbb bbb bbb      bbb bbb bbb      bbb bbb bbb   bit 0
//! ```
//!
//! *Candidates* take 27 words: one for each group of digits (1-3, 4-6, 7-9), row within a box and
//! column within a box. A box's three bits are the digits of the group. So whatever happens inside
//! a box is plain logic between words, done for nine boxes and three digits at once.
//!
//! A *set of cells* takes three words, one for each row within a box. A box's three bits are its
//! columns.

use crate::simd::Vector;
use crate::{Board, Cell, CellSet, DigitSet, Grid, Nine, Shape};

/// Every bit in use.
pub const FULL: u32 = 0o777_777_777;

/// The lowest bit of each box.
pub const BOXES: u32 = 0o111_111_111;

pub const WORDS: usize = 31;
const OPEN: usize = 27;
pub const JOB: usize = 30;

/// One position if `T` is `u32`, one in each lane if it is a vector.
#[derive(Clone, Copy)]
pub struct Position<T = u32>(pub [T; WORDS]);

impl<T: Copy> Position<T> {
    #[inline(always)]
    pub fn candidates(&mut self, group: usize, row: usize, column: usize) -> &mut T {
        &mut self.0[9 * group + 3 * row + column]
    }

    /// The set of cells not yet known to have a single candidate.
    #[inline(always)]
    pub fn open(&mut self, row: usize) -> &mut T {
        &mut self.0[OPEN + row]
    }

    /// The number of the job that this position is part of.
    #[inline(always)]
    pub fn job(&self) -> T {
        self.0[JOB]
    }
}

impl<V: Vector> Position<V> {
    #[inline(always)]
    pub fn lane(&self, lane: usize) -> Position {
        let mut position = Position([0; WORDS]);
        for word in 0..WORDS {
            position.0[word] = self.0[word].values()[lane % V::LANES];
        }
        position
    }

    #[inline(always)]
    pub fn set_lane(&mut self, lane: usize, position: &Position) {
        for word in 0..WORDS {
            self.0[word].values_mut()[lane % V::LANES] = position.0[word];
        }
    }
}

impl Position {
    pub fn of_board(board: &Board) -> Self {
        let mut position = Self::of_grid(board.grid());
        for cell in CellSet::full() - board.grid().clue_cells() {
            position.set(cell, board.candidates(cell));
        }
        position
    }

    /// The same candidates, for the generic search.
    pub fn board(self) -> Board {
        let marks = self.marks();
        Board::from_marks(|cell| marks[cell.index()])
    }

    /// The candidates of each cell. A filled one has its digit.
    #[inline(always)]
    pub fn marks(mut self) -> [DigitSet; Nine::CELLS] {
        let mut marks = [DigitSet::EMPTY; Nine::CELLS];
        for (row, column) in (0..9).map(|place| (place / 3, place % 3)) {
            let groups = three!(|group| *self.candidates(group, row, column));
            three!(|band| three!(|stack| {
                let bits =
                    three!(|group| (groups[group] >> (9 * band + 3 * stack) & 7) << (3 * group));
                marks[cell_index(band, row, stack, column)] =
                    DigitSet::from_bits(bits.iter().sum::<u32>() as u16);
            }));
        }
        marks
    }

    /// The clues of a grid, and every candidate in its blanks. The first sweep clears the peers.
    #[inline(always)]
    pub fn of_grid(grid: &Grid) -> Self {
        /// A value's candidates in each group, with 21 bits from one group to the next.
        const BITS: [u64; 16] = {
            let (mut bits, mut index) = ([0; 16], 0);
            while index < 9 {
                bits[index + 1] = 1 << (21 * (index / 3) + index % 3);
                bits[0] |= bits[index + 1];
                index += 1;
            }
            bits
        };
        let mut position = Self([0; WORDS]);
        three!(|row| three!(|column| three!(|band| {
            let mut bits = 0;
            three!(|stack| {
                let value = grid.0[cell_index(band, row, stack, column)];
                bits |= BITS[usize::from(value % 16)] << (3 * stack);
            });
            three!(|group| {
                let boxes = (bits >> (21 * group)) as u32 & 0o777;
                *position.candidates(group, row, column) |= boxes << (9 * band);
            });
        })));
        three!(|row| three!(|column| {
            // Only a blank has candidates in two groups.
            let blanks =
                *position.candidates(0, row, column) & *position.candidates(1, row, column);
            *position.open(row) |= blanks & BOXES << column;
        }));
        position
    }

    /// A copy in which these cells, and no others, are open and have every candidate.
    #[inline(always)]
    pub fn blanked(mut self, cells: CellSet) -> Self {
        let cells = u128::from(cells.0[1]) << 64 | u128::from(cells.0[0]);
        three!(|row| {
            let mut open = 0;
            three!(|band| {
                open |= ((cells >> cell_index(band, row, 0, 0)) as u32 & 0o777) << (9 * band);
            });
            *self.open(row) = open;
            three!(|column| three!(|group| {
                *self.candidates(group, row, column) |= (open >> column & BOXES) * 7;
            }));
        });
        self
    }

    /// Gives a cell exactly these candidates.
    #[inline]
    pub fn set(&mut self, cell: Cell, digits: DigitSet) {
        let (row, column, shift) = locate(cell);
        for group in 0..3 {
            let word = self.candidates(group, row, column);
            *word = *word & !(7 << shift) | (u32::from(digits.bits()) >> (3 * group) & 7) << shift;
        }
        let open = u32::from(digits.single().is_none());
        *self.open(row) = *self.open(row) & !(1 << (shift + column)) | open << (shift + column);
    }
}

/// A cell's row and column within its box, and the lowest bit of that box.
#[inline(always)]
fn locate(cell: Cell) -> (usize, usize, usize) {
    (cell.row() % 3, cell.column() % 3, cell.row() / 3 * 9 + cell.column() / 3 * 3)
}

#[inline(always)]
pub const fn cell_index(band: usize, row: usize, stack: usize, column: usize) -> usize {
    27 * band + 9 * row + 3 * stack + column
}

/// All three bits of the boxes whose lowest bit is set.
#[inline(always)]
pub fn widen<V: Vector>(word: V) -> V {
    let lowest = word & V::splat(BOXES);
    (lowest << 3) - lowest
}

/// A box's three bits, each moved to its lowest bit.
#[inline(always)]
pub fn thirds<V: Vector>(word: V) -> [V; 3] {
    [word, word >> 1, word >> 2]
}

/// The first bit of each box from the first word, the second from the second, and so on.
#[inline(always)]
pub fn interleave<V: Vector>([left, middle, right]: [V; 3]) -> V {
    V::splat(BOXES).select(left, V::splat(BOXES << 1).select(middle, right))
}

/// For each box, the bits of the next box of its band and those of the one after, cyclically.
#[inline(always)]
pub fn across_band<V: Vector>(word: V) -> [V; 2] {
    [
        V::splat(0o077_077_077).select(word >> 3, word << 6),
        V::splat(0o007_007_007).select(word >> 6, word << 3),
    ]
}

/// Like [`across_band`], for the box's stack. It leaves stray bits above those in use.
#[inline(always)]
pub fn across_stack<V: Vector>(word: V) -> [V; 2] {
    [word >> 9 | word << 18, word >> 18 | word << 9]
}
