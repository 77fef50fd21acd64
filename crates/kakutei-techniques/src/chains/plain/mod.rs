//! The chaining rules as SE defines them, with no shortcut.
//!
//! This is the oracle for the fast search, the source of proofs for explanations, and the search
//! for the levels past 4, which no known puzzle needs.

mod batch;
mod branches;
mod hint;
mod links;
mod run;
mod statics;

use kakutei_core::{CellSet, Shape};

use super::rule::ChainRule;
use crate::budget::Budget;
use crate::dialect::Dialect;
use crate::index::CandidateIndex;
use crate::{Outcome, Step, TechniqueSet};

/// The rule's best allowed step among those that SE discovers while visiting `cells`.
pub(crate) fn best<S: Shape>(
    grid: &CandidateIndex<S>,
    rule: (ChainRule, Dialect),
    cells: CellSet<S>,
    allowed: TechniqueSet,
    budget: &mut Budget,
) -> Result<Option<Step<S>>, Outcome> {
    let hints = batch::hints(grid, rule, cells, budget)?;
    let allowed = hints.iter().filter(|hint| allowed.contains(hint.technique));
    Ok(allowed.min_by_key(|hint| hint.rank).map(|hint| hint.to_step()))
}
