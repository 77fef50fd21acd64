//! The wanted levels and scores, on a scale that sums the scores of its steps.

use std::ops::RangeInclusive;

use kakutei_techniques::{
    Assessment, Entry, Level, Outcome, RateOptions, Scale, Technique, TechniqueSet,
};

use super::Tier;
use crate::error::require;
use crate::{Spec, SpecError};

/// Puzzles that are drawn at random hardly ever score more.
const COMMON_SCORES: u32 = 12_000;

pub struct Scores {
    /// Ascending, and never empty.
    levels: Vec<Level>,
    score: RangeInclusive<u32>,
    /// The techniques that can be the hardest of a wanted puzzle.
    pub deciding: TechniqueSet,
    /// The start of the table, which is all that a wanted puzzle needs.
    sufficient: TechniqueSet,
    pub easiest: Tier,
}

impl Scores {
    pub fn new(spec: &Spec) -> Result<Self, SpecError> {
        let (scale, score) = (spec.scale, spec.score.clone().unwrap_or(0..=u32::MAX));
        require!(!score.is_empty(), "the range of scores is empty");
        let mut levels = Vec::from(Level::ALL);
        levels.retain(|level| spec.levels.is_empty() || spec.levels.contains(level));
        let top = levels[levels.len() - 1];
        require!(
            *score.start() <= top.max_score(),
            "the level {top} ends at a score of {}",
            top.max_score()
        );
        let highest = top.max_score().min(*score.end());

        let entries = scale.entries();
        let fitting = |set: TechniqueSet| -> Result<Vec<&Entry>, SpecError> {
            let mut fitting = Vec::from_iter(
                entries.iter().filter(|entry| scale.allowed(set).contains(entry.technique)),
            );
            let (names, is_empty) = (scale.format_techniques(set), fitting.is_empty());
            fitting.retain(|entry| entry.level <= Some(top));
            require!(is_empty || !fitting.is_empty(), "{names} is above the level {top}");
            fitting.retain(|entry| *entry.costs().start() <= highest);
            require!(
                is_empty || !fitting.is_empty(),
                "one step of {names} scores more than {highest}"
            );
            Ok(fitting)
        };
        let hardest = fitting(scale.allowed(spec.hardest) & scale.allowed(spec.techniques))?;
        let rank = |entry: &Entry| {
            (entry.level, entries.iter().position(|other| other.technique == entry.technique))
        };
        let ceiling = hardest.iter().map(|entry| rank(entry)).max();
        let least_tier =
            |entries: &[&Entry]| entries.iter().map(|entry| tier(scale, entry.technique)).min();
        let mut easiest = least_tier(&hardest).unwrap_or(Tier::Singles);
        for &set in &spec.uses {
            let used = fitting(set)?;
            require!(
                used.iter().any(|entry| Some(rank(entry)) <= ceiling),
                "{} is harder than the hardest technique asked for",
                scale.format_techniques(set)
            );
            easiest = easiest.max(least_tier(&used).unwrap_or(easiest));
        }
        if levels[0] > Level::Easy {
            easiest = easiest.max(Tier::Patterns);
        }
        if *score.start() > COMMON_SCORES {
            easiest = easiest.max(Tier::DynamicChains);
        }

        // One search can report several techniques, and must stay whole.
        let searches = Vec::from_iter(entries.chunk_by(|one, next| {
            (one.costs(), one.technique.family()) == (next.costs(), next.technique.family())
        }));
        let last = searches
            .iter()
            .rposition(|search| search.iter().any(|entry| Some(rank(entry)) <= ceiling));
        let sufficient =
            searches[..last.map_or(0, |last| last + 1)].iter().flat_map(|search| search.iter());
        Ok(Self {
            levels,
            score,
            deciding: hardest.iter().map(|entry| entry.technique).collect(),
            sufficient: sufficient.map(|entry| entry.technique).collect(),
            easiest,
        })
    }

    pub fn limit(&self, options: RateOptions) -> RateOptions {
        let top = self.levels.last().copied();
        options
            .with_techniques(self.sufficient)
            .with_max_level(top)
            .with_max_score(*self.score.end())
    }

    /// A rating that has ended early need only have reached the range.
    pub fn accepts(&self, rated: &Assessment) -> bool {
        let Some((level, score)) = rated.level.zip(rated.score) else { return false };
        match rated.outcome {
            Outcome::Solved => self.levels.contains(&level) && self.score.contains(&score),
            _ => level >= self.levels[0] && score >= *self.score.start(),
        }
    }
}

/// The kind of puzzle that needs a technique.
pub fn tier(scale: Scale, technique: Technique) -> Tier {
    let Some(entry) = scale.entry(technique) else { return Tier::Singles };
    let first_extreme = scale.entries().iter().find(|entry| entry.level == Some(Level::Extreme));
    match entry.level {
        None | Some(Level::Easy) => Tier::Singles,
        Some(Level::Medium | Level::Hard) => Tier::Patterns,
        Some(Level::Unfair) => Tier::Chains,
        _ if first_extreme.is_some_and(|first| first.costs() == entry.costs()) => {
            Tier::MultipleChains
        }
        _ => Tier::DynamicChains,
    }
}
