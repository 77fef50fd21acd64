//! The workers' part: from chunks of records to finished rows.

use std::ops::{ControlFlow, Range};
use std::sync::Mutex;
use std::time::Instant;

use kakutei_core::{Puzzle, Stop};
use kakutei_formats::Fault;
use kakutei_techniques::{Examination, Examiner, RateOptions, Screening, Status};

use super::{Column, Cost, Finding, Layout, Plan, Rows, Subject, Task};
use crate::input::{Batch, Fingerprint};
use crate::machine::MachineArgs;
use crate::pipeline::{self, Job};
use crate::shard::Shard;

/// Puzzles of [slight](Cost::Slight) cost that a worker claims at a time.
const SLIGHT_STRIDE: usize = 128;

pub struct RowJob<'a> {
    task: &'a dyn Task,
    layout: &'a Layout,
    options: RateOptions,
    shard: Option<Shard>,
    /// The records that an earlier run has dealt with.
    records_done: u64,
    is_timed: bool,
    input_fingerprint: Mutex<Fingerprint>,
}

/// The records of a chunk that are this run's to do, parsed and screened.
pub struct Prepared {
    batch: Batch,
    /// The index of the first in the chunk, and the distance to each next.
    first: usize,
    step: usize,
    puzzles: Vec<Result<Puzzle, Fault>>,
    screenings: Vec<Screening>,
    stride: usize,
}

impl pipeline::Batch for Prepared {
    fn items(&self) -> usize {
        self.puzzles.len()
    }

    fn stride(&self) -> usize {
        self.stride
    }
}

impl<'a> RowJob<'a> {
    pub fn new(
        machine: &MachineArgs,
        plan: &Plan,
        task: &'a dyn Task,
        layout: &'a Layout,
        records_done: u64,
    ) -> Self {
        Self {
            task,
            layout,
            options: machine.equip(task.options()),
            shard: plan.shard,
            records_done,
            is_timed: plan.columns.contains(&Column::Time),
            input_fingerprint: Mutex::default(),
        }
    }

    /// In a sharded run, what tells the whole input from any other.
    pub fn input_fingerprint(&self) -> Fingerprint {
        *self.input_fingerprint.lock().expect("adding cannot panic")
    }

    fn add_to_fingerprint(&self, batch: &Batch) {
        let mut sum = Fingerprint::default();
        (0..batch.chunk.len()).for_each(|index| sum += batch.fingerprint(index));
        *self.input_fingerprint.lock().expect("adding cannot panic") += sum;
    }

    fn screen(&self, examiner: &mut Examiner, puzzles: &[Result<Puzzle, Fault>]) -> Vec<Screening> {
        // A puzzle's own time cannot be had from a batch.
        if self.task.cost() == Cost::Slight || self.is_timed {
            return vec![Screening::default(); puzzles.len()];
        }
        let mut screenings = examiner.screen(puzzles.iter().flatten());
        let of_puzzle = |puzzle: &Result<_, _>| puzzle.is_ok().then(|| screenings.next()).flatten();
        puzzles.iter().map(of_puzzle).map(Option::unwrap_or_default).collect()
    }
}

impl Job for RowJob<'_> {
    type Chunk = Batch;
    type Batch = Prepared;
    type Worker = Examiner;
    type Piece = Rows;

    fn worker(&self) -> Examiner {
        Examiner::new(self.options)
    }

    fn prepare(&self, examiner: &mut Examiner, batch: Batch) -> Prepared {
        if self.shard.is_some() {
            self.add_to_fingerprint(&batch);
        }
        let shard = self.shard.unwrap_or(Shard::WHOLE);
        let ahead =
            shard.first_from(batch.first_record.max(self.records_done)) - batch.first_record;
        let (first, step) = (ahead.min(batch.chunk.len() as u64) as usize, shard.count() as usize);
        let indexes = (first..batch.chunk.len()).step_by(step);
        let puzzles: Vec<_> = indexes.map(|index| batch.chunk.record(index).puzzle()).collect();
        let screenings = self.screen(examiner, &puzzles);
        let is_done = |(puzzle, screening): (&Result<_, _>, &Screening)| {
            puzzle.is_err() || screening.is_solved()
        };
        let stride = match self.task.cost() {
            Cost::Slight => SLIGHT_STRIDE,
            Cost::Solving if puzzles.iter().zip(&screenings).all(is_done) => puzzles.len(),
            Cost::Solving | Cost::Searching => 1,
        };
        Prepared { batch, first, step, puzzles, screenings, stride }
    }

    fn process(
        &self,
        examiner: &mut Examiner,
        prepared: &Prepared,
        items: Range<usize>,
        rows: &mut Rows,
        stop: Stop<'_>,
    ) -> ControlFlow<()> {
        let Prepared { batch, first, step, puzzles, screenings, .. } = prepared;
        rows.input_bytes = batch.bytes_through(first + step * (items.end - 1));
        let only_solves = self.task.cost() == Cost::Solving;
        for item in items {
            let subject = Subject::new(batch, first + step * item, puzzles[item].as_ref().ok());
            if only_solves
                && let Some(puzzle) = subject.puzzle
                && let Some(solution) = screenings[item].solution_if_ok(puzzle)
                && self.layout.push_solved(rows, &subject, solution)
            {
                continue;
            }
            let began = self.is_timed.then(Instant::now);
            let mut finding: Finding = match &puzzles[item] {
                Ok(puzzle) => self.task.examine(examiner, puzzle, &screenings[item], stop),
                Err(fault) => Examination::new(Status::Invalid, fault).into(),
            };
            if finding.examination.status == Status::Timeout && stop.is_requested() {
                return ControlFlow::Break(());
            }
            finding.time = began.map(|began| began.elapsed());
            self.layout.push(rows, &subject, &finding, self.task.keeps(&finding));
        }
        ControlFlow::Continue(())
    }
}
