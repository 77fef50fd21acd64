//! Equivalence where there is no minlex form: on 16x16, and for pencil marks.
//!
//! This is individualisation and refinement, as for graphs, on rows, columns and digits. Once all
//! their colours differ, they are labels that do not depend on the arrangement, and the least hash
//! under such labels stands for the class. A full grid needs some thousands of refinements.

use crate::{DigitSet, Puzzle, Size};

/// The marks to go over in all the colourings of one puzzle: a fraction of a second.
const BUDGET: usize = 20_000_000;
const LONGEST_SIDE: usize = 16;
/// The rows, then the columns, then the digits.
const VERTICES: usize = 3 * LONGEST_SIDE;

type Colours = [u64; VERTICES];

/// A hash that is equal for equivalent puzzles and for no others, or `None` if the puzzle is so
/// regular that the budget runs out; then it does so for every equivalent puzzle.
pub fn invariant(puzzle: &Puzzle) -> Option<[u64; 2]> {
    let size = puzzle.size();
    let upright = Structure::of(puzzle, false).least_hash()?;
    if size.box_height() != size.box_width() {
        return Some(upright);
    }
    Some(upright.min(Structure::of(puzzle, true).least_hash()?))
}

struct Structure {
    size: Size,
    /// Whether `marks` are the pencil marks that are missing, as those are fewer.
    is_negative: bool,
    /// The row, column and digit of each clue or pencil mark, as indexes into [`Colours`].
    marks: Vec<[usize; 3]>,
    /// What occurs in a mark. The rest is interchangeable, and need not be told apart.
    used: Vec<usize>,
}

impl Structure {
    fn of(puzzle: &Puzzle, transposed: bool) -> Self {
        let (size, mut marks) = (puzzle.size(), Vec::new());
        let marked: usize = puzzle.marks().into_iter().flatten().map(|marks| marks.len()).sum();
        let is_negative = 2 * marked > size.cells() * size.side();
        let flipped = if is_negative { u16::MAX >> (LONGEST_SIDE - size.side()) } else { 0 };
        for (cell, &value) in puzzle.values().iter().enumerate() {
            let (row, column) = (cell / size.side(), cell % size.side());
            let (row, column) = if transposed { (column, row) } else { (row, column) };
            let clue = (1_u32 << value >> 1) as u16;
            let digits = puzzle.marks().map_or(clue, |marks| marks[cell].bits());
            for digit in DigitSet::from_bits(digits ^ flipped) {
                marks.push([row, LONGEST_SIDE + column, 2 * LONGEST_SIDE + digit.index()]);
            }
        }
        let mut is_used = [false; VERTICES];
        marks.iter().flatten().for_each(|&vertex| is_used[vertex] = true);
        Self {
            size,
            is_negative,
            marks,
            used: (0..VERTICES).filter(|&vertex| is_used[vertex]).collect(),
        }
    }

    fn least_hash(&self) -> Option<[u64; 2]> {
        let kinds = std::array::from_fn(|vertex| mix(0, (vertex / LONGEST_SIDE) as u64));
        let [first, second] = self.search(kinds, &mut { BUDGET })?;
        Some([first, second ^ u64::from(self.is_negative)])
    }

    fn search(&self, mut colours: Colours, budget: &mut usize) -> Option<[u64; 2]> {
        let mut distinct = 0;
        let sorted = loop {
            *budget = budget.checked_sub(self.marks.len() + VERTICES)?;
            colours = self.recoloured(&colours);
            let mut sorted: Vec<_> =
                self.used.iter().map(|&vertex| (colours[vertex], vertex)).collect();
            sorted.sort_unstable();
            let before =
                std::mem::replace(&mut distinct, sorted.chunk_by(|a, b| a.0 == b.0).count());
            if distinct == before || distinct == sorted.len() {
                break sorted;
            }
        };
        // Splitting the largest colour class ends the search soonest.
        let groups = sorted.chunk_by(|a, b| a.0 == b.0).filter(|alike| alike.len() > 1);
        let Some(alike) = groups.max_by_key(|alike| alike.len()) else {
            return Some(self.hash(&colours));
        };
        alike.iter().try_fold([u64::MAX; 2], |least, &(colour, vertex)| {
            let mut individualised = colours;
            individualised[vertex] = mix(colour, 1);
            Some(least.min(self.search(individualised, budget)?))
        })
    }

    /// Each colour mixed with those of its band or stack, and of the marks that it is part of.
    fn recoloured(&self, colours: &Colours) -> Colours {
        let mut next = self.with_chutes(colours);
        for mark in &self.marks {
            let colour = mark.iter().fold(0, |hash, &vertex| mix(hash, colours[vertex]));
            mark.iter().for_each(|&vertex| next[vertex] = next[vertex].wrapping_add(colour));
        }
        next.map(|colour| mix(colour, 0))
    }

    /// Each row's colour mixed with its band's, and each column's with its stack's.
    fn with_chutes(&self, colours: &Colours) -> Colours {
        let mut mixed = *colours;
        for (start, width) in [(0, self.size.box_height()), (LONGEST_SIDE, self.size.box_width())] {
            for chute in mixed[start..start + self.size.side()].chunks_mut(width) {
                let sum = chute.iter().fold(0_u64, |sum, &colour| sum.wrapping_add(colour));
                chute.iter_mut().for_each(|colour| *colour = mix(*colour, sum));
            }
        }
        mixed
    }

    fn hash(&self, colours: &Colours) -> [u64; 2] {
        let labels = self.with_chutes(colours);
        [1, 2].map(|seed| {
            let of_mark = |mark: &[usize; 3]| {
                mark.iter().fold(seed, |hash, &vertex| mix(hash, labels[vertex]))
            };
            self.marks.iter().map(of_mark).fold(0, u64::wrapping_add)
        })
    }
}

/// Scrambles two words into one, by a multiplication whose halves are folded together.
fn mix(first: u64, second: u64) -> u64 {
    let sum = (first ^ 0x9E37_79B9_7F4A_7C15).rotate_left(23).wrapping_mul(5).wrapping_add(second);
    let product = u128::from(sum) * 0xD134_2543_DE82_EF95;
    (product >> 64) as u64 ^ product as u64
}

#[cfg(test)]
mod tests {
    use std::collections::HashMap;

    use crate::{Cell, Four, Grid, Random, Shape, Six, Sixteen, Transform, canonical};

    use super::*;

    /// A valid grid of the most regular kind, of which each cell is kept with some probability.
    fn thinned<S: Shape>(random: &mut Random, percent: usize) -> Grid<S> {
        let value = |cell: Cell<S>| {
            let shift = cell.row() * S::BOX_WIDTH + cell.row() / S::BOX_HEIGHT;
            if random.below(100) < percent { (shift + cell.column()) % S::SIDE + 1 } else { 0 }
        };
        let values: Vec<_> = Cell::all().map(value).map(|value| value as u8).collect();
        let grid = Grid::from_values(&values).unwrap();
        Transform::random(random).apply(&grid)
    }

    fn assert_same_classes_as_minlex<S: Shape>(percent: usize) {
        let mut random = Random::new(1, 0);
        let (mut by_form, mut by_invariant) = (HashMap::new(), HashMap::new());
        for index in 0..1500 {
            let grid = thinned::<S>(&mut random, percent);
            let first = *by_form.entry(canonical(&grid).unwrap()).or_insert(index);
            assert_eq!(
                *by_invariant.entry(invariant(&grid.into()).unwrap()).or_insert(index),
                first
            );
        }
        assert!((20..1400).contains(&by_form.len()), "the sample must have classes and repeats");
    }

    #[test]
    fn the_classes_are_those_of_the_minlex_form() {
        assert_same_classes_as_minlex::<Four>(50);
        assert_same_classes_as_minlex::<Six>(10);
    }

    #[test]
    fn large_isomorphs_agree_and_others_do_not() {
        let mut random = Random::new(2, 0);
        let mut earlier = None;
        for percent in [0, 2, 10, 40, 40, 90] {
            let grid = thinned::<Sixteen>(&mut random, percent);
            let found = invariant(&grid.into());
            assert!(found.is_some() && found != earlier);
            assert_eq!(invariant(&Transform::random(&mut random).apply(&grid).into()), found);
            earlier = found;
        }
    }
}
