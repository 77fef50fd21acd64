//! `kakutei explain`.

mod page;
mod text;
mod trace;

use std::io::{self, BufWriter, Write};
use std::num::NonZero;
use std::ops::ControlFlow;
use std::path::PathBuf;
use std::time::{Duration, Instant};

use anyhow::{Result, bail, ensure};
use kakutei::internal::{Parsed, parse_seconds};
use kakutei_core::{Puzzle, Size, Stop};

use kakutei_techniques::explain::{ExplainOptions, Explanation, Walkthrough, json};
use kakutei_techniques::{GradeScale, Scale, Total};

use self::text::{Printer, TextOptions};

use crate::colour::ColourArgs;
use crate::exit::{Exit, say};
use crate::files::Files;
use crate::input::InputArgs;
use crate::machine::MachineArgs;
use crate::output::Output;
use crate::scale::{self, ScaleArg};

const EXAMPLES: &str = "\
Examples:
  kakutei explain 5.17.2.9.6.....4.....3...6..6.4.......8.......13...8.2.....3...7..68..5....17....
  kakutei explain position.txt --next --candidates
  kakutei explain puzzle.txt --techniques naked-single
  kakutei explain puzzle.txt --scale hodoku --candidates
  kakutei explain puzzles.txt --record 12 --html steps.html";

/// Show the steps of a puzzle's rating, each with its reasons
#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
#[command(mut_arg("files", |files| files.value_name("PUZZLE").help(
    "A puzzle, or a file of puzzles in any common format; none, or `-`, is standard input"
)))]
pub struct Args {
    #[command(flatten)]
    input: InputArgs,

    /// Explain only the Nth puzzle of the input
    #[arg(long, value_name = "N", help_heading = "Input")]
    record: Option<NonZero<usize>>,

    #[command(flatten)]
    scale: ScaleArg,

    /// Give one hint: the next step alone
    #[arg(long)]
    next: bool,

    /// Use only these techniques or families, separated by commas, and show where they get stuck
    #[arg(long, value_name = "LIST", default_value = "all")]
    techniques: String,

    /// Stop work on a puzzle after this long, and show the steps found by then
    #[arg(long, value_name = "SECONDS", value_parser = parse_seconds)]
    timeout: Option<Duration>,

    /// Explain every single, rather than folding runs of them
    #[arg(long, visible_alias = "all", help_heading = "Output")]
    singles: bool,

    /// Draw the candidates at each step, with the pattern and the eliminations marked
    #[arg(long, help_heading = "Output")]
    candidates: bool,

    /// Print JSON instead of text, one line for each puzzle
    #[arg(long, help_heading = "Output")]
    json: bool,

    /// Print each step as one line of tab-separated fields, to compare with other raters
    #[arg(long, conflicts_with = "json", help_heading = "Output")]
    trace: bool,

    /// Write a web page that steps through the solution, instead of text
    #[arg(long, value_name = "FILE", help_heading = "Output")]
    html: Option<PathBuf>,

    /// The ratings at which medium, hard, diabolical and extreme begin
    #[arg(long, value_name = "RATINGS", default_value_t, help_heading = "Output")]
    grade_cutoffs: GradeScale,

    #[command(flatten, next_help_heading = "Output")]
    colour: ColourArgs,

    #[command(flatten)]
    machine: MachineArgs,
}

/// One record of the input.
struct Subject {
    /// Its file and line.
    place: String,
    puzzle: Parsed,
}

impl Args {
    pub fn files(&self) -> Files {
        Files::new(self.input.arguments(), &self.html)
    }
}

pub fn run(args: Args) -> Result<Exit> {
    let (workers, scale) = (args.machine.workers(), args.scale.scale);
    let mut options = ExplainOptions::default();
    options.hint = args.next;
    options.rating = workers.equip(options.rating).with_scale(scale);
    if let Some(techniques) = scale::techniques(scale, "--techniques", Some(&args.techniques))? {
        options.rating.techniques = techniques;
    }
    workers.pool()?.install(|| explain_all(&args, &options))
}

fn explain_all(args: &Args, options: &ExplainOptions) -> Result<Exit> {
    let (skipped, taken) = args.record.map_or((0, usize::MAX), |record| (record.get() - 1, 1));
    let mut input = args.input.open()?;
    let mut subjects = subjects(&mut input, skipped).take(taken).peekable();
    if subjects.peek().is_none() {
        match args.record {
            Some(record) => bail!("the input has fewer than {record} puzzles"),
            None => bail!("the input has no puzzle"),
        }
    }
    let mut exit = Exit::Fine;
    let mut has_several = false;
    while let Some(subject) = subjects.next().transpose()? {
        let gap = if has_several { "\n" } else { "" };
        has_several |= matches!(subjects.peek(), Some(Ok(_)));
        ensure!(
            !has_several || args.html.is_none(),
            "--html shows one puzzle, and the input has more; choose one with --record N"
        );
        if has_several && !args.json && !args.trace {
            writeln!(io::stdout(), "{gap}=== {}\n", subject.place)?;
        }
        if !explain(&subject, args, options)? {
            exit = Exit::BadRows;
        }
    }
    Ok(exit)
}

/// The records of the input, after the first `skipped`.
fn subjects(input: &mut kakutei::Input, skipped: usize) -> impl Iterator<Item = Result<Subject>> {
    input.chunks().flat_map(move |chunk| match chunk {
        Err(error) => vec![Err(error.into())],
        Ok(chunk) => (chunk.iter())
            .skip(skipped.saturating_sub(chunk.first_record as usize))
            .map(|record| Ok(Subject { place: record.origin(), puzzle: record.puzzle() }))
            .collect(),
    })
}

/// Explains one record, and tells whether it is sound.
fn explain(subject: &Subject, args: &Args, options: &ExplainOptions) -> Result<bool> {
    let puzzle = match &subject.puzzle {
        Ok(puzzle) => puzzle,
        Err(fault) => {
            say(format_args!("{}: {}", subject.place, fault.reason));
            if args.json {
                print_json(&json::fault(fault.text.as_deref().unwrap_or(""), &fault.reason))?;
            }
            return Ok(false);
        }
    };
    let walkthrough = match args.json || args.trace || args.html.is_some() {
        true => walk(puzzle, args, options, |_| Ok(()))?,
        false => print_text(puzzle, args, options)?,
    };
    if let Some(path) = &args.html {
        Output::write_whole(
            Some(path),
            page::render(&walkthrough, &args.grade_cutoffs)?.as_bytes(),
        )?;
        say(walkthrough.conclusion());
    }
    if args.json {
        print_json(&json::walkthrough(&walkthrough, &args.grade_cutoffs))?;
    }
    if args.trace {
        io::stdout().write_all(trace::lines(&walkthrough).as_bytes())?;
    }
    Ok(!walkthrough.status.is_bad())
}

/// Finds the steps, and shows each at once: one may take minutes.
fn walk(
    puzzle: &Puzzle,
    args: &Args,
    options: &ExplainOptions,
    mut show: impl FnMut(&Explanation) -> io::Result<()>,
) -> io::Result<Walkthrough> {
    let start = Instant::now();
    let is_overdue = || args.timeout.is_some_and(|timeout| start.elapsed() > timeout);

    let mut shown = Ok(());
    let walkthrough =
        Walkthrough::observed(puzzle, options, Stop::when(&is_overdue), &mut |step| {
            shown = show(step);
            if shown.is_ok() { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
        });
    shown.map(|()| walkthrough)
}

fn print_text(puzzle: &Puzzle, args: &Args, options: &ExplainOptions) -> io::Result<Walkthrough> {
    let style = TextOptions {
        scale: args.scale.scale,
        folds_singles: !args.singles,
        shows_candidates: args.candidates,
        coloured: args.colour.is_on(),
        width: console::Term::stdout().size_checked().map(|(_, columns)| columns.into()),
    };
    let mut printer = Printer::new(io::stdout(), puzzle, style);
    printer.begin()?;
    let walkthrough = walk(puzzle, args, options, |step| printer.step(step))?;
    printer.end(&walkthrough, &args.grade_cutoffs)?;
    Ok(walkthrough)
}

fn print_json(value: &str) -> io::Result<()> {
    let mut out = BufWriter::new(io::stdout().lock());
    writeln!(out, "{value}")?;
    out.flush()
}

/// What some steps cost together: the sum of their scores, or their highest rating.
fn cost(scale: Scale, steps: &[Explanation]) -> String {
    match scale.total() {
        Total::Sum => steps.iter().map(|step| step.cost).sum::<u32>().to_string(),
        _ => steps
            .iter()
            .map(|step| step.rating)
            .max()
            .map_or(String::new(), |most| most.to_string()),
    }
}

/// A few facts about the puzzle and its rating.
fn summary(walkthrough: &Walkthrough, grades: &GradeScale) -> Vec<String> {
    let puzzle = &walkthrough.puzzle;
    let mut facts = vec![format!("{} with {} clues", puzzle.size(), puzzle.clue_count())];
    let rated = walkthrough.assessment.as_ref();
    if let Some(((er, ep), ed)) = rated.and_then(|found| found.er.zip(found.ep).zip(found.ed)) {
        facts.extend([format!("ER {er}"), format!("EP {ep}"), format!("ED {ed}")]);
        facts.push(grades.grade(er).to_string());
        if puzzle.size() != Size::Nine {
            facts.push("on a scale that extends Sudoku Explainer's".into());
        }
    }
    if let Some((level, score)) = rated.and_then(|found| found.level.zip(found.score)) {
        facts.extend([format!("score {score}"), format!("level {level}")]);
    }
    facts
}
