//! `kakutei canon`.

use anyhow::Result;
use kakutei_core::{Puzzle, Stop};
use kakutei_techniques::{Examination, Examiner, Screening, minlex};

use crate::exit::Exit;
use crate::identity::Identity;
use crate::rows::{self, Column, Cost, Finding, Plan, RunArgs, ShardArgs, Task};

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

pub fn run(args: Args) -> Result<Exit> {
    let columns = vec![Column::Puzzle, Column::Status, Column::Canonical];
    let plan = Plan::new(Identity::new("canon"), columns);
    rows::run(
        &args.run,
        &Plan { bare: Column::Canonical, shard: args.shard.shard, ..plan },
        &Minlex,
    )
}

struct Minlex;

impl Task for Minlex {
    fn cost(&self) -> Cost {
        Cost::Slight
    }

    fn examine(&self, _: &mut Examiner, puzzle: &Puzzle, _: &Screening, _: Stop<'_>) -> Finding {
        match minlex(puzzle) {
            Ok(form) => Finding { canonical: Some(form), ..Finding::default() },
            Err((status, reason)) => Examination::new(status, reason).into(),
        }
    }
}
