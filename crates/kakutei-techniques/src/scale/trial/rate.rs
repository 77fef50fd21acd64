//! From a board to its depth, and its B or BxB.

use kakutei_core::{Board, Cell, Nine, Shape, Solver, Stop};

use super::classifier::Classifier;
use super::graph::{Graph, NARROW, WIDE, is_narrow};
use super::position::{Halt, Position};
use super::singles::play_singles;
use crate::budget::Budget;
use crate::{Assessment, Outcome, RateOptions};

/// How much of the classification is wanted.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Wanted {
    Depth,
    DepthAndBraids,
}

/// The longest braid that these options allow.
pub(super) fn braid_limit(options: &RateOptions) -> u8 {
    options.max_braid.unwrap_or(RateOptions::DEFAULT_MAX_BRAID)
}

/// Classifies a position. One without exactly one solution is [`Outcome::Stuck`].
pub(super) fn rate(board: &Board, wanted: Wanted, options: &RateOptions, stop: Stop) -> Assessment {
    let mut found = Assessment::default();
    let reduced = play_singles(*board);
    let result = match &reduced {
        None => Err(Halt::Contradiction),
        Some(board) if board.grid().is_full() => {
            found.te_depth = Some(0);
            found.b = (wanted == Wanted::DepthAndBraids).then_some(0);
            Ok(())
        }
        Some(board) if is_narrow(board) => {
            classify::<NARROW>(board, wanted, options, stop, &mut found)
        }
        Some(board) => classify::<WIDE>(board, wanted, options, stop, &mut found),
    };
    if let Err(halt) = result {
        let left = reduced.as_ref().unwrap_or(board);
        found.open_cells = (Nine::CELLS - left.grid().clue_count()) as u32;
        found.open_candidates = Cell::all().map(|cell| left.candidates(cell).len() as u32).sum();
        found.outcome = match halt {
            Halt::Contradiction => Outcome::Stuck,
            Halt::Ended(outcome) => outcome,
        };
    }
    found
}

/// Fills in the values of a board that has no single, each as soon as it is known.
pub(super) fn classify<const W: usize>(
    board: &Board,
    wanted: Wanted,
    options: &RateOptions,
    stop: Stop,
    found: &mut Assessment,
) -> Result<(), Halt> {
    let graph = Graph::<W>::new(board);
    let mut classifier = Classifier::new(Budget::new(stop, options.budget), options.backend);
    let mut position = Position::new(&graph);
    classifier.plain_trials(&mut position)?;
    if position.is_full() {
        found.te_depth = Some(1);
        if wanted == Wanted::DepthAndBraids {
            found.b = Some(classifier.b(Position::new(&graph), braid_limit(options))?);
        }
        return Ok(());
    }
    // With several solutions, no depth would ever fill the grid.
    let solutions = Solver::with_backend(options.backend).solve_board(board);
    let truths = Graph::truths(board, &solutions.unique().ok_or(Outcome::Stuck)?);
    found.te_depth = Some(classifier.depth(position, truths)?);
    if wanted == Wanted::DepthAndBraids && found.te_depth == Some(2) {
        found.bxb = Some(classifier.bxb(position, truths, braid_limit(options))?);
    }
    Ok(())
}
