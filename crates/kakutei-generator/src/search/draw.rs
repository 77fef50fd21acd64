//! Drawing unrelated puzzles, for many trials at once so that the solver's lanes stay full.
//!
//! A trial may draw ahead of its need, but it judges its draws in order and stops once it has enough.
//! So its result does not depend on which other trials ran beside it.

use kakutei_core::{CellSet, Dig, Shape, Size, Stop};

use super::judge::Verdict;
use super::{Draft, Search, Trial};
use crate::look::Look;
use crate::{Symmetry, fill};

/// The grids to hand the solver at once. 16x16 has no lanes to fill.
pub fn batch_size<S: Shape>() -> usize {
    if S::SIZE == Size::Sixteen { 1 } else { 256 }
}

/// How long to trust to luck. Draws are the least biased source, but a search is far quicker.
struct Odds {
    /// The draws after which to climb from the best miss.
    before_climbing: usize,
    /// The draws after which to settle a grid, if none has had the wanted look.
    before_settling: usize,
    /// The work of one draw.
    work: usize,
}

impl Odds {
    fn of<S: Shape>(look: &Look<S>) -> Self {
        let (before_climbing, before_settling, work) = match (look.is_fixed(), S::SIZE) {
            (false, Size::Sixteen) => (4, 4, S::CELLS),
            (false, _) => (16, 256, S::CELLS / 3),
            (true, Size::Sixteen) => (32, 32, 4),
            (true, _) => (1024, 1024, 4),
        };
        Self { before_climbing, before_settling, work }
    }
}

impl<S: Shape> Search<S> {
    /// Draws for each trial until it has enough, or a search seems the better bet.
    pub(super) fn draw(&mut self, trials: &mut [Trial<S>], stop: Stop) {
        for trial in trials.iter_mut() {
            trial.cells = self.look.fixed_cells(&mut trial.random);
        }
        let Odds { before_climbing, before_settling, work } = Odds::of(&self.look);
        self.draw_round(trials.iter_mut().collect(), before_climbing, work, stop);
        let unlucky = trials.iter_mut().filter(|trial| trial.best.is_none());
        self.draw_round(unlucky.collect(), before_settling - before_climbing, work, stop);
    }

    fn draw_round(&mut self, mut open: Vec<&mut Trial<S>>, round: usize, work: usize, stop: Stop) {
        open.retain(|trial| trial.is_open());
        let mut drawn = 0;
        while drawn < round && !open.is_empty() && !stop.is_requested() {
            // Draws beyond the wanted one are wasted, so go ahead only as misses pile up.
            let ahead = (batch_size::<S>() / open.len()).min(drawn / 2).clamp(1, round - drawn);
            let draws = if self.look.is_fixed() {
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
        match self.judge.judge(draft, trial, stop) {
            Verdict::Wanted(rated) => self.keep(trial, draft, rated, stop),
            Verdict::Miss(score) => {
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
        let mut orders = self.look.orbits.repeat(trials.len() * count);
        let mut digs = Vec::with_capacity(trials.len() * count);
        for (index, order) in orders.chunks_mut(self.look.orbits.len()).enumerate() {
            let random = &mut trials[index / count].random;
            random.shuffle(order);
            let (solution, floor) = (fill::solution(random), self.look.floor(random));
            digs.push(Dig { solution, clues: CellSet::full(), groups: order, floor });
        }

        let dug = self.tester.dig(&digs, stop);
        let mut draws = Vec::from_iter(digs.iter().zip(dug).map(|(dig, dug)| {
            let clues = dug.clues.len();
            let tried_every_clue = self.look.symmetry == Symmetry::None && clues > dig.floor;
            let is_unsure = self.look.minimal && (dug.gave_up || !tried_every_clue);
            (clues <= self.look.most()).then(|| Draft {
                surplus: is_unsure.into(),
                ..Draft::on_cells(dig.solution, dug.clues)
            })
        }));
        let unsure = draws.iter_mut().flatten().filter(|draw| draw.surplus > 0);
        self.tester.count_surplus(unsure.collect(), stop);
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
        let unique = self.tester.are_unique(&tries, stop);
        let mut draws = Vec::from_iter(
            tries
                .iter()
                .zip(unique)
                .map(|(&(grid, cells), unique)| unique.then(|| Draft::on_cells(grid, cells))),
        );
        self.tester.count_surplus(draws.iter_mut().flatten().collect(), stop);
        draws
    }
}
