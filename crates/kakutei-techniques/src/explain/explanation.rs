//! One step, explained, in types that are the same for every board size.

use std::fmt;

use kakutei_core::{Board, Cell, DigitSet, HouseKind, Puzzle, Shape};

use super::figure::figure;
use super::sentence::sentence;
use super::words::effect_in_order;
use super::{Claim, Line, Mark, Part, combinations, eureka, grouped};
use crate::{Effect, Level, Pattern, Rating, Step, Technique};

/// A step with its reasons. Displayed, it is the sentence followed by the lines of the proof.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Explanation {
    /// The position in which the step is made.
    pub before: Position,
    /// The kind of step.
    pub technique: Technique,
    /// What the scale's own program calls it.
    pub name: String,
    /// Its difficulty; 0.0 on a scale that sums scores.
    pub rating: Rating,
    /// Its rating in tenths, or its score on a scale that sums them.
    pub cost: u32,
    /// Its level, on a scale that has levels.
    pub level: Option<Level>,
    /// For a chain, the size of its proof.
    pub complexity: Option<u32>,
    /// What it does, as `r4c4=3` or `r6c4-6 r6c6-69`, in the order of its scale.
    pub effect: String,
    /// The digit that it places.
    pub placement: Option<Mark>,
    /// The candidates that it removes, not counting those that a placement takes from its peers.
    pub eliminations: Vec<Mark>,
    /// Why it holds, in words.
    pub text: String,
    /// The candidates that it rests on. Outside chains, `on` tells those that carry the conclusion
    /// from those that support it.
    pub pattern: Vec<Claim>,
    /// The parts of the pattern that have names of their own.
    pub parts: Vec<Part>,
    /// The houses that it concerns, by kind and number from 0.
    pub houses: Vec<(HouseKind, usize)>,
    /// The chains in Eureka notation, or the combinations of an aligned exclusion.
    pub proof: Vec<Line>,
}

impl Explanation {
    /// Explains a step that was found on this board. It gets its usual name, and no level.
    pub fn new<S: Shape>(board: &Board<S>, step: &Step<S>) -> Self {
        let figure = figure(board, step);
        Self {
            before: board.into(),
            technique: step.technique,
            name: step.technique.name().to_owned(),
            rating: step.rating,
            cost: step.cost,
            level: None,
            complexity: step.complexity,
            effect: effect_in_order(step),
            placement: match step.effect {
                Effect::Place(placed) => Some(placed.into()),
                Effect::Eliminate(_) => None,
            },
            eliminations: Mark::eliminated_by(&step.effect),
            text: sentence(board, step),
            pattern: figure.claims,
            parts: figure.parts,
            houses: figure.houses.iter().map(|house| (house.kind(), house.number())).collect(),
            proof: match (&step.pattern, &step.effect) {
                (Pattern::Chain(proof), _) => eureka::lines(board, step, proof, ""),
                (&Pattern::Aligned { base, witnesses }, Effect::Eliminate(gone)) => {
                    combinations::lines(board, base, witnesses, gone)
                }
                (Pattern::Aic { nodes, is_loop }, effect) => {
                    vec![grouped::aic_line(nodes, *is_loop, effect)]
                }
                (Pattern::ForcingChains { form, chains }, effect) => {
                    grouped::forcing_lines(board, *form, chains, effect)
                }
                _ => Vec::new(),
            },
        }
    }

    /// Whether this is a single of any kind.
    pub fn is_single(&self) -> bool {
        self.technique.is_single()
    }

    /// Every line of the proof in reading order, with its depth from 0.
    pub fn outline(&self) -> impl Iterator<Item = (usize, &Line)> {
        let mut open = vec![self.proof.iter()];
        std::iter::from_fn(move || {
            loop {
                let depth = open.len().checked_sub(1)?;
                match open[depth].next() {
                    Some(line) => {
                        open.push(line.lines.iter());
                        return Some((depth, line));
                    }
                    None => open.truncate(depth),
                }
            }
        })
    }

    /// The same lines as text, each indented by its depth.
    #[doc(hidden)]
    pub fn indented_proof(&self) -> impl Iterator<Item = String> {
        self.outline().map(|(depth, line)| format!("{}{line}", "  ".repeat(depth)))
    }
}

impl fmt::Display for Explanation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.text)?;
        self.indented_proof().try_for_each(|line| write!(f, "\n{line}"))
    }
}

/// A board of any size.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Position {
    /// The filled cells.
    pub grid: Puzzle,
    /// The candidates of each cell, in reading order.
    pub candidates: Vec<DigitSet>,
}

impl<S: Shape> From<&Board<S>> for Position {
    fn from(board: &Board<S>) -> Self {
        let candidates = Cell::all().map(|cell| board.candidates(cell)).collect();
        Self { grid: (*board.grid()).into(), candidates }
    }
}
