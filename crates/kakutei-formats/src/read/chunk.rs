//! Runs of records, cut by one thread and parsed by others.

use std::ops::Range;

use kakutei_core::Puzzle;

use super::Fault;
use super::notation::cells;
use super::parse::{lost_zeros, parse_unusual};
use crate::Boxes;

/// Consecutive records of one input, never none. It is `Send` and `Sync`, and its records can be
/// taken in any order, so several threads can share one.
///
/// Where chunks end depends on how the bytes arrive; the records do not.
#[derive(Clone, Debug, Default)]
pub struct Chunk {
    pub(super) text: String,
    pub(super) entries: Vec<StoredRecord>,
    /// `width` fields for each entry.
    pub(super) fields: Vec<Span>,
    pub(super) width: usize,
    pub(super) first_record: u64,
    pub(super) bytes_read: u64,
    pub(super) boxes: Boxes,
    /// In place of the fields.
    #[cfg(feature = "arrow")]
    pub(super) stored: Option<std::sync::Arc<super::arrow::StoredColumns>>,
}

/// A part of a chunk's text.
pub(super) type Span = Range<u32>;

#[derive(Clone, Debug)]
pub(super) struct StoredRecord {
    pub line: u64,
    pub puzzle: Span,
    /// Empty if there is none.
    pub solution: Span,
    /// A fault that only the text around the puzzle shows.
    pub fault: Option<Fault>,
}

impl Chunk {
    /// The number of records.
    pub fn len(&self) -> usize {
        self.entries.len()
    }

    /// Whether there are no records.
    pub fn is_empty(&self) -> bool {
        self.entries.is_empty()
    }

    /// The number of records of this input that came before the chunk.
    pub fn first_record(&self) -> u64 {
        self.first_record
    }

    /// The bytes taken from the input so far, before decompression: see [`Reader::total_bytes`].
    ///
    /// [`Reader::total_bytes`]: crate::Reader::total_bytes
    pub fn bytes_read(&self) -> u64 {
        self.bytes_read
    }

    /// One record.
    ///
    /// # Panics
    /// If `index` is not below [`len`](Self::len).
    #[inline]
    pub fn record(&self, index: usize) -> Record<'_> {
        assert!(index < self.len());
        Record { chunk: self, index }
    }

    /// The records in order. Skipping one costs nothing.
    #[inline]
    pub fn records(&self) -> impl ExactSizeIterator<Item = Record<'_>> + Clone {
        (0..self.len()).map(|index| self.record(index))
    }

    /// The input's columns with their types, a row for each record, if its format has types.
    #[cfg(feature = "arrow")]
    #[doc(hidden)]
    pub fn batch(&self) -> Option<&std::sync::Arc<arrow_array::RecordBatch>> {
        Some(&self.stored.as_ref()?.batch)
    }

    #[inline]
    pub(super) fn slice(&self, span: &Span) -> &str {
        &self.text[span.start as usize..span.end as usize]
    }

    /// Adds text. The limits keep a chunk far below what 32 bits can address.
    #[inline]
    pub(super) fn store(&mut self, text: &str) -> Span {
        let start = self.text.len() as u32;
        self.text.push_str(text);
        start..self.text.len() as u32
    }
}

/// One puzzle of an input, or what stands in its place. Each method parses when it is called.
#[derive(Clone, Copy, Debug)]
pub struct Record<'a> {
    chunk: &'a Chunk,
    index: usize,
}

impl<'a> Record<'a> {
    /// The line on which the record starts, from 1; in a binary format, its row.
    #[inline]
    pub fn line(self) -> u64 {
        self.entry().line
    }

    /// The place among the records of its input, from 0.
    #[inline]
    pub fn number(self) -> u64 {
        self.chunk.first_record + self.index as u64
    }

    /// The puzzle, [oriented](Boxes::orient) for the engines. Its clues may still clash.
    #[inline]
    pub fn puzzle(self) -> Result<Puzzle, Fault> {
        match &self.entry().fault {
            Some(fault) => Err(fault.clone()),
            None => self.parse(self.text()),
        }
    }

    /// The puzzle's text, to show where there is no puzzle. Reading it again gives a fault again.
    #[inline]
    pub fn text(self) -> &'a str {
        self.chunk.slice(&self.entry().puzzle)
    }

    /// The solution that came with the puzzle, unchecked: it may be incomplete or of another size.
    #[inline]
    pub fn solution(self) -> Option<Result<Puzzle, Fault>> {
        let span = &self.entry().solution;
        (!span.is_empty()).then(|| self.parse(self.chunk.slice(span)))
    }

    /// The record's own text, one field for each of [`Reader::columns`](crate::Reader::columns).
    #[inline]
    pub fn fields(self) -> impl ExactSizeIterator<Item = &'a str> + Clone {
        (0..self.chunk.width).map(move |column| self.field(column).unwrap_or(""))
    }

    /// The record's own text in one column, if the input has that column and it is not null.
    #[inline]
    pub fn field(self, column: usize) -> Option<&'a str> {
        let Self { chunk, index } = self;
        #[cfg(feature = "arrow")]
        if let Some(stored) = &chunk.stored {
            return stored.text(index, column);
        }
        (column < chunk.width).then(|| chunk.slice(&chunk.fields[index * chunk.width + column]))
    }

    #[inline]
    fn entry(self) -> &'a StoredRecord {
        &self.chunk.entries[self.index]
    }

    #[inline]
    fn parse(self, text: &str) -> Result<Puzzle, Fault> {
        cells::plain(text.as_bytes()).map_or_else(|| self.parse_unusual(text), Ok)
    }

    fn parse_unusual(self, text: &str) -> Result<Puzzle, Fault> {
        match parse_unusual(text) {
            Err(fault) if self.chunk.width > 0 => Err(lost_zeros(text).unwrap_or(fault)),
            read => read.map(|grid| self.chunk.boxes.orient(grid)),
        }
    }
}
