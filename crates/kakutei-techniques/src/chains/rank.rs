//! How a chain is rated, named and ranked against the other hints of its rule.

use super::rule::ChainRule;
use crate::{Rating, Technique};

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
        match (self, rule) {
            (Self::Cycle(Pass::X), _) if complexity == 4 => Technique::GENERALIZED_X_WING,
            (Self::Cycle(Pass::X), _) => Technique::X_CYCLE,
            (Self::Cycle(Pass::Y), _) => Technique::Y_CYCLE,
            (Self::Cycle(Pass::Xy), _) => Technique::CYCLE,
            (Self::Forcing(Pass::X), _) if complexity == 6 => Technique::TURBOT_FISH,
            (Self::Forcing(Pass::X), _) => Technique::FORCING_X_CHAIN,
            (Self::Forcing(_), _) => Technique::FORCING_CHAIN,
            (Self::Contradiction, ChainRule::Dynamic(level)) => Technique::dynamic(level, 0),
            (Self::Double, ChainRule::Dynamic(level)) => Technique::dynamic(level, 1),
            (Self::Cell, ChainRule::Dynamic(level)) => Technique::dynamic(level, 2),
            (Self::Region, ChainRule::Dynamic(level)) => Technique::dynamic(level, 3),
            (Self::Cell, _) => Technique::CELL_FORCING_CHAINS,
            (Self::Region, _) => Technique::REGION_FORCING_CHAINS,
            (Self::Contradiction | Self::Double, _) => Technique::NISHIO,
        }
    }

    /// The rating, in tenths, of the shortest hint of this kind.
    #[inline(always)]
    fn base_tenths(self, rule: ChainRule) -> u8 {
        match (rule, self) {
            (ChainRule::Static, Self::Cycle(Pass::X | Pass::Y)) => 65,
            (ChainRule::Static, Self::Forcing(Pass::X)) => 66,
            (ChainRule::Static, _) => 70,
            (ChainRule::Nishio, _) => 75,
            (ChainRule::Multiple, _) => 80,
            (ChainRule::Dynamic(level), _) => 85 + 5 * level,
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
/// From the top it packs the rating in tenths, a bit that is clear if floating point leaves the
/// rating a hair below that, the complexity and the kind's precedence.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Rank(u64);

impl Rank {
    /// After every hint.
    pub const WORST: Self = Self(u64::MAX);

    #[inline(always)]
    pub fn new(rule: ChainRule, kind: Kind, complexity: u32) -> Self {
        let (base, bonus) = (kind.base_tenths(rule), bonus_tenths(complexity));
        let is_low = base == 66 && matches!(bonus, 1 | 3 | 6 | 8 | 11 | 13);
        let rating = u64::from(base + bonus) << 1 | u64::from(!is_low);
        Self(rating << 35 | u64::from(complexity) << 3 | u64::from(kind.precedence()))
    }

    pub fn rating(self) -> Rating {
        Rating::from_tenths((self.0 >> 36) as u8)
    }

    #[inline(always)]
    pub fn complexity(self) -> u32 {
        (self.0 >> 3) as u32
    }
}

/// One tenth for each of the limits 6, 8, 10, 14, 18, 26, 34 and so on that is exceeded. Less two,
/// the limits are the powers of two from 4 and the numbers halfway between them.
#[inline(always)]
fn bonus_tenths(complexity: u32) -> u8 {
    let Some(passed @ 4..) = complexity.checked_sub(3) else { return 0 };
    let power = passed.ilog2();
    (2 * power - 3 + (passed >> (power - 1) & 1)) as u8
}

/// A chain's rating as SE holds it: the base plus a sum of tenths, in floating point.
pub(crate) fn unrounded_rating(rating: Rating, complexity: u32) -> f64 {
    let bonus = bonus_tenths(complexity);
    let base = Rating::from_tenths(rating.tenths() - bonus).to_f64();
    base + (0..bonus).fold(0.0, |sum, _| sum + 0.1)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_bonus_counts_the_limits_exceeded() {
        let limits = [6, 8, 10, 14, 18, 26, 34, 50, 66, 98, 130, 194, 258, 386, 514, 770, 1026];
        for complexity in 0..1500 {
            let exceeded = limits.iter().filter(|&&limit| complexity > limit).count();
            assert_eq!(usize::from(bonus_tenths(complexity)), exceeded, "{complexity}");
        }
    }

    #[test]
    fn ranks_order_static_chains_as_floating_point_does() {
        let kinds = [Kind::Cycle(Pass::X), Kind::Forcing(Pass::X), Kind::Forcing(Pass::Xy)];
        let of_kind = |kind| (2..130).map(move |half| Rank::new(ChainRule::Static, kind, 2 * half));
        let mut ranks: Vec<_> = kinds.into_iter().flat_map(of_kind).collect();
        ranks.sort();
        let key =
            |rank: &Rank| (unrounded_rating(rank.rating(), rank.complexity()), rank.complexity());
        assert!(ranks.iter().map(key).is_sorted());
    }
}
