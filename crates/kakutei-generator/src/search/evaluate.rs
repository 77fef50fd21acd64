//! Whether a draft is wanted, and if not how near it comes.

use std::cmp::Reverse;

use kakutei_core::{Board, Grid, Shape, Stop};
use kakutei_techniques::{Assessment, Outcome, RateOptions, Rating, Technique, TechniqueSet};

use super::draft::Draft;
use super::score::{Score, Stage};
use super::trial::Trial;
use super::worker::Worker;
use crate::Generated;
use crate::collector::fingerprint;

/// For targets up to here, a puzzle that allows no first step counts as unfinished: it needs clues.
const SINGLES: Rating = Rating::from_tenths(23);
const ESTIMATE_WORK: u64 = 30;

pub enum Evaluation {
    /// With the whole rating, if the evaluation took it.
    Wanted(Option<Assessment>),
    Miss(Score),
}

/// A stage, and the progress within it.
type Progress = (Stage, i64);

impl<S: Shape> Worker<S> {
    pub fn evaluate(&mut self, draft: &Draft<S>, trial: &mut Trial<S>, stop: Stop) -> Evaluation {
        let lacking = self.constraints.fewest().saturating_sub(draft.puzzle.clue_count());
        let clue_error = Reverse(lacking + draft.surplus);
        let rated = self.check_rating(draft, trial, stop);
        let work = &mut trial.spent.work;
        match rated.and_then(|rated| self.check_techniques(draft, work, stop).map(|()| rated)) {
            Ok(rated) if clue_error.0 == 0 => Evaluation::Wanted(rated),
            Ok(_) => Evaluation::Miss(Score { clue_error, ..Score::WANTED }),
            Err((stage, progress)) => Evaluation::Miss(Score { stage, progress, clue_error }),
        }
    }

    /// Gives the trial a wanted puzzle, with its rating if that is known.
    pub fn keep(
        &mut self,
        trial: &mut Trial<S>,
        found: &Draft<S>,
        rated: Option<Assessment>,
        stop: Stop,
    ) {
        let reports = self.spec.rate;
        let rate = || rated.unwrap_or_else(|| self.rate(found, self.options, &mut 0, stop));
        let mut assessment = reports.then(rate);
        assessment.iter_mut().for_each(|assessment| assessment.counts = None);
        // A stop may have cut short this rating, or a test that would have led elsewhere.
        if !stop.is_requested() {
            let (puzzle, solution) = (found.puzzle.into(), found.solution.into());
            let fingerprint = fingerprint(&self.spec, &puzzle);
            let attempts = std::mem::take(&mut trial.spent).attempts;
            trial.found.push(Generated { puzzle, solution, assessment, fingerprint, attempts });
        }
    }

    fn check_rating(
        &mut self,
        draft: &Draft<S>,
        trial: &mut Trial<S>,
        stop: Stop,
    ) -> Result<Option<Assessment>, Progress> {
        if !self.target.needs_rating {
            return Ok(None);
        }
        let hardness = self.estimator.as_mut().and_then(|estimator| {
            let [puzzle, solution] = [&draft.puzzle, &draft.solution].map(Grid::values);
            Some(estimator.measure(&Grid::from_values(puzzle)?, &Grid::from_values(solution)?))
        });
        if let Some(hardness) = hardness {
            trial.spent.work += ESTIMATE_WORK;
            if hardness < trial.threshold.hardness {
                return Err((Stage::TooEasy, hardness.into()));
            }
        }

        let mut options = self.options;
        options.max_rating = self.target.highest;
        options.count_steps = !self.target.related.is_empty();
        let assessment = self.rate(draft, options, &mut trial.spent.work, stop);
        let is_solved = assessment.outcome == Outcome::Solved;
        let has_step = match assessment.er.zip(assessment.technique) {
            Some((rating, technique)) => self.target.accepts(rating, technique),
            None => !is_solved && self.target.lowest <= SINGLES,
        };
        match (has_step, is_solved, hardness) {
            (true, true, _) => {
                hardness.inspect(|&hardness| trial.threshold.note_hit(hardness));
                Ok(Some(assessment))
            }
            (true, false, _) => Err(unfinished(&assessment)),
            (false, true, Some(hardness)) => {
                trial.threshold.note_miss(hardness);
                Err((Stage::TooEasy, hardness.into()))
            }
            (false, false, Some(_)) => Err((Stage::Overshot, 0)),
            (false, _, None) => Err(self.progress_without_the_step(&assessment)),
        }
    }

    fn check_techniques(
        &mut self,
        draft: &Draft<S>,
        work: &mut u64,
        stop: Stop,
    ) -> Result<(), Progress> {
        if self.spec.techniques == TechniqueSet::ALL {
            return Ok(());
        }
        let mut options = self.options;
        options.techniques = self.spec.techniques;
        let assessment = self.rate(draft, options, work, stop);
        if assessment.outcome == Outcome::Solved { Ok(()) } else { Err(unfinished(&assessment)) }
    }

    fn progress_without_the_step(&self, assessment: &Assessment) -> Progress {
        let is_used = |&technique: &Technique| {
            assessment.counts.as_ref().is_some_and(|counts| counts.get(technique) > 0)
        };
        let reached = assessment.er.map_or(0, Rating::tenths).into();
        match (self.target.related.iter().rposition(is_used), assessment.outcome) {
            (Some(rank), _) => (Stage::Related(rank), reached),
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

fn unfinished(assessment: &Assessment) -> Progress {
    (Stage::Unfinished, -i64::from(assessment.open_candidates))
}
