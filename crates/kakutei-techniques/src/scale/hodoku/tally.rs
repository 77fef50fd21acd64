//! Turns a sequence of steps into a level, a score and a hardest technique.

use super::table::ROWS;
use crate::{Assessment, Level, Outcome, RateOptions, StepCounts, Technique};

/// What the cheapest placement scores.
const LEAST_PER_CELL: u32 = 4;

pub(super) struct Tally {
    score: u32,
    steps: u32,
    /// The level and number of the hardest row so far, and the name of its first step.
    hardest: Option<((Level, usize), Technique)>,
    counts: Option<Box<StepCounts>>,
    max_level: Level,
    max_score: u32,
}

impl Tally {
    pub fn new(options: &RateOptions) -> Self {
        let max_level = options.max_level.unwrap_or(Level::Extreme);
        Self {
            score: 0,
            steps: 0,
            hardest: None,
            counts: options.count_steps.then(Box::default),
            max_level,
            max_score: options.max_score.unwrap_or(u32::MAX).min(max_level.max_score()),
        }
    }

    /// Fails if a step of this level and score must take the puzzle past a limit, given that so
    /// many cells remain to be filled after it.
    #[inline(always)]
    pub fn check(&self, level: Level, score: u32, cells_left: usize) -> Result<(), Outcome> {
        let least = self.score + score + LEAST_PER_CELL * cells_left as u32;
        if level > self.max_level || least > self.max_score {
            return Err(Outcome::AboveLimit);
        }
        Ok(())
    }

    /// Counts a step, unless it shows that the puzzle is not wanted.
    #[inline(always)]
    pub fn record(&mut self, row: usize, technique: Technique) -> Result<(), Outcome> {
        let (level, score) = (ROWS[row].level, ROWS[row].score);
        self.check(level, score, 0)?;
        self.score += score;
        self.steps += 1;
        if self.hardest.is_none_or(|(rank, _)| (level, row) > rank) {
            self.hardest = Some(((level, row), technique));
        }
        if let Some(counts) = &mut self.counts {
            counts.add(technique);
        }
        Ok(())
    }

    pub fn assessment(self) -> Assessment {
        let by_score = Level::ALL.into_iter().find(|level| self.score <= level.max_score());
        Assessment {
            level: by_score.max(self.hardest.map(|((level, _), _)| level)),
            score: Some(self.score),
            technique: self.hardest.map(|(_, technique)| technique),
            steps: self.steps,
            counts: self.counts,
            ..Assessment::default()
        }
    }
}
