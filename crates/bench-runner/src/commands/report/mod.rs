//! `kakutei report`.

mod page;
mod plot;
mod tally;
mod times;

use std::ops::{ControlFlow, Range};
use std::path::PathBuf;
use std::sync::Arc;

use anyhow::{Result, ensure};
use kakutei_core::Stop;

use self::tally::{Origin, Tally};
use crate::exit::{Exit, say};
use crate::input::{Batch, InputArgs, Source};
use crate::machine::MachineArgs;
use crate::numbers::grouped;
use crate::output::{Output, protect_inputs};
use crate::pipeline::{self, Ending, Job};
use crate::progress::Progress;
use crate::rated::RatedColumns;
use crate::rows::Column;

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

pub fn run(args: Args) -> Result<Exit> {
    protect_inputs(args.output.as_deref(), &args.input.files)?;
    let (sources, batches) = args.input.open()?;
    let columns: Vec<_> = sources.iter().map(RatedColumns::of).collect();
    for (source, columns) in sources.iter().zip(&columns) {
        ensure!(
            columns.has(Column::Er) || columns.has(Column::Status),
            "{} has no `er` or `status` column; rate it first: kakutei rate FILE -o ratings.csv",
            source.name
        );
    }
    let mut output = Output::create(args.output.as_deref())?;

    let progress = Progress::new(sources.iter().map(|source| source.total_bytes).sum(), args.quiet);
    let job = Tallying { sources: &sources, columns, hardest: args.hardest.into() };
    let mut total = Tally::default();
    let ending = pipeline::run(args.machine.threads(), batches, &job, |piece| {
        total.absorb(std::mem::take(piece), job.hardest);
        progress.update(total.bytes_read, || format!("{} rows", grouped(total.rows())));
        Ok(ControlFlow::Continue(()))
    })?;
    drop(progress);
    if ending == Ending::Interrupted {
        return Ok(Exit::Interrupted);
    }

    output.write(page::render(&total, args.title.as_deref(), &sources)?.as_bytes())?;
    output.finish()?;
    let Some((count, first)) = total.unreadable() else { return Ok(Exit::Fine) };
    say(format_args!("{}: {}", first.place, first.reason));
    say(format_args!("rows that could not be read: {count}; the page lists them as unreadable"));
    Ok(Exit::BadRows)
}

struct Tallying<'a> {
    sources: &'a [Source],
    columns: Vec<RatedColumns>,
    hardest: usize,
}

impl Job for Tallying<'_> {
    type Chunk = Batch;
    type Batch = Arc<Batch>;
    type Worker = ();
    type Piece = Tally;

    fn worker(&self) {}

    fn prepare(&self, (): &mut (), batch: Batch) -> Arc<Batch> {
        Arc::new(batch)
    }

    fn process(
        &self,
        (): &mut (),
        batch: &Arc<Batch>,
        items: Range<usize>,
        tally: &mut Tally,
        _: Stop<'_>,
    ) -> ControlFlow<()> {
        let (source, columns) = (&self.sources[batch.source], &self.columns[batch.source]);
        for item in items {
            tally.add(batch.chunk.record(item), Origin { source, columns }, self.hardest);
        }
        tally.bytes_read = batch.bytes_through(batch.chunk.len() - 1);
        ControlFlow::Continue(())
    }
}

impl pipeline::Piece for Tally {
    fn weight(&self) -> usize {
        // The other counts are few beside these.
        64 * self.ratings.len()
    }

    fn clear(&mut self) {
        *self = Self::default();
    }
}
