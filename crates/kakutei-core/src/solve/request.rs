//! What a solver is asked, and what it answers.

use std::ops::{Add, AddAssign, Sub};

use crate::{CellSet, Grid, Nine, Shape, Stop};

/// How many solutions a puzzle has.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Solutions<S: Shape = Nine> {
    /// The clues clash, or lead to a contradiction.
    None,
    /// This is the only one.
    Unique(Grid<S>),
    /// There are two or more.
    Multiple,
}

impl<S: Shape> Solutions<S> {
    /// The solution, if there is exactly one.
    #[inline]
    pub fn unique(self) -> Option<Grid<S>> {
        match self {
            Self::Unique(solution) => Some(solution),
            Self::None | Self::Multiple => None,
        }
    }
}

/// When a search should give up.
///
/// Solving, digging and testing a 9x9 puzzle always end quickly, and ignore it. Counting on 9x9
/// is charged one guess for each solution after the first.
#[derive(Clone, Copy, Debug)]
pub struct Effort<'a> {
    pub(super) guesses: u64,
    pub(super) stop: Stop<'a>,
}

impl Effort<'static> {
    /// Never gives up.
    pub const UNLIMITED: Self = Self::guesses(u64::MAX);

    /// A thousand times what a hard 16x16 puzzle needs, and about ten seconds of search.
    pub const STANDARD: Self = Self::guesses(2_000_000);

    /// Gives up rather than guess more often than this. The outcome is the same on every CPU.
    pub const fn guesses(guesses: u64) -> Self {
        Self { guesses, stop: Stop::NEVER }
    }

    /// Also gives up on request.
    pub const fn until(self, stop: Stop<'_>) -> Effort<'_> {
        Effort { guesses: self.guesses, stop }
    }
}

/// Why a search has no answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum GaveUp {
    /// It used all its guesses.
    #[error("the search for solutions ran out of its work budget")]
    OutOfBudget,
    /// Its [`Stop`] was requested.
    #[error("the search for solutions was stopped")]
    Stopped,
}

/// A puzzle to thin out: each group in turn is blanked if the solution stays unique without it.
///
/// If `solution` is no valid full grid, or `clues` allow another, the outcome is meaningless.
#[derive(Clone, Copy, Debug)]
pub struct Dig<'a, S: Shape = Nine> {
    /// The puzzle's only solution.
    pub solution: Grid<S>,
    /// The cells that hold a clue at the start.
    pub clues: CellSet<S>,
    /// The cells to blank together, in the order to try them. Those already blank are ignored.
    pub groups: &'a [CellSet<S>],
    /// A group is passed over if fewer clues than this would be left without it.
    pub floor: usize,
}

/// The outcome of a [`Dig`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Dug<S: Shape = Nine> {
    /// The cells that still hold a clue.
    pub clues: CellSet<S>,
    /// Whether some group was kept only because its test gave up.
    pub gave_up: bool,
}

/// Exact measures of work: equal for equal calls on the same backend, whatever the machine's load.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Work {
    /// Candidates tried without proof.
    pub guesses: u64,
    /// Rounds of deduction; one round may serve several puzzles at once.
    pub sweeps: u64,
}

impl Add for Work {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self { guesses: self.guesses + other.guesses, sweeps: self.sweeps + other.sweeps }
    }
}

impl AddAssign for Work {
    fn add_assign(&mut self, other: Self) {
        *self = *self + other;
    }
}

impl Sub for Work {
    type Output = Self;

    fn sub(self, earlier: Self) -> Self {
        Self { guesses: self.guesses - earlier.guesses, sweeps: self.sweeps - earlier.sweeps }
    }
}
