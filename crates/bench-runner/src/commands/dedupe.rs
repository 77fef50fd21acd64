//! `kakutei dedupe`.

use std::ops::ControlFlow;
use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use kakutei::internal::Fingerprint;
use kakutei::{Dedupe, Keep, Run};

use crate::exit::{Exit, say};
use crate::files::Files;
use crate::identity::Identity;
use crate::input::InputArgs;
use crate::numbers::counted;
use crate::progress::Progress;
use crate::rows::{self, Command, RunArgs};

const EXAMPLES: &str = "\
Examples:
  kakutei dedupe puzzles.txt --output-format lines -o unique.txt
  kakutei dedupe test.csv --against train.csv -o clean-test.csv
  kakutei dedupe test.csv --against train.csv --report";

/// Keep the first of each class of equivalent puzzles
#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// What must be equivalent for two puzzles to count as duplicates
    #[arg(long, value_name = "WHAT", default_value = "puzzle", ignore_case = true)]
    by: By,

    /// Also drop the puzzles that this collection has in any form; may be repeated
    #[arg(long, value_name = "FILE")]
    against: Vec<PathBuf>,

    /// Like --column, for the files of --against
    #[arg(long, value_name = "NAME", requires = "against")]
    against_column: Option<String>,

    /// Write the duplicates instead, each with the place of its first in a column `duplicate_of`
    #[arg(long)]
    report: bool,

    /// Write every row, with the column `duplicate_of`
    #[arg(long, conflicts_with = "report")]
    mark: bool,

    #[command(flatten)]
    run: RunArgs,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub enum By {
    /// The puzzles themselves
    Puzzle,
    /// Their solutions
    Solution,
}

pub fn run(args: Args) -> Result<Exit> {
    let reads_stdin = |files: &[PathBuf]| files.iter().any(|file| file == Path::new("-"));
    ensure!(
        !(reads_stdin(&args.against) && reads_stdin(&args.run.input.arguments())),
        "standard input can be read only once"
    );
    let input = args.run.open()?;
    let keep = match (args.report, args.mark) {
        (true, _) => Keep::Duplicates,
        (_, true) => Keep::All,
        _ => Keep::Firsts,
    };
    let task = Dedupe::default().with_keep(keep).with_by_solution(args.by == By::Solution);
    let against = args.learn(&task)?;
    if against.exit == Exit::Interrupted {
        return Ok(Exit::Interrupted);
    }

    let names = || format!("{:?}", [&args.against, &args.run.input.files]);
    let identity = Identity::new("dedupe")
        .with("--report", args.report)
        .with("--mark", args.mark)
        .with_optional("--by", (args.by == By::Solution).then_some("solution"))
        .with("the puzzles of --against", against.fingerprint)
        .with_optional("--against-column", args.against_column.as_ref())
        .with_optional("the files' names", (keep != Keep::Firsts).then(names));
    let exit = rows::run_on(input, &args.run, Command::new(identity, &task))?;
    if exit != Exit::Interrupted && !args.against.is_empty() && !args.run.output.quiet {
        say(format_args!(
            "{} found in {}",
            counted(task.overlap(), "puzzle"),
            against.names.join(", ")
        ));
    }
    Ok(if exit == Exit::Fine { against.exit } else { exit })
}

/// What came of reading the collections of `--against`.
struct Against {
    names: Vec<String>,
    fingerprint: Fingerprint,
    exit: Exit,
}

impl Args {
    pub fn files(&self) -> Files {
        self.run.files().also_reading(&self.against)
    }

    /// Shows the task the collections of `--against`.
    fn learn(&self, task: &Dedupe) -> Result<Against> {
        let mut against =
            Against { names: Vec::new(), fingerprint: Fingerprint::default(), exit: Exit::Fine };
        if self.against.is_empty() {
            return Ok(against);
        }
        let (files, column) = (self.against.clone(), self.against_column.clone());
        let against_args = InputArgs { files, column, ..InputArgs::default() };
        let input =
            against_args.open_with(&against_args.read_options().with_boxes(self.run.boxes))?;
        against.names = input.sources().iter().map(|source| source.name.clone()).collect();
        let progress = Progress::new(input.total_bytes(), self.run.output.quiet);
        let run = Run::new(task, input).with_workers(self.run.machine.interruptible());
        let summary = run.in_order(&mut |all| {
            for examined in all.iter() {
                let (record, found) = (examined.record(), &examined.finding.examination);
                against.fingerprint += record.fingerprint();
                if let Some(reason) = found.reason.as_ref().filter(|_| found.status.is_bad()) {
                    progress.say(format_args!("{}: {reason}", record.origin()));
                    against.exit = Exit::BadRows;
                }
            }
            if let Some(last) = all.last() {
                let message =
                    || format!("{} to compare with", counted(task.classes() as u64, "puzzle"));
                progress.update(last.record().bytes_through(), message);
            }
            Ok(ControlFlow::Continue(()))
        })?;
        Ok(if summary.is_complete {
            against
        } else {
            Against { exit: Exit::Interrupted, ..against }
        })
    }
}
