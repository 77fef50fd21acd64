//! What a caller can ask of a rating.

use kakutei_core::Size;
use kakutei_core::simd::Backend;

use crate::{Level, Rating, Scale, TechniqueSet};

/// How to rate. The default is SE's whole scale, to the end, on the calling thread.
///
/// A limit on something that the scale does not measure has no effect.
///
/// ```
/// use kakutei_techniques::{RateOptions, Rating, Scale};
///
/// let options = RateOptions::default().with_scale(Scale::SE).with_max_rating(Rating::from_tenths(72));
/// assert_eq!(options.max_rating, "7.2".parse().ok());
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct RateOptions {
    /// The scale to rate on.
    pub scale: Scale,
    /// The only techniques that may be used. [`TechniqueSet::ALL`] stands for all of the scale's.
    pub techniques: TechniqueSet,
    /// Ends the rating once the puzzle is known to be harder than this.
    pub max_rating: Option<Rating>,
    /// Ends the rating once the puzzle is known to be above this level.
    pub max_level: Option<Level>,
    /// Ends the rating once the score passes this.
    pub max_score: Option<u32>,
    /// Ends the rating once B or BxB is known to be above this, or else above
    /// [`RateOptions::DEFAULT_MAX_BRAID`].
    pub max_braid: Option<u8>,
    /// Ends the rating once the puzzle is known not to be this kind of gem.
    pub gem: Option<Gem>,
    /// Whether to fill [`Assessment::counts`](crate::Assessment::counts).
    pub count_steps: bool,
    /// Whether only the ratings matter. The steps that cannot change them may then be played in bulk
    /// or not at all, so [`Assessment::steps`](crate::Assessment::steps) need not be exact. It is for
    /// positions with exactly one solution, and has no effect with `count_steps`, with a `budget` or
    /// on `explain`.
    pub ratings_only: bool,
    /// Whether a long step may share its work with the current rayon pool. Results do not change.
    pub parallel: bool,
    /// Ends the rating once its chain searches have tried this many assumptions. The count is the
    /// same on every machine and thread count. [`RateOptions::SIXTEEN_BUDGET`] suits 16x16.
    pub budget: Option<u64>,
    /// The instruction set to use. Results do not change.
    pub backend: Backend,
}

macro_rules! builders {
    ($($method:ident($field:ident: $type:ty);)*) => {$(
        #[doc = concat!("Sets [`", stringify!($field), "`](Self::", stringify!($field), ").")]
        #[must_use]
        pub fn $method(self, $field: $type) -> Self {
            Self { $field: $field.into(), ..self }
        }
    )*};
}

impl RateOptions {
    /// A budget that ends a 16x16 rating within seconds.
    pub const SIXTEEN_BUDGET: u64 = 2_000_000;

    /// The longest braid that is searched for, unless [`max_braid`](Self::max_braid) is set.
    pub const DEFAULT_MAX_BRAID: u8 = 20;

    builders! {
        with_scale(scale: Scale);
        with_techniques(techniques: TechniqueSet);
        with_max_rating(max_rating: impl Into<Option<Rating>>);
        with_max_level(max_level: impl Into<Option<Level>>);
        with_max_score(max_score: impl Into<Option<u32>>);
        with_max_braid(max_braid: impl Into<Option<u8>>);
        with_gem(gem: impl Into<Option<Gem>>);
        with_count_steps(count_steps: bool);
        with_ratings_only(ratings_only: bool);
        with_parallel(parallel: bool);
        with_budget(budget: impl Into<Option<u64>>);
        with_backend(backend: Backend);
    }

    /// These options, with a budget if the size needs one and they have none.
    pub(crate) fn bounded_for(self, size: Size) -> Self {
        Self { budget: self.budget.or((size > Size::Nine).then_some(Self::SIXTEEN_BUDGET)), ..self }
    }
}

impl Default for RateOptions {
    fn default() -> Self {
        Self {
            scale: Scale::SE,
            techniques: TechniqueSet::ALL,
            max_rating: None,
            max_level: None,
            max_score: None,
            max_braid: None,
            gem: None,
            count_steps: false,
            ratings_only: false,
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
