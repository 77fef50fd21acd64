//! `kakutei minimize`.

use anyhow::Result;
use kakutei::Minimize;

use crate::exit::Exit;
use crate::files::Files;
use crate::identity::Identity;
use crate::rows::{self, Command, RunArgs, ShardArgs, TimeLimitArg};

const EXAMPLES: &str = "\
Examples:
  kakutei minimize puzzles.txt -o minimal.csv
  kakutei minimize grid.txt --all --time-limit 60 --output-format lines";

/// Remove the clues that a puzzle does not need
#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// Give every minimal puzzle inside each, not just one
    #[arg(long)]
    all: bool,

    #[command(flatten)]
    run: RunArgs,

    #[command(flatten)]
    shard: ShardArgs,

    #[command(flatten)]
    limit: TimeLimitArg,
}

impl Args {
    pub fn files(&self) -> Files {
        self.run.files()
    }
}

pub fn run(args: Args) -> Result<Exit> {
    let (identity, task) =
        (Identity::new("minimize").with("--all", args.all), Minimize::default().with_all(args.all));
    rows::run(
        &args.run,
        Command {
            identity,
            task: &task,
            shard: args.shard.shard,
            time_limit: args.limit.time_limit,
        },
    )
}
