//! A time limit on a whole call that loses no row.

use kakutei::internal::{Cost, Plan, Subject, Tools};
use kakutei::{Error, Examination, Examiner, Finding, Status, Stop, Task, Workers};

use crate::call::Deadline;

/// A task whose puzzles get the status `timeout` from the deadline on. It keeps one row for each.
pub struct Limited<'a> {
    pub task: &'a dyn Task,
    pub deadline: Deadline,
}

impl Task for Limited<'_> {
    fn plan(&self) -> Result<Plan, Error> {
        self.task.plan()
    }

    fn cost(&self) -> Cost {
        self.task.cost()
    }

    fn examiner(&self, workers: Workers<'_>) -> Examiner {
        self.task.examiner(workers)
    }

    fn examine(&self, subject: Subject<'_>, tools: &mut Tools) -> Finding {
        let is_over = || self.deadline.has_passed();
        if is_over() {
            return Examination::new(Status::Timeout, "the call's time limit was reached").into();
        }
        self.task.examine(Subject { stop: Stop::when(&is_over), ..subject }, tools)
    }
}
