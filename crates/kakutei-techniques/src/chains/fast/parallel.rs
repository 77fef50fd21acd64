//! Shares the runs of a dynamic search of level 1 or above among threads.
//!
//! Runs are cut short only where their hints would lose, so the winner does not depend on timing.

use std::sync::atomic::{AtomicU32, Ordering::Relaxed};
use std::sync::{Mutex, PoisonError};

use super::flat::FlatSearch;
use super::graph::Position;
use super::hints::{Keep, Lit};
use super::nested::NestedRunner;
use super::run::Run;
use super::run_cache::RunCache;
use crate::Outcome;
use crate::budget::Budget;
use crate::chains::rule::ChainRule;

#[derive(Default)]
pub(super) struct Workers<const W: usize> {
    workers: Vec<CachePadded<Worker<W>>>,
}

/// Avoids false sharing: what one thread writes gets cache lines of its own.
#[derive(Default)]
#[repr(align(128))]
struct CachePadded<T>(T);

/// One thread's memory.
#[derive(Default)]
struct Worker<const W: usize> {
    runner: NestedRunner<W>,
    /// The seeds that it is working on.
    seeds: Vec<Lit>,
    /// Their runs, borrowed from the cache, which meanwhile holds a spare for each.
    runs: Vec<Box<Run<W>>>,
}

impl<const W: usize> Worker<W> {
    /// Borrows a run from the cache, or gives it back.
    #[inline(always)]
    fn swap_run(&mut self, run: usize, cache: &mut RunCache<W>) {
        std::mem::swap(cache.slot(self.seeds[run]), &mut self.runs[run]);
    }
}

/// The most seeds that a thread takes at once, and how many helpers a search can keep busy. A run
/// takes a few microseconds at level 1, and tens or more above.
fn batch_limits(rule: ChainRule) -> (usize, usize) {
    match rule {
        ChainRule::Dynamic(1) => (16, 7),
        ChainRule::Dynamic(2) => (4, 31),
        ChainRule::Dynamic(3) => (2, 63),
        _ => (1, usize::MAX),
    }
}

impl<const W: usize> Workers<W> {
    /// Leaves the best hint in `search`, given a `bound` on its complexity. Up to `helpers` threads
    /// of the current rayon pool join in, if they are idle.
    pub fn search(
        &mut self,
        search: &mut FlatSearch<W>,
        base: &Position<W>,
        (rule, bound): (ChainRule, u32),
        helpers: usize,
        budget: &mut Budget,
    ) -> Result<(), Outcome> {
        search.hints.open(Keep::Best);
        search.cache.open(base, rule, base.alive);
        let size = 1 + helpers.min(batch_limits(rule).1);
        self.workers.resize_with(self.workers.len().max(size), CachePadded::default);
        let workers = &mut self.workers[..size];
        let (bound, shared) = (AtomicU32::new(bound), CachePadded(Mutex::new(&mut *search)));
        workers.iter_mut().for_each(|CachePadded(worker)| worker.seeds.clear());
        SharedSearch { base, rule, bound, search: shared }.share(workers, budget)
    }
}

struct SharedSearch<'a, const W: usize> {
    base: &'a Position<'a, W>,
    rule: ChainRule,
    /// The complexity of the best hint so far.
    bound: AtomicU32,
    search: CachePadded<Mutex<&'a mut FlatSearch<W>>>,
}

impl<const W: usize> SharedSearch<'_, W> {
    fn share(
        &self,
        workers: &mut [CachePadded<Worker<W>>],
        budget: &mut Budget,
    ) -> Result<(), Outcome> {
        let (CachePadded(leader), others) = workers.split_first_mut().expect("there is a worker");
        if cfg!(kakutei_small) || others.is_empty() {
            return self.work(leader, budget);
        }
        let mut results = vec![Ok(()); others.len()];
        let own = rayon::in_place_scope(|scope| {
            for (CachePadded(worker), result) in others.iter_mut().zip(&mut results) {
                let mut budget = *budget;
                scope.spawn(move |_| *result = self.work(worker, &mut budget));
            }
            self.work(leader, budget)
        });
        results.into_iter().fold(own, Result::and)
    }

    fn work(&self, worker: &mut Worker<W>, budget: &mut Budget) -> Result<(), Outcome> {
        loop {
            self.submit_and_refill(worker);
            let Worker { runner, seeds, runs } = worker;
            if seeds.is_empty() {
                return Ok(());
            }
            for (&seed, run) in seeds.iter().zip(runs) {
                runner.run(self.base, (self.rule, seed), &self.bound, run, budget)?;
            }
        }
    }

    /// Submits a worker's runs, and gives it new seeds.
    fn submit_and_refill(&self, worker: &mut Worker<W>) {
        worker.runs.resize_with(worker.runs.len().max(batch_limits(self.rule).0), Box::default);
        accelerated!(self.base.graph.backend, {
            let FlatSearch { cache, hints, .. } =
                &mut **self.search.0.lock().unwrap_or_else(PoisonError::into_inner);
            for run in 0..worker.seeds.len() {
                worker.swap_run(run, cache);
                cache.submit(self.base, worker.seeds[run], hints);
            }
            // Even a store of the same value would invalidate the other cores' cache line.
            if hints.bound().complexity() < self.bound.load(Relaxed) {
                self.bound.store(hints.bound().complexity(), Relaxed);
            }
            worker.seeds.clear();
            // The last batches are small, so that the threads finish together.
            for run in 0..batch_limits(self.rule).0.min(cache.seeds_left().div_ceil(4)) {
                let Some(seed) = cache.next_seed(self.base) else { break };
                worker.seeds.push(seed);
                worker.swap_run(run, cache);
            }
        })
    }
}
