//! From a puzzle's number to the puzzle: a local search with random restarts.
//!
//! Each number has a [`Series`] of [`Trial`]s, each with its own random stream. A trial first
//! [`draw`]s unrelated puzzles and takes the first that is wanted. If none is, it [`climb`]s from the
//! best; if none even met the clue constraints, it gets a start from [`anneal`]. A climb that stalls
//! gives way to the next trial.

mod anneal;
mod beam;
mod best_first;
mod climb;
mod draft;
mod draw;
mod evaluate;
mod moves;
mod score;
mod series;
mod shortcut;
mod solver;
mod threshold;
mod trial;
mod worker;

use std::slice;
use std::sync::Arc;
use std::sync::atomic::AtomicU64;

use kakutei_core::{Random, Shape, Stop, with_shape};

use self::series::Series;
use self::trial::Trial;
use self::worker::Worker;
use crate::constraints::ClueConstraints;
use crate::target::Target;
use crate::{Generated, Spec, SpecError};

/// How much longer than the first family the others try.
const LATER_PATIENCE: u64 = 32;

/// A [`Worker`] of any size.
pub trait Search: Send {
    fn run(&mut self, seed: u64, numbers: &[u64], stop: Stop) -> Vec<Generated>;
    fn count_attempts_in(&mut self, counter: Arc<AtomicU64>);
}

pub fn new(spec: &Spec) -> Result<Box<dyn Search>, SpecError> {
    with_shape!(spec.size, S => if const { !kakutei_techniques::is_compiled(S::SIZE) } {
        Err(SpecError::new(kakutei_techniques::NOT_COMPILED))
    } else {
        let constraints = Arc::new(ClueConstraints::<S>::new(spec)?);
        let target = Target::new(spec, constraints.fewest()..=constraints.most())?;
        Ok(Box::new(Worker::new(spec.clone().into(), constraints, target.into(), Arc::default())))
    })
}

impl<S: Shape> Search for Worker<S> {
    fn run(&mut self, seed: u64, numbers: &[u64], stop: Stop) -> Vec<Generated> {
        let relatives = u64::from(self.spec.relatives.get());
        let family_of = |number: &u64| number / relatives;
        let place_of = |number: &u64| (number % relatives) as usize;
        let families = Vec::from_iter(numbers.chunk_by(|a, b| family_of(a) == family_of(b)));

        let mut found = Vec::with_capacity(numbers.len());
        for families in families.chunks(draw::batch_size::<S>()) {
            let mut firsts = Vec::from_iter(families.iter().map(|numbers| {
                let quota = numbers.iter().map(place_of).fold(0, usize::max) + 1;
                Trial::new(Random::new(seed, family_of(&numbers[0])), quota, self.target.most_work)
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

    fn count_attempts_in(&mut self, counter: Arc<AtomicU64>) {
        self.attempts = counter;
    }
}

impl<S: Shape> Worker<S> {
    /// Finds a family's puzzles, given its first trial after the draws.
    fn complete(&mut self, family: u64, mut first: Trial<S>, stop: Stop) -> Vec<Generated> {
        self.improve(&mut first, stop);
        if first.found.len() == first.quota || stop.is_requested() {
            return first.found;
        }
        let factor = if family == 0 { 1 } else { LATER_PATIENCE };
        let patience = (first.most_work * factor).saturating_mul(self.spec.patience.get().into());
        let series = Arc::new(Series::after(first, patience));
        let helpers = if self.spec.parallel { rayon::current_num_threads() - 1 } else { 0 };
        (0..helpers).for_each(|_| self.spawn_helper(Arc::clone(&series)));
        self.run_trials(&series, stop);
        let found = series.close();
        // Helpers that no thread was free to start must not pile up in the queue.
        for _ in 0..helpers {
            rayon::yield_local();
        }
        found
    }

    /// Lets an idle thread join in. It is not waited for: a thread that waits takes on other tasks,
    /// and would hold back its own puzzles until those are done too.
    fn spawn_helper(&self, series: Arc<Series>) {
        let (spec, constraints) = (self.spec.clone(), self.constraints.clone());
        let (target, attempts) = (self.target.clone(), self.attempts.clone());
        rayon::spawn(move || {
            if !series.is_over() {
                Self::new(spec, constraints, target, attempts).run_trials(&series, Stop::NEVER);
            }
        });
    }

    fn run_trials(&mut self, series: &Series, stop: Stop) {
        let is_over = || series.is_over() || stop.is_requested();
        while !is_over() {
            let (index, mut trial) = series.start_trial(self.target.most_work);
            self.draw(slice::from_mut(&mut trial), Stop::when(&is_over));
            self.improve(&mut trial, Stop::when(&is_over));
            series.hand_in(index, trial.found, trial.spent, is_over());
        }
    }

    /// The part of a trial that follows its draws.
    fn improve(&mut self, trial: &mut Trial<S>, stop: Stop) {
        let start = match trial.best {
            _ if !trial.is_open() => None,
            Some((_, best)) => Some(best),
            None if trial.found.is_empty() => self.anneal(trial, stop),
            None => None,
        };
        if let Some(start) = start {
            self.climb(start, trial, stop);
        }
    }
}
