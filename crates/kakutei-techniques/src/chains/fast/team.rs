//! Shares the runs of a dynamic search among threads.
//!
//! Runs are cut short only where their hints would lose, so the winner does not depend on timing.

use std::sync::atomic::{AtomicU32, Ordering::Relaxed};
use std::sync::{Mutex, PoisonError};

use super::flat::FlatSearch;
use super::graph::Position;
use super::judge::{Claim, Want};
use super::ledger::Ledger;
use super::nested::NestedRunner;
use super::record::Record;
use crate::Outcome;
use crate::chains::ChainRule;
use crate::watch::Watch;

#[derive(Default)]
pub(super) struct Team<const W: usize> {
    members: Vec<OwnLines<Member<W>>>,
}

/// Keeps what one thread writes out of the cache lines that others read.
#[derive(Default)]
#[repr(align(128))]
struct OwnLines<T>(T);

/// One thread's memory. Its records are lent to the ledger and come back after the search, so
/// that each is only ever written by one core.
#[derive(Default)]
struct Member<const W: usize> {
    runner: NestedRunner<W>,
    /// The seeds that it has taken in this search, and a record for each.
    seeds: Vec<Claim>,
    records: Vec<Box<Record<W>>>,
}

impl<const W: usize> Member<W> {
    /// Lends the record of a run to the ledger, or takes it back.
    #[inline(always)]
    fn exchange(&mut self, run: usize, ledger: &mut Ledger<W>) {
        std::mem::swap(ledger.slot(self.seeds[run]), &mut self.records[run]);
    }
}

/// The most seeds that a thread takes at once, and how many helpers a search can keep busy. A run
/// takes under a microsecond at level 0, a few at level 1, and tens or more above.
fn portions(rule: ChainRule) -> (usize, usize) {
    match rule {
        ChainRule::Dynamic(0) => (32, 3),
        ChainRule::Dynamic(1) => (16, 7),
        ChainRule::Dynamic(2) => (4, 31),
        ChainRule::Dynamic(3) => (2, 63),
        _ => (1, usize::MAX),
    }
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
        let size = 1 + helpers.min(portions(rule).1);
        self.members.resize_with(self.members.len().max(size), OwnLines::default);
        let members = &mut self.members[..size];
        let (bound, shared) = (AtomicU32::new(u32::MAX), OwnLines(Mutex::new(&mut *search)));
        let result = Job { base, rule, bound, search: shared }.share(members, watch);
        for OwnLines(member) in members {
            (0..member.seeds.len()).for_each(|run| member.exchange(run, &mut search.ledger));
            member.seeds.clear();
        }
        result
    }
}

struct Job<'a, const W: usize> {
    base: &'a Position<'a, W>,
    rule: ChainRule,
    /// The complexity of the best hint so far.
    bound: AtomicU32,
    search: OwnLines<Mutex<&'a mut FlatSearch<W>>>,
}

impl<const W: usize> Job<'_, W> {
    fn share(&self, members: &mut [OwnLines<Member<W>>], watch: &mut Watch) -> Result<(), Outcome> {
        let (OwnLines(leader), others) = members.split_first_mut().expect("there is a member");
        if others.is_empty() {
            return self.work(leader, watch);
        }
        let mut results = vec![Ok(()); others.len()];
        let own = rayon::in_place_scope(|scope| {
            for (OwnLines(member), result) in others.iter_mut().zip(&mut results) {
                let mut watch = *watch;
                scope.spawn(move |_| *result = self.work(member, &mut watch));
            }
            self.work(leader, watch)
        });
        results.into_iter().fold(own, Result::and)
    }

    fn work(&self, member: &mut Member<W>, watch: &mut Watch) -> Result<(), Outcome> {
        let mut finished = 0;
        loop {
            let first = member.seeds.len();
            self.trade(member, finished);
            let Member { runner, seeds, records } = member;
            if seeds.len() == first {
                return Ok(());
            }
            records.resize_with(records.len().max(seeds.len()), Box::default);
            for (&seed, record) in seeds.iter().zip(records).skip(first) {
                runner.run(self.base, (self.rule, seed), &self.bound, record, watch)?;
            }
            finished = first;
        }
    }

    /// Submits a member's runs from the `first` on, and gives it new seeds.
    fn trade(&self, member: &mut Member<W>, first: usize) {
        accelerated!(self.base.graph.backend, {
            let FlatSearch { ledger, judge, .. } =
                &mut **self.search.0.lock().unwrap_or_else(PoisonError::into_inner);
            for run in first..member.seeds.len() {
                member.exchange(run, ledger);
                ledger.submit(self.base, member.seeds[run], judge);
            }
            // Even a store of the same value would take the line from the other cores.
            if judge.bound().complexity() < self.bound.load(Relaxed) {
                self.bound.store(judge.bound().complexity(), Relaxed);
            }
            // The last portions are small, so that the threads finish together.
            for _ in 0..portions(self.rule).0.min(ledger.seeds_left().div_ceil(4)) {
                let Some(seed) = ledger.next_seed(self.base) else { break };
                member.seeds.push(seed);
            }
        })
    }
}
