//! The loop that keeps every lane busy: sweep, guess where stalled, refill where finished.

use std::ops::ControlFlow;

use super::guess::split;
use super::position::{Position, WORDS};
use super::sweep::sweep;
use super::worklist::Worklist;
use crate::Work;
use crate::simd::{Backend, Kernel, LaneSet, Vector, members};

/// The client of a search. A job is a numbered set of positions whose solutions are wanted.
pub trait Jobs {
    /// Puts new positions on the empty worklist, if there are any.
    fn feed(&mut self, worklist: &mut Worklist);

    /// Records a solution, and says whether the job should go on.
    fn solved(&mut self, job: u32) -> ControlFlow<()>;

    /// Where to put the solutions themselves, if they are wanted.
    fn found(&mut self) -> Option<&mut Worklist> {
        None
    }

    /// Takes back a job that the lanes could not finish.
    fn give_up(&mut self, job: u32);
}

pub struct Search {
    pub backend: Backend,
    /// Guesses without a solution or a new job before the lanes give up.
    pub guess_limit: u64,
    pub work: Work,
    /// Empty between runs.
    worklist: Worklist,
}

impl Search {
    pub fn new(backend: Backend, guess_limit: u64) -> Self {
        Self { backend, guess_limit, work: Work::default(), worklist: Worklist::new() }
    }

    /// Runs until the jobs are over and no more are fed.
    pub fn run(&mut self, jobs: &mut dyn Jobs) {
        self.work += self.backend.run(Run {
            jobs,
            worklist: &mut self.worklist,
            guess_limit: self.guess_limit,
        });
    }
}

struct Run<'a> {
    jobs: &'a mut dyn Jobs,
    worklist: &'a mut Worklist,
    guess_limit: u64,
}

impl Kernel for Run<'_> {
    type Output = Work;

    #[inline(always)]
    fn run<V: Vector>(self) -> Work {
        let Self { jobs, worklist, guess_limit } = self;
        let mut state = LaneState { positions: Position([V::splat(0); WORDS]), busy: 0, worklist };
        let mut work = Work::default();
        let mut last_progress = 0;
        loop {
            state.refill();
            if state.busy != V::ALL_LANES {
                jobs.feed(state.worklist);
                if state.worklist.len() > 0 {
                    last_progress = work.guesses;
                    continue;
                } else if state.busy == 0 {
                    return work;
                }
            }

            work.sweeps += 1;
            let outcome = sweep(&mut state.positions);
            state.busy &= !outcome.refuted;
            if outcome.solved & state.busy != 0 {
                last_progress = work.guesses;
                state.report(outcome.solved, jobs);
            }

            let stalled = outcome.stalled & state.busy;
            if stalled == 0 {
                continue;
            }
            work.guesses += u64::from(stalled.count_ones());
            let others = split(&mut state.positions, &outcome, stalled);
            state.worklist.push_lanes(&others, stalled);
            if work.guesses - last_progress > guess_limit || state.worklist.is_nearly_full() {
                while let Some(job) = state.any_job() {
                    state.cancel(job);
                    jobs.give_up(job);
                }
            }
        }
    }
}

/// The lanes, and the positions that wait for them.
struct LaneState<'a, V> {
    positions: Position<V>,
    /// The other lanes are swept too, but what they hold means nothing.
    busy: LaneSet,
    worklist: &'a mut Worklist,
}

impl<V: Vector> LaneState<'_, V> {
    #[inline(always)]
    fn refill(&mut self) {
        self.busy |= self.worklist.pop_lanes(&mut self.positions, V::ALL_LANES & !self.busy);
    }

    #[inline(always)]
    fn report(&mut self, solved: LaneSet, jobs: &mut dyn Jobs) {
        if let Some(found) = jobs.found() {
            found.push_lanes(&self.positions, solved & self.busy);
        }
        while let Some(lane) = members(solved & self.busy).next() {
            self.busy ^= 1 << lane;
            let job = self.job_in(lane);
            if jobs.solved(job).is_break() {
                self.cancel(job);
            }
        }
    }

    #[inline(always)]
    fn job_in(&self, lane: usize) -> u32 {
        self.positions.job().values()[lane]
    }

    #[inline(always)]
    fn any_job(&self) -> Option<u32> {
        members(self.busy).next().map(|lane| self.job_in(lane)).or(self
            .worklist
            .jobs()
            .last()
            .copied())
    }

    #[inline(always)]
    fn cancel(&mut self, job: u32) {
        self.busy &= !(self.positions.job() ^ V::splat(job)).zeros();
        self.worklist.discard(job);
    }
}
