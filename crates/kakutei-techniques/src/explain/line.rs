//! The lines of a proof, and the claims that they make.

use std::fmt;

use kakutei_core::{Digit, Shape};

use crate::{Candidate, Effect, Literal};

/// One line of a proof, displayed with its number but without the lines under it.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Line {
    /// What the line is.
    pub kind: LineKind,
    /// The number by which other lines cite it: `3`, or `3.1` inside line 3.
    pub number: Option<String>,
    /// The text.
    pub text: String,
    /// The claims that it makes. In a chain, each follows from the one before, but neighbours of
    /// one sign are a group: if `on`, at least one of them is true.
    pub nodes: Vec<Claim>,
    /// The lines of a case or of a nested proof.
    pub lines: Vec<Line>,
}

impl Line {
    pub(super) fn new(kind: LineKind, text: String, nodes: Vec<Claim>) -> Self {
        Self { kind, number: None, text, nodes, lines: Vec::new() }
    }
}

impl fmt::Display for Line {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.number {
            Some(number) => write!(f, "{number}. {}", self.text),
            None => f.write_str(&self.text),
        }
    }
}

/// What a line of a proof is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum LineKind {
    /// An assumption, above the lines that follow from it.
    Case,
    /// Alternating weak and strong links.
    Chain,
    /// Weak links from the first node to each of the others.
    Fan,
    /// A deduction that is no chain.
    Pattern,
    /// A chain step that holds within a case, above its own proof.
    Nested,
    /// What the cases add up to.
    Conclusion,
}

impl LineKind {
    /// The name, in lower case.
    pub const fn name(self) -> &'static str {
        ["case", "chain", "fan", "pattern", "nested", "conclusion"][self as usize]
    }
}

/// A digit in a cell, on a board of any size.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Mark {
    /// The row, from 0.
    pub row: usize,
    /// The column, from 0.
    pub column: usize,
    /// The digit.
    pub digit: Digit,
}

impl Mark {
    pub(super) fn eliminated_by<S: Shape>(effect: &Effect<S>) -> Vec<Self> {
        match effect {
            Effect::Place(_) => Vec::new(),
            Effect::Eliminate(gone) => gone.iter().map(Self::from).collect(),
        }
    }
}

impl<S: Shape> From<Candidate<S>> for Mark {
    fn from(Candidate { cell, digit }: Candidate<S>) -> Self {
        Self { row: cell.row(), column: cell.column(), digit }
    }
}

/// A named part of a pattern, such as its fins or one of its colours.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Part {
    /// What the text calls it.
    pub name: String,
    /// Its candidates.
    pub marks: Vec<Mark>,
}

/// A mark, taken as true or as false.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Claim {
    /// The digit and its cell.
    pub mark: Mark,
    /// Whether the cell holds the digit.
    pub on: bool,
}

impl Claim {
    pub(super) fn on<S: Shape>(candidate: Candidate<S>) -> Self {
        Self { mark: candidate.into(), on: true }
    }

    pub(super) fn off<S: Shape>(candidate: Candidate<S>) -> Self {
        Self { mark: candidate.into(), on: false }
    }
}

impl<S: Shape> From<Literal<S>> for Claim {
    fn from(Literal { candidate, on }: Literal<S>) -> Self {
        Self { mark: candidate.into(), on }
    }
}
