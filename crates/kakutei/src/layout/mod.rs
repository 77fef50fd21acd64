//! The columns of a report, the input's own included, and the turning of findings into rows.

mod pass_through;
mod template;

use std::sync::Arc;

use kakutei_core::{Grid, Puzzle};
use kakutei_techniques::{Examination, GradeScale, Scale, Status};

use self::pass_through::PassThrough;
pub use self::pass_through::{own_column, puzzle_column};
use self::template::RowTemplate;
use crate::column::{Column, Row};
use crate::record::{Parsed, Record, Source};
use crate::sink::{Encoding, Rows, Schema, TextFormat, Warning};
use crate::totals::Tally;
use crate::value::Kind;
use crate::{Finding, Value};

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
}

impl Plan {
    pub fn new(columns: Vec<Column>) -> Self {
        let (scales, grades) = (vec![Scale::SE], GradeScale::default());
        Self { columns, bare: Column::PUZZLE, scales, grades, checks_solutions: true }
    }
}

/// The shape of a report's rows.
#[derive(Debug)]
#[doc(hidden)]
pub struct Layout {
    pub schema: Schema,
    theirs: PassThrough,
    /// The plan, with all of our columns.
    plan: Plan,
    is_bare: bool,
    /// The place among the scales of the one whose ER decides the `grade` column.
    graded: usize,
    /// Whether every row says where it came from, or only those with a reason.
    locates_every_row: bool,
    template: Option<RowTemplate>,
}

impl Layout {
    /// With no sources, as for generated puzzles, the columns are the plan's alone.
    pub fn new(mut plan: Plan, sources: &[Arc<Source>], encoding: Encoding, passes: bool) -> Self {
        let is_bare = matches!(encoding, Encoding::Text { format: TextFormat::Lines, .. });
        let theirs =
            if passes && !is_bare { PassThrough::of(sources) } else { PassThrough::default() };

        let ours = &mut plan.columns;
        let locates_every_row = ours.contains(&Column::LINE);
        ours.retain(|column| *column != Column::LINE);
        ours.retain(|column| *column != Column::PUZZLE || theirs.puzzle.is_none());
        let has_solutions = sources.iter().any(|source| source.solution_column.is_some());
        ours.extend((has_solutions && plan.checks_solutions).then_some(Column::SOLUTION_CHECK));
        ours.extend((sources.len() > 1).then_some(Column::FILE));
        ours.extend(sources.iter().any(|source| !source.name.is_empty()).then_some(Column::LINE));
        ours.extend((!sources.is_empty()).then_some(Column::REASON));
        if is_bare {
            *ours = vec![plan.bare.clone()];
        }

        let kinds =
            theirs.names.iter().map(|_| Kind::Text).chain(ours.iter().map(|ours| ours.kind));
        let schema = Schema::new(theirs.names_with(ours), kinds.collect(), encoding);
        let is_plain = theirs.names.is_empty() && !locates_every_row;
        let encoder = schema.encoder.as_ref().filter(|_| is_plain);
        let template = encoder.and_then(|encoder| RowTemplate::new(encoder, ours));
        let graded = plan.scales.iter().position(|&scale| scale == Scale::SE).unwrap_or(0);
        Self { schema, theirs, plan, is_bare, graded, locates_every_row, template }
    }

    /// For each of the inputs' own columns, which come first, the field of this input that it shows.
    pub fn fields_of(&self, source: usize) -> &[Option<usize>] {
        self.theirs.fields.get(source).map_or(&[], Vec::as_slice)
    }

    /// Counts one finding, and writes its row if it is `kept`. A new puzzle has no record.
    pub fn push(
        &self,
        rows: &mut Rows,
        record: Option<Record<'_>>,
        puzzle: &Parsed,
        finding: &Finding,
        kept: bool,
    ) {
        let examination = &finding.examination;
        let checked = record.filter(|_| self.plan.checks_solutions);
        let check = checked.and_then(|record| check_solution(record, puzzle, examination));
        let wrong = check.as_ref().and_then(|check| check.as_ref().err());
        let both = examination.reason.as_ref().zip(wrong).map(|(one, two)| format!("{one}; {two}"));
        let reason = both.as_ref().or(examination.reason.as_ref()).or(wrong).map(String::as_str);
        let located = record.filter(|_| reason.is_some() || self.locates_every_row);
        let row = Row {
            puzzle,
            finding,
            grade: finding
                .rating(self.graded)
                .and_then(|rated| Some(self.plan.grades.grade(rated.er?))),
            solution_fits: check.as_ref().map(Result::is_ok),
            reason,
            origin: located.map(|record| (&record.chunk.source.name[..], record.line())),
        };

        let tally = Tally {
            status: examination.status,
            rated: finding.rating(0).map(|rated| (self.plan.scales[0], rated)),
            grade: row.grade,
            wrong_solution: wrong.is_some(),
            duplicate: finding.duplicate_of.is_some(),
            left_out: !kept,
            guarded: kept && self.write(rows, record, &row),
        };
        rows.totals.count(&tally);

        if let Some((record, reason)) = record.zip(reason) {
            let is_in_report = kept && !self.is_bare;
            let is_unfinished = matches!(tally.status, Status::Timeout | Status::OutOfBudget);
            if tally.status.is_bad() || tally.wrong_solution || (is_unfinished && !is_in_report) {
                let message = format!("{}: {reason}", record.origin());
                rows.warnings.push(Warning { message, is_in_report });
            }
        }
    }

    /// A quicker [`push`](Self::push) for a puzzle whose status is `ok` and that needs only its
    /// solution. It returns false, having done nothing, if there is more to the row.
    #[inline]
    pub(crate) fn push_solved(
        &self,
        rows: &mut Rows,
        record: Record<'_>,
        puzzle: &Puzzle,
        solution: &Grid,
    ) -> bool {
        let template = self.template.as_ref().filter(|_| record.solution().is_none());
        template.is_some_and(|template| {
            template.write(puzzle, solution, &mut rows.text);
            rows.totals.count(&Tally::default());
            true
        })
    }

    /// Tells whether some text had to be guarded.
    #[inline]
    fn write(&self, rows: &mut Rows, record: Option<Record<'_>>, row: &Row<'_>) -> bool {
        let is_lacking = self.is_bare && self.plan.bare.value(row) == Value::Missing;
        let ours = if is_lacking { &[Column::PUZZLE][..] } else { &self.plan.columns };
        let ours = ours.iter().map(|column| column.value(row));
        self.schema.write(rows, self.theirs.values(record, row.puzzle).chain(ours))
    }
}

/// `None` if the record has no puzzle, or no solution came with it.
#[inline]
fn check_solution(
    record: Record<'_>,
    puzzle: &Parsed,
    examination: &Examination,
) -> Option<Result<(), String>> {
    let puzzle = puzzle.as_ref().ok()?;
    Some(match record.solution()? {
        Ok(supplied) => examination.check(puzzle, &supplied).map_err(|wrong| wrong.to_string()),
        Err(fault) => Err(format!("the supplied solution cannot be read: {}", fault.reason)),
    })
}
