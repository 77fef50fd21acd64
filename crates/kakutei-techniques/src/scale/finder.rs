//! The searches that a table's rows can name.

use std::ops::ControlFlow;

use kakutei_core::Shape;

use crate::chains::{ChainFinder, ChainRule};
use crate::costs::Costs;
use crate::rules::strong_links::{self, LinkRule};
use crate::rules::{
    self, View, aligned, bug, fish, large_wings, locking, singles, subsets, unique_loops, wings,
};
use crate::{Outcome, Step, Technique, TechniqueSet};

/// With all of these, no set or fish needs its complement.
pub(super) const SETS_AND_FISH: TechniqueSet = {
    use Technique as T;
    TechniqueSet::of(&[
        T::HIDDEN_SINGLE,
        T::NAKED_SINGLE,
        T::POINTING,
        T::CLAIMING,
        T::NAKED_PAIR,
        T::NAKED_TRIPLET,
        T::NAKED_QUAD,
        T::HIDDEN_PAIR,
        T::HIDDEN_TRIPLET,
        T::HIDDEN_QUAD,
        T::X_WING,
        T::SWORDFISH,
        T::JELLYFISH,
    ])
};

const UP_TO_WINGS: TechniqueSet = {
    use Technique as T;
    TechniqueSet::of(&[T::HIDDEN_SINGLE, T::NAKED_SINGLE, T::NAKED_PAIR, T::XY_WING, T::XYZ_WING])
};

/// The search for one rule's steps.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs)]
#[non_exhaustive]
pub enum Finder {
    HiddenSingle,
    NakedSingle,
    DirectLocking,
    DirectHiddenPair,
    DirectHiddenTriplet,
    Locking,
    NakedPair,
    NakedTriplet,
    NakedQuad,
    HiddenPair,
    HiddenTriplet,
    HiddenQuad,
    XWing,
    Swordfish,
    Jellyfish,
    XyWing,
    XyzWing,
    UniqueLoops,
    Bug,
    AlignedPair,
    AlignedTriplet,
    Chains(ChainRule),
    /// For 9x9 only.
    StrongLinks(LinkRule),
    /// A wing of four to seven cells, for 9x9 only.
    LargeWing(u8),
}

/// What two tables' searches with one finder have in common.
pub(super) enum Agreement {
    Nothing,
    /// Whether there is a step.
    Existence,
    Step,
}

impl Finder {
    pub(super) fn is_direct(self) -> bool {
        matches!(self, Self::DirectLocking | Self::DirectHiddenPair | Self::DirectHiddenTriplet)
    }

    pub(super) fn agreement(self, is_same_dialect: bool) -> Agreement {
        match self {
            Self::UniqueLoops | Self::Bug if !is_same_dialect => Agreement::Nothing,
            Self::Chains(rule) if !is_same_dialect && rule.uses_patterns() => Agreement::Nothing,
            // These rank their instances by the table's costs.
            Self::UniqueLoops | Self::StrongLinks(_) | Self::LargeWing(_) => Agreement::Existence,
            Self::DirectLocking
            | Self::Locking
            | Self::XyWing
            | Self::XyzWing
            | Self::AlignedTriplet
                if !is_same_dialect =>
            {
                Agreement::Existence
            }
            _ => Agreement::Step,
        }
    }

    /// Leaves in `found` the rule's step among the `allowed` techniques, which also hold those of the
    /// rows before it. A step is large, so returning none would cost more than many a search.
    #[inline(always)]
    pub(super) fn find<S: Shape>(
        self,
        view: View<S>,
        allowed: TechniqueSet,
        costs: &Costs,
        chains: &mut ChainFinder,
        found: &mut Option<Step<S>>,
    ) -> Result<(), Outcome> {
        let mut keep = |step| {
            *found = step;
            Ok(())
        };
        let find = match self {
            Self::HiddenSingle => return keep(singles::hidden(&mut view.grid.clone())),
            Self::UniqueLoops => return keep(unique_loops::find(view, allowed, costs, None)),
            Self::Chains(rule) => {
                return keep(chains.best(view.grid, rule, view.scope.digits, allowed)?);
            }
            // The constant keeps these from being compiled for the other sizes.
            Self::StrongLinks(rule) if const { S::SIDE == 9 } => {
                return keep(strong_links::find(view, rule, allowed, costs, None));
            }
            Self::LargeWing(size) if const { S::SIDE == 9 } => {
                return keep(large_wings::find(view, size.into(), costs, None));
            }
            Self::AlignedPair if allowed.includes(UP_TO_WINGS) => aligned::find_pair::<S, true>,
            _ => self.scan(),
        };
        let _ = find(view, &mut |step| {
            if !allowed.contains(step.technique) {
                return ControlFlow::Continue(());
            }
            *found = Some(step);
            ControlFlow::Break(())
        });
        Ok(())
    }

    /// Every instance of the `allowed` techniques, whatever other rules would find; none for chains.
    pub(super) fn find_all<S: Shape>(
        self,
        view: View<S>,
        allowed: TechniqueSet,
        costs: &Costs,
    ) -> Vec<Step<S>> {
        let mut all = Vec::new();
        match self {
            Self::UniqueLoops => _ = unique_loops::find(view, allowed, costs, Some(&mut all)),
            Self::StrongLinks(rule) if const { S::SIDE == 9 } => {
                strong_links::find(view, rule, allowed, costs, Some(&mut all));
            }
            Self::LargeWing(size) if const { S::SIDE == 9 } => {
                large_wings::find(view, size.into(), costs, Some(&mut all));
            }
            _ => {
                let _ = self.scan()(view, &mut |step| {
                    all.extend(allowed.contains(step.technique).then_some(step));
                    ControlFlow::Continue(())
                });
            }
        }
        all
    }

    /// The search of a rule that reports its instances in order. The others rank theirs.
    #[inline(always)]
    fn scan<S: Shape>(self) -> rules::Finder<S> {
        match self {
            Self::HiddenSingle => singles::find_hidden,
            Self::NakedSingle => singles::find_naked,
            Self::DirectLocking => locking::find_direct,
            Self::DirectHiddenPair => subsets::find_direct::<S, 2>,
            Self::DirectHiddenTriplet => subsets::find_direct::<S, 3>,
            Self::Locking => locking::find,
            Self::NakedPair => subsets::find_naked::<S, 2>,
            Self::NakedTriplet => subsets::find_naked::<S, 3>,
            Self::NakedQuad => subsets::find_naked::<S, 4>,
            Self::HiddenPair => subsets::find_hidden::<S, 2>,
            Self::HiddenTriplet => subsets::find_hidden::<S, 3>,
            Self::HiddenQuad => subsets::find_hidden::<S, 4>,
            Self::XWing => fish::find::<S, 2>,
            Self::Swordfish => fish::find::<S, 3>,
            Self::Jellyfish => fish::find::<S, 4>,
            Self::XyWing => wings::find::<S, 2>,
            Self::XyzWing => wings::find::<S, 3>,
            Self::Bug => bug::find,
            Self::AlignedPair => aligned::find_pair::<S, false>,
            Self::AlignedTriplet => aligned::find_triplet,
            Self::UniqueLoops | Self::Chains(_) | Self::StrongLinks(_) | Self::LargeWing(_) => {
                |_, _| ControlFlow::Continue(())
            }
        }
    }
}
