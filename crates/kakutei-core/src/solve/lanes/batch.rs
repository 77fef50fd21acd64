//! Jobs that count or solve independent puzzles.

use std::ops::ControlFlow;

use super::convert::{Decode, Encode};
use super::position::Position;
use super::search::Jobs;
use super::worklist::Worklist;
use crate::simd::{Backend, MAX_LANES};
use crate::{Grid, Solutions, Stop};

/// Solutions counted between two looks at the stop request.
const POLL_INTERVAL: u64 = 4096;

/// Where the jobs of a batch start from.
#[derive(Clone, Copy)]
pub enum Starts<'a> {
    Grids(&'a [Grid]),
    One(&'a Position),
}

/// Hands out the starts as consecutive jobs.
pub struct Feeder<'a> {
    backend: Backend,
    rest: Starts<'a>,
    next_job: usize,
}

impl<'a> Feeder<'a> {
    pub fn new(backend: Backend, starts: Starts<'a>) -> Self {
        Self { backend, rest: starts, next_job: 0 }
    }

    fn feed(&mut self, worklist: &mut Worklist) {
        match self.rest {
            Starts::Grids([]) => {}
            Starts::Grids(grids) => {
                let (grids, rest) = grids.split_at(grids.len().min(MAX_LANES));
                self.backend.run(Encode { grids, first_job: self.next_job, worklist });
                self.next_job += grids.len();
                self.rest = Starts::Grids(rest);
            }
            Starts::One(position) => {
                worklist.push(position);
                self.rest = Starts::Grids(&[]);
            }
        }
    }
}

/// Tells no solution, one and several apart.
pub struct Solving<'a> {
    pub feeder: Feeder<'a>,
    /// One for each job, all `None` at the start.
    pub answers: &'a mut [Solutions],
    /// Solutions that wait to be decoded. Without it, `Unique` answers hold an empty grid.
    pub found: Option<&'a mut Worklist>,
    /// The jobs that the lanes gave up on.
    pub unfinished: Vec<usize>,
}

impl Solving<'_> {
    /// Writes waiting solutions into their answers, as long as there are `least` of them.
    pub fn flush(&mut self, least: usize) {
        while let Some(worklist) = self.found.as_mut().filter(|worklist| worklist.len() >= least) {
            self.feeder.backend.run(Decode { worklist, answers: self.answers });
        }
    }
}

impl Jobs for Solving<'_> {
    fn feed(&mut self, worklist: &mut Worklist) {
        self.flush(MAX_LANES);
        self.feeder.feed(worklist);
    }

    fn solved(&mut self, job: u32) -> ControlFlow<()> {
        let answer = &mut self.answers[job as usize];
        if matches!(answer, Solutions::None) {
            *answer = Solutions::Unique(Grid::empty());
            ControlFlow::Continue(())
        } else {
            *answer = Solutions::Multiple;
            ControlFlow::Break(())
        }
    }

    fn found(&mut self) -> Option<&mut Worklist> {
        self.found.as_deref_mut()
    }

    fn give_up(&mut self, job: u32) {
        self.unfinished.push(job as usize);
    }
}

/// Counts the solutions of one job, up to a limit.
pub struct Counting<'a> {
    pub feeder: Feeder<'a>,
    pub limit: u64,
    pub stop: Stop<'a>,
    /// Nothing once the lanes have given up or been stopped.
    pub count: Option<u64>,
}

impl Jobs for Counting<'_> {
    fn feed(&mut self, worklist: &mut Worklist) {
        self.feeder.feed(worklist);
    }

    fn solved(&mut self, _: u32) -> ControlFlow<()> {
        let stopped = |count: u64| count.is_multiple_of(POLL_INTERVAL) && self.stop.is_requested();
        self.count = self.count.map(|count| count + 1).filter(|&count| !stopped(count));
        match self.count {
            Some(count) if count < self.limit => ControlFlow::Continue(()),
            _ => ControlFlow::Break(()),
        }
    }

    fn give_up(&mut self, _: u32) {
        self.count = None;
    }
}
