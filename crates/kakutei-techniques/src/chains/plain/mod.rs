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
use crate::costs::Costs;
use crate::dialect::Dialect;
use crate::index::CandidateIndex;
use crate::scale::listing::Listing;
use crate::sort::ascending;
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

/// Lists the rule's allowed steps, the best first. Tells whether it has any, new or not.
pub(crate) fn list<S: Shape>(
    grid: &CandidateIndex<S>,
    rule: (ChainRule, Dialect),
    allowed: TechniqueSet,
    costs: &Costs,
    budget: &mut Budget,
    listing: &mut Listing<S>,
) -> Result<bool, Outcome> {
    let mut hints = batch::hints(grid, rule, CellSet::full(), budget)?;
    hints.retain(|hint| allowed.contains(hint.technique));
    for hint in ascending(hints.iter().map(|hint| hint.rank)).map(|index| &hints[index]) {
        if listing.is_new(&hint.effect) {
            let mut step = hint.to_step();
            costs.price(&mut step);
            costs.price_proof(&mut step);
            listing.add(step);
        }
    }
    Ok(!hints.is_empty())
}
