//! How much of a step a hint gives away.

use std::fmt;
use std::str::FromStr;

use kakutei_core::{DigitSet, HouseKind};

use super::Explanation;
use super::words::and;

use crate::sort::Sort;

/// A pattern with more cells or digits than this is not worth spelling out.
const MOST_NAMED_CELLS: usize = 8;
const MOST_NAMED_DIGITS: usize = 4;

/// How much of a step a hint tells. Each depth includes those before it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Depth {
    /// The technique.
    Technique,
    /// Where to look.
    Where,
    /// The whole step.
    #[default]
    Step,
}

impl Depth {
    pub(super) const ALL: [Self; 3] = [Self::Technique, Self::Where, Self::Step];

    /// The name, in lower case.
    pub const fn name(self) -> &'static str {
        ["technique", "where", "step"][self as usize]
    }
}

impl fmt::Display for Depth {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

/// Reads a name, or a number from 1 to 3.
impl FromStr for Depth {
    type Err = UnknownDepth;

    fn from_str(text: &str) -> Result<Self, UnknownDepth> {
        let is_meant = |depth: &Self| {
            text.eq_ignore_ascii_case(depth.name()) || text.parse() == Ok(*depth as usize + 1)
        };
        Self::ALL.into_iter().find(is_meant).ok_or_else(|| UnknownDepth(text.to_owned()))
    }
}

/// A text that is no [`Depth`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("unknown depth `{0}`; the depths are technique, where and step, or 1, 2 and 3")]
pub struct UnknownDepth(String);

/// Where a step is to be found: its houses, or else its cells, and the digits of a small pattern.
pub(super) struct Region {
    pub houses: Vec<(HouseKind, usize)>,
    pub cells: Vec<(usize, usize)>,
    pub digits: DigitSet,
}

impl Explanation {
    /// What a hint adds at this depth, in words.
    pub fn hint(&self, depth: Depth) -> String {
        match depth {
            Depth::Technique => format!("The technique is {}.", self.name),
            Depth::Where => self.region().in_words(),
            Depth::Step => self.text.clone(),
        }
    }

    pub(super) fn region(&self) -> Region {
        let mut marks: Vec<_> = self.pattern.iter().map(|claim| claim.mark).collect();
        let digits: DigitSet = marks.iter().map(|mark| mark.digit).collect();
        marks.dedup_by_key(|mark| (mark.row, mark.column));
        if !self.houses.is_empty() {
            marks.clear();
        } else if marks.is_empty() || marks.len() > MOST_NAMED_CELLS {
            // A long chain is found from its first assumption, and a naked single has only its cell.
            let start = self.outline().find_map(|(_, line)| Some(line.nodes.first()?.mark));
            marks = Vec::from_iter(start.or(self.placement).or(marks.first().copied()));
        }
        let mut houses = self.houses.clone();
        houses.lean_sort_by_key(|&(kind, number)| (kind as u8, number));
        houses.dedup();
        Region {
            houses,
            cells: marks.iter().map(|mark| (mark.row, mark.column)).collect(),
            digits: if digits.len() <= MOST_NAMED_DIGITS { digits } else { DigitSet::EMPTY },
        }
    }
}

impl Region {
    pub fn in_words(&self) -> String {
        let houses = self.houses.iter().map(|(kind, number)| format!("{kind} {}", number + 1));
        let cells = self.cells.iter().map(|(row, column)| format!("r{}c{}", row + 1, column + 1));
        let places = and(houses.chain(cells));
        match self.digits.len() {
            0 => format!("Look at {places}."),
            1 => format!("Look at the digit {} in {places}.", self.digits),
            _ => format!("Look at the digits {} in {places}.", and(self.digits)),
        }
    }
}
