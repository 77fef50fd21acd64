//! `kakutei explain`.

mod page;
mod text;
mod trace;

use std::num::NonZero;
use std::ops::ControlFlow;
use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Result, bail, ensure};
use kakutei::internal::{Explain, ExplainSubject, parse_seconds};
use kakutei_core::{Size, Stop};
use kakutei_techniques::explain::{
    Depth, ExplainOptions, Explanation, PlayerPosition, Walkthrough,
};
use kakutei_techniques::{GradeScale, Scale, Total};

use self::text::{Printer, TextOptions};
use crate::colour::ColourArgs;
use crate::exit::{Exit, say};
use crate::files::Files;
use crate::input::{InputArgs, is_stream};
use crate::interrupt;
use crate::machine::MachineArgs;
use crate::output::{Output, OutputFormat, promised_format, regular_target, report_path};
use crate::scale::{self, ScaleArg};

const EXAMPLES: &str = "\
Examples:
  kakutei explain 5.17.2.9.6.....4.....3...6..6.4.......8.......13...8.2.....3...7..68..5....17....
  kakutei explain position.json --next --depth where
  kakutei explain positions.jsonl --next --all --compact -o hints.jsonl
  kakutei explain puzzle.txt --techniques naked-single
  kakutei explain puzzle.txt --scale hodoku --candidates
  kakutei explain puzzles.txt --record 12 --html steps.html";

/// Show the steps of a puzzle's rating, each with its reasons
#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
#[command(mut_arg("files", |files| files.value_name("PUZZLE").help(
    "A puzzle, or a file of puzzles or positions in any common format; none, or `-`, is standard input"
)))]
pub struct Args {
    #[command(flatten)]
    input: InputArgs,

    /// Explain only the Nth puzzle of the input
    #[arg(long, value_name = "N", help_heading = "Input")]
    record: Option<NonZero<usize>>,

    #[command(flatten)]
    scale: ScaleArg,

    /// Give one hint: the player's mistakes, or else the next step
    #[arg(long)]
    next: bool,

    /// How much a hint tells: technique, where or step, or 1 to 3 [default: step]
    #[arg(long, value_name = "DEPTH", requires = "next")]
    depth: Option<Depth>,

    /// With --next, list every step that is available; otherwise the same as --singles
    #[arg(long)]
    all: bool,

    /// Use only these techniques or families, separated by commas, and show where they get stuck [default: all]
    #[arg(long, value_name = "LIST")]
    techniques: Option<String>,

    /// Stop work on a puzzle after this long, and show the steps found by then
    #[arg(long, value_name = "SECONDS", value_parser = parse_seconds)]
    timeout: Option<Duration>,

    /// Write to FILE, replacing it only once the run is complete; .jsonl implies --json
    #[arg(short, long, value_name = "FILE", value_parser = report_path(), help_heading = "Output")]
    output: Option<PathBuf>,

    /// Explain every single, rather than folding runs of them
    #[arg(long, help_heading = "Output")]
    singles: bool,

    /// Draw the candidates at each step, with the pattern and the eliminations marked
    #[arg(long, help_heading = "Output")]
    candidates: bool,

    /// Print JSON instead of text, one line for each puzzle
    #[arg(long, help_heading = "Output")]
    json: bool,

    /// Print JSON with only the words of each step, and not its position and marks
    #[arg(long, conflicts_with = "trace", help_heading = "Output")]
    compact: bool,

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
    read: ExplainSubject,
    /// Whether another record has arrived with it.
    has_next: bool,
}

impl Args {
    pub fn files(&self) -> Files {
        Files::new(self.input.arguments(), &self.html).also_writing(&self.output)
    }

    /// Has options and file names imply the form that they need.
    fn settle(&mut self) {
        let is_json = matches!(
            promised_format(self.output.as_deref()),
            Some(OutputFormat::Json | OutputFormat::Jsonl)
        );
        self.json |= self.compact || is_json && !self.trace;
        let is_page = |path: &mut PathBuf| path.extension().is_some_and(|name| name == "html");
        if self.html.is_none() && !self.json && !self.trace {
            self.html = self.output.take_if(is_page);
        }
    }

    fn is_text(&self) -> bool {
        !(self.json || self.trace || self.html.is_some())
    }
}

pub fn run(mut args: Args) -> Result<Exit> {
    args.settle();
    let depth = args.depth.unwrap_or_default();
    ensure!(
        depth == Depth::Step || !args.trace && args.html.is_none(),
        "--depth {depth} needs text or JSON: --html and --trace show whole steps"
    );
    // A file that is left unfinished has to be removed.
    let workers = match args.output {
        Some(_) => args.machine.interruptible(),
        None => args.machine.workers(),
    };
    let (mut options, scale) = (ExplainOptions::default(), args.scale.scale);
    (options.hint, options.all, options.depth) = (args.next, args.all, depth);
    options.rating = workers.equip(options.rating).with_scale(scale);
    if let Some(techniques) = scale::techniques(scale, "--techniques", args.techniques.as_deref())?
    {
        options.rating.techniques = techniques;
    }
    let (grades, timeout) = (args.grade_cutoffs, args.timeout);
    let explain = Explain { options, grades, timeout, is_compact: args.compact };
    workers.pool()?.install(|| {
        let mut reading = args.input.read_options();
        (reading.positions, reading.every_line) = (true, args.next);
        let input = args.input.open_with(&reading)?;
        let out = Output::create(args.output.as_deref())?;
        Session { args: &args, explain, stop: workers.stop(), out }.explain_all(input)
    })
}

struct Session<'a> {
    args: &'a Args,
    explain: Explain,
    stop: Stop<'a>,
    out: Output,
}

impl Session<'_> {
    fn explain_all(mut self, mut input: kakutei::Input) -> Result<Exit> {
        let args = self.args;
        let (skipped, taken) = args.record.map_or((0, usize::MAX), |record| (record.get() - 1, 1));
        // Whoever writes to a pipe may be waiting for the answer, so only files are read ahead.
        let reads_ahead =
            args.html.is_some() || !args.input.arguments().iter().any(|it| is_stream(it));
        let mut subjects = subjects(&mut input, skipped, args.next).take(taken).peekable();
        if subjects.peek().is_none() {
            match args.record {
                Some(record) => bail!("the input has fewer than {record} puzzles"),
                None => bail!("the input has no puzzle"),
            }
        }
        let (mut exit, mut is_first) = (Exit::Fine, true);
        while let Some(subject) = subjects.next().transpose()? {
            let has_several = !is_first
                || (reads_ahead || subject.has_next) && matches!(subjects.peek(), Some(Ok(_)));
            ensure!(
                !has_several || args.html.is_none(),
                "--html shows one puzzle, and the input has more; choose one with --record N"
            );
            if has_several && args.is_text() {
                let gap = if is_first { "" } else { "\n" };
                self.out.write(format!("{gap}=== {}\n\n", subject.place).as_bytes())?;
            }
            if !self.explain(&subject)? {
                exit = Exit::BadRows;
            }
            is_first = false;
        }
        self.out.finish().map(|()| exit)
    }

    /// Explains one record, and tells whether it is sound.
    fn explain(&mut self, Subject { place, read, .. }: &Subject) -> Result<bool> {
        let args = self.args;
        let position = match &read.position {
            Ok(position) => position,
            Err(fault) => {
                say(format_args!("{place}: {}", fault.reason));
                if args.json {
                    self.out.write((self.explain.answer(read, self.stop) + "\n").as_bytes())?;
                }
                return Ok(false);
            }
        };
        let walkthrough = match args.is_text() {
            true => self.print_text(position)?,
            false => self.explain.walk(position, self.stop, &mut |_| ControlFlow::Continue(())),
        };
        interrupt::check()?;
        if let Some(path) = &args.html {
            let page = page::render(&walkthrough, &args.grade_cutoffs)?;
            Output::write_whole(Some(path), page.as_bytes())?;
            say(walkthrough.conclusion());
        }
        if args.json {
            let line = read.with_own_fields(self.explain.json(&walkthrough)) + "\n";
            self.out.write(line.as_bytes())?;
        }
        if args.trace {
            self.out.write(trace::lines(&walkthrough).as_bytes())?;
        }
        Ok(!walkthrough.status.is_bad())
    }

    /// Shows each step of a solution at once: one may take minutes.
    fn print_text(&mut self, position: &PlayerPosition) -> Result<Walkthrough> {
        let (args, is_on_screen) =
            (self.args, regular_target(self.args.output.as_deref()).is_none());
        let columns = console::Term::stdout().size_checked().map(|(_, columns)| columns.into());
        let style = TextOptions {
            scale: args.scale.scale,
            folds_singles: !args.singles && !args.all,
            shows_candidates: args.candidates,
            coloured: if is_on_screen { args.colour.is_on() } else { args.colour.is_forced() },
            width: columns.filter(|_| is_on_screen),
        };
        let (mut printer, mut written) = (Printer::new(position.puzzle(), style), Ok(()));
        let walkthrough = self.explain.walk(position, self.stop, &mut |step| {
            // A hint's form depends on how it ends.
            if !args.next {
                printer.step(step);
                written = self.out.write(printer.take().as_bytes());
            }
            if written.is_ok() { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
        });
        written?;
        if args.next {
            printer.hint(&walkthrough);
        }
        printer.end(&walkthrough, &args.grade_cutoffs);
        self.out.write(printer.take().as_bytes())?;
        Ok(walkthrough)
    }
}

/// The records of the input, after the first `skipped`.
fn subjects(
    input: &mut kakutei::Input,
    skipped: usize,
    for_hint: bool,
) -> impl Iterator<Item = Result<Subject>> {
    input.chunks().flat_map(move |chunk| match chunk {
        Err(error) => vec![Err(error.into())],
        Ok(chunk) => (chunk.iter())
            .skip(skipped.saturating_sub(chunk.first_record as usize))
            .map(|record| {
                let (place, has_next) = (record.origin(), record.position() + 1 < chunk.end());
                Ok(Subject { place, read: ExplainSubject::of_record(record, for_hint), has_next })
            })
            .collect(),
    })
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
