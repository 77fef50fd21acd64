//! The rules that need no chain, a family to a file.
//!
//! A finder hands each instance, in the scale's order, to a closure that says whether to go on. Rating
//! stops at the first; a chain that looks for patterns in a hypothetical grid takes them all.

pub(crate) mod aligned;
pub(crate) mod bug;
pub(crate) mod fish;
pub(crate) mod large_wings;
pub(crate) mod locking;
pub(crate) mod singles;
pub(crate) mod strong_links;
pub(crate) mod subsets;
pub(crate) mod templates;
#[cfg(test)]
mod tests;
pub(crate) mod unique_loops;
pub(crate) mod wings;

use std::ops::ControlFlow;

use kakutei_core::Shape;

use crate::dialect::Dialect;
use crate::index::{CandidateIndex, Scope};
use crate::{CandidateSet, Effect, Pattern, Step, Technique};

/// Where a finder looks.
#[derive(Clone, Copy)]
pub(crate) struct View<'a, S: Shape> {
    pub grid: &'a CandidateIndex<S>,
    /// Instances that do not touch this part may be skipped.
    pub scope: Scope<S>,
    /// Whether to skip, as SE does, a set or fish whose complement is no larger. That is wrong
    /// when the complement's technique is not allowed.
    pub skip_complements: bool,
    pub dialect: Dialect,
}

/// Receives the instances of a rule.
pub(crate) type Sink<'a, S> = &'a mut dyn FnMut(Step<S>) -> ControlFlow<()>;

/// Hands the instances of a rule to a sink.
pub(crate) type Finder<S> = fn(View<S>, Sink<S>) -> ControlFlow<()>;

/// Reports an elimination, unless it removes nothing.
fn report<S: Shape>(
    sink: Sink<S>,
    technique: Technique,
    removed: CandidateSet<S>,
    pattern: Pattern<S>,
) -> ControlFlow<()> {
    if removed.is_empty() {
        return ControlFlow::Continue(());
    }
    sink(Step::new(technique, Effect::Eliminate(removed), pattern))
}
