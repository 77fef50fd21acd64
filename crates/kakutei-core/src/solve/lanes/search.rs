//! The loop that keeps every lane busy: sweep, guess where stalled, refill where finished.

use std::ops::ControlFlow;

use super::guess::split;
use super::pile::Pile;
use super::position::{Position, WORDS};
use super::sweep::sweep;
use crate::Work;
use crate::simd::{Backend, Kernel, LaneSet, Vector, members};

/// The client of a search. A job is a numbered set of positions whose solutions are wanted.
pub trait Jobs {
    /// Puts new positions on the empty pile, if there are any.
    fn feed(&mut self, pile: &mut Pile);

    /// Hears of a solution, and says whether the job should go on.
    fn solved(&mut self, job: u32) -> ControlFlow<()>;

    /// Where to put the solutions themselves, if they are wanted.
    fn found(&mut self) -> Option<&mut Pile> {
        None
    }

    /// Takes back a job that the lanes could not finish.
    fn give_up(&mut self, job: u32);
}

pub struct Search {
    pub backend: Backend,
    /// Guesses without news before the lanes give up.
    pub patience: u64,
    pub work: Work,
    /// Empty between runs.
    pile: Pile,
}

impl Search {
    pub fn new(backend: Backend, patience: u64) -> Self {
        Self { backend, patience, work: Work::default(), pile: Pile::new() }
    }

    /// Runs until the jobs are over and no more are fed.
    pub fn run(&mut self, jobs: &mut dyn Jobs) {
        self.work += self.backend.run(Run { jobs, pile: &mut self.pile, patience: self.patience });
    }
}

struct Run<'a> {
    jobs: &'a mut dyn Jobs,
    pile: &'a mut Pile,
    patience: u64,
}

impl Kernel for Run<'_> {
    type Output = Work;

    #[inline(always)]
    fn run<V: Vector>(self) -> Work {
        let Self { jobs, pile, patience } = self;
        let mut crew = Crew { positions: Position([V::splat(0); WORDS]), busy: 0, pile };
        let mut work = Work::default();
        let mut last_news = 0;
        loop {
            crew.refill();
            if crew.busy != V::ALL_LANES {
                jobs.feed(crew.pile);
                if crew.pile.len() > 0 {
                    last_news = work.guesses;
                    continue;
                } else if crew.busy == 0 {
                    return work;
                }
            }

            work.sweeps += 1;
            let outcome = sweep(&mut crew.positions);
            crew.busy &= !outcome.refuted;
            if outcome.solved & crew.busy != 0 {
                last_news = work.guesses;
                crew.report(outcome.solved, jobs);
            }

            let stalled = outcome.stalled & crew.busy;
            if stalled == 0 {
                continue;
            }
            work.guesses += u64::from(stalled.count_ones());
            let others = split(&mut crew.positions, &outcome, stalled);
            crew.pile.push_lanes(&others, stalled);
            if work.guesses - last_news > patience || crew.pile.is_nearly_full() {
                while let Some(job) = crew.any_job() {
                    crew.cancel(job);
                    jobs.give_up(job);
                }
            }
        }
    }
}

/// The lanes, and the positions that wait for them.
struct Crew<'a, V> {
    positions: Position<V>,
    /// The other lanes are swept too, but what they hold means nothing.
    busy: LaneSet,
    pile: &'a mut Pile,
}

impl<V: Vector> Crew<'_, V> {
    #[inline(always)]
    fn refill(&mut self) {
        self.busy |= self.pile.pop_lanes(&mut self.positions, V::ALL_LANES & !self.busy);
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
        members(self.busy).next().map(|lane| self.job_in(lane)).or(self.pile.jobs().last().copied())
    }

    #[inline(always)]
    fn cancel(&mut self, job: u32) {
        self.busy &= !(self.positions.job() ^ V::splat(job)).zeros();
        self.pile.discard(job);
    }
}
