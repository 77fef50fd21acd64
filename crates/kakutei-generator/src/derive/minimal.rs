//! The minimal puzzles inside a puzzle.

use std::ops::ControlFlow;

use kakutei_core::{Board, Cell, CellSet, Dig, GaveUp, Grid, Shape, Solutions, Solver, Stop};

use super::{Visit, effort};

pub fn one<S: Shape>(
    solver: &mut Solver<S>,
    solution: Grid<S>,
    clues: CellSet<S>,
    stop: Stop<'_>,
) -> Result<Grid<S>, GaveUp> {
    let (groups, mut dug) = (Vec::from_iter(clues.map(CellSet::from)), Vec::new());
    solver.dig_batch(
        &[Dig { solution, clues, groups: &groups, floor: 0 }],
        effort::<S>(stop),
        &mut dug,
    );
    match dug[0].gave_up {
        false => Ok(solution.restricted_to(dug[0].clues)),
        true if stop.is_requested() => Err(GaveUp::Stopped),
        true => Err(GaveUp::OutOfBudget),
    }
}

pub fn all<S: Shape>(
    solver: &mut Solver<S>,
    solution: Grid<S>,
    clues: CellSet<S>,
    stop: Stop<'_>,
    visit: Visit<'_>,
) {
    let _ = Enumeration { solver, solution, stop, visit }.below(
        clues,
        CellSet::empty(),
        CellSet::empty(),
    );
}

struct Enumeration<'a, S: Shape> {
    solver: &'a mut Solver<S>,
    solution: Grid<S>,
    stop: Stop<'a>,
    visit: Visit<'a>,
}

impl<S: Shape> Enumeration<'_, S> {
    /// Visits the minimal puzzles within `clues` that hold the `kept` ones. A clue that is `needed`
    /// stays so as others go.
    fn below(
        &mut self,
        clues: CellSet<S>,
        mut needed: CellSet<S>,
        mut kept: CellSet<S>,
    ) -> ControlFlow<()> {
        if self.stop.is_requested() {
            return ControlFlow::Break(());
        }
        let untested = clues - needed;
        let tests = Vec::from_iter(untested.map(|cell| (self.solution, clues - cell.into())));
        let mut can_go = Vec::new();
        self.solver.unique_batch(&tests, effort::<S>(self.stop), &mut can_go);
        needed |=
            untested.zip(can_go).filter(|&(_, can_go)| !can_go).map(|(cell, _)| cell).collect();
        if needed == clues {
            return (self.visit)(self.solution.restricted_to(clues).into());
        }
        for cell in clues - needed - kept {
            if (kept - needed).any(|spare| self.follows(spare, kept | needed)) {
                break;
            }
            self.below(clues - cell.into(), needed, kept)?;
            kept.insert(cell);
        }
        ControlFlow::Continue(())
    }

    /// Whether the other clues force a clue's digit, so that no puzzle with them all needs it.
    fn follows(&mut self, cell: Cell<S>, clues: CellSet<S>) -> bool {
        let mut board = Board::new(&self.solution.restricted_to(clues - cell.into()));
        self.solution.get(cell).into_iter().for_each(|digit| board.eliminate(cell, digit));
        self.solver.solve_board(&board) == Solutions::None
    }
}
