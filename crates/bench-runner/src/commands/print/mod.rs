//! `kakutei print`.

mod design;
mod entry;
mod font;

use std::io::{self, IsTerminal};
use std::ops::ControlFlow;
use std::path::{Path, PathBuf};

use anyhow::{Result, anyhow, ensure};
use clap::ValueEnum;
use kakutei::Examiner;
use kakutei::internal::{Batch, Chunk};
use kakutei_formats::write::Book;

use self::design::Design;
use self::entry::Grader;
use crate::exit::{Exit, say};
use crate::files::Files;
use crate::input::InputArgs;
use crate::interrupt;
use crate::machine::MachineArgs;
use crate::numbers::counted;
use crate::output::Output;
use crate::progress::Progress;

const EXAMPLES: &str = "\
Examples:
  kakutei print puzzles.txt -o book.pdf --title 'Weekend puzzles' --per-page 6 --paper letter
  kakutei generate -n 12 --grade hard | kakutei print -o book.pdf
  kakutei print puzzles.txt -o book.pdf --per-page 1 --no-solutions --font Garamond.otf";

/// Set puzzles as a book, in PDF or SVG, with their solutions at the back
#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    #[command(flatten)]
    input: InputArgs,

    /// Write the book to FILE, which ends in .pdf or .svg [default: standard output]
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,

    /// The kind of file [default: by FILE's extension, or else pdf]
    #[arg(long, value_name = "FORMAT", ignore_case = true)]
    output_format: Option<BookFormat>,

    /// Show no progress bar and no summary; bad rows and errors are still reported
    #[arg(short, long)]
    quiet: bool,

    #[command(flatten)]
    design: Design,

    #[command(flatten)]
    machine: MachineArgs,
}

#[derive(Clone, Copy, Debug, ValueEnum)]
enum BookFormat {
    Pdf,
    Svg,
}

pub fn run(args: Args) -> Result<Exit> {
    let format = args.format()?;
    let mut book = args.design.empty_book()?;
    // A title that cannot be drawn is refused before any puzzle is rated.
    if let BookFormat::Pdf = format {
        if args.design.font.is_none()
            && let Some(found) = font::substitute(&book.title)
        {
            book.font = found;
        }
        font::check(&book)?;
    }
    let mut input = args.input.open()?;
    let workers = args.machine.interruptible();
    let mut output = Output::create(args.output.as_deref())?;
    let grader = &Grader::new(&args.design, input.sources());
    let examiner = || Examiner::new(workers.equip(grader.options()));
    let prepare = |_: &mut Examiner, chunk: Chunk| {
        Batch::map(chunk.count(), move |examiner, item, stop| {
            grader.grade(examiner, chunk.record(item), stop)
        })
    };
    let progress = Progress::new(None, args.quiet);
    let mut left_out = 0;
    workers.run(input.chunks(), examiner, &prepare, |entries| {
        for entry in entries.drain(..) {
            match entry {
                Ok(entry) => book.entries.push(entry),
                Err(complaint) => {
                    left_out += 1;
                    progress.say(complaint);
                }
            }
        }
        progress.update(0, || format!("{} puzzles", book.entries.len()));
        Ok(ControlFlow::Continue(()))
    })?;
    drop(progress);
    interrupt::check()?;

    args.design.arrange(&mut book);
    let summary = summary(&book, left_out);
    let bytes = interrupt::unless_requested(move || match format {
        BookFormat::Pdf => book.to_pdf(),
        BookFormat::Svg => book.to_svg().map(String::into_bytes),
    })?;
    output.write(&bytes?)?;
    output.finish()?;
    if !args.quiet {
        say(summary);
    }
    Ok(if left_out == 0 { Exit::Fine } else { Exit::BadRows })
}

/// `12 puzzles on 5 pages, in Helvetica; 1 left out`.
fn summary(book: &Book, left_out: usize) -> String {
    let (puzzles, pages) =
        (counted(book.entries.len() as u64, "puzzle"), counted(book.page_count() as u64, "page"));
    let rest = if left_out == 0 { String::new() } else { format!("; {left_out} left out") };
    format!("{puzzles} on {pages}, in {}{rest}", book.font.family())
}

impl Args {
    pub fn files(&self) -> Files {
        Files::new(self.input.arguments(), &self.output).also_reading(&self.design.font)
    }

    fn format(&self) -> Result<BookFormat> {
        let path = self.output.as_deref().filter(|&path| path != Path::new("-"));
        ensure!(
            path.is_some() || !io::stdout().is_terminal(),
            "a book cannot be shown in a terminal; give -o book.pdf or -o book.svg"
        );
        match (self.output_format, path.and_then(Path::extension)) {
            (Some(format), _) => Ok(format),
            (None, None) => Ok(BookFormat::Pdf),
            (None, Some(extension)) => BookFormat::from_str(&extension.to_string_lossy(), true)
                .map_err(|_| {
                    anyhow!("a book is a .pdf or .svg file, not .{}", extension.display())
                }),
        }
    }
}
