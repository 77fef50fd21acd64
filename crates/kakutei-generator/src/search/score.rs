//! How near a draft comes to the request.

use std::cmp::Reverse;

/// Greater is nearer.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Score {
    pub stage: Stage,
    /// Ranks drafts of the same stage.
    pub progress: i64,
    /// The clues lacking or, in a puzzle that must be minimal, to spare.
    pub clue_error: Reverse<usize>,
}

impl Score {
    pub const WANTED: Self = Self { stage: Stage::Rated, progress: 0, clue_error: Reverse(0) };
}

/// The stages on the way to a wanted puzzle, in order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Stage {
    /// The climb towards a high rating has gone past it.
    Overshot,
    /// It is solved with no step of the wanted kind.
    TooEasy,
    /// It needs a harder step before any of the wanted kind.
    Stuck,
    /// It has a step of the same family, by its place there: a swordfish is a few clues away from a
    /// jellyfish.
    Related(usize),
    /// It has a wanted step, but needs a harder one later. One more clue may avoid that.
    Unfinished,
    /// It has the wanted difficulty.
    Rated,
}
