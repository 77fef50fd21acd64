//! A chunk on its way through a task.

use std::ops::ControlFlow;
use std::sync::Arc;
use std::sync::atomic::AtomicUsize;

use kakutei_core::Stop;
use kakutei_techniques::{Examiner, Screening};
use web_time::Instant;

use crate::record::{Chunk, Parsed, Record};
use crate::shard::Shard;
use crate::task::{Cost, Subject, Tools};
use crate::{Finding, Task};

/// Puzzles of [slight](Cost::Slight) cost that a worker claims at a time.
const SLIGHT_STRIDE: usize = 64;

/// The records of a chunk that are this run's to do, parsed and screened.
pub struct Prepared {
    pub chunk: Arc<Chunk>,
    /// The index of the first in the chunk, and the distance to each next.
    first: usize,
    step: usize,
    pub puzzles: Vec<Parsed>,
    pub screenings: Vec<Screening>,
    is_timed: bool,
    /// The findings that its records have been expanded into.
    pub findings_held: AtomicUsize,
}

impl Prepared {
    /// Parses the shard's records from position `start` on.
    pub fn new(chunk: Chunk, shard: Shard, start: u64, is_timed: bool) -> Self {
        let ahead = shard.first_from(chunk.first_record.max(start)) - chunk.first_record;
        let (first, step) = (ahead.min(chunk.count() as u64) as usize, shard.count() as usize);
        let indexes = (first..chunk.count()).step_by(step);
        let puzzles = indexes.map(|index| chunk.records.puzzle(index)).collect();
        Self {
            chunk: Arc::new(chunk),
            first,
            step,
            puzzles,
            screenings: Vec::new(),
            is_timed,
            findings_held: AtomicUsize::new(0),
        }
    }

    /// Solves the puzzles together, and tells how many a worker should claim at a time.
    pub fn screen(&mut self, cost: Cost, examiner: &mut Examiner) -> usize {
        let puzzles = &self.puzzles;
        // A puzzle's own time cannot be had from a batch.
        self.screenings = if cost == Cost::Slight || self.is_timed {
            vec![Screening::default(); puzzles.len()]
        } else {
            let mut screenings = examiner.screen(puzzles.iter().flatten());
            let of_puzzle = |puzzle: &Parsed| puzzle.is_ok().then(|| screenings.next()).flatten();
            puzzles.iter().map(of_puzzle).map(Option::unwrap_or_default).collect()
        };
        let is_done =
            |(puzzle, screening): (&Parsed, &Screening)| puzzle.is_err() || screening.is_solved();
        match cost {
            Cost::Slight => SLIGHT_STRIDE,
            Cost::Solving if puzzles.iter().zip(&self.screenings).all(is_done) => puzzles.len(),
            Cost::Solving | Cost::Searching => 1,
        }
    }

    #[inline]
    pub fn record(&self, item: usize) -> Record<'_> {
        self.chunk.record(self.first + self.step * item)
    }

    /// Breaks if the stop has cut the finding short.
    #[inline]
    pub fn examine(
        &self,
        task: &dyn Task,
        tools: &mut Tools,
        item: usize,
        stop: Stop,
    ) -> ControlFlow<(), Finding> {
        let (began, record) = (self.is_timed.then(Instant::now), self.record(item));
        let mut finding = match &self.puzzles[item] {
            Ok(puzzle) => task.examine(
                Subject { record: Some(record), puzzle, screening: &self.screenings[item], stop },
                tools,
            ),
            Err(unreadable) => task.reject(record, unreadable),
        };
        if stop.is_requested() {
            return ControlFlow::Break(());
        }
        finding.time = began.map(|began| began.elapsed());
        ControlFlow::Continue(finding)
    }
}
