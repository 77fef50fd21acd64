//! Annealing a grid that has the wanted look and many solutions until it has only one.
//!
//! This is how sparse patterns and low clue counts are reached. The cost is the number of
//! candidates that singles leave, which is far cheaper than counting solutions.

use kakutei_core::{Cell, Shape, Solutions, Stop};

use super::moves::Moves;
use super::{Candidate, Job, Search};
use crate::fill;
use crate::probe::{self, LANES};

impl<S: Shape> Search<S> {
    pub(super) fn settle(&mut self, job: &mut Job<S>, stop: Stop) -> Option<Candidate<S>> {
        let cells =
            job.cells.or_else(|| (0..64).find_map(|_| self.look.scatter(&mut job.random)))?;
        let mut grid = fill::solution(&mut job.random).restricted_to(cells);
        let mut cost = self.probe.reduce(&probe::marks(&grid))?.1;
        let (mut least_cost, mut stalled) = (cost, 0);

        while stalled < 3000 && job.is_open() && !stop.is_requested() {
            let moves = Moves::new(&self.look, grid, None);
            let tries = (0..4 * LANES).filter_map(|_| moves.neighbour(&mut job.random));
            let neighbours: Vec<_> = tries.take(LANES).collect();
            self.probe.load(&probe::marks(&grid));
            for (lane, neighbour) in neighbours.iter().enumerate() {
                let marks = probe::marks(neighbour);
                Cell::all().for_each(|cell| self.probe.set(lane, cell, marks[cell.index()]));
            }
            let costs = self.probe.run();
            self.charge(job, neighbours.len(), LANES / 2);
            stalled += 1;

            // A step uphill is taken with a chance that halves with every few candidates.
            let tolerance = job.random.bits().leading_zeros() * 3;
            let steps =
                neighbours.into_iter().zip(costs).filter_map(|(grid, cost)| Some((grid, cost?)));
            let Some((next, next_cost)) = steps.min_by_key(|&(_, cost)| cost) else { continue };
            if next_cost > cost + tolerance {
                continue;
            }
            self.charge(job, 0, 4);
            match self.tester.solve(&[next], stop)[0] {
                Solutions::None => continue,
                Solutions::Multiple => (grid, cost) = (next, next_cost),
                Solutions::Unique(solution) => {
                    let mut found = Candidate::new(next, solution);
                    self.tester.count_surplus(vec![&mut found], stop);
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
