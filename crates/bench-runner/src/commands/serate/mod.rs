//! `kakutei serate`: the command line and output of the batch raters of Sudoku Explainer and Sukaku
//! Explainer.

mod format;
mod lines;
mod printer;
mod sukaku;
mod verdict;

use std::ffi::OsString;
use std::fs::File;
use std::io::{self, Cursor, Read};
use std::ops::ControlFlow;
use std::path::{Path, PathBuf};
use std::time::Instant;

use anyhow::{Context, Result, bail};
use clap::Args as _;
use kakutei::Backend;
use kakutei::internal::Batch;
use kakutei_techniques::{Gem, RateOptions, Scale};

use self::format::time_text;
use self::lines::{Line, Lines};
use self::sukaku::SukakuArgs;
use self::verdict::Judge;
use crate::exit::{Exit, say};
use crate::files::Files;
use crate::machine::{MAX_THREADS, MachineArgs};
use crate::numbers::counted;
use crate::output::Output;
use crate::scale::ScaleArg;

/// The scales that have a serate, and what its `--version` prints, which scripts may test.
const VERSIONS: [(Scale, &str); 4] = [
    (Scale::SE, "1.2.1.3"),
    (Scale::SUKAKU, "1.18.1"),
    (Scale::SUKAKU_REVISED, "1.18.1"),
    (Scale::EXCHANGE, "1.15.10"),
];

const FORMAT_AND_EXAMPLES: &str = "\
Format tokens:
  %r %p %d  ER, EP and ED        %g  the input line    %n  the puzzle's number
  %e        time on the puzzle   %%  a percent sign
With --scale sukaku, also:
  %R %P %D  their names          %S %T %U  their short names
  %i        the grid             %t %l     a tab, a line break
  %m        the pencil marks, in --start, --before and --after
  %s        the step, in --after

Examples:
  kakutei serate --input=puzzles.txt
  kakutei serate --diamond --format='%g ED=%r/%p/%d' < puzzles.txt
  kakutei serate --scale sukaku --format='%g %r %R' < puzzles.txt";

/// Rate puzzles with the options and output of serate, the batch rater of Sudoku or Sukaku Explainer
#[derive(Debug, clap::Args)]
#[command(after_help = FORMAT_AND_EXAMPLES, disable_help_flag = true, args_override_self = true)]
pub struct Args {
    /// Stop with ER 20.0 as soon as a puzzle is known not to have ER = EP = ED
    #[arg(short, long, overrides_with = "pearl", value_name = "IGNORED")]
    #[arg(num_args = 0..=1, require_equals = true, default_missing_value = "")]
    diamond: Option<String>,

    /// Stop with ER 20.0 as soon as a puzzle is known not to have ER = EP
    #[arg(short, long, value_name = "IGNORED")]
    #[arg(num_args = 0..=1, require_equals = true, default_missing_value = "")]
    pearl: Option<String>,

    /// The value in `-d1` and `-p1`. As a flag of its own, it lets a bare `-d` precede a puzzle
    #[arg(short = '1', short_alias = '0', hide = true)]
    gem_value: bool,

    #[command(flatten)]
    scale: ScaleArg,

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

    /// Threads to work on [default: all cores, which 0 also means]
    #[arg(short = 'j', visible_short_alias = 't', long, value_name = "N", env = "KAKUTEI_THREADS")]
    #[arg(value_parser = clap::value_parser!(u16).range(0..=MAX_THREADS), help_heading = "Machine")]
    threads: Option<u16>,

    /// SIMD instructions to use: auto, portable, avx2 or avx512 [default: auto]
    #[arg(long, value_name = "NAME", env = "KAKUTEI_BACKEND", help_heading = "Machine")]
    backend: Option<Backend>,

    #[command(flatten)]
    sukaku: SukakuArgs,
}

impl Args {
    pub fn files(&self) -> Files {
        Files::new(self.input().into_iter().collect(), &self.output)
    }

    fn input(&self) -> Option<PathBuf> {
        self.input.clone().or_else(|| self.puzzles.is_empty().then(|| "-".into()))
    }

    /// serate's bare `-d` and `-p` swallow an argument. Here that would end the options instead.
    fn check_order(&self) -> Result<()> {
        let is_option = |argument: &&OsString| argument.as_encoded_bytes().starts_with(b"-");
        if let [first, rest @ ..] = &self.puzzles[..]
            && first.len() < 81
            && let Some(option) = rest.iter().find(is_option)
        {
            bail!(
                "`{}` is neither an option nor a puzzle, and ends the options before `{}`",
                first.display(),
                option.display()
            );
        }
        Ok(())
    }
}

pub fn run(args: Args) -> Result<Exit> {
    if args.man || args.html {
        say(manual(args.html));
        return Ok(Exit::Usage);
    }
    let (began, scale) = (Instant::now(), args.sukaku.scale(args.scale.scale)?);
    let Some((_, version)) = VERSIONS.iter().find(|(known, _)| *known == scale) else {
        bail!("serate has no {scale} scale: use `kakutei rate --scale {scale}`");
    };
    if args.version {
        let mut output = Output::create(None)?;
        output.write(format!("{version}\n").as_bytes())?;
        return output.finish().map(|()| Exit::Fine);
    }

    let (printer, techniques) =
        (&args.sukaku.printer(scale, &args.format)?, args.sukaku.techniques()?);
    args.check_order()?;
    let mut lines = open(args.input().as_deref(), &args.puzzles)?;
    lines.reads_pencil_marks = scale != Scale::SE;
    let machine =
        MachineArgs { threads: args.threads.filter(|&count| count > 0), backend: args.backend };
    let workers = machine.interruptible();
    let mut output = Output::live(args.output.as_deref())?;

    let gem = args.diamond.and(Some(Gem::Diamond)).or(args.pearl.and(Some(Gem::Pearl)));
    let options =
        RateOptions::default().with_scale(scale).with_techniques(techniques).with_gem(gem);
    let judge = || Judge::new(workers.equip(options));
    let prepare = |judge: &mut Judge, lines: Vec<Line>| {
        let solutions = judge.solve(&Vec::from_iter(lines.iter().map(|line| line.grid)));
        Batch::map(lines.len(), move |judge: &mut Judge, item, stop| {
            printer.rate(judge, &lines[item], &solutions[item], stop)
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
    if args.sukaku.total_time {
        output.write(format!("totalTime: {}\n", time_text(began.elapsed())).as_bytes())?;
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
