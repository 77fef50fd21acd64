//! Climbing through neighbouring puzzles towards the wanted difficulty.

use std::collections::HashSet;

use kakutei_core::{Grid, Shape, Size, Stop};
use kakutei_techniques::Assessment;

use super::judge::{Score, Stage, Verdict};
use super::moves::Moves;
use super::pool::{Gait, Pool};
use super::{Draft, Search, Trial};

/// The neighbours with one more clue to try in a round. They need no test by the solver.
const ADDITIONS: usize = 8;

/// The other neighbours to try in a round: enough to fill the solver's lanes, where it has any.
fn changes<S: Shape>() -> usize {
    if S::SIZE == Size::Sixteen { 32 } else { 256 }
}

impl<S: Shape> Search<S> {
    /// Climbs until the trial has its puzzles, or the best score stops rising.
    pub(super) fn climb(&mut self, start: Draft<S>, trial: &mut Trial<S>, stop: Stop) {
        let mut pool = Pool::new(if self.judge.aims_high() { Gait::PEAKS } else { Gait::PLATEAUS });
        let mut seen = HashSet::from([start.puzzle]);
        let mut arrivals = vec![start];

        while !stop.is_requested() {
            for draft in arrivals {
                let score = match self.judge.judge(&draft, trial, stop) {
                    Verdict::Miss(score) => score,
                    Verdict::Wanted(rated) => {
                        let (found, rated) = self.thin(draft, rated, trial, stop);
                        // Different puzzles may thin to the same.
                        if found.puzzle == draft.puzzle || seen.insert(found.puzzle) {
                            self.keep(trial, &found, rated, stop);
                            pool.note_progress();
                        }
                        Score::WANTED
                    }
                };
                if !trial.is_open() {
                    return;
                }
                pool.offer(score, draft);
            }
            let was_rising = pool.is_rising();
            let Some((score, parent)) = pool.visit(&mut trial.random) else { return };
            arrivals = self.fuller_neighbours(&parent, score.stage, trial);
            // While added clues alone bring progress, there is no need to ask the solver.
            if arrivals.is_empty() || !was_rising {
                let others = self.changed_neighbours(&parent, &seen, trial, stop);
                arrivals.extend(self.strip(others, score.stage, trial, stop));
            }
            arrivals.retain(|draft| seen.insert(draft.puzzle));
        }
    }

    /// Some neighbours with more clues, if that could help.
    fn fuller_neighbours(
        &self,
        parent: &Draft<S>,
        stage: Stage,
        trial: &mut Trial<S>,
    ) -> Vec<Draft<S>> {
        let is_short = stage == Stage::Rated && parent.puzzle.clue_count() < self.look.fewest();
        if self.look.minimal || !(stage == Stage::Unfinished || is_short) {
            return Vec::new();
        }
        let moves = Moves::new(&self.look, parent.puzzle, Some(parent.solution));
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
        let moves = Moves::new(&self.look, parent.puzzle, Some(parent.solution));
        let grids = Vec::from_iter((0..tries).filter_map(|_| moves.neighbour(&mut trial.random)));
        self.charge(trial, grids.len(), tries);
        let answers = self.tester.solve(&grids, stop).into_iter().zip(grids);
        let drafts =
            answers.filter_map(|(answer, puzzle)| Some(Draft::new(puzzle, answer.unique()?)));
        drafts.filter(|draft| !seen.contains(&draft.puzzle)).collect()
    }

    /// Removes spare clues where that makes the drafts harder as wanted, or nearer to minimal.
    fn strip(
        &mut self,
        mut drafts: Vec<Draft<S>>,
        stage: Stage,
        trial: &mut Trial<S>,
        stop: Stop,
    ) -> Vec<Draft<S>> {
        let digging = drafts.len() * S::CELLS / 4;
        if !self.look.is_fixed() && (self.look.minimal || stage == Stage::TooEasy) {
            let mut groups = self.look.orbits.clone();
            trial.random.shuffle(&mut groups);
            let floor = if self.look.minimal { self.look.fewest() } else { 0 };
            let digs = Vec::from_iter(drafts.iter().map(|draft| draft.dig(&groups, floor)));
            for (draft, dug) in drafts.iter_mut().zip(self.tester.dig(&digs, stop)) {
                *draft = Draft::on_cells(draft.solution, dug.clues);
            }
            self.charge(trial, 0, digging);
        }
        if self.look.minimal {
            self.tester.count_surplus(drafts.iter_mut().collect(), stop);
            self.charge(trial, 0, digging);
        }
        drafts
    }

    /// Takes back what clues it can of those that the climb added, unless a count was asked for.
    fn thin(
        &mut self,
        mut found: Draft<S>,
        mut rated: Option<Assessment>,
        trial: &mut Trial<S>,
        stop: Stop,
    ) -> (Draft<S>, Option<Assessment>) {
        if self.look.is_fixed() || self.look.spreads || self.look.minimal {
            return (found, rated);
        }
        let mut orbits = self.look.orbits.clone();
        let clues = found.puzzle.clue_cells();
        orbits.retain(|&orbit| !(orbit & clues).is_empty());
        trial.random.shuffle(&mut orbits);
        for orbit in orbits {
            let group = [orbit];
            let dig = found.dig(&group, self.look.fewest());
            let clues = self.tester.dig(&[dig], stop)[0].clues;
            let thinner = Draft::on_cells(found.solution, clues);
            if clues != dig.clues
                && let Verdict::Wanted(assessment) = self.judge.judge(&thinner, trial, stop)
            {
                (found, rated) = (thinner, assessment);
            }
        }
        (found, rated)
    }
}
