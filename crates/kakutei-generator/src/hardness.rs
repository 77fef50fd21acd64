//! A quick estimate of the difficulty of very hard 9x9 puzzles, whose exact rating takes far longer.
//!
//! Once the simple patterns are used up, every candidate is assumed at once, each in its own bit of
//! a wide word, and followed with singles. One that meets a contradiction is struck out of all the
//! others. When none does, those go that every way of filling some cell or house rules out, as in
//! SE's dynamic chains. Hardness is how long the average false candidate survives, in hundredths of a
//! sweep. It grows smoothly where ratings jump, so a search can climb it.

use std::array::from_fn;
use std::ops::ControlFlow;

use kakutei_core::simd::Backend;
use kakutei_core::{Board, Cell, Grid, Nine, Solver, Stop};
use kakutei_techniques::{RateOptions, Rater, Technique};

use crate::memo::Memo;

/// Without the patterns up to here, a climb would favour puzzles that such a pattern makes easy.
const SIMPLE: Technique = Technique::XYZ_WING;
/// A puzzle that stalls counts as lasting this many sweeps.
const SWEEPS: u32 = 40;
const WORDS: usize = 4;
/// The few puzzles with more candidates leave the rest untried.
const ASSUMPTIONS: usize = 64 * WORDS;

/// A bit for each assumption, which is that of the candidate with the same number.
type Bits = [u64; WORDS];

const NONE: Bits = [0; WORDS];
const ALL: Bits = [u64::MAX; WORDS];

/// Under which assumptions a candidate is still possible, and under which it is certain.
#[derive(Clone, Copy)]
#[repr(align(64))]
struct Implied {
    possible: Bits,
    certain: Bits,
}

pub struct Estimator {
    backend: Backend,
    solver: Solver,
    rater: Rater,
    known: Memo<Nine, u32>,
    /// By number: the false candidates, and then the true ones.
    implied: Vec<Implied>,
    /// The candidates of each cell, and of each digit in each house: just one of a group is true.
    members: Vec<u16>,
    group_sizes: Vec<u8>,
}

impl Estimator {
    pub fn new(backend: Backend) -> Self {
        let options =
            RateOptions::default().with_backend(backend).with_max_rating(*SIMPLE.ratings().end());
        let (solver, rater) = (Solver::with_backend(backend), Rater::new(options));
        Self {
            backend,
            solver,
            rater,
            known: Memo::new(),
            implied: Vec::new(),
            members: Vec::new(),
            group_sizes: Vec::new(),
        }
    }

    pub fn measure(&mut self, puzzle: &Grid, solution: &Grid) -> u32 {
        // The rater would pass through this position too, but step by step.
        let Some(start) = self.solver.propagate(puzzle) else { return 0 };
        self.known.get(&start).unwrap_or_else(|| {
            let hardness = self.measure_from(&start, solution);
            self.known.insert(&start, hardness);
            hardness
        })
    }

    fn measure_from(&mut self, start: &Board, solution: &Grid) -> u32 {
        let mut board = *start;
        let simplified = self.rater.explain(start, Stop::NEVER, |_, step| {
            step.effect.apply(&mut board);
            ControlFlow::Continue(())
        });
        let spare @ 1.. = simplified.open_candidates - simplified.open_cells else { return 0 };
        self.assume(&board, solution, spare as u16);
        let total = self.backend.accelerate(
            #[inline(always)]
            || self.follow(spare as usize),
        );
        // The total would favour puzzles with the most candidates, which have the fewest neighbours.
        100 * total / spare
    }

    /// Numbers and groups the candidates of the open cells, of which `spare` are false.
    fn assume(&mut self, board: &Board, solution: &Grid, spare: u16) {
        let no_members = (0u8, [0u16; 9]);
        let mut in_houses = [[no_members; 9]; 27];
        let (mut next_false, mut next_true) = (0, spare);
        self.members.clear();
        self.group_sizes.clear();
        for cell in Cell::all().filter(|&cell| board.grid().get(cell).is_none()) {
            let digits = board.candidates(cell);
            self.group_sizes.push(digits.len() as u8);
            for digit in digits {
                let is_true = solution.get(cell) == Some(digit);
                let next = if is_true { &mut next_true } else { &mut next_false };
                self.members.push(*next);
                for house in cell.houses() {
                    let (size, members) = &mut in_houses[house.index()][digit.index()];
                    members[usize::from(*size)] = *next;
                    *size += 1;
                }
                *next += 1;
            }
        }
        for (size, members) in in_houses.as_flattened().iter().filter(|(size, _)| *size > 0) {
            self.group_sizes.push(*size);
            self.members.extend_from_slice(&members[..usize::from(*size)]);
        }
        self.implied.clear();
        self.implied.extend((0..next_true).map(|own| Implied { possible: ALL, certain: bit(own) }));
    }

    /// The sweeps that the false candidates stand, all added up.
    #[inline(always)]
    fn follow(&mut self, spare: usize) -> u32 {
        let (mut standing, false_ones) = (first_bits(self.implied.len()), first_bits(spare));
        let mut total = 0;
        for sweeps_left in (1..=SWEEPS).rev() {
            let (broken, changed) = self.sweep();
            let mut fallen = and(broken, standing);
            let is_stalled = fallen == NONE && and(changed, and(standing, false_ones)) == NONE;
            if is_stalled {
                fallen = self.ruled_out_by_a_group(standing, spare);
            }
            for (word, mut rest) in fallen.into_iter().enumerate() {
                standing[word] &= !rest;
                while rest != 0 {
                    self.implied[64 * word + rest.trailing_zeros() as usize].possible = NONE;
                    rest &= rest - 1;
                }
            }
            let survivors: u32 = and(standing, false_ones).map(u64::count_ones).iter().sum();
            if survivors == 0 || is_stalled && fallen == NONE {
                return total + survivors * sweeps_left;
            }
            total += survivors;
        }
        total
    }

    /// Applies singles to each group once. Gives the assumptions that broke, and that got further.
    #[inline(always)]
    fn sweep(&mut self) -> (Bits, Bits) {
        let (mut broken, mut changed) = (NONE, NONE);
        for group in groups(&self.members, &self.group_sizes) {
            let (mut once, mut twice, mut taken) = (NONE, NONE, NONE);
            for &member in group {
                let Implied { possible, certain } = self.implied[usize::from(member)];
                for word in 0..WORDS {
                    broken[word] |= taken[word] & certain[word];
                    taken[word] |= certain[word];
                    twice[word] |= once[word] & possible[word];
                    once[word] |= possible[word];
                }
            }
            for &member in group {
                let state = &mut self.implied[usize::from(member)];
                let Implied { mut possible, mut certain } = *state;
                for word in 0..WORDS {
                    let lost = possible[word] & taken[word] & !certain[word];
                    certain[word] |= possible[word] & !twice[word];
                    possible[word] ^= lost;
                    changed[word] |= lost | certain[word] & !taken[word];
                }
                *state = Implied { possible, certain };
            }
            (0..WORDS).for_each(|word| broken[word] |= !once[word]);
        }
        (broken, changed)
    }

    /// The standing candidates that are impossible whichever member of some group is true.
    #[inline(always)]
    fn ruled_out_by_a_group(&self, standing: Bits, spare: usize) -> Bits {
        let is_tried = |member: &u16| usize::from(*member) < ASSUMPTIONS;
        let mut ruled_out = NONE;
        for group in groups(&self.members, &self.group_sizes) {
            if group.iter().all(is_tried) {
                let cases = and(standing, group.iter().fold(NONE, |all, &one| or(all, bit(one))));
                for (number, state) in (0..).zip(&self.implied[..spare]) {
                    if and(state.possible, cases) == NONE {
                        ruled_out = or(ruled_out, bit(number));
                    }
                }
            }
        }
        and(ruled_out, standing)
    }
}

#[inline(always)]
fn groups<'a>(mut members: &'a [u16], sizes: &'a [u8]) -> impl Iterator<Item = &'a [u16]> {
    sizes.iter().map_while(move |&size| members.split_off(..usize::from(size)))
}

/// The bit of a candidate's assumption, if it has one.
#[inline(always)]
fn bit(number: u16) -> Bits {
    from_fn(|word| u64::from(usize::from(number / 64) == word) << (number % 64))
}

fn first_bits(count: usize) -> Bits {
    from_fn(|word| ((1u128 << count.saturating_sub(64 * word).min(64)) - 1) as u64)
}

#[inline(always)]
fn and(left: Bits, right: Bits) -> Bits {
    from_fn(|word| left[word] & right[word])
}

#[inline(always)]
fn or(left: Bits, right: Bits) -> Bits {
    from_fn(|word| left[word] | right[word])
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn hardness_rises_with_the_rating_and_is_the_same_on_every_backend() {
        // Rated 1.5, 7.2, 9.0 and 10.5.
        let puzzles = [
            ".4....8......5..1.1.87.4..5..1.8.76.....4.....97.3.2..7..1.63.2.3..2......2....8.",
            "46.3.8......4...85......6..8....1...3.12...7..9......1....1...39..8537..6......4.",
            "18............56....9.7..8....934.....75........1...3..12.....67.83..29.3.....5..",
            "78.....3.5...9...8..4......9..25.......1..2...3..7...5.....6.1..7..3...9..6...4..",
        ];
        let measure = |backend| {
            puzzles.map(|text| {
                let puzzle: Grid = text.parse().unwrap();
                let solution = Solver::new().solve(&puzzle).unique().unwrap();
                Estimator::new(backend).measure(&puzzle, &solution)
            })
        };
        let hardness = measure(Backend::PORTABLE);
        assert!(hardness[0] == 0 && hardness.is_sorted_by(|a, b| a < b), "{hardness:?}");
        assert!(Backend::available().all(|backend| measure(backend) == hardness));
    }
}
