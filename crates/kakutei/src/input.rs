//! The inputs of a run, read one after another as a single stream of records.

use std::collections::VecDeque;
use std::fmt;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use kakutei_core::Puzzle;
use kakutei_formats::{ReadError, ReadOptions, Reader};

use crate::Error;
use crate::record::{Chunk, Records, Source};

/// As many records as a reader puts in a chunk: enough to fill the solver's lanes.
pub const CHUNK_RECORDS: usize = 1024;

/// The puzzles of a [`Run`](crate::Run): files, a [`Reader`] of any stream, or puzzles in memory.
///
/// ```
/// use kakutei::{Input, Puzzle, ReadOptions, Reader};
///
/// let stream = Input::from(Reader::new("a list", &b"1.....2..3.....4\n"[..], &ReadOptions::default())?);
/// let in_memory: Input = ["1.....2..3.....4".parse::<Puzzle>()?].into_iter().collect();
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Default)]
pub struct Input {
    sources: Vec<Arc<Source>>,
    /// What is left to read, each with the index of its source.
    parts: VecDeque<(usize, Part)>,
    records: u64,
    /// The bytes read before the present source, and up to now.
    bytes: (u64, u64),
    notes: Vec<String>,
}

enum Part {
    Open(Box<Reader>),
    Closed(PathBuf, Box<ReadOptions>),
    Memory(Box<dyn Records>),
}

impl Input {
    /// Files in any format. The start of each is read now, so that an unreadable one fails at once.
    pub fn open(
        paths: impl IntoIterator<Item: AsRef<Path>>,
        options: &ReadOptions,
    ) -> Result<Self, Error> {
        Self::open_with(paths, options, |path, options| Reader::open(path, options))
    }

    /// Like [`open`](Self::open), with another way from a name to a reader.
    #[doc(hidden)]
    pub fn open_with(
        names: impl IntoIterator<Item: AsRef<Path>>,
        options: &ReadOptions,
        open: fn(&Path, &ReadOptions) -> Result<Reader, ReadError>,
    ) -> Result<Self, Error> {
        let mut input = Self::default();
        for (index, name) in names.into_iter().enumerate() {
            let reader = open(name.as_ref(), options)?;
            let (first, is_file) = (input.sources.len(), reader.total_bytes().is_some());
            let tables = tables(reader, first);
            input.sources.extend(tables.iter().map(|(_, table)| Arc::new(Source::from(table))));
            // Files wait closed: there may be thousands.
            if is_file && index > 0 {
                input
                    .parts
                    .push_back((first, Part::Closed(name.as_ref().into(), options.clone().into())));
            } else {
                input
                    .parts
                    .extend(tables.into_iter().map(|(at, table)| (at, Part::Open(table.into()))));
            }
        }
        Ok(input)
    }

    /// Records in memory in chunks, each with the place of its source. All the sources shape the columns.
    #[doc(hidden)]
    pub fn from_records(
        sources: Vec<Arc<Source>>,
        chunks: impl Iterator<Item = (usize, Box<dyn Records>)>,
    ) -> Self {
        let parts = chunks.map(|(source, records)| (source, Part::Memory(records))).collect();
        Self { sources, parts, ..Self::default() }
    }

    /// A record in memory for each item.
    #[doc(hidden)]
    pub fn from_items<T: 'static>(source: Source, mut items: impl Iterator<Item = T>) -> Self
    where
        Vec<T>: Records,
    {
        let chunks = std::iter::from_fn(|| {
            let chunk = Vec::from_iter(items.by_ref().take(CHUNK_RECORDS));
            (!chunk.is_empty()).then(|| (0, Box::new(chunk) as Box<dyn Records>))
        });
        Self::from_records(vec![Arc::new(source)], chunks)
    }

    #[doc(hidden)]
    pub fn sources(&self) -> &[Arc<Source>] {
        &self.sources
    }

    #[doc(hidden)]
    pub fn sources_mut(&mut self) -> impl Iterator<Item = &mut Source> {
        self.sources.iter_mut().map(Arc::make_mut)
    }

    /// The size of all the inputs, if each is a file.
    pub fn total_bytes(&self) -> Option<u64> {
        self.sources.iter().map(|source| source.total_bytes).sum()
    }

    /// What was guessed or passed over in the finished inputs.
    #[doc(hidden)]
    pub fn notes(&self) -> &[String] {
        &self.notes
    }

    /// Keeps the notes of the input that these records were chosen from.
    pub(crate) fn with_notes(self, notes: Vec<String>) -> Self {
        Self { notes, ..self }
    }

    /// The records that are left.
    #[doc(hidden)]
    pub fn chunks(&mut self) -> impl Iterator<Item = Result<Chunk, Error>> + Send {
        std::iter::from_fn(|| self.read().transpose())
    }

    fn read(&mut self) -> Result<Option<Chunk>, Error> {
        while let Some((index, part)) = self.parts.pop_front() {
            let mut reader = match part {
                Part::Open(reader) => reader,
                Part::Closed(path, options) => {
                    let tables = tables(Reader::open(&path, &options)?, index);
                    let is_known = |(at, table): &(usize, Reader)| {
                        self.sources.get(*at).is_some_and(|known| known.columns == table.columns())
                    };
                    if !tables.iter().all(is_known) {
                        return Err(Error::other(&format!(
                            "{} has changed during the run",
                            path.display()
                        )));
                    }
                    for (at, table) in tables.into_iter().rev() {
                        self.parts.push_front((at, Part::Open(table.into())));
                    }
                    continue;
                }
                Part::Memory(records) => return Ok(Some(self.place(records, index, 0))),
            };
            if let Some(records) = reader.next().transpose()? {
                self.parts.push_front((index, Part::Open(reader)));
                let bytes_read = records.bytes_read();
                return Ok(Some(self.place(Box::new(records), index, bytes_read)));
            }
            self.notes.extend(reader.notes());
            self.bytes.0 = self.bytes.1;
        }
        Ok(None)
    }

    fn place(&mut self, records: Box<dyn Records>, source_index: usize, bytes_read: u64) -> Chunk {
        let source = Arc::clone(&self.sources[source_index]);
        let (before, with) = (self.bytes.1, self.bytes.0 + bytes_read);
        let bytes = (before, with.saturating_sub(before) / records.count().max(1) as u64);
        let chunk = Chunk { records, source, source_index, first_record: self.records, bytes };
        (self.records, self.bytes.1) = (chunk.end(), with);
        chunk
    }
}

/// The sheets or arrays of one file, which are sources of their own, numbered from `first`.
fn tables(mut reader: Reader, first: usize) -> Vec<(usize, Reader)> {
    let others = reader.take_other_tables();
    (first..).zip([reader].into_iter().chain(others)).collect()
}

impl From<Reader> for Input {
    fn from(reader: Reader) -> Self {
        let tables = tables(reader, 0);
        let sources = tables.iter().map(|(_, table)| Arc::new(Source::from(table))).collect();
        let parts = tables.into_iter().map(|(at, table)| (at, Part::Open(table.into()))).collect();
        Self { sources, parts, ..Self::default() }
    }
}

impl FromIterator<Puzzle> for Input {
    fn from_iter<I: IntoIterator<Item = Puzzle>>(puzzles: I) -> Self {
        Self::from_items(Source::default(), puzzles.into_iter())
    }
}

impl fmt::Debug for Input {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Input").field("sources", &self.sources).finish_non_exhaustive()
    }
}
