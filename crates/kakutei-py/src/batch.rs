//! The puzzles of a call, as Python hands them over.

use std::borrow::Cow;

use kakutei_core::Puzzle;
use kakutei_formats::{faulty_text, parse_field};
use pyo3::prelude::*;
use pyo3::types::PyString;

use crate::packed::Packed;

/// The fields of `kakutei._batch.Batch`.
#[derive(FromPyObject)]
pub struct Batch<'py> {
    puzzles: Vec<Bound<'py, PyAny>>,
    /// In place of `puzzles`.
    packed: Option<Packed<'py>>,
    among_nines: bool,
    /// Empty, or for each puzzle the solution that came with it, or `None`.
    solutions: Vec<Option<Bound<'py, PyAny>>>,
}

/// A batch that can be read without the GIL.
pub struct Texts<'a> {
    puzzles: Vec<Text<'a>>,
    among_nines: bool,
    solutions: Vec<Option<Text<'a>>>,
}

enum Text<'a> {
    Unread(Cow<'a, str>),
    Faulty(Box<Unreadable>),
}

/// A value that is no puzzle. In Python it is the pair `(text, reason)`.
#[derive(Clone)]
pub struct Unreadable {
    pub text: String,
    pub reason: String,
}

impl Batch<'_> {
    pub fn texts(&self) -> PyResult<Texts<'_>> {
        let solutions = self.solutions.iter().map(|value| value.as_ref().map(Text::of).transpose());
        Ok(Texts {
            puzzles: match &self.packed {
                Some(packed) => packed.strings().map(Text::Unread).collect(),
                None => self.puzzles.iter().map(Text::of).collect::<PyResult<_>>()?,
            },
            among_nines: self.among_nines,
            solutions: solutions.collect::<PyResult<_>>()?,
        })
    }
}

impl Texts<'_> {
    pub fn len(&self) -> usize {
        self.puzzles.len()
    }

    pub fn has_solutions(&self) -> bool {
        !self.solutions.is_empty()
    }

    pub fn puzzle(&self, row: usize) -> Result<Puzzle, Unreadable> {
        self.puzzles[row].parse(self.among_nines)
    }

    pub fn solution(&self, row: usize) -> Option<Result<Puzzle, Unreadable>> {
        Some(self.solutions.get(row)?.as_ref()?.parse(false))
    }
}

impl<'a> Text<'a> {
    fn of(value: &'a Bound<'_, PyAny>) -> PyResult<Self> {
        Ok(match value.cast::<PyString>() {
            Ok(text) => Self::Unread(text.to_string_lossy()),
            Err(_) => {
                let (text, reason) = value.extract()?;
                Self::Faulty(Box::new(Unreadable { text, reason }))
            }
        })
    }

    fn parse(&self, among_nines: bool) -> Result<Puzzle, Unreadable> {
        match self {
            Self::Unread(text) => parse_field(text, among_nines).map_err(|fault| Unreadable {
                text: faulty_text(text).into_owned(),
                reason: fault.to_string(),
            }),
            Self::Faulty(unreadable) => Err((**unreadable).clone()),
        }
    }
}
