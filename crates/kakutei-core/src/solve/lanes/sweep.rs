//! One round of deduction for every lane, with no branch and no table.

use super::position::{
    BOXES, FULL, Position, across_band, across_stack, interleave, thirds, widen,
};
use crate::simd::{LaneSet, Vector};

/// Nine of a position's words: unless said otherwise, one for each row and column within a box.
pub type Square<V> = [[V; 3]; 3];

/// What a sweep found. In lanes that are in none of its sets, another sweep will find more.
pub struct Outcome {
    pub refuted: LaneSet,
    pub solved: LaneSet,
    /// No further cell is down to one candidate: time to guess.
    pub stalled: LaneSet,
}

/// Applies naked singles, locked candidates and hidden singles, once each, all over the board.
///
/// Only boxes need the singles: locked candidates carry their effect along rows and columns, and
/// turn a hidden single of a row or column into one of a box.
#[inline(always)]
pub fn sweep<V: Vector>(position: &mut Position<V>) -> Outcome {
    let zero = V::splat(0);
    let was_open = three!(|row| *position.open(row));
    let open = open_cells(was_open);
    let mut faults = zero;

    let mut lone = [zero; 3];
    for (group, lone) in lone.iter_mut().enumerate() {
        let mut words = three!(|row| three!(|column| *position.candidates(group, row, column)));
        let digits = narrow_digits(&mut words, &open);
        (faults, *lone) = (faults | digits.faults, digits.lone);
        three!(
            |row| three!(|column| *position.candidates(group, row, column) = words[row][column])
        );
    }

    for row in 0..3 {
        let mut cells = three!(|column| three!(|group| *position.candidates(group, row, column)));
        let left = narrow_cells(&mut cells, lone);
        three!(|column| three!(
            |group| *position.candidates(group, row, column) = cells[column][group]
        ));
        faults = faults | left.faults;
        *position.open(row) = left.several;
    }

    let sound = faultless(faults);
    let still = sound & V::any(three!(|row| *position.open(row) ^ was_open[row])).zeros();
    let full = V::any(was_open).zeros();
    Outcome { refuted: !sound, solved: still & full, stalled: still & !full }
}

/// The lanes with no fault among the bits in use.
#[inline(always)]
pub fn faultless<V: Vector>(faults: V) -> LaneSet {
    (faults & V::splat(FULL)).zeros()
}

/// Turns a set of cells into a mask for each word of a group.
#[inline(always)]
pub fn open_cells<V: Vector>(open: [V; 3]) -> Square<V> {
    three!(|row| three!(|column| widen(open[row] >> column as u32)))
}

/// The digits of a group, box by box.
pub struct Digits<V> {
    /// Those with at most one place.
    pub lone: V,
    /// Those with no place, or placed twice.
    pub faults: V,
}

/// The first half of a sweep, for the words of one group of digits.
#[inline(always)]
pub fn narrow_digits<V: Vector>(words: &mut Square<V>, open: &Square<V>) -> Digits<V> {
    let placed = clear_boxes(words, open);
    lock_rows(words);
    lock_columns(words);
    let (present, repeated) = tally(words);
    Digits { lone: !repeated, faults: !present | (placed & repeated) }
}

/// What the cells of a row within the boxes have left.
pub struct Cells<V> {
    /// The set of those with more than one candidate.
    pub several: V,
    /// Not zero if one is empty, or the last place of two digits.
    pub faults: V,
}

/// The second half of a sweep, for one row within the boxes: a word for each column and group.
#[inline(always)]
pub fn narrow_cells<V: Vector>(cells: &mut Square<V>, lone: [V; 3]) -> Cells<V> {
    let (mut crowded, mut borrows) = (V::splat(0), V::splat(0));
    let [left, middle, right] = three!(|column| {
        let hidden = take_hidden_singles(&mut cells[column], lone);
        // Subtracting one clears a box's lowest bit. Only an empty cell borrows from the next box,
        // and then the position is refuted anyway.
        let merged = V::any(cells[column]);
        let less = merged - V::splat(BOXES);
        let extra = (merged & less) | V::majority(cells[column]);
        (crowded, borrows) = (crowded | (extra & hidden), borrows | (less & !merged));
        extra
    });
    let low_bits = V::splat(3 * BOXES);
    let several = interleave([
        V::any(thirds(left)),
        V::any([middle << 1, middle, middle >> 1]),
        ((right & low_bits) + low_bits) | right,
    ]);
    Cells { several, faults: crowded | (borrows & !low_bits) }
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
    let others = three!(|row| across_band(rows[row]));
    let allowed = completable(three!(|row| others[row][0]), three!(|row| others[row][1]));
    *words = three!(|row| three!(|column| words[row][column] & allowed[row]));
}

/// Like [`lock_rows`], for the columns of a stack.
#[inline(always)]
fn lock_columns<V: Vector>(words: &mut Square<V>) {
    let columns = three!(|column| V::any(three!(|row| words[row][column])));
    let others = three!(|column| across_stack(columns[column]));
    let allowed = completable(three!(|at| others[at][0]), three!(|at| others[at][1]));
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
