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
pub(crate) use self::fast::set::{Id, IdTable, Set};
use self::fast::{Answer, Query};
pub(crate) use self::plain::list;
pub use self::rule::ChainRule;
use crate::budget::Budget;
use crate::dialect::Dialect;
use crate::index::CandidateIndex;
use crate::{Outcome, RateOptions, Step, TechniqueSet};

/// Finds the chain steps of one rating.
pub(crate) struct ChainFinder<'a> {
    pub memory: &'a mut Chains,
    pub options: &'a RateOptions,
    pub dialect: Dialect,
    pub budget: Budget<'a>,
    /// Whether steps must carry their proofs.
    pub proves: bool,
}

impl ChainFinder<'_> {
    /// Must be called before the first search of each position.
    pub fn forget_grid(&mut self) {
        self.memory.forget_grid();
    }

    /// Whether singles and forcing chains of at most this many strong links are known to fill the
    /// grid, which must have no single. Within a puzzle, `links` must never fall.
    pub fn can_fill<S: Shape>(&mut self, grid: &CandidateIndex<S>, links: usize) -> bool {
        let (rule, changed) = (ChainRule::Static, DigitSet::EMPTY);
        let query = Query { grid, rule, dialect: self.dialect, changed, options: self.options };
        self.memory.can_fill(query, links)
    }

    /// The rule's best step, given the digits that have changed since it last had none.
    /// Of the `allowed` techniques, those of other rules must just have found nothing.
    pub fn best<S: Shape>(
        &mut self,
        grid: &CandidateIndex<S>,
        rule: ChainRule,
        changed: DigitSet,
        allowed: TechniqueSet,
    ) -> Result<Option<Step<S>>, Outcome> {
        let (dialect, options) =
            (self.dialect, &RateOptions { techniques: allowed, ..*self.options });
        let query = Query { grid, rule, dialect, changed, options };
        match self.memory.best(query, &mut self.budget)? {
            Answer::Step(step, origin) if self.proves => {
                let budget = &mut self.budget.unlimited();
                let proved = plain::best(grid, (rule, dialect), origin.into(), allowed, budget)?;
                let gist = |step: &Step<S>| (step.technique, step.effect, step.complexity);
                debug_assert_eq!(proved.as_ref().map(gist), Some(gist(&step)));
                Ok(proved)
            }
            Answer::Step(step, _) => Ok(Some(step)),
            Answer::NoStep => Ok(None),
            Answer::Unknown => {
                plain::best(grid, (rule, dialect), CellSet::full(), allowed, &mut self.budget)
            }
        }
    }
}
