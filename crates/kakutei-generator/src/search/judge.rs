//! Whether a draft is wanted, and if not how near it comes.

use std::cmp::Reverse;
use std::sync::Arc;

use kakutei_core::{Board, Shape, Size, Stop};
use kakutei_techniques::{
    Assessment, Outcome, RateOptions, Rater, Rating, Technique, TechniqueSet,
};

use super::draft::Draft;
use super::trial::Trial;
use crate::Spec;
use crate::hardness::Gauge;
use crate::target::Target;

/// Up to here a puzzle that allows no step at all is nearest to the target by being made easier.
const SINGLES: Rating = Rating::from_tenths(23);
/// Lower ratings are common enough, and cheap enough, to be climbed directly.
const WORTH_GAUGING: Rating = Rating::from_tenths(86);
const GAUGING_WORK: u64 = 30;

pub enum Verdict {
    /// With the whole rating, if judging took it.
    Wanted(Option<Assessment>),
    Miss(Score),
}

/// How promising a miss is; greater is better.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Score {
    pub stage: Stage,
    /// Ranks drafts of the same stage.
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
    /// It has a step of the same family: a swordfish lies near a jellyfish. The later in the
    /// family the better.
    Akin(usize),
    /// It has a wanted step, but gets stuck later. A well-placed clue may carry it through.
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
    target: Arc<Target>,
    /// The techniques to which a puzzle must yield.
    techniques: TechniqueSet,
    fewest_clues: usize,
    reports_rating: bool,
    options: RateOptions,
    rater: Rater<S>,
    /// Present if the target is so high that exact ratings must be rationed.
    gauge: Option<Gauge<S>>,
}

impl<S: Shape> Judge<S> {
    pub fn new(spec: &Spec, target: Arc<Target>, fewest_clues: usize) -> Self {
        let mut options = RateOptions::default();
        options.backend = spec.backend;
        options.budget = (S::SIZE == Size::Sixteen).then_some(RateOptions::SIXTEEN_BUDGET);
        let aims_high = S::SIZE == Size::Nine && target.lowest >= WORTH_GAUGING;
        Self {
            gauge: aims_high.then(|| Gauge::new(spec.backend)),
            target,
            techniques: spec.techniques,
            fewest_clues,
            reports_rating: spec.rate,
            options,
            rater: Rater::new(options),
        }
    }

    /// Whether the target is so high that a climb follows [`hardness`](crate::hardness).
    pub fn aims_high(&self) -> bool {
        self.gauge.is_some()
    }

    pub fn judge(&mut self, draft: &Draft<S>, trial: &mut Trial<S>, stop: Stop) -> Verdict {
        let lacking = self.fewest_clues.saturating_sub(draft.puzzle.clue_count());
        let misfit = Reverse(lacking + draft.surplus);
        let rated = self.check_rating(draft, trial, stop);
        let work = &mut trial.spent.work;
        match rated.and_then(|rated| self.check_techniques(draft, work, stop).map(|()| rated)) {
            Ok(rated) if misfit.0 == 0 => Verdict::Wanted(rated),
            Ok(_) => Verdict::Miss(Score { misfit, ..Score::WANTED }),
            Err((stage, progress)) => Verdict::Miss(Score { stage, progress, misfit }),
        }
    }

    /// The rating to report for a wanted puzzle, if any is.
    pub fn final_assessment(
        &mut self,
        found: &Draft<S>,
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
        draft: &Draft<S>,
        trial: &mut Trial<S>,
        stop: Stop,
    ) -> Result<Option<Assessment>, Standing> {
        if !self.target.needs_rating {
            return Ok(None);
        }
        let hardness =
            self.gauge.as_mut().map(|gauge| gauge.measure(&draft.puzzle, &draft.solution));
        if let Some(hardness) = hardness {
            trial.spent.work += GAUGING_WORK;
            if !trial.bar.is_cleared_by(hardness) {
                return Err((Stage::TooEasy, hardness.into()));
            }
        }

        let mut options = self.options;
        options.max_rating = self.target.highest;
        options.count_steps = !self.target.kin.is_empty();
        let assessment = self.rate(draft, options, &mut trial.spent.work, stop);
        let is_solved = assessment.outcome == Outcome::Solved;
        let has_step = match assessment.er.zip(assessment.technique) {
            Some((rating, technique)) => self.target.accepts(rating, technique),
            None => !is_solved && self.target.lowest <= SINGLES,
        };
        match (has_step, is_solved, hardness) {
            (true, true, _) => {
                hardness.inspect(|&hardness| trial.bar.note_hit(hardness));
                Ok(Some(assessment))
            }
            (true, false, _) => Err(unfinished(&assessment)),
            (false, true, Some(hardness)) => {
                trial.bar.note_miss(hardness);
                Err((Stage::TooEasy, hardness.into()))
            }
            (false, false, Some(_)) => Err((Stage::Overshot, 0)),
            (false, _, None) => Err(self.standing_without_the_step(&assessment)),
        }
    }

    fn check_techniques(
        &mut self,
        draft: &Draft<S>,
        work: &mut u64,
        stop: Stop,
    ) -> Result<(), Standing> {
        if self.techniques == TechniqueSet::ALL {
            return Ok(());
        }
        let mut options = self.options;
        options.techniques = self.techniques;
        let assessment = self.rate(draft, options, work, stop);
        if assessment.outcome == Outcome::Solved { Ok(()) } else { Err(unfinished(&assessment)) }
    }

    fn standing_without_the_step(&self, assessment: &Assessment) -> Standing {
        let is_used = |&technique: &Technique| {
            assessment.counts.as_ref().is_some_and(|counts| counts.get(technique) > 0)
        };
        let reached = assessment.er.map_or(0, Rating::tenths).into();
        match (self.target.kin.iter().rposition(is_used), assessment.outcome) {
            (Some(rank), _) => (Stage::Akin(rank), reached),
            (None, Outcome::Solved) => (Stage::TooEasy, reached),
            (None, _) => (Stage::Stuck, 0),
        }
    }

    fn rate(
        &mut self,
        draft: &Draft<S>,
        options: RateOptions,
        work: &mut u64,
        stop: Stop,
    ) -> Assessment {
        self.rater.set_options(options);
        let assessment = self.rater.rate(&Board::new(&draft.puzzle), stop);
        let reached = match assessment.outcome {
            Outcome::Solved => assessment.er,
            _ => options.max_rating.or(assessment.er),
        };
        *work += rating_work(reached);
        assessment
    }
}

/// Roughly what it costs to rate this far, in tests by the solver.
fn rating_work(reached: Option<Rating>) -> u64 {
    match reached.map_or(0, Rating::tenths) {
        ..65 => 8,
        65..80 => 60,
        80..90 => 400,
        90..95 => 3_000,
        _ => 20_000,
    }
}

fn unfinished(assessment: &Assessment) -> Standing {
    (Stage::Unfinished, -i64::from(assessment.open_candidates))
}
