//! What a task found out about one record.

use std::time::Duration;

use kakutei_core::{Class, Puzzle};
use kakutei_techniques::{Assessment, Examination, Grade, Status};

use crate::record::Unreadable;

/// The results behind one row. Each task fills in its own part.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Finding {
    /// The status, the solution, and the rating on the first scale. A rating's number of steps is
    /// exact only with [`Extra::Steps`](crate::Extra::Steps).
    pub examination: Examination,
    /// The ratings on the other scales, where they ran to their end.
    pub other_ratings: Vec<Option<Assessment>>,
    /// The minlex form.
    pub canonical: Option<Puzzle>,
    /// The number of solutions, up to the limit asked for.
    pub solutions: Option<u64>,
    /// The `FILE:LINE` of the first equivalent puzzle.
    pub duplicate_of: Option<String>,
    /// The puzzle that the row is about, if the task has made one from the input's.
    pub derived: Option<Box<Derived>>,
    /// The facts that were asked for as [extras](crate::Extra).
    pub properties: Properties,
    /// The time spent on the puzzle.
    pub time: Option<Duration>,
    /// In a [`Split`](crate::Split), the place of the row's part among the parts.
    pub part: Option<u8>,
    #[doc(hidden)]
    pub class: Option<Class>,
    /// The grade that the input gives.
    pub(crate) grade: Option<Grade>,
    /// Whether its record has had a row before this one.
    pub(crate) is_continuation: bool,
}

/// A puzzle that was made from another.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Derived {
    /// The new puzzle.
    pub puzzle: Puzzle,
    /// The one that it was made from.
    pub parent: Puzzle,
    /// What has become of the solution that came with the parent, if that has changed.
    pub supplied_solution: Option<Puzzle>,
    /// In a search, the number of steps from an input.
    pub generation: Option<u32>,
}

impl Derived {
    pub(crate) fn new(puzzle: Puzzle, parent: &Puzzle) -> Box<Self> {
        Box::new(Self { puzzle, parent: parent.clone(), supplied_solution: None, generation: None })
    }
}

/// Facts about a puzzle that no scale measures.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Properties {
    /// Whether every clue is needed.
    pub minimal: Option<bool>,
    /// The names of the symmetries of its clue cells, joined by `+`.
    pub symmetry: Option<Box<str>>,
    /// The number of isomorphisms that map it onto itself.
    pub automorphisms: Option<u64>,
    /// The fewest cells that must be given for singles to solve it.
    pub backdoor: Option<u8>,
}

impl Finding {
    /// The complete rating on one of the task's scales, counted from 0.
    #[inline]
    pub fn rating(&self, scale: usize) -> Option<&Assessment> {
        match scale.checked_sub(1) {
            None => self.examination.assessment.as_ref(),
            Some(other) => self.other_ratings.get(other)?.as_ref(),
        }
    }
}

impl From<Examination> for Finding {
    #[inline]
    fn from(examination: Examination) -> Self {
        Self { examination, ..Self::default() }
    }
}

impl From<&Unreadable> for Finding {
    fn from(unreadable: &Unreadable) -> Self {
        Examination::new(Status::Invalid, &unreadable.reason).into()
    }
}
