//! Runs of records, cut by one thread and parsed by others.

use std::ops::Range;

use kakutei_core::Puzzle;

use super::Fault;

/// Reads one puzzle in any notation: a line, a drawn grid, separated numbers or pencil marks.
pub fn parse_puzzle(text: &str) -> Result<Puzzle, Fault> {
    text.trim().parse::<Puzzle>().map_err(|error| Fault(error.to_string().into()))
}

/// Consecutive records of one input, never none. It is `Send` and `Sync`, and its records can be
/// taken in any order, so several threads can share one.
///
/// Where chunks end depends on how the bytes arrive; the records do not.
#[derive(Clone, Debug, Default)]
pub struct Chunk {
    pub(crate) text: String,
    pub(crate) entries: Vec<(u64, Range<usize>)>,
    pub(crate) first_record: u64,
    pub(crate) bytes_read: u64,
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
}

/// One puzzle of an input, or what stands in its place. Each method parses when it is called.
#[derive(Clone, Copy, Debug)]
pub struct Record<'a> {
    chunk: &'a Chunk,
    index: usize,
}

impl<'a> Record<'a> {
    /// The line on which the record starts, from 1.
    #[inline]
    pub fn line(self) -> u64 {
        self.chunk.entries[self.index].0
    }

    /// The place among the records of its input, from 0.
    #[inline]
    pub fn number(self) -> u64 {
        self.chunk.first_record + self.index as u64
    }

    /// The puzzle. Its clues may still clash.
    #[inline]
    pub fn puzzle(self) -> Result<Puzzle, Fault> {
        parse_puzzle(self.text())
    }

    /// The puzzle's text, to show where there is no puzzle. Reading it again gives a fault again.
    #[inline]
    pub fn text(self) -> &'a str {
        &self.chunk.text[self.chunk.entries[self.index].1.clone()]
    }

    /// The solution that came with the puzzle, unchecked: it may be incomplete or of another size.
    #[inline]
    pub fn solution(self) -> Option<Result<Puzzle, Fault>> {
        None
    }

    /// The record's own text, one field for each of [`Reader::columns`](crate::Reader::columns).
    #[inline]
    pub fn fields(self) -> impl ExactSizeIterator<Item = &'a str> + Clone {
        std::iter::empty()
    }
}
