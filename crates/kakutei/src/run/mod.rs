//! The one path from records to rows: an input, a task, columns, a sink.

mod ordered;
mod prepared;
mod replay;
mod rows;

use std::fmt;
use std::ops::{ControlFlow, Range};
use std::sync::Mutex;

use kakutei_core::{Puzzle, Stop};

pub use self::ordered::Examined;
use self::prepared::Prepared;
use self::rows::RowWriter;
use crate::column::Column;
use crate::layout::Layout;
use crate::pipeline::{Batch, Piece};
use crate::plan::Passing;
use crate::record::{Chunk, Fingerprint};
use crate::shard::Shard;
use crate::sink::{Encoding, Rows};
use crate::task::Tools;
use crate::{Error, Finding, Input, Shortfall, Sink, Task, Totals, Workers};

/// A task on every puzzle of an input, in parallel and in bounded memory. Results keep the input's
/// order, and a bad record gets a row like any other.
pub struct Run<'a> {
    task: &'a dyn Task,
    input: Input,
    workers: Workers<'a>,
    passes_through: bool,
    replaces: bool,
    shard: Option<Shard>,
    /// The records that an earlier run has dealt with, and the fingerprint that they must have.
    done: (u64, Option<Fingerprint>),
    /// The rows of the next record that it has written.
    rows_done: u64,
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

impl<'a> Run<'a> {
    /// A run on all cores.
    pub fn new(task: &'a dyn Task, input: Input) -> Self {
        let workers = Workers::default();
        Self {
            task,
            input,
            workers,
            passes_through: true,
            replaces: false,
            shard: None,
            done: (0, None),
            rows_done: 0,
        }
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

    /// Whether our columns overwrite those of the same name, which an earlier run will have added.
    #[must_use]
    pub fn with_replace(self, replaces: bool) -> Self {
        Self { replaces, ..self }
    }

    /// Hands the report to a sink.
    pub fn write(self, sink: &mut dyn Sink) -> Result<Summary, Error> {
        let layout = self.layout(sink.encoding())?;
        let writer = RowWriter {
            layout: &layout,
            task: self.task,
            marks_positions: self.shard.is_some()
                || !matches!(sink.encoding(), Encoding::Text { .. }),
            fingerprints: self.done.1.is_some(),
        };
        sink.begin(&layout.schema)?;
        let mut totals = Totals::default();
        let mut write = |rows: &mut Rows| {
            totals.add(&rows.totals);
            sink.write(rows).map(ControlFlow::Continue)
        };
        let summary = if self.task.is_sequential() || self.task.expands() {
            let (mut rows, done) = (Rows::default(), (self.done.0, self.rows_done));
            self.in_order(&mut |all| {
                rows.clear();
                for examined in all.iter().filter(|one| one.record().position() >= done.0) {
                    let record = examined.record();
                    if (record.position(), examined.number) >= done {
                        writer.push(&mut rows, record, &examined.puzzle, &examined.finding);
                        (rows.records_done, rows.rows_into_next) =
                            (record.position(), examined.number + 1);
                    }
                    if examined.is_last {
                        writer.end(&mut rows, record);
                    }
                }
                write(&mut rows)
            })
        } else {
            self.drive(
                &|tools, batch, items, rows, stop| writer.process(tools, batch, items, rows, stop),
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

    /// Leaves out the first records, and some rows of the next. With a fingerprint, the run fails
    /// unless those records have it, and the rows carry the fingerprint of their own.
    #[must_use]
    pub fn after(self, records: u64, rows: u64, fingerprint: Option<Fingerprint>) -> Self {
        Self { done: (records, fingerprint), rows_done: rows, ..self }
    }

    pub fn layout(&self, encoding: Encoding) -> Result<Layout, Error> {
        let passing = match (self.passes_through, self.replaces) {
            (false, _) => Passing::None,
            (true, false) => Passing::All,
            (true, true) => Passing::Replacing,
        };
        Ok(Layout::new(self.task.plan()?, self.input.sources(), encoding, passing))
    }

    /// Hands over the findings themselves, a few at a time, and ten times a second none.
    pub fn in_order(self, consume: Consumer<'_, Vec<Examined>>) -> Result<Summary, Error> {
        let (task, workers, mut was_stopped) = (self.task, self.workers, false);
        let summary = self.drive(
            &|tools, batch, items, all, stop| {
                ordered::examine(task, tools, batch, items, all, stop)
            },
            &mut |all| {
                let flow = ordered::pass_on(task, workers, all, consume)?;
                was_stopped = flow.is_break() && workers.stop().is_requested();
                Ok(flow)
            },
        )?;
        Ok(Summary { is_complete: summary.is_complete && !was_stopped, ..summary })
    }

    fn drive<P: Piece + Default>(
        self,
        process: Process<'_, P>,
        consume: Consumer<'_, P>,
    ) -> Result<Summary, Error> {
        let Self { task, mut input, workers, shard, done: (records_done, expected), .. } = self;
        let share = shard.unwrap_or(Shard::WHOLE);
        let is_timed = task.plan()?.columns.contains(&Column::TIME);
        // A sequential task goes through the earlier records again, to know what they held.
        let start = if task.is_sequential() { 0 } else { records_done };
        let whole_input = Mutex::new(Fingerprint::default());

        let prepare = |tools: &mut Tools, chunk: Chunk| {
            if shard.is_some() {
                let mut sum = Fingerprint::default();
                chunk.iter().for_each(|record| sum += record.fingerprint());
                *whole_input.lock().expect("adding cannot panic") += sum;
            }
            let mut batch = Prepared::new(chunk, share, start, is_timed);
            let stride = batch.screen(task.cost(), &mut tools.examiner);
            let items = batch.puzzles.len();
            Batch::new(items, move |tools, items, piece, stop| {
                process(tools, &batch, items, piece, stop)
            })
            .with_stride(stride)
        };
        let chunks = replay::checked(input.chunks(), share, records_done, expected);
        let is_complete = workers.run(chunks, || Tools::new(task, workers), &prepare, consume)?;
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
    &'a (dyn Fn(&mut Tools, &Prepared, Range<usize>, &mut P, Stop) -> ControlFlow<()> + Sync);
