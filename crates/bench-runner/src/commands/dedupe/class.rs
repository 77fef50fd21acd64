//! The class of equivalent puzzles that a row belongs to.

pub use kakutei_core::Class;
use kakutei_core::{Puzzle, with_shape};
use kakutei_techniques::{Examination, Status};

const TOO_REGULAR: &str =
    "too regular to compare within the work budget, so only an exact copy counts as a duplicate";

/// The puzzle's class, unless its clues clash, and its status.
pub fn classify(puzzle: &Puzzle) -> (Option<Class>, Examination) {
    let clash = with_shape!(puzzle.size(), S => {
        puzzle.grid::<S>().and_then(|grid| grid.clash()).map(|clash| clash.to_string())
    });
    if let Some(clash) = clash {
        return (None, Examination::new(Status::Invalid, clash));
    }
    match Class::of(puzzle) {
        None => {
            (Some(Class::of_copies(puzzle)), Examination::new(Status::OutOfBudget, TOO_REGULAR))
        }
        class => (class, Examination::default()),
    }
}
