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
use crate::chains::rank::Kind;
use crate::chains::rule::ChainRule;
use crate::dialect::Dialect;

/// That of the shortest chain.
const LEAST_COMPLEXITY: u32 = 4;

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
                let least = self.add_inner_batch(base, *inner, run, budget)?;
                is_thorough &= self.inner.get_or_insert_default().hints.barred.is_empty();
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
        Ok(())
    }

    /// Whether this stall or a later one may have an inner hint that, with any that it rests on, is
    /// no more complex than `room`.
    fn may_fit(&mut self, base: &Position<W>, rule: ChainRule, room: u32) -> bool {
        let statics = &mut self.inner.get_or_insert_default().statics;
        // A later static hint either holds already, or descends from one that does.
        rule.inner_rules() != [ChainRule::Static]
            || statics.find_conflicts(&self.runner.working(base), room as usize / 2)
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
        self.inner.get_or_insert_default().hints.barred.clear();
        loop {
            let inner = self.inner.get_or_insert_default();
            inner.search(&self.runner.working(base), rule, Keep::BestPerVictim, budget)?;
            if accelerated!(base.graph.backend, { self.weigh_batch(base, rule, run) }) {
                break;
            }
        }
        Ok(accelerated!(base.graph.backend, {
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

    /// Fills `self.batch` from the latest inner search, best hint first, and says whether it stands.
    ///
    /// A hint that holds in the base grid is dropped, and so are all others that remove the same
    /// candidates. Those sets are then barred, and the search must be made again.
    #[inline(always)]
    fn weigh_batch(&mut self, base: &Position<W>, rule: ChainRule, run: &Run<W>) -> bool {
        let (working, lost) = (self.runner.working(base), self.runner.lost(base));
        let inner = self.inner.get_or_insert_default();
        self.order.clear();
        self.order.extend(inner.hints.victims().iter());
        self.order.sort_unstable_by_key(|&victim| (inner.hints.owner(victim).order(), victim));
        if base.graph.dialect == Dialect::Sukaku {
            sort_cycles_by_bucket(base, inner, &mut self.order);
        }
        let barred = inner.hints.barred.len();
        self.batch.clear();
        for &victim in &self.order {
            let owner = *inner.hints.owner(victim);
            let removal = match self.batch.last() {
                Some(last) if inner.hints.owner(last.victim).order() == owner.order() => {
                    Removal { victim, ..*last }
                }
                _ => {
                    let summary = inner.summary(&working, rule, &owner);
                    if !summary.premises.meets(lost) {
                        let victims = inner.victims_of(&working, &owner);
                        inner.hints.barred.push(victims);
                    }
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
        inner.hints.barred.len() == barred
    }
}

/// Puts each cycle's victims, which are side by side, in Sukaku Explainer's order.
fn sort_cycles_by_bucket<const W: usize>(
    base: &Position<W>,
    search: &FlatSearch<W>,
    victims: &mut [Id],
) {
    let owner = |victim: Id| search.hints.owner(victim);
    for own in victims.chunk_by_mut(|&a, &b| owner(a).order() == owner(b).order()) {
        let hint = owner(own[0]);
        if matches!(hint.kind, Kind::Cycle(_)) {
            own.sort_unstable_by_key(|&id| {
                (search.statics.cycles.place_of(base.graph, hint, id), id)
            });
        }
    }
}
