//! Minlex forms.

use kakutei_techniques::{Examination, minlex};

use super::{Cost, Subject, Task, Tools};
use crate::column::Column;
use crate::plan::Plan;
use crate::{Error, Finding};

/// Gives each puzzle's minlex form, which all equivalent puzzles share. It does not solve.
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct Canon {}

impl Task for Canon {
    fn plan(&self) -> Result<Plan, Error> {
        let columns = vec![Column::PUZZLE, Column::STATUS, Column::CANONICAL];
        Ok(Plan { bare: Column::CANONICAL, solves: false, ..Plan::new(columns) })
    }

    fn cost(&self) -> Cost {
        Cost::Slight
    }

    fn examine(&self, subject: Subject<'_>, _: &mut Tools) -> Finding {
        match minlex(subject.puzzle) {
            Ok(form) => Finding { canonical: Some(form), ..Finding::default() },
            Err((status, reason)) => Examination::new(status, reason).into(),
        }
    }
}
