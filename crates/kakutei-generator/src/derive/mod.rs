//! What can be derived from a puzzle: its solutions, the minimal puzzles inside it, its neighbours
//! and its arrangements. The crate `kakutei` offers these as tasks; the items here are no API.

mod arrange;
mod minimal;
mod neighbours;
mod solutions;
#[cfg(test)]
mod tests;
mod twins;

use std::any::Any;
use std::ops::ControlFlow;

use kakutei_core::simd::Backend;
use kakutei_core::{Effort, GaveUp, Grid, Puzzle, Shape, Size, Solver, Stop, with_shape};

pub use self::arrange::morph;
pub use self::neighbours::{Neighbourhood, Part};

/// Takes the next result, and says whether to go on.
pub type Visit<'a> = &'a mut dyn FnMut(Puzzle) -> ControlFlow<()>;

/// One thread's solvers, each made when it is first needed.
pub struct Deriver {
    backend: Backend,
    solvers: Vec<Box<dyn Any>>,
}

impl Deriver {
    pub fn new(backend: Backend) -> Self {
        Self { backend, solvers: Vec::new() }
    }

    /// Every solution, in an order that depends on the puzzle alone.
    pub fn solutions(
        &mut self,
        puzzle: &Puzzle,
        stop: Stop<'_>,
        visit: Visit<'_>,
    ) -> Result<(), GaveUp> {
        with_shape!(puzzle.size(), S => {
            let board = puzzle.board::<S>().expect("the shape was chosen by the puzzle's size");
            solutions::list(self.solver(), board, stop, visit).map(drop)
        })
    }

    /// The puzzle less every clue that can go, tried in reading order. It has this one solution.
    pub fn minimize(
        &mut self,
        puzzle: &Puzzle,
        solution: &Puzzle,
        stop: Stop<'_>,
    ) -> Result<Puzzle, GaveUp> {
        with_shape!(puzzle.size(), S => {
            minimal::one::<S>(self.solver(), grid(solution), grid(puzzle).clue_cells(), stop).map(Puzzle::from)
        })
    }

    /// Every minimal puzzle inside one that has this one solution and is no larger than 9x9.
    pub fn minimal_puzzles(
        &mut self,
        puzzle: &Puzzle,
        solution: &Puzzle,
        stop: Stop<'_>,
        visit: Visit<'_>,
    ) {
        with_shape!(puzzle.size(), S => {
            minimal::all::<S>(self.solver(), grid(solution), grid(puzzle).clue_cells(), stop, visit);
        });
    }

    /// The puzzles with one solution in a part of a neighbourhood, each with that solution.
    pub fn neighbours(&mut self, part: &Part, stop: Stop<'_>) -> Vec<(Puzzle, Puzzle)> {
        with_shape!(part.size(), S => part.complete::<S>(self.solver(), stop))
    }

    fn solver<S: Shape>(&mut self) -> &mut Solver<S> {
        if !self.solvers.iter().any(|solver| solver.is::<Solver<S>>()) {
            self.solvers.push(Box::new(Solver::<S>::with_backend(self.backend)));
        }
        self.solvers.iter_mut().find_map(|solver| solver.downcast_mut()).expect("it was just made")
    }
}

fn grid<S: Shape>(puzzle: &Puzzle) -> Grid<S> {
    puzzle.grid().expect("the shape was chosen by the puzzle's size")
}

fn effort<S: Shape>(stop: Stop<'_>) -> Effort<'_> {
    (if S::SIZE > Size::Nine { Effort::STANDARD } else { Effort::UNLIMITED }).until(stop)
}
