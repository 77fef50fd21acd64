//! From a puzzle's number to the puzzle.
//!
//! Each number has a [`Series`] of [`Trial`]s, each with its own random stream. A trial first
//! [`draw`]s unrelated puzzles and takes the first that is wanted. If none is, it [`climb`]s from the
//! most promising; if none even had the wanted look, it first has one [`settle`]. A climb that stalls
//! gives way to the next trial.

mod bar;
mod climb;
mod draft;
mod draw;
mod judge;
mod moves;
mod pool;
mod series;
mod settle;
mod tester;
mod trial;

use std::slice;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use kakutei_core::{Puzzle, Random, Shape, Size, Stop};
use kakutei_techniques::{Assessment, Rating};

use self::draft::Draft;
use self::judge::Judge;
use self::series::Series;
use self::tester::Tester;
use self::trial::Trial;
use crate::collector::fingerprint;
use crate::look::Look;
use crate::probe::Probe;
use crate::target::Target;
use crate::{Generated, Spec, SpecError};

/// How much longer than the first family the others try.
const LATER_PATIENCE: u64 = 32;

/// A [`Search`] of any size.
pub trait AnySearch: Send {
    fn run(&mut self, numbers: &[u64], stop: Stop) -> Vec<Generated>;
    fn fingerprint(&self, puzzle: &Puzzle) -> Option<u64>;
    fn count_attempts_in(&mut self, counter: Arc<AtomicU64>);
}

/// One thread's search.
pub struct Search<S: Shape> {
    spec: Arc<Spec>,
    seed: u64,
    look: Arc<Look<S>>,
    target: Arc<Target>,
    attempts: Arc<AtomicU64>,
    judge: Judge<S>,
    tester: Tester<S>,
    probe: Probe<S>,
}

impl<S: Shape> Search<S> {
    pub fn new(spec: &Spec, seed: u64) -> Result<Self, SpecError> {
        let look = Look::new(spec)?;
        let target = Target::new(spec, &look)?;
        Ok(Self::of(spec.clone().into(), seed, look.into(), target.into(), Arc::default()))
    }

    fn of(
        spec: Arc<Spec>,
        seed: u64,
        look: Arc<Look<S>>,
        target: Arc<Target>,
        attempts: Arc<AtomicU64>,
    ) -> Self {
        Self {
            tester: Tester::new(&spec, &target),
            judge: Judge::new(&spec, Arc::clone(&target), look.fewest()),
            probe: Probe::new(spec.backend),
            spec,
            seed,
            look,
            target,
            attempts,
        }
    }

    /// Finds a family's puzzles, given its first trial after the draws.
    fn complete(&mut self, family: u64, mut first: Trial<S>, stop: Stop) -> Vec<Generated> {
        self.pursue(&mut first, stop);
        if first.found.len() == first.quota || stop.is_requested() {
            return first.found;
        }
        let standing = if family == 0 { 1 } else { LATER_PATIENCE };
        let patience = (first.most_work * standing).saturating_mul(self.spec.patience.get().into());
        let series = Arc::new(Series::after(first, patience));
        let helpers = if self.spec.parallel { rayon::current_num_threads() - 1 } else { 0 };
        (0..helpers).for_each(|_| self.call_helper(Arc::clone(&series)));
        self.run_trials(&series, stop);
        let found = series.close();
        // Calls that no thread was free to answer must not pile up.
        for _ in 0..helpers {
            rayon::yield_local();
        }
        found
    }

    /// Lets an idle thread join in. It is not waited for: a thread that waits takes on other calls,
    /// and would hold back its own puzzles until those are found too.
    fn call_helper(&self, series: Arc<Series<S>>) {
        let (spec, seed, look) = (self.spec.clone(), self.seed, self.look.clone());
        let (target, attempts) = (self.target.clone(), self.attempts.clone());
        rayon::spawn(move || {
            if !series.is_over() {
                Self::of(spec, seed, look, target, attempts).run_trials(&series, Stop::NEVER);
            }
        });
    }

    fn run_trials(&mut self, series: &Series<S>, stop: Stop) {
        let is_over = || series.is_over() || stop.is_requested();
        while !is_over() {
            let (index, mut trial) = series.start_trial();
            self.draw(slice::from_mut(&mut trial), Stop::when(&is_over));
            self.pursue(&mut trial, Stop::when(&is_over));
            series.hand_in(index, trial, is_over());
        }
    }

    /// The part of a trial that follows its draws.
    fn pursue(&mut self, trial: &mut Trial<S>, stop: Stop) {
        let start = match trial.best {
            _ if !trial.is_open() => None,
            Some((_, best)) => Some(best),
            None if trial.found.is_empty() => self.settle(trial, stop),
            None => None,
        };
        if let Some(start) = start {
            self.climb(start, trial, stop);
        }
    }

    /// Books some attempts and their work.
    fn charge(&self, trial: &mut Trial<S>, attempts: usize, work: usize) {
        trial.spent.attempts += attempts as u64;
        trial.spent.work += work as u64;
        self.attempts.fetch_add(attempts as u64, Ordering::Relaxed);
    }

    /// Gives the trial a wanted puzzle, with its rating if that is known.
    fn keep(
        &mut self,
        trial: &mut Trial<S>,
        found: &Draft<S>,
        rated: Option<Assessment>,
        stop: Stop,
    ) {
        let assessment = self.judge.final_assessment(found, rated, stop);
        // A stop may have cut short this rating, or a test that would have led elsewhere.
        if !stop.is_requested() {
            trial.keep(Generated {
                puzzle: found.puzzle.into(),
                solution: found.solution.into(),
                assessment,
                fingerprint: fingerprint(&self.spec, &found.puzzle),
                attempts: trial.spent.attempts,
            });
        }
    }
}

impl<S: Shape> AnySearch for Search<S> {
    fn run(&mut self, numbers: &[u64], stop: Stop) -> Vec<Generated> {
        let relatives = u64::from(self.spec.relatives.get());
        let family_of = |number: &u64| number / relatives;
        let place_of = |number: &u64| (number % relatives) as usize;
        let families = Vec::from_iter(numbers.chunk_by(|a, b| family_of(a) == family_of(b)));
        let most_work = usual_patience(&self.look, &self.target);

        let mut found = Vec::with_capacity(numbers.len());
        for families in families.chunks(draw::batch_size::<S>()) {
            let mut firsts = Vec::from_iter(families.iter().map(|numbers| {
                let quota = numbers.iter().map(place_of).fold(0, usize::max) + 1;
                Trial::new(Random::new(self.seed, family_of(&numbers[0])), quota, most_work)
            }));
            self.draw(&mut firsts, stop);
            for (first, numbers) in firsts.into_iter().zip(families) {
                let members = self.complete(family_of(&numbers[0]), first, stop);
                for place in numbers.iter().map(place_of) {
                    let Some(member) = members.get(place) else { return found };
                    found.push(member.clone());
                }
            }
        }
        found
    }

    fn fingerprint(&self, puzzle: &Puzzle) -> Option<u64> {
        fingerprint(&self.spec, &puzzle.grid::<S>()?)
    }

    fn count_attempts_in(&mut self, counter: Arc<AtomicU64>) {
        self.attempts = counter;
    }
}

/// The work to spend before calling a request hopeless: less where there is little to explore, more
/// for ratings that are known to exist and to take long.
fn usual_patience<S: Shape>(look: &Look<S>, target: &Target) -> u64 {
    let usual = match S::SIZE {
        Size::Four => 300_000,
        Size::Six => 6_000_000,
        Size::Nine => 60_000_000,
        _ => 3_000_000,
    };
    let is_extreme = S::SIZE == Size::Nine && target.lowest >= Rating::from_tenths(95);
    let percent_filled = look.fewest() * 100 / S::CELLS;
    match percent_filled {
        70.. => usual / 8,
        ..40 if is_extreme => usual * 20,
        _ => usual,
    }
}
