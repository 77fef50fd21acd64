//! The columns of a report, the input's own included, and the turning of findings into rows.

mod orient;
mod pass_through;
#[cfg(feature = "arrow")]
mod stored;
mod template;

use std::sync::Arc;

use kakutei_core::{Grid, Puzzle, Size};
use kakutei_techniques::{Examination, Scale, Status};

use self::pass_through::PassThrough;
use self::template::RowTemplate;
use crate::column::{Column, Row};
use crate::plan::{Passing, Plan};
use crate::rated::RatedColumns;
use crate::record::{Parsed, Record, Source};
use crate::sink::{Encoding, Rows, Schema, TextFormat, Warning};
use crate::totals::Tally;
use crate::value::Kind;
use crate::{Finding, Value};

/// The shape of a report's rows.
#[derive(Debug)]
#[doc(hidden)]
pub struct Layout {
    pub schema: Schema,
    theirs: PassThrough,
    /// For each of their columns, the one of ours that overwrites it.
    replacements: Vec<Option<Column>>,
    /// For each input, where to find a status that must not be overwritten.
    earlier_statuses: Vec<RatedColumns>,
    /// The plan, with all the columns that we add.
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
    pub fn new(
        mut plan: Plan,
        sources: &[Arc<Source>],
        encoding: Encoding,
        passing: Passing,
    ) -> Self {
        let is_bare = matches!(encoding, Encoding::Text { format: TextFormat::Lines, .. });
        let theirs = if passing != Passing::None && !is_bare {
            PassThrough::of(sources)
        } else {
            PassThrough::default()
        };

        let ours = &mut plan.columns;
        let locates_every_row = ours.contains(&Column::LINE);
        ours.retain(|column| *column != Column::LINE);
        ours.retain(|column| *column != Column::PUZZLE || theirs.puzzle.is_none());
        let has_solutions = sources.iter().any(|source| source.solution_column.is_some());
        if plan.reports_faults {
            ours.extend((has_solutions && plan.checks_solutions).then_some(Column::SOLUTION_CHECK));
            ours.extend((sources.len() > 1).then_some(Column::FILE));
            ours.extend(
                sources.iter().any(|source| !source.name.is_empty()).then_some(Column::LINE),
            );
            ours.extend((!sources.is_empty()).then_some(Column::REASON));
        } else if sources.iter().all(|source| source.puzzle_column.is_some())
            && !theirs.names.is_empty()
        {
            ours.clear();
        }
        if is_bare {
            *ours = vec![plan.bare.clone()];
        }
        let (mut replacements, mut earlier_statuses) = (vec![None; theirs.names.len()], Vec::new());
        if passing == Passing::Replacing {
            ours.retain(|column| {
                theirs
                    .earlier(column)
                    .map(|place| replacements[place] = Some(column.clone()))
                    .is_none()
            });
            earlier_statuses.extend(
                sources.iter().filter(|_| !plan.solves).map(|source| RatedColumns::of(source)),
            );
        }

        let kinds =
            replacements.iter().map(|ours| ours.as_ref().map_or(Kind::Text, |ours| ours.kind));
        let kinds = kinds.chain(ours.iter().map(|ours| ours.kind));
        let schema = Schema::new(theirs.names_with(ours), kinds.collect(), encoding);
        let is_plain = theirs.names.is_empty() && !locates_every_row;
        let encoder = schema.encoder.as_ref().filter(|_| is_plain);
        let template = encoder.and_then(|encoder| RowTemplate::new(encoder, ours));
        let graded = plan.scales.iter().position(|&scale| scale == Scale::SE).unwrap_or(0);
        let layout = Self {
            schema,
            theirs,
            replacements,
            earlier_statuses,
            plan,
            is_bare,
            graded,
            locates_every_row,
            template,
        };
        match encoding {
            #[cfg(feature = "arrow")]
            Encoding::Arrow => layout.with_stored_types(sources),
            _ => layout,
        }
    }

    /// The number of the inputs' own columns, which come first.
    pub fn passed_columns(&self) -> usize {
        self.theirs.names.len()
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
        let checked = record.filter(|_| self.plan.checks_solutions);
        let check = checked.and_then(|record| check_solution(record, puzzle, &finding.examination));
        let derived = finding.derived.as_ref().map(|derived| Ok(derived.puzzle.clone()));
        let puzzle = derived.as_ref().unwrap_or(puzzle);
        match record.zip(puzzle.as_ref().ok().filter(|puzzle| puzzle.size() == Size::Six)) {
            None => self.push_checked(rows, record, puzzle, finding, check, kept),
            Some((record, six)) => {
                let boxes = record.chunk.source.boxes;
                let check = check.map(|check| check.map_err(|wrong| boxes.orient_message(&wrong)));
                let (puzzle, finding) =
                    (Ok(boxes.orient(six.clone())), orient::finding(boxes, six, finding));
                self.push_checked(rows, Some(record), &puzzle, &finding, check, kept);
            }
        }
    }

    fn push_checked(
        &self,
        rows: &mut Rows,
        record: Option<Record<'_>>,
        puzzle: &Parsed,
        finding: &Finding,
        check: Option<Result<(), String>>,
        kept: bool,
    ) {
        let examination = &finding.examination;
        let wrong = check.as_ref().and_then(|check| check.as_ref().err());
        let both = examination.reason.as_ref().zip(wrong).map(|(one, two)| format!("{one}; {two}"));
        let reason = both.as_ref().or(examination.reason.as_ref()).or(wrong).map(String::as_str);
        let located = record.filter(|_| reason.is_some() || self.locates_every_row);
        let mut row = Row {
            puzzle,
            finding,
            status: examination.status,
            grade: finding
                .grade
                .or_else(|| Some(self.plan.grades.grade(finding.rating(self.graded)?.er?))),
            solution_fits: check.as_ref().map(Result::is_ok),
            reason,
            origin: located.map(|record| (&record.chunk.source.name[..], record.line())),
        };

        if let Some(record) = record.filter(|_| row.status == Status::Ok)
            && let Some(Ok((status, earlier))) = self
                .earlier_statuses
                .get(record.chunk.source_index)
                .map(|columns| columns.status(record))
            && status != Status::Ok
        {
            row.status = status;
            row.reason = Some(earlier.reason.text(record)).filter(|reason| !reason.is_empty());
            row.origin = earlier
                .line
                .text(record)
                .parse()
                .ok()
                .map(|line| (earlier.file.text(record), line));
        }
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

        if let Some((record, reason)) = record.zip(reason).filter(|_| !finding.is_continuation) {
            let is_in_report = kept && !self.is_bare && self.plan.reports_faults;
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
    fn write<'a>(&'a self, rows: &mut Rows, record: Option<Record<'a>>, row: &Row<'a>) -> bool {
        let is_lacking = self.is_bare && self.plan.bare.value(row) == Value::Missing;
        let ours = if is_lacking { &[Column::PUZZLE][..] } else { &self.plan.columns };
        let ours = ours.iter().map(|column| column.value(row));
        let theirs =
            self.replacements.iter().enumerate().map(|(column, ours)| match (ours, record) {
                (Some(ours), _) => ours.value(row),
                (None, record) => {
                    record.map_or(Value::Missing, |record| self.theirs.value(column, record, row))
                }
            });
        #[cfg(feature = "arrow")]
        if let Some(record) = record.filter(|_| !self.theirs.is_stored.is_empty()) {
            rows.origins.push(record);
        }
        self.schema.write(rows, theirs.chain(ours))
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
