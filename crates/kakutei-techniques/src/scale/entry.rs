//! What a scale says of one technique.

use std::ops::RangeInclusive;

use crate::{Level, Rating, Technique};

/// How the costs of a puzzle's steps add up.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Total {
    /// Costs are ratings in tenths, and the highest is the puzzle's ER.
    Maximum,
    /// Costs are scores, and their sum is the puzzle's.
    Sum,
    /// The scale has no steps.
    None,
}

impl Total {
    /// A cost as a scale writes it, in whole points.
    pub(crate) fn points(self, cost: f64) -> u32 {
        (if self == Self::Maximum { cost * 10.0 } else { cost }).round() as u32
    }
}

/// One technique of a scale.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Entry {
    /// Its identity, which scales share.
    pub technique: Technique,
    /// The scale's name for it.
    pub name: String,
    /// What it is, in one line.
    pub meaning: &'static str,
    /// Other names that lists of techniques accept. Several techniques may share one.
    pub aliases: &'static [&'static str],
    /// Its level, on a scale that has levels.
    pub level: Option<Level>,
    /// The abbreviation of its name, on a scale that has them.
    pub(crate) short_name: Option<String>,
    /// Its costs, by the tier that its finder gives a step. A chain has its least and its greatest.
    pub(crate) tiers: Vec<f64>,
    pub(crate) total: Total,
}

impl Entry {
    /// What a step can cost: see [`Total`]. Chains grow dearer without limit, so for them the range
    /// ends well above anything seen.
    pub fn costs(&self) -> RangeInclusive<u32> {
        let points = self.tiers.iter().map(|&cost| self.total.points(cost));
        points.clone().min().unwrap_or(0)..=points.max().unwrap_or(0)
    }

    /// The [costs](Self::costs) as ratings; 0.0 on a scale that has none.
    pub fn ratings(&self) -> RangeInclusive<Rating> {
        let costs = if self.total == Total::Maximum { self.costs() } else { 0..=0 };
        Rating::from_tenths(*costs.start() as u8)..=Rating::from_tenths(*costs.end() as u8)
    }
}

#[doc(hidden)]
impl Entry {
    pub fn new(technique: Technique, costs: impl Into<Vec<f64>>) -> Self {
        let (name, tiers) = (technique.name().to_owned(), costs.into());
        Self {
            technique,
            name,
            meaning: "",
            aliases: &[],
            level: None,
            short_name: None,
            tiers,
            total: Total::None,
        }
    }

    pub fn named(self, name: impl Into<String>) -> Self {
        Self { name: name.into(), ..self }
    }

    pub fn with_meaning(self, meaning: &'static str) -> Self {
        Self { meaning, ..self }
    }

    pub fn with_aliases(self, aliases: &'static [&'static str]) -> Self {
        Self { aliases, ..self }
    }

    pub fn with_level(self, level: Level) -> Self {
        Self { level: Some(level), ..self }
    }
}
