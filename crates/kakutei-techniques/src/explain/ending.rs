//! How a walkthrough ends.

use super::Contradiction;
use crate::{Outcome, Status};

/// Why a walkthrough has no more steps.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Ending {
    /// The grid is full.
    Solved,
    /// Only one step was asked for.
    Hint,
    /// No allowed technique applies.
    Stuck,
    /// The position breaks the rules.
    Contradiction(Contradiction),
    /// A search used up its work budget.
    OutOfBudget,
    /// The caller asked to stop.
    Stopped,
    /// The scale has no steps for this puzzle.
    Unsupported,
    /// The player has made [mistakes](super::Walkthrough::mistakes).
    Mistakes,
}

impl Ending {
    /// The name, in lower case with hyphens.
    pub const fn name(&self) -> &'static str {
        match self {
            Self::Solved => "solved",
            Self::Hint => "hint",
            Self::Stuck => "stuck",
            Self::Contradiction(_) => "contradiction",
            Self::OutOfBudget => "out-of-budget",
            Self::Stopped => "stopped",
            Self::Unsupported => "unsupported",
            Self::Mistakes => "mistakes",
        }
    }

    pub(super) fn after(outcome: Outcome) -> Self {
        match outcome {
            Outcome::Solved => Self::Solved,
            Outcome::Stuck | Outcome::AboveLimit | Outcome::NoGem => Self::Stuck,
            Outcome::OutOfBudget => Self::OutOfBudget,
            Outcome::Stopped => Self::Stopped,
            Outcome::Unsupported => Self::Unsupported,
        }
    }

    /// The status of a puzzle with one solution that ends like this.
    pub(super) fn status(&self) -> Status {
        match self {
            Self::Solved | Self::Hint | Self::Mistakes => Status::Ok,
            Self::Stuck => Status::AboveLimit,
            Self::Contradiction(_) => Status::NoSolution,
            Self::OutOfBudget => Status::OutOfBudget,
            Self::Stopped => Status::Timeout,
            Self::Unsupported => Status::Unsupported,
        }
    }
}
