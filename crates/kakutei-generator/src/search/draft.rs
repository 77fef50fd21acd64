//! A puzzle that the search has yet to evaluate.

use kakutei_core::{CellSet, Dig, Grid, Shape};

/// A puzzle with one solution, the wanted symmetry and layout, and no more clues than allowed.
#[derive(Clone, Copy)]
pub struct Draft<S: Shape> {
    pub puzzle: Grid<S>,
    pub solution: Grid<S>,
    /// The clues that it could lose, if it must be minimal; otherwise 0.
    pub surplus: usize,
}

impl<S: Shape> Draft<S> {
    pub fn new(puzzle: Grid<S>, solution: Grid<S>) -> Self {
        Self { puzzle, solution, surplus: 0 }
    }

    pub fn on_cells(solution: Grid<S>, cells: CellSet<S>) -> Self {
        Self::new(solution.restricted_to(cells), solution)
    }

    /// The task of removing what can go of these groups of its clues.
    pub fn dig<'a>(&self, groups: &'a [CellSet<S>], floor: usize) -> Dig<'a, S> {
        Dig { solution: self.solution, clues: self.puzzle.clue_cells(), groups, floor }
    }
}
