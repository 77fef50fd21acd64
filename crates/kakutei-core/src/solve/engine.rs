//! What [`Solver`](super::Solver) needs from a search.

use super::request::{Dig, Dug, Effort, GaveUp, Solutions, Work};
use crate::{Board, CellSet, Grid, Shape};

/// The methods of `Solver`. Batches are given an empty vector to fill.
pub trait Engine<S: Shape>: Send + Sync {
    fn try_solve(&mut self, board: &Board<S>, effort: Effort) -> Result<Solutions<S>, GaveUp>;

    fn count(&mut self, puzzle: &Grid<S>, limit: u64, effort: Effort) -> Result<u64, GaveUp>;

    fn unique_batch(
        &mut self,
        puzzles: &[(Grid<S>, CellSet<S>)],
        effort: Effort,
        unique: &mut Vec<bool>,
    );

    fn dig_batch(&mut self, jobs: &[Dig<S>], effort: Effort, dug: &mut Vec<Dug<S>>);

    fn work(&self) -> Work;

    fn solve_board(&mut self, board: &Board<S>) -> Solutions<S> {
        self.try_solve(board, Effort::UNLIMITED).expect("unlimited effort never runs out")
    }

    fn solve(&mut self, puzzle: &Grid<S>) -> Solutions<S> {
        self.solve_board(&Board::new(puzzle))
    }

    fn solve_batch(&mut self, puzzles: &[Grid<S>], answers: &mut Vec<Solutions<S>>) {
        answers.extend(puzzles.iter().map(|puzzle| self.solve(puzzle)));
    }
}
