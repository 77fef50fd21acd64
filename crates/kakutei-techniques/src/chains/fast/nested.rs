//! Dynamic runs of any level. From level 1 up they take batches.

use std::sync::atomic::{AtomicU32, Ordering::Relaxed};

use super::graph::Position;
use super::hints::Lit;
use super::inner::{Finding, InnerSearch};
use super::patterns::Patterns;
use super::run::{Origin, Run};
use super::runner::Runner;
use crate::Outcome;
use crate::budget::Budget;
use crate::chains::rule::ChainRule;

/// That of the shortest chain.
const LEAST_COMPLEXITY: u32 = 4;

/// One thread's memory for such runs.
#[derive(Default)]
pub(super) struct NestedRunner<const W: usize> {
    runner: Runner<W>,
    patterns: Patterns<W>,
    inner: Option<Box<InnerSearch<W>>>,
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
        if self.extends_nothing(base, (rule, seed), run, budget)? {
            run.origin = Some(Origin::new(base, rule, seed));
            return Ok(());
        }
        self.runner.start(base, seed, run);
        self.patterns.start();
        // The least complexity of any node yet to come.
        let mut floor = 0;
        // Whether the latest stall has removed all that its inner rules can refute.
        let mut is_thorough = true;
        'stalls: while floor + 2 <= bound.load(Relaxed)
            && self.exhaust_patterns(base, rule, bound.load(Relaxed), run)
        {
            if base.graph.may_have_inner_hints {
                // An outer hint also counts a parent, the victim and two nodes at its other end.
                let room = bound.load(Relaxed).saturating_sub(4);
                // With no room for any inner hint, all runs are as good as complete here.
                is_thorough = room < LEAST_COMPLEXITY;
                if is_thorough || !self.may_fit(base, rule, room) {
                    break;
                }
            }
            // No chain starts from a cell's only candidate, although a cycle can remove it.
            is_thorough = !base.graph.has_naked_single || rule.inner_rules().is_empty();
            for inner in rule.inner_rules() {
                let (least, is_all) = self.add_inner_batch(base, *inner, run, budget)?;
                is_thorough &= is_all;
                if let Some(least) = least {
                    // The last rule has listed all it can, so later nodes descend from its batch.
                    if is_thorough && Some(inner) == rule.inner_rules().last() {
                        floor = least;
                    }
                    continue 'stalls;
                }
            }
            break;
        }
        self.runner.finish(base, run);
        run.is_complete &= is_thorough;
        let is_reusable = run.is_complete && !base.graph.may_have_inner_hints;
        run.origin = is_reusable.then(|| Origin::new(base, rule, seed));
        Ok(())
    }

    /// Whether `run` is the seed's complete run of the level before, and this level adds nothing.
    fn extends_nothing(
        &mut self,
        base: &Position<W>,
        (rule, seed): (ChainRule, Lit),
        run: &Run<W>,
        budget: &mut Budget,
    ) -> Result<bool, Outcome> {
        let (before, added) = match rule {
            ChainRule::Dynamic(2) => (ChainRule::Dynamic(1), ChainRule::Static),
            ChainRule::Dynamic(3) => (ChainRule::Dynamic(2), ChainRule::Multiple),
            _ => return Ok(false),
        };
        let is_usual = !base.graph.may_have_inner_hints && !base.graph.has_naked_single;
        if !is_usual
            || !budget.is_unlimited()
            || run.origin != Some(Origin::new(base, before, seed))
        {
            return Ok(false);
        }
        accelerated!(base.graph.backend, { self.runner.restore(base, run) });
        let stall = (&self.runner.working(base), self.runner.lost(base));
        let (batch, is_all) = self.inner.get_or_insert_default().batch(stall, added, budget)?;
        Ok(batch.is_empty() && is_all)
    }

    /// Whether this stall or a later one may have an inner hint that, with any that it rests on, is
    /// no more complex than `room`.
    fn may_fit(&mut self, base: &Position<W>, rule: ChainRule, room: u32) -> bool {
        let inner = self.inner.get_or_insert_default();
        // A later static hint either holds already, or descends from one that does.
        rule.inner_rules() != [ChainRule::Static]
            || inner.has_static_chain(&self.runner.working(base), room as usize / 2)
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

    /// Lists what an inner rule removes. Returns the least complexity among the new nodes, and
    /// whether they are all that the rule can refute.
    fn add_inner_batch(
        &mut self,
        base: &Position<W>,
        rule: ChainRule,
        run: &mut Run<W>,
        budget: &mut Budget,
    ) -> Result<(Option<u32>, bool), Outcome> {
        let (working, lost) = (self.runner.working(base), self.runner.lost(base));
        let inner = self.inner.get_or_insert_default();
        let (batch, is_all) = inner.batch((&working, lost), rule, budget)?;
        let mut least = None;
        accelerated!(base.graph.backend, {
            for &Finding { victim, hint, premises } in batch {
                let ancestry = self.runner.ancestry_of(premises & lost, run);
                self.runner.list_off(victim, ancestry);
                run.nesting.add(victim, hint);
                let own = u32::from(ancestry.len()) + 1 + hint.complexity;
                if least.is_none_or(|least| own < least) {
                    self.counted.clear();
                    let total = own + run.nesting.complexity(ancestry, &mut self.counted);
                    least = Some(least.map_or(total, |least: u32| least.min(total)));
                }
            }
        });
        Ok((least, is_all))
    }
}
