//! `kakutei split`.

use std::ops::ControlFlow;
use std::path::PathBuf;
use std::time::Instant;

use anyhow::{Result, ensure};
use kakutei::internal::{Piece, Rows};
use kakutei::{GradeScale, Input, Split, Task, Totals};

use super::dedupe::By;
use crate::exit::{Exit, for_library, say};
use crate::files::Files;
use crate::identity::Identity;
use crate::interrupt;
use crate::numbers::{counted, draw_seed};
use crate::output::{Output, OutputFormat};
use crate::progress::Progress;
use crate::rows::{self, Command, RunArgs, Warnings, summarise};

/// In the name of the output, it asks for a file for each part.
const PLACEHOLDER: &str = "{split}";

const EXAMPLES: &str = "\
Examples:
  kakutei split data.csv --fractions 0.8,0.1,0.1 --seed 1 -o labelled.csv
  kakutei split data.parquet --fractions 90,10 --by solution --stratify grade -o '{split}.parquet'

Each row gets its part in a column `split`. With {split} in -o, each part gets a file.";

/// Split a data set into parts that share no puzzle in any form
#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// The share of the rows for each part; they add up to 1 or to 100
    #[arg(long, value_name = "LIST", value_delimiter = ',', required = true)]
    fractions: Vec<f64>,

    /// The parts' names [default: train,test or train,validation,test; or else numbers]
    #[arg(long, value_name = "LIST", value_delimiter = ',')]
    names: Vec<String>,

    /// The same seed and input give the same parts [default: drawn, and printed]
    #[arg(long, value_name = "S")]
    seed: Option<u64>,

    /// What must be equivalent for two puzzles to stay together
    #[arg(long, value_name = "WHAT", default_value = "puzzle", ignore_case = true)]
    by: By,

    /// Keep the shares within each value of this column; `grade` rates an input that lacks it
    #[arg(long, value_name = "COLUMN")]
    stratify: Option<String>,

    /// The ratings at which medium, hard, diabolical and extreme begin
    #[arg(long, value_name = "RATINGS", default_value_t, requires = "stratify")]
    grade_cutoffs: GradeScale,

    #[command(flatten)]
    run: RunArgs,
}

impl Args {
    pub fn files(&self) -> Files {
        let paths = self.paths().into_iter().flatten();
        paths.fold(self.run.files(), |files, path| files.also_writing(&Some(path)))
    }

    fn task(&self, seed: u64) -> Split {
        let names = self.names.iter().map(|name| name.trim().to_owned());
        Split::new(self.fractions.clone(), seed)
            .with_names(names)
            .with_by_solution(self.by == By::Solution)
    }

    /// The file of each part, if each is to have one.
    fn paths(&self) -> Option<Vec<PathBuf>> {
        let pattern =
            self.run.output.output.as_ref()?.to_str().filter(|it| it.contains(PLACEHOLDER))?;
        Some(
            self.task(0)
                .parts()
                .iter()
                .map(|(name, _)| pattern.replace(PLACEHOLDER, name).into())
                .collect(),
        )
    }
}

pub fn run(args: Args) -> Result<Exit> {
    let paths = args.paths();
    ensure!(args.seed.is_some() || !args.run.resume, "--resume needs --seed");
    ensure!(
        paths.is_none() || !args.run.resume,
        "--resume needs one output, without {PLACEHOLDER}"
    );
    ensure!(
        paths.is_some() || args.run.output.format() != OutputFormat::Lines,
        "bare lines cannot show their parts; put {PLACEHOLDER} in the name of -o"
    );
    let seed = args.seed.unwrap_or_else(draw_seed);
    let mut task = args.task(seed);
    task.plan()?;
    let input = args.run.open()?;
    if let Some(column) = &args.stratify {
        task = task.stratified(column, &input, args.grade_cutoffs)?;
    }
    if args.seed.is_none() {
        say(format_args!("seed {seed}"));
    }
    let identity = Identity::new("split")
        .with_list("--fractions", &args.fractions)
        .with_list("--names", &args.names)
        .with("--seed", seed)
        .with_optional("--by", (args.by == By::Solution).then_some("solution"))
        .with_optional("--stratify", args.stratify.as_ref())
        .with("--grade-cutoffs", args.grade_cutoffs);
    let exit = match paths {
        Some(paths) => write_parts(&args.run, &task, input, &paths)?,
        None => rows::run_on(input, &args.run, Command::new(identity, &task))?,
    };
    if exit != Exit::Interrupted && !args.run.output.quiet {
        let parts = task
            .parts()
            .into_iter()
            .map(|(name, rows)| format!("{name}: {}", counted(rows, "row")));
        say(Vec::from_iter(parts).join(", "));
    }
    Ok(exit)
}

fn write_parts(args: &RunArgs, task: &Split, input: Input, paths: &[PathBuf]) -> Result<Exit> {
    let (started, progress) =
        (Instant::now(), Progress::new(input.total_bytes(), args.output.quiet));
    let run = args.run(task, input).with_workers(args.machine.interruptible());
    let layout = run.layout(args.output.encoding())?;
    let open = |path: &PathBuf| {
        let mut output = Output::create(Some(path))?;
        output.set_format(args.output.format());
        output.begin(&layout.schema)?;
        Ok((output, Rows::default()))
    };
    let mut parts = paths.iter().map(open).collect::<Result<Vec<_>>>()?;
    let (mut totals, mut warnings) = (Totals::default(), Warnings::default());
    let summary = run.in_order(&mut |all| {
        for examined in all.iter() {
            let (_, rows) =
                &mut parts[usize::from(examined.finding.part.expect("every row has a part"))];
            layout.push(rows, Some(examined.record()), &examined.puzzle, &examined.finding, true);
        }
        for (output, rows) in &mut parts {
            output.write_rows(rows).map_err(for_library)?;
            warnings.show(rows, &progress);
            totals.add(&rows.totals);
            rows.clear();
        }
        if let Some(last) = all.last() {
            progress.update(last.record().bytes_through(), || counted(totals.rows(), "puzzle"));
        }
        Ok(ControlFlow::Continue(()))
    })?;
    drop(progress);
    interrupt::check()?;
    parts.into_iter().try_for_each(|(output, _)| output.finish_with(false))?;
    summarise(args, &totals, &summary.notes, totals.rows(), started);
    Ok(Exit::of(&totals))
}
