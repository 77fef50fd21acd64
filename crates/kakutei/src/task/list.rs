//! Records as they were read.

use super::{Cost, Subject, Task, Tools};
use crate::column::Column;
use crate::plan::Plan;
use crate::{Error, Finding};

/// Gives each record's puzzle and line, and the reason if it holds none.
#[derive(Clone, Copy, Debug)]
pub struct List;

impl Task for List {
    fn plan(&self) -> Result<Plan, Error> {
        Ok(Plan { checks_solutions: false, ..Plan::new(vec![Column::PUZZLE, Column::LINE]) })
    }

    fn cost(&self) -> Cost {
        Cost::Slight
    }

    fn examine(&self, _: Subject<'_>, _: &mut Tools) -> Finding {
        Finding::default()
    }
}
