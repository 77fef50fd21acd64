//! What became of one puzzle: the columns of a report, as data.

use std::fmt;

use kakutei_core::{Cell, GaveUp, Grid, Puzzle, Shape, with_shape};

use crate::{Assessment, Rating};

/// The verdict on a puzzle, as the `status` column gives it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Status {
    /// One solution, and a complete rating if one was asked for.
    #[default]
    Ok,
    /// The grid was already full.
    Solved,
    /// The text is no puzzle, or its clues clash.
    Invalid,
    /// No clues clash, yet they lead to a contradiction.
    NoSolution,
    /// Two solutions or more.
    MultipleSolutions,
    /// Harder than the highest rating, or the techniques, allowed.
    AboveLimit,
    /// The work was stopped before its end.
    Timeout,
    /// A search used up its work budget, as one on 16x16 can.
    OutOfBudget,
    /// The operation is not offered for this kind of puzzle.
    Unsupported,
}

impl Status {
    /// Every status, in the order of the declaration.
    pub const ALL: &[Self] = &[
        Self::Ok,
        Self::Solved,
        Self::Invalid,
        Self::NoSolution,
        Self::MultipleSolutions,
        Self::AboveLimit,
        Self::Timeout,
        Self::OutOfBudget,
        Self::Unsupported,
    ];

    /// The name in reports, such as `no-solution`.
    #[inline]
    pub const fn name(self) -> &'static str {
        match self {
            Self::Ok => "ok",
            Self::Solved => "solved",
            Self::Invalid => "invalid",
            Self::NoSolution => "no-solution",
            Self::MultipleSolutions => "multiple-solutions",
            Self::AboveLimit => "above-limit",
            Self::Timeout => "timeout",
            Self::OutOfBudget => "out-of-budget",
            Self::Unsupported => "unsupported",
        }
    }

    /// Whether the fault lies with the puzzle. Reaching a limit is no fault.
    #[inline]
    pub const fn is_bad(self) -> bool {
        matches!(
            self,
            Self::Invalid | Self::NoSolution | Self::MultipleSolutions | Self::Unsupported
        )
    }
}

impl fmt::Display for Status {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

/// What an [`Examiner`](crate::Examiner) found.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Examination {
    /// The verdict.
    pub status: Status,
    /// Why the status is neither `ok` nor `solved`, for people to read.
    pub reason: Option<String>,
    /// The solution, if there is exactly one.
    pub solution: Option<Puzzle>,
    /// The rating, if it ran to its end; past the limit on braids, just its depth.
    pub assessment: Option<Assessment>,
    /// What ER is known to reach, if the rating ended early.
    pub lower_bound: Option<Rating>,
}

impl Examination {
    /// A verdict with its reason, and no results.
    pub fn new(status: Status, reason: impl fmt::Display) -> Self {
        Self { status, reason: Some(reason.to_string()), ..Self::default() }
    }

    /// Checks a solution that came with the examined puzzle.
    #[inline]
    pub fn check(&self, puzzle: &Puzzle, supplied: &Puzzle) -> Result<(), WrongSolution> {
        if self.solution.as_ref() == Some(supplied) {
            return Ok(());
        }
        let fault = with_shape!(puzzle.size(), S => misfit::<S>(puzzle, supplied));
        fault.map_or(Ok(()), |fault| Err(WrongSolution(fault)))
    }
}

impl From<GaveUp> for Examination {
    fn from(gave_up: GaveUp) -> Self {
        let stopped = gave_up == GaveUp::Stopped;
        Self::new(if stopped { Status::Timeout } else { Status::OutOfBudget }, gave_up)
    }
}

/// A supplied solution that does not solve its puzzle.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the supplied solution does not fit: {0}")]
pub struct WrongSolution(String);

fn misfit<S: Shape>(puzzle: &Puzzle, supplied: &Puzzle) -> Option<String> {
    let Some(grid): Option<Grid<S>> = supplied.grid() else {
        return Some(format!("it is {}, and the puzzle {}", supplied.size(), puzzle.size()));
    };
    let clues = puzzle.grid::<S>()?;
    let in_a_cell = Cell::all().find_map(|cell| match (grid.get(cell), clues.get(cell)) {
        (None, _) => Some(format!("it leaves {cell} empty")),
        (Some(digit), Some(clue)) if digit != clue => {
            Some(format!("it has {digit} in {cell}, where the clue is {clue}"))
        }
        (Some(digit), _) => (!puzzle.marks()?[cell.index()].contains(digit))
            .then(|| format!("it has {digit} in {cell}, where that is no candidate")),
    });
    in_a_cell.or_else(|| grid.clash().map(|clash| clash.to_string()))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_status_is_its_own_index() {
        assert!(Status::ALL.iter().enumerate().all(|(index, &status)| status as usize == index));
    }

    #[test]
    fn a_supplied_solution_is_judged_by_the_rules_alone() {
        let puzzle: Puzzle = "1...............".parse().unwrap();
        let fault = |supplied: &str| {
            let checked = Examination::default().check(&puzzle, &supplied.parse().unwrap());
            checked.err().map(|wrong| wrong.0)
        };
        assert_eq!(fault("1234341221434321"), None);
        assert_eq!(fault("123434122143432.").unwrap(), "it leaves r4c4 empty");
        assert_eq!(fault("2134342112434312").unwrap(), "it has 2 in r1c1, where the clue is 1");
        assert_eq!(fault("1234341221434322").unwrap(), "2 appears twice in row 4 (r4c3 and r4c4)");
        assert_eq!(fault(&"1".repeat(36)).unwrap(), "it is 6x6, and the puzzle 4x4");
    }
}
