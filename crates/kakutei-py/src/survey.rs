//! Examining every puzzle of a batch, and the columns that all such reports share.

use std::sync::OnceLock;

use kakutei_core::Puzzle;
use kakutei_techniques::{Examination, Examiner, RateOptions, Screening, Status};
use pyo3::prelude::*;

use crate::batch::{Texts, Unreadable};
use crate::table::{Column, Table};
use crate::team::Team;

/// Puzzles that are parsed and screened together.
const BLOCK: usize = 512;
/// Puzzles that a thread claims at a time, if each takes only microseconds.
const QUICK_STRIDE: usize = 32;

/// What one puzzle costs, which decides how the work is shared out.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Cost {
    /// Microseconds, with no solving.
    Slight,
    /// Little more than the screening.
    Solving,
    /// Anything up to hours.
    Searching,
    /// The same, and measured, so no part of it may be done in a batch.
    Timed,
}

/// What became of a batch. `T` is a result for which an [`Examination`] has no room.
pub struct Survey<T> {
    blocks: Vec<Block<T>>,
    has_solutions: bool,
}

struct Block<T> {
    puzzles: Vec<Result<Puzzle, Unreadable>>,
    screenings: Vec<Screening>,
    /// A stop leaves some empty.
    findings: Vec<OnceLock<Finding<T>>>,
}

struct Finding<T> {
    examination: Examination,
    result: Option<T>,
    solution_fits: Option<bool>,
}

pub struct Row<'a, T> {
    pub puzzle: &'a Result<Puzzle, Unreadable>,
    pub examination: &'a Examination,
    pub result: Option<&'a T>,
    solution_fits: Option<bool>,
}

impl<T: Send + Sync> Survey<T> {
    pub fn new(
        team: Team<'_>,
        texts: &Texts<'_>,
        options: RateOptions,
        cost: Cost,
        examine: impl Fn(&mut Examiner, &Puzzle, &Screening) -> (Examination, Option<T>) + Sync,
    ) -> Self {
        let examiner = || Examiner::new(options);
        let blocks = team.map(texts.len().div_ceil(BLOCK), examiner, |examiner, block| {
            let rows = (block * BLOCK..texts.len()).take(BLOCK);
            Block::new(rows.map(|row| texts.puzzle(row)).collect(), examiner, cost)
        });

        let rows = texts.len().min(blocks.len() * BLOCK);
        let stride = if matches!(cost, Cost::Slight | Cost::Solving) { QUICK_STRIDE } else { 1 };
        let slot = |row: usize| &blocks[row / BLOCK].findings[row % BLOCK];
        team.fill(rows, stride, slot, examiner, |examiner, row| {
            let Block { puzzles, screenings, .. } = &blocks[row / BLOCK];
            let puzzle = match &puzzles[row % BLOCK] {
                Ok(puzzle) => puzzle,
                Err(unreadable) => return Finding::invalid(unreadable),
            };
            let (mut examination, result) = examine(examiner, puzzle, &screenings[row % BLOCK]);
            let fits = |supplied| check_solution(&mut examination, puzzle, supplied);
            Finding { solution_fits: texts.solution(row).map(fits), examination, result }
        });
        Self { blocks, has_solutions: texts.has_solutions() }
    }

    /// The rows up to the first that is not finished.
    pub fn rows(&self) -> Vec<Row<'_, T>> {
        let mut rows = Vec::with_capacity(self.blocks.len() * BLOCK);
        let all = self.blocks.iter().flat_map(|block| block.puzzles.iter().zip(&block.findings));
        rows.extend(all.map_while(|(puzzle, finding)| {
            let Finding { examination, result, solution_fits } = finding.get()?;
            Some(Row {
                puzzle,
                examination,
                result: result.as_ref(),
                solution_fits: *solution_fits,
            })
        }));
        rows
    }

    /// Starts a report with `puzzle` and `status`.
    pub fn open_table<'py, 'r>(
        &self,
        py: Python<'py>,
        rows: &'r [Row<'r, T>],
    ) -> PyResult<Table<'py, 'r, Row<'r, T>>> {
        let mut table = Table::new(py, rows);
        table.grids("puzzle", |row| match row.puzzle {
            Ok(puzzle) => Some(Ok(puzzle)),
            Err(Unreadable { text, .. }) => (!text.is_empty()).then_some(Err(text)),
        })?;
        table.repeating("status", |row| Some(row.examination.status.name()))?;
        Ok(table)
    }

    /// Ends a report with the columns that tell of faults.
    pub fn close_table<'py>(
        &self,
        mut table: Table<'py, '_, Row<'_, T>>,
    ) -> PyResult<Vec<Column<'py>>> {
        if self.has_solutions {
            let verdict = |fits| if fits { "ok" } else { "wrong" };
            table.repeating("solution_check", |row| row.solution_fits.map(verdict))?;
        }
        table.varied("reason", |row| row.examination.reason.as_deref())?;
        Ok(table.columns)
    }
}

impl<T> Block<T> {
    fn new(puzzles: Vec<Result<Puzzle, Unreadable>>, examiner: &mut Examiner, cost: Cost) -> Self {
        let mut screenings = vec![Screening::default(); puzzles.len()];
        if matches!(cost, Cost::Solving | Cost::Searching) {
            let slots = screenings.iter_mut().zip(&puzzles).filter(|(_, puzzle)| puzzle.is_ok());
            for ((slot, _), screening) in slots.zip(examiner.screen(puzzles.iter().flatten())) {
                *slot = screening;
            }
        }
        let findings = puzzles.iter().map(|_| OnceLock::new()).collect();
        Self { puzzles, screenings, findings }
    }
}

impl<T> Finding<T> {
    fn invalid(unreadable: &Unreadable) -> Self {
        let examination = Examination::new(Status::Invalid, &unreadable.reason);
        Self { examination, result: None, solution_fits: None }
    }
}

/// Whether a supplied solution fits. If not, the examination's reason tells why.
fn check_solution(
    examination: &mut Examination,
    puzzle: &Puzzle,
    supplied: Result<Puzzle, Unreadable>,
) -> bool {
    let fault = match supplied.map(|supplied| examination.check(puzzle, &supplied)) {
        Ok(Ok(())) => return true,
        Ok(Err(wrong)) => wrong.to_string(),
        Err(Unreadable { reason, .. }) => format!("the supplied solution cannot be read: {reason}"),
    };
    examination.reason = Some(match examination.reason.take() {
        Some(reason) => format!("{reason}; {fault}"),
        None => fault,
    });
    false
}
