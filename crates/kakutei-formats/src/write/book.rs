//! What goes into a book.

use kakutei_core::Puzzle;

use super::{Font, layout, pdf, svg};

/// Numbered puzzles, followed by the solutions of those that have one.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Book {
    /// The heading of every page.
    pub title: String,
    /// The size of the pages.
    pub paper: Paper,
    /// How many puzzles share a page.
    pub per_page: PerPage,
    /// How many solutions share a page.
    pub solutions_per_page: PerPage,
    /// The number printed above the first puzzle.
    pub first_number: u32,
    /// The font of all text.
    pub font: Font,
    /// The puzzles, in order.
    pub entries: Vec<Entry>,
}

impl Book {
    /// An empty A4 book in Helvetica, with four puzzles or six solutions a page.
    pub fn new(title: impl Into<String>) -> Self {
        Self {
            title: title.into(),
            paper: Paper::A4,
            per_page: PerPage::Four,
            solutions_per_page: PerPage::Six,
            first_number: 1,
            font: Font::default(),
            entries: Vec::new(),
        }
    }

    /// The number of pages, solutions included.
    pub fn page_count(&self) -> usize {
        let solutions = self.entries.iter().filter(|entry| entry.solution.is_some()).count();
        self.puzzle_pages() + solutions.div_ceil(self.solutions_per_page.count())
    }

    pub(super) fn puzzle_pages(&self) -> usize {
        self.entries.len().div_ceil(self.per_page.count())
    }

    /// The book as a PDF file. The same book always gives the same bytes.
    pub fn to_pdf(&self) -> Result<Vec<u8>, BookError> {
        self.font.check(&self.title)?;
        pdf::write(self, layout::pages(self)?)
    }

    /// The book as one SVG image, its pages one below the other.
    ///
    /// The viewer supplies the fonts, so the title may be in any script.
    pub fn to_svg(&self) -> Result<String, BookError> {
        Ok(svg::write(self, layout::pages(self)?))
    }
}

/// One puzzle of a book.
#[derive(Clone, Debug)]
pub struct Entry {
    pub(super) puzzle: Puzzle,
    pub(super) solution: Option<Puzzle>,
    pub(super) grade: String,
}

impl Entry {
    /// A puzzle with no grade and no solution.
    pub fn new(puzzle: Puzzle) -> Self {
        Self { puzzle, solution: None, grade: String::new() }
    }

    /// The puzzle.
    pub fn puzzle(&self) -> &Puzzle {
        &self.puzzle
    }

    /// Prints this solution at the back.
    pub fn with_solution(self, solution: Puzzle) -> Self {
        Self { solution: Some(solution), ..self }
    }

    /// Prints this word above the puzzle.
    pub fn with_grade(self, grade: impl Into<String>) -> Self {
        Self { grade: grade.into(), ..self }
    }
}

/// A page size.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Paper {
    /// 210 by 297 mm.
    A4,
    /// 8.5 by 11 inches.
    Letter,
}

impl Paper {
    /// Width and height in points.
    pub(super) fn points(self) -> (f32, f32) {
        match self {
            Self::A4 => (595.28, 841.89),
            Self::Letter => (612.0, 792.0),
        }
    }
}

/// How many grids share a page.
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
}

impl PerPage {
    /// Columns and rows.
    pub(super) fn arrangement(self) -> (usize, usize) {
        match self {
            Self::One => (1, 1),
            Self::Two => (1, 2),
            Self::Four => (2, 2),
            Self::Six => (2, 3),
        }
    }

    pub(super) fn count(self) -> usize {
        let (columns, rows) = self.arrangement();
        columns * rows
    }
}

/// Why a book cannot be written.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum BookError {
    /// There is no puzzle.
    #[error("there is no puzzle to print")]
    Empty,
    /// The title does not fit in the heading, even in small type.
    #[error("the title is too long for the top of the page")]
    TitleTooLong,
    /// A text holds a tab, a line break or the like.
    #[error("{text:?} holds the control character U+{:04X}, which cannot be printed", *character as u32)]
    ControlCharacter {
        /// The whole text.
        text: String,
        /// Its first control character.
        character: char,
    },
    /// The font has no shape for a character.
    #[error("the font {font} cannot draw `{character}` (U+{:04X}) in {text:?}", *character as u32)]
    MissingGlyph {
        /// The font's name.
        font: String,
        /// The whole text.
        text: String,
        /// Its first missing character.
        character: char,
    },
    /// A character has to be joined to, stacked on or reordered with its neighbours.
    #[error(
        "`{character}` (U+{:04X}) in {text:?} must be joined, stacked or written right to left, \
         which the PDF writer does not do",
        *character as u32
    )]
    NeedsShaping {
        /// The whole text.
        text: String,
        /// Its first such character.
        character: char,
    },
    /// A font file is damaged, of another kind, or may not be embedded.
    #[error("the font cannot be used: {0}")]
    BadFont(String),
}
