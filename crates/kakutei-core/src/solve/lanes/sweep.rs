//! One round of deduction for every lane, with no branch and no table.

use super::position::{BOXES, FULL, Position, interleave, thirds, widen};
use crate::simd::{LaneSet, Vector};

/// One word for each row and column within a box.
type Square<V> = [[V; 3]; 3];

/// What a sweep found. In lanes that are in none of its sets, another sweep will find more.
pub struct Outcome<V> {
    pub refuted: LaneSet,
    pub solved: LaneSet,
    /// No further cell is down to one candidate: time to guess.
    pub stalled: LaneSet,
    /// The set of cells with two candidates.
    pub pairs: [V; 3],
    /// The set of cells with two or three.
    pub few: [V; 3],
}

/// Applies naked singles, locked candidates and hidden singles, once each, all over the board.
///
/// Only boxes need the singles: locked candidates carry their effect along rows and columns, and
/// turn a hidden single of a row or column into one of a box.
#[inline(always)]
pub fn sweep<V: Vector>(position: &mut Position<V>) -> Outcome<V> {
    let zero = V::splat(0);
    let was_open = three!(|row| *position.open(row));
    let open = three!(|row| three!(|column| widen(was_open[row] >> column as u32)));
    let mut faults = zero;

    let mut lone = [zero; 3];
    for (group, lone) in lone.iter_mut().enumerate() {
        let mut words = three!(|row| three!(|column| *position.candidates(group, row, column)));
        let placed = clear_boxes(&mut words, &open);
        lock_rows(&mut words);
        lock_columns(&mut words);
        let (present, repeated) = tally(&words);
        faults = faults | !present | (placed & repeated);
        *lone = !repeated;
        three!(
            |row| three!(|column| *position.candidates(group, row, column) = words[row][column])
        );
    }

    let (mut pairs, mut few) = ([zero; 3], [zero; 3]);
    for row in 0..3 {
        let mut cells = three!(|column| three!(|group| *position.candidates(group, row, column)));
        let hidden = three!(|column| take_hidden_singles(&mut cells[column], lone));
        three!(|column| three!(
            |group| *position.candidates(group, row, column) = cells[column][group]
        ));
        let Counts { odd, several, four_or_more } = count_candidates(cells);
        // A cell is empty, or the last place of two digits.
        faults = faults | several.select(interleave(hidden), !odd);
        *position.open(row) = several;
        few[row] = several & !four_or_more;
        pairs[row] = few[row] & !odd;
    }

    let sound = (faults & V::splat(FULL)).zeros();
    let still = sound & V::any(three!(|row| *position.open(row) ^ was_open[row])).zeros();
    let full = V::any(was_open).zeros();
    Outcome { refuted: !sound, solved: still & full, stalled: still & !full, pairs, few }
}

/// Removes the digits of each box's filled cells from its open ones, and returns those digits.
#[inline(always)]
fn clear_boxes<V: Vector>(words: &mut Square<V>, open: &Square<V>) -> V {
    let mut placed = V::splat(0);
    three!(|row| three!(|column| placed = placed | (words[row][column] & !open[row][column])));
    *words = three!(|row| three!(|column| words[row][column] & !(placed & open[row][column])));
    placed
}

/// A digit crosses a band by taking a different row in each box. So it can take a row of one box
/// only if the other two boxes can share the other two rows.
#[inline(always)]
fn lock_rows<V: Vector>(words: &mut Square<V>) {
    let rows = three!(|row| V::any(words[row]));
    let next = three!(|row| V::splat(0o077_077_077).select(rows[row] >> 3, rows[row] << 6));
    let last = three!(|row| V::splat(0o007_007_007).select(rows[row] >> 6, rows[row] << 3));
    let allowed = completable(next, last);
    *words = three!(|row| three!(|column| words[row][column] & allowed[row]));
}

/// Like [`lock_rows`], for the columns of a stack.
#[inline(always)]
fn lock_columns<V: Vector>(words: &mut Square<V>) {
    let columns = three!(|column| V::any(three!(|row| words[row][column])));
    let next = three!(|column| columns[column] >> 9 | columns[column] << 18);
    let last = three!(|column| columns[column] >> 18 | columns[column] << 9);
    let allowed = completable(next, last);
    *words = three!(|row| three!(|column| words[row][column] & allowed[column]));
}

/// For each line, whether the other two lines can be shared out between the two other boxes, given
/// the lines open to each of them.
#[inline(always)]
fn completable<V: Vector>(next: [V; 3], last: [V; 3]) -> [V; 3] {
    three!(|line| {
        let (second, third) = ((line + 1) % 3, (line + 2) % 3);
        (next[second] & last[third]) | (next[third] & last[second])
    })
}

/// The digits with at least one place in each box, and those with at least two.
#[inline(always)]
fn tally<V: Vector>(words: &Square<V>) -> (V, V) {
    let once = three!(|row| V::any(words[row]));
    let twice = three!(|row| V::majority(words[row]));
    (V::any(once), V::any(twice) | V::majority(once))
}

/// Strips the cells that are the lone place of a digit in their box, and returns those boxes.
#[inline(always)]
fn take_hidden_singles<V: Vector>(groups: &mut [V; 3], lone: [V; 3]) -> V {
    let singles = (groups[0] & lone[0]) | (groups[1] & lone[1]) | (groups[2] & lone[2]);
    let boxes = widen(V::any(thirds(singles)));
    *groups = three!(|group| groups[group] & (lone[group] | !boxes));
    boxes
}

/// Sets of cells, by their number of candidates.
struct Counts<V> {
    odd: V,
    several: V,
    four_or_more: V,
}

/// Adds up nine bits for each cell of a row: first across the groups, then across a box's bits.
#[inline(always)]
fn count_candidates<V: Vector>(cells: Square<V>) -> Counts<V> {
    let ones = regroup(three!(|column| V::parity(cells[column])));
    let twos = regroup(three!(|column| V::majority(cells[column])));
    let (carry, any_two) = (V::majority(ones), V::any(twos));
    Counts {
        odd: V::parity(ones),
        several: carry | any_two,
        four_or_more: V::majority(twos) | (carry & any_two),
    }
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
