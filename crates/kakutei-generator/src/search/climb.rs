//! Climbing through neighbouring puzzles towards the wanted difficulty.

use std::collections::HashSet;

use kakutei_core::{Shape, Size, Stop};
use kakutei_techniques::Assessment;

use super::judge::{Score, Stage, Verdict};
use super::moves::Moves;
use super::{Candidate, Job, Search};

/// The neighbours with one more clue to try in a round. They need no test by the solver.
const ADDITIONS: usize = 8;

impl<S: Shape> Search<S> {
    /// Climbs until the job has its puzzles, or the best score stops rising.
    pub(super) fn climb(&mut self, start: Candidate<S>, job: &mut Job<S>, stop: Stop) {
        let mut seen = HashSet::from([start.puzzle]);
        let mut pool: Vec<(Score, Candidate<S>)> = Vec::new();
        let mut arrivals = vec![start];
        let mut stalled = 0;

        while !stop.is_requested() {
            for candidate in arrivals {
                let score = match self.judge.judge(&candidate, &mut job.work, stop) {
                    Verdict::Miss(score) => score,
                    Verdict::Wanted(rated) => {
                        let (found, rated) = self.thin(candidate, rated, job, stop);
                        // Different puzzles may thin to the same.
                        if found.puzzle == candidate.puzzle || seen.insert(found.puzzle) {
                            self.keep(job, &found, rated, stop);
                            stalled = 0;
                        }
                        Score::WANTED
                    }
                };
                if !job.is_open() {
                    return;
                }
                // A newcomer goes before its equals, so that the pool drifts across plateaus.
                let rank = pool.partition_point(|&(other, _)| other > score);
                if pool.first().is_none_or(|&(best, _)| score > best) {
                    stalled = 0;
                }
                pool.insert(rank, (score, candidate));
                pool.truncate(16);
            }
            stalled += 1;
            if stalled > if self.judge.aims_high() { 400 } else { 100 } {
                return;
            }
            let rank = job.random.below(pool.len()).min(job.random.below(pool.len()));
            let (score, parent) = pool[rank];
            arrivals = self.neighbours(&parent, score.stage, stalled == 1, job, stop);
            arrivals.retain(|candidate| seen.insert(candidate.puzzle));
        }
    }

    /// Some neighbours that have one solution.
    fn neighbours(
        &mut self,
        parent: &Candidate<S>,
        stage: Stage,
        is_rising: bool,
        job: &mut Job<S>,
        stop: Stop,
    ) -> Vec<Candidate<S>> {
        let moves = Moves::new(&self.look, parent.puzzle, Some(parent.solution));
        let is_short = parent.puzzle.clue_count() < self.look.fewest();
        let mut found = Vec::new();
        if !self.look.minimal && (stage == Stage::Unfinished || stage == Stage::Rated && is_short) {
            let fuller = (0..ADDITIONS).filter_map(|_| moves.with_more_clues(&mut job.random));
            found.extend(fuller.map(|puzzle| Candidate::new(puzzle, parent.solution)));
            self.charge(job, found.len(), 0);
            if is_rising && !found.is_empty() {
                return found;
            }
        }

        let tries = if S::SIZE == Size::Sixteen { 32 } else { 256 };
        let grids: Vec<_> = (0..tries).filter_map(|_| moves.neighbour(&mut job.random)).collect();
        self.charge(job, grids.len(), tries);
        for (answer, puzzle) in self.tester.solve(&grids, stop).into_iter().zip(grids) {
            found.extend(answer.unique().map(|solution| Candidate::new(puzzle, solution)));
        }

        // Fewer clues make a puzzle harder, and nearer to minimal.
        let digging = found.len() * S::CELLS / 4;
        if !self.look.is_fixed() && (self.look.minimal || stage == Stage::TooEasy) {
            let mut groups = self.look.orbits.clone();
            job.random.shuffle(&mut groups);
            let floor = if self.look.minimal { self.look.fewest() } else { 0 };
            let digs = Vec::from_iter(found.iter().map(|candidate| candidate.dig(&groups, floor)));
            for (candidate, dug) in found.iter_mut().zip(self.tester.dig(&digs, stop)) {
                *candidate = Candidate::on_cells(candidate.solution, dug.clues);
            }
            self.charge(job, 0, digging);
        }
        if self.look.minimal {
            self.tester.count_surplus(found.iter_mut().collect(), stop);
            self.charge(job, 0, digging);
        }
        found
    }

    /// Takes back what clues it can of those that the climb added, unless a count was asked for.
    fn thin(
        &mut self,
        mut found: Candidate<S>,
        mut rated: Option<Assessment>,
        job: &mut Job<S>,
        stop: Stop,
    ) -> (Candidate<S>, Option<Assessment>) {
        if self.look.is_fixed() || self.look.spreads || self.look.minimal {
            return (found, rated);
        }
        let mut orbits = self.look.orbits.clone();
        job.random.shuffle(&mut orbits);
        for orbit in orbits {
            let group = [orbit];
            let dig = found.dig(&group, self.look.fewest());
            let clues = self.tester.dig(&[dig], stop)[0].clues;
            let thinner = Candidate::on_cells(found.solution, clues);
            if clues != dig.clues
                && let Verdict::Wanted(assessment) = self.judge.judge(&thinner, &mut job.work, stop)
            {
                (found, rated) = (thinner, assessment);
            }
        }
        (found, rated)
    }
}
