//! Annealing a grid that meets the clue constraints and has many solutions, until it has only one.
//!
//! This is how sparse patterns and low clue counts are reached. The cost is the number of
//! candidates that singles leave, which is far cheaper than counting solutions.

use kakutei_core::{Grid, Shape, Solutions, Stop};

use super::draft::Draft;
use super::moves::Moves;
use super::trial::Trial;
use super::worker::Worker;
use crate::fill;
use crate::singles::{LANES, Singles};

/// The steps without a new least cost after which to start afresh.
const LONGEST_STALL: usize = 3000;
/// The chance of a step uphill halves with every so many candidates that it adds.
const TEMPERATURE: u32 = 3;
/// The tries at scattering the wanted number of symmetric clues.
const SCATTERINGS: usize = 64;

impl<S: Shape> Worker<S> {
    /// A draft with the trial's clue cells, or with any that meet the constraints.
    pub(super) fn anneal(&mut self, trial: &mut Trial<S>, stop: Stop) -> Option<Draft<S>> {
        let cells = trial.cells.or_else(|| {
            (0..SCATTERINGS).find_map(|_| self.constraints.scatter(&mut trial.random))
        })?;
        let mut grid = fill::solution(&mut trial.random).restricted_to(cells);
        let mut singles = Singles::new::<S>(self.spec.backend);
        let mut cost = singles.false_candidates(&[grid.values()])[0]?;
        let (mut least_cost, mut stalled) = (cost, 0);

        while stalled < LONGEST_STALL && trial.is_open() && !stop.is_requested() {
            let moves = Moves::new(&self.constraints, grid, None);
            let tries = (0..4 * LANES).filter_map(|_| moves.neighbour(&mut trial.random));
            let neighbours: Vec<_> = tries.take(LANES).collect();
            let costs =
                singles.false_candidates(&Vec::from_iter(neighbours.iter().map(Grid::values)));
            self.charge(trial, neighbours.len(), LANES / 2);
            stalled += 1;

            let tolerance = trial.random.bits().leading_zeros() * TEMPERATURE;
            let steps =
                neighbours.into_iter().zip(costs).filter_map(|(grid, cost)| Some((grid, cost?)));
            let Some((next, next_cost)) = steps.min_by_key(|&(_, cost)| cost) else { continue };
            if next_cost > cost + tolerance {
                continue;
            }
            self.charge(trial, 0, 4);
            match self.solver.solve(&[next], stop)[0] {
                Solutions::None => continue,
                Solutions::Multiple => (grid, cost) = (next, next_cost),
                Solutions::Unique(solution) => {
                    let mut found = Draft::new(next, solution);
                    self.solver.count_surplus(vec![&mut found], stop);
                    return Some(found);
                }
            }
            if cost < least_cost {
                (least_cost, stalled) = (cost, 0);
            }
        }
        None
    }
}
