//! How a walkthrough ends, as data and in words.

use super::words::counted;
use super::{Contradiction, Walkthrough};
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
        }
    }

    pub(super) fn after(outcome: Outcome) -> Self {
        match outcome {
            Outcome::Solved => Self::Solved,
            Outcome::Stuck | Outcome::AboveLimit | Outcome::NoGem => Self::Stuck,
            Outcome::OutOfBudget => Self::OutOfBudget,
            Outcome::Stopped => Self::Stopped,
        }
    }

    /// The status of a puzzle with one solution that ends like this.
    pub(super) fn status(&self) -> Status {
        match self {
            Self::Solved | Self::Hint => Status::Ok,
            Self::Stuck => Status::AboveLimit,
            Self::Contradiction(_) => Status::NoSolution,
            Self::OutOfBudget => Status::OutOfBudget,
            Self::Stopped => Status::Timeout,
        }
    }
}

impl Walkthrough {
    /// How the walkthrough ends, and what is wrong with the puzzle if anything is, in a sentence
    /// or two.
    pub fn conclusion(&self) -> String {
        let ending = self.ending_in_words();
        match (self.status, &self.flaw, &self.ending) {
            (Status::MultipleSolutions, Some(flaw), _) => format!(
                "{ending} The puzzle has {flaw}, and no rating. Any step shown holds in every solution."
            ),
            (Status::NoSolution, _, Ending::Contradiction(_)) => {
                format!("{ending} The puzzle has no solution.")
            }
            (Status::NoSolution, ..) => format!(
                "{ending} The puzzle has no solution, but these steps do not reach the contradiction."
            ),
            _ => ending,
        }
    }

    fn ending_in_words(&self) -> String {
        let steps = counted(self.steps.len(), "step");
        let when =
            if self.steps.is_empty() { "at the start".into() } else { format!("after {steps}") };
        let empty = self.end.grid.size().cells() - self.end.grid.clue_count();
        let left = format!("{} left", counted(empty, "cell"));
        match (&self.ending, self.hardest()) {
            (Ending::Solved, None) => "The grid is already full, and breaks no rule.".into(),
            (Ending::Solved, Some((number, step))) => format!(
                "Solved in {steps}. The hardest is step {number}: {}, rated {}.",
                step.technique, step.rating
            ),
            (Ending::Hint, _) if empty == 0 => "That step fills the grid.".into(),
            (Ending::Hint, _) => format!("That step leaves {}.", counted(empty, "empty cell")),
            (Ending::Stuck, _) if self.status == Status::MultipleSolutions => {
                format!("Stuck {when}, with {left}.")
            }
            (Ending::Stuck, _) => {
                format!("Stuck {when}, with {left}: none of the allowed techniques applies.")
            }
            (Ending::Contradiction(broken), _) => format!("Contradiction {when}: {broken}."),
            (Ending::OutOfBudget, _) => format!("The work budget ran out {when}, with {left}."),
            (Ending::Stopped, _) => format!("Stopped {when}, with {left}."),
        }
    }
}
