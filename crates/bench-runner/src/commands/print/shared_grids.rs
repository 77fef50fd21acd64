//! Noticing puzzles that have the same solution grid, which a solver may recognise.

use std::collections::HashMap;
use std::collections::hash_map::Entry;

use kakutei::{Puzzle, Size};
use kakutei_core::Class;

use crate::numbers::counted;

/// How many puzzles get a warning of their own.
const NAMED: u64 = 10;

/// What two solutions share if they count as the same.
pub fn class(solution: &Puzzle) -> Option<Class> {
    match solution.size() {
        // Up to equivalence there are only 2 grids of 4x4, and 49 of 6x6.
        Size::Four => None,
        Size::Six => Some(Class::of_copies(solution)),
        _ => Some(Class::of_any(solution)),
    }
}

#[derive(Default)]
pub struct SharedGrids {
    /// The number of the first puzzle with each grid. Half a class is enough for a warning.
    first: HashMap<u64, u64>,
    repeats: u64,
}

impl SharedGrids {
    /// Notes a puzzle's grid, and gives the warning about it if there is one.
    pub fn add(&mut self, number: u64, grid: Class) -> Option<String> {
        let earlier = match self.first.entry(grid.to_bits()[0]) {
            Entry::Occupied(known) => *known.get(),
            Entry::Vacant(new) => {
                new.insert(number);
                return None;
            }
        };
        self.repeats += 1;
        let warning = || {
            format!(
                "puzzles {earlier} and {number} have the same solution grid, or an equivalent one"
            )
        };
        (self.repeats <= NAMED).then(warning)
    }

    pub fn summary(&self) -> Option<String> {
        (self.repeats > 0).then(|| {
            format!(
                "warning: {} with the solution grid of an earlier one; a single run of `kakutei \
                 generate` with --each or --plan gives every puzzle its own",
                counted(self.repeats, "puzzle")
            )
        })
    }
}
