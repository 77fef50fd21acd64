//! How far SE's easiest steps get on 9x9: hidden singles in a box, and the last cell of a house.
//!
//! None of these steps spoils another, so where they get stuck does not depend on their order. That
//! allows a box's nine digits to be tried at once, each in a lane of a plain array that the compiler
//! turns into a vector.

use kakutei_core::simd::Backend;

const LANES: usize = 16;

/// Some cells of a box for each value, as bits in reading order.
type Spots = [u16; LANES];

const BOX: u16 = 0o777;
/// The lanes that stand for digits.
const DIGITS: Spots = [0, BOX, BOX, BOX, BOX, BOX, BOX, BOX, BOX, BOX, 0, 0, 0, 0, 0, 0];
/// The boxes, with none in the band or stack of the one before, so that their steps can overlap.
const ORDER: [usize; 9] = [0, 4, 8, 1, 5, 6, 2, 3, 7];

/// Evaluates an expression for each box in [`ORDER`]. Unrolled, the state stays in registers.
macro_rules! each_box {
    (|$index:ident| $body:expr) => {
        each_box!($index in [0 1 2 3 4 5 6 7 8] $body)
    };
    ($index:ident in [$($turn:literal)*] $body:expr) => {
        $({
            let $index = ORDER[$turn];
            $body;
        })*
    };
}

/// The candidates that are left when the steps run out, given the values of a solvable puzzle.
pub fn open_candidates(backend: Backend, values: &[u8; 81]) -> u32 {
    backend.accelerate(
        #[inline(always)]
        || {
            let mut boxes = Boxes::new(values);
            loop {
                let before = boxes.open;
                boxes.fill_hidden_singles();
                if boxes.open == [0; 9] {
                    return 0;
                }
                if boxes.open == before && !boxes.fill_last_cells() {
                    return boxes.count_candidates();
                }
            }
        },
    )
}

struct Boxes {
    /// The empty cells of each box.
    open: [u16; 9],
    /// For each box: all its cells for the digits that it lacks, none for the others.
    lacking: [Spots; 9],
    /// For each band, the rows that hold each digit, and for each stack the columns.
    rows: [Spots; 3],
    columns: [Spots; 3],
}

impl Boxes {
    #[inline(always)]
    fn new(values: &[u8; 81]) -> Self {
        let mut clues = [[0; LANES]; 9];
        each_box!(|index| for place in 0..9 {
            let cell = index / 3 * 27 + place / 3 * 9 + index % 3 * 3 + place % 3;
            clues[index][usize::from(values[cell]) % LANES] = 1 << place;
        });
        let none = [[0; LANES]; 3];
        let mut boxes = Self { open: [BOX; 9], lacking: [DIGITS; 9], rows: none, columns: none };
        each_box!(|index| boxes.fill(index, lanes(|lane| clues[index][lane] & DIGITS[lane])));
        boxes
    }

    #[inline(always)]
    fn spots(&self, index: usize) -> Spots {
        let (rows, columns) = (&self.rows[index / 3], &self.columns[index % 3]);
        lanes(|lane| self.open[index] & self.lacking[index][lane] & !(rows[lane] | columns[lane]))
    }

    /// Puts each digit in at most one cell of a box.
    #[inline(always)]
    fn fill(&mut self, index: usize, cells: Spots) {
        for (lane, &cell) in cells.iter().enumerate() {
            let row_end = (cell + 0o333) & 0o444;
            self.rows[index / 3][lane] |= (row_end << 1) - (row_end >> 2);
            self.columns[index % 3][lane] |= (cell.wrapping_mul(0o111) >> 6 & 7) * 0o111;
            self.lacking[index][lane] &= all_if(cell == 0);
        }
        self.open[index] ^= cells.iter().fold(0, |filled, cell| filled | cell);
    }

    #[inline(always)]
    fn fill_hidden_singles(&mut self) {
        each_box!(|index| {
            let spots = self.spots(index);
            let is_lone = |cells: u16| cells & cells.wrapping_sub(1) == 0;
            self.fill(index, lanes(|lane| spots[lane] & all_if(is_lone(spots[lane]))));
        });
    }

    /// Fills the cells that are the last empty one of a row or column, and says if there were any.
    #[inline(always)]
    fn fill_last_cells(&mut self) -> bool {
        let before = self.open;
        for chute in 0..3 {
            let band = ([3 * chute, 3 * chute + 1, 3 * chute + 2], [0o007, 0o070, 0o700]);
            let stack = ([chute, chute + 3, chute + 6], [0o111, 0o222, 0o444]);
            for (boxes, lines) in [band, stack] {
                let open =
                    boxes.iter().fold(0, |open, &index| open << 9 | u32::from(before[index]));
                for line in lines {
                    if (open & (u32::from(line) * 0o001_001_001)).is_power_of_two() {
                        for index in boxes {
                            self.fill_line(index, line);
                        }
                    }
                }
            }
        }
        self.open != before
    }

    /// Gives a line's one empty cell in a box, if it has one, its only candidate.
    #[inline(always)]
    fn fill_line(&mut self, index: usize, line: u16) {
        let spots = self.spots(index);
        self.fill(index, lanes(|lane| spots[lane] & line));
    }

    #[inline(always)]
    fn count_candidates(&self) -> u32 {
        let mut counts = [0; LANES];
        each_box!(|index| {
            // Row by row, as `count_ones` would be done one lane at a time.
            let spots = self.spots(index);
            let rows =
                lanes(|lane| spots[lane] - (spots[lane] >> 1 & 0o333) - (spots[lane] >> 2 & 0o111));
            counts = lanes(|lane| {
                counts[lane] + (rows[lane] & 7) + (rows[lane] >> 3 & 7) + (rows[lane] >> 6)
            });
        });
        counts.iter().sum::<u16>().into()
    }
}

/// Like `array::from_fn`, which is not always inlined and then loses the vector instructions.
#[inline(always)]
fn lanes(value: impl Fn(usize) -> u16) -> Spots {
    let mut spots = [0; LANES];
    for (lane, cells) in spots.iter_mut().enumerate() {
        *cells = value(lane);
    }
    spots
}

#[inline(always)]
fn all_if(condition: bool) -> u16 {
    u16::from(condition).wrapping_neg()
}

#[cfg(test)]
mod tests {
    use kakutei_core::{Board, Cell, Grid, Random, Stop};
    use kakutei_techniques::{RateOptions, Rater, Rating};

    use super::*;
    use crate::fill;

    #[test]
    fn the_rater_gets_stuck_with_as_many_candidates() {
        let mut rater = Rater::new(RateOptions::default().with_max_rating(Rating::from_tenths(12)));
        let (mut random, mut solved) = (Random::new(1, 0), 0);
        for round in 0..3000 {
            let solution: Grid = fill::solution(&mut random);
            let clues = Cell::all().filter(|_| random.below(81) < 25 + round % 25).collect();
            let puzzle = solution.restricted_to(clues);
            let expected = rater.rate(&Board::new(&puzzle), Stop::NEVER).open_candidates;
            for backend in Backend::available() {
                let found = open_candidates(backend, puzzle.values().try_into().unwrap());
                assert_eq!(found, expected, "{puzzle}");
            }
            solved += usize::from(expected == 0);
        }
        assert!((300..2700).contains(&solved));
    }
}
