//! `kakutei rate`.

use anyhow::Result;

use crate::exit::Exit;
use crate::files::Files;
use crate::identity::Identity;
use crate::rating::RatingArgs;
use crate::rows::{self, Command, RunArgs, ShardArgs};

const EXAMPLES: &str = "\
Examples:
  kakutei rate puzzles.txt -o ratings.csv
  kakutei rate kaggle.csv.gz --with solution,steps --timeout 10 -o ratings.csv.gz
  kakutei rate puzzles.txt --max-rating 5.0 --technique fish --output-format lines
  kakutei rate puzzles.txt --scale hodoku,se --level hard,unfair

Columns: er is the rating of a puzzle's hardest step, ep that of the hardest step up to its first
placement, and ed that of its first step.";

/// Rate puzzles exactly as Sudoku Explainer does, or on other scales
#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    #[command(flatten)]
    rating: RatingArgs,

    #[command(flatten)]
    run: RunArgs,

    #[command(flatten)]
    shard: ShardArgs,
}

impl Args {
    pub fn files(&self) -> Files {
        self.run.files()
    }
}

pub fn run(args: Args) -> Result<Exit> {
    let (task, identity) = args.rating.task(Identity::new("rate"))?;
    rows::run(&args.run, Command { shard: args.shard.shard, ..Command::new(identity, &task) })
}
