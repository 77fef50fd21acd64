//! `kakutei print`.

use std::fs;
use std::io::{self, IsTerminal};
use std::ops::{ControlFlow, Range};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, bail, ensure};
use clap::ValueEnum;
use clap::builder::{PossibleValuesParser, TypedValueParser};
use kakutei_core::{Puzzle, Stop};
use kakutei_formats::Record;
use kakutei_formats::write::{Book, BookError, Entry, Font, Paper, PerPage};
use kakutei_techniques::{Examiner, Grade, GradeScale, RateOptions, Rating, Status};

use crate::exit::{Exit, say};
use crate::input::{Batch, InputArgs, Source};
use crate::machine::MachineArgs;
use crate::output::{Output, protect_inputs};
use crate::pipeline::{self, Ending, Job};
use crate::progress::Progress;
use crate::rated::RatedColumns;
use crate::rows::Column;

const EXAMPLES: &str = "\
Examples:
  kakutei print puzzles.txt -o book.pdf --title 'Weekend puzzles' --per-page 6 --paper letter
  kakutei generate -n 12 --grade hard | kakutei print -o book.pdf
  kakutei print puzzles.txt -o book.pdf --title 数独 --font NotoSansJP-Regular.otf";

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

#[derive(Debug, clap::Args)]
#[command(next_help_heading = "Book")]
struct Design {
    /// The heading of every page
    #[arg(long, value_name = "TEXT", default_value = "Sudoku")]
    title: String,

    /// Puzzles on a page
    #[arg(long, value_name = "N", default_value = "4", value_parser = per_page())]
    per_page: PerPage,

    /// Solutions on a page
    #[arg(long, value_name = "N", default_value = "6", value_parser = per_page())]
    solutions_per_page: PerPage,

    /// The size of the pages
    #[arg(long, value_name = "SIZE", default_value = "a4", ignore_case = true, value_parser = paper())]
    paper: Paper,

    /// The number of the first puzzle
    #[arg(long, value_name = "N", default_value_t = 1)]
    first_number: u32,

    /// A TrueType or OpenType font to embed, as a title outside Western European scripts needs
    #[arg(long, value_name = "FILE")]
    font: Option<PathBuf>,

    /// Leave out the solutions
    #[arg(long)]
    no_solutions: bool,

    /// Leave out the grades
    #[arg(long, conflicts_with_all = ["grade_cutoffs", "ratings"])]
    no_grades: bool,

    /// Print each rating beside its grade
    #[arg(long)]
    ratings: bool,

    /// The ratings at which medium, hard, diabolical and extreme begin [default: the grades in the
    /// input, or else 1.5,2.5,5.0,9.0]
    #[arg(long, value_name = "RATINGS")]
    grade_cutoffs: Option<GradeScale>,
}

#[derive(Clone, Copy, Debug, ValueEnum)]
enum BookFormat {
    Pdf,
    Svg,
}

fn per_page() -> impl TypedValueParser<Value = PerPage> {
    PossibleValuesParser::new(["1", "2", "4", "6"]).map(|count| match count.as_str() {
        "1" => PerPage::One,
        "2" => PerPage::Two,
        "4" => PerPage::Four,
        _ => PerPage::Six,
    })
}

fn paper() -> impl TypedValueParser<Value = Paper> {
    let paper =
        |name: String| if name.eq_ignore_ascii_case("a4") { Paper::A4 } else { Paper::Letter };
    PossibleValuesParser::new(["a4", "letter"]).map(paper)
}

pub fn run(args: Args) -> Result<Exit> {
    let format = args.format()?;
    let mut book = args.design.empty_book()?;
    // A title that cannot be drawn is refused before any puzzle is rated.
    if let BookFormat::Pdf = format {
        book.font.check(&book.title).map_err(with_advice)?;
    }
    protect_inputs(args.output.as_deref(), &args.input.files)?;
    let (sources, batches) = args.input.open()?;
    let mut output = Output::create(args.output.as_deref())?;

    let job = Setting::new(&args, &sources);
    let progress = Progress::new(None, args.quiet);
    let mut left_out = 0;
    let ending = pipeline::run(args.machine.threads(), batches, &job, |entries| {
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
    if ending == Ending::Interrupted {
        return Ok(Exit::Interrupted);
    }

    let bytes = match format {
        BookFormat::Pdf => book.to_pdf(),
        BookFormat::Svg => book.to_svg().map(String::into_bytes),
    };
    output.write(&bytes.map_err(with_advice)?)?;
    output.finish()?;
    if !args.quiet {
        let (puzzles, pages) = (book.entries.len(), book.page_count());
        say(format_args!("puzzles: {puzzles}, pages: {pages}, left out: {left_out}"));
    }
    Ok(if left_out == 0 { Exit::Fine } else { Exit::BadRows })
}

impl Args {
    fn format(&self) -> Result<BookFormat> {
        let path = self.output.as_deref().filter(|&path| path != Path::new("-"));
        ensure!(
            path.is_some() || !io::stdout().is_terminal(),
            "a book cannot be shown in a terminal; give -o book.pdf or -o book.svg"
        );
        match (self.output_format, path.and_then(Path::extension)) {
            (Some(format), _) => Ok(format),
            (None, None) => Ok(BookFormat::Pdf),
            (None, Some(extension)) => {
                match BookFormat::from_str(&extension.to_string_lossy(), true) {
                    Ok(format) => Ok(format),
                    Err(_) => bail!("a book is a .pdf or .svg file, not .{}", extension.display()),
                }
            }
        }
    }
}

impl Design {
    fn empty_book(&self) -> Result<Book> {
        let mut book = Book::new(&self.title);
        book.paper = self.paper;
        book.per_page = self.per_page;
        book.solutions_per_page = self.solutions_per_page;
        book.first_number = self.first_number;
        if let Some(path) = &self.font {
            let read = || Ok::<_, anyhow::Error>(Font::from_bytes(fs::read(path)?)?);
            book.font = read().with_context(|| path.display().to_string())?;
        }
        Ok(book)
    }
}

fn with_advice(error: BookError) -> anyhow::Error {
    match error {
        BookError::MissingGlyph { character, .. } => anyhow!(
            "{error}; give --font a font that has it (`fc-list :charset={:x} file` lists those \
             installed), or write an .svg file",
            u32::from(character)
        ),
        BookError::NeedsShaping { .. } => anyhow!("{error}; an .svg file can show it"),
        _ => error.into(),
    }
}

/// Turns each record into an entry of the book, or into a complaint.
struct Setting<'a> {
    design: &'a Design,
    sources: &'a [Source],
    columns: Vec<RatedColumns>,
    scale: GradeScale,
    options: RateOptions,
}

impl<'a> Setting<'a> {
    fn new(args: &'a Args, sources: &'a [Source]) -> Self {
        let scale = args.design.grade_cutoffs.unwrap_or_default();
        let mut options = args.machine.equip(RateOptions::default());
        // How extreme a puzzle is may take minutes to find out, and does not change its grade.
        options.max_rating =
            (!args.design.ratings).then(|| *scale.ratings(Grade::Diabolical).end());
        let columns = sources.iter().map(RatedColumns::of).collect();
        Self { design: &args.design, sources, columns, scale, options }
    }

    /// The rating and grade that an earlier run left in the row.
    fn known(&self, record: Record<'_>, source: usize) -> Option<(Rating, Grade)> {
        let row = self.columns[source].read(record);
        let er = row.rating(Column::Er).ok()??;
        let given =
            row.text(Column::Grade).parse().ok().filter(|_| self.design.grade_cutoffs.is_none());
        Some((er, given.unwrap_or(self.scale.grade(er))))
    }

    fn entry(
        &self,
        examiner: &mut Examiner,
        puzzle: Puzzle,
        known: Option<(Rating, Grade)>,
        stop: Stop<'_>,
    ) -> Result<Entry, String> {
        let found = match self.design.no_grades || known.is_some() {
            true => examiner.solve(&puzzle, stop),
            false => examiner.rate(&puzzle, stop),
        };
        let solution = match (found.status, found.solution) {
            (Status::Solved, _) => return Err("the grid is already full".into()),
            (_, None) => return Err(found.reason.unwrap_or_default()),
            (_, Some(solution)) => solution,
        };
        let rated =
            found.assessment.and_then(|rated| rated.er).map(|er| (er, self.scale.grade(er)));
        let caption = match known.or(rated) {
            _ if self.design.no_grades => String::new(),
            Some((er, grade)) if self.design.ratings => format!("{} {er}", capitalised(grade)),
            Some((_, grade)) => capitalised(grade),
            None if found.status == Status::AboveLimit => capitalised(Grade::Extreme),
            None => "Unrated".into(),
        };
        let entry = Entry::new(puzzle).with_grade(caption);
        Ok(if self.design.no_solutions { entry } else { entry.with_solution(solution) })
    }
}

fn capitalised(grade: Grade) -> String {
    let (initial, rest) = grade.name().split_at(1);
    initial.to_uppercase() + rest
}

impl pipeline::Batch for Batch {
    fn items(&self) -> usize {
        self.chunk.len()
    }
}

impl Job for Setting<'_> {
    type Chunk = Batch;
    type Batch = Batch;
    type Worker = Examiner;
    type Piece = Vec<Result<Entry, String>>;

    fn worker(&self) -> Examiner {
        Examiner::new(self.options)
    }

    fn prepare(&self, _: &mut Examiner, batch: Batch) -> Batch {
        batch
    }

    fn process(
        &self,
        examiner: &mut Examiner,
        batch: &Batch,
        items: Range<usize>,
        entries: &mut Self::Piece,
        stop: Stop<'_>,
    ) -> ControlFlow<()> {
        for record in items.map(|item| batch.chunk.record(item)) {
            let known = self.known(record, batch.source);
            let entry = (record.puzzle().map_err(|fault| fault.to_string()))
                .and_then(|puzzle| self.entry(examiner, puzzle, known, stop));
            if stop.is_requested() {
                return ControlFlow::Break(());
            }
            let name = &self.sources[batch.source].name;
            entries
                .push(entry.map_err(|reason| format!("{name}: line {}: {reason}", record.line())));
        }
        ControlFlow::Continue(())
    }
}
