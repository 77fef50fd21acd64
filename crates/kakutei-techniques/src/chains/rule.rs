//! SE's chaining rules, and which of them run inside which.

use crate::{Technique, TechniqueSet};

/// A rule that compares all its hints and plays the best.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum ChainRule {
    /// Cycles and forcing chains on an unchanging grid.
    Static,
    /// Contradictions within one digit.
    Nishio,
    /// Cell and region chains on an unchanging grid.
    Multiple,
    /// Chains that use their own eliminations, at a level of nesting from 0 to 5.
    Dynamic(u8),
    /// Sukaku Explainer's last rules: level 4, with this level from 1 to 3 inside it in place of 0.
    Nested(u8),
}

impl ChainRule {
    /// The names under which its steps appear.
    pub(crate) fn techniques(self) -> TechniqueSet {
        use Technique as T;
        match self {
            Self::Static => {
                const {
                    TechniqueSet::of(&[
                        T::GENERALIZED_X_WING,
                        T::X_CYCLE,
                        T::Y_CYCLE,
                        T::TURBOT_FISH,
                        T::FORCING_X_CHAIN,
                        T::CYCLE,
                        T::FORCING_CHAIN,
                    ])
                }
            }
            Self::Nishio => T::NISHIO.into(),
            Self::Multiple => TechniqueSet::of(&[T::CELL_FORCING_CHAINS, T::REGION_FORCING_CHAINS]),
            Self::Dynamic(level) => (0..4).map(|kind| T::dynamic(level, kind)).collect(),
            Self::Nested(_) => Self::Dynamic(4).techniques(),
        }
    }

    /// The level that a dynamic rule's steps are named after.
    #[inline(always)]
    pub(crate) fn level(self) -> Option<u8> {
        match self {
            Self::Dynamic(level) => Some(level),
            Self::Nested(_) => Some(4),
            Self::Static | Self::Nishio | Self::Multiple => None,
        }
    }

    /// Whether a stalled run looks for locked candidates, pairs and X-wings.
    pub(crate) fn uses_patterns(self) -> bool {
        matches!(self, Self::Dynamic(1..) | Self::Nested(_))
    }

    /// The rules that a stalled run tries after the patterns, in order.
    pub(crate) fn inner_rules(self) -> &'static [Self] {
        match self {
            Self::Dynamic(2) => &[Self::Static],
            Self::Dynamic(3) => &[Self::Static, Self::Multiple],
            Self::Dynamic(4) => &[Self::Dynamic(0)],
            Self::Dynamic(5) => &[Self::Dynamic(0), Self::Dynamic(2)],
            Self::Nested(1) => &[Self::Dynamic(1)],
            Self::Nested(2) => &[Self::Dynamic(2)],
            Self::Nested(3) => &[Self::Dynamic(3)],
            _ => &[],
        }
    }
}
