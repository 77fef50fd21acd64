//! Dynamic runs of any level. From level 1 up they take batches.

use std::sync::atomic::{AtomicU32, Ordering::Relaxed};

use super::flat::FlatSearch;
use super::graph::Position;
use super::hints::{Keep, Lit};
use super::patterns::Patterns;
use super::run::{InnerHint, Run};
use super::runner::Runner;
use super::set::{Id, Set};
use crate::Outcome;
use crate::budget::Budget;
use crate::chains::rule::ChainRule;

/// A candidate that an inner hint removes.
struct Removal<const W: usize> {
    victim: Id,
    hint: InnerHint,
    /// Of the hint's parents.
    ancestry: Set<W>,
}

/// One thread's memory for such runs.
#[derive(Default)]
pub(super) struct NestedRunner<const W: usize> {
    runner: Runner<W>,
    patterns: Patterns<W>,
    inner: Option<Box<FlatSearch<W>>>,
    order: Vec<Id>,
    batch: Vec<Removal<W>>,
    counted: Vec<u64>,
}

impl<const W: usize> NestedRunner<W> {
    /// Makes a seed's run, as far as it can bear on hints no more complex than
    /// `bound`, which may fall meanwhile.
    pub fn run(
        &mut self,
        base: &Position<W>,
        (rule, seed): (ChainRule, Lit),
        bound: &AtomicU32,
        run: &mut Run<W>,
        budget: &mut Budget,
    ) -> Result<(), Outcome> {
        budget.spend(1)?;
        self.runner.start(base, seed, run);
        self.patterns.start();
        // The least complexity of any node yet to come.
        let mut floor = 0;
        'stalls: while floor + 2 <= bound.load(Relaxed)
            && self.exhaust_patterns(base, rule, bound.load(Relaxed), run)
        {
            for inner in rule.inner_rules() {
                if let Some(least) = self.add_inner_batch(base, *inner, run, budget)? {
                    // The last rule has listed all it can, so later nodes descend from its batch.
                    if Some(inner) == rule.inner_rules().last() {
                        floor = least;
                    }
                    continue 'stalls;
                }
            }
            break;
        }
        self.runner.finish(base, run);
        Ok(())
    }

    /// Goes on until the patterns yield nothing, and says whether that came before any clash.
    fn exhaust_patterns(
        &mut self,
        base: &Position<W>,
        rule: ChainRule,
        bound: u32,
        run: &mut Run<W>,
    ) -> bool {
        // A later batch can start from light nodes, however heavy the waiting ones are.
        let bound = if rule.uses_patterns() { u32::MAX } else { bound };
        accelerated!(base.graph.backend, {
            loop {
                self.runner.propagate::<true>(base, bound, run);
                if run.clash.is_some() {
                    break false;
                }
                if !rule.uses_patterns() || !self.patterns.add_batch(base, &mut self.runner, run) {
                    break true;
                }
            }
        })
    }

    /// Lists what an inner rule removes, and returns the least complexity among the new nodes.
    fn add_inner_batch(
        &mut self,
        base: &Position<W>,
        rule: ChainRule,
        run: &mut Run<W>,
        budget: &mut Budget,
    ) -> Result<Option<u32>, Outcome> {
        self.inner.get_or_insert_default().search(
            &self.runner.working(base),
            rule,
            Keep::BestPerVictim,
            budget,
        )?;
        Ok(accelerated!(base.graph.backend, {
            self.weigh_batch(base, rule, run);
            let mut least = None;
            for &Removal { victim, hint, ancestry } in &self.batch {
                self.runner.list_off(victim, ancestry);
                run.nesting.add(victim, hint);
                let own = u32::from(ancestry.len()) + 1 + hint.complexity;
                if least.is_none_or(|least| own < least) {
                    self.counted.clear();
                    let total = own + run.nesting.complexity(ancestry, &mut self.counted);
                    least = Some(least.map_or(total, |least: u32| least.min(total)));
                }
            }
            least
        }))
    }

    /// Fills `self.batch` from the latest inner search, best hint first.
    #[inline(always)]
    fn weigh_batch(&mut self, base: &Position<W>, rule: ChainRule, run: &Run<W>) {
        let (working, lost) = (self.runner.working(base), self.runner.lost(base));
        let inner = self.inner.get_or_insert_default();
        self.order.clear();
        self.order.extend(inner.hints.victims().iter());
        self.order.sort_unstable_by_key(|&victim| (inner.hints.owner(victim).order(), victim));
        self.batch.clear();
        for &victim in &self.order {
            let owner = *inner.hints.owner(victim);
            let removal = match self.batch.last() {
                Some(last) if inner.hints.owner(last.victim).order() == owner.order() => {
                    Removal { victim, ..*last }
                }
                _ => {
                    let summary = inner.summary(&working, rule, &owner);
                    debug_assert!(
                        summary.premises.meets(lost),
                        "an earlier rule would have used it"
                    );
                    let hint = InnerHint {
                        identity: summary.identity,
                        complexity: owner.rank.complexity(),
                    };
                    Removal {
                        victim,
                        hint,
                        ancestry: self.runner.ancestry_of(summary.premises & lost, run),
                    }
                }
            };
            self.batch.push(removal);
        }
    }
}
