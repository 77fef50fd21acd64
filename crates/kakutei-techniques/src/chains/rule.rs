//! SE's chaining rules, and which of them run inside which.

use crate::{Technique, TechniqueSet};

/// A rule that compares all its hints and plays the best.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum ChainRule {
    /// Cycles and forcing chains on an unchanging grid.
    Static,
    /// Contradictions within one digit.
    Nishio,
    /// Cell and region chains on an unchanging grid.
    Multiple,
    /// Chains that use their own eliminations, at a level of nesting from 0 to 5.
    Dynamic(u8),
}

impl ChainRule {
    /// The names under which its steps appear.
    pub const fn techniques(self) -> TechniqueSet {
        let (first, last) = match self {
            Self::Static => (Technique::GENERALIZED_X_WING, Technique::FORCING_CHAIN),
            Self::Nishio => (Technique::NISHIO, Technique::NISHIO),
            Self::Multiple => (Technique::CELL_FORCING_CHAINS, Technique::REGION_FORCING_CHAINS),
            Self::Dynamic(level) => (Technique::dynamic(level, 0), Technique::dynamic(level, 3)),
        };
        TechniqueSet::span(first, last)
    }

    /// Whether a stalled run looks for locked candidates, pairs and X-wings.
    pub fn uses_patterns(self) -> bool {
        matches!(self, Self::Dynamic(1..))
    }

    /// The rules that a stalled run tries after the patterns, in order.
    pub fn inner_rules(self) -> &'static [Self] {
        match self {
            Self::Dynamic(2) => &[Self::Static],
            Self::Dynamic(3) => &[Self::Static, Self::Multiple],
            Self::Dynamic(4) => &[Self::Dynamic(0)],
            Self::Dynamic(5) => &[Self::Dynamic(0), Self::Dynamic(2)],
            _ => &[],
        }
    }
}
