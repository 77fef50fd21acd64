//! What a caller can ask of a rating.

use kakutei_core::Size;
use kakutei_core::simd::Backend;

use crate::{Rating, TechniqueSet};

/// How to rate. The default is SE's whole scale, to the end, on the calling thread.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct RateOptions {
    /// The only techniques that may be used.
    pub techniques: TechniqueSet,
    /// Ends the rating once the puzzle is known to be harder than this.
    pub max_rating: Option<Rating>,
    /// Ends the rating once the puzzle is known not to be this kind of gem.
    pub gem: Option<Gem>,
    /// Whether to fill [`Assessment::counts`](crate::Assessment::counts).
    pub count_steps: bool,
    /// Whether a long step may share its work with the current rayon pool. Results do not change.
    pub parallel: bool,
    /// Ends the rating once its chain searches have tried this many assumptions. The count is the
    /// same on every machine and thread count. [`RateOptions::SIXTEEN_BUDGET`] suits 16x16.
    pub budget: Option<u64>,
    /// The instruction set to use. Results do not change.
    pub backend: Backend,
}

impl RateOptions {
    /// A budget that ends a 16x16 rating within seconds.
    pub const SIXTEEN_BUDGET: u64 = 2_000_000;

    /// These options, with a budget if the size needs one and they have none.
    pub(crate) fn bounded_for(self, size: Size) -> Self {
        Self { budget: self.budget.or((size > Size::Nine).then_some(Self::SIXTEEN_BUDGET)), ..self }
    }
}

impl Default for RateOptions {
    fn default() -> Self {
        Self {
            techniques: TechniqueSet::ALL,
            max_rating: None,
            gem: None,
            count_steps: false,
            parallel: false,
            budget: None,
            backend: Backend::best(),
        }
    }
}

/// The puzzles that serate's `--pearl` and `--diamond` let through.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Gem {
    /// No step is harder than those up to the first placement: ER = EP.
    Pearl,
    /// No step is harder than the first: ER = EP = ED.
    Diamond,
}
