//! Sweeping one position on its own, which would leave all lanes but one idle until its first guess.
//!
//! Here three lanes share the position. They hold its groups of digits for the first half of a
//! sweep, and its rows within a box for the second, so each half runs once instead of three times.

use super::position::Position;
use super::sweep::{faultless, narrow_cells, narrow_digits, open_cells};
use crate::simd::{LaneSet, Portable, Vector};

/// The lanes in use.
const THREE: LaneSet = 0b111;

pub enum Propagation {
    Refuted,
    Solved,
    Stalled,
}

/// Deduces all that there is before the first guess, and counts its sweeps.
#[inline(always)]
pub fn propagate(position: &mut Position, sweeps: &mut u64) -> Propagation {
    let mut words = three!(|row| three!(|column| {
        Portable::from(three!(|group| *position.candidates(group, row, column)))
    }));
    let mut open = Portable::from(three!(|row| *position.open(row)));
    loop {
        *sweeps += 1;
        let digits = narrow_digits(&mut words, &open_cells(broadcast(open)));
        let mut cells = three!(|column| transpose(three!(|row| words[row][column])));
        let left = narrow_cells(&mut cells, broadcast(digits.lone));
        let columns = three!(|column| transpose(cells[column]));
        words = three!(|row| three!(|column| columns[column][row]));

        if faultless(digits.faults | left.faults) & THREE != THREE {
            return Propagation::Refuted;
        }
        if (left.several ^ open).zeros() & THREE == THREE {
            break;
        }
        open = left.several;
    }

    three!(|row| {
        *position.open(row) = open.values()[row];
        three!(|column| three!(|group| {
            *position.candidates(group, row, column) = words[row][column].values()[group];
        }));
    });
    if open.zeros() & THREE == THREE { Propagation::Solved } else { Propagation::Stalled }
}

/// A vector for each lane, filled with its value.
#[inline(always)]
fn broadcast(vector: Portable) -> [Portable; 3] {
    three!(|lane| Portable::splat(vector.values()[lane]))
}

#[inline(always)]
fn transpose(vectors: [Portable; 3]) -> [Portable; 3] {
    three!(|lane| Portable::from(three!(|index| vectors[index].values()[lane])))
}
