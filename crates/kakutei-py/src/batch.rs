//! The puzzles of a call, as Python hands them over.

use std::ops::Range;
use std::sync::Arc;

use kakutei::Input;
use kakutei::formats::{Boxes, faulty_text, parse_field};
use kakutei::internal::{CHUNK_RECORDS, Parsed, Records, Source, Unreadable};
use pyo3::prelude::*;
use pyo3::pybacked::PyBackedStr;
use pyo3::types::PyString;

use crate::packed::Packed;

/// The fields of `kakutei._batch.Batch`, which can be read without the GIL.
#[derive(FromPyObject)]
pub struct Batch {
    #[pyo3(from_py_with = texts)]
    puzzles: Vec<Text>,
    /// In place of `puzzles`.
    packed: Option<Packed>,
    among_nines: bool,
    /// Empty, or for each puzzle the solution that came with it.
    #[pyo3(from_py_with = texts)]
    solutions: Vec<Text>,
    /// Empty, or each puzzle's line in its source.
    lines: Vec<u64>,
    /// The inputs that shape the report, and the place of this batch's among them.
    sources: Vec<SourceFields>,
    pub source: usize,
}

/// A name, the columns, and the places of the puzzle and the solution among these.
type SourceFields = (String, Vec<String>, Option<usize>, Option<usize>);

enum Text {
    Absent,
    Unread(PyBackedStr),
    /// A string that is not valid Unicode.
    Mended(Box<str>),
    /// In Python, the pair `(text, reason)`.
    Faulty(Box<Unreadable>),
}

fn texts(values: &Bound<'_, PyAny>) -> PyResult<Vec<Text>> {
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

fn parse(text: &str, among_nines: bool) -> Parsed {
    parse_field(text, among_nines).map_err(|fault| unreadable(&faulty_text(text), fault))
}

impl Text {
    fn parse(&self, among_nines: bool) -> Option<Parsed> {
        match self {
            Self::Absent => None,
            Self::Unread(text) => Some(parse(text, among_nines)),
            Self::Mended(text) => Some(parse(text, among_nines)),
            Self::Faulty(unreadable) => Some(Err(unreadable.clone())),
        }
    }
}

impl Batch {
    pub fn len(&self) -> usize {
        self.packed.as_ref().map_or(self.puzzles.len(), Packed::len)
    }

    /// The caller keeps its `Arc`, so that Python's objects are released with the GIL held.
    pub fn input(self: &Arc<Self>, boxes: Boxes) -> Input {
        let source = |(name, columns, puzzle_column, solution_column): SourceFields| {
            Arc::new(Source {
                name,
                columns,
                puzzle_column,
                solution_column,
                total_bytes: None,
                boxes,
            })
        };
        let chunks = (0..self.len()).step_by(CHUNK_RECORDS).map(|start| {
            let rows = start..self.len().min(start + CHUNK_RECORDS);
            (
                self.source,
                Box::new(Rows { batch: Arc::clone(self), rows, boxes }) as Box<dyn Records>,
            )
        });
        Input::from_records(self.sources.iter().cloned().map(source).collect(), chunks)
    }
}

struct Rows {
    batch: Arc<Batch>,
    rows: Range<usize>,
    boxes: Boxes,
}

impl Records for Rows {
    fn count(&self) -> usize {
        self.rows.len()
    }

    fn puzzle(&self, index: usize) -> Parsed {
        let (Batch { puzzles, packed, among_nines, .. }, row) =
            (&*self.batch, self.rows.start + index);
        let parsed = match packed {
            Some(packed) => parse(&packed.get(row), *among_nines),
            None => puzzles[row].parse(*among_nines).unwrap_or_else(|| parse("", *among_nines)),
        };
        parsed.map(|puzzle| self.boxes.orient(puzzle))
    }

    fn solution(&self, index: usize) -> Option<Parsed> {
        let parsed = self.batch.solutions.get(self.rows.start + index)?.parse(false)?;
        Some(parsed.map(|solution| self.boxes.orient(solution)))
    }

    fn line(&self, index: usize) -> u64 {
        self.batch.lines.get(self.rows.start + index).copied().unwrap_or(0)
    }
}
