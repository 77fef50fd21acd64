//! Splitting stalled positions in two, in all lanes at once.

use super::position::{BOXES, Position, across_band, across_stack, interleave, thirds, widen};
use super::sweep::Square;
use crate::simd::{LaneSet, Vector};

/// Places a digit in each of these lanes, and returns the positions that rule it out instead.
///
/// This is for a few lanes at a time, so it chooses cheaply: a cell with the fewest candidates, in
/// the box with the most open cells.
#[inline(always)]
pub fn split_quickly<V: Vector>(position: &mut Position<V>, lanes: LaneSet) -> Position<V> {
    let open = three!(|row| *position.open(row));
    let (tightest, pairs) = tightest(position);
    let boxes = V::any(thirds(V::any(tightest))) & V::splat(BOXES);
    let boxed = widen(emptiest(boxes, open)) & V::mask(lanes);
    split_at(position, first(three!(|row| tightest[row] & boxed)), pairs)
}

/// Like [`split_quickly`], for a full vector, whose lanes share the cost of a better choice.
#[inline(always)]
pub fn split_all<V: Vector>(position: &mut Position<V>) -> Position<V> {
    lock_triads(position);
    let open = three!(|row| *position.open(row));
    let (mut cells, pairs) = tightest(position);
    let scores = scores(open);
    for plane in (0..5).rev() {
        cells = unless_empty(three!(|row| cells[row] & scores[row][plane]), cells);
    }
    split_at(position, first(cells), pairs)
}

/// The cells with two candidates, or else with three, or else all open ones; and those with two.
#[inline(always)]
fn tightest<V: Vector>(position: &mut Position<V>) -> ([V; 3], [V; 3]) {
    let counts = three!(|row| {
        count(&three!(|column| three!(|group| *position.candidates(group, row, column))))
    });
    let (few, pairs) = (three!(|row| counts[row].0), three!(|row| counts[row].1));
    (unless_empty(pairs, unless_empty(few, three!(|row| *position.open(row)))), pairs)
}

/// Given a word for each column and group: the cells with two or three candidates, and with two.
#[inline(always)]
fn count<V: Vector>(cells: &Square<V>) -> (V, V) {
    let ones = regroup(three!(|column| V::parity(cells[column])));
    let twos = regroup(three!(|column| V::majority(cells[column])));
    let few = (V::majority(ones) ^ V::any(twos)) & !V::majority(twos);
    (few, few & !V::parity(ones))
}

/// Turns a word for each column into three sets of cells, among which each cell's bits are dealt.
#[inline(always)]
fn regroup<V: Vector>([left, middle, right]: [V; 3]) -> [V; 3] {
    let [first, second, third] = three!(|bit| V::splat(BOXES << bit));
    [
        interleave([left, middle, right]),
        third.select(right << 2, second.select(left, middle) >> 1),
        (second | third).select(first.select(middle, right) << 1, left >> 2),
    ]
}

/// Where a row or column of a box has only three digits, they leave the rest of the box.
#[inline(always)]
fn lock_triads<V: Vector>(position: &mut Position<V>) {
    let mut old = *position;
    let words = three!(|group| three!(|row| three!(|column| *old.candidates(group, row, column))));
    let rows = if_three(three!(|row| three!(|group| V::any(words[group][row]))));
    let columns = if_three(three!(|column| three!(|group| {
        V::any(three!(|row| words[group][row][column]))
    })));
    three!(|group| three!(|row| three!(|column| {
        let by_rows = rows[(row + 1) % 3][group] | rows[(row + 2) % 3][group];
        let by_columns = columns[(column + 1) % 3][group] | columns[(column + 2) % 3][group];
        *position.candidates(group, row, column) =
            words[group][row][column] & !(by_rows | by_columns);
    })));
}

/// Of the digits of each line and group, those in boxes where the line has at most three in all.
#[inline(always)]
fn if_three<V: Vector>(lines: [[V; 3]; 3]) -> [[V; 3]; 3] {
    let few = count(&lines).0;
    three!(|line| three!(|group| lines[line][group] & widen(few >> line as u32)))
}

/// Each cell's score, as five binary digits: the open cells that share exactly one house with it,
/// those of its box counting twice. Counting those that share two makes the search longer.
#[inline(always)]
fn scores<V: Vector>(open: [V; 3]) -> [[V; 5]; 3] {
    let beside = three!(|row| {
        let (word, right) = (open[row], V::splat(BOXES << 2));
        [right.select(word << 2, word >> 1), V::splat(BOXES).select(word >> 2, word << 1)]
    });
    let (ones, twos) = (across_stack(V::parity(open)), across_stack(V::majority(open)));
    let in_column = add([ones[0], twos[0]], [ones[1], twos[1]]);
    three!(|row| {
        let triad = [open[row], beside[row][0], beside[row][1]];
        let (ones, twos) = (across_band(V::parity(triad)), across_band(V::majority(triad)));
        let in_row = add([ones[0], twos[0]], [ones[1], twos[1]]);
        let ([a, b], [c, d]) = (beside[(row + 1) % 3], beside[(row + 2) % 3]);
        let in_box: [V; 3] = add([a ^ b, a & b], [c ^ d, c & d]);
        let in_lines: [V; 4] = add::<V, 3, 4>(in_row, in_column);
        add(in_lines, [V::splat(0), in_box[0], in_box[1], in_box[2]])
    })
}

/// Adds two numbers in every bit position. Their binary digits are given lowest first.
#[inline(always)]
fn add<V: Vector, const N: usize, const SUM: usize>(a: [V; N], b: [V; N]) -> [V; SUM] {
    let mut sum = [V::splat(0); SUM];
    for digit in 0..N {
        let terms = [a[digit], b[digit], sum[digit]];
        (sum[digit], sum[digit + 1]) = (V::parity(terms), V::majority(terms));
    }
    sum
}

/// Gives the cell its lowest digit, and returns the position in which it has the others.
#[inline(always)]
fn split_at<V: Vector>(position: &mut Position<V>, cell: [V; 3], pairs: [V; 3]) -> Position<V> {
    let open = three!(|row| *position.open(row));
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
        *other.open(row) = open[row] & !(cell[row] & pairs[row]);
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
