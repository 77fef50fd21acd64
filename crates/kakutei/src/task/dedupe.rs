//! Equivalent puzzles.

use std::collections::BTreeMap;
use std::collections::btree_map::Entry;
use std::sync::{Arc, Mutex, MutexGuard};

use kakutei_core::{Class, Puzzle};
use kakutei_techniques::{Examination, Status};

use super::{Cost, Subject, Task, Tools};
use crate::column::Column;
use crate::plan::Plan;
use crate::record::{Record, Source};
use crate::settings::Settings;
use crate::{Error, Finding};

const TOO_REGULAR: &str =
    "too regular to compare within the work budget, so only an exact copy counts as a duplicate";

/// Keeps the first puzzle of each class of equivalent ones, and every bad row. By default it does not solve.
///
/// It remembers the classes from one run to the next, at about 40 bytes each. So to drop what
/// another collection has, run it over that one first.
#[derive(Debug, Default)]
pub struct Dedupe {
    keep: Keep,
    by_solution: bool,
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

    /// Whether puzzles count as equivalent when their solutions are. They are then solved.
    #[must_use]
    pub fn with_by_solution(self, by_solution: bool) -> Self {
        Self { by_solution, ..self }
    }

    #[doc(hidden)]
    pub fn from_settings(settings: &mut Settings) -> Result<Self, Error> {
        Ok(Self::default().with_by_solution(settings.by_solution()?))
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
        Ok(Plan { solves: self.by_solution, ..Plan::new(columns) })
    }

    fn cost(&self) -> Cost {
        if self.by_solution { Cost::Searching } else { Cost::Slight }
    }

    fn examine(&self, subject: Subject<'_>, tools: &mut Tools) -> Finding {
        classify(subject, tools, self.by_solution)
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

/// Finds the class of a puzzle or of its solution, unless the puzzle is bad.
pub(super) fn classify(subject: Subject<'_>, tools: &mut Tools, by_solution: bool) -> Finding {
    let examination = if by_solution { Some(subject.solve(tools)) } else { subject.clash() };
    let compared =
        examination.as_ref().map_or(Some(subject.puzzle), |found| found.solution.as_ref());
    match compared.map(|grid| Class::of(grid).ok_or_else(|| Class::of_copies(grid))) {
        Some(Err(copies)) => Finding {
            class: Some(copies),
            ..Examination::new(Status::OutOfBudget, TOO_REGULAR).into()
        },
        class => {
            Finding { class: class.and_then(Result::ok), ..examination.unwrap_or_default().into() }
        }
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
