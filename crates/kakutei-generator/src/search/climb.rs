//! A beam search through neighbouring puzzles, towards the wanted difficulty.

use std::collections::HashSet;

use kakutei_core::{Grid, Shape, Size, Stop};
use kakutei_techniques::Assessment;

use super::beam::{Beam, BeamSettings};
use super::draft::Draft;
use super::evaluate::Evaluation;
use super::moves::Moves;
use super::score::{Score, Stage};
use super::trial::Trial;
use super::worker::Worker;

/// The neighbours with one more clue to try in a round. They need no test by the solver.
const ADDITIONS: usize = 8;

/// Where restarts pay, a trial may spend this many times the work that its record took. Many drafts
/// have a wanted step that leads nowhere, and only one that was dear to find is worth a long climb.
const RESTART_FACTOR: u64 = 3;

/// The other neighbours to try in a round: enough to fill the solver's lanes, where it has any.
fn changes<S: Shape>() -> usize {
    if S::SIZE == Size::Sixteen { 32 } else { 256 }
}

impl<S: Shape> Worker<S> {
    /// Climbs until the trial has its puzzles, or the best score stops rising.
    pub(super) fn climb(&mut self, start: Draft<S>, trial: &mut Trial<S>, stop: Stop) {
        let mut beam = Beam::new(if self.estimator.is_some() {
            BeamSettings::ESTIMATED
        } else {
            BeamSettings::EXACT
        });
        let mut seen = HashSet::from([start.puzzle]);
        let (mut drafts, mut work_to_record) = (vec![start], 0);

        while !stop.is_requested() {
            for draft in drafts {
                let score = match self.evaluate(&draft, beam.floor(), trial, stop) {
                    Evaluation::Miss(score) => score,
                    Evaluation::Wanted(rated) => {
                        let (found, rated) = self.reduce(draft, rated, trial, stop);
                        // Different puzzles may reduce to the same.
                        if found.puzzle == draft.puzzle || seen.insert(found.puzzle) {
                            self.keep(trial, &found, rated, stop);
                            beam.note_progress();
                        }
                        Score::WANTED
                    }
                };
                if !trial.is_open() {
                    return;
                }
                beam.offer(score, draft);
            }
            let was_rising = beam.is_rising();
            if was_rising {
                work_to_record = trial.spent.work;
            } else if self.target.restarts_often
                && trial.found.is_empty()
                && trial.spent.work > RESTART_FACTOR * work_to_record
            {
                return;
            }
            let Some((score, parent)) = beam.visit(&mut trial.random) else { return };
            drafts = self.fuller_neighbours(&parent, score.stage, trial);
            // While added clues alone bring progress, there is no need to ask the solver.
            if drafts.is_empty() || !was_rising {
                let others = self.changed_neighbours(&parent, &seen, trial, stop);
                drafts.extend(self.remove_spare_clues(others, score.stage, trial, stop));
            }
            drafts.retain(|draft| seen.insert(draft.puzzle));
        }
    }

    /// Some neighbours with more clues, if that could help.
    fn fuller_neighbours(
        &self,
        parent: &Draft<S>,
        stage: Stage,
        trial: &mut Trial<S>,
    ) -> Vec<Draft<S>> {
        let is_short =
            stage == Stage::Rated && parent.puzzle.clue_count() < self.constraints.fewest();
        if self.constraints.minimal || !(stage == Stage::Unfinished || is_short) {
            return Vec::new();
        }
        let moves = Moves::new(&self.constraints, parent.puzzle, Some(parent.solution));
        let fuller = (0..ADDITIONS).filter_map(|_| moves.with_more_clues(&mut trial.random));
        let drafts = Vec::from_iter(fuller.map(|puzzle| Draft::new(puzzle, parent.solution)));
        self.charge(trial, drafts.len(), 0);
        drafts
    }

    /// Some new neighbours with a clue moved or changed that have one solution.
    fn changed_neighbours(
        &mut self,
        parent: &Draft<S>,
        seen: &HashSet<Grid<S>>,
        trial: &mut Trial<S>,
        stop: Stop,
    ) -> Vec<Draft<S>> {
        let tries = changes::<S>();
        let moves = Moves::new(&self.constraints, parent.puzzle, Some(parent.solution));
        let grids = Vec::from_iter((0..tries).filter_map(|_| moves.neighbour(&mut trial.random)));
        self.charge(trial, grids.len(), tries);
        let answers = self.solver.solve(&grids, stop).into_iter().zip(grids);
        let drafts =
            answers.filter_map(|(answer, puzzle)| Some(Draft::new(puzzle, answer.unique()?)));
        drafts.filter(|draft| !seen.contains(&draft.puzzle)).collect()
    }

    /// Removes spare clues where that makes the drafts harder as wanted, or nearer to minimal.
    fn remove_spare_clues(
        &mut self,
        mut drafts: Vec<Draft<S>>,
        stage: Stage,
        trial: &mut Trial<S>,
        stop: Stop,
    ) -> Vec<Draft<S>> {
        let digging = drafts.len() * S::CELLS / 4;
        if !self.constraints.is_fixed() && (self.constraints.minimal || stage == Stage::TooEasy) {
            let mut groups = self.constraints.orbits.clone();
            trial.random.shuffle(&mut groups);
            let floor = if self.constraints.minimal { self.constraints.fewest() } else { 0 };
            let digs = Vec::from_iter(drafts.iter().map(|draft| draft.dig(&groups, floor)));
            for (draft, dug) in drafts.iter_mut().zip(self.solver.dig(&digs, stop)) {
                *draft = Draft::on_cells(draft.solution, dug.clues);
            }
            self.charge(trial, 0, digging);
        }
        if self.constraints.minimal {
            self.solver.count_surplus(drafts.iter_mut().collect(), stop);
            self.charge(trial, 0, digging);
        }
        drafts
    }

    /// Removes every clue that can go while the puzzle stays wanted, unless a count was asked for.
    fn reduce(
        &mut self,
        mut found: Draft<S>,
        mut rated: Option<Assessment>,
        trial: &mut Trial<S>,
        stop: Stop,
    ) -> (Draft<S>, Option<Assessment>) {
        if self.constraints.is_fixed() || self.constraints.spreads || self.constraints.minimal {
            return (found, rated);
        }
        let mut orbits = self.constraints.orbits.clone();
        let mut clues = found.puzzle.clue_cells();
        orbits.retain(|&orbit| !(orbit & clues).is_empty());
        trial.random.shuffle(&mut orbits);
        for orbit in orbits {
            let reduced = Draft::on_cells(found.solution, clues - orbit);
            // Most clues must stay, which box singles show sooner than the solver.
            if self.left_by_box_singles(&reduced.puzzle).is_some_and(|open| open > 0) {
                continue;
            }
            let group = [orbit];
            let dig = found.dig(&group, self.constraints.fewest());
            if self.solver.dig(&[dig], stop)[0].clues != clues
                && let Evaluation::Wanted(assessment) = self.evaluate(&reduced, None, trial, stop)
            {
                (found, rated, clues) = (reduced, assessment, clues - orbit);
            }
        }
        (found, rated)
    }
}
