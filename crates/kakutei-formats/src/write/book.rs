//! What goes into a book.

use kakutei_core::Puzzle;

use super::Font;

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
