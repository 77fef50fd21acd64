//! What a task found out about one record.

use std::time::Duration;

use kakutei_core::{Class, Puzzle};
use kakutei_techniques::{Assessment, Examination, Status};

use crate::record::Unreadable;

/// The results behind one row. Each task fills in its own part.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Finding {
    /// The status, the solution, and the rating on the first scale.
    pub examination: Examination,
    /// The ratings on the other scales, where they ran to their end.
    pub other_ratings: Vec<Option<Assessment>>,
    /// The minlex form.
    pub canonical: Option<Puzzle>,
    /// The number of solutions, up to the limit asked for.
    pub solutions: Option<u64>,
    /// The `FILE:LINE` of the first equivalent puzzle.
    pub duplicate_of: Option<String>,
    /// The time spent on the puzzle.
    pub time: Option<Duration>,
    pub(crate) class: Option<Class>,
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
