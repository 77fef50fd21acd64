//! The searches that a table's rows can name.

use std::ops::ControlFlow;

use kakutei_core::Shape;

use crate::chains::{ChainFinder, ChainRule};
use crate::costs::Costs;
use crate::rules::strong_links::{self, LinkRule};
use crate::rules::{
    View, aligned, bug, fish, large_wings, locking, singles, subsets, unique_loops, wings,
};
use crate::{Outcome, Step, TechniqueSet};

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

    /// The rule's step among the `allowed` techniques, which also hold those of the rows before it.
    #[inline(always)]
    pub(super) fn find<S: Shape>(
        self,
        view: View<S>,
        allowed: TechniqueSet,
        costs: &Costs,
        chains: &mut ChainFinder,
    ) -> Result<Option<Step<S>>, Outcome> {
        let find = match self {
            Self::HiddenSingle => return Ok(singles::hidden(&mut view.grid.clone())),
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
            Self::UniqueLoops => return Ok(unique_loops::find(view, allowed, costs)),
            Self::Bug => bug::find,
            Self::AlignedPair => aligned::find_pair,
            Self::AlignedTriplet => aligned::find_triplet,
            Self::Chains(rule) => return chains.best(view.grid, rule, view.scope.digits, allowed),
            // The constant keeps these from being compiled for the other sizes.
            Self::StrongLinks(rule) if const { S::SIDE == 9 } => {
                return Ok(strong_links::find(view, rule, allowed, costs));
            }
            Self::LargeWing(size) if const { S::SIDE == 9 } => {
                return Ok(large_wings::find(view, size.into(), costs));
            }
            Self::StrongLinks(_) | Self::LargeWing(_) => return Ok(None),
        };
        let mut first = None;
        let _ = find(view, &mut |step| {
            if !allowed.contains(step.technique) {
                return ControlFlow::Continue(());
            }
            first = Some(step);
            ControlFlow::Break(())
        });
        Ok(first)
    }
}
