//! A quick stand-in for the rating of very hard puzzles, whose exact rating takes far longer.
//!
//! Each false candidate is assumed and followed with singles; those that end in a contradiction are
//! struck out together, and the round repeats. Hardness is the number of false candidates that
//! survive, summed over the rounds. It grows smoothly where ratings jump, so a search can climb it.

use kakutei_core::{Cell, DigitSet, Grid, Shape, Size};
use kakutei_techniques::Rating;

use crate::probe::{self, LANES, Probe};

/// A puzzle that stalls counts as surviving this many rounds.
const ROUNDS: u32 = 12;

pub struct Hardness {
    pub survivors: u32,
    /// The runs of the probe that it took.
    pub runs: u64,
}

/// The hardness that most puzzles of this rating reach, if it is high enough for that to help.
pub fn least_for<S: Shape>(rating: Rating) -> Option<u32> {
    let least = match rating.tenths() {
        _ if S::SIZE != Size::Nine => return None,
        ..86 => return None,
        86..90 => 100,
        90..93 => 200,
        93..95 => 500,
        95..100 => 1500,
        _ => 2000,
    };
    Some(least)
}

pub fn measure<S: Shape>(probe: &mut Probe<S>, puzzle: &Grid<S>, solution: &Grid<S>) -> Hardness {
    let mut hardness = Hardness { survivors: 0, runs: 0 };
    let truth = probe::marks(solution);
    let mut marks = probe::marks(puzzle);
    let mut assumptions = Vec::new();
    for rounds_left in (1..=ROUNDS).rev() {
        hardness.runs += 1;
        let Some((position, 1..)) = probe.reduce(&marks) else { break };
        marks = position;
        assumptions.clear();
        for cell in Cell::<S>::all() {
            let false_digits = DigitSet::from_bits(position[cell.index()] & !truth[cell.index()]);
            assumptions.extend(false_digits.map(|digit| (cell, DigitSet::from(digit).bits())));
        }

        let mut survivors = 0;
        for batch in assumptions.chunks(LANES) {
            probe.load(&position);
            for (lane, &(cell, digit)) in batch.iter().enumerate() {
                probe.set(lane, cell, digit);
            }
            hardness.runs += 1;
            for (&(cell, digit), outcome) in batch.iter().zip(probe.run()) {
                match outcome {
                    Some(_) => survivors += 1,
                    None => marks[cell.index()] &= !digit,
                }
            }
        }
        if marks == position {
            hardness.survivors += survivors * rounds_left;
            break;
        }
        hardness.survivors += survivors;
    }
    hardness
}
