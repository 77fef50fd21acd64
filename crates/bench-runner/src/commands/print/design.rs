//! The options that shape a book. Each is also a key of the settings file.

use std::collections::BTreeMap;
use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use kakutei::{GradeScale, Scale};
use kakutei_formats::write::{
    Book, BookError, Length, Margins, PerPage, Symbols, TitlePage, TrimSize,
};
use serde::Deserialize;

use super::labels;
use super::settings::{self, Origins, parsed};
use super::template::Template;
use crate::scale;

/// A page narrower than this, in points, has room for fewer grids than office paper.
const NARROW: f32 = 560.0;

#[derive(Debug, Default, clap::Args, Deserialize)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
#[command(next_help_heading = "Book")]
pub struct Design {
    /// A TOML file of the options below, such as `paper = "6x9in"`; those given here override it
    #[arg(long, value_name = "FILE")]
    #[serde(skip)]
    pub settings: Option<PathBuf>,

    /// The heading of every page [default: Sudoku]
    #[arg(long, value_name = "TEXT")]
    title: Option<String>,

    /// Begin with a title page; each of the next three options implies it
    #[arg(long)]
    title_page: bool,

    /// A line under the title
    #[arg(long, value_name = "TEXT")]
    subtitle: Option<String>,

    /// A line at the foot of the title page
    #[arg(long, value_name = "TEXT")]
    author: Option<String>,

    /// The small print on the back of the title page
    #[arg(long, value_name = "TEXT")]
    imprint: Option<String>,

    /// Start a section wherever this column changes, and list the sections in a table of contents
    #[arg(long, value_name = "COLUMN")]
    #[serde(deserialize_with = "parsed")]
    pub section: Option<Template>,

    /// Leave out the table of contents
    #[arg(long)]
    no_contents: bool,

    /// Open each section, and the solutions, with a page of its own
    #[arg(long)]
    dividers: bool,

    /// Leave out the solutions
    #[arg(long)]
    pub no_solutions: bool,

    /// The size of the pages: a4, a5, b5, letter, or any such as 6x9in or 130x200mm [default: a4]
    #[arg(long, value_name = "SIZE", help_heading = "Page")]
    #[serde(deserialize_with = "parsed")]
    paper: Option<TrimSize>,

    /// The blank edge, such as 0.5in; or TOP,SIDES,BOTTOM [default: by the paper]
    #[arg(long, value_name = "LENGTH", help_heading = "Page")]
    #[serde(deserialize_with = "parsed")]
    margin: Option<Margins>,

    /// Set facing pages, with this much more margin at the binding, such as 6mm
    #[arg(long, value_name = "LENGTH", help_heading = "Page")]
    #[serde(deserialize_with = "parsed")]
    gutter: Option<Length>,

    /// Puzzles on a page: 1, 2, 4, 6, 9 or 12 [default: 4, or fewer where they need room]
    #[arg(long, value_name = "N", help_heading = "Page")]
    #[serde(deserialize_with = "parsed")]
    per_page: Option<PerPage>,

    /// Solutions on a page [default: 6, or fewer where they need room]
    #[arg(long, value_name = "N", help_heading = "Page")]
    #[serde(deserialize_with = "parsed")]
    solutions_per_page: Option<PerPage>,

    /// Use no colour: a solution's clues are bold, rather than its other digits red
    #[arg(long, help_heading = "Look")]
    black_ink: bool,

    /// Use large bold digits, heavy lines and 16-point text
    #[arg(long, help_heading = "Look")]
    large_print: bool,

    /// The digits of 16x16 grids: 1-G, 1-16, 0-F or A-P [default: 1-G]
    #[arg(long, value_name = "RANGE", help_heading = "Look")]
    #[serde(deserialize_with = "parsed")]
    symbols: Option<Symbols>,

    /// Depend on no font of the viewer's or printer's: embed one in PDF, and draw outlines in SVG
    #[arg(long, help_heading = "Look")]
    pub embed_fonts: bool,

    /// A TrueType or OpenType font to embed [default: Helvetica, or where that will not do, the
    /// built-in font or an installed one that has every character]
    #[arg(long, value_name = "FILE", help_heading = "Look")]
    pub font: Option<PathBuf>,

    /// The bold weight of --font
    #[arg(long, value_name = "FILE", help_heading = "Look")]
    pub bold_font: Option<PathBuf>,

    /// The width of a PNG file [default: 1200]
    #[arg(long, value_name = "N", help_heading = "Look")]
    pixels: Option<u32>,

    /// The text above a grid on the left, with columns in braces [default: 'No. {number}']
    #[arg(long, value_name = "TEMPLATE", help_heading = "Captions")]
    #[serde(deserialize_with = "parsed")]
    pub heading: Option<Template>,

    /// The text on the right, such as '{date} {grade}' [default: '{grade}'; on a worksheet, '{step}']
    #[arg(long, value_name = "TEMPLATE", help_heading = "Captions")]
    #[serde(deserialize_with = "parsed")]
    pub caption: Option<Template>,

    /// The same above a solution [default: the caption]
    #[arg(long, value_name = "TEMPLATE", help_heading = "Captions")]
    #[serde(deserialize_with = "parsed")]
    pub solution_caption: Option<Template>,

    /// Name the page of each puzzle's solution, and of each solution's puzzle
    #[arg(long, help_heading = "Captions")]
    page_references: bool,

    /// Replace one of the book's own words, such as solutions=Lösungen; may be repeated
    #[arg(long, value_name = "NAME=TEXT", value_parser = labels::parse, help_heading = "Captions")]
    #[serde(skip)]
    label: Vec<(String, String)>,

    #[arg(skip)]
    pub labels: BTreeMap<String, String>,

    /// The number of the first puzzle [default: 1]
    #[arg(long, value_name = "N", help_heading = "Captions")]
    first_number: Option<u32>,

    /// Leave out the grades
    #[arg(long, conflicts_with_all = ["grade_cutoffs", "ratings"], help_heading = "Captions")]
    pub no_grades: bool,

    /// Print each rating beside its grade
    #[arg(long, help_heading = "Captions")]
    pub ratings: bool,

    /// The ratings at which medium, hard, diabolical and extreme begin [default: the grades in the
    /// input, or else 1.5,2.5,5.0,9.0]
    #[arg(long, value_name = "RATINGS", help_heading = "Captions")]
    #[serde(deserialize_with = "parsed")]
    pub grade_cutoffs: Option<GradeScale>,

    /// Show each puzzle just before its first step of this technique, or of a family or list
    #[arg(long, value_name = "TECHNIQUE", help_heading = "Worksheets")]
    pub before: Option<String>,

    /// The scale whose steps --before follows [default: se]
    #[arg(long, value_name = "NAME", ignore_case = true, value_parser = scale::parser())]
    #[arg(help_heading = "Worksheets")]
    #[serde(deserialize_with = "parsed")]
    pub scale: Option<Scale>,

    #[arg(skip)]
    #[serde(skip)]
    pub origins: Origins,
}

impl Design {
    /// Takes from the settings file whatever the command line leaves open, and checks the whole.
    pub fn complete(&mut self) -> Result<()> {
        if let Some(path) = &self.settings {
            let (mut file, origins) = settings::read::<Self>(path)?;
            for font in [&mut file.font, &mut file.bold_font].into_iter().flatten() {
                *font = path.with_file_name("").join(&font);
            }
            self.origins = origins;
            self.fill_from(file);
        }
        for (name, text) in self.label.drain(..) {
            self.origins.forget(&labels::key(&name));
            self.labels.insert(name, text);
        }
        self.check()
    }

    fn fill_from(&mut self, file: Self) {
        macro_rules! fill {
            ($($value:ident)*; $($flag:ident)*) => {
                // Fails to compile if a field is left out.
                let Self { $($value,)* $($flag,)* labels, settings: _, label: _, origins: _ } = file;
                $(match self.$value {
                    Some(_) => self.origins.forget(&stringify!($value).replace('_', "-")),
                    None => self.$value = $value,
                })*
                $(self.$flag |= $flag;)*
                self.labels = labels;
            };
        }
        fill! {
            title subtitle author imprint section paper margin gutter per_page solutions_per_page
            symbols font bold_font pixels heading caption solution_caption first_number
            grade_cutoffs before scale;
            title_page no_contents dividers no_solutions black_ink large_print embed_fonts
            page_references no_grades ratings
        }
    }

    fn check(&self) -> Result<()> {
        let has_symbols = self.symbols.is_some_and(|symbols| symbols != Symbols::default());
        let faults = [
            (
                "scale",
                self.scale.is_some() && self.before.is_none(),
                "it is of use only with `before`",
            ),
            ("bold-font", self.bold_font.is_some() && self.font.is_none(), "give `font` too"),
            ("symbols", has_symbols && self.before.is_some(), "a worksheet's answers use 1-G"),
            ("pixels", self.pixels.is_some_and(|n| !(64..=8192).contains(&n)), "give 64 to 8192"),
        ];
        for (key, is_wrong, cause) in faults {
            ensure!(!is_wrong, "{}: {cause}", self.origins.of(key));
        }
        for (name, text) in &self.labels {
            labels::check(name, text).with_context(|| self.origins.of(&labels::key(name)))?;
        }
        Ok(())
    }

    pub fn pixels(&self) -> u16 {
        self.pixels.map_or(1200, |pixels| pixels as u16)
    }

    /// The book, still without its font and puzzles.
    pub fn empty_book(&self) -> Book {
        let mut book = Book::new(self.title.as_deref().unwrap_or("Sudoku"));
        (book.trim_size, book.margins, book.gutter) = (self.paper, self.margin, self.gutter);
        book.first_number = self.first_number.unwrap_or(book.first_number);
        book.style.black_ink = self.black_ink || self.before.is_some();
        book.style.large_print = self.large_print;
        book.style.symbols = self.symbols.unwrap_or_default();
        book.style.outlines = self.embed_fonts;
        book.contents = self.section.is_some() && !self.no_contents;
        book.dividers = self.dividers;
        book.page_references = self.page_references;
        book.labels = labels::of_book(&self.labels);

        let texts = [&self.subtitle, &self.author, &self.imprint];
        if self.title_page || texts.iter().any(|text| text.is_some()) {
            let mut page = TitlePage::default();
            [page.subtitle, page.author, page.imprint] =
                texts.map(|text| text.as_deref().unwrap_or("").trim().to_owned());
            book.title_page = Some(page);
        }
        self.arrange(&mut book, false);
        book
    }

    /// Sets how many grids share a page, by default so that there is room to write in the cells.
    pub fn arrange(&self, book: &mut Book, has_sixteen: bool) {
        use PerPage::{Four, One, Six, Two};
        let is_narrow = self.paper.map(TrimSize::points).is_some_and(|(x, y)| x.min(y) < NARROW);
        let (puzzles, solutions) =
            match (self.before.is_some(), has_sixteen || self.large_print, is_narrow) {
                (true, false, false) => (Two, Two),
                (true, ..) => (One, One),
                (false, true, true) => (One, Two),
                (false, true, false) => (One, Four),
                (false, false, true) => (Two, Six),
                (false, false, false) => (Four, Six),
            };
        book.per_page = self.per_page.unwrap_or(puzzles);
        book.solutions_per_page =
            if self.no_solutions { One } else { self.solutions_per_page.unwrap_or(solutions) };
    }

    /// Each text that was given besides the title, with its key.
    pub fn texts(&self) -> Vec<(String, &str)> {
        let page =
            [("subtitle", &self.subtitle), ("author", &self.author), ("imprint", &self.imprint)];
        let page =
            page.into_iter().filter_map(|(key, text)| Some((key.into(), text.as_deref()?.trim())));
        page.chain(self.labels.iter().map(|(name, text)| (labels::key(name), &**text))).collect()
    }

    /// Adds the option or the line that is to blame, if it can be told.
    pub fn blame(&self, error: BookError) -> anyhow::Error {
        let key = match &error {
            BookError::TitleTooLong => Some("title".to_owned()),
            BookError::TooLong { text, .. } | BookError::ControlCharacter { text, .. } => {
                let mut texts = self.texts();
                texts.extend(self.title.as_deref().map(|title| ("title".into(), title)));
                texts.into_iter().find(|(_, given)| given.contains(text)).map(|(key, _)| key)
            }
            BookError::NoRoom { per_page, .. } => {
                let is_meant = |given: Option<PerPage>| {
                    *per_page > 1 && given.map(PerPage::count) == Some(*per_page)
                };
                let suspects = [
                    ("per-page", is_meant(self.per_page)),
                    ("solutions-per-page", is_meant(self.solutions_per_page)),
                    ("margin", self.margin.is_some()),
                    ("gutter", self.gutter.is_some()),
                    ("paper", true),
                ];
                suspects.into_iter().find(|&(_, is_given)| is_given).map(|(key, _)| key.into())
            }
            _ => None,
        };
        match key {
            Some(key) => anyhow::Error::new(error).context(self.origins.of(&key)),
            None => error.into(),
        }
    }
}
