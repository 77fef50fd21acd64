//! Whether a draft is wanted, and if not how near it comes.

use std::cmp::Reverse;

use kakutei_core::{Board, Grid, Shape, Stop};
use kakutei_techniques::{Assessment, Outcome, RateOptions, Technique, TechniqueSet};

use super::draft::Draft;
use super::score::{Score, Stage};
use super::shortcut::{BASIC, Shortcut};
use super::trial::Trial;
use super::worker::Worker;
use crate::collector::fingerprint;
use crate::target::Tier;
use crate::{Generated, box_singles};

const ESTIMATE_WORK: u64 = 30;

pub enum Evaluation {
    /// With the whole rating, if the evaluation took it.
    Wanted(Option<Assessment>),
    Miss(Score),
}

/// A stage, and the progress within it.
type Progress = (Stage, i64);

impl<S: Shape> Worker<S> {
    /// A score below the `floor` is of no use to the caller, and may be any other below it.
    pub fn evaluate(
        &mut self,
        draft: &Draft<S>,
        floor: Option<Score>,
        trial: &mut Trial<S>,
        stop: Stop,
    ) -> Evaluation {
        let lacking = self.constraints.fewest().saturating_sub(draft.puzzle.clue_count());
        let clue_error = Reverse(lacking + draft.surplus);
        let rated = self.check_rating(draft, floor, trial, stop);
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

    /// The candidates that box singles leave, if they are all that a wanted puzzle may need.
    pub fn left_by_box_singles(&self, puzzle: &Grid<S>) -> Option<u32> {
        let values = puzzle.values().try_into().ok()?;
        matches!(self.shortcut, Shortcut::BoxSingles)
            .then(|| box_singles::open_candidates(self.spec.backend, values))
    }

    /// The work of a rating that takes only [`BASIC`] steps.
    pub fn basic_work(&self) -> u64 {
        self.target.rating_work(&Assessment::default(), &self.options)
    }

    fn check_rating(
        &mut self,
        draft: &Draft<S>,
        floor: Option<Score>,
        trial: &mut Trial<S>,
        stop: Stop,
    ) -> Result<Option<Assessment>, Progress> {
        if !self.target.needs_rating {
            return Ok(None);
        }
        // A full grid has no first step, and so no rating.
        if let Some(open) = self.left_by_box_singles(&draft.puzzle)
            && !draft.puzzle.is_full()
        {
            trial.spent.work += self.basic_work();
            return if open == 0 { Ok(None) } else { Err((Stage::Unfinished, -i64::from(open))) };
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

        let counts = !self.target.related.is_empty() || !self.spec.uses.is_empty();
        let whole = self.options.with_count_steps(counts);
        let limited = self.target.limit(whole);
        let best_if_basic = (Stage::TooEasy, i64::from(BASIC.tenths()));
        let screens = matches!(self.shortcut, Shortcut::Screen(_));
        let can_skip = screens
            || hardness.is_some()
            || floor.is_some_and(|floor| (floor.stage, floor.progress) > best_if_basic);
        let quick = can_skip.then(|| self.rate_past_basics(draft, limited, stop)).flatten();
        let (mut assessment, mut is_whole) = match quick {
            Some((rated, is_whole)) => {
                trial.spent.work += self.target.rating_work(&rated, &limited);
                (rated, is_whole)
            }
            None => (self.rate(draft, limited, &mut trial.spent.work, stop), true),
        };
        // A find must hold from the puzzle's start, and with the whole table.
        if (screens || limited.techniques != whole.techniques)
            && assessment.outcome == Outcome::Solved
            && self.target.accepts(&assessment)
        {
            (assessment, is_whole) = (self.rate(draft, whole, &mut trial.spent.work, stop), true);
        }
        let is_solved = assessment.outcome == Outcome::Solved;
        let has_step = match assessment.technique {
            Some(_) => {
                self.target.accepts(&assessment)
                    && self.spec.uses.iter().all(|&set| has_used(&assessment, set))
            }
            // Where singles will do, a puzzle that allows no first step just needs clues.
            None => !is_solved && self.target.easiest == Tier::Singles,
        };
        match (has_step, is_solved, hardness) {
            (true, true, _) => {
                hardness.inspect(|&hardness| trial.threshold.note_hit(hardness));
                Ok(is_whole.then_some(assessment))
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
        let (spec, allowed) = (self.spec.clone(), self.spec.scale.allowed(self.spec.techniques));
        if allowed == spec.scale.techniques() && spec.needs.is_empty() {
            return Ok(());
        }
        let mut wanted = spec.uses.iter().chain(&spec.needs);
        let options =
            self.options.with_techniques(allowed).with_count_steps(wanted.clone().count() > 0);
        let assessment = self.rate(draft, options, work, stop);
        if !wanted.all(|&set| has_used(&assessment, set)) {
            return Err(self.progress_without_the_step(&assessment));
        }
        if assessment.outcome != Outcome::Solved {
            return Err(unfinished(&assessment));
        }
        for (met, &set) in spec.needs.iter().enumerate() {
            let without = self.options.with_techniques(allowed - spec.scale.allowed(set));
            if self.rate(draft, without, work, stop).outcome != Outcome::Stuck {
                return Err((Stage::Related(usize::MAX), met as i64));
            }
        }
        Ok(())
    }

    fn progress_without_the_step(&self, assessment: &Assessment) -> Progress {
        let related = &self.target.related;
        let is_used = |&technique: &Technique| {
            assessment.counts.as_ref().is_some_and(|counts| counts.get(technique) > 0)
        };
        let nearest = related.iter().rposition(is_used);
        let wanted = self.spec.uses.iter().chain(&self.spec.needs);
        let met = wanted.filter(|&&set| has_used(assessment, set)).count();
        let reached =
            assessment.er.map(|er| er.tenths().into()).or(assessment.score).unwrap_or(0).into();
        match (nearest, assessment.outcome) {
            (Some(rank), _) => (Stage::Related(met * related.len() + rank), reached),
            (None, Outcome::Solved) => (Stage::TooEasy, reached),
            (None, _) => (Stage::Stuck, 0),
        }
    }

    /// A rating that may leave out [`BASIC`] steps, if the target allows that, and whether it is
    /// whole all the same.
    fn rate_past_basics(
        &mut self,
        draft: &Draft<S>,
        options: RateOptions,
        stop: Stop,
    ) -> Option<(Assessment, bool)> {
        let (Shortcut::SkipBasics(known) | Shortcut::Screen(known)) = &mut self.shortcut else {
            return None;
        };
        let stuck = self.solver.propagate(&draft.puzzle)?;
        if stuck.grid().is_full() {
            return Some((Assessment::default(), false));
        }
        if let Some(assessment) = known.get(&stuck) {
            return Some((assessment, false));
        }
        // Beside long chains the basic steps cost nothing, and a find needs no second rating.
        let is_whole = self.estimator.is_some();
        self.rater.set_options(options);
        let start = if is_whole { Board::new(&draft.puzzle) } else { stuck };
        let assessment = self.rater.rate(&start, stop);
        if assessment.outcome != Outcome::Stopped {
            known.insert(&stuck, assessment.clone());
        }
        Some((assessment, is_whole))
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
        *work += self.target.rating_work(&assessment, &options);
        assessment
    }
}

fn has_used(assessment: &Assessment, set: TechniqueSet) -> bool {
    assessment
        .counts
        .as_ref()
        .is_some_and(|counts| set.iter().any(|technique| counts.get(technique) > 0))
}

fn unfinished(assessment: &Assessment) -> Progress {
    (Stage::Unfinished, -i64::from(assessment.open_candidates))
}
