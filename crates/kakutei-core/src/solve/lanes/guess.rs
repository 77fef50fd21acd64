//! Splitting stalled positions in two, in all lanes at once.

use super::position::{BOXES, Position, thirds, widen};
use super::sweep::Outcome;
use crate::simd::{LaneSet, Vector};

/// Places a digit in each of these lanes, and returns the positions that rule it out instead.
///
/// The cell is one with the fewest candidates, in the box with the most open cells: on the hardest
/// puzzles that takes little more than half the guesses of the first cell with two candidates.
#[inline(always)]
pub fn split<V: Vector>(
    position: &mut Position<V>,
    outcome: &Outcome<V>,
    lanes: LaneSet,
) -> Position<V> {
    let open = three!(|row| *position.open(row));
    let tightest = unless_empty(outcome.pairs, unless_empty(outcome.few, open));
    let boxes = V::any(thirds(V::any(tightest))) & V::splat(BOXES);
    let boxed = widen(emptiest(boxes, open)) & V::mask(lanes);
    let cell = first(three!(|row| tightest[row] & boxed));
    let in_cell = three!(|row| three!(|column| widen(cell[row] >> column as u32)));

    let digit = first(three!(|group| {
        let mut digits = V::splat(0);
        three!(|row| three!(|column| {
            digits = digits | (*position.candidates(group, row, column) & in_cell[row][column]);
        }));
        digits
    }));

    let mut other = *position;
    three!(|row| {
        three!(|column| three!(|group| {
            let (word, cell) = (*position.candidates(group, row, column), in_cell[row][column]);
            *position.candidates(group, row, column) = word & (digit[group] | !cell);
            *other.candidates(group, row, column) = word & !(digit[group] & cell);
        }));
        *position.open(row) = open[row] & !cell[row];
        *other.open(row) = open[row] & !(cell[row] & outcome.pairs[row]);
    });
    other
}

/// Those of the boxes that have the most open cells.
#[inline(always)]
fn emptiest<V: Vector>(mut boxes: V, open: [V; 3]) -> V {
    let (ones, twos) = (thirds(V::parity(open)), thirds(V::majority(open)));
    let (carry, two, four) = (V::majority(ones), V::parity(twos), V::majority(twos));
    // The binary digits of each box's count, highest first.
    for bit in [four & carry & two, four ^ (carry & two), carry ^ two, V::parity(ones)] {
        boxes = boxes.if_zero(boxes & bit, boxes & bit);
    }
    boxes
}

#[inline(always)]
fn unless_empty<V: Vector>(cells: [V; 3], fallback: [V; 3]) -> [V; 3] {
    three!(|row| fallback[row].if_zero(V::any(cells), cells[row]))
}

/// The lowest bit of the first word that has any.
#[inline(always)]
fn first<V: Vector>([a, b, c]: [V; 3]) -> [V; 3] {
    let zero = V::splat(0);
    let words = [a, b.if_zero(a, zero), c.if_zero(a | b, zero)];
    three!(|index| words[index] & (zero - words[index]))
}
