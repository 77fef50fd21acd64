//! Solutions.

use kakutei_techniques::Examiner;

use super::{Cost, Extra, Subject, Task};
use crate::column::Column;
use crate::layout::Plan;
use crate::settings::Settings;
use crate::{Error, Finding};

/// Solves each puzzle, and proves that it has no other solution.
#[derive(Clone, Debug, Default)]
pub struct Solve {
    count: Option<u64>,
    extras: Vec<Extra>,
}

impl Solve {
    /// The extra columns on offer.
    pub const EXTRAS: &[Extra] = &[Extra::Clues, Extra::Time, Extra::Line];

    /// Counts the solutions up to this limit, which is at least 2, in a column `solutions`.
    #[must_use]
    pub fn with_count(self, limit: impl Into<Option<u64>>) -> Self {
        Self { count: limit.into(), ..self }
    }

    /// Adds columns from among [`EXTRAS`](Self::EXTRAS).
    #[must_use]
    pub fn with_extras(self, extras: impl IntoIterator<Item = Extra>) -> Self {
        Self { extras: extras.into_iter().collect(), ..self }
    }

    #[doc(hidden)]
    pub fn from_settings(settings: &mut Settings) -> Result<Self, Error> {
        let count = settings.take_with("count", |text| text.parse().map_err(|_| LOW_COUNT))?;
        Ok(Self { count, extras: settings.list("extra")? })
    }
}

const LOW_COUNT: &str = "give a whole number from 2";

impl Task for Solve {
    fn plan(&self) -> Result<Plan, Error> {
        if self.count.is_some_and(|limit| limit < 2) {
            return Err(Error::option("count", LOW_COUNT));
        }
        let mut columns = vec![Column::PUZZLE, Column::STATUS, Column::SOLUTION];
        columns.extend(self.count.map(|_| Column::SOLUTIONS));
        columns.extend(
            Extra::chosen(&self.extras, Self::EXTRAS)?.into_iter().filter_map(Extra::column),
        );
        Ok(Plan { bare: Column::SOLUTION, ..Plan::new(columns) })
    }

    fn cost(&self) -> Cost {
        if self.count.is_some() { Cost::Searching } else { Cost::Solving }
    }

    fn examine(
        &self,
        subject: Subject<'_>,
        examiners: &mut [Examiner],
        findings: &mut Vec<Finding>,
    ) {
        let (Subject { puzzle, screening, stop, .. }, examiner) = (subject, &mut examiners[0]);
        let mut examination = examiner.solve_screened(puzzle, screening, stop);
        let count = |limit| examiner.count_examined(puzzle, &mut examination, limit, stop);
        findings.push(Finding { solutions: self.count.and_then(count), ..examination.into() });
    }
}
