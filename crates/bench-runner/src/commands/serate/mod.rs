//! `kakutei serate`: the command line and output of Sudoku Explainer's batch rater.

mod format;

mod lines;
mod verdict;

use std::ffi::OsString;
use std::fs::File;
use std::io::{self, Cursor, Read};
use std::ops::ControlFlow;
use std::path::{Path, PathBuf};
use std::time::Instant;

use anyhow::{Context, Result};
use clap::Args as _;
use kakutei::internal::Batch;
use kakutei_techniques::{Gem, RateOptions};

use self::format::{LineFormat, Values};
use self::lines::{Line, Lines};
use self::verdict::Judge;
use crate::exit::{Exit, say};
use crate::files::Files;
use crate::machine::MachineArgs;
use crate::numbers::counted;
use crate::output::Output;

/// What serate's `--version` prints, which scripts may test.
const SERATE_VERSION: &str = "1.2.1.3";

const FORMAT_AND_EXAMPLES: &str = "\
Format tokens:
  %r %p %d  ER, EP and ED        %g  the input line    %n  the puzzle's number
  %e        time on the puzzle   %%  a percent sign

Examples:
  kakutei serate --input=puzzles.txt
  kakutei serate --diamond --format='%g ED=%r/%p/%d' < puzzles.txt";

/// Rate puzzles with the options and output of Sudoku Explainer's serate
#[derive(Debug, clap::Args)]
#[command(after_help = FORMAT_AND_EXAMPLES, disable_help_flag = true, args_override_self = true)]
pub struct Args {
    /// Stop with ER 20.0 as soon as a puzzle is known not to have ER = EP = ED
    #[arg(short, long, overrides_with = "pearl")]
    diamond: bool,

    /// Stop with ER 20.0 as soon as a puzzle is known not to have ER = EP
    #[arg(short, long)]
    pearl: bool,

    /// The output line for each puzzle
    #[arg(short, long, default_value = "%r/%p/%d", allow_hyphen_values = true)]
    format: String,

    /// Read puzzles from FILE, one on each line, and ignore puzzle arguments; - is standard input
    #[arg(short, long, value_name = "FILE", alias = "in")]
    input: Option<PathBuf>,

    /// Write to FILE; one that holds something is replaced only by a complete run; - is standard output
    #[arg(short, long, value_name = "FILE", alias = "out")]
    output: Option<PathBuf>,

    /// Print the manual on standard error, and exit with status 2
    #[arg(short, long)]
    man: bool,

    /// Like --man, as HTML
    #[arg(short, long)]
    html: bool,

    /// Print the version of serate that is matched
    #[arg(short = 'V', long)]
    version: bool,

    /// Print help
    #[arg(long, action = clap::ArgAction::Help)]
    help: Option<bool>,

    /// Puzzles of 81 characters; with none and no --input, standard input is read
    #[arg(value_name = "PUZZLE", trailing_var_arg = true)]
    puzzles: Vec<OsString>,

    #[command(flatten)]
    machine: MachineArgs,
}

impl Args {
    pub fn files(&self) -> Files {
        Files::new(self.input().into_iter().collect(), &self.output)
    }

    fn input(&self) -> Option<PathBuf> {
        self.input.clone().or_else(|| self.puzzles.is_empty().then(|| "-".into()))
    }
}

pub fn run(args: Args) -> Result<Exit> {
    if args.man || args.html {
        say(manual(args.html));
        return Ok(Exit::Usage);
    }
    if args.version {
        let mut output = Output::create(None)?;
        output.write(format!("{SERATE_VERSION}\n").as_bytes())?;
        return output.finish().map(|()| Exit::Fine);
    }

    let mut lines = open(args.input().as_deref(), &args.puzzles)?;
    let workers = args.machine.interruptible();
    let mut output = Output::live(args.output.as_deref())?;

    let gem = args.diamond.then_some(Gem::Diamond).or(args.pearl.then_some(Gem::Pearl));
    let judge = || Judge::new(workers.equip(RateOptions::default().with_gem(gem)));
    let format = &LineFormat::new(&args.format);
    let prepare = |judge: &mut Judge, lines: Vec<Line>| {
        let solutions = judge.solve(&Vec::from_iter(lines.iter().map(|line| line.grid)));
        Batch::map(lines.len(), move |judge: &mut Judge, item, stop| {
            let (Line { text, grid, number }, began) = (&lines[item], Instant::now());
            let verdict = judge.rate(grid, &solutions[item], stop);
            let values = Values {
                ratings: verdict.ratings,
                line: text,
                number: *number,
                time: began.elapsed(),
            };
            let mut printed = Vec::new();
            format.write(&values, &mut printed);
            (printed, verdict.warning.map(|warning| format!("puzzle {number}: {warning}")))
        })
    };
    let is_complete = workers.run(&mut lines, judge, &prepare, |results| {
        let (texts, warnings): (Vec<_>, Vec<_>) = results.drain(..).unzip();
        output.write(&texts.concat())?;
        warnings.into_iter().flatten().for_each(say);
        Ok(ControlFlow::Continue(()))
    })?;
    if !is_complete {
        return Ok(Exit::Interrupted);
    }
    output.finish()?;
    if let Some((count, first)) = lines.short_lines() {
        let count = counted(count, "line");
        say(format_args!("note: {count} of under 81 characters skipped, first line {first}"));
    }
    Ok(Exit::Fine)
}

/// The lines of the input, or with none those of the arguments.
fn open(input: Option<&Path>, puzzles: &[OsString]) -> Result<Lines> {
    let (name, input): (_, Box<dyn Read + Send>) = match input {
        Some(path) if path == Path::new("-") => {
            ("standard input".to_owned(), Box::new(io::stdin()))
        }
        Some(path) => {
            let name = path.display().to_string();
            let file = File::open(path).with_context(|| format!("cannot read {name}"))?;
            (name, Box::new(file))
        }
        None => {
            let text = puzzles.join("\n".as_ref()).into_encoded_bytes();
            ("the arguments".to_owned(), Box::new(Cursor::new(text)))
        }
    };
    Ok(Lines::new(name, input))
}

fn manual(as_html: bool) -> String {
    let text = Args::augment_args(clap::Command::new("kakutei serate")).render_help().to_string();
    if !as_html {
        return text;
    }
    let text = text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;");
    format!("<!DOCTYPE html>\n<html>\n<title>kakutei serate</title>\n<pre>\n{text}</pre>\n</html>")
}
