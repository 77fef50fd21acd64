//! What a rating found.

use std::fmt;

use crate::step::Code;
use crate::{Level, Rating, Technique};

/// The result of rating one puzzle.
///
/// Unless the outcome is [`Outcome::Solved`], the numbers cover only the steps that were taken, so
/// `er` is a lower bound. Each is `None` until there is a step for it to describe.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Assessment {
    /// How the rating ended.
    pub outcome: Outcome,
    /// The rating of the hardest step.
    pub er: Option<Rating>,
    /// The rating of the hardest step up to and including the first placement.
    pub ep: Option<Rating>,
    /// The rating of the first step.
    pub ed: Option<Rating>,
    /// The technique of the hardest step: on SE's scale, of the first that reaches `er`.
    pub technique: Option<Technique>,
    /// The sum of the steps' costs, on a scale that sums them. Such a scale has no ER, EP or ED.
    pub score: Option<u32>,
    /// The level, on a scale that has levels.
    pub level: Option<Level>,
    /// The trial-and-error depth, on [`Scale::TRIAL`](crate::Scale::TRIAL) and its shorter form.
    pub te_depth: Option<u8>,
    /// Berthier's B rating, at depths 0 and 1.
    pub b: Option<u8>,
    /// Berthier's BxB rating, at depth 2.
    pub bxb: Option<u8>,
    /// The number of steps made.
    pub steps: u32,
    /// The number of cells left unfilled.
    pub open_cells: u32,
    /// The number of candidates left in those cells.
    pub open_candidates: u32,
    /// The steps by technique, if [`RateOptions::count_steps`](crate::RateOptions) was set.
    pub counts: Option<Box<StepCounts>>,
    /// The steps that give ER, EP and ED their names.
    pub(crate) named_after: [Option<(Technique, Code)>; 3],
}

/// How a rating ended.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Outcome {
    /// The grid is full, perhaps from the start.
    #[default]
    Solved,
    /// None of the allowed techniques applies.
    Stuck,
    /// The puzzle is harder than `max_rating`, `max_level`, `max_score` or `max_braid`.
    AboveLimit,
    /// The puzzle is not the pearl or diamond that was asked for; `ep` and `ed` are as serate
    /// leaves them.
    NoGem,
    /// The work budget ran out.
    OutOfBudget,
    /// The caller asked to stop.
    Stopped,
    /// The scale does not rate boards of this size.
    Unsupported,
}

/// How many steps each technique supplied.
#[derive(Clone, PartialEq, Eq)]
pub struct StepCounts([u16; Technique::CAPACITY]);

impl StepCounts {
    /// The steps of one technique.
    pub fn get(&self, technique: Technique) -> u32 {
        self.0[technique.index()].into()
    }

    /// The techniques that were used, with their counts; SE's come in its order.
    pub fn iter(&self) -> impl Iterator<Item = (Technique, u32)> {
        Technique::known().map(|technique| (technique, self.get(technique))).filter(|&(_, n)| n > 0)
    }

    pub(crate) fn add(&mut self, technique: Technique) {
        self.0[technique.index()] += 1;
    }
}

impl Default for StepCounts {
    fn default() -> Self {
        Self([0; Technique::CAPACITY])
    }
}

impl fmt::Debug for StepCounts {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_map().entries(self.iter()).finish()
    }
}
