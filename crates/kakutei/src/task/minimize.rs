//! Minimal puzzles.

use std::ops::ControlFlow;

use kakutei_core::Size;
use kakutei_techniques::{Examination, Status};

use super::{Cost, Emit, Subject, Task, Tools};
use crate::column::Column;
use crate::plan::Plan;
use crate::{Derived, Error, Finding};

/// Gives a minimal puzzle inside each puzzle or full grid: clues go in reading order for as long as
/// the solution stays unique.
#[derive(Clone, Copy, Debug, Default)]
pub struct Minimize {
    all: bool,
}

impl Minimize {
    /// Gives every minimal puzzle, each in a row. A full grid has far too many ever to finish.
    #[must_use]
    pub fn with_all(self, all: bool) -> Self {
        Self { all }
    }
}

impl Task for Minimize {
    fn plan(&self) -> Result<Plan, Error> {
        let columns = vec![Column::PUZZLE, Column::STATUS, Column::CLUES, Column::PARENT];
        Ok(Plan { derives: true, ..Plan::new(columns) })
    }

    fn cost(&self) -> Cost {
        Cost::Searching
    }

    fn examine(&self, subject: Subject<'_>, tools: &mut Tools) -> Finding {
        let Subject { puzzle, stop, .. } = subject;
        if puzzle.marks().is_some() || (self.all && puzzle.size() > Size::Nine) {
            let reason = "minimizing is not offered for pencil marks, nor --all for 16x16";
            return Examination::new(Status::Unsupported, reason).into();
        }
        let mut finding = Finding::from(subject.solve(tools));
        let Some(solution) = &finding.examination.solution else { return finding };
        match tools.deriver.minimize(puzzle, solution, stop) {
            Ok(least) => {
                finding.examination.status = Status::Ok;
                Finding { derived: Some(Derived::new(least, puzzle)), ..finding }
            }
            Err(gave_up) => Examination::from(gave_up).into(),
        }
    }

    fn expands(&self) -> bool {
        self.all
    }

    fn expand(
        &self,
        subject: Subject<'_>,
        tools: &mut Tools,
        examined: Finding,
        emit: Emit<'_>,
    ) -> ControlFlow<()> {
        let Some(solution) = &examined.examination.solution else { return emit(examined) };
        tools.deriver.minimal_puzzles(subject.puzzle, solution, subject.stop, &mut |least| {
            emit(Finding { derived: Some(Derived::new(least, subject.puzzle)), ..examined.clone() })
        });
        ControlFlow::Continue(())
    }
}
