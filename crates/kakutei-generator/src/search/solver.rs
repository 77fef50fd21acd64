//! The solver, with the bounds on its effort that 16x16 needs.

use std::any::Any;

use kakutei_core::{Board, CellSet, Dig, Dug, Effort, Grid, Shape, Size, Solutions, Solver, Stop};

use super::draft::Draft;
use crate::target::{Target, Tier};
use crate::{Spec, Symmetry};

/// A 16x16 neighbour that needs more guesses than this is seldom worth having.
const SIXTEEN_NEIGHBOUR: Effort = Effort::guesses(50);

pub struct BoundedSolver<S: Shape> {
    solver: Solver<S>,
    /// The bound on proving that a clue can go.
    effort: Effort<'static>,
    /// Every cell on its own, if the puzzles must be minimal.
    single_cells: Option<Vec<CellSet<S>>>,
}

impl<S: Shape> BoundedSolver<S> {
    pub fn new(spec: &Spec, target: &Target) -> Self {
        // The fewer guesses each removal takes to prove, the easier a 16x16 puzzle tends to be.
        let effort = match target.easiest {
            _ if S::SIZE != Size::Sixteen => Effort::UNLIMITED,
            _ if spec.minimal => Effort::STANDARD,
            Tier::Singles | Tier::Direct => Effort::guesses(0),
            Tier::Patterns | Tier::Cycles => Effort::guesses(2),
            Tier::Chains | Tier::MultipleChains | Tier::DynamicChains => Effort::guesses(8),
            _ => Effort::guesses(200),
        };
        let single_cells = spec.minimal.then(|| Symmetry::None.orbits());
        Self { solver: Solver::with_backend(spec.backend), effort, single_cells }
    }

    /// The solutions of each grid. One that is too hard to tell counts as having several.
    pub fn solve(&mut self, grids: &[Grid<S>], stop: Stop) -> Vec<Solutions<S>> {
        let mut answers = Vec::with_capacity(grids.len());
        if S::SIZE == Size::Sixteen {
            let effort = SIXTEEN_NEIGHBOUR.until(stop);
            let mut solve = |grid| self.solver.try_solve(&Board::new(grid), effort);
            answers.extend(grids.iter().map(|grid| solve(grid).unwrap_or(Solutions::Multiple)));
        } else {
            self.solver.solve_batch(grids, &mut answers);
        }
        answers
    }

    /// Where singles and locked candidates get stuck in a solvable puzzle, if it is 9x9.
    pub fn propagate(&self, puzzle: &Grid<S>) -> Option<Board<S>> {
        let solver: &Solver = (&self.solver as &dyn Any).downcast_ref()?;
        let board = solver.propagate((puzzle as &dyn Any).downcast_ref()?)?;
        (&board as &dyn Any).downcast_ref().copied()
    }

    /// Whether each solution is the only one that fits its digits in those cells.
    pub fn are_unique(&mut self, puzzles: &[(Grid<S>, CellSet<S>)], stop: Stop) -> Vec<bool> {
        let mut unique = Vec::with_capacity(puzzles.len());
        self.solver.unique_batch(puzzles, self.effort.until(stop), &mut unique);
        unique
    }

    pub fn dig(&mut self, digs: &[Dig<S>], stop: Stop) -> Vec<Dug<S>> {
        let mut dug = Vec::with_capacity(digs.len());
        self.solver.dig_batch(digs, self.effort.until(stop), &mut dug);
        dug
    }

    /// Fills in each draft's surplus, if the puzzles must be minimal.
    pub fn count_surplus(&mut self, drafts: Vec<&mut Draft<S>>, stop: Stop) {
        let Some(groups) = &self.single_cells else { return };
        let digs = Vec::from_iter(drafts.iter().map(|draft| draft.dig(groups, 0)));
        let mut dug = Vec::new();
        self.solver.dig_batch(&digs, self.effort.until(stop), &mut dug);
        for (draft, dug) in drafts.into_iter().zip(dug) {
            let removed = draft.puzzle.clue_count() - dug.clues.len();
            draft.surplus = removed + usize::from(dug.gave_up);
        }
    }
}
