//! From a puzzle's number to the puzzle.
//!
//! Each [`Job`] has its own random stream. It first [`draw`]s unrelated puzzles and takes the first
//! that is wanted. If none is, it [`climb`]s from the most promising; if none even had the wanted
//! look, it first has one [`settle`]. A climb that stalls gives way to new draws.

mod climb;
mod draw;
mod job;
mod judge;
mod moves;
mod settle;
mod tester;

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use kakutei_core::{Puzzle, Shape, Size, Stop};
use kakutei_techniques::{Assessment, Rating};

use self::job::{Candidate, Job};
use self::judge::Judge;
use self::tester::Tester;
use crate::collector::{can_repeat, fingerprint};
use crate::look::Look;
use crate::probe::Probe;
use crate::target::Target;
use crate::{Generated, Spec, SpecError};

/// A [`Search`] of any size.
pub trait AnySearch: Send {
    fn run(&mut self, numbers: &[u64], stop: Stop) -> Vec<Generated>;
    fn fingerprint(&self, puzzle: &Puzzle) -> Option<u64>;
    fn count_attempts_in(&mut self, counter: Arc<AtomicU64>);
}

pub struct Search<S: Shape> {
    seed: u64,
    look: Look<S>,
    judge: Judge<S>,
    tester: Tester<S>,
    probe: Probe<S>,
    relatives: u64,
    patience: u64,
    can_repeat: bool,
    attempts: Arc<AtomicU64>,
}

impl<S: Shape> Search<S> {
    pub fn new(spec: &Spec, seed: u64) -> Result<Self, SpecError> {
        let look = Look::new(spec)?;
        let target = Target::new(spec, &look)?;
        Ok(Self {
            seed,
            patience: patience(&look, &target).saturating_mul(spec.patience.get().into()),
            tester: Tester::new(spec, &target),
            judge: Judge::new(spec, target, look.fewest()),
            look,
            probe: Probe::new(spec.backend),
            relatives: spec.relatives.get().into(),
            can_repeat: can_repeat(spec),
            attempts: Arc::default(),
        })
    }

    /// The job that finds these numbers, which are of one family.
    fn job(&self, family: &[u64]) -> Job<S> {
        let last = family.iter().fold(0, |last, number| last.max(number % self.relatives));
        Job::new(self.seed, family[0] / self.relatives, last as usize + 1, self.patience)
    }

    /// Searches on after a first round of draws.
    fn finish(&mut self, job: &mut Job<S>, stop: Stop) {
        while job.is_open() && !stop.is_requested() {
            let start = job.best.take().map(|(_, start)| start).or_else(|| self.settle(job, stop));
            if let Some(start) = start {
                self.climb(start, job, stop);
            }
            self.draw(std::slice::from_mut(job), stop);
        }
    }

    /// Books some attempts and their work.
    fn charge(&self, job: &mut Job<S>, attempts: usize, work: usize) {
        job.attempts += attempts as u64;
        job.work += work as u64;
        self.attempts.fetch_add(attempts as u64, Ordering::Relaxed);
    }

    /// Gives the job a wanted puzzle, with its rating if that is known.
    fn keep(
        &mut self,
        job: &mut Job<S>,
        found: &Candidate<S>,
        rated: Option<Assessment>,
        stop: Stop,
    ) {
        let assessment = self.judge.final_assessment(found, rated, stop);
        // A stop may have cut short this rating, or a test that would have led elsewhere.
        if !stop.is_requested() {
            job.keep(Generated {
                puzzle: found.puzzle.into(),
                solution: found.solution.into(),
                assessment,
                fingerprint: self.can_repeat.then(|| fingerprint(&found.puzzle)),
                attempts: job.attempts,
            });
        }
    }
}

impl<S: Shape> AnySearch for Search<S> {
    fn run(&mut self, numbers: &[u64], stop: Stop) -> Vec<Generated> {
        let relatives = self.relatives;
        let families = Vec::from_iter(numbers.chunk_by(|a, b| a / relatives == b / relatives));
        let mut found = Vec::with_capacity(numbers.len());
        for families in families.chunks(draw::batch_size::<S>()) {
            let mut jobs = Vec::from_iter(families.iter().map(|family| self.job(family)));
            self.draw(&mut jobs, stop);
            for (job, family) in jobs.iter_mut().zip(families) {
                self.finish(job, stop);
                for number in *family {
                    match job.found.get((number % relatives) as usize) {
                        Some(member) => found.push(member.clone()),
                        None => return found,
                    }
                }
            }
        }
        found
    }

    fn fingerprint(&self, puzzle: &Puzzle) -> Option<u64> {
        puzzle.grid::<S>().filter(|_| self.can_repeat).as_ref().map(fingerprint)
    }

    fn count_attempts_in(&mut self, counter: Arc<AtomicU64>) {
        self.attempts = counter;
    }
}

/// The work to spend before calling a request hopeless: less where there is little to explore, more
/// for ratings that are known to exist and to take long.
fn patience<S: Shape>(look: &Look<S>, target: &Target) -> u64 {
    let usual = match S::SIZE {
        Size::Four => 300_000,
        Size::Six => 6_000_000,
        Size::Nine => 60_000_000,
        _ => 3_000_000,
    };
    let is_extreme = S::SIZE == Size::Nine && target.lowest >= Rating::from_tenths(95);
    match look.fewest() * 100 / S::CELLS {
        70.. => usual / 8,
        ..40 if is_extreme => usual * 20,
        _ => usual,
    }
}
