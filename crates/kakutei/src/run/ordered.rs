//! Findings in input order, for tasks whose rows depend on those before or come in any number.
//!
//! Workers expand a record while its rows are few. One with more is left to the thread that takes
//! the findings in order, which passes the rows on as they come.

use std::ops::{ControlFlow, Range};
use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;
use std::time::Duration;

use kakutei_core::Stop;
use kakutei_techniques::Screening;
use web_time::Instant;

use super::prepared::Prepared;
use crate::record::{Chunk, Parsed, Record};
use crate::task::{Emit, Subject, Tools};
use crate::{Error, Finding, Task, Workers};

/// The findings of one chunk that may wait in memory.
const MOST_HELD: usize = 16 << 10;

/// How often a long expansion passes its findings on, and how many at most.
const PASSING_PERIOD: Duration = Duration::from_millis(100);
const MOST_PASSED: usize = 1024;

/// Takes the next findings, and says whether to go on.
pub type Consumer<'a> =
    &'a mut (dyn FnMut(&mut Vec<Examined>) -> Result<ControlFlow<()>, Error> + Send);

/// A record with one of its findings.
#[doc(hidden)]
pub struct Examined {
    chunk: Arc<Chunk>,
    index: usize,
    pub puzzle: Parsed,
    pub finding: Finding,
    /// Its place among the record's findings, and whether it is the last.
    pub(super) number: u64,
    pub(super) is_last: bool,
    /// Whether the finding has yet to be expanded.
    is_deferred: bool,
}

impl Examined {
    pub fn record(&self) -> Record<'_> {
        self.chunk.record(self.index)
    }

    fn sibling(&self, mut finding: Finding, number: u64) -> Self {
        finding.is_continuation = number > 0;
        let (chunk, puzzle) = (Arc::clone(&self.chunk), self.puzzle.clone());
        Self {
            chunk,
            index: self.index,
            puzzle,
            finding,
            number,
            is_last: false,
            is_deferred: false,
        }
    }

    /// What comes once the stop is requested may have been cut short, and is dropped.
    fn expand(&self, task: &dyn Task, tools: &mut Tools, stop: Stop<'_>, emit: Emit<'_>) {
        let _ = match &self.puzzle {
            Err(_) => emit(self.finding.clone()),
            Ok(puzzle) => {
                let subject = Subject {
                    record: Some(self.record()),
                    puzzle,
                    screening: &Screening::default(),
                    stop,
                };
                task.expand(subject, tools, self.finding.clone(), &mut |finding| {
                    if stop.is_requested() { ControlFlow::Break(()) } else { emit(finding) }
                })
            }
        };
    }
}

/// A worker's part: examines some items, and expands those that stay small.
pub fn examine(
    task: &dyn Task,
    tools: &mut Tools,
    batch: &Prepared,
    items: Range<usize>,
    all: &mut Vec<Examined>,
    stop: Stop<'_>,
) -> ControlFlow<()> {
    for item in items {
        let (finding, index) = (batch.examine(task, tools, item, stop)?, batch.record(item).index);
        let (chunk, puzzle) = (Arc::clone(&batch.chunk), batch.puzzles[item].clone());
        let examined = Examined {
            chunk,
            index,
            puzzle,
            finding,
            number: 0,
            is_last: true,
            is_deferred: task.expands(),
        };
        if !examined.is_deferred {
            all.push(examined);
            continue;
        }
        let (start, mut is_too_many) = (all.len(), false);
        examined.expand(task, tools, stop, &mut |finding| {
            all.push(examined.sibling(finding, (all.len() - start) as u64));
            is_too_many = batch.findings_held.fetch_add(1, Relaxed) >= MOST_HELD;
            if is_too_many { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        });
        if stop.is_requested() {
            return ControlFlow::Break(());
        } else if is_too_many {
            all.truncate(start);
            all.push(examined);
        } else if let Some(last) = all[start..].last_mut() {
            last.is_last = true;
        }
    }
    ControlFlow::Continue(())
}

/// The ordered part: concludes the findings, expands those that were left, and passes them on.
pub fn pass_on(
    task: &dyn Task,
    workers: Workers<'_>,
    all: &mut Vec<Examined>,
    consume: Consumer<'_>,
) -> Result<ControlFlow<()>, Error> {
    for Examined { chunk, index, finding, .. } in all.iter_mut() {
        task.conclude(chunk.record(*index), finding);
    }
    if !all.iter().any(|examined| examined.is_deferred) {
        return consume(all);
    }
    let (mut tools, mut ready, mut passed_at) =
        (Tools::new(task, workers), Vec::new(), Instant::now());
    let mut flow = Ok(ControlFlow::Continue(()));
    for examined in all.drain(..) {
        if !examined.is_deferred {
            ready.push(examined);
            continue;
        }
        let mut numbers = 0..;
        examined.expand(task, &mut tools, workers.stop(), &mut |finding| {
            // The newest finding is held back, since it may turn out to be the last.
            if ready.len() >= MOST_PASSED || passed_at.elapsed() >= PASSING_PERIOD {
                (flow, passed_at) = (consume(&mut ready), Instant::now());
                ready.clear();
            }
            ready.push(examined.sibling(finding, numbers.next().unwrap_or(u64::MAX)));
            *flow.as_ref().unwrap_or(&ControlFlow::Break(()))
        });
        if !matches!(flow, Ok(ControlFlow::Continue(()))) {
            return flow;
        }
        if workers.stop().is_requested() {
            return consume(&mut ready).map(|_| ControlFlow::Break(()));
        }
        ready.last_mut().into_iter().for_each(|last| last.is_last = true);
    }
    consume(&mut ready)
}
