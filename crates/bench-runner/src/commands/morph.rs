//! `kakutei morph`.

use anyhow::{Result, ensure};
use kakutei::{Extra, Morph, Symmetry};

use crate::exit::{Exit, say};
use crate::files::Files;
use crate::identity::Identity;
use crate::numbers::draw_seed;
use crate::rows::{self, Command, RunArgs, ShardArgs, TimeLimitArg, extra_parser};

const EXAMPLES: &str = "\
Examples:
  kakutei morph train.csv -n 10 --seed 1 -o augmented.csv
  kakutei morph puzzles.txt --symmetry rot180";

/// Give random equivalent copies of each puzzle, with its solution kept in step
#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// How many copies of each
    #[arg(short = 'n', long, value_name = "N", default_value_t = 1)]
    count: u64,

    /// The same seed and input give the same copies [default: drawn, and printed]
    #[arg(long, value_name = "S")]
    seed: Option<u64>,

    /// Arrange the clue cells to have this: rot180, rot90, mirror, flip, diagonal, anti-diagonal or full
    #[arg(long, value_name = "NAME", default_value_t)]
    symmetry: Symmetry,

    /// More columns, separated by commas
    #[arg(long, value_name = "COLUMNS", value_delimiter = ',', ignore_case = true)]
    #[arg(value_parser = extra_parser(Morph::EXTRAS))]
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
    let is_repeated = args.run.resume || args.shard.shard.is_some();
    ensure!(args.seed.is_some() || !is_repeated, "--resume and --shard need --seed");
    let seed = args.seed.unwrap_or_else(draw_seed);
    if args.seed.is_none() {
        say(format_args!("seed {seed}"));
    }
    let identity = Identity::new("morph")
        .with("--count", args.count)
        .with("--seed", seed)
        .with("--symmetry", args.symmetry);
    let task =
        Morph::new(seed).with_count(args.count).with_symmetry(args.symmetry).with_extras(args.with);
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
