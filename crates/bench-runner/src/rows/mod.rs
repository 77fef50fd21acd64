//! The commands that turn each record of their input into a row of a report.
//!
//! A command gives a [`Plan`], which says what the report holds, and a [`Task`], which examines one
//! puzzle. Workers turn records into [`Rows`] through a [`Layout`]; the [`Report`] writes them.

mod column;
mod job;
mod layout;
mod replay;
mod report;
mod stencil;

use std::ops::ControlFlow;
use std::time::Duration;

use anyhow::Result;
use kakutei_core::{Puzzle, Stop};
use kakutei_techniques::{Examination, Examiner, GradeScale, RateOptions, Screening};

pub use self::column::Column;
use self::job::RowJob;
pub use self::layout::{CLASH_PREFIX, Layout, Rows, Subject};
pub use self::report::Report;
use crate::exit::Exit;
use crate::identity::Identity;
use crate::input::{InputArgs, is_stream};
use crate::machine::MachineArgs;
use crate::output::{OutputArgs, regular_target};
use crate::pipeline;
use crate::shard::Shard;

/// The options that all these commands have.
#[derive(Debug, clap::Args)]
pub struct RunArgs {
    #[command(flatten)]
    pub input: InputArgs,

    #[command(flatten)]
    pub output: OutputArgs,

    /// Leave out the input's own columns
    #[arg(long, help_heading = "Output")]
    pub no_pass_through: bool,

    /// Carry on an unfinished run with the same input, options and -o FILE
    #[arg(long, requires = "output", help_heading = "Long runs")]
    pub resume: bool,

    #[command(flatten)]
    pub machine: MachineArgs,
}

impl RunArgs {
    /// Whether a checkpoint must know the records done, since the input cannot be read twice.
    fn fingerprints_records(&self) -> bool {
        self.input.arguments().iter().any(|argument| is_stream(argument))
            && regular_target(self.output.output.as_deref()).is_some()
    }
}

/// `--shard`.
#[derive(Debug, clap::Args)]
pub struct ShardArgs {
    /// Do only the Ith of N shares of the work, for `kakutei merge` to join; I is 1 to N
    #[arg(long, value_name = "I/N", help_heading = "Long runs")]
    pub shard: Option<Shard>,
}

/// What a command's report holds.
pub struct Plan {
    /// The command, with those of its own options that change the report.
    pub identity: Identity,
    /// The command's columns. Those that tell of faults are added to every report.
    pub columns: Vec<Column>,
    /// The grid that a bare line shows. A row that lacks it shows its puzzle.
    pub bare: Column,
    pub grades: GradeScale,
    pub shard: Option<Shard>,
}

impl Plan {
    pub fn new(identity: Identity, columns: Vec<Column>) -> Self {
        Self { identity, columns, bare: Column::Puzzle, grades: GradeScale::default(), shard: None }
    }
}

/// What a command found out about one record.
#[derive(Debug, Default)]
pub struct Finding {
    pub examination: Examination,
    pub canonical: Option<Puzzle>,
    pub solutions: Option<u64>,
    /// The place of the first equivalent puzzle.
    pub duplicate_of: Option<String>,
    pub time: Option<Duration>,
}

impl From<Examination> for Finding {
    #[inline]
    fn from(examination: Examination) -> Self {
        Self { examination, ..Self::default() }
    }
}

/// How much a [`Task`] costs, which decides how its work is shared out.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cost {
    /// Microseconds, with no solving.
    Slight,
    /// Nothing more, once a puzzle is screened: the task only solves, and keeps every row.
    Solving,
    /// Anything up to hours, even once a puzzle is screened.
    Searching,
}

/// What a command does to one puzzle.
pub trait Task: Sync {
    fn cost(&self) -> Cost;

    /// The options of each thread's examiner.
    fn options(&self) -> RateOptions {
        RateOptions::default()
    }

    fn examine(
        &self,
        examiner: &mut Examiner,
        puzzle: &Puzzle,
        screening: &Screening,
        stop: Stop<'_>,
    ) -> Finding;

    /// Whether the report shows the row.
    fn keeps(&self, _: &Finding) -> bool {
        true
    }
}

/// Reads the inputs, examines each puzzle, and writes the report and its summary.
pub fn run(args: &RunArgs, plan: &Plan, task: &dyn Task) -> Result<Exit> {
    let (sources, mut batches) = args.input.open()?;
    let layout = Layout::new(args, plan, sources);
    let mut report = Report::open(args, plan, &layout)?;
    let job = RowJob::new(&args.machine, plan, task, &layout, report.records_done());
    let source = report.checking(&mut batches);
    let ending = pipeline::run(args.machine.threads(), source, &job, |rows| {
        report.write(rows).map(ControlFlow::Continue)
    });
    report.close(ending, batches.notes(), job.input_fingerprint())
}
