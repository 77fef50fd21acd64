//! The commands that turn each record of their input into a row of a report.
//!
//! The library's [`Run`] does the work; the [`Report`] is its sink, and keeps the file, the
//! checkpoint, the progress bar and the summary.

mod report;

use anyhow::Result;
use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
use kakutei::internal::Shard;
use kakutei::{Extra, Input, Run, Task};

use self::report::Report;
use crate::exit::Exit;
use crate::files::Files;
use crate::identity::Identity;
use crate::input::{InputArgs, is_stream};
use crate::machine::MachineArgs;
use crate::output::{OutputArgs, regular_target};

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

/// Reads a name of `--with`.
pub fn extra_parser(offered: &'static [Extra]) -> impl TypedValueParser<Value = Extra> {
    let names = offered.iter().map(|extra| PossibleValue::new(extra.name()).help(extra.meaning()));
    PossibleValuesParser::new(names).try_map(|name| name.parse::<Extra>())
}

/// Reads the inputs, examines each puzzle, and writes the report and its summary. The identity
/// holds those of the command's own options that change the report.
pub fn run(
    args: &RunArgs,
    identity: Identity,
    shard: Option<Shard>,
    task: &dyn Task,
) -> Result<Exit> {
    // A wrong option is refused before standard input is waited for.
    task.plan()?;
    run_on(args.input.open()?, args, identity, shard, task)
}

/// Like [`run`], for an input that is open.
pub fn run_on(
    input: Input,
    args: &RunArgs,
    identity: Identity,
    shard: Option<Shard>,
    task: &dyn Task,
) -> Result<Exit> {
    let total_bytes = input.total_bytes();
    // Rows give their input's name only if there are several.
    let names = Vec::from_iter(input.sources().iter().map(|source| source.name.clone()));
    let run = Run::new(task, input).with_pass_through(!args.no_pass_through).with_shard(shard);
    let schema = run.layout(args.output.encoding())?.schema;
    let identity = (args.input.describe(args.output.describe(identity)))
        .with("the columns", schema.names.join(","))
        .with_optional("the inputs' names", (names.len() > 1).then(|| names.join(" ")));

    let workers = args.machine.interruptible();
    let mut report = Report::open(args, identity, shard, schema.header(), total_bytes)?;
    let summary = report.resume(run).with_workers(workers).write(&mut report);
    report.close(summary)
}
