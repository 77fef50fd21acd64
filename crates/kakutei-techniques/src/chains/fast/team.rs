//! Shares the runs of a nested search among threads.
//!
//! Runs are cut short only where their hints would lose, so the winner does not depend on timing.

use std::sync::atomic::{AtomicU32, Ordering::Relaxed};
use std::sync::{Mutex, PoisonError};

use super::flat::FlatSearch;
use super::graph::Position;
use super::judge::Want;
use super::nested::NestedRunner;
use crate::Outcome;
use crate::chains::ChainRule;
use crate::watch::Watch;

#[derive(Default)]
pub(super) struct Team<const W: usize> {
    members: Vec<NestedRunner<W>>,
}

impl<const W: usize> Team<W> {
    /// Leaves the best hint with `search`'s judge. Up to `helpers` threads of the current rayon
    /// pool join in, if they are idle.
    pub fn search(
        &mut self,
        search: &mut FlatSearch<W>,
        base: &Position<W>,
        rule: ChainRule,
        helpers: usize,
        watch: &mut Watch,
    ) -> Result<(), Outcome> {
        search.judge.open(Want::Best);
        search.ledger.open(base, rule, base.alive);
        if self.members.len() <= helpers {
            self.members.resize_with(helpers + 1, NestedRunner::default);
        }
        let job = Job { base, rule, bound: AtomicU32::new(u32::MAX), search: Mutex::new(search) };
        let (leader, others) =
            self.members[..=helpers].split_first_mut().expect("there is a member");
        if others.is_empty() {
            return job.work(leader, watch);
        }
        let mut results = vec![Ok(()); helpers];
        let own = rayon::in_place_scope(|scope| {
            for (member, result) in others.iter_mut().zip(&mut results) {
                let (job, mut watch) = (&job, *watch);
                scope.spawn(move |_| *result = job.work(member, &mut watch));
            }
            job.work(leader, watch)
        });
        results.into_iter().fold(own, Result::and)
    }
}

struct Job<'a, const W: usize> {
    base: &'a Position<'a, W>,
    rule: ChainRule,
    /// The complexity of the best hint so far.
    bound: AtomicU32,
    search: Mutex<&'a mut FlatSearch<W>>,
}

impl<const W: usize> Job<'_, W> {
    fn work(&self, member: &mut NestedRunner<W>, watch: &mut Watch) -> Result<(), Outcome> {
        let mut finished = None;
        loop {
            finished = accelerated!(self.base.graph.backend, {
                let FlatSearch { ledger, judge, .. } =
                    &mut **self.search.lock().unwrap_or_else(PoisonError::into_inner);
                if let Some(seed) = finished {
                    std::mem::swap(ledger.slot(seed), &mut member.record);
                    ledger.submit(self.base, seed, judge);
                    self.bound.store(judge.bound().complexity(), Relaxed);
                }
                ledger.next_seed(self.base)
            });
            let Some(seed) = finished else { return Ok(()) };
            member.run(self.base, self.rule, seed, &|| self.bound.load(Relaxed), watch)?;
        }
    }
}
