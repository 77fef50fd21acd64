//! The state of the search for one puzzle, or for one family of relatives.

use kakutei_core::{CellSet, Dig, Grid, Random, Shape};

use super::judge::Score;
use crate::Generated;

/// How much longer than the first job the others try.
const LATER_PATIENCE: u64 = 32;

/// A puzzle with one solution, the wanted symmetry and layout, and no more clues than allowed.
#[derive(Clone, Copy)]
pub struct Candidate<S: Shape> {
    pub puzzle: Grid<S>,
    pub solution: Grid<S>,
    /// The clues that it could lose, if it must be minimal; otherwise 0.
    pub surplus: usize,
}

impl<S: Shape> Candidate<S> {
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

pub struct Job<S: Shape> {
    pub random: Random,
    pub found: Vec<Generated>,
    quota: usize,
    /// The grids tried since the last find.
    pub attempts: u64,
    /// The cost since the last find. A unit is about one test by the solver, on any machine.
    pub work: u64,
    patience: u64,
    /// The clue cells of this round of draws, if the layout fixes them.
    pub cells: Option<CellSet<S>>,
    /// The most promising miss of this round.
    pub best: Option<(Score, Candidate<S>)>,
}

impl<S: Shape> Job<S> {
    pub fn new(seed: u64, number: u64, quota: usize, patience: u64) -> Self {
        Self {
            random: Random::new(seed, number),
            found: Vec::new(),
            quota,
            attempts: 0,
            work: 0,
            patience: patience.saturating_mul(if number == 0 { 1 } else { LATER_PATIENCE }),
            cells: None,
            best: None,
        }
    }

    /// Whether it wants more puzzles, and has not given up.
    pub fn is_open(&self) -> bool {
        self.found.len() < self.quota && self.work < self.patience
    }

    pub fn keep(&mut self, found: Generated) {
        self.found.push(found);
        (self.attempts, self.work) = (0, 0);
    }
}
