//! What goes into a book.

use std::str::FromStr;

use super::{BookError, Entry, Font, Length, Margins, Style, TrimSize};

/// Numbered puzzles, followed by the solutions of those that have one.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Book {
    /// The heading of every page.
    pub title: String,
    /// The size of the pages.
    pub paper: Paper,
    /// Any other size, in place of `paper`.
    pub trim_size: Option<TrimSize>,
    /// The edges on which nothing is printed. By default they suit the paper.
    pub margins: Option<Margins>,
    /// What the binding adds to the inner margin. With a gutter, left and right pages mirror each
    /// other, and their number is even.
    pub gutter: Option<Length>,
    /// How many puzzles share a page.
    pub per_page: PerPage,
    /// How many solutions share a page.
    pub solutions_per_page: PerPage,
    /// The number printed above the first puzzle.
    pub first_number: u32,
    /// The font of all text.
    pub font: Font,
    /// How grids and text look.
    pub style: Style,
    /// A page for the title, which is then small on the others.
    pub title_page: Option<TitlePage>,
    /// Whether a table of contents lists the sections.
    pub contents: bool,
    /// Whether each section, and the solutions, open with a page that bears only their name.
    pub dividers: bool,
    /// Whether each puzzle names the page of its solution, and each solution that of its puzzle.
    pub page_references: bool,
    /// The book's own words.
    pub labels: Labels,
    /// The puzzles, in order.
    pub entries: Vec<Entry>,
}

impl Book {
    /// An empty A4 book in Helvetica, with four puzzles or six solutions a page.
    pub fn new(title: impl Into<String>) -> Self {
        Self {
            title: title.into(),
            paper: Paper::A4,
            trim_size: None,
            margins: None,
            gutter: None,
            per_page: PerPage::Four,
            solutions_per_page: PerPage::Six,
            first_number: 1,
            font: Font::default(),
            style: Style::default(),
            title_page: None,
            contents: false,
            dividers: false,
            page_references: false,
            labels: Labels::default(),
            entries: Vec::new(),
        }
    }

    /// Width and height in points.
    pub(super) fn page_size(&self) -> (f32, f32) {
        self.trim_size.unwrap_or(self.paper.into()).points()
    }
}

/// What a title page has besides the title. Each text may be empty, or have several lines.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct TitlePage {
    /// Under the title.
    pub subtitle: String,
    /// At the foot of the page.
    pub author: String,
    /// The small print on the back of the page, such as the copyright and the ISBN.
    pub imprint: String,
}

/// The words that a book adds to its entries. The default is English.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Labels {
    /// The name of the puzzles before the first section.
    pub puzzles: String,
    /// The name of the last part.
    pub solutions: String,
    /// The heading of the table of contents.
    pub contents: String,
    /// Under a puzzle; `{page}` is the page of its solution.
    pub solution_page: String,
    /// Under a solution; `{page}` is the page of its puzzle.
    pub puzzle_page: String,
    /// In the key to an exercise's answer: a candidate that carries the pattern.
    pub pattern: String,
    /// A candidate that supports it.
    pub support: String,
    /// A candidate that it removes.
    pub removed: String,
    /// The digit that it places.
    pub placed: String,
}

impl Default for Labels {
    fn default() -> Self {
        Self {
            puzzles: "Puzzles".into(),
            solutions: "Solutions".into(),
            contents: "Contents".into(),
            solution_page: "Solution on page {page}".into(),
            puzzle_page: "Puzzle on page {page}".into(),
            pattern: "pattern".into(),
            support: "supports it".into(),
            removed: "removed".into(),
            placed: "placed".into(),
        }
    }
}

/// An office paper size. A [`TrimSize`] is any size.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Paper {
    /// 210 by 297 mm.
    A4,
    /// 8.5 by 11 inches.
    Letter,
}

/// How many grids share a page. On a page wider than it is high, rows and columns change places.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum PerPage {
    /// One, as wide as the page.
    One,
    /// Two, one above the other.
    Two,
    /// Two rows of two.
    Four,
    /// Three rows of two.
    Six,
    /// Three rows of three.
    Nine,
    /// Four rows of three.
    Twelve,
}

impl PerPage {
    pub(super) const ALL: [Self; 6] =
        [Self::One, Self::Two, Self::Four, Self::Six, Self::Nine, Self::Twelve];

    /// Columns and rows.
    pub(super) fn arrangement(self) -> (usize, usize) {
        match self {
            Self::One => (1, 1),
            Self::Two => (1, 2),
            Self::Four => (2, 2),
            Self::Six => (2, 3),
            Self::Nine => (3, 3),
            Self::Twelve => (3, 4),
        }
    }

    /// The number of grids.
    pub fn count(self) -> usize {
        let (columns, rows) = self.arrangement();
        columns * rows
    }
}

impl FromStr for PerPage {
    type Err = BookError;

    fn from_str(text: &str) -> Result<Self, BookError> {
        let found = Self::ALL.into_iter().find(|each| text.trim().parse() == Ok(each.count()));
        found.ok_or_else(|| BookError::bad_value(text, "1, 2, 4, 6, 9 or 12"))
    }
}
