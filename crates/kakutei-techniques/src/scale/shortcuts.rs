//! What a rating may leave out when only ER, EP and ED are wanted.
//!
//! In general it may leave out nothing: a removal can destroy a unique loop or lengthen a dynamic
//! chain, so a grid with fewer candidates can rate higher. The shortcuts use only rules that
//! *persist*: in a grid with a solution, what one of them could conclude before other removals, it or
//! an easier rule can still conclude after them. So it is with singles, locking, sets, fish and
//! forcing chains: a pattern that loses a candidate shrinks, and a chain falls apart into singles.
//!
//! 1. The rules up to hidden triplets end in one position, in whatever order they are played. Those
//!    that cost no more than the ER so far can therefore go in any order. A direct step is a lock or
//!    a hidden set followed by a single, so the direct rules can then be dropped.
//! 2. If singles and forcing chains that cost no more than the ER so far can fill the grid, then ER
//!    is final. Whatever the scale plays, the first of those deductions that it has not yet made is
//!    still open to it. It thus finds a step no later than among the static chains, of which it takes
//!    the cheapest, and all its rules before those cost less than any such chain.

use super::finder::{Finder, SETS_AND_FISH};
use crate::chains::ChainRule;
use crate::costs::Costs;
use crate::{RateOptions, Technique, TechniqueSet};

/// Longer chains than this are too rare to help.
const MOST_LINKS: usize = 16;

/// The ratings from which the shortcuts apply.
#[derive(Clone, Copy, Debug)]
pub(super) struct Shortcuts {
    /// Hidden singles go in any order.
    pub singles_from: f64,
    /// The direct rules are dropped.
    pub plain_from: f64,
    /// Forcing chains may show that ER is final.
    chains_from: f64,
}

impl Shortcuts {
    pub const NONE: Self =
        Self { singles_from: f64::INFINITY, plain_from: f64::INFINITY, chains_from: f64::INFINITY };

    /// Those of a table that starts with hidden singles and rates static chains as SE does.
    pub fn new(rows: &[(Finder, TechniqueSet, u32)], costs: &Costs) -> Self {
        let place = |finder| rows.iter().take_while(|row| row.0 != finder).count();
        let dearest = |count: usize| {
            let techniques = rows[..count].iter().flat_map(|row| row.1.iter());
            techniques.map(|technique| costs.dearest(technique)).fold(0.0, f64::max)
        };
        let chain = costs.exact(Technique::FORCING_CHAIN, 0);
        Self {
            singles_from: dearest(place(Finder::HiddenSingle) + 1),
            plain_from: dearest(place(Finder::HiddenTriplet) + 1),
            chains_from: chain.max(dearest(place(Finder::Chains(ChainRule::Static)))),
        }
    }

    /// Those that the options leave. A budget must end a rating where it would without them.
    #[inline]
    pub fn under(self, options: &RateOptions) -> Option<Self> {
        use Technique as T;
        const FOR_CHAINS: TechniqueSet = TechniqueSet::of(&[T::NAKED_SINGLE, T::FORCING_CHAIN]);
        let given = |needed, from| match options.techniques.includes(needed) {
            true => from,
            false => f64::INFINITY,
        };
        let is_wanted = options.ratings_only && !options.count_steps && options.budget.is_none();
        (is_wanted && given(T::HIDDEN_SINGLE.into(), self.singles_from).is_finite()).then(|| Self {
            plain_from: given(SETS_AND_FISH, self.plain_from),
            chains_from: given(FOR_CHAINS, self.chains_from),
            ..self
        })
    }

    /// After a step, the most strong links of a forcing chain that does not raise ER, if it is worth
    /// trying whether such chains fill the grid.
    #[inline]
    pub fn free_links(&self, costs: &Costs, played: Technique, reached: f64) -> Option<usize> {
        if reached < self.chains_from || !ChainRule::Static.techniques().contains(played) {
            return None;
        }
        let is_free = |&links: &usize| {
            costs.of_kind(Technique::FORCING_CHAIN, 0, Some(2 * links as u32 + 2)).1 <= reached
        };
        (2..=MOST_LINKS).take_while(is_free).last()
    }
}
