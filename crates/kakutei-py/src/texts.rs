//! Puzzles that Python holds as an object each.

use kakutei::formats::{Boxes, faulty_text, parse_field};
use kakutei::internal::{Parsed, Records, Unreadable};
use pyo3::prelude::*;
use pyo3::pybacked::PyBackedStr;
use pyo3::types::PyString;

/// The fields of `kakutei._cells.Texts`, which can be read without the GIL.
#[derive(FromPyObject)]
pub struct Texts {
    #[pyo3(from_py_with = texts)]
    puzzles: Vec<Text>,
    among_nines: bool,
    /// Empty, or for each puzzle the solution that came with it.
    #[pyo3(from_py_with = texts)]
    solutions: Vec<Text>,
    /// Empty, or each puzzle's line in its source.
    lines: Vec<u64>,
    /// The source's own columns.
    fields: Vec<Vec<Option<PyBackedStr>>>,
    pub source: usize,
}

pub enum Text {
    Absent,
    Unread(PyBackedStr),
    /// A string that is not valid Unicode.
    Mended(Box<str>),
    /// In Python, the pair `(text, reason)`.
    Faulty(Box<Unreadable>),
}

pub fn texts(values: &Bound<'_, PyAny>) -> PyResult<Vec<Text>> {
    let text = |value: Bound<'_, PyAny>| match value.cast::<PyString>() {
        Ok(text) => Ok(text
            .extract()
            .map_or_else(|_| Text::Mended(text.to_string_lossy().into()), Text::Unread)),
        Err(_) if value.is_none() => Ok(Text::Absent),
        Err(_) => value
            .extract()
            .map(|(text, reason): (String, String)| Text::Faulty(unreadable(&text, reason))),
    };
    values.try_iter()?.map(|value| text(value?)).collect()
}

/// Python shows an empty text as `None`.
pub fn unreadable(text: &str, reason: impl std::fmt::Display) -> Box<Unreadable> {
    Unreadable::new(Some(text).filter(|text| !text.is_empty()), reason)
}

impl Text {
    pub fn get(&self) -> Option<&str> {
        match self {
            Self::Absent => None,
            Self::Unread(text) => Some(text),
            Self::Mended(text) => Some(text),
            Self::Faulty(unreadable) => unreadable.text.as_deref(),
        }
    }

    fn parse(&self, among_nines: bool, boxes: Boxes) -> Parsed {
        if let Self::Faulty(unreadable) = self {
            return Err(unreadable.clone());
        }
        let text = self.get().unwrap_or("");
        let read = parse_field(text, among_nines).map(|grid| boxes.orient(grid));
        read.map_err(|fault| unreadable(&faulty_text(text), fault))
    }
}

pub struct TextRecords(pub Texts, pub Boxes);

impl Records for TextRecords {
    fn count(&self) -> usize {
        self.0.puzzles.len()
    }

    fn puzzle(&self, index: usize) -> Parsed {
        self.0.puzzles[index].parse(self.0.among_nines, self.1)
    }

    fn solution(&self, index: usize) -> Option<Parsed> {
        let text = self.0.solutions.get(index).filter(|text| !matches!(text, Text::Absent))?;
        Some(text.parse(false, self.1))
    }

    fn line(&self, index: usize) -> u64 {
        self.0.lines.get(index).copied().unwrap_or(index as u64 + 1)
    }

    fn field(&self, index: usize, column: usize) -> Option<&str> {
        self.0.fields.get(column)?.get(index)?.as_deref()
    }
}
