//! The trials of one family, which any threads may run in any order.
//!
//! They are booked in the order of their indexes, so the outcome is that of running them one by one.

use std::collections::BTreeMap;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::sync::{Mutex, MutexGuard, PoisonError};

use kakutei_core::{Random, Shape};

use super::trial::{Spent, Trial};
use crate::Generated;

pub struct Series<S: Shape> {
    seed: u64,
    quota: usize,
    work_per_trial: u64,
    /// The work since the last find at which to give up.
    patience: u64,
    started: AtomicU64,
    is_over: AtomicBool,
    ledger: Mutex<Ledger<S>>,
}

struct Ledger<S: Shape> {
    found: Vec<Generated>,
    spent: Spent,
    booked: u64,
    /// Trials that finished before their turn, and whether each was cut short.
    early: BTreeMap<u64, (Trial<S>, bool)>,
}

impl<S: Shape> Series<S> {
    /// Carries on after a first trial that fell short.
    pub fn after(mut first: Trial<S>, patience: u64) -> Self {
        let Trial { found, quota, spent, most_work, .. } = first;
        Self {
            seed: first.random.bits(),
            quota,
            work_per_trial: most_work,
            patience,
            started: AtomicU64::new(0),
            is_over: AtomicBool::new(false),
            ledger: Mutex::new(Ledger { found, spent, booked: 0, early: BTreeMap::new() }),
        }
    }

    /// Whether it has its puzzles, has given up or was closed.
    pub fn is_over(&self) -> bool {
        self.is_over.load(Relaxed)
    }

    /// The next trial to run, with its index.
    pub fn start_trial(&self) -> (u64, Trial<S>) {
        let index = self.started.fetch_add(1, Relaxed);
        (index, Trial::new(Random::new(self.seed, index), self.quota, self.work_per_trial))
    }

    /// Takes a trial back. One that was cut short ends the series, as it might have found more.
    pub fn hand_in(&self, index: u64, trial: Trial<S>, is_cut_short: bool) {
        let ledger = &mut *self.ledger();
        ledger.early.insert(index, (trial, is_cut_short));
        while !self.is_over()
            && let Some((trial, is_cut_short)) = ledger.early.remove(&ledger.booked)
        {
            ledger.book(trial);
            let has_enough = ledger.found.len() >= self.quota;
            if has_enough || is_cut_short || ledger.spent.work >= self.patience {
                self.is_over.store(true, Relaxed);
            }
        }
    }

    /// Ends the series, and gives the puzzles booked so far.
    pub fn close(&self) -> Vec<Generated> {
        let mut ledger = self.ledger();
        self.is_over.store(true, Relaxed);
        std::mem::take(&mut ledger.found)
    }

    fn ledger(&self) -> MutexGuard<'_, Ledger<S>> {
        self.ledger.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl<S: Shape> Ledger<S> {
    fn book(&mut self, trial: Trial<S>) {
        for mut found in trial.found {
            found.attempts += std::mem::take(&mut self.spent).attempts;
            self.found.push(found);
        }
        self.spent.attempts += trial.spent.attempts;
        self.spent.work += trial.spent.work;
        self.booked += 1;
    }
}
