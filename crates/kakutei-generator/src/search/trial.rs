//! One try at a puzzle from a fresh start, or at a family of relatives.

use kakutei_core::{CellSet, Random, Shape};

use super::draft::Draft;
use super::score::Score;
use super::threshold::Threshold;
use crate::Generated;

/// What a search has spent since its last find.
#[derive(Clone, Copy, Default)]
pub struct Spent {
    /// The grids tried.
    pub attempts: u64,
    /// A unit is about one test by the solver. The count is the same on every machine.
    pub work: u64,
}

pub struct Trial<S: Shape> {
    pub random: Random,
    pub found: Vec<Generated>,
    pub quota: usize,
    pub spent: Spent,
    /// Ends a trial that keeps improving, but too slowly ever to arrive.
    pub most_work: u64,
    /// The clue cells, if the layout fixes them.
    pub cells: Option<CellSet<S>>,
    pub threshold: Threshold,
    /// The most promising of the draws that missed.
    pub best: Option<(Score, Draft<S>)>,
}

impl<S: Shape> Trial<S> {
    pub fn new(random: Random, quota: usize, most_work: u64) -> Self {
        Self {
            random,
            found: Vec::new(),
            quota,
            spent: Spent::default(),
            cells: None,
            threshold: Threshold::INITIAL,
            most_work,
            best: None,
        }
    }

    /// Whether it wants more puzzles, and may still work for them.
    pub fn is_open(&self) -> bool {
        self.found.len() < self.quota && self.spent.work < self.most_work
    }
}
