//! `kakutei bench`.

mod answers;
mod collection;
mod lap;
mod memory;
mod peer;
mod race;
mod report;
mod text;

use std::collections::BTreeSet;
use std::fmt;
use std::io::{self, Write};
use std::num::NonZero;
use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Result, ensure};
use kakutei::internal::parse_seconds;
use kakutei::{Backend, Scale, Workers};

use self::collection::{Collection, CollectionArgs};
use self::memory::Stopwatch;
use self::peer::Peer;
use self::race::Race;
use self::report::Report;

use crate::exit::Exit;
use crate::files::Files;
use crate::machine::MAX_THREADS;
use crate::output::{Output, OutputArgs, OutputFormat, report_path};
use crate::scale::ScaleArg;

const EXAMPLES: &str = "\
Examples:
  kakutei bench
  kakutei bench puzzles.txt --job solve --threads 1,2,4 --permute --copies 10 -o speed.csv
  kakutei bench puzzles.txt --peer 'qqwing=qqwing --solve --one-line < {}'

In a peer's command, {} is a file of the puzzles, one on each line with dots for blanks, and {.} is
that file without its .txt; with neither, the puzzles come on standard input. Its answers are read
from standard output, and from the file {out}. Exit status 1 means that a peer failed, or that some
of its answers differ from ours.";

/// Without `--runs`, a measurement is repeated until it has taken this long.
const TIME_PER_MEASUREMENT: Duration = Duration::from_millis(500);

/// Measure throughput and latency on a collection, and race other programs on it
#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
#[command(mut_arg("files", |files| files.help(
    "Files in any common format; none, or `-`, is standard input, or if there is nothing there, \
     10,000 generated puzzles"
)))]
pub struct Args {
    /// What to measure, separated by commas [default: both, or what the peers do]
    #[arg(long, value_name = "JOBS", value_delimiter = ',', ignore_case = true)]
    job: Vec<Job>,

    #[command(flatten)]
    scale: ScaleArg,

    /// Race this shell command as a whole process, and check the answers that it prints
    #[arg(long, value_name = "NAME=COMMAND")]
    peer: Vec<Peer>,

    /// Stop a peer that takes longer than this for one run
    #[arg(long, value_name = "SECONDS", value_parser = parse_seconds, requires = "peer")]
    timeout: Option<Duration>,

    /// Take the median of N runs [default: as many as half a second allows]
    #[arg(long, value_name = "N")]
    runs: Option<NonZero<usize>>,

    /// Leave out the breakdown by hardest technique
    #[arg(long)]
    no_techniques: bool,

    #[command(flatten)]
    collection: CollectionArgs,

    /// Also write the measurements to FILE, with the CPU, backend, version and options
    #[arg(short, long, value_name = "FILE", value_parser = report_path(), help_heading = "Output")]
    output: Option<PathBuf>,

    /// csv, jsonl or json; without -o, it takes the place of the tables [default: by FILE's extension]
    #[arg(long, value_name = "FORMAT", ignore_case = true, hide_possible_values = true)]
    #[arg(help_heading = "Output")]
    output_format: Option<OutputFormat>,

    /// Show no progress bar
    #[arg(short, long, help_heading = "Output")]
    quiet: bool,

    /// The thread counts to measure, separated by commas [default: 1 and all cores]
    #[arg(short = 'j', long, value_name = "LIST", value_delimiter = ',', env = "KAKUTEI_THREADS")]
    #[arg(value_parser = clap::value_parser!(u16).range(1..=MAX_THREADS), help_heading = "Machine")]
    threads: Vec<u16>,

    /// SIMD instructions to use: auto, portable, avx2 or avx512 [default: auto]
    #[arg(long, value_name = "NAME", env = "KAKUTEI_BACKEND", help_heading = "Machine")]
    backend: Option<Backend>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, clap::ValueEnum)]
enum Job {
    /// Solve, and prove that the solution is unique
    Solve,
    /// Solve, and then rate
    Rate,
}

impl Job {
    fn name(self) -> &'static str {
        ["solve", "rate"][self as usize]
    }
}

impl fmt::Display for Job {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

/// How every measurement is made.
struct Method {
    /// In ascending order.
    threads: Vec<usize>,
    cores: usize,
    scale: Scale,
    backend: Backend,
    runs: Option<NonZero<usize>>,
    quiet: bool,
}

impl Method {
    /// Whether runs that took these times are enough.
    fn has_enough(&self, times: &[Duration]) -> bool {
        match self.runs {
            Some(runs) => times.len() >= runs.get(),
            None => times.iter().sum::<Duration>() >= TIME_PER_MEASUREMENT,
        }
    }
}

pub fn run(args: Args) -> Result<Exit> {
    let Args { output, output_format, .. } = &args;
    let form =
        OutputArgs { output: output.clone(), output_format: *output_format, ..Default::default() };
    ensure!(form.format() != OutputFormat::Lines, "measurements are written as csv or jsonl");

    let wants_rows = output.is_some() || output_format.is_some();
    let rows = wants_rows.then(|| Output::create(output.as_deref())).transpose()?;

    let report = measure(&args)?;
    if let Some(rows) = rows {
        report.write_rows(&form, rows)?;
    }
    if !wants_rows || output.as_ref().is_some_and(|path| path.as_os_str() != "-") {
        io::stdout().write_all(text::tables(&report).as_bytes())?;
    }
    Ok(if report.has_faulty_peer() { Exit::BadRows } else { Exit::Fine })
}

fn measure(args: &Args) -> Result<Report> {
    let method = args.method();
    let collection = Collection::gather(&args.collection, &method)?;
    let race = Race::enter(&args.peer, &collection, &args.job, args.timeout, &method)?;
    let jobs = match &race {
        _ if !args.job.is_empty() => args.job.iter().copied().collect(),
        Some(race) => race.jobs(),
        None => BTreeSet::from([Job::Solve, Job::Rate]),
    };

    let stopwatch = Stopwatch { puzzles: &collection.puzzles, method: &method };
    let (mut measurements, ratings) = stopwatch.measure(&jobs, !args.no_techniques)?;
    if let Some(race) = race {
        measurements.extend(race.run(&ratings)?);
    }
    Ok(Report::new(measurements, collection.description, &method))
}

impl Args {
    pub fn files(&self) -> Files {
        Files::new(self.collection.input.arguments(), &self.output)
    }

    fn method(&self) -> Method {
        let cores = Workers::default().threads();
        let threads = match self.threads.is_empty() {
            true => BTreeSet::from([1, cores]),
            false => self.threads.iter().copied().map(usize::from).collect(),
        };
        let (backend, runs, quiet) = (self.backend.unwrap_or_default(), self.runs, self.quiet);
        Method {
            threads: threads.into_iter().collect(),
            cores,
            scale: self.scale.scale,
            backend,
            runs,
            quiet,
        }
    }
}
