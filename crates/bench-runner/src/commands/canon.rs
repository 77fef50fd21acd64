//! `kakutei canon`.

use anyhow::Result;
use kakutei_core::{Puzzle, Stop, canonical, with_shape};
use kakutei_techniques::{Examination, Examiner, Screening, Status};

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

/// The minlex form, or the status and reason of a puzzle that has none.
pub fn minlex(puzzle: &Puzzle) -> Result<Puzzle, (Status, String)> {
    let not_offered = |kind: &dyn std::fmt::Display| {
        (Status::Unsupported, format!("the minlex form is not offered for {kind}"))
    };
    with_shape!(puzzle.size(), S => {
        let grid = puzzle.grid::<S>().expect("the shape was chosen by the puzzle's size");
        if let Some(clash) = grid.clash() {
            return Err((Status::Invalid, clash.to_string()));
        }
        if puzzle.marks().is_some() {
            return Err(not_offered(&"pencil marks"));
        }
        canonical(&grid).map(Puzzle::from).ok_or_else(|| not_offered(&puzzle.size()))
    })
}
