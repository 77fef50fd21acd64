//! The commands that turn each record of their input into a row of a report.
//!
//! The library's [`Run`] does the work; the [`Report`] is its sink, and keeps the file, the
//! checkpoint, the progress bar and the summary.

mod report;
mod summary;

use std::time::Duration;

use anyhow::Result;
use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
use kakutei::internal::{Shard, parse_seconds};
use kakutei::{Extra, Input, Run, Stop, Task};
use kakutei_formats::Boxes;

use self::report::Report;
pub use self::summary::{Warnings, summarise};
use crate::exit::Exit;
use crate::files::Files;
use crate::identity::Identity;
use crate::input::{InputArgs, is_stream};
use crate::interrupt;
use crate::machine::MachineArgs;
use crate::output::{OutputArgs, regular_target};

/// The options that all these commands have.
#[derive(Debug, clap::Args)]
pub struct RunArgs {
    #[command(flatten)]
    pub input: InputArgs,

    /// The boxes of 6x6 grids, as rows by columns: 2x3 or 3x2
    #[arg(long, value_name = "SHAPE", default_value_t, help_heading = "Input")]
    pub boxes: Boxes,

    /// Keep the rating and name of forum lines (PUZZLE ED=9.0/1.2/1.2 name) as columns
    #[arg(long, help_heading = "Input")]
    pub published: bool,

    #[command(flatten)]
    pub output: OutputArgs,

    /// Leave out the input's own columns
    #[arg(long, help_heading = "Output")]
    pub no_pass_through: bool,

    /// Overwrite the columns that an earlier command added, rather than adding `kakutei_status`
    #[arg(long, conflicts_with = "no_pass_through", help_heading = "Output")]
    pub replace: bool,

    /// Carry on an unfinished run with the same input, options and -o FILE
    #[arg(long, requires = "output", help_heading = "Long runs")]
    pub resume: bool,

    #[command(flatten)]
    pub machine: MachineArgs,
}

impl RunArgs {
    pub fn open(&self) -> Result<Input> {
        self.output.check(self.resume, false)?;
        self.input.open_with(
            &self.input.read_options().with_boxes(self.boxes).with_published(self.published),
        )
    }

    pub fn run<'a>(&self, task: &'a dyn Task, input: Input) -> Run<'a> {
        Run::new(task, input).with_pass_through(!self.no_pass_through).with_replace(self.replace)
    }

    pub fn files(&self) -> Files {
        Files::new(self.input.arguments(), &self.output.output)
    }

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

/// `--time-limit`, for the commands whose work may be endless.
#[derive(Debug, clap::Args)]
pub struct TimeLimitArg {
    /// Stop after this long, and keep the rows found so far
    #[arg(long, value_name = "SECONDS", value_parser = parse_seconds, help_heading = "Long runs")]
    pub time_limit: Option<Duration>,
}

/// What a command adds to the options that all have.
pub struct Command<'a> {
    /// With those of its own options that change the report.
    pub identity: Identity,
    pub task: &'a dyn Task,
    pub shard: Option<Shard>,
    pub time_limit: Option<Duration>,
}

impl<'a> Command<'a> {
    pub fn new(identity: Identity, task: &'a dyn Task) -> Self {
        Self { identity, task, shard: None, time_limit: None }
    }
}

/// Reads a name of `--with`.
pub fn extra_parser(offered: &'static [Extra]) -> impl TypedValueParser<Value = Extra> {
    let names = offered.iter().map(|extra| PossibleValue::new(extra.name()).help(extra.meaning()));
    PossibleValuesParser::new(names).try_map(|name| name.parse::<Extra>())
}

/// Reads the inputs, examines each puzzle, and writes the report and its summary.
pub fn run(args: &RunArgs, command: Command<'_>) -> Result<Exit> {
    // A wrong option is refused before standard input is waited for.
    command.task.plan()?;
    args.output.check(args.resume, command.shard.is_some())?;
    run_on(args.open()?, args, command)
}

/// Like [`run`], for an input that is open.
pub fn run_on(input: Input, args: &RunArgs, command: Command<'_>) -> Result<Exit> {
    let Command { identity, task, shard, time_limit } = command;
    let total_bytes = input.total_bytes();
    // Rows give their input's name only if there are several.
    let names = Vec::from_iter(input.sources().iter().map(|source| source.name.clone()));
    let run = args.run(task, input).with_shard(shard);
    let schema = run.layout(args.output.encoding())?.schema;
    let identity = (args.input.describe(args.output.describe(identity)))
        .with_optional("--boxes", Some(args.boxes).filter(|&boxes| boxes != Boxes::default()))
        .with_optional("--replace", args.replace.then_some(true))
        .with("the columns", schema.names.join(","))
        .with_optional("the inputs' names", (names.len() > 1).then(|| names.join(" ")));

    let is_over = interrupt::or_after(time_limit);
    let workers = args.machine.workers().with_stop(Stop::when(&is_over));
    let mut report = Report::open(args, identity, shard, &schema, total_bytes)?;
    let summary = report.resume(run).with_workers(workers).write(&mut report);
    report.close(summary, task)
}
