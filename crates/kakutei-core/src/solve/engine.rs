//! What [`Solver`](super::Solver) needs from a search, and which search each shape gets.

use super::generic::Generic;
use super::lanes::Lanes;
use super::{Dig, Dug, Effort, GaveUp, Solutions, Work};
use crate::simd::Backend;
use crate::{Board, CellSet, Four, Grid, Nine, Shape, Six, Sixteen};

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

/// Part of every shape. Engines are boxed here so that they are compiled once, in this crate.
pub trait Searchable: Sized {
    fn engine(backend: Backend) -> Box<dyn Engine<Self>>
    where
        Self: Shape;
}

macro_rules! searched_by {
    ($engine:ident: $($shape:ty),*) => {$(
        impl Searchable for $shape {
            fn engine(backend: Backend) -> Box<dyn Engine<Self>> {
                Box::new($engine::new(backend))
            }
        }
    )*};
}

searched_by!(Generic: Four, Six, Sixteen);
searched_by!(Lanes: Nine);
