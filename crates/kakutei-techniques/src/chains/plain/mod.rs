//! The chaining rules as SE defines them, with no shortcut.
//!
//! This is the oracle for the fast search, the source of proofs for explanations, and the search
//! for sets of techniques whose gaps break the fast one's assumptions.

mod batch;
mod branches;
mod hint;
mod links;
mod node;
mod run;
mod statics;

use kakutei_core::{CellSet, Shape};

use self::hint::Hint;
use super::ChainRule;
use crate::tableau::Tableau;
use crate::watch::Watch;
use crate::{Outcome, Step, TechniqueSet};

/// What an assumption costs here, in those of the fast search.
const ASSUMPTION_COST: usize = 32;

/// The rule's best allowed step among those that SE discovers while visiting `cells`.
pub(crate) fn best<S: Shape>(
    grid: &Tableau<S>,
    rule: ChainRule,
    cells: CellSet<S>,
    allowed: TechniqueSet,
    watch: &mut Watch,
) -> Result<Option<Step<S>>, Outcome> {
    let hints = sorted_hints(grid, rule, cells, watch)?;
    Ok(hints.iter().find(|hint| allowed.contains(hint.technique)).map(Hint::to_step))
}

fn sorted_hints<S: Shape>(
    grid: &Tableau<S>,
    rule: ChainRule,
    cells: CellSet<S>,
    watch: &mut Watch,
) -> Result<Vec<Hint<S>>, Outcome> {
    let mut hints = match rule {
        ChainRule::Static => statics::hints(grid, cells, watch)?,
        _ => branches::hints(grid, rule, cells, watch)?,
    };
    hints.sort_by_key(|hint| hint.rank);
    Ok(hints)
}
