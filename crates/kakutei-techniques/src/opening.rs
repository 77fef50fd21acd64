//! The hidden singles with which 9x9 puzzles open, played for sixteen puzzles at once.
//!
//! A single stays a single until it is placed, so the order does not matter: the dearest one that SE
//! plays is of the least tier with which the opening can be played to its end.

use std::ops::{BitAnd, BitOr, BitOrAssign, Not};

use kakutei_core::simd::Backend;
use kakutei_core::{CellSet, Grid, Nine, Shape};

/// The hidden singles that come before any other step.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Opening<S: Shape = Nine> {
    /// The cells that are then filled, clues included.
    pub filled: CellSet<S>,
    /// The [tiers](crate::rules::singles::hidden) of the first single and of the dearest.
    pub first: u8,
    pub hardest: u8,
}

/// What came of one puzzle.
pub(crate) struct Played {
    /// `None` if it has no hidden single. Meaningless if it has no solution.
    pub opening: Option<Opening>,
    /// Its only solution, if the singles reach one.
    pub solution: Option<Grid>,
}

/// Adds a result for each puzzle.
// Inlined into a caller that is optimised for size, it would not be vectorised.
#[cfg_attr(kakutei_small, inline(never))]
pub(crate) fn play(puzzles: &[Grid], backend: Backend, results: &mut Vec<Played>) {
    backend.accelerate(
        #[inline(always)]
        || {
            for puzzles in puzzles.chunks(LANES) {
                let mut grids = Grids::new(puzzles);
                let tiers = grids.play();
                grids.report(tiers, puzzles.len(), results);
            }
        },
    )
}

const LANES: usize = 16;
const BOX: usize = 0;
const ROW: usize = 1;
const COLUMN: usize = 2;

/// A set of digits for each puzzle, or a flag with all its bits alike. It is one AVX2 register.
#[derive(Clone, Copy)]
#[repr(align(32))]
struct Lanes([u16; LANES]);

impl Lanes {
    const NONE: Self = Self([0; LANES]);

    #[inline(always)]
    fn with(mut self, other: Self, combine: impl Fn(u16, u16) -> u16) -> Self {
        for lane in 0..LANES {
            self.0[lane] = combine(self.0[lane], other.0[lane]);
        }
        self
    }

    #[inline(always)]
    fn is_empty(self) -> Self {
        self.with(self, |digits, _| if digits == 0 { u16::MAX } else { 0 })
    }

    #[inline(always)]
    fn without_lowest(self) -> Self {
        self.with(self, |digits, _| digits & digits.wrapping_sub(1))
    }
}

impl BitAnd for Lanes {
    type Output = Self;

    #[inline(always)]
    fn bitand(self, other: Self) -> Self {
        self.with(other, |a, b| a & b)
    }
}

impl BitOr for Lanes {
    type Output = Self;

    #[inline(always)]
    fn bitor(self, other: Self) -> Self {
        self.with(other, |a, b| a | b)
    }
}

impl BitOrAssign for Lanes {
    #[inline(always)]
    fn bitor_assign(&mut self, other: Self) {
        *self = *self | other;
    }
}

impl Not for Lanes {
    type Output = Self;

    #[inline(always)]
    fn not(self) -> Self {
        self.with(self, |a, _| !a)
    }
}

struct Grids {
    /// By row and column, the digit in the cell.
    cells: [[Lanes; 9]; 9],
    /// By kind and number, the digits in the house, and all the bits that are no digit.
    taken: [[Lanes; 9]; 3],
}

/// For each tier, whether the first single is at least that dear, and whether any is.
type Tiers = [[Lanes; 3]; 2];

/// The box, row and column of a position in a house.
#[inline(always)]
fn houses(kind: usize, number: usize, position: usize) -> [usize; 3] {
    let (band, stack) = (number - number % 3, number / 3);
    match kind {
        BOX => [number, band + position / 3, number % 3 * 3 + position % 3],
        ROW => [band + position / 3, number, position],
        _ => [position - position % 3 + stack, position, number],
    }
}

impl Grids {
    #[inline(always)]
    fn new(puzzles: &[Grid]) -> Self {
        let mut grids =
            Self { cells: [[Lanes::NONE; 9]; 9], taken: [[Lanes([!0x1FF; LANES]); 9]; 3] };
        for (lane, puzzle) in (0..LANES).zip(puzzles) {
            for (cell, &value) in grids.cells.as_flattened_mut().iter_mut().zip(puzzle.values()) {
                cell.0[lane] = (1_u32 << value >> 1) as u16;
            }
        }
        for row in 0..9 {
            grids.add::<ROW>(row, grids.cells[row]);
        }
        grids
    }

    /// Writes digits into a house, by position. Each other house is written to just once, since a
    /// write has to wait for the one before.
    #[inline(always)]
    fn add<const KIND: usize>(&mut self, number: usize, digits: [Lanes; 9]) {
        for (position, &digits) in digits.iter().enumerate() {
            let [_, row, column] = houses(KIND, number, position);
            self.cells[row][column] |= digits;
            if KIND != BOX {
                self.taken[ROW + COLUMN - KIND][position] |= digits;
            }
        }
        let mut all = Lanes::NONE;
        for part in 0..3 {
            let third = digits[3 * part] | digits[3 * part + 1] | digits[3 * part + 2];
            let crossing = if KIND == BOX { ROW } else { BOX };
            self.taken[crossing][houses(KIND, number, 3 * part)[crossing]] |= third;
            if KIND == BOX {
                self.taken[COLUMN][houses(BOX, number, part)[COLUMN]] |=
                    digits[part] | digits[part + 3] | digits[part + 6];
            }
            all |= third;
        }
        self.taken[KIND][number] |= all;
    }

    /// Plays the singles, and lets a puzzle use a dearer tier only once it has run out of the others.
    #[inline(always)]
    fn play(&mut self) -> Tiers {
        let (mut in_boxes, mut in_lines) = (Lanes::NONE, Lanes::NONE);
        let mut tiers = [[Lanes::NONE; 3]; 2];
        loop {
            let has_no_last_cell =
                (self.last_digits(BOX) | self.last_digits(ROW) | self.last_digits(COLUMN))
                    .is_empty();
            in_boxes |= has_no_last_cell;
            let moved_in_boxes = self.sweep::<BOX>(in_boxes);
            in_lines |= has_no_last_cell & !moved_in_boxes;
            let moved =
                moved_in_boxes | self.sweep::<ROW>(in_lines) | self.sweep::<COLUMN>(in_lines);
            let is_first = !tiers[1][0];
            for (tier, used) in [moved, moved & in_boxes, moved & in_lines].into_iter().enumerate()
            {
                tiers[0][tier] |= used & is_first;
                tiers[1][tier] |= used;
            }
            if (moved & !self.is_complete(ROW)).0.iter().fold(0, |any, flag| any | flag) == 0 {
                return tiers;
            }
        }
    }

    /// The digits that are the only ones missing from a house of a kind.
    #[inline(always)]
    fn last_digits(&self, kind: usize) -> Lanes {
        let mut digits = Lanes::NONE;
        for &taken in &self.taken[kind] {
            digits |= !taken & (!taken).without_lowest().is_empty();
        }
        digits
    }

    /// Whether the houses of a kind have all their digits.
    #[inline(always)]
    fn is_complete(&self, kind: usize) -> Lanes {
        let mut missing = Lanes::NONE;
        for &taken in &self.taken[kind] {
            missing |= !taken;
        }
        missing.is_empty()
    }

    /// Fills the last cell of each house of a kind, and where `is_allowed` places its other singles
    /// too. Says whether it placed any.
    #[inline(always)]
    fn sweep<const KIND: usize>(&mut self, is_allowed: Lanes) -> Lanes {
        let mut placed = Lanes::NONE;
        for number in 0..9 {
            let mut candidates = [Lanes::NONE; 9];
            let (mut once, mut twice) = (Lanes::NONE, Lanes::NONE);
            for (position, candidates) in candidates.iter_mut().enumerate() {
                let [boxed, row, column] = houses(KIND, number, position);
                let seen =
                    self.taken[BOX][boxed] | self.taken[ROW][row] | self.taken[COLUMN][column];
                *candidates = self.cells[row][column].is_empty() & !seen;
                twice |= once & *candidates;
                once |= *candidates;
            }
            let is_last = (!self.taken[KIND][number]).without_lowest().is_empty();
            let singles = once & !twice & (is_allowed | is_last);
            for candidates in &mut candidates {
                *candidates = *candidates & singles;
            }
            self.add::<KIND>(number, candidates);
            placed |= singles;
        }
        !placed.is_empty()
    }

    #[inline(always)]
    fn report(&self, tiers: Tiers, count: usize, results: &mut Vec<Played>) {
        let (mut filled, mut surplus) = ([Lanes::NONE; 9], Lanes::NONE);
        for (filled, cells) in filled.iter_mut().zip(&self.cells) {
            for (column, &digits) in cells.iter().enumerate() {
                *filled |= !digits.is_empty() & Lanes([1 << column; LANES]);
                surplus |= digits.without_lowest();
            }
        }
        // With one digit in a cell and nine in a house, nothing clashes.
        let is_solved = surplus.is_empty()
            & self.is_complete(BOX)
            & self.is_complete(ROW)
            & self.is_complete(COLUMN);
        for lane in 0..count.min(LANES) {
            let [first, hardest] = tiers
                .map(|tiers| u8::from(tiers[1].0[lane] != 0) + u8::from(tiers[2].0[lane] != 0));
            let (mut cells, mut solution) = (CellSet::full(), None);
            if is_solved.0[lane] != 0 {
                let mut values = [0; 81];
                for (value, digits) in values.iter_mut().zip(self.cells.as_flattened()) {
                    *value = digits.0[lane].trailing_zeros() as u8 + 1;
                }
                solution = Grid::from_values(&values);
            } else {
                (0..9).for_each(|row| cells -= CellSet::in_row(row, !filled[row].0[lane]));
            }
            let has_moved = tiers[1][0].0[lane] != 0;
            let opening = has_moved.then_some(Opening { filled: cells, first, hardest });
            results.push(Played { opening, solution });
        }
    }
}
