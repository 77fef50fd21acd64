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
use crate::{Board, Cell, DigitSet, Grid};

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

impl Position {
    /// The clues alone: removing their digits from their peers is left to the first sweep.
    #[inline]
    pub fn of_grid(grid: &Grid) -> Self {
        let mut position = Self([0; WORDS]);
        for row in 0..3 {
            for column in 0..3 {
                let mut words = [0; 4];
                for (boxed, by_value) in CLUE_BITS.iter().enumerate() {
                    let bits = by_value[usize::from(grid.0[cell_index(boxed, row, column)] % 16)];
                    words = [0, 1, 2, 3].map(|word| words[word] | bits[word]);
                }
                for group in 0..3 {
                    *position.candidates(group, row, column) = words[group];
                }
                *position.open(row) |= words[3] << column;
            }
        }
        position
    }

    pub fn of_board(board: &Board) -> Self {
        let mut position = Self::of_grid(board.grid());
        for cell in Cell::all().filter(|&cell| board.grid().get(cell).is_none()) {
            position.set(cell, board.candidates(cell));
        }
        position
    }

    #[inline(always)]
    pub fn for_job(mut self, job: usize) -> Self {
        self.0[JOB] = job as u32;
        self
    }

    /// Gives a cell exactly these candidates.
    #[inline]
    pub fn set(&mut self, cell: Cell, digits: DigitSet) {
        let (row, column) = (cell.row() % 3, cell.column() % 3);
        let shift = cell.row() / 3 * 9 + cell.column() / 3 * 3;
        for group in 0..3 {
            let word = self.candidates(group, row, column);
            *word = *word & !(7 << shift) | (u32::from(digits.bits()) >> (3 * group) & 7) << shift;
        }
        let open = u32::from(digits.single().is_none());
        *self.open(row) = *self.open(row) & !(1 << (shift + column)) | open << (shift + column);
    }

    /// The digits of a position with one candidate in each cell.
    #[inline]
    pub fn solution(mut self) -> Grid {
        let mut grid: Grid = Grid::empty();
        for row in 0..3 {
            for column in 0..3 {
                let [low, middle, high] = three!(|group| *self.candidates(group, row, column));
                let any = |word: u32| (word | word >> 1 | word >> 2) & BOXES;
                let within_group = ((low | middle | high) >> 1 & (3 * BOXES)) + BOXES;
                let group_start = 3 * any(middle) + 6 * any(high);
                for boxed in 0..9 {
                    let value =
                        (within_group >> (3 * boxed) & 7) + (group_start >> (3 * boxed) & 7);
                    grid.0[cell_index(boxed, row, column)] = value as u8;
                }
            }
        }
        grid
    }
}

impl<V: Vector> Position<V> {
    #[inline(always)]
    pub fn lane(&self, lane: usize) -> Position {
        Position(std::array::from_fn(|word| self.0[word].values()[lane]))
    }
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

#[inline(always)]
const fn cell_index(boxed: usize, row: usize, column: usize) -> usize {
    (boxed / 3 * 3 + row) * 9 + boxed % 3 * 3 + column
}

/// For each box and value of a cell: its candidates in the three groups, and whether it is open.
static CLUE_BITS: [[[u32; 4]; 16]; 9] = {
    let mut table = [[[0; 4]; 16]; 9];
    let mut entry = 0;
    while entry < 81 {
        let (boxed, digit) = (entry / 9, entry % 9);
        let lowest = 1 << (3 * boxed);
        table[boxed][0] = [7 * lowest, 7 * lowest, 7 * lowest, lowest];
        table[boxed][digit + 1][digit / 3] = lowest << (digit % 3);
        entry += 1;
    }
    table
};
