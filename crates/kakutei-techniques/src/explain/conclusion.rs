//! How a walkthrough ends, in words.

use super::words::counted;
use super::{Depth, Ending, Walkthrough};
use crate::{NOT_COMPILED, Status, Total, is_compiled};

impl Walkthrough {
    /// How the walkthrough ends, and what is wrong with the puzzle if anything is, in a sentence
    /// or two.
    pub fn conclusion(&self) -> String {
        let mut ending = self.ending_in_words();
        let asked = self.options.rating.scale;
        if asked != self.scale && !self.steps.is_empty() {
            ending +=
                &format!(" The {asked} scale has no steps, so this is Sudoku Explainer's hint.");
        }
        let subject = if self.is_in_progress { "position" } else { "puzzle" };
        match (self.status, &self.flaw, &self.ending) {
            (Status::MultipleSolutions, Some(flaw), _) if self.is_in_progress => format!(
                "{ending} The puzzle has {flaw}. Any step shown holds in every solution that fits the position."
            ),
            (Status::MultipleSolutions, Some(flaw), _) => format!(
                "{ending} The puzzle has {flaw}, and no rating. Any step shown holds in every solution."
            ),
            (Status::NoSolution, _, Ending::Contradiction(_)) => {
                format!("{ending} The {subject} has no solution.")
            }
            (Status::NoSolution, ..) => format!(
                "{ending} The {subject} has no solution, but these steps do not reach the contradiction."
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
            (Ending::Solved, Some((number, step))) => {
                let cost = match self.scale.total() {
                    Total::Sum => format!("which scores {}", step.cost),
                    _ => format!("rated {}", step.rating),
                };
                format!("Solved in {steps}. The hardest is step {number}: {}, {cost}.", step.name)
            }
            (Ending::Mistakes, _) => {
                format!("The position has {}.", counted(self.mistakes.len(), "mistake"))
            }
            (Ending::Hint, _) if self.options.all => format!("{steps} can be taken, with {left}."),
            (Ending::Stopped | Ending::OutOfBudget, Some(_)) if self.options.all => {
                format!("The search ended early, and there may be more than {steps}.")
            }
            (Ending::Hint, _) if self.depth < Depth::Step => {
                format!("The position has {}.", counted(empty, "empty cell"))
            }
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
            (Ending::Unsupported, _) if !is_compiled(self.puzzle.size()) => {
                format!("There are no steps: {NOT_COMPILED}.")
            }
            (Ending::Unsupported, _) if self.scale.total() == Total::None => {
                format!("The {} scale has no steps.", self.scale)
            }
            (Ending::Unsupported, _) => format!(
                "The {} scale has no steps for a {} puzzle.",
                self.scale,
                self.puzzle.size()
            ),
        }
    }
}
