//! `--each`, `--plan`, `--spread` and `--exclude`: several requests in one run.

use std::path::PathBuf;
use std::time::Instant;

use anyhow::Result;
use kakutei::internal::{Encoding, Quotas, Rows, Schema};
use kakutei::{Shortfall, Sink, Stop};

use super::Args;
use super::printer::tell;
use crate::exit::{Exit, for_library, say};
use crate::input::InputArgs;
use crate::interrupt;
use crate::numbers::counted;
use crate::output::{Output, OutputArgs};
use crate::progress::Progress;

#[derive(Debug, clap::Args)]
#[command(about = None, next_help_heading = "Quotas (no two puzzles then share a solution grid)")]
#[group(conflicts_with_all = ["shard", "resume", "show"])]
pub struct QuotaArgs {
    /// Make -n count for each listed grade, level or technique, in that order
    #[arg(long)]
    each: bool,

    /// A table with one request a row: columns n, grade, clues and so on; others pass through
    #[arg(long, value_name = "FILE")]
    plan: Option<PathBuf>,

    /// Cover the range of ratings or scores evenly, in rising order
    #[arg(long)]
    spread: bool,

    /// Keep out the puzzles of this file, and their solution grids; may be repeated
    #[arg(long, value_name = "FILE")]
    exclude: Vec<PathBuf>,
}

impl QuotaArgs {
    pub fn are_set(&self) -> bool {
        self.each || self.spread || self.inputs().next().is_some()
    }

    pub fn inputs(&self) -> impl Iterator<Item = &PathBuf> {
        self.plan.iter().chain(&self.exclude)
    }
}

pub fn run(args: &Args, seed: u64) -> Result<Exit> {
    let (started, QuotaArgs { each, plan, spread, exclude }) = (Instant::now(), &args.quotas);
    let mut settings = args.request.settings(seed)?;
    settings.0.extend(
        [("each", each), ("spread", spread)].map(|(name, it)| (name.into(), it.to_string())),
    );
    let mut quotas = Quotas::from_settings(&mut settings, plan.as_deref(), seed)?;
    let mut faults = Vec::new();
    if !exclude.is_empty() {
        let input = InputArgs { files: exclude.clone(), ..InputArgs::default() }.open()?;
        faults = quotas.exclude(input, args.machine.interruptible())?;
        interrupt::check()?;
    }
    faults.iter().for_each(say);
    if args.request.seed.is_none() {
        say(format_args!("seed {seed}"));
    }
    if !quotas.own_columns().is_empty() && !args.output.quiet {
        say(format_args!(
            "note: no options, and so passed through: {}",
            quotas.own_columns().join(", ")
        ));
    }

    let (output, wanted) = (Output::create(args.output.output.as_deref())?, quotas.wanted());
    let progress = Progress::new(Some(wanted), args.output.quiet);
    let mut file = File { form: &args.output, output, progress, rows: 0, wanted };
    file.output.set_threads(args.machine.workers().threads());
    let is_over = interrupt::or_after(args.time_limit);
    let (summary, missed) =
        quotas.write(args.machine.workers().with_stop(Stop::when(&is_over)), &mut file)?;
    let File { output, progress, rows, .. } = file;
    drop(progress);

    // As without quotas, neither Ctrl-C nor a run that found nothing replaces a file.
    let is_kept = !interrupt::is_requested() && (rows > 0 || wanted == 0);
    match output.target().filter(|target| !is_kept && target.exists()) {
        Some(target) => say(format_args!("{} is untouched", target.display())),
        None => output.finish_with(false)?,
    }
    args.output.note_format();
    if !args.output.quiet {
        summary.notes.iter().for_each(|note| say(format_args!("note: {note}")));
        say(format_args!(
            "generated {} in {:.2?}{}",
            counted(rows, "puzzle"),
            started.elapsed(),
            summary.totals
        ));
    }
    let mut exit = if faults.is_empty() { Exit::Fine } else { Exit::BadRows };
    for mut missed in missed {
        if missed.cause == Shortfall::Stopped && !interrupt::is_requested() {
            missed.cause = Shortfall::TimeLimit;
        }
        exit = tell(&missed);
    }
    Ok(exit)
}

struct File<'a> {
    form: &'a OutputArgs,
    output: Output,
    progress: Progress,
    rows: u64,
    wanted: u64,
}

impl Sink for File<'_> {
    fn encoding(&self) -> Encoding {
        self.form.encoding()
    }

    fn begin(&mut self, schema: &Schema) -> Result<(), kakutei::Error> {
        self.output.set_format(self.form.format());
        self.output.begin(schema).map_err(for_library)
    }

    fn write(&mut self, rows: &mut Rows) -> Result<(), kakutei::Error> {
        self.rows += rows.totals.rows();
        if !rows.is_empty() {
            self.progress.suspend(|| self.output.write_rows(rows)).map_err(for_library)?;
        }
        self.progress.update(self.rows, || format!("{}/{}", self.rows, self.wanted));
        Ok(())
    }
}
