//! `kakutei solve`.

use anyhow::Result;
use kakutei::{Extra, Solve};

use crate::exit::Exit;
use crate::files::Files;
use crate::identity::Identity;
use crate::rows::{self, Command, RunArgs, ShardArgs, TimeLimitArg, extra_parser};

const EXAMPLES: &str = "\
Examples:
  kakutei solve puzzles.txt -o solutions.csv
  kakutei solve puzzles.txt --output-format lines
  kakutei solve ................ --count 1000
  kakutei solve ................ --list 10";

/// Solve puzzles, and prove that each has no other solution
#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// Count the solutions up to LIMIT, in a column `solutions`
    #[arg(long, value_name = "LIMIT", value_parser = clap::value_parser!(u64).range(2..))]
    count: Option<u64>,

    /// Give a puzzle that has several solutions a row for each, up to LIMIT
    #[arg(long, value_name = "LIMIT", value_parser = clap::value_parser!(u64).range(1..))]
    list: Option<u64>,

    /// More columns, separated by commas
    #[arg(long, value_name = "COLUMNS", value_delimiter = ',', ignore_case = true)]
    #[arg(value_parser = extra_parser(Solve::EXTRAS))]
    with: Vec<Extra>,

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
    let identity = Identity::new("solve")
        .with_optional("--count", args.count)
        .with_optional("--list", args.list);
    let task = Solve::default().with_count(args.count).with_list(args.list).with_extras(args.with);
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
