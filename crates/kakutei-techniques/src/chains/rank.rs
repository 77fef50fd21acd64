//! How a chain is named and ranked against the other hints of its rule.

use super::rule::ChainRule;
use crate::Technique;
use crate::costs::length_bonus;

/// The links that a static search may follow.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Pass {
    /// Links within houses, so of one digit.
    X,
    /// Weak links of any kind, strong links within cells.
    Y,
    /// All links.
    Xy,
}

/// The shape of a hint.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Kind {
    Double,
    Cycle(Pass),
    Forcing(Pass),
    Cell,
    Region,
    Contradiction,
}

impl Kind {
    /// SE's name for a hint of this kind.
    pub fn technique(self, rule: ChainRule, complexity: u32) -> Technique {
        match (self, rule.level()) {
            (Self::Cycle(Pass::X), _) if complexity == 4 => Technique::GENERALIZED_X_WING,
            (Self::Cycle(Pass::X), _) => Technique::X_CYCLE,
            (Self::Cycle(Pass::Y), _) => Technique::Y_CYCLE,
            (Self::Cycle(Pass::Xy), _) => Technique::CYCLE,
            (Self::Forcing(Pass::X), _) if complexity == 6 => Technique::TURBOT_FISH,
            (Self::Forcing(Pass::X), _) => Technique::FORCING_X_CHAIN,
            (Self::Forcing(_), _) => Technique::FORCING_CHAIN,
            (Self::Contradiction, Some(level)) => Technique::dynamic(level, 0),
            (Self::Double, Some(level)) => Technique::dynamic(level, 1),
            (Self::Cell, Some(level)) => Technique::dynamic(level, 2),
            (Self::Region, Some(level)) => Technique::dynamic(level, 3),
            (Self::Cell, _) => Technique::CELL_FORCING_CHAINS,
            (Self::Region, _) => Technique::REGION_FORCING_CHAINS,
            (Self::Contradiction | Self::Double, _) => Technique::NISHIO,
        }
    }

    /// The length bonus that sets a hint of this kind level with the easiest kind of its rule.
    #[inline(always)]
    fn handicap(self, rule: ChainRule) -> u8 {
        match (rule, self) {
            (ChainRule::Static, Self::Cycle(Pass::X | Pass::Y)) => 0,
            (ChainRule::Static, Self::Forcing(Pass::X)) => 1,
            (ChainRule::Static, _) => 5,
            _ => 0,
        }
    }

    /// The order among hints of equal rating and complexity.
    #[inline(always)]
    fn precedence(self) -> u8 {
        match self {
            Self::Double => 0,
            Self::Cycle(pass) | Self::Forcing(pass) => 1 + pass as u8,
            Self::Cell => 4,
            Self::Region => 5,
            Self::Contradiction => 6,
        }
    }
}

/// A hint's place among those of its rule, lowest first. Of equal ranks the first found wins.
///
/// From the top it packs the handicap plus the length bonus, a bit that is clear if floating point leaves the
/// rating a hair below that, the complexity and the kind's precedence.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Rank(u64);

impl Rank {
    /// After every hint.
    pub const WORST: Self = Self(u64::MAX);

    #[inline(always)]
    pub fn new(rule: ChainRule, kind: Kind, complexity: u32) -> Self {
        let (handicap, bonus) = (kind.handicap(rule), length_bonus(complexity));
        let is_low = handicap == 1 && matches!(bonus, 1 | 3 | 6 | 8 | 11 | 13);
        let rating = u64::from(handicap + bonus) << 1 | u64::from(!is_low);
        Self(rating << 35 | u64::from(complexity) << 3 | u64::from(kind.precedence()))
    }

    #[inline(always)]
    pub fn complexity(self) -> u32 {
        (self.0 >> 3) as u32
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn ranks_order_static_chains_as_floating_point_does() {
        let kinds = [Kind::Cycle(Pass::X), Kind::Forcing(Pass::X), Kind::Forcing(Pass::Xy)];
        let of_kind = |kind: Kind| {
            (2..130).map(move |half| {
                let technique = kind.technique(ChainRule::Static, 2 * half);
                let base = technique.ratings().start().to_f64();
                let rating = base + (0..length_bonus(2 * half)).fold(0.0, |sum, _| sum + 0.1);
                (Rank::new(ChainRule::Static, kind, 2 * half), rating)
            })
        };
        let mut ranks: Vec<_> = kinds.into_iter().flat_map(of_kind).collect();
        ranks.sort_by_key(|&(rank, _)| rank);
        assert!(ranks.iter().map(|(rank, rating)| (rating, rank.complexity())).is_sorted());
    }
}
