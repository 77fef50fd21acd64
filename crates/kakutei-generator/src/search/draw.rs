//! Drawing unrelated puzzles, for many trials at once so that the solver's lanes stay full.
//!
//! A trial may draw ahead of its need, but it evaluates its draws in order and stops once it has enough.
//! So its result does not depend on which other trials ran beside it.

use kakutei_core::{CellSet, Dig, Shape, Size, Stop};

use super::best_first::finish_cheapest;
use super::draft::Draft;
use super::evaluate::Evaluation;
use super::score::Stage;
use super::shortcut::Shortcut;
use super::trial::Trial;
use super::worker::Worker;
use crate::{Symmetry, box_singles, fill};

/// The most draws of a trial that looks for a wanted step among them.
const DRAWS_FOR_A_STEP: usize = 1024;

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
        if self.can_dig_best_first() {
            for trials in trials.chunks_mut(batch_size::<S>() / before_climbing) {
                self.draw_best_first(trials, before_climbing, work, stop);
            }
            return;
        }
        self.draw_round(trials.iter_mut().collect(), before_climbing, work, stop);
        if self.target.restarts_often && !self.constraints.is_fixed() {
            for _ in 1..DRAWS_FOR_A_STEP / before_climbing {
                let lacks_step = |trial: &&mut Trial<S>| {
                    trial.best.is_some_and(|(score, _)| score.stage < Stage::Unfinished)
                };
                let open = trials.iter_mut().filter(lacks_step).collect();
                self.draw_round(open, before_climbing, work, stop);
            }
        }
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

    /// Whether all that counts of a trial's draws is the first in which box singles get furthest.
    /// With a symmetry, one of the first few draws is wanted anyway.
    fn can_dig_best_first(&self) -> bool {
        let (spec, constraints) = (&self.spec, &self.constraints);
        matches!(self.shortcut, Shortcut::BoxSingles)
            && spec.relatives.get() == 1
            && spec.needs.is_empty()
            && spec.scale.allowed(spec.techniques) == spec.scale.techniques()
            && spec.clues.is_none()
            && spec.symmetry == Symmetry::None
            && !(constraints.is_fixed() || constraints.minimal)
    }

    /// Has the outcome of a round of `count` draws, and finishes hardly any but the best.
    fn draw_best_first(&mut self, trials: &mut [Trial<S>], count: usize, work: usize, stop: Stop) {
        if stop.is_requested() {
            return;
        }
        let mut orders = Vec::new();
        let mut digs = self.start_digs(&mut Vec::from_iter(&mut *trials), count, &mut orders);
        let (solver, backend) = (&mut self.solver, self.spec.backend);
        let open_candidates = |dig: &Dig<S>| {
            let puzzle = dig.solution.restricted_to(dig.clues);
            box_singles::open_candidates(backend, puzzle.values().try_into().expect("9x9"))
        };
        let dig = |digs: &[Dig<S>]| solver.dig(digs, stop).iter().map(|dug| dug.clues).collect();
        let best = finish_cheapest(&mut digs, count, dig, open_candidates);

        for (trial, index) in trials.iter_mut().zip(best) {
            // The draws up to the best are paid for first: a wanted one ends the round.
            let (earlier, later) = (index % count, count - 1 - index % count);
            let miss = work + self.basic_work() as usize;
            self.charge(trial, earlier + 1, earlier * miss + work);
            self.consider(&Draft::on_cells(digs[index].solution, digs[index].clues), trial, stop);
            if trial.is_open() {
                self.charge(trial, later, later * miss);
            }
        }
    }

    fn consider(&mut self, draft: &Draft<S>, trial: &mut Trial<S>, stop: Stop) {
        match self.evaluate(draft, None, trial, stop) {
            Evaluation::Wanted(rated) => self.keep(trial, draft, rated, stop),
            Evaluation::Miss(score) => {
                if trial.best.is_none_or(|(best, _)| score > best) {
                    trial.best = Some((score, *draft));
                }
            }
        }
    }

    /// For each trial, `count` solution grids and random `orders` in which to remove their clues.
    fn start_digs<'a>(
        &self,
        trials: &mut [&mut Trial<S>],
        count: usize,
        orders: &'a mut Vec<CellSet<S>>,
    ) -> Vec<Dig<'a, S>> {
        *orders = self.constraints.orbits.repeat(trials.len() * count);
        let (mut solutions, mut rest) = (fill::Solutions::new(), Vec::new());
        for (index, order) in orders.chunks_mut(self.constraints.orbits.len()).enumerate() {
            let random = &mut trials[index / count].random;
            random.shuffle(order);
            solutions.draw(random);
            rest.push((&*order, self.constraints.floor(random)));
        }
        let dig =
            |(solution, (groups, floor))| Dig { solution, clues: CellSet::full(), groups, floor };
        solutions.finish().into_iter().zip(rest).map(dig).collect()
    }

    /// For each trial, `count` solution grids with clues removed in a random order.
    fn draw_by_digging(
        &mut self,
        trials: &mut [&mut Trial<S>],
        count: usize,
        stop: Stop,
    ) -> Vec<Option<Draft<S>>> {
        let mut orders = Vec::new();
        let digs = self.start_digs(trials, count, &mut orders);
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
        let (mut solutions, mut cells) = (fill::Solutions::new(), Vec::new());
        for trial in trials {
            (0..count).for_each(|_| solutions.draw(&mut trial.random));
            cells.resize(cells.len() + count, trial.cells.unwrap_or_default());
        }
        let tries = Vec::from_iter(solutions.finish().into_iter().zip(cells));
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
