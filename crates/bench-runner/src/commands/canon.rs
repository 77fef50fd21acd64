//! `kakutei canon`.

use anyhow::Result;
use kakutei::Canon;

use crate::exit::Exit;
use crate::files::Files;
use crate::identity::Identity;
use crate::rows::{self, Command, RunArgs, ShardArgs};

const EXAMPLES: &str = "\
Examples:
  kakutei canon puzzles.txt -o forms.csv
  kakutei canon puzzles.txt --output-format lines | sort -u";

/// Give each puzzle's minlex form, which all equivalent puzzles share
#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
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
    let task = Canon::default();
    rows::run(
        &args.run,
        Command { shard: args.shard.shard, ..Command::new(Identity::new("canon"), &task) },
    )
}
