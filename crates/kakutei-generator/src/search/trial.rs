//! One go at a puzzle from a fresh start, or at a family of relatives.

use kakutei_core::{CellSet, Random, Shape};

use super::bar::Bar;
use super::draft::Draft;
use super::judge::Score;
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
    /// The hardness that a draft needs to be rated, if the target is that high.
    pub bar: Bar,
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
            bar: Bar::new(),
            most_work,
            best: None,
        }
    }

    /// Whether it wants more puzzles, and may still work for them.
    pub fn is_open(&self) -> bool {
        self.found.len() < self.quota && self.spent.work < self.most_work
    }

    pub fn keep(&mut self, found: Generated) {
        self.found.push(found);
        self.spent = Spent::default();
    }
}
