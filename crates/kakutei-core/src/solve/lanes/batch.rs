//! Jobs that are independent of each other, one for each puzzle.

use std::ops::ControlFlow;

use super::pile::Pile;
use super::position::Position;
use super::search::Jobs;
use crate::Grid;
use crate::simd::MAX_LANES;

/// A job for each number below `len`.
pub struct Batch<Start, Solved> {
    len: usize,
    fed: usize,
    start: Start,
    solved: Solved,
    /// The jobs that the lanes gave up on, perhaps after finding some solutions.
    pub unfinished: Vec<usize>,
}

impl<Start, Solved> Batch<Start, Solved>
where
    Start: Fn(usize) -> Position,
    Solved: FnMut(usize, &dyn Fn() -> Grid) -> ControlFlow<()>,
{
    pub fn new(len: usize, start: Start, solved: Solved) -> Self {
        assert!(u32::try_from(len).is_ok(), "a batch has fewer than 2^32 puzzles");
        Self { len, fed: 0, start, solved, unfinished: Vec::new() }
    }
}

impl<Start, Solved> Jobs for Batch<Start, Solved>
where
    Start: Fn(usize) -> Position,
    Solved: FnMut(usize, &dyn Fn() -> Grid) -> ControlFlow<()>,
{
    fn feed(&mut self, _: &[u32], pile: &mut Pile) {
        let end = self.len.min(self.fed + 2 * MAX_LANES);
        for job in self.fed..end {
            pile.push(&(self.start)(job).for_job(job));
        }
        self.fed = end;
    }

    fn solved(&mut self, job: u32, solution: &dyn Fn() -> Grid) -> ControlFlow<()> {
        (self.solved)(job as usize, solution)
    }

    fn give_up(&mut self, job: u32) {
        self.unfinished.push(job as usize);
    }
}
