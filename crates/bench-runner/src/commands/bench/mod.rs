//! `kakutei bench`.

mod answers;
mod collection;
mod gate;
mod interval;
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

use anyhow::{Result, bail, ensure};
use kakutei::internal::parse_seconds;
use kakutei::{Backend, Scale, Workers};

use self::collection::{Collection, CollectionArgs};
use self::gate::{Gate, parse_tolerance};
use self::memory::Stopwatch;
use self::peer::Peer;
use self::race::Race;
use self::report::{Measurement, Report, Verdict};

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
  kakutei bench puzzles.txt --peer 'old=./old {}' --peer 'new=./new {}' --fail-if-slower 5%

In a peer's command, {} is a file of the puzzles, one on each line with dots for blanks, and {.} is
that file without its .txt; with neither, the puzzles come on standard input. Its answers are read
from standard output, and from the file {out}. Exit status 1 means that a peer failed, that some
of its answers differ from ours, or that it is too slow.";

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

    /// Fail unless every peer prints answers that can be checked
    #[arg(long, requires = "peer")]
    require_answers: bool,

    /// Time only the peers, and fail if a later one is slower than the first by more than this
    #[arg(long, value_name = "PERCENT", value_parser = parse_tolerance, requires = "peer")]
    fail_if_slower: Option<f64>,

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

    /// Also write the tables to FILE as Markdown, for a pull request or a job's summary
    #[arg(long, value_name = "FILE", help_heading = "Output")]
    markdown: Option<PathBuf>,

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
    ensure!(
        !matches!(form.format(), OutputFormat::Lines | OutputFormat::Parquet),
        "measurements are written as csv or jsonl"
    );

    let wants_rows = output.is_some() || output_format.is_some();
    let rows = wants_rows.then(|| Output::create(output.as_deref())).transpose()?;

    let markdown = args.markdown.as_deref().map(|path| Output::create(Some(path))).transpose()?;

    let report = measure(&args)?;
    if let Some(mut markdown) = markdown {
        markdown.write(text::markdown(&report).as_bytes())?;
        markdown.finish()?;
    }
    if let Some(rows) = rows {
        report.write_rows(&form, rows)?;
    }
    if !wants_rows || output.as_ref().is_some_and(|path| path.as_os_str() != "-") {
        io::stdout().write_all(text::plain(&report).as_bytes())?;
    }
    Ok(if report.has_faulty_peer() { Exit::BadRows } else { Exit::Fine })
}

fn measure(args: &Args) -> Result<Report> {
    ensure!(
        args.fail_if_slower.is_none() || args.peer.len() > 1,
        "--fail-if-slower needs two peers: the base first"
    );
    let method = args.method();
    let collection = Collection::gather(&args.collection, &method)?;
    let race = Race::enter(&args.peer, &collection, &args.job, args.timeout, &method)?;
    let jobs = match &race {
        _ if !args.job.is_empty() => args.job.iter().copied().collect(),
        Some(race) => race.jobs(),
        None => BTreeSet::from([Job::Solve, Job::Rate]),
    };

    let stopwatch = Stopwatch { puzzles: &collection.puzzles, method: &method };
    if let (Some(race), Some(tolerance)) = (&race, args.fail_if_slower) {
        let gate = Gate { peers: &args.peer, tolerance, timeout: args.timeout, method: &method };
        let measurements = run_gate(args, &gate, race, &stopwatch)?;
        return Ok(Report::new(measurements, collection.description, &method));
    }
    let (mut measurements, ratings) = stopwatch.measure(&jobs, !args.no_techniques)?;
    if let Some(race) = race {
        args.check_answers(&race.first_runs(&ratings))?;
        measurements.extend(race.run(&ratings)?);
    }
    Ok(Report::new(measurements, collection.description, &method))
}

fn run_gate(
    args: &Args,
    gate: &Gate<'_>,
    race: &Race<'_>,
    stopwatch: &Stopwatch<'_>,
) -> Result<Vec<Measurement>> {
    let job = race.jobs().last().copied().unwrap_or(Job::Solve);
    let needs_ratings = job == Job::Rate || !args.no_techniques;
    let (ratings, unrated) =
        needs_ratings.then(|| stopwatch.ratings(job)).transpose()?.unwrap_or_default();
    let first_runs = race.first_runs(&ratings);
    args.check_answers(&first_runs)?;
    if first_runs.iter().any(|run| run.failure.is_some()) {
        return Ok(first_runs);
    }
    let group = |rated: &lap::Rated| {
        rated.map_or(&unrated[..], |(_, hardest)| gate.method.scale.name_of(hardest))
    };
    let groups = Vec::from_iter(ratings.iter().filter(|_| !args.no_techniques).map(group));
    let mut measurements = gate.run(first_runs, stopwatch.puzzles, &groups)?;

    let right = |measurement: &Measurement| measurement.score.map(|score| score.equal);
    let of_base = right(&measurements[0]);
    for worse in measurements[..args.peer.len()].iter_mut().filter(|peer| right(peer) < of_base) {
        (worse.ratio, worse.interval, worse.verdict) = (None, None, Some(Verdict::WorseAnswers));
    }
    Ok(measurements)
}

impl Args {
    fn check_answers(&self, first_runs: &[Measurement]) -> Result<()> {
        if let Some(run) = first_runs.iter().find(|run| self.require_answers && run.is_unchecked())
        {
            bail!(
                "{} printed no answers that can be checked, which --require-answers asks for",
                run.program
            );
        }
        Ok(())
    }

    pub fn files(&self) -> Files {
        Files::new(self.collection.input.arguments(), &self.output).also_writing(&self.markdown)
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
