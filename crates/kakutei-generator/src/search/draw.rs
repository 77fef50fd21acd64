//! Drawing unrelated puzzles, for many trials at once so that the solver's lanes stay full.
//!
//! A trial may draw ahead of its need, but it evaluates its draws in order and stops once it has enough.
//! So its result does not depend on which other trials ran beside it.

use kakutei_core::{CellSet, Dig, Shape, Size, Stop};

use super::draft::Draft;
use super::evaluate::Evaluation;
use super::trial::Trial;
use super::worker::Worker;
use crate::{Symmetry, fill};

/// The grids to hand the solver at once. 16x16 has no lanes to fill.
pub fn batch_size<S: Shape>() -> usize {
    if S::SIZE == Size::Sixteen { 1 } else { 256 }
}

impl<S: Shape> Worker<S> {
    /// Draws for each trial until it has enough, or a limit. Draws are the least biased source of
    /// puzzles, but a local search is far quicker for rare ones.
    pub(super) fn draw(&mut self, trials: &mut [Trial<S>], stop: Stop) {
        for trial in trials.iter_mut() {
            trial.cells = self.constraints.fixed_cells(&mut trial.random);
        }
        // The draws before a climb from the best miss; before annealing, if no draw met the clue
        // constraints; and the work of one draw.
        let (before_climbing, before_annealing, work) = match (self.constraints.is_fixed(), S::SIZE)
        {
            (false, Size::Sixteen) => (4, 4, S::CELLS),
            (false, _) => (16, 256, S::CELLS / 3),
            (true, Size::Sixteen) => (32, 32, 4),
            (true, _) => (1024, 1024, 4),
        };
        self.draw_round(trials.iter_mut().collect(), before_climbing, work, stop);
        let without_start = trials.iter_mut().filter(|trial| trial.best.is_none());
        self.draw_round(without_start.collect(), before_annealing - before_climbing, work, stop);
    }

    fn draw_round(&mut self, mut open: Vec<&mut Trial<S>>, round: usize, work: usize, stop: Stop) {
        open.retain(|trial| trial.is_open());
        let mut drawn = 0;
        while drawn < round && !open.is_empty() && !stop.is_requested() {
            // Draws beyond the wanted one are wasted, so go ahead only as misses pile up.
            let ahead = (batch_size::<S>() / open.len()).min(drawn / 2).clamp(1, round - drawn);
            let draws = if self.constraints.is_fixed() {
                self.draw_on_cells(&mut open, ahead, stop)
            } else {
                self.draw_by_digging(&mut open, ahead, stop)
            };
            for (trial, draws) in open.iter_mut().zip(draws.chunks(ahead)) {
                for draw in draws {
                    if trial.is_open() {
                        self.charge(trial, 1, work);
                        draw.iter().for_each(|draft| self.consider(draft, trial, stop));
                    }
                }
            }
            open.retain(|trial| trial.is_open());
            drawn += ahead;
        }
    }

    fn consider(&mut self, draft: &Draft<S>, trial: &mut Trial<S>, stop: Stop) {
        match self.evaluate(draft, trial, stop) {
            Evaluation::Wanted(rated) => self.keep(trial, draft, rated, stop),
            Evaluation::Miss(score) => {
                if trial.best.is_none_or(|(best, _)| score > best) {
                    trial.best = Some((score, *draft));
                }
            }
        }
    }

    /// For each trial, `count` solution grids with clues removed in a random order.
    fn draw_by_digging(
        &mut self,
        trials: &mut [&mut Trial<S>],
        count: usize,
        stop: Stop,
    ) -> Vec<Option<Draft<S>>> {
        let mut orders = self.constraints.orbits.repeat(trials.len() * count);
        let mut digs = Vec::with_capacity(trials.len() * count);
        for (index, order) in orders.chunks_mut(self.constraints.orbits.len()).enumerate() {
            let random = &mut trials[index / count].random;
            random.shuffle(order);
            let (solution, floor) = (fill::solution(random), self.constraints.floor(random));
            digs.push(Dig { solution, clues: CellSet::full(), groups: order, floor });
        }

        let dug = self.solver.dig(&digs, stop);
        let mut draws = Vec::from_iter(digs.iter().zip(dug).map(|(dig, dug)| {
            let clues = dug.clues.len();
            let tried_every_clue = self.constraints.symmetry == Symmetry::None && clues > dig.floor;
            let is_unsure = self.constraints.minimal && (dug.gave_up || !tried_every_clue);
            (clues <= self.constraints.most()).then(|| Draft {
                surplus: is_unsure.into(),
                ..Draft::on_cells(dig.solution, dug.clues)
            })
        }));
        let unsure = draws.iter_mut().flatten().filter(|draw| draw.surplus > 0);
        self.solver.count_surplus(unsure.collect(), stop);
        draws
    }

    /// For each trial, `count` solution grids seen through its clue cells.
    fn draw_on_cells(
        &mut self,
        trials: &mut [&mut Trial<S>],
        count: usize,
        stop: Stop,
    ) -> Vec<Option<Draft<S>>> {
        let mut tries = Vec::with_capacity(trials.len() * count);
        for trial in trials {
            let cells = trial.cells.unwrap_or_default();
            tries.extend((0..count).map(|_| (fill::solution(&mut trial.random), cells)));
        }
        let unique = self.solver.are_unique(&tries, stop);
        let mut draws = Vec::from_iter(
            tries
                .iter()
                .zip(unique)
                .map(|(&(grid, cells), unique)| unique.then(|| Draft::on_cells(grid, cells))),
        );
        self.solver.count_surplus(draws.iter_mut().flatten().collect(), stop);
        draws
    }
}
