//! The minlex form of any puzzle, with a status where there is none.

use kakutei_core::{Puzzle, canonical, with_shape};

use crate::Status;

/// The minlex form, or the status and reason of a puzzle that has none.
pub fn minlex(puzzle: &Puzzle) -> Result<Puzzle, (Status, String)> {
    let not_offered = |kind: &dyn std::fmt::Display| {
        (Status::Unsupported, format!("the minlex form is not offered for {kind}"))
    };
    with_shape!(puzzle.size(), S => {
        let grid = puzzle.grid::<S>().expect("the shape was chosen by the puzzle's size");
        if let Some(clash) = grid.clash() {
            return Err((Status::Invalid, clash.to_string()));
        }
        if puzzle.marks().is_some() {
            return Err(not_offered(&"pencil marks"));
        }
        canonical(&grid).map(Puzzle::from).ok_or_else(|| not_offered(&puzzle.size()))
    })
}
