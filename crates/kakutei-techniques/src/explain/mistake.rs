//! What a player has got wrong.

use kakutei_core::{Board, Cell, DigitSet, Effort, Grid, Shape, Solutions, Solver, Stop};

use super::{Mark, PlayerPosition};
use crate::Candidate;

/// An entry or some marks that no solution agrees with.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Mistake {
    /// What was done.
    pub kind: MistakeKind,
    /// The cell, with the digit that was entered or erased.
    pub mark: Mark,
    /// The same in a sentence.
    pub text: String,
}

/// The kinds of [`Mistake`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum MistakeKind {
    /// A cell is filled with a digit that does not belong there.
    WrongEntry,
    /// A cell has marks, and its true digit is not among them.
    ErasedCandidate,
}

impl MistakeKind {
    /// The name, in lower case with a hyphen.
    pub const fn name(self) -> &'static str {
        match self {
            Self::WrongEntry => "wrong-entry",
            Self::ErasedCandidate => "erased-candidate",
        }
    }
}

/// The mistakes in a puzzle with one solution.
pub(super) fn against_solution<S: Shape>(
    position: &PlayerPosition,
    solution: &Grid<S>,
) -> Vec<Mistake> {
    find(position, &mut |cell, digits| {
        solution.get(cell).into_iter().collect::<DigitSet>() & digits
    })
}

/// The mistakes in a puzzle with several solutions: what, taken alone, agrees with none of them.
pub(super) fn against_every_solution<S: Shape>(
    position: &PlayerPosition,
    solver: &mut Solver<S>,
    stop: Stop<'_>,
) -> Vec<Mistake> {
    let start = position.start::<S>();
    find(position, &mut |cell, digits| {
        let is_possible = |&digit: &_| {
            let mut board = start;
            board.place(cell, digit);
            is_solvable(&board, solver, stop)
        };
        // One that is possible settles the question.
        (start.candidates(cell) & digits).find(is_possible).into_iter().collect()
    })
}

/// False only if the board is known to have no solution.
pub(super) fn is_solvable<S: Shape>(
    board: &Board<S>,
    solver: &mut Solver<S>,
    stop: Stop<'_>,
) -> bool {
    board.grid().clash().is_none()
        && !matches!(solver.try_solve(board, Effort::STANDARD.until(stop)), Ok(Solutions::None))
}

/// Wrong entries, then erased candidates, each in reading order. `possible` picks from some digits
/// one that a solution has in the cell, if there is one.
fn find<S: Shape>(
    position: &PlayerPosition,
    possible: &mut dyn FnMut(Cell<S>, DigitSet) -> DigitSet,
) -> Vec<Mistake> {
    let (mut entries, mut erased) = (Vec::new(), Vec::new());
    let clues = *position.start::<S>().grid();
    for cell in Cell::all() {
        let mistake =
            |kind, digit, text| Mistake { kind, mark: Candidate { cell, digit }.into(), text };
        if let Some(digit) = position.entry(cell)
            && possible(cell, digit.into()).is_empty()
        {
            let text = match clues.get(cell) {
                Some(clue) => format!("The {digit} in {cell} replaces the clue {clue}."),
                None => format!("The {digit} in {cell} is wrong."),
            };
            entries.push(mistake(MistakeKind::WrongEntry, digit, text));
        }
        if let Some(marks) = position.marks(cell)
            && possible(cell, marks).is_empty()
            && let Some(digit) = possible(cell, DigitSet::full::<S>() - marks).first()
        {
            let text = format!("The candidate {digit} is missing from {cell}.");
            erased.push(mistake(MistakeKind::ErasedCandidate, digit, text));
        }
    }
    entries.append(&mut erased);
    entries
}
