//! A generation run: many threads search, and one selection keeps the puzzles in order.

mod grids;
mod plan_file;
mod quotas;
mod request;
mod search;
mod selection;
mod spread;

use std::ops::ControlFlow;
use std::sync::atomic::Ordering::Relaxed;
use std::time::Duration;

use kakutei_core::Puzzle;
use kakutei_generator::{Generated, Generator, Spec};
use kakutei_techniques::{Examination, Outcome};
use web_time::Instant;

pub use self::quotas::{Missed, Quotas};
pub use self::request::{parse_size, spec_from_settings};
pub use self::search::Numbered;
use self::search::{Missing, Search};
pub use self::selection::{Selection, Shortfall};
use crate::column::Column;
use crate::layout::Layout;
use crate::pipeline::Piece;
use crate::plan::{Passing, Plan};
use crate::shard::Shard;
use crate::sink::{Encoding, Rows};
use crate::{Error, Finding, Sink, Summary, Totals, Workers};

/// A puzzle that took a thread this long is worth keeping even if it was found out of turn.
const WORTH_KEEPING: Duration = Duration::from_secs(1);

/// The puzzles of one search are held in memory together.
const MOST_RELATIVES: u64 = 1_000_000;

/// Generates puzzles on all cores, no two of them equivalent. They depend on the spec and the seed
/// alone, and are those of `kakutei generate`.
///
/// ```
/// use kakutei::{Generation, Grade, Spec, Symmetry, Writer};
///
/// let spec = Spec::default().with_symmetry(Symmetry::Rot180).with_grades([Grade::Medium]);
/// let mut csv = Vec::new();
/// let summary = Generation::new(spec, 7, 20)?.write(&mut Writer::csv(&mut csv))?;
/// assert_eq!((summary.totals.rows(), summary.shortfall), (20, None));
/// # Ok::<(), kakutei::Error>(())
/// ```
#[derive(Debug)]
pub struct Generation<'a> {
    search: Search,
    workers: Workers<'a>,
    generator: Generator,
    #[doc(hidden)]
    pub selection: Selection,
    /// Costly puzzles that were finished beyond the one at which the run was cut short.
    out_of_turn: Vec<Numbered>,
}

/// Takes the puzzles that were just kept, perhaps none, with the selection as it then stands.
type Consumer<'a> = &'a mut (dyn FnMut(Vec<Numbered>, &Selection) -> Result<(), Error> + Send);

impl<'a> Generation<'a> {
    /// A run of `count` puzzles, or the reason why none can meet the spec.
    pub fn new(spec: Spec, seed: u64, count: u64) -> Result<Self, Error> {
        if count.min(spec.relatives.get().into()) > MOST_RELATIVES {
            let cause = format!("one search keeps at most {MOST_RELATIVES} puzzles");
            return Err(Error::option("relatives", cause));
        }
        let generator = Generator::new(&spec, seed)?;
        Ok(Self {
            search: Search::new(spec, seed),
            workers: Workers::default(),
            selection: Selection::new(count, generator.collector()),
            generator,
            out_of_turn: Vec::new(),
        })
    }

    /// Sets the threads, the instructions, and what ends the run early.
    #[must_use]
    pub fn with_workers(self, workers: Workers<'a>) -> Self {
        Self { workers, ..self }
    }

    /// Ends the run this long from now, with the puzzles found by then.
    #[must_use]
    pub fn with_time_limit(mut self, limit: impl Into<Option<Duration>>) -> Self {
        self.search.deadline = limit.into().and_then(|limit| Instant::now().checked_add(limit));
        self
    }

    /// Hands the puzzles to a sink, each with its solution and rating.
    pub fn write(self, sink: &mut dyn Sink) -> Result<Summary, Error> {
        self.write_observed(sink, &mut |_| ())
    }
}

#[doc(hidden)]
impl Generation<'_> {
    /// Like [`write`](Self::write), and shows `observe` each puzzle.
    pub fn write_observed(
        mut self,
        sink: &mut dyn Sink,
        observe: &mut (dyn FnMut(&Numbered) + Send),
    ) -> Result<Summary, Error> {
        let layout = self.layout(sink.encoding());
        sink.begin(&layout.schema)?;
        let (mut rows, mut totals) = (Rows::default(), Totals::default());
        let shortfall = self.gather(&mut |puzzles, _| {
            puzzles.iter().for_each(&mut *observe);
            write_rows(&layout, puzzles, &mut rows);
            totals.add(&rows.totals);
            sink.write(&mut rows)
        })?;
        sink.end()?;
        Ok(Summary { totals, is_complete: shortfall.is_none(), shortfall, ..Summary::default() })
    }

    /// Shares out the work without reading the clock, so that instruction counts repeat.
    pub fn set_steady(&mut self, is_steady: bool) {
        self.search.is_steady = is_steady;
    }

    /// Reads the attempts of all threads so far.
    pub fn attempts(&self) -> impl Fn() -> u64 + Send + use<> {
        let attempts = self.search.attempts.clone();
        move || attempts.load(Relaxed)
    }

    pub fn spec(&self) -> &Spec {
        &self.search.spec
    }

    pub fn layout(&self, encoding: Encoding) -> Layout {
        Layout::new(plan_of(&self.search.spec), &[], encoding, Passing::None)
    }

    /// Takes note of a puzzle that an earlier run has kept.
    pub fn remember(&mut self, puzzle: &Puzzle) {
        self.selection.collector.accept(self.generator.fingerprint(puzzle));
    }

    /// Takes the next number's puzzle from a shard, and tells whether to keep it.
    pub fn adopt(&mut self, number: u64, puzzle: &Puzzle) -> bool {
        self.selection.accept(number, self.generator.fingerprint(puzzle))
    }

    /// Generates the puzzles still wanted, and tells why some are missing if they are.
    pub fn gather(&mut self, consume: Consumer<'_>) -> Result<Option<Shortfall>, Error> {
        let Self { search, workers, selection, out_of_turn, .. } = self;
        let (started, kept_before) = (Instant::now(), selection.kept);
        let shard = selection.shard.unwrap_or(Shard::WHOLE);
        let mut is_cut = false;
        while let Some(numbers) = selection.next_numbers()
            && !(is_cut || search.is_overdue() || workers.stop().is_requested())
        {
            search.run(*workers, numbers, shard, &mut |results| {
                let mut kept = Vec::new();
                for result in results.drain(..) {
                    match result {
                        Ok(found) if is_cut => out_of_turn.push(found),
                        _ if is_cut || !selection.is_open() => {}
                        Ok(found) => kept.extend(selection.keep(found)),
                        Err(Missing::Stopped) => is_cut = true,
                        Err(Missing::GaveUp) => selection.gave_up = true,
                    }
                }
                consume(kept, selection)?;
                Ok(if selection.is_open() {
                    ControlFlow::Continue(())
                } else {
                    ControlFlow::Break(())
                })
            })?;
        }

        let finished = (selection.kept - kept_before + out_of_turn.len() as u64).max(1);
        if started.elapsed().mul_f64(workers.threads() as f64 / finished as f64) < WORTH_KEEPING {
            out_of_turn.clear();
        }
        let is_stopped = workers.stop().is_requested();
        Ok(selection.shortfall(if is_stopped { Shortfall::Stopped } else { Shortfall::TimeLimit }))
    }

    /// Counts the costly puzzles that were found out of turn as kept, and gives them.
    pub fn keep_out_of_turn(&mut self) -> Vec<Numbered> {
        self.out_of_turn.drain(..).filter_map(|found| self.selection.keep(found)).collect()
    }
}

/// Replaces the rows with those of the puzzles.
pub fn write_rows(layout: &Layout, puzzles: Vec<Numbered>, rows: &mut Rows) {
    rows.clear();
    for Numbered { number, generated, .. } in puzzles {
        let (puzzle, finding) = finding_of(generated);
        layout.push(rows, None, &Ok(puzzle), &finding, true);
        rows.positions.push((number, rows.text.len()));
    }
}

#[inline]
fn finding_of(generated: Generated) -> (Puzzle, Finding) {
    let mut examination = Examination::default();
    examination.solution = Some(generated.solution);
    // A 16x16 rating that ran out of its budget is only a lower bound.
    examination.assessment = generated.assessment.filter(|rated| rated.outcome == Outcome::Solved);
    (generated.puzzle, examination.into())
}

/// The columns of new puzzles.
fn plan_of(spec: &Spec) -> Plan {
    let mut columns = vec![Column::PUZZLE, Column::SOLUTION, Column::CLUES];
    columns.extend(Column::of_scale(spec.scale, 0).filter(|_| spec.rate));
    Plan {
        scales: vec![spec.scale],
        grades: spec.grade_scale,
        reports_faults: false,
        ..Plan::new(columns)
    }
}
