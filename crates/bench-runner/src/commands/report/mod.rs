//! `kakutei report`.

mod axis;
mod comparison;
mod page;
mod plot;
mod tally;
mod times;

use std::ops::ControlFlow;
use std::path::PathBuf;

use anyhow::{Result, ensure};
use kakutei::Scale;
use kakutei::internal::{Batch, Chunk, RatingColumns};

use self::tally::{Columns, Tally};
use crate::exit::{Exit, say};
use crate::files::Files;
use crate::input::InputArgs;
use crate::machine::MachineArgs;
use crate::numbers::grouped;
use crate::output::Output;
use crate::progress::Progress;
use crate::scale;

const EXAMPLES: &str = "\
Examples:
  kakutei report ratings.csv -o report.html
  kakutei rate puzzles.txt | kakutei report --title 'Spring collection' -o report.html";

/// Summarise a file of ratings as one self-contained web page
#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
#[command(mut_arg("files", |files| files.help(
    "What rate, generate or solve wrote; none, or `-`, is standard input"
)))]
pub struct Args {
    #[command(flatten)]
    input: InputArgs,

    /// Write the page to FILE [default: standard output]
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,

    /// The page's scale, and then those to compare it with [default: all that the input has]
    #[arg(long, value_name = "LIST", value_delimiter = ',')]
    #[arg(ignore_case = true, value_parser = scale::parser())]
    scale: Vec<Scale>,

    /// The page's heading [default: the name of the input]
    #[arg(long, value_name = "TEXT")]
    title: Option<String>,

    /// How many of the hardest puzzles to draw
    #[arg(long, value_name = "N", default_value_t = 8)]
    hardest: u8,

    /// Show no progress bar
    #[arg(short, long)]
    quiet: bool,

    #[command(flatten)]
    machine: MachineArgs,
}

impl Args {
    pub fn files(&self) -> Files {
        Files::new(self.input.arguments(), &self.output)
    }

    fn scales(&self, input: &kakutei::Input) -> Result<Vec<Scale>> {
        let mut found = Vec::new();
        for columns in input.sources().iter().flat_map(|source| RatingColumns::all(source)) {
            found.extend(Some(columns.scale).filter(|scale| !found.contains(scale)));
        }
        for scale in &self.scale {
            ensure!(
                found.contains(scale),
                "the input has no ratings on the {scale} scale; rate it with --scale {scale}"
            );
        }
        Ok([&self.scale, &found]
            .into_iter()
            .find(|scales| !scales.is_empty())
            .map_or(vec![Scale::SE], Vec::clone))
    }
}

/// Rows that a worker claims at a time.
const STRIDE: usize = 32;

pub fn run(args: Args) -> Result<Exit> {
    let mut input = args.input.open()?;
    let (scales, hardest) = (args.scales(&input)?, args.hardest.into());
    let columns =
        &Vec::from_iter(input.sources().iter().map(|source| Columns::of(source, &scales)));
    for (source, columns) in input.sources().iter().zip(columns) {
        ensure!(
            columns.has_ratings() || columns.has_status(),
            "{} has no `er` or `status` column; rate it first: kakutei rate FILE -o ratings.csv",
            source.name
        );
    }
    let workers = args.machine.interruptible();
    let mut output = Output::create(args.output.as_deref())?;

    let prepare = |(): &mut (), chunk: Chunk| {
        let batch = Batch::new(chunk.count(), move |(): &mut (), items, tally: &mut Tally, _| {
            for record in items.map(|item| chunk.record(item)) {
                tally.add(record, &columns[chunk.source_index], hardest);
                tally.bytes_read = record.bytes_through();
            }
            ControlFlow::Continue(())
        });
        batch.with_stride(STRIDE)
    };
    let progress = Progress::new(input.total_bytes(), args.quiet);
    let mut total = Tally::default();
    let is_complete = workers.run(
        input.chunks(),
        || (),
        &prepare,
        |piece| {
            total.absorb(std::mem::take(piece), hardest);
            progress.update(total.bytes_read, || format!("{} rows", grouped(total.rows())));
            Ok(ControlFlow::Continue(()))
        },
    )?;
    drop(progress);
    if !is_complete {
        return Ok(Exit::Interrupted);
    }
    output
        .write(page::render(&total, args.title.as_deref(), input.sources(), &scales)?.as_bytes())?;
    output.finish()?;

    let Some((count, first)) = total.unreadable() else { return Ok(Exit::Fine) };
    say(format_args!("{}: {}", first.place, first.reason));
    say(format_args!("rows that could not be read: {count}; the page lists them as unreadable"));
    Ok(Exit::BadRows)
}
