//! Denis Berthier's trial-and-error classification: depth, B and BxB. See `docs/trial.md`.
//!
//! The scale has no steps. A removal never spoils another, so every search may take them in the
//! order that is cheapest, and a stronger method carries on from where a weaker one stuck.

mod backdoor;
mod braids;
mod classifier;
mod graph;
mod lanes;
mod position;
mod rate;
mod singles;
#[cfg(test)]
mod tests;
mod trials;

use std::sync::LazyLock;

use kakutei_core::Nine;

pub use self::backdoor::backdoor_size;
use self::rate::{Wanted, braid_limit, rate};
use super::definition::Definition;
use super::engine::{Engine, Job};
use crate::{Assessment, Outcome, RateOptions, Scale, ScaleColumn, Total, Value, ValueKind};

impl Scale {
    /// Berthier's trial-and-error depth, with B up to depth 1 and BxB at depth 2.
    ///
    /// ```
    /// use kakutei_core::{Board, Grid, Stop};
    /// use kakutei_techniques::{RateOptions, Rater, Scale};
    ///
    /// let puzzle: Grid =
    ///     "4.....27.....5.6...7.6..4.1.17..8.......6.......3..82.6.3..7.8...5.2.....29.....7".parse()?;
    /// let mut rater = Rater::new(RateOptions::default().with_scale(Scale::TRIAL));
    /// let found = rater.rate(&Board::new(&puzzle), Stop::NEVER);
    /// assert_eq!((found.te_depth, found.b, found.bxb), (Some(1), Some(2), None));
    /// # Ok::<(), kakutei_core::ParseError>(())
    /// ```
    pub const TRIAL: Self = Self(|| &TRIAL);

    /// Berthier's trial-and-error depth alone.
    pub const TRIAL_DEPTH: Self = Self(|| &TRIAL_DEPTH);
}

const COLUMNS: [ScaleColumn; 3] = [
    ScaleColumn::new("te_depth", ValueKind::Integer, |found| integer(found.te_depth)),
    ScaleColumn::new("b", ValueKind::Integer, |found| integer(found.b)),
    ScaleColumn::new("bxb", ValueKind::Integer, |found| integer(found.bxb)),
];

static TRIAL: LazyLock<Definition> = LazyLock::new(|| {
    let about = "Berthier's trial-and-error depth, B and BxB";
    Definition::with_engine("trial", about, Total::None, Vec::new(), COLUMNS.into(), || {
        Box::new(Wanted::DepthAndBraids)
    })
});

static TRIAL_DEPTH: LazyLock<Definition> = LazyLock::new(|| {
    let about = "Berthier's trial-and-error depth alone";
    Definition::with_engine("trial-depth", about, Total::None, Vec::new(), vec![COLUMNS[0]], || {
        Box::new(Wanted::Depth)
    })
});

fn integer(value: Option<u8>) -> Option<Value> {
    value.map(|value| Value::Integer(value.into()))
}

impl Engine<Nine> for Wanted {
    fn rate(&mut self, job: Job<Nine>) -> Assessment {
        rate(job.board, *self, job.options, job.stop)
    }
}

/// The reason for a rating that found its depth, and then reached the limit on braids.
pub(crate) fn past_braid_limit(found: &Assessment, options: &RateOptions) -> Option<String> {
    let depth = found.te_depth.filter(|_| found.outcome == Outcome::AboveLimit)?;
    let rating = if depth == 1 { "B" } else { "BxB" };
    Some(format!("{rating} is above {}; raise --max-braid", braid_limit(options)))
}
