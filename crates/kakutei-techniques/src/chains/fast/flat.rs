//! The rules whose runs take no batches: static chains, Nishio, multiple and dynamic level 0.
//! They serve both for whole steps and inside nested runs.

use super::graph::{PerConstraint, Position};
use super::hints::{BestHints, Hint, Keep};
use super::run::Origin;
use super::run_cache::RunCache;
use super::runner::Runner;
use super::set::Set;
use super::statics::Statics;
use super::summary::ProofSummary;
use crate::Outcome;
use crate::bits::ones;
use crate::budget::Budget;
use crate::chains::rank::Kind;
use crate::chains::rule::ChainRule;

#[derive(Default)]
pub(super) struct FlatSearch<const W: usize> {
    pub hints: BestHints<W>,
    pub cache: RunCache<W>,
    /// The runs of [`FlatSearch::dynamic`], which other searches must not overwrite.
    lasting: RunCache<W>,
    pub statics: Statics<W>,
    runner: Runner<W>,
    /// Nishio's view of the grid, kept to spare an allocation.
    house_masks: Option<PerConstraint<u16>>,
}

impl<const W: usize> FlatSearch<W> {
    /// Fills `self.hints` for a rule. Multiple chains need all the position's conflicts, as a static
    /// search leaves them if it has no bound.
    pub fn search(
        &mut self,
        base: &Position<W>,
        rule: ChainRule,
        keep: Keep,
        budget: &mut Budget,
    ) -> Result<(), Outcome> {
        budget.spend(base.alive.len().into())?;
        self.hints.open(keep);
        match rule {
            ChainRule::Static => self.statics.search(base, &mut self.hints),
            ChainRule::Multiple => {
                let seeds = self.statics.seeds_for_multiple(base, self.hints.wants_only_least());
                self.run_all::<false>(base, rule, seeds);
            }
            _ => self.run_all::<true>(base, rule, base.alive),
        }
        Ok(())
    }

    /// Finds the best hint of level 0. Most runs of the step before still hold, and are kept.
    pub fn dynamic(&mut self, base: &Position<W>, budget: &mut Budget) -> Result<(), Outcome> {
        budget.spend(base.alive.len().into())?;
        self.hints.open(Keep::Best);
        let (cache, rule) = (&mut self.lasting, ChainRule::Dynamic(0));
        accelerated!(base.graph.backend, {
            cache.open(base, rule, base.alive);
            cache.favour_known_runs(base);
            while let Some(seed) = cache.next_seed(base) {
                let (bound, run) = (self.hints.bound().complexity(), cache.slot(seed));
                if run.reach < bound || !run.carry_over(base) {
                    self.runner.run::<true>(base, seed, bound, run);
                    run.origin = Some(Origin::new(base, rule, seed));
                }
                cache.submit(base, seed, &mut self.hints);
            }
        });
        Ok(())
    }

    /// Finds the best Nishio of some digits, by dynamic runs that see one digit and no cells.
    /// Only the runs of `seeds` can clash.
    pub fn nishio(
        &mut self,
        base: &Position<W>,
        digits: u16,
        seeds: Set<W>,
        budget: &mut Budget,
    ) -> Result<(), Outcome> {
        self.hints.open(Keep::Best);
        let graph = base.graph;
        let mut masks = self.house_masks.take().unwrap_or_default();
        masks
            .first_mut(graph.constraint_count())
            .copy_from_slice(base.masks.first(graph.constraint_count()));
        masks.first_mut(graph.cell_count().into()).fill(0);
        for digit in ones(digits) {
            let in_box =
                |number| graph.members[graph.cell_count() + number * graph.side + digit as u16];
            let alive = (0..graph.side).fold(Set::EMPTY, |alive, number| alive | in_box(number));
            let alive = alive & base.alive;
            budget.spend(alive.len().into())?;
            let position = Position { graph, masks: &masks, alive };
            self.run_all::<true>(&position, ChainRule::Nishio, alive & seeds);
        }
        self.house_masks = Some(masks);
        Ok(())
    }

    fn run_all<const DELETES: bool>(&mut self, base: &Position<W>, rule: ChainRule, seeds: Set<W>) {
        accelerated!(base.graph.backend, {
            self.cache.open(base, rule, seeds);
            while let Some(seed) = self.cache.next_seed(base) {
                let bound = self.hints.bound().complexity();
                self.runner.run::<DELETES>(base, seed, bound, self.cache.slot(seed));
                self.cache.submit(base, seed, &mut self.hints);
            }
        })
    }

    /// All that a hint of the latest search removes.
    pub fn victims_of(&self, base: &Position<W>, hint: &Hint) -> Set<W> {
        match hint.kind {
            Kind::Cycle(_) => self.statics.cycles.victims(hint),
            _ => base.removed_by(hint.conclusion.id, hint.conclusion.on),
        }
    }

    /// The proof summary of a hint of the latest search.
    #[inline(always)]
    pub fn summary(&mut self, base: &Position<W>, rule: ChainRule, hint: &Hint) -> ProofSummary<W> {
        match rule {
            ChainRule::Static => self.statics.summary(base, hint),
            _ => self.cache.summary(base, hint),
        }
    }
}
