//! SE's rules in the order in which it tries them, and the choice of the next step.

use std::ops::ControlFlow;

use kakutei_core::Shape;

use crate::chains::{ChainFinder, ChainRule};
use crate::rules::{
    Finder, View, aligned, bug, fish, locking, singles, subsets, unique_loops, wings,
};
use crate::tableau::{Scope, Tableau};
use crate::technique::LONGEST_LOOP;
use crate::{Outcome, Step, Technique, TechniqueSet};

/// How a rule finds its step.
#[derive(Clone, Copy)]
enum Search<S: Shape> {
    /// The first allowed instance in SE's scan order.
    First(Finder<S>),
    /// The unique loop of least rating.
    Loops,
    /// The hint of least rank.
    Chains(ChainRule),
}

#[derive(Clone, Copy)]
struct Rule<S: Shape> {
    techniques: TechniqueSet,
    /// The least rating of its steps, in tenths. It never falls from one rule to the next.
    floor: u8,
    search: Search<S>,
}

impl<S: Shape> Rule<S> {
    const fn spanning(first: Technique, last: Technique, floor: u8, search: Search<S>) -> Self {
        Self { techniques: TechniqueSet::span(first, last), floor, search }
    }

    const fn pattern(technique: Technique, floor: u8, find: Finder<S>) -> Self {
        Self::spanning(technique, technique, floor, Search::First(find))
    }

    const fn chains(floor: u8, rule: ChainRule) -> Self {
        Self { techniques: rule.techniques(), floor, search: Search::Chains(rule) }
    }

    /// Every rule after hidden singles.
    const ALL: &[Self; RULES] = {
        use Technique as T;
        &[
            Self::spanning(
                T::DIRECT_POINTING,
                T::DIRECT_CLAIMING,
                17,
                Search::First(locking::find_direct),
            ),
            Self::pattern(T::DIRECT_HIDDEN_PAIR, 20, subsets::find_direct::<S, 2>),
            Self::pattern(T::NAKED_SINGLE, 23, singles::find_naked),
            Self::pattern(T::DIRECT_HIDDEN_TRIPLET, 25, subsets::find_direct::<S, 3>),
            Self::spanning(T::POINTING, T::CLAIMING, 26, Search::First(locking::find)),
            Self::pattern(T::NAKED_PAIR, 30, subsets::find_naked::<S, 2>),
            Self::pattern(T::X_WING, 32, fish::find::<S, 2>),
            Self::pattern(T::HIDDEN_PAIR, 34, subsets::find_hidden::<S, 2>),
            Self::pattern(T::NAKED_TRIPLET, 36, subsets::find_naked::<S, 3>),
            Self::pattern(T::SWORDFISH, 38, fish::find::<S, 3>),
            Self::pattern(T::HIDDEN_TRIPLET, 40, subsets::find_hidden::<S, 3>),
            Self::pattern(T::XY_WING, 42, wings::find::<S, 2>),
            Self::pattern(T::XYZ_WING, 44, wings::find::<S, 3>),
            Self::spanning(
                T::unique_loop(4, 1),
                T::unique_loop(LONGEST_LOOP, 4),
                45,
                Search::Loops,
            ),
            Self::pattern(T::NAKED_QUAD, 50, subsets::find_naked::<S, 4>),
            Self::pattern(T::JELLYFISH, 52, fish::find::<S, 4>),
            Self::pattern(T::HIDDEN_QUAD, 54, subsets::find_hidden::<S, 4>),
            Self::spanning(T::bug(1), T::bug(4), 56, Search::First(bug::find)),
            Self::pattern(T::ALIGNED_PAIR_EXCLUSION, 62, aligned::find_pair),
            Self::chains(65, ChainRule::Static),
            Self::pattern(T::ALIGNED_TRIPLET_EXCLUSION, 75, aligned::find_triplet),
            Self::chains(75, ChainRule::Nishio),
            Self::chains(80, ChainRule::Multiple),
            Self::chains(85, ChainRule::Dynamic(0)),
            Self::chains(90, ChainRule::Dynamic(1)),
            Self::chains(95, ChainRule::Dynamic(2)),
            Self::chains(100, ChainRule::Dynamic(3)),
            Self::chains(105, ChainRule::Dynamic(4)),
            Self::chains(110, ChainRule::Dynamic(5)),
        ]
    };
}

const RULES: usize = 29;

/// A position on its way to the solution.
pub(crate) struct Schedule<'a, S: Shape> {
    pub tableau: Tableau<S>,
    chains: ChainFinder<'a>,
    /// For each rule, what has changed since it last found nothing, apart from what earlier rules
    /// have yet to pass on.
    unseen: [Scope<S>; RULES],
}

impl<'a, S: Shape> Schedule<'a, S> {
    pub fn new(tableau: Tableau<S>, chains: ChainFinder<'a>) -> Self {
        Self { tableau, chains, unseen: [Scope::nothing(); RULES] }
    }

    /// The step of the first rule that has one, leaving hidden singles to the caller.
    pub fn next_step(&mut self) -> Result<Step<S>, Outcome> {
        let allowed = self.chains.options.techniques;
        let limit = self.chains.options.max_rating.map_or(u8::MAX, |rating| rating.tenths());
        let skip_complements =
            (allowed & TechniqueSet::SETS_AND_FISH) == TechniqueSet::SETS_AND_FISH;
        let mut scope = self.tableau.take_changes();
        for (rule, unseen) in Rule::<S>::ALL.iter().zip(&mut self.unseen) {
            scope |= std::mem::replace(unseen, Scope::nothing());
            if (rule.techniques & allowed).is_empty() {
                continue;
            }
            if rule.floor > limit {
                return Err(Outcome::AboveLimit);
            }
            let tableau = &self.tableau;
            let step = match rule.search {
                Search::First(find) => {
                    first_allowed(find, View { tableau, scope, skip_complements }, allowed)
                }
                Search::Loops => unique_loops::find(tableau, allowed),
                Search::Chains(rule) => self.chains.best(tableau, rule, scope.digits)?,
            };
            if let Some(step) = step {
                *unseen = scope;
                return Ok(step);
            }
        }
        Err(Outcome::Stuck)
    }
}

fn first_allowed<S: Shape>(
    find: Finder<S>,
    view: View<S>,
    allowed: TechniqueSet,
) -> Option<Step<S>> {
    let mut first = None;
    let _ = find(view, &mut |step| {
        if !allowed.contains(step.technique) {
            return ControlFlow::Continue(());
        }
        first = Some(step);
        ControlFlow::Break(())
    });
    first
}

#[cfg(test)]
mod tests {
    use kakutei_core::Nine;

    use super::*;

    #[test]
    fn the_rules_cover_the_techniques_in_order_with_their_least_ratings() {
        let listed = Rule::<Nine>::ALL.iter().flat_map(|rule| rule.techniques.iter());
        assert!(listed.eq(Technique::all().skip(1)));
        for rule in Rule::<Nine>::ALL {
            let least =
                rule.techniques.iter().map(|technique| technique.ratings().start().tenths()).min();
            assert_eq!(least, Some(rule.floor));
        }
    }
}
