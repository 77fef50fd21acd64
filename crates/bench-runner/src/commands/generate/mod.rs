//! `kakutei generate`.

mod merge;
mod printer;
mod quotas;
mod request;
mod show;

use std::time::{Duration, Instant};

use anyhow::Result;
use kakutei::internal::{Shard, parse_seconds};
use kakutei::{Generation, Shortfall};

pub use self::merge::merge;
use self::printer::{Printer, State, conclude, effort};
use self::quotas::QuotaArgs;
use self::request::{Request, generation_of};
use crate::checkpoint::Resumable;
use crate::colour::ColourArgs;
use crate::exit::{Exit, say};
use crate::files::Files;
use crate::identity::Identity;
use crate::machine::MachineArgs;
use crate::numbers::{counted, draw_seed, speed};
use crate::output::{OutputArgs, regular_target};
use crate::shard::{ShardWriter, SharedJob};

pub const COMMAND: &str = "generate";

const EXAMPLES: &str = "\
Examples:
  kakutei generate -n 1000 --seed 1 -o puzzles.csv
  kakutei generate -n 100 --grade hard --clues 24..28 --symmetry rot180
  kakutei generate -n 60 --each --grade easy,medium,hard --spread --exclude last-year.csv
  kakutei generate --plan plan.csv --seed 1 -o book.csv
  kakutei generate -n 10 --technique swordfish --time-limit 60
  kakutei generate -n 20 --scale hodoku --technique skyscraper
  kakutei generate --layout stride --clues 28 --techniques kakutei --show

Exit status: 0 all puzzles were found, 1 some are missing, 2 the request was refused.";

/// Generate different puzzles with a given clue count, look and difficulty
#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    #[command(flatten)]
    request: Request,

    #[command(flatten)]
    quotas: QuotaArgs,

    /// Stop after this long, and keep the puzzles found so far
    #[arg(long, value_name = "SECONDS", value_parser = parse_seconds, help_heading = "Search")]
    time_limit: Option<Duration>,

    /// Do only part I of N, for `kakutei merge` to join
    #[arg(long, value_name = "I/N", requires = "seed", help_heading = "Long runs")]
    shard: Option<Shard>,

    /// Carry on a run into -o FILE that was cut short
    #[arg(long, requires = "seed", help_heading = "Long runs")]
    resume: bool,

    /// Share out the work without reading the clock, so that instruction counts repeat
    #[arg(long, hide = true)]
    steady: bool,

    #[command(flatten)]
    output: OutputArgs,

    /// Draw each puzzle, its solution and its candidates as grids, with the time it took
    #[arg(long, visible_alias = "grids", help_heading = "Output")]
    #[arg(conflicts_with_all = ["shard", "resume", "output", "output_format"])]
    show: bool,

    #[command(flatten)]
    colour: ColourArgs,

    #[command(flatten)]
    machine: MachineArgs,
}

impl Args {
    pub fn files(&self) -> Files {
        Files::new(self.request.inputs().to_owned(), &self.output.output)
            .also_reading(self.quotas.inputs())
    }
}

pub fn run(args: Args) -> Result<Exit> {
    let started = Instant::now();
    args.output.check(args.resume, args.shard.is_some())?;
    let seed = args.request.seed.unwrap_or_else(draw_seed);
    if args.quotas.are_set() {
        return quotas::run(&args, seed);
    }
    let identity = args.output.describe(args.request.identity(seed)?);
    let mut generation = generation_of(&identity)?
        .with_workers(args.machine.interruptible())
        .with_time_limit(args.time_limit);
    generation.set_steady(args.steady);
    if args.request.seed.is_none() {
        say(format_args!("seed {seed}"));
    }

    let (mut output, mut printer) = open(&args, &identity, &mut generation)?;
    let kept_before = printer.state.kept;
    let shortfall = printer.gather(&mut generation, args.output.quiet, |rows, state| {
        output.file.write_rows(rows)?;
        output.save_if_due(state)
    })?;
    let advice = close(&args, identity, output, &mut printer, &mut generation, shortfall)?;

    args.output.note_format();
    if !args.output.quiet {
        let (puzzles, elapsed) = (printer.state.kept - kept_before, started.elapsed());
        let mut headline = format!("generated {} in {elapsed:.2?}", counted(puzzles, "puzzle"));
        if puzzles > 0 {
            let each = elapsed.div_f64(puzzles as f64);
            headline += &format!(": {each:.1?} per puzzle, {}", speed(puzzles, elapsed));
        }
        say(format_args!(
            "{headline}; {}{}",
            effort(generation.attempts()(), puzzles),
            printer.state.totals
        ));
    }
    let exit = conclude(&generation.selection, shortfall);
    advice.into_iter().for_each(say);
    Ok(exit)
}

/// Starts the output, or carries on from its checkpoint.
fn open(
    args: &Args,
    identity: &Identity,
    generation: &mut Generation<'_>,
) -> Result<(Resumable, Printer)> {
    let identity = identity.clone().with_optional("--shard", args.shard);
    let (mut output, saved) =
        Resumable::open::<State>(args.output.output.as_deref(), args.resume, &identity, &[])?;
    let (layout, format) = (generation.layout(args.output.encoding()), args.output.format());
    if args.shard.is_none() {
        output.file.set_format(format);
    }
    output.file.set_threads(args.machine.workers().threads());
    if saved.is_none() && !args.show {
        output.begin(&layout.schema)?;
    } else if saved.is_some() && args.shard.is_none() {
        output.file.read_puzzles_back(format, |puzzle| generation.remember(puzzle))?;
    }
    let shard = args.shard.map(|shard| ShardWriter::new(shard, layout.schema.header()));
    let state = saved.unwrap_or(State { shard, ..State::default() });
    let selection = &mut generation.selection;
    (selection.shard, selection.next_number, selection.kept) =
        (args.shard, state.next_number, state.kept);
    let grids = args.show.then(|| (generation.spec().clone(), args.colour.is_on()));
    Ok((output, Printer { layout, grids, state }))
}

/// Completes the output, or leaves it so that it can be carried on, and then tells how.
fn close(
    args: &Args,
    identity: Identity,
    mut output: Resumable,
    printer: &mut Printer,
    generation: &mut Generation<'_>,
    shortfall: Option<Shortfall>,
) -> Result<Option<String>> {
    let target = regular_target(args.output.output.as_deref());
    let existing = target.as_ref().filter(|target| target.exists());
    let can_go_on = matches!(shortfall, Some(Shortfall::Stopped | Shortfall::TimeLimit));
    if can_go_on {
        output.save(&printer.state)?;
        output
            .file
            .write_rows(&mut printer.rows(generation.keep_out_of_turn(), &generation.selection))?;
    }
    match (shortfall, existing) {
        (Some(cause), Some(target)) if cause != Shortfall::Stopped && printer.state.kept == 0 => {
            output.abandon();
            Ok(Some(format!("{} is untouched", target.display())))
        }
        _ if can_go_on => output.keep_what_was_found(
            "puzzles",
            &format!("--seed {} --resume", identity.options["--seed"]),
        ),
        _ => {
            if let Some(shard) = printer.state.shard.take().filter(|_| shortfall.is_none()) {
                let job = SharedJob {
                    identity,
                    output_format: args.output.format(),
                    input: String::new(),
                };
                output.write(&shard.trailer(job, printer.state.totals.clone())?)?;
            }
            output.finish().map(|()| None)
        }
    }
}
