//! `kakutei print`.

mod collection;
mod design;
mod font;
mod grade;
mod images;
mod labels;
mod rows;
mod settings;
mod shared_grids;
mod spool;
mod template;
mod worksheet;

use std::io::{self, IsTerminal};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, bail, ensure};
use clap::ValueEnum;
use kakutei::Input;
use kakutei_formats::write::{Book, BookError};

use self::collection::Collection;
use self::design::Design;
use self::font::FontChoice;
use self::images::Images;
use self::rows::{Rows, Texts};
use self::template::{NUMBER, Template};
use self::worksheet::Worksheet;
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
  kakutei print puzzles.csv -o book.pdf --settings book.toml
  kakutei print puzzles.csv -o book.pdf --paper 6x9in --gutter 6mm --black-ink --embed-fonts
  kakutei print dailies.csv -o 'dailies/{date}.png'
  kakutei generate -n 6 --uses x-wing | kakutei print --before x-wing -o worksheet.pdf";

/// Set puzzles as a book or a worksheet in PDF or SVG, or draw each as an SVG or PNG file
#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    #[command(flatten)]
    input: InputArgs,

    /// Write the book to FILE, a .pdf or .svg; or with a column in braces, as in '{date}.png', an
    /// .svg or .png for each puzzle [default: standard output]
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,

    /// The kind of file [default: by FILE's extension, or else pdf]
    #[arg(long, value_name = "FORMAT", ignore_case = true)]
    output_format: Option<Format>,

    /// Show no progress bar and no summary; bad rows, warnings and errors are still reported
    #[arg(short, long)]
    quiet: bool,

    #[command(flatten)]
    design: Design,

    #[command(flatten)]
    machine: MachineArgs,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
enum Format {
    Pdf,
    Svg,
    Png,
}

pub fn run(mut args: Args) -> Result<Exit> {
    args.design.complete()?;
    // The settings may have named a font.
    args.files().check()?;
    let format = args.format()?;
    let named = args.output.as_deref().and_then(images::template_in);
    let (collection, result) = match (named, format) {
        (Some((folder, name)), Format::Svg | Format::Png) => args.images(folder, name, format)?,
        (None, Format::Png) => bail!(
            "a book is a .pdf or .svg file; for a .png of each puzzle, name a column, as in -o \
             '{{number}}.png'"
        ),
        (named, _) => args.book(format, named.map(|(_, name)| name))?,
    };
    if !args.quiet {
        let rest = match collection.left_out {
            0 => String::new(),
            count => format!("; {count} left out"),
        };
        say(format_args!("{} {result}{rest}", counted(collection.count, "puzzle")));
    }
    Ok(if collection.left_out == 0 { Exit::Fine } else { Exit::BadRows })
}

impl Args {
    pub fn files(&self) -> Files {
        let Design { settings, font, bold_font, .. } = &self.design;
        Files::new(self.input.arguments(), &self.output)
            .also_reading([settings, font, bold_font].into_iter().flatten())
    }

    fn format(&self) -> Result<Format> {
        let path = self.output.as_deref().filter(|&path| path != Path::new("-"));
        ensure!(
            path.is_some() || !io::stdout().is_terminal(),
            "a book cannot be shown in a terminal; give -o book.pdf or -o book.svg"
        );
        match (self.output_format, path.and_then(Path::extension)) {
            (Some(format), _) => Ok(format),
            (None, None) => Ok(Format::Pdf),
            (None, Some(extension)) => Format::from_str(&extension.to_string_lossy(), true)
                .map_err(|_| {
                    anyhow!("a book is a .pdf or .svg file, not .{}", extension.display())
                }),
        }
    }

    /// Writes the book, and says `on 5 pages, in Helvetica`.
    fn book(&self, format: Format, name: Option<Template>) -> Result<(Collection, String)> {
        let (design, templates) = (&self.design, Texts::of_book(&self.design));
        let mut book = design.empty_book();
        let font = self.font_for(&book, &templates, format)?;
        book.font = font.font();
        book.check().map_err(|error| design.blame(error))?;

        let (input, rows) = self.open(templates)?;
        // Other braces are just part of the book's name.
        let names_column = |name: Template| {
            input.sources().iter().any(|source| name.check(source, &[NUMBER]).is_ok())
        };
        ensure!(
            !name.is_some_and(names_column),
            "the file of one puzzle is an .svg or .png file, not a .pdf"
        );
        let workers = self.machine.interruptible();
        let mut output = Output::create(self.output.as_deref())?;
        let progress = Progress::new(None, self.quiet);
        let mut collection =
            Collection::read(input, &rows, font, book.first_number, &workers, &progress)?;
        book.font = collection.font.font();
        design.arrange(&mut book, collection.has_sixteen);

        let mut written = 0;
        let mut write = |bytes: &[u8]| {
            written += 1;
            progress.update(0, || format!("page {written}"));
            output.write(bytes)
        };
        let spool = &mut collection.spool;
        let pages = match format {
            Format::Pdf => book.stream_pdf(spool, &mut write),
            _ => book.stream_svg(spool, &mut |text| write(text.as_bytes())),
        };
        // A fault of one entry already has its line before it.
        let pages = pages.map_err(|error| match error.downcast_ref::<BookError>() {
            Some(fault) if error.chain().count() == 1 => design.blame(fault.clone()),
            _ => error,
        })?;
        output.finish()?;
        Ok((collection, format!("on {}, in {}", counted(pages as u64, "page"), book.font.family())))
    }

    /// Writes a file for each grid, and says `in 24 files`.
    fn images(
        &self,
        folder: &Path,
        name: Template,
        format: Format,
    ) -> Result<(Collection, String)> {
        let (font, mut book) = (FontChoice::new(&self.design, format)?, self.design.empty_book());
        let (input, rows) = self.open(Texts::of_files(name))?;
        let (workers, progress) = (self.machine.interruptible(), Progress::new(None, self.quiet));
        let mut collection =
            Collection::read(input, &rows, font, book.first_number, &workers, &progress)?;
        book.font = collection.font.font();

        let images = Images { folder, book: &book, format, pixels: self.design.pixels() };
        images.check(&mut collection.spool, &self.files())?;
        let files = images.write(&mut collection.spool, &workers, &progress)?;
        interrupt::check()?;
        Ok((collection, format!("in {}", counted(files, "file"))))
    }

    fn open(&self, templates: Texts<Template>) -> Result<(Input, Rows<'_>)> {
        let worksheet = Worksheet::of(&self.design, &self.machine.workers())?;
        let input = self.input.open()?;
        let rows = Rows::new(&self.design, templates, worksheet, input.sources())?;
        Ok((input, rows))
    }

    /// A font for the texts that are known before any puzzle is read.
    fn font_for(
        &self,
        book: &Book,
        templates: &Texts<Template>,
        format: Format,
    ) -> Result<FontChoice> {
        let (mut font, origins) = (FontChoice::new(&self.design, format)?, &self.design.origins);
        let title = match book.title_page.is_some() || book.gutter.is_some() {
            true => font.require(&book.title),
            false => font.require_unmeasured(&book.title),
        };
        title.with_context(|| origins.of("title"))?;
        for (key, text) in self.design.texts() {
            text.lines()
                .try_for_each(|line| font.require(line))
                .with_context(|| origins.of(&key))?;
        }
        for (key, template) in templates.each() {
            font.require(&template.fixed_text()).with_context(|| origins.of(key))?;
        }
        if book.dividers {
            font.require("–").with_context(|| origins.of("dividers"))?;
        }
        Ok(font)
    }
}
