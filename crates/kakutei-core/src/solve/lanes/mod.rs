//! The 9x9 search: a different position in each lane of a vector.
//!
//! Lanes share one worklist of waiting positions, so they serve many easy puzzles or the branches of
//! one hard puzzle equally well. Their guessing order is fixed, so a rare sparse puzzle makes their
//! tree huge. It is handed to the generic search, whose order adapts to contradictions.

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
mod convert;
mod dig;
mod guess;
mod position;
mod search;
mod solo;
mod sweep;
mod worklist;

use std::slice;

use batch::{Counting, Feeder, Solving, Starts};
use dig::{Digging, LaneTests};
use position::Position;
use search::Search;
use solo::Propagation;
use worklist::Worklist;

use super::engine::Engine;
use super::generic::Generic;
use super::{Dig, Dug, Effort, GaveUp, Solutions, Work};
use crate::simd::Backend;
use crate::{Board, CellSet, Grid, Nine, Stop};

/// The most puzzles in one search, so that job numbers fit a lane and scratch space stays small.
const CHUNK: usize = 1 << 12;

/// The most guesses without a solution or a new job: tens of times what the hardest puzzles take.
const GUESS_LIMIT: u64 = 20_000;

pub struct Lanes {
    search: Search,
    found: Worklist,
    tests: LaneTests,
    fallback: Generic<Nine>,
}

/// Whether `Unique` answers need their grid.
#[derive(PartialEq)]
enum Wanted {
    Solutions,
    Verdicts,
}

impl Lanes {
    pub fn new(backend: Backend) -> Self {
        Self::with_guess_limit(backend, GUESS_LIMIT)
    }

    pub fn with_guess_limit(backend: Backend, guess_limit: u64) -> Self {
        Self {
            search: Search::new(backend, guess_limit),
            found: Worklist::new(),
            tests: LaneTests::default(),
            fallback: Generic::new(backend),
        }
    }

    /// Fills in an answer for each start. All must be `None` so far.
    fn answer(&mut self, starts: Starts, wanted: Wanted, answers: &mut [Solutions]) {
        let mut solving = Solving {
            feeder: Feeder::new(self.search.backend, starts),
            answers,
            found: (wanted == Wanted::Solutions).then_some(&mut self.found),
            unfinished: Vec::new(),
        };
        self.search.run(&mut solving);
        solving.flush(1);
        for job in solving.unfinished {
            answers[job] = match starts {
                Starts::Grids(grids) => self.fallback.solve(&grids[job]),
                Starts::One(position) => self.fallback.solve_board(&position.board()),
            };
        }
    }

    fn count_to(&mut self, puzzle: &Grid, limit: u64, stop: Stop) -> Result<u64, GaveUp> {
        let feeder = Feeder::new(self.search.backend, Starts::Grids(slice::from_ref(puzzle)));
        let mut counting = Counting { feeder, limit, stop, count: Some(0) };
        self.search.run(&mut counting);
        match counting.count {
            Some(count) => Ok(count.min(limit)),
            None => self.fallback.count(puzzle, limit, Effort::UNLIMITED.until(stop)),
        }
    }

    fn answer_one(&mut self, mut position: Position) -> Solutions {
        let Search { backend, work, .. } = &mut self.search;
        let settled = backend.accelerate(
            #[inline(always)]
            || match solo::propagate(&mut position, &mut work.sweeps) {
                Propagation::Refuted => Some(Solutions::None),
                Propagation::Solved => Some(Solutions::Unique(convert::decode_one(&position))),
                Propagation::Stalled => None,
            },
        );
        settled.unwrap_or_else(|| {
            let mut answers = [Solutions::None];
            self.answer(Starts::One(&position), Wanted::Solutions, &mut answers);
            answers[0]
        })
    }
}

/// Sweeps until nothing changes, not even a candidate.
pub fn propagate(backend: Backend, puzzle: &Grid) -> Option<Board> {
    backend.accelerate(
        #[inline(always)]
        || {
            let mut position = Position::of_grid(puzzle);
            loop {
                let before = position.0;
                match solo::propagate(&mut position, &mut 0) {
                    Propagation::Refuted => return None,
                    Propagation::Stalled if position.0 != before => {}
                    _ => return Some(Board::from_settled_marks(position.marks())),
                }
            }
        },
    )
}

impl Engine<Nine> for Lanes {
    fn try_solve(&mut self, board: &Board, _: Effort) -> Result<Solutions, GaveUp> {
        Ok(self.answer_one(Position::of_board(board)))
    }

    fn solve(&mut self, puzzle: &Grid) -> Solutions {
        self.answer_one(Position::of_grid(puzzle))
    }

    fn solve_batch(&mut self, puzzles: &[Grid], answers: &mut Vec<Solutions>) {
        if let [puzzle] = puzzles {
            return answers.push(self.solve(puzzle));
        }
        answers.resize(puzzles.len(), Solutions::None);
        for (puzzles, answers) in puzzles.chunks(CHUNK).zip(answers.chunks_mut(CHUNK)) {
            self.answer(Starts::Grids(puzzles), Wanted::Solutions, answers);
        }
    }

    fn count(&mut self, puzzle: &Grid, limit: u64, effort: Effort) -> Result<u64, GaveUp> {
        // The lanes' guesses vary with the CPU, so charge what any search needs: one guess for each
        // solution after the first.
        let affordable = effort.guesses.saturating_add(1);
        let count = self.count_to(puzzle, limit.min(affordable.saturating_add(1)), effort.stop)?;
        if count > affordable { Err(GaveUp::OutOfBudget) } else { Ok(count) }
    }

    fn unique_batch(&mut self, puzzles: &[(Grid, CellSet)], _: Effort, unique: &mut Vec<bool>) {
        for puzzles in puzzles.chunks(CHUNK) {
            let grids: Vec<_> =
                puzzles.iter().map(|(grid, clues)| grid.restricted_to(*clues)).collect();
            let mut answers = vec![Solutions::None; grids.len()];
            self.answer(Starts::Grids(&grids), Wanted::Verdicts, &mut answers);
            unique.extend(answers.iter().map(|answer| matches!(answer, Solutions::Unique(_))));
        }
    }

    fn dig_batch(&mut self, jobs: &[Dig], _: Effort, dug: &mut Vec<Dug>) {
        dug.extend(jobs.iter().map(|job| Dug { clues: job.clues, gave_up: false }));
        let Search { backend, guess_limit, work, .. } = &mut self.search;
        *work +=
            backend.run(Digging::new(jobs, dug, &mut self.tests, &mut self.fallback, *guess_limit));
    }

    fn work(&self) -> Work {
        self.search.work + self.fallback.work()
    }
}
