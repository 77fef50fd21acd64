//! Solutions.

use std::ops::ControlFlow;

use kakutei_techniques::Status;

use super::{Cost, Emit, Extra, Subject, Task, Tools};
use crate::column::Column;
use crate::plan::Plan;
use crate::settings::Settings;
use crate::{Error, Finding};

/// Solves each puzzle, and proves that it has no other solution.
#[derive(Clone, Debug, Default)]
pub struct Solve {
    count: Option<u64>,
    list: Option<u64>,
    extras: Vec<Extra>,
}

impl Solve {
    /// The extra columns on offer.
    pub const EXTRAS: &[Extra] = &[
        Extra::Clues,
        Extra::Minimal,
        Extra::Symmetry,
        Extra::Automorphisms,
        Extra::Backdoor,
        Extra::Time,
        Extra::Line,
    ];

    /// Counts the solutions up to this limit, which is at least 2, in a column `solutions`.
    #[must_use]
    pub fn with_count(self, limit: impl Into<Option<u64>>) -> Self {
        Self { count: limit.into(), ..self }
    }

    /// Gives a puzzle that has several solutions a row for each, up to this limit.
    #[must_use]
    pub fn with_list(self, limit: impl Into<Option<u64>>) -> Self {
        Self { list: limit.into(), ..self }
    }

    /// Adds columns from among [`EXTRAS`](Self::EXTRAS).
    #[must_use]
    pub fn with_extras(self, extras: impl IntoIterator<Item = Extra>) -> Self {
        Self { extras: extras.into_iter().collect(), ..self }
    }

    #[doc(hidden)]
    pub fn from_settings(settings: &mut Settings) -> Result<Self, Error> {
        let count = settings.take_with("count", |text| text.parse().map_err(|_| LOW_COUNT))?;
        let list = settings.take_with("list", |text| text.parse().map_err(|_| LOW_LIST))?;
        Ok(Self { count, list, extras: settings.list("extra")? })
    }
}

const LOW_COUNT: &str = "give a whole number from 2";

const LOW_LIST: &str = "give a whole number from 1";

impl Task for Solve {
    fn plan(&self) -> Result<Plan, Error> {
        if self.count.is_some_and(|limit| limit < 2) {
            return Err(Error::option("count", LOW_COUNT));
        }
        if self.list == Some(0) {
            return Err(Error::option("list", LOW_LIST));
        }
        let mut columns = vec![Column::PUZZLE, Column::STATUS, Column::SOLUTION];
        columns.extend(self.count.map(|_| Column::SOLUTIONS));
        columns.extend(
            Extra::chosen(&self.extras, Self::EXTRAS)?.into_iter().filter_map(Extra::column),
        );
        Ok(Plan { bare: Column::SOLUTION, ..Plan::new(columns) })
    }

    fn cost(&self) -> Cost {
        let has_properties = self.extras.iter().any(|extra| extra.is_property());
        if self.count.or(self.list).is_some() || has_properties {
            Cost::Searching
        } else {
            Cost::Solving
        }
    }

    fn examine(&self, subject: Subject<'_>, tools: &mut Tools) -> Finding {
        let mut examination = subject.solve(tools);
        let count = |limit| {
            tools.examiner.count_examined(subject.puzzle, &mut examination, limit, subject.stop)
        };
        let mut finding = Finding { solutions: self.count.and_then(count), ..examination.into() };
        Extra::measure(&self.extras, subject, tools, &mut finding);
        finding
    }

    fn expands(&self) -> bool {
        self.list.is_some()
    }

    fn expand(
        &self,
        subject: Subject<'_>,
        tools: &mut Tools,
        examined: Finding,
        emit: Emit<'_>,
    ) -> ControlFlow<()> {
        let Some(mut left) =
            self.list.filter(|_| examined.examination.status == Status::MultipleSolutions)
        else {
            return emit(examined);
        };
        let listed = tools.deriver.solutions(subject.puzzle, subject.stop, &mut |solution| {
            let mut finding = examined.clone();
            finding.examination.solution = Some(solution);
            emit(finding)?;
            left -= 1;
            if left > 0 { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
        });
        listed.err().map_or(ControlFlow::Continue(()), |gave_up| {
            emit(Finding { examination: gave_up.into(), ..examined })
        })
    }
}
