//! What a report holds, before its inputs are known.

use kakutei_techniques::{GradeScale, Scale};

use crate::column::Column;

/// What a task's report holds.
#[derive(Clone, Debug)]
#[doc(hidden)]
pub struct Plan {
    /// The task's columns. Those that tell of faults are added to the report of any input.
    pub columns: Vec<Column>,
    /// The grid that a bare line shows. A row that lacks it shows its puzzle.
    pub bare: Column,
    /// The scales that the task rates on; the first is the one that totals count by.
    pub scales: Vec<Scale>,
    pub grades: GradeScale,
    /// Whether a solution that comes with a puzzle is checked.
    pub checks_solutions: bool,
    /// Whether `ok` says that the puzzle has one solution. If not, it overwrites no other status.
    pub solves: bool,
    /// Whether rows get the columns that tell of faults.
    pub reports_faults: bool,
    /// Whether the input's columns of grids come to hold other grids.
    pub derives: bool,
}

/// What becomes of the input's own columns.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Passing {
    None,
    #[default]
    All,
    /// Those that are named like ours get our values.
    Replacing,
}

impl Plan {
    pub fn new(columns: Vec<Column>) -> Self {
        let (scales, grades) = (vec![Scale::SE], GradeScale::default());
        Self {
            columns,
            bare: Column::PUZZLE,
            scales,
            grades,
            checks_solutions: true,
            solves: true,
            reports_faults: true,
            derives: false,
        }
    }
}
