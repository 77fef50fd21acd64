//! The rules built on chains of implications.
//!
//! They exist twice. [`plain`] states them directly and builds proofs; [`fast`] finds the same
//! steps without proofs, and tests hold it to the former.

mod fast;
mod plain;
mod rank;
mod rule;
#[cfg(test)]
mod tests;

use kakutei_core::{CellSet, DigitSet, Shape};

pub(crate) use self::fast::Chains;
use self::fast::Query;
pub(crate) use self::rank::unrounded_rating;
pub(crate) use self::rule::ChainRule;
use crate::tableau::Tableau;
use crate::watch::Watch;
use crate::{Outcome, RateOptions, Step};

/// Finds the chain steps of one rating.
pub(crate) struct ChainFinder<'a> {
    pub memory: &'a mut Chains,
    pub options: &'a RateOptions,
    pub watch: Watch<'a>,
    /// Whether steps must carry their proofs.
    pub proves: bool,
}

impl ChainFinder<'_> {
    /// The rule's best step, given the digits that have changed since it last had none.
    pub fn best<S: Shape>(
        &mut self,
        grid: &Tableau<S>,
        rule: ChainRule,
        changed: DigitSet,
    ) -> Result<Option<Step<S>>, Outcome> {
        let (options, allowed) = (self.options, self.options.techniques);
        let query = Query { grid, rule, changed, options };
        if !query.is_supported() {
            return plain::best(grid, rule, CellSet::full(), allowed, &mut self.watch);
        }
        match self.memory.best(query, &mut self.watch)? {
            Some((step, origin)) if self.proves => {
                let watch = &mut self.watch.unbudgeted();
                let proved = plain::best(grid, rule, origin.into(), allowed, watch)?;
                let gist = |step: &Step<S>| (step.technique, step.effect, step.complexity);
                debug_assert_eq!(proved.as_ref().map(gist), Some(gist(&step)));
                Ok(proved)
            }
            found => Ok(found.map(|(step, _)| step)),
        }
    }
}
