//! From the records of a batch to their rows.

use std::ops::{ControlFlow, Range};

use kakutei_core::Stop;

use super::prepared::Prepared;
use crate::layout::Layout;
use crate::record::{Parsed, Record};
use crate::sink::Rows;
use crate::task::{Cost, Tools};
use crate::{Finding, Task};

/// Writes findings as rows, with what a long run needs to know of them.
pub struct RowWriter<'a> {
    pub layout: &'a Layout,
    pub task: &'a dyn Task,
    pub marks_positions: bool,
    pub fingerprints: bool,
}

impl RowWriter<'_> {
    /// Examines some items, and writes their rows.
    pub fn process(
        &self,
        tools: &mut Tools,
        batch: &Prepared,
        items: Range<usize>,
        rows: &mut Rows,
        stop: Stop,
    ) -> ControlFlow<()> {
        let only_solves = self.task.cost() == Cost::Solving;
        for item in items {
            let (record, parsed) = (batch.record(item), &batch.puzzles[item]);
            if only_solves
                && let Ok(puzzle) = parsed
                && let Some(solution) = batch.screenings[item].solution_if_ok(puzzle)
                && self.layout.push_solved(rows, record, puzzle, solution)
            {
                self.mark(rows, record);
            } else {
                self.push(rows, record, parsed, &batch.examine(self.task, tools, item, stop)?);
            }
            self.end(rows, record);
        }
        ControlFlow::Continue(())
    }

    pub fn push(&self, rows: &mut Rows, record: Record<'_>, puzzle: &Parsed, finding: &Finding) {
        let kept = self.task.keeps(puzzle.as_ref().ok(), finding);
        self.layout.push(rows, Some(record), puzzle, finding, kept);
        if kept {
            self.mark(rows, record);
        }
    }

    #[inline]
    fn mark(&self, rows: &mut Rows, record: Record<'_>) {
        if self.marks_positions {
            rows.positions.push((record.position(), rows.text.len()));
        }
    }

    /// Notes that all the rows of a record are written.
    #[inline]
    pub fn end(&self, rows: &mut Rows, record: Record<'_>) {
        (rows.records_done, rows.input_bytes) = (record.position() + 1, record.bytes_through());
        rows.rows_into_next = 0;
        if self.fingerprints {
            rows.fingerprint += record.fingerprint();
        }
    }
}
