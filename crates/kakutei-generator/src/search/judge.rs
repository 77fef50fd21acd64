//! Whether a candidate is wanted, and if not how near it comes.

use std::cmp::Reverse;

use kakutei_core::{Board, Shape, Size, Stop};
use kakutei_techniques::{Assessment, Outcome, RateOptions, Rater, Rating, TechniqueSet};

use super::job::Candidate;
use crate::Spec;
use crate::hardness::{self, Gauge};
use crate::target::Target;

/// Up to here a puzzle that allows no step at all is nearest to the target by being made easier.
const SINGLES: Rating = Rating::from_tenths(23);

pub enum Verdict {
    /// With the whole rating, if judging took it.
    Wanted(Option<Assessment>),
    Miss(Score),
}

/// How promising a miss is; greater is better.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Score {
    pub stage: Stage,
    /// Ranks candidates of the same stage.
    progress: i64,
    /// The clues lacking or, in a puzzle that must be minimal, to spare.
    misfit: Reverse<usize>,
}

/// The stages on the way to a wanted puzzle, in order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Stage {
    /// The climb towards a high rating has gone past it.
    Overshot,
    /// It is solved with no step of the wanted kind.
    TooEasy,
    /// It gets stuck before any such step. Its neighbours get stuck in other ways.
    Stuck,
    /// It has such a step, but gets stuck later. A well-placed clue may carry it through.
    Unfinished,
    /// It has the wanted difficulty.
    Rated,
}

impl Score {
    pub const WANTED: Self = Self { stage: Stage::Rated, progress: 0, misfit: Reverse(0) };
}

/// A stage, and the progress within it.
type Standing = (Stage, i64);

pub struct Judge<S: Shape> {
    target: Target,
    /// The techniques to which a puzzle must yield.
    techniques: TechniqueSet,
    fewest_clues: usize,
    reports_rating: bool,
    /// The [`hardness`] below which a puzzle is not worth rating, if the target is that high.
    least_hardness: Option<u32>,
    options: RateOptions,
    rater: Rater<S>,
    gauge: Gauge<S>,
}

impl<S: Shape> Judge<S> {
    pub fn new(spec: &Spec, target: Target, fewest_clues: usize) -> Self {
        let mut options = RateOptions::default();
        options.backend = spec.backend;
        options.budget = (S::SIZE == Size::Sixteen).then_some(RateOptions::SIXTEEN_BUDGET);
        Self {
            least_hardness: hardness::least_for::<S>(target.lowest),
            target,
            techniques: spec.techniques,
            fewest_clues,
            reports_rating: spec.rate,
            options,
            rater: Rater::new(options),
            gauge: Gauge::new(spec.backend),
        }
    }

    /// Whether the target is so high that a climb follows [`hardness`].
    pub fn aims_high(&self) -> bool {
        self.least_hardness.is_some()
    }

    pub fn judge(&mut self, candidate: &Candidate<S>, work: &mut u64, stop: Stop) -> Verdict {
        let lacking = self.fewest_clues.saturating_sub(candidate.puzzle.clue_count());
        let misfit = Reverse(lacking + candidate.surplus);
        let rated = self.check_rating(candidate, work, stop);
        match rated.and_then(|rated| self.check_techniques(candidate, work, stop).map(|()| rated)) {
            Ok(rated) if misfit.0 == 0 => Verdict::Wanted(rated),
            Ok(_) => Verdict::Miss(Score { misfit, ..Score::WANTED }),
            Err((stage, progress)) => Verdict::Miss(Score { stage, progress, misfit }),
        }
    }

    /// The rating to report for a wanted puzzle, if any is.
    pub fn final_assessment(
        &mut self,
        found: &Candidate<S>,
        rated: Option<Assessment>,
        stop: Stop,
    ) -> Option<Assessment> {
        let options = self.options;
        self.reports_rating.then(|| match rated {
            Some(mut assessment) => {
                assessment.counts = None;
                assessment
            }
            None => self.rate(found, options, &mut 0, stop),
        })
    }

    fn check_rating(
        &mut self,
        candidate: &Candidate<S>,
        work: &mut u64,
        stop: Stop,
    ) -> Result<Option<Assessment>, Standing> {
        if !self.target.needs_rating {
            return Ok(None);
        }
        let mut survivors = None;
        if let Some(least) = self.least_hardness {
            let found = self.gauge.measure(&candidate.puzzle, &candidate.solution);
            *work += 30;
            if found < least {
                return Err((Stage::TooEasy, found.into()));
            }
            survivors = Some(found);
        }

        let mut options = self.options;
        options.max_rating = self.target.highest;
        options.count_steps = !self.target.kin.is_empty();
        let assessment = self.rate(candidate, options, work, stop);
        let is_solved = assessment.outcome == Outcome::Solved;
        let hardest = assessment.er.zip(assessment.technique);
        let has_step = hardest.map_or(self.target.lowest <= SINGLES, |(rating, technique)| {
            self.target.accepts(rating, technique)
        });
        Err(match (has_step, is_solved, survivors) {
            (true, true, _) => return Ok(Some(assessment)),
            (true, false, _) => unfinished(&assessment),
            (false, true, Some(survivors)) => (Stage::TooEasy, survivors.into()),
            (false, false, Some(_)) => (Stage::Overshot, 0),
            (false, true, None) => (Stage::TooEasy, assessment.er.map_or(0, Rating::tenths).into()),
            (false, false, None) => (Stage::Stuck, self.kinship(&assessment)),
        })
    }

    fn check_techniques(
        &mut self,
        candidate: &Candidate<S>,
        work: &mut u64,
        stop: Stop,
    ) -> Result<(), Standing> {
        if self.techniques == TechniqueSet::ALL {
            return Ok(());
        }
        let mut options = self.options;
        options.techniques = self.techniques;
        let assessment = self.rate(candidate, options, work, stop);
        if assessment.outcome == Outcome::Solved { Ok(()) } else { Err(unfinished(&assessment)) }
    }

    /// Ranks the most advanced step akin to those wanted: a swordfish lies near a jellyfish.
    fn kinship(&self, assessment: &Assessment) -> i64 {
        let Some(counts) = &assessment.counts else { return 0 };
        let used = self.target.kin.iter().rposition(|&technique| counts.get(technique) > 0);
        used.map_or(0, |rank| rank as i64 + 1)
    }

    fn rate(
        &mut self,
        candidate: &Candidate<S>,
        options: RateOptions,
        work: &mut u64,
        stop: Stop,
    ) -> Assessment {
        self.rater.set_options(options);
        let assessment = self.rater.rate(&Board::new(&candidate.puzzle), stop);
        let reached = match assessment.outcome {
            Outcome::Solved => assessment.er,
            _ => options.max_rating.or(assessment.er),
        };
        *work += match reached.map_or(0, Rating::tenths) {
            ..65 => 8,
            65..80 => 60,
            80..90 => 400,
            90..95 => 4_000,
            _ => 100_000,
        };
        assessment
    }
}

fn unfinished(assessment: &Assessment) -> Standing {
    (Stage::Unfinished, -i64::from(assessment.open_candidates))
}
