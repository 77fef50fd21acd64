//! Drawing unrelated puzzles, for many jobs at once so that the solver's lanes stay full.
//!
//! A job may draw ahead of its need, but it judges its draws in order and stops once it has enough.
//! So its result does not depend on which other jobs ran beside it.

use kakutei_core::{CellSet, Dig, Shape, Size, Stop};

use super::judge::Verdict;
use super::{Candidate, Job, Search};
use crate::{Symmetry, fill};

/// The grids to hand the solver at once. 16x16 has no lanes to fill.
pub fn batch_size<S: Shape>() -> usize {
    if S::SIZE == Size::Sixteen { 1 } else { 256 }
}

impl<S: Shape> Search<S> {
    /// One round of draws for each open job: until it has enough, or a climb seems the better bet.
    pub(super) fn draw(&mut self, jobs: &mut [Job<S>], stop: Stop) {
        let (round, cost) = match (self.look.is_fixed(), S::SIZE) {
            (false, Size::Sixteen) => (4, S::CELLS),
            (false, _) => (256, S::CELLS / 3),
            (true, Size::Sixteen) => (32, 4),
            (true, _) => (1024, 4),
        };
        let mut open: Vec<_> = jobs.iter_mut().filter(|job| job.is_open()).collect();
        for job in &mut open {
            job.cells = self.look.fixed_cells(&mut job.random);
        }

        let mut drawn = 0;
        while drawn < round && !open.is_empty() && !stop.is_requested() {
            // Draws beyond the wanted one are wasted, so go ahead only as misses pile up.
            let ahead = (batch_size::<S>() / open.len()).min(drawn / 2).clamp(1, round - drawn);
            let draws = if self.look.is_fixed() {
                self.draw_on_cells(&mut open, ahead, stop)
            } else {
                self.draw_by_digging(&mut open, ahead, stop)
            };
            for (job, draws) in open.iter_mut().zip(draws.chunks(ahead)) {
                for draw in draws {
                    if job.is_open() {
                        self.charge(job, 1, cost);
                        draw.iter().for_each(|candidate| self.consider(candidate, job, stop));
                    }
                }
            }
            open.retain(|job| job.is_open());
            drawn += ahead;
        }
    }

    fn consider(&mut self, candidate: &Candidate<S>, job: &mut Job<S>, stop: Stop) {
        match self.judge.judge(candidate, &mut job.work, stop) {
            Verdict::Wanted(rated) => self.keep(job, candidate, rated, stop),
            Verdict::Miss(score) => {
                if job.best.is_none_or(|(best, _)| score > best) {
                    job.best = Some((score, *candidate));
                }
            }
        }
    }

    /// For each job, `count` solution grids with clues removed in a random order.
    fn draw_by_digging(
        &mut self,
        jobs: &mut [&mut Job<S>],
        count: usize,
        stop: Stop,
    ) -> Vec<Option<Candidate<S>>> {
        let mut orders = self.look.orbits.repeat(jobs.len() * count);
        let mut digs = Vec::with_capacity(jobs.len() * count);
        for (index, order) in orders.chunks_mut(self.look.orbits.len()).enumerate() {
            let random = &mut jobs[index / count].random;
            random.shuffle(order);
            let (solution, floor) = (fill::solution(random), self.look.floor(random));
            digs.push(Dig { solution, clues: CellSet::full(), groups: order, floor });
        }

        let dug = self.tester.dig(&digs, stop);
        let mut draws = Vec::from_iter(digs.iter().zip(dug).map(|(dig, dug)| {
            let clues = dug.clues.len();
            let tried_every_clue = self.look.symmetry == Symmetry::None && clues > dig.floor;
            let is_unsure = self.look.minimal && (dug.gave_up || !tried_every_clue);
            (clues <= self.look.most()).then(|| Candidate {
                surplus: is_unsure.into(),
                ..Candidate::on_cells(dig.solution, dug.clues)
            })
        }));
        let unsure = draws.iter_mut().flatten().filter(|draw| draw.surplus > 0);
        self.tester.count_surplus(unsure.collect(), stop);
        draws
    }

    /// For each job, `count` solution grids seen through its clue cells.
    fn draw_on_cells(
        &mut self,
        jobs: &mut [&mut Job<S>],
        count: usize,
        stop: Stop,
    ) -> Vec<Option<Candidate<S>>> {
        let mut tries = Vec::with_capacity(jobs.len() * count);
        for job in jobs {
            let cells = job.cells.unwrap_or_default();
            tries.extend((0..count).map(|_| (fill::solution(&mut job.random), cells)));
        }
        let unique = self.tester.are_unique(&tries, stop);
        let mut draws = Vec::from_iter(
            tries
                .iter()
                .zip(unique)
                .map(|(&(grid, cells), unique)| unique.then(|| Candidate::on_cells(grid, cells))),
        );
        self.tester.count_surplus(draws.iter_mut().flatten().collect(), stop);
        draws
    }
}
