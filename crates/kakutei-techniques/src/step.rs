//! One deduction: what it changes and what it rests on.

use std::fmt;

use kakutei_core::{Board, Nine, Shape};

use crate::{Candidate, CandidateSet, Pattern, Rating, Technique};

/// What a step does, displayed as `r4c4=3` or `r6c4-6 r6c6-69`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Effect<S: Shape = Nine> {
    /// Fills a cell, and removes the digit from its peers.
    Place(Candidate<S>),
    /// Removes candidates, and fills nothing.
    Eliminate(CandidateSet<S>),
}

impl<S: Shape> Effect<S> {
    /// Plays the effect on a board.
    pub fn apply(&self, board: &mut Board<S>) {
        match self {
            Self::Place(placed) => board.place(placed.cell, placed.digit),
            Self::Eliminate(set) => {
                set.iter().for_each(|gone| board.eliminate(gone.cell, gone.digit))
            }
        }
    }
}

impl<S: Shape> fmt::Display for Effect<S> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Place(Candidate { cell, digit }) => write!(f, "{cell}={digit}"),
            Self::Eliminate(set) => set.cells().enumerate().try_for_each(|(index, cell)| {
                write!(f, "{}{cell}-{}", if index > 0 { " " } else { "" }, set.digits_in(cell))
            }),
        }
    }
}

/// One step of a solution, exactly as the scale's own program takes it.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Step<S: Shape = Nine> {
    /// Its kind. [`Scale::name_of`](crate::Scale::name_of) gives a scale's name for that.
    pub technique: Technique,
    /// Its difficulty; 0.0 on a scale that sums scores.
    pub rating: Rating,
    /// Its rating in tenths, or its score on a scale that sums them.
    pub cost: u32,
    /// What it places or removes.
    pub effect: Effect<S>,
    /// For a chain, the size of its proof, from which the rating follows.
    pub complexity: Option<u32>,
    /// Why it holds.
    pub pattern: Pattern<S>,
    /// Which of its technique's costs applies, where a scale lists several.
    pub(crate) tier: u8,
    /// Its eliminations in the order in which they are made, on a scale where that matters.
    pub(crate) order: Option<Box<[Candidate<S>]>>,
}

impl<S: Shape> Step<S> {
    /// A step as a finder reports it, before a scale gives it a cost.
    #[inline(always)]
    pub(crate) fn new(technique: Technique, effect: Effect<S>, pattern: Pattern<S>) -> Self {
        let rating = Rating::from_tenths(0);
        Self { technique, rating, cost: 0, effect, complexity: None, pattern, tier: 0, order: None }
    }
}
