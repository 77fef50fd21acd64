//! Equivalent puzzles.

use std::collections::BTreeMap;
use std::collections::btree_map::Entry;
use std::sync::{Arc, Mutex, MutexGuard};

use kakutei_core::{Class, Puzzle, with_shape};
use kakutei_techniques::{Examination, Examiner, Status};

use super::{Cost, Subject, Task};
use crate::column::Column;
use crate::layout::Plan;
use crate::record::{Record, Source};
use crate::{Error, Finding};

const TOO_REGULAR: &str =
    "too regular to compare within the work budget, so only an exact copy counts as a duplicate";

/// Keeps the first puzzle of each class of equivalent ones, and every bad row. It does not solve.
///
/// It remembers the classes from one run to the next, at about 40 bytes each. So to drop what
/// another collection has, run it over that one first.
#[derive(Debug, Default)]
pub struct Dedupe {
    keep: Keep,
    seen: Mutex<Seen>,
}

/// The rows that [`Dedupe`] writes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Keep {
    /// Those that are no duplicates.
    #[default]
    Firsts,
    /// The duplicates, each with the place of its first in a column `duplicate_of`.
    Duplicates,
    /// All, with that column.
    All,
}

impl Dedupe {
    /// Chooses the rows.
    #[must_use]
    pub fn with_keep(self, keep: Keep) -> Self {
        Self { keep, ..self }
    }

    /// The number of classes met so far.
    pub fn classes(&self) -> usize {
        self.seen().firsts.len()
    }

    /// The duplicates in the latest run whose first was in an earlier one.
    pub fn overlap(&self) -> u64 {
        self.seen().overlap
    }

    fn seen(&self) -> MutexGuard<'_, Seen> {
        self.seen.lock().expect("nothing panics under the lock")
    }
}

impl Task for Dedupe {
    fn plan(&self) -> Result<Plan, Error> {
        let mut columns = vec![Column::PUZZLE, Column::STATUS];
        columns.extend((self.keep != Keep::Firsts).then_some(Column::DUPLICATE_OF));
        Ok(Plan::new(columns))
    }

    fn cost(&self) -> Cost {
        Cost::Slight
    }

    fn examine(&self, subject: Subject<'_>, _: &mut [Examiner], findings: &mut Vec<Finding>) {
        let puzzle = subject.puzzle;
        let clash = with_shape!(puzzle.size(), S => {
            puzzle.grid::<S>().and_then(|grid| Some(grid.clash()?.to_string()))
        });
        findings.push(match clash.map_or_else(|| Ok(Class::of(puzzle)), Err) {
            Ok(Some(class)) => Finding { class: Some(class), ..Finding::default() },
            Ok(None) => Finding {
                class: Some(Class::of_copies(puzzle)),
                ..Examination::new(Status::OutOfBudget, TOO_REGULAR).into()
            },
            Err(clash) => Examination::new(Status::Invalid, clash).into(),
        });
    }

    fn is_sequential(&self) -> bool {
        true
    }

    fn conclude(&self, record: Record<'_>, finding: &mut Finding) {
        finding.duplicate_of = self.seen().first_of(record, finding.class);
    }

    fn keeps(&self, _: Option<&Puzzle>, finding: &Finding) -> bool {
        self.keep == Keep::All || (self.keep == Keep::Duplicates) == finding.duplicate_of.is_some()
    }
}

/// Where each class was first met.
#[derive(Debug, Default)]
struct Seen {
    /// The index of a source, above a line in it. A hash table would peak at twice the memory
    /// whenever it grows.
    firsts: BTreeMap<Class, u64>,
    sources: Vec<Arc<Source>>,
    /// The sources of the runs before this one.
    earlier_sources: usize,
    overlap: u64,
}

const LINE_BITS: u32 = 40;

impl Seen {
    /// The `FILE:LINE` of an earlier puzzle of the class; if there is none, this is now the first.
    fn first_of(&mut self, record: Record<'_>, class: Option<Class>) -> Option<String> {
        if record.position() == 0 {
            (self.earlier_sources, self.overlap) = (self.sources.len(), 0);
        }
        if self.sources.last().is_none_or(|last| !Arc::ptr_eq(last, &record.chunk.source)) {
            self.sources.push(Arc::clone(&record.chunk.source));
        }
        match self.firsts.entry(class?) {
            Entry::Vacant(first) => {
                first.insert((self.sources.len() as u64 - 1) << LINE_BITS | record.line());
                None
            }
            Entry::Occupied(first) => {
                let (source, line) = (first.get() >> LINE_BITS, first.get() % (1 << LINE_BITS));
                self.overlap += u64::from(source < self.earlier_sources as u64);
                Some(format!("{}:{line}", self.sources[source as usize].name))
            }
        }
    }
}
