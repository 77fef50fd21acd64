//! Brute force: how many solutions a puzzle has, and which clues it can lose.

mod dig;
mod engine;
mod generic;
mod lanes;
mod request;

use std::any::Any;
use std::fmt;

use engine::Engine;
use generic::Generic;
use lanes::Lanes;
pub use request::{Dig, Dug, Effort, GaveUp, Solutions, Work};

use crate::simd::Backend;
use crate::{Board, CellSet, Four, Grid, Nine, Shape, Six, Sixteen, Size};

/// A brute-force solver. It owns its scratch memory, so keep one for each thread.
///
/// Answers never depend on the backend. Clashing clues simply have no solution.
///
/// Up to 9x9 every puzzle is solved quickly. A 16x16 search can run for hours: give puzzles from
/// outside to [`try_solve`](Self::try_solve).
///
/// ```
/// use kakutei_core::{Grid, Solutions, Solver};
///
/// let puzzle: Grid =
///     "5.17.2.9.6.....4.....3...6..6.4.......8.......13...8.2.....3...7..68..5....17....".parse()?;
/// let mut solver = Solver::new();
/// assert!(solver.solve(&puzzle).unique().is_some_and(|solution| solution.is_full()));
/// assert_eq!(solver.solve(&Grid::empty()), Solutions::Multiple);
/// assert_eq!(solver.count(&Grid::empty(), 1000), 1000);
/// # Ok::<(), kakutei_core::ParseError>(())
/// ```
pub struct Solver<S: Shape = Nine> {
    backend: Backend,
    engine: Box<dyn Engine<S>>,
}

impl<S: Shape> Solver<S> {
    /// A solver on the fastest backend of this CPU.
    pub fn new() -> Self {
        Self::with_backend(Backend::best())
    }

    /// A solver on this backend.
    pub fn with_backend(backend: Backend) -> Self {
        let engine = engine(S::SIZE, backend).downcast().expect("the engine is of this shape");
        Self { backend, engine: *engine }
    }

    /// The backend in use.
    pub fn backend(&self) -> Backend {
        self.backend
    }

    /// Solves a puzzle and proves that there is no other solution.
    pub fn solve(&mut self, puzzle: &Grid<S>) -> Solutions<S> {
        self.engine.solve(puzzle)
    }

    /// Solves a position using only the candidates that it has left.
    pub fn solve_board(&mut self, board: &Board<S>) -> Solutions<S> {
        self.engine.solve_board(board)
    }

    /// Like [`solve_board`](Self::solve_board), with bounded effort.
    pub fn try_solve(&mut self, board: &Board<S>, effort: Effort) -> Result<Solutions<S>, GaveUp> {
        self.engine.try_solve(board, effort)
    }

    /// Replaces the contents of `answers` with the answer to each puzzle, in order.
    ///
    /// On 9x9 this is two or three times as fast as solving the puzzles one by one.
    pub fn solve_batch(&mut self, puzzles: &[Grid<S>], answers: &mut Vec<Solutions<S>>) {
        answers.clear();
        self.engine.solve_batch(puzzles, answers);
    }

    /// The number of solutions, or `limit` if there are more.
    pub fn count(&mut self, puzzle: &Grid<S>, limit: u64) -> u64 {
        self.try_count(puzzle, limit, Effort::UNLIMITED).expect("unlimited effort never runs out")
    }

    /// Like [`count`](Self::count), with bounded effort.
    pub fn try_count(
        &mut self,
        puzzle: &Grid<S>,
        limit: u64,
        effort: Effort,
    ) -> Result<u64, GaveUp> {
        self.engine.count(puzzle, limit, effort)
    }

    /// Replaces the contents of `unique` with whether each solution grid is the only one that fits
    /// its own digits in the given cells. A test that runs out of `effort` answers false.
    pub fn unique_batch(
        &mut self,
        puzzles: &[(Grid<S>, CellSet<S>)],
        effort: Effort,
        unique: &mut Vec<bool>,
    ) {
        unique.clear();
        self.engine.unique_batch(puzzles, effort, unique);
    }

    /// Replaces the contents of `dug` with the outcome of each job, in order.
    ///
    /// `effort` bounds the test of each group; a group whose test gives up is kept. Batches of a
    /// hundred jobs or more run fastest.
    ///
    /// ```
    /// use kakutei_core::{Cell, CellSet, Dig, Effort, Four, Grid, Solver};
    ///
    /// let solution: Grid<Four> = "1234341221434321".parse()?;
    /// let groups: Vec<_> = Cell::all().map(CellSet::from).collect();
    /// let job = Dig { solution, clues: CellSet::full(), groups: &groups, floor: 0 };
    /// let (mut solver, mut dug) = (Solver::new(), Vec::new());
    /// solver.dig_batch(&[job], Effort::UNLIMITED, &mut dug);
    /// assert_eq!(solver.solve(&solution.restricted_to(dug[0].clues)).unique(), Some(solution));
    /// # Ok::<(), kakutei_core::ParseError>(())
    /// ```
    pub fn dig_batch(&mut self, jobs: &[Dig<S>], effort: Effort, dug: &mut Vec<Dug<S>>) {
        dug.clear();
        self.engine.dig_batch(jobs, effort, dug);
    }

    /// All the work done since the solver was made.
    pub fn work(&self) -> Work {
        self.engine.work()
    }
}

impl Solver<Nine> {
    /// The position in which singles and locked candidates get stuck, or the solution if they reach
    /// it. `None` if they lead to a contradiction.
    ///
    /// ```
    /// use kakutei_core::{Grid, Solver};
    ///
    /// let puzzle: Grid =
    ///     ".4....8......5..1.1.87.4..5..1.8.76.....4.....97.3.2..7..1.63.2.3..2......2....8.".parse()?;
    /// assert!(Solver::new().propagate(&puzzle).is_some_and(|board| board.grid().is_full()));
    /// # Ok::<(), kakutei_core::ParseError>(())
    /// ```
    pub fn propagate(&self, puzzle: &Grid) -> Option<Board> {
        lanes::propagate(self.backend, puzzle)
    }
}

/// The `Box<dyn Engine<_>>` of a size. Not generic, so that engines are compiled only in this crate.
fn engine(size: Size, backend: Backend) -> Box<dyn Any> {
    match size {
        Size::Four => Box::<Box<dyn Engine<Four>>>::new(Box::new(Generic::new(backend))),
        Size::Six => Box::<Box<dyn Engine<Six>>>::new(Box::new(Generic::new(backend))),
        Size::Nine => Box::<Box<dyn Engine<Nine>>>::new(Box::new(Lanes::new(backend))),
        Size::Sixteen => Box::<Box<dyn Engine<Sixteen>>>::new(Box::new(Generic::new(backend))),
    }
}

impl<S: Shape> Default for Solver<S> {
    fn default() -> Self {
        Self::new()
    }
}

impl<S: Shape> fmt::Debug for Solver<S> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Solver").field("size", &S::SIZE).field("backend", &self.backend).finish()
    }
}

#[cfg(test)]
mod tests;
