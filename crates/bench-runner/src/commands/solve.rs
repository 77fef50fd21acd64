//! `kakutei solve`.

use anyhow::Result;

use crate::exit::Exit;
use crate::rows::{self, RunArgs};

const EXAMPLES: &str = "\
Examples:
  kakutei solve puzzles.txt -o solutions.csv
  kakutei solve puzzles.txt --output-format lines";

/// Solve puzzles, and prove that each has no other solution
#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    #[command(flatten)]
    run: RunArgs,
}

pub fn run(args: Args) -> Result<Exit> {
    rows::run(&args.run)
}
