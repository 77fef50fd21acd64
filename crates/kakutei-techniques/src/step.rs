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
    /// Its kind. [`Scale::step_name`](crate::Scale::step_name) gives a scale's name for the step.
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
    pub(crate) code: Code,
}

/// The figures that Sukaku Explainer appends to some names, as in `Skyscraper 011`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Code {
    value: u16,
    /// The number of figures, which is 0 for most steps.
    width: u8,
}

impl Code {
    /// The code of these figures, each from 0 to 9.
    pub fn of(figures: impl IntoIterator<Item = usize>) -> Self {
        figures.into_iter().fold(Self::default(), |Self { value, width }, figure| Self {
            value: 10 * value + figure as u16,
            width: width + 1,
        })
    }

    pub fn is_empty(self) -> bool {
        self.width == 0
    }
}

impl fmt::Display for Code {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.is_empty() { Ok(()) } else { write!(f, "{:01$}", self.value, self.width.into()) }
    }
}

impl<S: Shape> Step<S> {
    /// A step as a finder reports it, before a scale gives it a cost.
    #[inline(always)]
    pub(crate) fn new(technique: Technique, effect: Effect<S>, pattern: Pattern<S>) -> Self {
        let (rating, code) = (Rating::from_tenths(0), Code::default());
        Self {
            technique,
            rating,
            cost: 0,
            effect,
            complexity: None,
            pattern,
            tier: 0,
            order: None,
            code,
        }
    }
}
