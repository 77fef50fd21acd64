//! Records in chunks, whether they come from a file or from memory.

use std::fmt;
use std::ops::AddAssign;
use std::sync::Arc;

use kakutei_core::Puzzle;
use kakutei_formats::{Boxes, Fault, Reader};
use serde::{Deserialize, Serialize};

/// What is known of an input before its records are read.
#[derive(Clone, Debug, Default)]
#[doc(hidden)]
pub struct Source {
    /// What messages call it. Puzzles in memory have no name, and their rows tell no line.
    pub name: String,
    pub columns: Vec<String>,
    pub puzzle_column: Option<usize>,
    pub solution_column: Option<usize>,
    pub total_bytes: Option<u64>,
    /// Its 6x6 grids come turned for the engines, and rows turn them back.
    pub boxes: Boxes,
    /// The columns that are not passed through.
    pub hidden: Vec<usize>,
    /// Empty, or for each column the type that it is to keep.
    #[cfg(feature = "arrow")]
    pub types: Vec<Option<arrow_schema::FieldRef>>,
}

impl From<&Reader> for Source {
    fn from(reader: &Reader) -> Self {
        Self {
            name: reader.name().to_owned(),
            columns: reader.columns().to_owned(),
            puzzle_column: reader.puzzle_column(),
            solution_column: reader.solution_column(),
            total_bytes: reader.total_bytes(),
            boxes: reader.boxes(),
            hidden: Vec::new(),
            #[cfg(feature = "arrow")]
            types: reader.column_types().to_owned(),
        }
    }
}

/// What stands in the place of a puzzle, and why it is none.
#[derive(Clone, Debug)]
#[doc(hidden)]
pub struct Unreadable {
    pub text: Option<String>,
    pub reason: String,
}

/// A puzzle, whose clues may still clash.
pub type Parsed = Result<Puzzle, Box<Unreadable>>;

impl Unreadable {
    #[cold]
    pub fn new(text: Option<&str>, reason: impl fmt::Display) -> Box<Self> {
        Box::new(Self { text: text.map(str::to_owned), reason: reason.to_string() })
    }
}

/// Consecutive records, which any thread may parse.
#[doc(hidden)]
pub trait Records: Send + Sync {
    fn count(&self) -> usize;

    fn puzzle(&self, index: usize) -> Parsed;

    /// The solution that came with the puzzle, unchecked.
    fn solution(&self, _index: usize) -> Option<Parsed> {
        None
    }

    fn line(&self, _index: usize) -> u64 {
        0
    }

    /// The puzzle as the input has it.
    fn text(&self, _index: usize) -> &str {
        ""
    }

    /// The record's text in one of its [source's columns](Source::columns).
    fn field(&self, _index: usize, _column: usize) -> Option<&str> {
        None
    }

    /// The record's batch and its row there, if the columns have types.
    #[cfg(feature = "arrow")]
    fn stored(&self, _index: usize) -> Option<(&Arc<arrow_array::RecordBatch>, usize)> {
        None
    }
}

impl Records for Vec<Puzzle> {
    fn count(&self) -> usize {
        self.len()
    }

    fn puzzle(&self, index: usize) -> Parsed {
        Ok(self[index].clone())
    }
}

impl Records for Vec<Parsed> {
    fn count(&self) -> usize {
        self.len()
    }

    fn puzzle(&self, index: usize) -> Parsed {
        self[index].clone()
    }
}

impl Records for kakutei_formats::Chunk {
    fn count(&self) -> usize {
        self.len()
    }

    fn puzzle(&self, index: usize) -> Parsed {
        let record = self.record(index);
        record.puzzle().map_err(|fault| {
            let text = Some(record.text());
            // A null stays one.
            #[cfg(feature = "arrow")]
            let text = text.filter(|text| !text.is_empty() || self.batch().is_none());
            Unreadable::new(text, fault)
        })
    }

    fn solution(&self, index: usize) -> Option<Parsed> {
        Some(self.record(index).solution()?.map_err(|fault: Fault| Unreadable::new(None, fault)))
    }

    fn line(&self, index: usize) -> u64 {
        self.record(index).line()
    }

    fn text(&self, index: usize) -> &str {
        self.record(index).text()
    }

    fn field(&self, index: usize, column: usize) -> Option<&str> {
        self.record(index).field(column)
    }

    #[cfg(feature = "arrow")]
    fn stored(&self, index: usize) -> Option<(&Arc<arrow_array::RecordBatch>, usize)> {
        Some((self.batch()?, index))
    }
}

/// Some records, and their place among all the inputs.
#[doc(hidden)]
pub struct Chunk {
    pub records: Box<dyn Records>,
    pub source: Arc<Source>,
    /// The place of the source among the inputs.
    pub source_index: usize,
    /// The records of all inputs that came before it.
    pub first_record: u64,
    /// The bytes of all inputs that were read before it, and the mean for each record.
    pub(crate) bytes: (u64, u64),
}

impl Chunk {
    pub fn count(&self) -> usize {
        self.records.count()
    }

    /// The records of all inputs up to its end.
    pub fn end(&self) -> u64 {
        self.first_record + self.count() as u64
    }

    #[inline]
    pub fn record(&self, index: usize) -> Record<'_> {
        Record { chunk: self, index }
    }

    pub fn iter(&self) -> impl Iterator<Item = Record<'_>> {
        (0..self.count()).map(|index| self.record(index))
    }
}

/// One puzzle of an input, or what stands in its place. Each method parses when it is called.
#[derive(Clone, Copy)]
#[doc(hidden)]
pub struct Record<'a> {
    pub chunk: &'a Chunk,
    pub index: usize,
}

impl<'a> Record<'a> {
    /// Its place among the records of all inputs, from 0.
    #[inline]
    pub fn position(self) -> u64 {
        self.chunk.first_record + self.index as u64
    }

    #[inline]
    pub fn puzzle(self) -> Parsed {
        self.chunk.records.puzzle(self.index)
    }

    #[inline]
    pub fn solution(self) -> Option<Parsed> {
        self.chunk.records.solution(self.index)
    }

    pub fn line(self) -> u64 {
        self.chunk.records.line(self.index)
    }

    #[inline]
    pub fn field(self, column: usize) -> Option<&'a str> {
        self.chunk.records.field(self.index, column)
    }

    /// Its text in each of its source's columns.
    pub fn fields(self) -> impl Iterator<Item = &'a str> {
        (0..self.chunk.source.columns.len()).map(move |column| self.field(column).unwrap_or(""))
    }

    /// "FILE: line N", for messages.
    pub fn origin(self) -> String {
        format!("{}: line {}", self.chunk.source.name, self.line())
    }

    /// Roughly the bytes of all inputs up to its end.
    #[inline]
    pub fn bytes_through(self) -> u64 {
        let (before, each) = self.chunk.bytes;
        before + each * (self.index as u64 + 1)
    }

    pub fn fingerprint(self) -> Fingerprint {
        let mut hasher = crc32fast::Hasher::new();
        hasher.update(&self.line().to_le_bytes());
        let texts = self.fields().chain([self.chunk.records.text(self.index)]);
        texts.for_each(|text| hasher.update(text.as_bytes()));
        Fingerprint(u64::from(hasher.finalize()).wrapping_mul(2 * self.position() + 1))
    }
}

/// Tells some records, in their places, from any others. Fingerprints add up, so that of a whole
/// input depends neither on its chunks nor on the order in which they are done.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Fingerprint(u64);

impl AddAssign for Fingerprint {
    fn add_assign(&mut self, other: Self) {
        self.0 = self.0.wrapping_add(other.0);
    }
}

impl fmt::Display for Fingerprint {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:016x}", self.0)
    }
}
