//! Which spots of a digit could lose it to a rule that looks at no other digit.
//!
//! A *template* is a way to give the digit to each house that still needs it. Whatever such a rule
//! concludes holds in every template.

use kakutei_core::{Array, CellSet, Digit, House, HouseKind, Shape};

use crate::bits::ones;
use crate::index::CandidateIndex;

/// The digit's spots that are not known to lie in a template.
pub(crate) fn misfits<S: Shape>(grid: &CandidateIndex<S>, digit: Digit) -> CellSet<S> {
    let spots = |kind, number| grid.spots(House::new(kind, number), digit);
    let [boxes, rows, columns] = HouseKind::ALL.map(|kind| {
        (0..S::SIDE).fold(0, |open, number| open | u16::from(spots(kind, number) != 0) << number)
    });
    // On 16x16 the search could take far longer than the rules that it spares.
    if S::SIDE > 9 || [boxes, columns].iter().any(|open| open.count_ones() != rows.count_ones()) {
        return grid.cells(digit);
    }
    let by_row = Array::from_fn(|row| spots(HouseKind::Row, row));
    let mut search = Search::<S> { spots: by_row, untried: by_row };
    let mut misfits = CellSet::empty();
    for row in ones(rows) {
        for column in ones(search.untried[row]) {
            if !search.complete(rows, (row, column), (0, 0)) {
                search.spots[row] &= !(1 << column);
                misfits |= CellSet::in_row(row, 1 << column);
            }
        }
    }
    misfits
}

/// Columns by row.
struct Search<S: Shape> {
    spots: S::PerDigit<u16>,
    /// The spots that are in no template found so far.
    untried: S::PerDigit<u16>,
}

impl<S: Shape> Search<S> {
    /// Whether a template for `rows` has this spot and avoids the taken columns and boxes. Boxes are
    /// given by their columns, in 16 bits for each band.
    fn complete(&mut self, rows: u16, (row, column): (usize, usize), taken: (u16, u64)) -> bool {
        let band = |row: usize| 16 * (row / S::BOX_HEIGHT);
        let own_box = ((1 << S::BOX_WIDTH) - 1) << (band(row) + column - column % S::BOX_WIDTH);
        let (rows, columns, boxes) = (rows & !(1 << row), taken.0 | 1 << column, taken.1 | own_box);
        let fits = ones(rows).next().is_none_or(|next| {
            let free = self.spots[next] & !columns & !(boxes >> band(next)) as u16;
            // Untried spots come first, so that a few templates cover them all.
            let order =
                u32::from(free & self.untried[next]) | u32::from(free & !self.untried[next]) << 16;
            ones(order).any(|at| self.complete(rows, (next, at % 16), (columns, boxes)))
        });
        self.untried[row] &= !(u16::from(fits) << column);
        fits
    }
}

#[cfg(test)]
mod tests {
    use kakutei_core::{Board, Cell, Grid, Nine, Six};

    use super::*;
    use crate::Candidate;
    use crate::samples::minimal_puzzles;

    /// The union of the sets of `count` of these spots of which no two see each other.
    fn fitting<S: Shape>(mut spots: CellSet<S>, count: usize) -> CellSet<S> {
        let mut all = CellSet::empty();
        while let Some(cell) = spots.next() {
            let rest = fitting(spots - cell.peers(), count - 1);
            if count == 1 || !rest.is_empty() {
                all |= rest | cell.into();
            }
        }
        all
    }

    fn check<S: Shape>(puzzles: usize) -> usize {
        let mut found = 0;
        for (puzzle, _) in minimal_puzzles::<S>(31).take(puzzles) {
            let grid = CandidateIndex::new(&Board::new(&puzzle));
            for digit in Digit::all::<S>().filter(|&digit| grid.placed(digit) > 1) {
                let spots = grid.cells(digit);
                let expected = spots - fitting(spots, S::SIDE - grid.placed(digit));
                assert_eq!(misfits(&grid, digit), expected, "{puzzle} {digit}");
                found += expected.len();
            }
        }
        found
    }

    #[test]
    fn an_x_wing_leaves_the_rest_of_its_columns_without_a_template() {
        let among = |spots: CellSet| {
            let (mut grid, digit) =
                (CandidateIndex::new(&Board::new(&Grid::default())), Digit::from_index(0));
            (CellSet::full() - spots).for_each(|cell| grid.eliminate(Candidate { cell, digit }));
            misfits(&grid, digit)
        };
        let line = |kind, number| House::new(kind, number).cells();
        let rows = line(HouseKind::Row, 0) | line(HouseKind::Row, 4);
        let columns = line(HouseKind::Column, 1) | line(HouseKind::Column, 7);
        assert_eq!(among(CellSet::full()), CellSet::empty());
        assert_eq!(among(CellSet::full() - (rows - columns)), columns - rows);
        assert_eq!(among(Cell::at(3, 3).into()), CellSet::empty());
    }

    #[test]
    fn the_misfits_are_the_spots_in_no_template() {
        assert!(check::<Nine>(30) > 100 && check::<Six>(30) > 10);
    }
}
