//! The loop that keeps every lane busy: sweep, guess where stalled, refill where finished.

use std::ops::ControlFlow;

use super::guess::{split_all, split_quickly};
use super::position::{Position, WORDS};
use super::sweep::sweep;
use super::worklist::Worklist;
use crate::Work;
use crate::simd::{Backend, Kernel, LaneSet, Vector, members};

/// Stalled positions wait for a better guess only if jobs end early less often than this. While they
/// wait, lanes search other branches, which is wasted on a job that ends at its second solution.
const GUESSES_PER_CANCEL: u64 = 32;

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
    stalled: Worklist,
}

impl Search {
    pub fn new(backend: Backend, guess_limit: u64) -> Self {
        Self {
            backend,
            guess_limit,
            work: Work::default(),
            worklist: Worklist::new(),
            stalled: Worklist::new(),
        }
    }

    /// Runs until the jobs are over and no more are fed.
    pub fn run(&mut self, jobs: &mut dyn Jobs) {
        self.work += self.backend.run(Run {
            jobs,
            worklist: &mut self.worklist,
            stalled: &mut self.stalled,
            guess_limit: self.guess_limit,
        });
    }
}

struct Run<'a> {
    jobs: &'a mut dyn Jobs,
    worklist: &'a mut Worklist,
    stalled: &'a mut Worklist,
    guess_limit: u64,
}

impl Kernel for Run<'_> {
    type Output = Work;

    #[inline(always)]
    fn run<V: Vector>(self) -> Work {
        let Self { jobs, worklist, stalled, guess_limit } = self;
        let positions = Position([V::splat(0); WORDS]);
        let mut state = LaneState { positions, busy: 0, worklist, stalled, cancelled: 0 };
        let mut work = Work::default();
        let mut last_progress = 0;
        loop {
            if work.guesses - last_progress > guess_limit || state.worklist.is_nearly_full() {
                while let Some(job) = state.any_job() {
                    state.cancel(job);
                    jobs.give_up(job);
                }
            }
            state.refill();
            let has_idle_lanes = state.busy != V::ALL_LANES;
            if has_idle_lanes {
                jobs.feed(state.worklist);
                if state.worklist.len() > 0 {
                    last_progress = work.guesses;
                    continue;
                }
            }
            if state.stalled.len() >= if has_idle_lanes { 1 } else { V::LANES } {
                state.split_stalled();
                continue;
            } else if state.busy == 0 {
                return work;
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
            if has_idle_lanes || work.guesses < GUESSES_PER_CANCEL * (state.cancelled + 1) {
                let others = split_quickly(&mut state.positions, stalled);
                state.worklist.push_lanes(&others, stalled);
            } else {
                state.stalled.push_lanes(&state.positions, stalled);
                state.busy ^= stalled;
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
    /// Positions that need a guess. They wait until there is one for every lane.
    stalled: &'a mut Worklist,
    /// The jobs that were ended early.
    cancelled: u64,
}

impl<V: Vector> LaneState<'_, V> {
    #[inline(always)]
    fn refill(&mut self) {
        self.busy |= self.worklist.pop_lanes(&mut self.positions, V::ALL_LANES & !self.busy);
    }

    #[inline(always)]
    fn split_stalled(&mut self) {
        let (mut positions, count) = self.stalled.pop_front_lanes::<V>();
        let others = split_all(&mut positions);
        self.worklist.push_front_lanes(&others, count);
        self.worklist.push_front_lanes(&positions, count);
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
        let waiting = self.worklist.jobs().last().or(self.stalled.jobs().last());
        members(self.busy).next().map(|lane| self.job_in(lane)).or(waiting.copied())
    }

    #[inline(always)]
    fn cancel(&mut self, job: u32) {
        self.busy &= !(self.positions.job() ^ V::splat(job)).zeros();
        self.cancelled += 1;
        self.worklist.discard(job);
        self.stalled.discard(job);
    }
}
