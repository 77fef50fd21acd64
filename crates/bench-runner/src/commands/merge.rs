//! `kakutei merge`.

use std::path::PathBuf;

use anyhow::{Result, bail};
use kakutei::Totals;

use super::generate;
use crate::exit::{Exit, say};
use crate::files::Files;
use crate::interrupt;
use crate::machine::MachineArgs;
use crate::numbers::counted;
use crate::output::{Output, promised_format, report_path};
use crate::shard::{Interleaved, ShardFile};

const EXAMPLES: &str = "\
Examples:
  kakutei rate puzzles.txt --shard 1/2 -o part-1.csv
  kakutei rate puzzles.txt --shard 2/2 -o part-2.csv
  kakutei merge part-1.csv part-2.csv -o ratings.csv";

const WRITE_BYTES: usize = 1 << 16;

/// Join the outputs of --shard runs into the report that one run would have written
#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// The files of all the shards, in any order
    #[arg(value_name = "SHARD", required = true)]
    shards: Vec<PathBuf>,

    /// Write to FILE, replacing it only once the run is complete; .gz and .zst are compressed
    #[arg(short, long, value_name = "FILE", value_parser = report_path())]
    output: Option<PathBuf>,

    /// Show no summary
    #[arg(short, long)]
    quiet: bool,

    #[command(flatten)]
    machine: MachineArgs,
}

impl Args {
    pub fn files(&self) -> Files {
        Files::new(self.shards.clone(), &self.output)
    }
}

pub fn run(args: Args) -> Result<Exit> {
    interrupt::catch();

    let files = ShardFile::verify_all(&args.shards)?;
    let job = &files[0].trailer.job;
    if let Some(promised) = promised_format(args.output.as_deref())
        && promised.of_rows() != job.output_format.of_rows()
    {
        bail!(
            "the shards hold {}, and the name of the output promises {promised}",
            job.output_format
        );
    }
    let mut rows = Interleaved::new(&files)?;
    let mut output = Output::create(args.output.as_deref())?;
    output.set_format(job.output_format);
    output.set_threads(args.machine.workers().threads());
    if job.identity.command == generate::COMMAND {
        return generate::merge(job, rows, output, &args.machine, args.quiet);
    }
    let mut text = rows.header().to_owned();
    while rows.append_row(&mut text)?.is_some() {
        if text.len() >= WRITE_BYTES {
            output.write(&text)?;
            text.clear();
        }
    }
    output.write(&text)?;
    output.finish()?;

    let mut totals = Totals::default();
    files.iter().for_each(|file| totals.add(&file.trailer.totals));
    if !args.quiet {
        let (shards, puzzles) =
            (counted(files.len() as u64, "shard"), counted(totals.rows(), "puzzle"));
        say(format_args!("merged {shards} with {puzzles}{totals}"));
    }
    Ok(Exit::of(&totals))
}
