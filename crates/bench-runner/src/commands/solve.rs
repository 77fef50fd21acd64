//! `kakutei solve`.

use anyhow::Result;
use kakutei_core::{Puzzle, Stop};
use kakutei_techniques::{Examiner, Screening};

use crate::exit::Exit;
use crate::identity::Identity;
use crate::rows::{self, Column, Cost, Finding, Plan, RunArgs, ShardArgs, Task};

const EXAMPLES: &str = "\
Examples:
  kakutei solve puzzles.txt -o solutions.csv
  kakutei solve puzzles.txt --output-format lines
  kakutei solve ................ --count 1000";

/// Solve puzzles, and prove that each has no other solution
#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// Count the solutions up to LIMIT, in a column `solutions`
    #[arg(long, value_name = "LIMIT", value_parser = clap::value_parser!(u64).range(2..))]
    count: Option<u64>,

    /// More columns, separated by commas
    #[arg(long, value_name = "COLUMNS", value_delimiter = ',', ignore_case = true)]
    with: Vec<Extra>,

    #[command(flatten)]
    run: RunArgs,

    #[command(flatten)]
    shard: ShardArgs,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
enum Extra {
    /// The number of clues
    Clues,
    /// Microseconds spent on the puzzle; this solves one puzzle at a time, which is slower
    Time,
    /// The line of every row, not only of those with a reason
    Line,
}

pub fn run(args: Args) -> Result<Exit> {
    let extras =
        [(Extra::Clues, Column::Clues), (Extra::Time, Column::Time), (Extra::Line, Column::Line)];
    let mut columns = vec![Column::Puzzle, Column::Status, Column::Solution];
    columns.extend(args.count.map(|_| Column::Solutions));
    columns.extend(
        extras.iter().filter(|(extra, _)| args.with.contains(extra)).map(|&(_, column)| column),
    );
    let identity = Identity::new("solve").with_optional("--count", args.count);
    let plan =
        Plan { bare: Column::Solution, shard: args.shard.shard, ..Plan::new(identity, columns) };
    rows::run(&args.run, &plan, &Solving { count: args.count })
}

struct Solving {
    count: Option<u64>,
}

impl Task for Solving {
    fn cost(&self) -> Cost {
        if self.count.is_some() { Cost::Searching } else { Cost::Solving }
    }

    fn examine(
        &self,
        examiner: &mut Examiner,
        puzzle: &Puzzle,
        screening: &Screening,
        stop: Stop<'_>,
    ) -> Finding {
        let mut examination = examiner.solve_screened(puzzle, screening, stop);
        let count = |limit| examiner.count_examined(puzzle, &mut examination, limit, stop);
        Finding { solutions: self.count.and_then(count), ..examination.into() }
    }
}
