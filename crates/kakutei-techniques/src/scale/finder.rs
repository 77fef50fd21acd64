//! The searches that a table's rows can name.

use std::ops::ControlFlow;

use kakutei_core::Shape;

use crate::chains::{ChainFinder, ChainRule};
use crate::costs::Costs;
use crate::rules::{View, aligned, bug, fish, locking, singles, subsets, unique_loops, wings};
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
}

impl Finder {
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
            Self::UniqueLoops => return Ok(unique_loops::find(view.grid, allowed, costs)),
            Self::Bug => bug::find,
            Self::AlignedPair => aligned::find_pair,
            Self::AlignedTriplet => aligned::find_triplet,
            Self::Chains(rule) => return chains.best(view.grid, rule, view.scope.digits, allowed),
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
