//! Listing solutions. The solver finds them in an order that depends on its backend, so here it only
//! tells which branches hold any.

use std::ops::ControlFlow;

use kakutei_core::{Board, Cell, GaveUp, Shape, Solutions, Solver, Stop};

use super::{Visit, effort};

pub fn list<S: Shape>(
    solver: &mut Solver<S>,
    mut board: Board<S>,
    stop: Stop<'_>,
    visit: Visit<'_>,
) -> Result<ControlFlow<()>, GaveUp> {
    if stop.is_requested() {
        return Err(GaveUp::Stopped);
    }
    match solver.try_solve(&board, effort::<S>(stop))? {
        Solutions::None => return Ok(ControlFlow::Continue(())),
        Solutions::Unique(solution) => return Ok(visit(solution.into())),
        Solutions::Multiple => {}
    }
    let (cell, digits) = loop {
        let open = Cell::all().filter(|&cell| board.grid().get(cell).is_none());
        let cell = open
            .min_by_key(|&cell| board.candidates(cell).len())
            .expect("a full grid has one solution");
        match board.candidates(cell).single() {
            Some(digit) => board.place(cell, digit),
            None => break (cell, board.candidates(cell)),
        }
    };
    for digit in digits {
        let mut branch = board;
        branch.place(cell, digit);
        if list(solver, branch, stop, visit)?.is_break() {
            return Ok(ControlFlow::Break(()));
        }
    }
    Ok(ControlFlow::Continue(()))
}
