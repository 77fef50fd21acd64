//! `kakutei search`.

use std::path::{Path, PathBuf};
use std::time::Instant;

use anyhow::{Result, ensure};
use kakutei::internal::SearchState;
use kakutei::{Search, Stop};

use crate::checkpoint::Resumable;
use crate::checksum::Checksum;
use crate::exit::{Exit, for_library, say};
use crate::files::Files;
use crate::identity::Identity;
use crate::input::InputArgs;
use crate::interrupt;
use crate::machine::MachineArgs;
use crate::numbers::counted;
use crate::output::OutputArgs;
use crate::progress::Progress;
use crate::rating::RatingArgs;
use crate::rows::TimeLimitArg;

const EXAMPLES: &str = "\
Examples:
  kakutei search puzzles.txt --remove 2 --add 1 --minimal
  kakutei search hard.txt --generations 50 --beam 20 --rating 11.. --exclude known.txt -o new.csv
  kakutei search game.txt --remove 3 --keep-pattern --minimal --ed 9..

Rating: the puzzles are rated only with --scale, a filter on the rating, or --generations.";

/// Find the puzzles around others: take N clues out, and put M in
#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// The clues to take out
    #[arg(long, value_name = "N", default_value_t = 1)]
    remove: u8,

    /// The clues to put in, in any empty cells [default: 1; with --keep-pattern, as many as are removed]
    #[arg(long, value_name = "M")]
    add: Option<u8>,

    /// Change only digits: put the clues where others were taken out
    #[arg(long)]
    keep_pattern: bool,

    /// Keep only the puzzles that need every clue
    #[arg(long)]
    minimal: bool,

    /// Leave out the puzzles that this collection has in any form; may be repeated
    #[arg(long, value_name = "FILE")]
    exclude: Vec<PathBuf>,

    /// Go on for this many generations, each from the hardest new puzzles of the one before
    #[arg(long, value_name = "G", default_value_t = 1)]
    generations: u32,

    /// How many of the hardest puzzles each generation starts from
    #[arg(long, value_name = "K", default_value_t = 100)]
    beam: usize,

    #[command(flatten)]
    rating: RatingArgs,

    #[command(flatten)]
    input: InputArgs,

    #[command(flatten)]
    output: OutputArgs,

    /// Carry on an unfinished run with the same input, options and -o FILE
    #[arg(long, requires = "output", help_heading = "Long runs")]
    resume: bool,

    #[command(flatten)]
    limit: TimeLimitArg,

    #[command(flatten)]
    machine: MachineArgs,
}

impl Args {
    pub fn files(&self) -> Files {
        Files::new(self.input.arguments(), &self.output.output).also_reading(&self.exclude)
    }
}

pub fn run(args: Args) -> Result<Exit> {
    let started = Instant::now();
    args.output.check(args.resume, false)?;
    let (search, identity) = request(&args)?;
    let layout = search.layout(args.output.encoding())?;
    let reads_stdin = |files: &[PathBuf]| files.iter().any(|file| file == Path::new("-"));
    ensure!(
        !(reads_stdin(&args.exclude) && reads_stdin(&args.input.arguments())),
        "standard input can be read only once"
    );
    let input = args.input.open()?;

    let mut search = search.with_workers(args.machine.interruptible());
    let mut faults = search.start_from(input)?;
    if !args.exclude.is_empty() {
        faults.extend(
            search.exclude(
                InputArgs { files: args.exclude.clone(), ..InputArgs::default() }.open()?,
            )?,
        );
    }
    interrupt::check()?;
    faults.iter().for_each(say);

    // The inputs are in memory, so even those from a pipe can be compared with a checkpoint's.
    let mut puzzles = Checksum::default();
    search.inputs().iter().for_each(|puzzle| puzzles.update(puzzle.values()));
    let identity = identity
        .with("the input's checksum", puzzles.crc32)
        .with("the classes known at the start", search.classes())
        .with("the columns", layout.schema.names.join(","));
    let (mut output, saved) = Resumable::open::<SearchState>(
        args.output.output.as_deref(),
        args.resume,
        &identity,
        &args.exclude,
    )?;
    output.file.set_format(args.output.format());
    output.file.set_threads(args.machine.workers().threads());
    match saved {
        Some(_) => output
            .file
            .read_puzzles_back(args.output.format(), |puzzle| _ = search.remember(puzzle))?,
        None => output.begin(&layout.schema)?,
    }

    let (mut state, inputs) = (saved.unwrap_or_default(), search.inputs().len());
    let is_over = interrupt::or_after(
        args.limit.time_limit.map(|limit| limit.saturating_sub(started.elapsed())),
    );
    let mut search = search.with_workers(args.machine.workers().with_stop(Stop::when(&is_over)));
    let progress = Progress::new(None, args.output.quiet);
    let is_complete = search.run(&layout, &mut state, &mut |rows, state| {
        if !rows.is_empty() {
            progress.suspend(|| output.file.write_rows(rows)).map_err(for_library)?;
        }
        progress.update(0, || {
            let (generation, parents) =
                (state.parents.len() + 1, state.parents.last().map_or(inputs, Vec::len));
            format!(
                "generation {generation}, parent {} of {parents}: {}",
                state.done.0 + 1,
                counted(state.totals.rows(), "puzzle")
            )
        });
        output.save_if_due(state).map_err(for_library)
    })?;
    drop(progress);

    if !args.output.quiet {
        let (found, generations) = (
            counted(state.totals.rows(), "puzzle"),
            counted(state.parents.len() as u64 + 1, "generation"),
        );
        say(format_args!(
            "found {found} in {generations} and {:.2?}{}",
            started.elapsed(),
            state.totals
        ));
    }
    if !is_complete {
        output.save(&state)?;
        return Ok(Exit::cut_short(
            state.totals.rows(),
            output.keep_what_was_found("puzzles", "--resume")?,
        ));
    }
    output.finish()?;
    args.output.note_format();
    Ok(if faults.is_empty() { Exit::Fine } else { Exit::BadRows })
}

fn request(args: &Args) -> Result<(Search<'static>, Identity)> {
    let add = args.add.unwrap_or(if args.keep_pattern { args.remove } else { 1 });
    let identity = Identity::new("search")
        .with("--remove", args.remove)
        .with("--add", add)
        .with("--keep-pattern", args.keep_pattern)
        .with("--minimal", args.minimal)
        .with("--generations", args.generations)
        .with("--beam", args.beam);
    let (rate, identity) = args.rating.task(args.input.describe(args.output.describe(identity)))?;
    let search = Search::new(args.remove.into(), add.into())
        .with_keep_pattern(args.keep_pattern)
        .with_minimal(args.minimal)
        .with_generations(args.generations, args.beam)
        .with_options(rate, !args.rating.scale.is_empty());
    Ok((search, identity))
}
