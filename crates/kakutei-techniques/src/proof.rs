//! The reasoning behind a chain step.

use std::sync::Arc;

use kakutei_core::{Cell, Digit, House, Nine, Shape};

use crate::{Candidate, Step};

/// A claim about a candidate.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Literal<S: Shape = Nine> {
    /// The candidate.
    pub candidate: Candidate<S>,
    /// True if the cell holds the digit, false if it does not.
    pub on: bool,
}

/// Assumptions followed to their consequences.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Proof<S: Shape = Nine> {
    /// How the branches combine.
    pub form: Form<S>,
    /// The derivations; [`Form`] says how many there are.
    pub branches: Vec<Branch<S>>,
}

/// How the branches of a proof lead to its conclusion.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Form<S: Shape = Nine> {
    /// One unbranched loop, from an ON literal back to itself: the last node repeats the first.
    Cycle,
    /// One unbranched chain, from a literal to its opposite.
    ForcingChain,
    /// Two branches from one assumption, ending in the ON and the OFF of one candidate.
    Contradiction,
    /// Two branches, from the ON and the OFF of one candidate, ending in the same literal.
    Double,
    /// A branch from each candidate of the cell, all ending in the same literal.
    Cell(Cell<S>),
    /// A branch from each spot of the digit in the house, all ending in the same literal.
    Region(House<S>, Digit),
}

/// Everything that one conclusion rests on, in the order of derivation: the first node is the
/// assumption and the last is the conclusion.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Branch<S: Shape = Nine> {
    /// The nodes.
    pub nodes: Vec<Node<S>>,
}

/// A literal and how it was derived.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Node<S: Shape = Nine> {
    /// What is claimed.
    pub literal: Literal<S>,
    /// By which rule.
    pub reason: Reason<S>,
    /// From which earlier nodes of the branch, by index. The first parent of a link is the node
    /// that triggered it; the others are the remaining options of its cell or house.
    pub parents: Vec<usize>,
}

/// The rule by which a node follows from its parents.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Reason<S: Shape = Nine> {
    /// It is the assumption.
    Assumed,
    /// Its cell holds exactly one digit.
    Cell,
    /// Its digit stands exactly once in the house.
    House(House<S>),
    /// A step that holds once the parents' candidates are gone removes it. If that step is a
    /// placement, the node is one of the cell's other candidates.
    Step(Arc<Step<S>>),
}
