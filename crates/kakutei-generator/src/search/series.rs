//! The trials of one family, which any threads may run in any order.
//!
//! They are counted in the order of their indexes, so the outcome is that of running them one by one.

use std::collections::BTreeMap;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::sync::{Mutex, MutexGuard, PoisonError};

use kakutei_core::{Random, Shape};

use super::trial::{Spent, Trial};
use crate::Generated;

pub struct Series {
    seed: u64,
    quota: usize,
    /// The work since the last find at which to give up.
    patience: u64,
    started: AtomicU64,
    is_over: AtomicBool,
    results: Mutex<Results>,
}

struct Results {
    found: Vec<Generated>,
    spent: Spent,
    counted: u64,
    /// Trials that finished before their turn, and whether each was cut short.
    early: BTreeMap<u64, (Vec<Generated>, Spent, bool)>,
}

impl Series {
    /// Carries on after a first trial that fell short.
    pub fn after<S: Shape>(mut first: Trial<S>, patience: u64) -> Self {
        let Trial { found, quota, spent, .. } = first;
        Self {
            seed: first.random.bits(),
            quota,
            patience,
            started: AtomicU64::new(0),
            is_over: AtomicBool::new(false),
            results: Mutex::new(Results { found, spent, counted: 0, early: BTreeMap::new() }),
        }
    }

    /// Whether it has its puzzles, has given up or was closed.
    pub fn is_over(&self) -> bool {
        self.is_over.load(Relaxed)
    }

    /// The next trial to run, with its index.
    pub fn start_trial<S: Shape>(&self, most_work: u64) -> (u64, Trial<S>) {
        let index = self.started.fetch_add(1, Relaxed);
        (index, Trial::new(Random::new(self.seed, index), self.quota, most_work))
    }

    /// Takes a trial's results. One that was cut short ends the series, as it might have found more.
    pub fn hand_in(&self, index: u64, found: Vec<Generated>, spent: Spent, is_cut_short: bool) {
        let results = &mut *self.results();
        results.early.insert(index, (found, spent, is_cut_short));
        while !self.is_over()
            && let Some((found, spent, is_cut_short)) = results.early.remove(&results.counted)
        {
            for mut found in found {
                found.attempts += std::mem::take(&mut results.spent).attempts;
                results.found.push(found);
            }
            results.spent.attempts += spent.attempts;
            results.spent.work += spent.work;
            results.counted += 1;
            let has_enough = results.found.len() >= self.quota;
            if has_enough || is_cut_short || results.spent.work >= self.patience {
                self.is_over.store(true, Relaxed);
            }
        }
    }

    /// Ends the series, and gives the puzzles counted so far.
    pub fn close(&self) -> Vec<Generated> {
        let mut results = self.results();
        self.is_over.store(true, Relaxed);
        std::mem::take(&mut results.found)
    }

    fn results(&self) -> MutexGuard<'_, Results> {
        self.results.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
