//! `kakutei generate`.

mod harvest;
mod job;
mod merge;
mod request;
mod rows;

use std::hash::{BuildHasher, RandomState};
use std::io::BufRead;
use std::time::{Duration, Instant};

use anyhow::Result;
use kakutei_generator::Generator;

use self::harvest::{Harvest, Shortfall, State};
use self::job::Job;
pub use self::merge::merge;
use self::request::Request;
use self::rows::View;
use super::rate::parse_seconds;
use crate::checkpoint::Resumable;
use crate::colour::ColourArgs;
use crate::exit::{Exit, say};
use crate::identity::Identity;
use crate::machine::MachineArgs;
use crate::output::{OutputArgs, PART_SUFFIX, protect_inputs, regular_target, with_suffix};
use crate::progress::Progress;
use crate::shard::{Shard, ShardWriter, SharedJob};
use crate::summary::{counted, speed};

pub const COMMAND: &str = "generate";

const EXAMPLES: &str = "\
Examples:
  kakutei generate -n 1000 --seed 1 -o puzzles.csv
  kakutei generate -n 100 --grade hard --clues 24..28 --symmetry rot180
  kakutei generate -n 10 --technique swordfish --time-limit 60
  kakutei generate --layout stride --clues 28 --techniques kakutei --show

Exit status: 0 all puzzles were found, 1 some are missing, 2 the request was refused.";

/// Generate different puzzles with a given clue count, look and difficulty
#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    #[command(flatten)]
    request: Request,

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

pub fn run(args: Args) -> Result<Exit> {
    let started = Instant::now();
    let spec = args.request.spec(&args.machine)?;
    protect_inputs(args.output.output.as_deref(), args.request.inputs())?;
    // Nine digits are few enough to type again.
    let seed = args.request.seed.unwrap_or_else(|| RandomState::new().hash_one(0) % 1_000_000_000);
    let generator = Generator::new(&spec, seed)?;
    if args.request.seed.is_none() {
        say(format_args!("seed {seed}"));
    }

    let view = match args.show {
        true => View::Grids { coloured: args.colour.is_on() },
        false => View::Rows(args.output.table(rows::columns(&spec), 0)),
    };
    let deadline = args.time_limit.and_then(|limit| started.checked_add(limit));
    let mut job = Job::new(spec, seed, view, deadline);
    job.is_steady = args.steady;
    let identity = args.output.describe(args.request.identity(seed));
    let (mut output, mut harvest) = open(&args, &identity, generator, &job.view.header())?;

    let kept_before = harvest.state.kept;
    let progress = Progress::new(Some(harvest.wanted), args.output.quiet);
    let shortfall = harvest.gather(&job, args.machine.threads(), &progress, |text, state| {
        output.write(text)?;
        output.save_if_due(state)
    })?;
    drop(progress);
    let advice = close(&args, identity, output, &mut harvest, shortfall)?;

    if !args.output.quiet {
        say(summary(&job, harvest.state.kept - kept_before, started.elapsed(), &harvest.state));
    }
    let exit = conclude(&harvest, shortfall);
    advice.into_iter().for_each(say);
    Ok(exit)
}

/// Starts the output, or carries on from its checkpoint.
fn open(
    args: &Args,
    identity: &Identity,
    generator: Generator,
    header: &[u8],
) -> Result<(Resumable, Harvest)> {
    let identity = identity.clone().with_optional("--shard", args.shard);
    let (mut output, saved) =
        Resumable::open::<State>(args.output.output.as_deref(), args.resume, &identity, &[])?;
    let is_resumed = saved.is_some();
    let mut harvest =
        Harvest::new(generator, args.request.count, args.shard, saved.unwrap_or_default());
    if !is_resumed {
        output.write(header)?;
        harvest.state.shard = args.shard.map(|shard| ShardWriter::new(shard, header));
    } else if args.shard.is_none() {
        for row in output.text_so_far()?.split(b'\n').skip(usize::from(!header.is_empty())) {
            harvest.remember(&row?)?;
        }
    }
    Ok((output, harvest))
}

/// Completes the output, or leaves it so that it can be carried on, and then tells how.
fn close(
    args: &Args,
    identity: Identity,
    mut output: Resumable,
    harvest: &mut Harvest,
    shortfall: Option<Shortfall>,
) -> Result<Option<String>> {
    let Some(cut @ (Shortfall::Interrupted | Shortfall::TimeLimit)) = shortfall else {
        if let Some(shard) = harvest.state.shard.take().filter(|_| shortfall.is_none()) {
            let job =
                SharedJob { identity, output_format: args.output.format(), input: String::new() };
            output.write(&shard.trailer(job, harvest.state.totals.clone())?)?;
        }
        return output.finish().map(|()| None);
    };
    output.save(&harvest.state)?;
    output.write(&harvest.keep_out_of_turn())?;
    let Some(target) = regular_target(args.output.output.as_deref()) else {
        return output.finish().map(|()| None);
    };
    let seed = &identity.options["--seed"];
    let carry_on = format!("to carry on, repeat the command with --seed {seed} --resume");
    if cut == Shortfall::Interrupted && target.exists() {
        let part = with_suffix(&target, PART_SUFFIX);
        let (target, part) = (target.display(), part.display());
        return Ok(Some(format!(
            "{target} is untouched, and the puzzles are in {part}; {carry_on}"
        )));
    }
    output.finish_for_now().map(|()| Some(carry_on))
}

fn summary(job: &Job, puzzles: u64, elapsed: Duration, state: &State) -> String {
    let mut headline = format!("generated {} in {elapsed:.2?}", counted(puzzles, "puzzle"));
    if puzzles > 0 {
        let each = elapsed.div_f64(puzzles as f64);
        headline += &format!(": {each:.1?} per puzzle, {}", speed(puzzles, elapsed));
    }
    format!("{headline}; {}{}", harvest::effort(job, puzzles), state.totals)
}

/// Says how many puzzles are missing, if any are, and why.
fn conclude(harvest: &Harvest, shortfall: Option<Shortfall>) -> Exit {
    let (wanted, missing) = (harvest.wanted, harvest.wanted - harvest.state.kept);
    let Some(shortfall) = shortfall.filter(|_| missing > 0) else { return Exit::Fine };
    let cause = match shortfall {
        Shortfall::Interrupted => "interrupted",
        Shortfall::TimeLimit => "the time limit was reached",
        Shortfall::GaveUp => {
            "the search gave up, as such puzzles are very rare or do not exist; loosen the \
             options, or raise --patience"
        }
        Shortfall::OnlyRepeats => {
            "the search finds only repeats of the puzzles it has, so there are probably no more; \
             equivalent puzzles count as repeats without --allow-equivalent"
        }
    };
    say(format_args!("{missing} of {} missing: {cause}", counted(wanted, "puzzle")));
    if shortfall == Shortfall::Interrupted { Exit::Interrupted } else { Exit::BadRows }
}
