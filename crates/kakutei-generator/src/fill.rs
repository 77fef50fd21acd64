//! Random solution grids, with no backtracking.
//!
//! Every box starts as a shuffle of the digits. Reordering within the rows of each box then repairs
//! the columns, and reordering within the columns of each box repairs the rows without undoing that.
//! Each repair is an edge colouring of a regular bipartite graph, which always exists (König), so
//! the cost is small and steady on every size. Every grid can come out.

use kakutei_core::{Array, Grid, Random, Shape, Transform};

/// A random full grid.
pub fn solution<S: Shape>(random: &mut Random) -> Grid<S> {
    let (height, width, side) = (S::BOX_HEIGHT, S::BOX_WIDTH, S::SIDE);
    let mut values = S::PerCell::filled(0);
    let values = values.as_mut();
    let mut digits = S::PerDigit::from_fn(|index| index as u8 + 1);
    for top in (0..side).step_by(height) {
        for left in (0..side).step_by(width) {
            random.shuffle(digits.as_mut());
            for (row, digits) in digits.as_ref().chunks_exact(width).enumerate() {
                values[(top + row) * side + left..][..width].copy_from_slice(digits);
            }
        }
    }
    for left in (0..side).step_by(width) {
        repair_lines::<S>(values, width, |row, column| row * side + left + column);
    }
    for top in (0..side).step_by(height) {
        repair_lines::<S>(values, height, |column, row| (top + row) * side + column);
    }
    let grid = Grid::from_values(values).expect("the values are digits of the shape");
    // The repair treats rows and columns differently; this evens that out.
    Transform::random(random).apply(&grid)
}

/// Gives each of a band's (or stack's) `lines` every digit, moving digits only across the lines.
///
/// `cell(place, line)` is the index of the cell that far along that line.
#[inline(always)]
fn repair_lines<S: Shape>(values: &mut [u8], lines: usize, cell: impl Fn(usize, usize) -> usize) {
    const NOWHERE: u8 = u8::MAX;
    // By digit and line: the place that holds the digit, among those passed.
    let mut place_of = [[NOWHERE; 4]; 17];
    for place in 0..S::SIDE {
        for line in 0..lines {
            let digit = usize::from(values[cell(place, line)]);
            let mut earlier = std::mem::replace(&mut place_of[digit][line], place as u8);
            if earlier == NOWHERE {
                continue;
            }
            // The earlier copy moves to a line that lacks the digit, and what it displaces moves
            // here, until a displaced digit meets no copy of itself.
            let spare = (0..lines).rev().fold(0, |spare, other| {
                if place_of[digit][other] == NOWHERE { other } else { spare }
            });
            let mut leaving = digit;
            while earlier != NOWHERE {
                let at = usize::from(earlier);
                values.swap(cell(at, line), cell(at, spare));
                place_of[leaving][spare] = earlier;
                leaving = usize::from(values[cell(at, line)]);
                place_of[leaving][spare] = NOWHERE;
                earlier = std::mem::replace(&mut place_of[leaving][line], earlier);
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use kakutei_core::{Four, Six, Size, canonical, with_shape};

    use super::*;

    fn solutions<S: Shape>(count: usize) -> impl Iterator<Item = Grid<S>> {
        let mut random = Random::new(1, 0);
        (0..count).map(move |_| solution(&mut random))
    }

    #[test]
    fn grids_of_every_size_are_full_and_valid() {
        for &size in Size::ALL {
            with_shape!(size, S => assert!(solutions::<S>(500).all(|grid| grid.is_full() && grid.clash().is_none())));
        }
    }

    #[test]
    fn every_small_grid_comes_out() {
        assert_eq!(solutions::<Four>(10_000).collect::<HashSet<_>>().len(), 288);
        let classes: HashSet<_> = solutions::<Six>(50_000).map(|grid| canonical(&grid)).collect();
        assert_eq!(classes.len(), 49);
    }
}
