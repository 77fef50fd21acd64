//! The solution grids that a run may not use again.

use std::collections::HashSet;

use kakutei_core::{Class, Puzzle, Size};
use kakutei_generator::Spec;

#[derive(Debug, Default)]
pub struct UsedGrids {
    classes: HashSet<Class>,
    small_grids: HashSet<Puzzle>,
    /// Small boards have so few classes that a request may ask only for grids that differ as written.
    allows_equivalent: bool,
    least_repeats: u64,
}

impl UsedGrids {
    /// Sets what counts as a repeat from now on.
    pub fn adapt_to(&mut self, spec: &Spec) {
        let is_small = spec.size < Size::Nine;
        self.allows_equivalent = spec.allow_equivalent && is_small;
        self.least_repeats = u64::from(spec.patience.get()) * if is_small { 10_000 } else { 100 };
    }

    /// Notes a grid that is kept out whatever a request allows.
    pub fn exclude(&mut self, grid: &Puzzle) {
        self.allows_equivalent = true;
        self.insert(grid);
    }

    /// Notes a grid, and tells whether it is new.
    pub fn insert(&mut self, grid: &Puzzle) -> bool {
        match grid.size() {
            // Among 10^70 classes, only the same seed meets one twice, and then with the same grid.
            Size::Sixteen => self.classes.insert(Class::of_copies(grid)),
            Size::Nine => self.classes.insert(Class::of_any(grid)),
            _ => {
                let is_new_class = self.classes.insert(Class::of_any(grid));
                (is_new_class || self.allows_equivalent) && self.small_grids.insert(grid.clone())
            }
        }
    }

    /// The repeats in a row after which there are probably no more grids. A seed that was used before
    /// first gives all of its earlier ones again.
    pub fn most_repeats(&self) -> u64 {
        let grids =
            if self.allows_equivalent { self.small_grids.len() } else { self.classes.len() };
        self.least_repeats + 20 * grids as u64
    }
}
