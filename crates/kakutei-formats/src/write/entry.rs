//! One puzzle of a book, and where a book's puzzles come from.

use kakutei_core::Puzzle;

use super::{BookError, Exercise};

/// One puzzle of a book.
#[derive(Clone, Debug)]
pub struct Entry {
    pub(super) puzzle: Puzzle,
    pub(super) solution: Option<Puzzle>,
    pub(super) exercise: Option<Box<Exercise>>,
    pub(super) heading: Option<String>,
    pub(super) grade: String,
    pub(super) solution_caption: Option<String>,
    pub(super) section: String,
}

impl Entry {
    /// A puzzle with no grade and no solution.
    pub fn new(puzzle: Puzzle) -> Self {
        Self {
            puzzle,
            solution: None,
            exercise: None,
            heading: None,
            grade: String::new(),
            solution_caption: None,
            section: String::new(),
        }
    }

    /// The puzzle.
    pub fn puzzle(&self) -> &Puzzle {
        &self.puzzle
    }

    /// Prints this solution at the back.
    pub fn with_solution(self, solution: Puzzle) -> Self {
        Self { solution: Some(solution), ..self }
    }

    /// Prints this grade, or any other caption, above the puzzle on the right.
    pub fn with_grade(self, grade: impl Into<String>) -> Self {
        Self { grade: grade.into(), ..self }
    }

    /// Prints this above the solution, in place of the grade.
    pub fn with_solution_caption(self, caption: impl Into<String>) -> Self {
        Self { solution_caption: Some(caption.into()), ..self }
    }

    /// Prints this above the puzzle and its solution, in place of `No.` and its number.
    pub fn with_heading(self, heading: impl Into<String>) -> Self {
        Self { heading: Some(heading.into()), ..self }
    }

    /// Starts a section on a new page, unless the name is empty or that of the section under way.
    pub fn with_section(self, name: impl Into<String>) -> Self {
        Self { section: name.into(), ..self }
    }

    /// Prints this position in place of the puzzle, and its answer in place of the solution.
    pub fn with_exercise(self, exercise: Exercise) -> Self {
        Self { exercise: Some(exercise.into()), ..self }
    }

    pub(super) fn heading(&self, number: u64) -> String {
        self.heading.clone().unwrap_or_else(|| format!("No. {number}"))
    }
}

/// Which of an entry's two grids is meant.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Face {
    Puzzle,
    Solution,
}

/// The entries of a book too large to hold in memory. A book goes through them several times.
pub trait Entries {
    /// What reading an entry or writing a page can fail with.
    type Error: From<BookError>;

    /// Shows `visit` every entry in order. A [`BookError`] from it concerns that entry.
    fn each(
        &mut self,
        visit: &mut dyn FnMut(&Entry) -> Result<(), Self::Error>,
    ) -> Result<(), Self::Error>;
}

impl Entries for &[Entry] {
    type Error = BookError;

    fn each(
        &mut self,
        visit: &mut dyn FnMut(&Entry) -> Result<(), BookError>,
    ) -> Result<(), BookError> {
        self.iter().try_for_each(visit)
    }
}
