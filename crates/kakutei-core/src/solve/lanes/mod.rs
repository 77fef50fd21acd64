//! The 9x9 search: a different position in each lane of a vector.
//!
//! Lanes share one pile of waiting positions, so they serve many easy puzzles or the branches of
//! one hard puzzle equally well. Their guesses learn nothing from failure. The rare sparse puzzle
//! that traps them is handed to the generic search, whose guesses do.

/// An array of the expression for 0, 1 and 2. A closure might not be inlined, and would then lose
/// the kernel's instruction set.
macro_rules! three {
    (|$index:ident| $value:expr) => {
        [three!($index = 0, $value), three!($index = 1, $value), three!($index = 2, $value)]
    };
    ($index:ident = $number:literal, $value:expr) => {{
        let $index: usize = $number;
        $value
    }};
}

mod batch;
mod dig;
mod guess;
mod pile;
mod position;
mod search;
mod sweep;

use std::ops::ControlFlow;

use batch::Batch;
use dig::Digging;
use pile::Pile;
use position::Position;
use search::{Jobs, Search};

use super::engine::Engine;
use super::generic::Generic;
use super::{Dig, Dug, Effort, GaveUp, Solutions, Work};
use crate::simd::Backend;
use crate::{Board, CellSet, Grid, Nine};

/// Solutions counted between two looks at the stop request.
const POLL_INTERVAL: u64 = 4096;

pub struct Lanes {
    backend: Backend,
    pile: Pile,
    fallback: Generic<Nine>,
    work: Work,
}

impl Lanes {
    pub fn new(backend: Backend) -> Self {
        Self { backend, pile: Pile::new(), fallback: Generic::new(backend), work: Work::default() }
    }

    fn search(&mut self, jobs: &mut dyn Jobs) {
        self.work = self.work + self.backend.run(Search { jobs, pile: &mut self.pile });
    }

    /// Fills in an answer for each start, except those whose numbers it returns.
    fn answer(
        &mut self,
        answers: &mut [Solutions],
        start: impl Fn(usize) -> Position,
    ) -> Vec<usize> {
        let mut batch = Batch::new(answers.len(), start, |job, solution| {
            if matches!(answers[job], Solutions::None) {
                answers[job] = Solutions::Unique(solution());
                ControlFlow::Continue(())
            } else {
                answers[job] = Solutions::Multiple;
                ControlFlow::Break(())
            }
        });
        self.search(&mut batch);
        batch.unfinished
    }

    fn answer_one(&mut self, start: Position) -> Option<Solutions> {
        let mut answers = [Solutions::None];
        self.answer(&mut answers, |_| start).is_empty().then_some(answers[0])
    }
}

impl Engine<Nine> for Lanes {
    fn try_solve(&mut self, board: &Board, _: Effort) -> Result<Solutions, GaveUp> {
        let answer = self.answer_one(Position::of_board(board));
        Ok(answer.unwrap_or_else(|| self.fallback.solve_board(board)))
    }

    fn solve(&mut self, puzzle: &Grid) -> Solutions {
        self.answer_one(Position::of_grid(puzzle)).unwrap_or_else(|| self.fallback.solve(puzzle))
    }

    fn solve_batch(&mut self, puzzles: &[Grid], answers: &mut Vec<Solutions>) {
        answers.resize(puzzles.len(), Solutions::None);
        for job in self.answer(answers, |job| Position::of_grid(&puzzles[job])) {
            answers[job] = self.fallback.solve(&puzzles[job]);
        }
    }

    fn count(&mut self, puzzle: &Grid, limit: u64, effort: Effort) -> Result<u64, GaveUp> {
        // A budget must run out at the same point on every CPU, but the lanes' guesses vary.
        if effort.guesses == Effort::UNLIMITED.guesses {
            let mut count = Ok(0);
            let mut batch = Batch::new(
                usize::from(limit > 0),
                |_| Position::of_grid(puzzle),
                |_, _| {
                    count = count.and_then(|count: u64| {
                        let stopped = count % POLL_INTERVAL == 0 && effort.stop.is_requested();
                        if stopped { Err(GaveUp::Stopped) } else { Ok(count + 1) }
                    });
                    match count {
                        Ok(count) if count < limit => ControlFlow::Continue(()),
                        _ => ControlFlow::Break(()),
                    }
                },
            );
            self.search(&mut batch);
            if batch.unfinished.is_empty() {
                return count;
            }
        }
        self.fallback.count(puzzle, limit, effort)
    }

    fn unique_batch(&mut self, puzzles: &[(Grid, CellSet)], _: Effort, unique: &mut Vec<bool>) {
        let puzzle = |job: usize| puzzles[job].0.restricted_to(puzzles[job].1);
        unique.resize(puzzles.len(), false);
        let mut batch = Batch::new(
            puzzles.len(),
            |job| Position::of_grid(&puzzle(job)),
            |job, _| {
                unique[job] = !unique[job];
                if unique[job] { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
            },
        );
        self.search(&mut batch);
        for job in batch.unfinished {
            unique[job] = self.fallback.solve(&puzzle(job)).unique().is_some();
        }
    }

    fn dig_batch(&mut self, jobs: &[Dig], _: Effort, dug: &mut Vec<Dug>) {
        dug.extend(jobs.iter().map(|job| Dug { clues: job.clues, gave_up: false }));
        let mut digging = Digging::new(jobs, dug);
        self.search(&mut digging);
        for index in digging.unfinished {
            dug[index] = self.fallback.dig(&jobs[index], Effort::UNLIMITED);
        }
    }

    fn work(&self) -> Work {
        self.work + self.fallback.work()
    }
}
