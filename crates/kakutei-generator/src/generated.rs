//! What the generator gives.

use kakutei_core::Puzzle;
use kakutei_techniques::Assessment;

/// A puzzle that meets the [`Spec`](crate::Spec).
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Generated {
    /// The clues.
    pub puzzle: Puzzle,
    /// Its only solution.
    pub solution: Puzzle,
    /// Its rating, if `Spec::rate` was set. On 16x16 it may have run out of its budget.
    pub assessment: Option<Assessment>,
    /// A hash that equivalent puzzles share, or with `Spec::allow_equivalent` equal ones. It is
    /// `None` where puzzles are so many that even a billion will hold no such pair, so that nothing
    /// need be remembered.
    pub fingerprint: Option<u64>,
    /// The grids tried for it, whether drawn afresh or reached from a neighbour.
    pub attempts: u64,
}
