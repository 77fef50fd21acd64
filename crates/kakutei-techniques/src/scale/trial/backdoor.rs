//! The fewest true digits that let singles fill the grid.

use kakutei_core::{Four, Nine, Puzzle, Shape, Six, Size, Solver, Stop};

use super::graph::{Graph, NARROW, WIDE, is_narrow};
use super::position::{Halt, Position};
use super::singles::play_singles;
use crate::budget::Budget;
use crate::chains::Set;

/// The fewest cells whose true digits, once given, let singles fill the grid: 0 if singles need no
/// help. Pencil marks count.
///
/// It is `None` for 16x16, if `solution` is not the puzzle's only one, and when stopped.
///
/// ```
/// use kakutei_core::{Puzzle, Stop};
/// use kakutei_techniques::{Examiner, RateOptions, backdoor_size};
///
/// let puzzle: Puzzle =
///     "5.17.2.9.6.....4.....3...6..6.4.......8.......13...8.2.....3...7..68..5....17....".parse()?;
/// let found = Examiner::new(RateOptions::default()).solve(&puzzle, Stop::NEVER);
/// assert_eq!(backdoor_size(&puzzle, &found.solution.unwrap(), Stop::NEVER), Some(1));
/// # Ok::<(), kakutei_core::ParseError>(())
/// ```
pub fn backdoor_size(puzzle: &Puzzle, solution: &Puzzle, stop: Stop<'_>) -> Option<u8> {
    match puzzle.size() {
        Size::Four => of_shape::<Four>(puzzle, solution, stop),
        Size::Six => of_shape::<Six>(puzzle, solution, stop),
        Size::Nine => of_shape::<Nine>(puzzle, solution, stop),
        _ => None,
    }
}

fn of_shape<S: Shape>(puzzle: &Puzzle, solution: &Puzzle, stop: Stop<'_>) -> Option<u8> {
    let (board, solution) = (play_singles(puzzle.board::<S>()?)?, solution.grid()?);
    if board.grid().is_full() {
        return (*board.grid() == solution).then_some(0);
    }
    // With several solutions, the search could outlast any caller.
    if Solver::new().solve_board(&board).unique() != Some(solution) {
        return None;
    }
    if is_narrow(&board) {
        smallest::<NARROW>(&Graph::new(&board), Graph::truths(&board, &solution), stop).ok()
    } else {
        smallest::<WIDE>(&Graph::new(&board), Graph::truths(&board, &solution), stop).ok()
    }
}

fn smallest<const W: usize>(graph: &Graph<W>, truths: Set<W>, stop: Stop<'_>) -> Result<u8, Halt> {
    let (position, mut budget) = (Position::new(graph), Budget::new(stop, None));
    let mut size = 1;
    while !has_backdoor(&position, truths, size, &mut budget)? {
        size += 1;
    }
    Ok(size)
}

/// Whether at most `size` of the true `choices` let singles fill the grid.
fn has_backdoor<const W: usize>(
    position: &Position<W>,
    mut choices: Set<W>,
    size: u8,
    budget: &mut Budget,
) -> Result<bool, Halt> {
    while let Some(choice) = choices.iter().next() {
        budget.spend(1)?;
        let mut next = *position;
        next.assert(choice);
        next.play_singles()?;
        // What follows from this choice would do no better in its place.
        choices -= next.fixed;
        if next.is_full() || size > 1 && has_backdoor(&next, choices, size - 1, budget)? {
            return Ok(true);
        }
    }
    Ok(false)
}
