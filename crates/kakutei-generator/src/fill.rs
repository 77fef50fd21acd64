//! Random solution grids, with no backtracking.
//!
//! Every box starts as a shuffle of the digits. Reordering within the rows of each box then repairs
//! the columns, and reordering within the columns of each box repairs the rows without undoing that.
//! Each repair is an edge colouring of a regular bipartite graph, which always exists (König), so
//! the cost is small and steady on every size. Every grid can come out.
//!
//! A repair is all unpredictable choices. So sixteen grids are repaired at once and without branches,
//! one in each lane of plain arrays that the compiler turns into vectors.

use kakutei_core::{Array, Grid, Random, Shape, Transform};

const LANES: usize = 16;

/// A value of each grid. Lanes without a grid hold 0.
type Values = [u8; LANES];

/// A random full grid.
pub fn solution<S: Shape>(random: &mut Random) -> Grid<S> {
    let mut solutions = Solutions::new();
    solutions.draw(random);
    solutions.finish()[0]
}

/// Random full grids in the making. Each is what [`solution`] would give, for less.
pub struct Solutions<S: Shape> {
    cells: Vec<S::PerCell<Values>>,
    /// One for each grid. The repair treats rows and columns differently; this evens that out.
    transforms: Vec<Transform<S>>,
}

impl<S: Shape> Solutions<S> {
    pub fn new() -> Self {
        Self { cells: Vec::new(), transforms: Vec::new() }
    }

    /// Makes all the random choices for one more grid.
    pub fn draw(&mut self, random: &mut Random) {
        let (batch, lane) = (self.transforms.len() / LANES, self.transforms.len() % LANES);
        if lane == 0 {
            self.cells.push(Array::filled([0; LANES]));
        }
        let cells = &mut self.cells[batch];
        let mut digits = S::PerDigit::from_fn(|index| index as u8 + 1);
        for boxed in 0..S::SIDE {
            random.shuffle(digits.as_mut());
            let (top, left) = (boxed - boxed % S::BOX_HEIGHT, boxed % S::BOX_HEIGHT * S::BOX_WIDTH);
            for (place, &digit) in digits.as_ref().iter().enumerate() {
                let (row, column) = (top + place / S::BOX_WIDTH, left + place % S::BOX_WIDTH);
                cells[row * S::SIDE + column][lane] = digit;
            }
        }
        self.transforms.push(Transform::random(random));
    }

    /// The grids, in the order in which they were drawn.
    pub fn finish(self) -> Vec<Grid<S>> {
        let (height, width, side) = (S::BOX_HEIGHT, S::BOX_WIDTH, S::SIDE);
        let mut grids = Vec::with_capacity(self.transforms.len());
        for (mut cells, transforms) in self.cells.into_iter().zip(self.transforms.chunks(LANES)) {
            for left in (0..side).step_by(width) {
                repair_lines::<S>(&mut cells, width, |row, column| row * side + left + column);
            }
            for top in (0..side).step_by(height) {
                repair_lines::<S>(&mut cells, height, |column, row| (top + row) * side + column);
            }
            for (lane, transform) in (0..LANES).zip(transforms) {
                let values = S::PerCell::from_fn(|cell| cells[cell][lane]);
                let grid =
                    Grid::from_values(values.as_ref()).expect("the values are digits of the shape");
                grids.push(transform.apply(&grid));
            }
        }
        grids
    }
}

/// Gives each of a band's (or stack's) `lines` every digit, moving digits only across the lines.
///
/// `cell(place, line)` is the index of the cell that far along that line.
#[inline(always)]
fn repair_lines<S: Shape>(
    cells: &mut S::PerCell<Values>,
    lines: usize,
    cell: impl Fn(usize, usize) -> usize,
) {
    let none = [0; LANES];
    for (place, line) in (1..S::SIDE).flat_map(|place| (0..lines).map(move |line| (place, line))) {
        let digit = cells[cell(place, line)];
        // As a mask for each line: the first other one that lacks the digit among the places passed.
        let (mut is_spare, mut has_spare) = ([none; 4], none);
        for other in (0..lines).filter(|&other| other != line) {
            let passed = 0..place + usize::from(other < line);
            let unfit =
                passed.fold(has_spare, |unfit, at| or(unfit, equal(cells[cell(at, other)], digit)));
            is_spare[other] = equal(unfit, none);
            has_spare = or(has_spare, is_spare[other]);
        }
        let mut spare = [none; 16];
        for (at, spare) in spare[..place].iter_mut().enumerate() {
            *spare = (0..lines)
                .fold(none, |value, other| or(value, and(cells[cell(at, other)], is_spare[other])));
        }

        // An earlier copy moves to that line, and what it displaces moves here, until a displaced
        // digit meets no copy of itself.
        let (mut swaps, mut leaving) = ([none; 16], digit);
        // Compared as a whole, the array would be taken out of its vector.
        while leaving.iter().fold(0, |any, digit| any | digit) != 0 {
            let mut displaced = none;
            for at in 0..place {
                let is_copy = equal(cells[cell(at, line)], leaving);
                swaps[at] = or(swaps[at], is_copy);
                displaced = or(displaced, and(is_copy, spare[at]));
            }
            leaving = displaced;
        }
        is_spare[line] = [u8::MAX; LANES];
        for at in 0..place {
            let change = and(swaps[at], xor(cells[cell(at, line)], spare[at]));
            for (other, &takes_part) in is_spare[..lines].iter().enumerate() {
                cells[cell(at, other)] = xor(cells[cell(at, other)], and(change, takes_part));
            }
        }
    }
}

/// Defines functions that work lane by lane.
macro_rules! lanewise {
    ($($name:ident |$left:ident, $right:ident| $how:expr;)*) => {$(
        #[inline(always)]
        fn $name(mut lefts: Values, rights: Values) -> Values {
            for (value, &$right) in lefts.iter_mut().zip(&rights) {
                let $left = *value;
                *value = $how;
            }
            lefts
        }
    )*};
}

lanewise! {
    and |a, b| a & b;
    or |a, b| a | b;
    xor |a, b| a ^ b;
    equal |a, b| u8::from(a == b).wrapping_neg();
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use kakutei_core::{Four, Six, Size, canonical, with_shape};

    use super::*;

    fn solutions<S: Shape>(count: usize) -> impl Iterator<Item = Grid<S>> {
        let (mut solutions, mut random) = (Solutions::new(), Random::new(1, 0));
        (0..count).for_each(|_| solutions.draw(&mut random));
        solutions.finish().into_iter()
    }

    #[test]
    fn a_grid_does_not_depend_on_those_beside_it() {
        let mut random = Random::new(1, 0);
        assert!(solutions::<Six>(40).all(|grid| grid == solution(&mut random)));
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
