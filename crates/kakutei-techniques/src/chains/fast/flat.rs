//! The rules whose runs take no batches: static chains, Nishio, multiple and dynamic level 0.
//! They serve both for whole steps and inside nested runs.

use super::evidence::Evidence;
use super::graph::{PerConstraint, Position};
use super::judge::{Hint, Judge, Want};
use super::ledger::Ledger;
use super::runner::Runner;
use super::set::Set;
use super::statics::Statics;
use crate::Outcome;
use crate::bits::ones;
use crate::chains::ChainRule;
use crate::watch::Watch;

#[derive(Default)]
pub(super) struct FlatSearch<const W: usize> {
    pub judge: Judge<W>,
    pub ledger: Ledger<W>,
    statics: Statics<W>,
    runner: Runner<W>,
    /// Nishio's view of the grid, kept to spare an allocation.
    house_masks: Option<PerConstraint<u16>>,
}

impl<const W: usize> FlatSearch<W> {
    /// Leaves a rule's hints with the judge. Multiple chains must directly follow a fruitless
    /// static search of the same position, or a Nishio that did.
    pub fn search(
        &mut self,
        base: &Position<W>,
        rule: ChainRule,
        want: Want,
        watch: &mut Watch,
    ) -> Result<(), Outcome> {
        watch.spend(base.alive.len().into())?;
        self.judge.open(want);
        match rule {
            ChainRule::Static => self.statics.search(base, &mut self.judge),
            ChainRule::Multiple => {
                let seeds = self.statics.seeds_for_multiple(base);
                self.run_all::<false>(base, rule, seeds);
            }
            _ => self.run_all::<true>(base, rule, base.alive),
        }
        Ok(())
    }

    /// Leaves the best Nishio of some digits with the judge: dynamic runs that see one digit and
    /// no cells.
    pub fn nishio(
        &mut self,
        base: &Position<W>,
        digits: u16,
        watch: &mut Watch,
    ) -> Result<(), Outcome> {
        self.judge.open(Want::Best);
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
            watch.spend(alive.len().into())?;
            self.run_all::<true>(
                &Position { graph, masks: &masks, alive },
                ChainRule::Nishio,
                alive,
            );
        }
        self.house_masks = Some(masks);
        Ok(())
    }

    fn run_all<const DELETES: bool>(&mut self, base: &Position<W>, rule: ChainRule, seeds: Set<W>) {
        accelerated!(base.graph.backend, {
            self.ledger.open(base, rule, seeds);
            while let Some(seed) = self.ledger.next_seed(base) {
                let bound = self.judge.bound().complexity();
                self.runner.run::<DELETES>(base, seed, bound, self.ledger.slot(seed));
                self.ledger.submit(base, seed, &mut self.judge);
            }
        })
    }

    /// The evidence for a hint of the latest search.
    #[inline(always)]
    pub fn evidence(&mut self, base: &Position<W>, rule: ChainRule, hint: &Hint) -> Evidence<W> {
        match rule {
            ChainRule::Static => self.statics.evidence(base, hint),
            _ => self.ledger.evidence(base, hint),
        }
    }
}
