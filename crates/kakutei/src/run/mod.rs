//! The one path from records to rows: an input, a task, columns, a sink.

mod prepared;
mod replay;
mod rows;

use std::fmt;
use std::ops::{ControlFlow, Range};
use std::sync::{Arc, Mutex};

use kakutei_core::{Puzzle, Stop};
use kakutei_techniques::Examiner;

use self::prepared::{Prepared, Scratch};
use self::rows::RowWriter;
use crate::column::Column;
use crate::layout::Layout;
use crate::pipeline::{Batch, Piece};
use crate::record::{Chunk, Fingerprint, Parsed, Record};
use crate::shard::Shard;
use crate::sink::{Encoding, Rows};
use crate::{Error, Finding, Input, Shortfall, Sink, Task, Totals, Workers};

/// A task on every puzzle of an input, in parallel and in bounded memory. Results keep the input's
/// order, and a bad record gets a row like any other.
pub struct Run<'a> {
    task: &'a dyn Task,
    input: Input,
    workers: Workers<'a>,
    passes_through: bool,
    shard: Option<Shard>,
    /// The records that an earlier run has dealt with, and the fingerprint that they must have.
    done: (u64, Option<Fingerprint>),
}

/// How a [`Run`] went.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Summary {
    /// The counts over the rows.
    pub totals: Totals,
    /// False if the run was [stopped](Workers::with_stop), or puzzles are missing.
    pub is_complete: bool,
    /// Why a [`Generation`](crate::Generation) has fewer puzzles than were asked for, if it has.
    pub shortfall: Option<Shortfall>,
    /// What was guessed or passed over in the input.
    pub notes: Vec<String>,
    /// In a shard, what tells the whole input from any other.
    #[doc(hidden)]
    pub input: Fingerprint,
}

/// A record with one of its findings.
#[doc(hidden)]
pub struct Examined {
    chunk: Arc<Chunk>,
    index: usize,
    pub puzzle: Parsed,
    pub finding: Finding,
}

impl Examined {
    pub fn record(&self) -> Record<'_> {
        self.chunk.record(self.index)
    }
}

impl<'a> Run<'a> {
    /// A run on all cores.
    pub fn new(task: &'a dyn Task, input: Input) -> Self {
        let workers = Workers::default();
        Self { task, input, workers, passes_through: true, shard: None, done: (0, None) }
    }

    /// Sets the threads, the instructions, and what ends the run early.
    #[must_use]
    pub fn with_workers(self, workers: Workers<'a>) -> Self {
        Self { workers, ..self }
    }

    /// Whether the input's own columns come first in the report, as by default.
    #[must_use]
    pub fn with_pass_through(self, passes_through: bool) -> Self {
        Self { passes_through, ..self }
    }

    /// Hands the report to a sink.
    pub fn write(self, sink: &mut dyn Sink) -> Result<Summary, Error> {
        let layout = self.layout(sink.encoding())?;
        let writer = RowWriter {
            layout: &layout,
            task: self.task,
            marks_positions: self.shard.is_some(),
            fingerprints: self.done.1.is_some(),
        };
        sink.begin(&layout.schema)?;
        let mut totals = Totals::default();
        let mut write = |rows: &mut Rows| {
            totals.add(&rows.totals);
            sink.write(rows).map(ControlFlow::Continue)
        };
        let summary = if self.task.is_sequential() {
            let (mut rows, records_done) = (Rows::default(), self.done.0);
            self.in_order(&mut |all| {
                rows.clear();
                for examined in all.iter().filter(|one| one.record().position() >= records_done) {
                    writer.push(&mut rows, examined.record(), &examined.puzzle, &examined.finding);
                    writer.end(&mut rows, examined.record());
                }
                write(&mut rows)
            })
        } else {
            self.drive(
                &|scratch, batch, items, rows, stop| {
                    writer.process(scratch, batch, items, rows, stop)
                },
                &mut write,
            )
        }?;
        sink.end()?;
        Ok(Summary { totals, ..summary })
    }

    /// Calls `visit` in input order with each record's line, its puzzle if it has one, and its
    /// finding, unless a filter leaves it out. Returns false if the run was stopped.
    ///
    /// ```
    /// use kakutei::{Input, Rate, Run};
    ///
    /// let mut hardest = None;
    /// let puzzles = Input::from_iter(["1.....2..3.....4".parse()?]);
    /// Run::new(&Rate::default(), puzzles).for_each(|_line, _puzzle, finding| {
    ///     hardest = hardest.max(finding.rating(0).and_then(|rated| rated.er));
    /// })?;
    /// assert_eq!(hardest, Some("1.2".parse()?));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn for_each(
        self,
        mut visit: impl FnMut(u64, Option<&Puzzle>, &Finding) + Send,
    ) -> Result<bool, Error> {
        let task = self.task;
        let summary = self.in_order(&mut |all| {
            for examined in all {
                let puzzle = examined.puzzle.as_ref().ok();
                if task.keeps(puzzle, &examined.finding) {
                    visit(examined.record().line(), puzzle, &examined.finding);
                }
            }
            Ok(ControlFlow::Continue(()))
        });
        Ok(summary?.is_complete)
    }
}

/// Takes the next pieces of a run, and says whether to go on.
type Consumer<'a, P> = &'a mut (dyn FnMut(&mut P) -> Result<ControlFlow<()>, Error> + Send);

#[doc(hidden)]
impl Run<'_> {
    /// Does only a shard's records.
    #[must_use]
    pub fn with_shard(self, shard: Option<Shard>) -> Self {
        Self { shard, ..self }
    }

    /// Leaves out the first records. With a fingerprint, the run fails unless they have it, and
    /// the rows carry the fingerprint of their own.
    #[must_use]
    pub fn after(self, records: u64, fingerprint: Option<Fingerprint>) -> Self {
        Self { done: (records, fingerprint), ..self }
    }

    pub fn layout(&self, encoding: Encoding) -> Result<Layout, Error> {
        Ok(Layout::new(self.task.plan()?, self.input.sources(), encoding, self.passes_through))
    }

    /// Hands over the findings themselves, a few at a time, and ten times a second none.
    pub fn in_order(self, consume: Consumer<'_, Vec<Examined>>) -> Result<Summary, Error> {
        let task = self.task;
        let collect: Process<Vec<Examined>> = &|scratch, batch, mut items, all, stop| {
            items.try_for_each(|item| {
                batch.examine(task, scratch, item, stop)?;
                let (index, puzzle) = (batch.record(item).index, &batch.puzzles[item]);
                all.extend(scratch.findings.drain(..).map(|finding| Examined {
                    chunk: Arc::clone(&batch.chunk),
                    index,
                    puzzle: puzzle.clone(),
                    finding,
                }));
                ControlFlow::Continue(())
            })
        };
        self.drive(collect, &mut |all| {
            for Examined { chunk, index, finding, .. } in all.iter_mut() {
                task.conclude(chunk.record(*index), finding);
            }
            consume(all)
        })
    }

    fn drive<P: Piece + Default>(
        self,
        process: Process<'_, P>,
        consume: Consumer<'_, P>,
    ) -> Result<Summary, Error> {
        let Self { task, mut input, workers, shard, done: (records_done, expected), .. } = self;
        let (options, share) = (task.options(), shard.unwrap_or(Shard::WHOLE));
        let is_timed = task.plan()?.columns.contains(&Column::TIME);
        // A sequential task goes through the earlier records again, to know what they held.
        let start = if task.is_sequential() { 0 } else { records_done };
        let whole_input = Mutex::new(Fingerprint::default());

        let scratch = || Scratch {
            examiners: options
                .iter()
                .map(|&options| Examiner::new(workers.equip(options)))
                .collect(),
            findings: Vec::new(),
        };
        let prepare = |scratch: &mut Scratch, chunk: Chunk| {
            if shard.is_some() {
                let mut sum = Fingerprint::default();
                chunk.iter().for_each(|record| sum += record.fingerprint());
                *whole_input.lock().expect("adding cannot panic") += sum;
            }
            let mut batch = Prepared::new(chunk, share, start, is_timed);
            let stride = batch.screen(task.cost(), &mut scratch.examiners[0]);
            let items = batch.puzzles.len();
            Batch::new(items, move |scratch, items, piece, stop| {
                process(scratch, &batch, items, piece, stop)
            })
            .with_stride(stride)
        };
        let chunks = replay::checked(input.chunks(), share, records_done, expected);
        let is_complete = workers.run(chunks, scratch, &prepare, consume)?;
        let (notes, input) =
            (input.notes().to_owned(), *whole_input.lock().expect("adding cannot panic"));
        Ok(Summary { is_complete, notes, input, ..Summary::default() })
    }
}

impl fmt::Debug for Run<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Run").field("input", &self.input).finish_non_exhaustive()
    }
}

/// Turns some items of a batch into a piece of output.
type Process<'a, P> =
    &'a (dyn Fn(&mut Scratch, &Prepared, Range<usize>, &mut P, Stop) -> ControlFlow<()> + Sync);
