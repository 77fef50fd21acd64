//! What the ratings of one puzzle on several scales can learn from each other.
//!
//! Related scales pass through many of the same positions, and there they make the same searches.

use std::ops::Range;

use kakutei_core::{CellSet, Shape};

use super::finder::{Agreement, Finder};
use crate::dialect::Dialect;
use crate::index::CandidateIndex;
use crate::{Step, TechniqueSet};

/// All that decides the result of a row's search in a position, but for its dialect and costs.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Search {
    pub finder: Finder,
    /// The row's allowed techniques.
    pub techniques: TechniqueSet,
    pub skip_complements: bool,
}

/// A position in which a rating made a step other than a leading hidden single.
struct Record<S: Shape> {
    position: S::PerDigit<CellSet<S>>,
    dialect: Dialect,
    /// In [`Memo::searches`]. The last found the step, and the others nothing.
    searches: Range<usize>,
    step: Step<S>,
}

/// The searches made so far on a puzzle that has one solution.
#[derive(Default)]
pub(crate) struct Memo<S: Shape> {
    records: Vec<Record<S>>,
    searches: Vec<Search>,
}

impl<S: Shape> Memo<S> {
    pub fn clear(&mut self) {
        self.records.clear();
        self.searches.clear();
    }

    pub(super) fn record(
        &mut self,
        (grid, dialect): (&CandidateIndex<S>, Dialect),
        searches: impl Iterator<Item = Search>,
        step: &Step<S>,
    ) {
        let start = self.searches.len();
        self.searches.extend(searches);
        let (position, searches) = (*grid.cells_by_digit(), start..self.searches.len());
        self.records.push(Record { position, dialect, searches, step: step.clone() });
    }

    /// What the latest rating to reach this position found there.
    pub(super) fn look_up(&self, grid: &CandidateIndex<S>) -> Option<Known<'_, S>> {
        let record =
            self.records.iter().rfind(|record| record.position == *grid.cells_by_digit())?;
        let searches = &self.searches[record.searches.clone()];
        Some(Known { dialect: record.dialect, searches, step: &record.step })
    }
}

pub(super) struct Known<'a, S: Shape> {
    dialect: Dialect,
    searches: &'a [Search],
    step: &'a Step<S>,
}

impl<'a, S: Shape> Known<'a, S> {
    /// The result of a search, if it is known.
    pub fn result(&self, search: &Search, dialect: Dialect) -> Option<Option<&'a Step<S>>> {
        let is_fruitless =
            self.searches.iter().position(|made| made == search)? + 1 < self.searches.len();
        match search.finder.agreement(dialect == self.dialect) {
            Agreement::Existence | Agreement::Step if is_fruitless => Some(None),
            Agreement::Step => Some(Some(self.step)),
            Agreement::Existence | Agreement::Nothing => None,
        }
    }
}
