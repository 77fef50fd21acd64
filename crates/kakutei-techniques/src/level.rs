//! The levels of a scale that has them.

use std::fmt;
use std::str::FromStr;

/// One of HoDoKu's levels of difficulty.
///
/// ```
/// use kakutei_techniques::Level;
///
/// assert!("unfair".parse::<Level>()? > Level::Hard);
/// # Ok::<(), kakutei_techniques::UnknownLevel>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Level {
    /// Singles.
    Easy,
    /// Locked candidates, pairs and triples.
    Medium,
    /// Fish, wings, uniqueness and colours.
    Hard,
    /// Chains and almost locked sets.
    Unfair,
    /// Forcing chains and nets, or a very long solve.
    Extreme,
}

impl Level {
    /// Every level, easiest first.
    pub const ALL: [Self; 5] = [Self::Easy, Self::Medium, Self::Hard, Self::Unfair, Self::Extreme];

    /// The score above which a puzzle has a higher level, whatever its techniques.
    pub const fn max_score(self) -> u32 {
        [800, 1000, 1600, 1800, u32::MAX][self as usize]
    }

    /// The name as HoDoKu prints it.
    pub const fn name(self) -> &'static str {
        ["Easy", "Medium", "Hard", "Unfair", "Extreme"][self as usize]
    }
}

impl fmt::Display for Level {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl FromStr for Level {
    type Err = UnknownLevel;

    fn from_str(name: &str) -> Result<Self, UnknownLevel> {
        let named = |level: &Self| level.name().eq_ignore_ascii_case(name.trim());
        Self::ALL.into_iter().find(named).ok_or_else(|| UnknownLevel(name.to_owned()))
    }
}

/// A text that is not a level.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("unknown level `{0}`; the levels are easy, medium, hard, unfair and extreme")]
pub struct UnknownLevel(String);
