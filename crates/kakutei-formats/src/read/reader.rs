//! One input, from its first bytes to its last chunk.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use super::collector::Collector;
use super::error::{Cause, Failure, printable};
use super::notation::find::resembles_puzzle;
use super::notation::symbols::{fold, is_cell};
use super::source::{Input, Unpacked};
use super::{Chunk, Format, ReadError, ReadOptions, Scanner, detect, parse_puzzle};

/// An iterator over the [`Chunk`]s of one input. It is `Send`, and ends after its first error.
///
/// A chunk holds what has arrived, up to about a thousand records. On a slow pipe the format is
/// known after two bare lines or 32 other records, and the last puzzle waits for the next line,
/// which may be its solution; with [`Format::Lines`] nothing waits.
pub struct Reader {
    pub(super) name: String,
    pub(super) input: Input,
    pub(super) format: Format,
    pub(super) scanner: Box<dyn Scanner>,
    pub(super) collector: Collector,
    options: ReadOptions,
    total_bytes: Option<u64>,
    pub(super) bytes_read: Arc<AtomicU64>,
    /// The further sheets or arrays of the same file.
    pub(super) other_tables: Vec<Self>,
    /// In a sheet, the lines of its text that carry on a row.
    pub(super) continued_lines: Vec<u64>,
    /// How the input ended, once it has. An error comes after the records before it.
    pub(super) end: Option<Result<(), Failure>>,
}

impl Reader {
    /// Opens a file.
    pub fn open(path: impl AsRef<Path>, options: &ReadOptions) -> Result<Self, ReadError> {
        let name = path.as_ref().display().to_string();
        let file =
            File::open(path).map_err(|error| Failure::from(Cause::Io(error)).in_input(&name))?;
        let total_bytes = file.metadata().ok().filter(|m| m.is_file()).map(|m| m.len());
        let seekable = total_bytes.and_then(|_| file.try_clone().ok());
        let mut reader = Self::start(name, Box::new(file), seekable, options)?;
        // The first table stands for the file's bytes.
        reader
            .other_tables
            .iter_mut()
            .for_each(|other| other.total_bytes = total_bytes.and(Some(0)));
        Ok(Self { total_bytes, ..reader })
    }

    /// Reads a stream, such as standard input, up to its first puzzles. `name` is for messages.
    /// Parquet, `.npz` and `.xlsx` are read from their end, so such a stream goes to a temporary file.
    pub fn new(
        name: impl Into<String>,
        input: impl Read + Send + 'static,
        options: &ReadOptions,
    ) -> Result<Self, ReadError> {
        Self::start(name.into(), Box::new(input), None, options)
    }

    /// `file` holds the same bytes, if they can be had in any order.
    pub(super) fn start(
        name: String,
        bytes: Box<dyn Read + Send>,
        file: Option<File>,
        options: &ReadOptions,
    ) -> Result<Self, ReadError> {
        let (bytes_read, named) = (Arc::default(), |it: Failure| it.in_input(&name));
        let counted = Box::new(Counted { bytes, count: Arc::clone(&bytes_read) });
        let bytes = Unpacked::open(counted).map_err(|cause| named(cause.into()))?;
        #[cfg(any(feature = "excel", feature = "numpy", feature = "parquet"))]
        if let Some(container) = super::binary::Container::of(bytes.pending()) {
            return container.open(&name, bytes, file, options);
        }
        let is_stream = file.is_none();
        let mut input = Input::open(bytes, options.encoding).map_err(named)?;
        if let Some(format) = options.format.filter(|format| format.is_binary()) {
            return Err(named(Cause::OtherFormat(format).into()));
        }
        let mut collector = Collector::default();
        let (format, scanner) =
            detect::open(&mut input, options, is_stream, &mut collector).map_err(named)?;
        Ok(Self {
            input,
            bytes_read,
            ..Self::with_scanner(name, format, scanner, collector, options)
        })
    }

    /// A reader whose scanner needs no text.
    pub(super) fn with_scanner(
        name: String,
        format: Format,
        scanner: Box<dyn Scanner>,
        collector: Collector,
        options: &ReadOptions,
    ) -> Self {
        Self {
            name,
            input: Input::default(),
            format,
            scanner,
            collector,
            options: options.clone(),
            total_bytes: None,
            bytes_read: Arc::default(),
            other_tables: Vec::new(),
            continued_lines: Vec::new(),
            end: None,
        }
    }

    /// Reads a command-line argument: the puzzle that it spells, or else the file that it names.
    /// An existing file wins, and `-` is standard input. A damaged puzzle is a faulty record.
    pub fn from_argument(argument: &Path, options: &ReadOptions) -> Result<Self, ReadError> {
        match argument.to_str() {
            Some("-") => Self::new("standard input", io::stdin(), options),
            Some(text) if !argument.exists() && spells_puzzle(text) => {
                let format = (!text.contains('\n')).then_some(Format::Lines);
                let options =
                    options.clone().with_format(format).with_column(None).with_encoding(None);
                Self::new("argument", io::Cursor::new(text.to_owned()), &options)
            }
            _ => Self::open(argument, options),
        }
    }

    /// What messages call this input.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The shape of the boxes for which its 6x6 grids are read.
    pub fn boxes(&self) -> crate::Boxes {
        self.options.boxes
    }

    /// The format, as given or as recognised.
    pub fn format(&self) -> Format {
        self.format
    }

    /// The input's own columns, the puzzle's included, in its order; a table's, or the keys of JSON
    /// objects. Names may repeat. Without a header they are `puzzle`, `solution` and `field3`...
    pub fn columns(&self) -> &[String] {
        &self.collector.columns.names
    }

    /// Which of the columns holds the puzzle.
    pub fn puzzle_column(&self) -> Option<usize> {
        self.collector.columns.puzzle
    }

    /// Which of the columns holds the supplied solution.
    pub fn solution_column(&self) -> Option<usize> {
        self.collector.columns.solution
    }

    /// A reader is that of a workbook's first sheet with puzzles, or of the first such arrays of an
    /// `.npz`. This takes the readers of the others, which may have other columns.
    pub fn take_other_tables(&mut self) -> Vec<Self> {
        std::mem::take(&mut self.other_tables)
    }

    /// The size of the file, if the input is one.
    pub fn total_bytes(&self) -> Option<u64> {
        self.total_bytes
    }

    /// The lines so far that were passed over as prose or titles; comments and rules do not count.
    pub fn skipped_lines(&self) -> u64 {
        self.collector.notes.skipped
    }

    /// The encoding, such as `Shift_JIS`, if the text so far was not Unicode and it was guessed.
    pub fn guessed_encoding(&self) -> Option<&'static str> {
        self.input.guessed_encoding()
    }

    /// What a user should be told of the input so far: what was guessed or passed over. Each note
    /// starts with the input's name.
    pub fn notes(&self) -> Vec<String> {
        let encoding = self.guessed_encoding().map(|encoding| format!("read as {encoding}"));
        let replaced = self.input.first_replacement.map(|line| {
            format!(
                "line {line}: bytes that do not fit the encoding became U+FFFD; name the right one \
                 with --encoding, such as windows-1252"
            )
        });
        let notes = encoding.into_iter().chain(replaced).chain(self.collector.notes.messages());
        let notes =
            notes.chain(self.other_tables.iter().map(|it| format!("{} was not read", it.name)));
        notes.map(|note| printable(format_args!("{}: {note}", self.name))).collect()
    }

    /// Reads until a chunk is due, or to the end.
    fn scan(&mut self) {
        while self.end.is_none() && !self.collector.is_due(self.input.is_drained()) {
            self.advance();
        }
    }

    /// Takes one step of the scanner, which has not ended.
    #[inline]
    pub(super) fn advance(&mut self) {
        match self.scanner.advance(&mut self.input, &mut self.collector) {
            Ok(true) => return,
            outcome => self.end = Some(outcome.and_then(|_| self.check_not_empty())),
        }
        self.collector.awaits_solution = false;
    }

    /// An empty list or table is fine, but other text without a single puzzle was a mistake.
    fn check_not_empty(&self) -> Result<(), Failure> {
        match &self.options.column {
            _ if self.collector.total() > 0 || self.format == Format::Csv => Ok(()),
            _ if self.skipped_lines() == 0 && !self.collector.saw_values => Ok(()),
            Some(column) => Err(Cause::NothingNamed(column.clone()).into()),
            None if self.collector.notes.unread.is_some() => Err(Cause::OnlySolutions.into()),
            None => Err(Cause::NoPuzzle.into()),
        }
    }
}

impl Iterator for Reader {
    type Item = Result<Chunk, ReadError>;

    fn next(&mut self) -> Option<Self::Item> {
        self.scan();
        if self.collector.ready() > 0 {
            let (bytes_read, boxes) = (self.bytes_read.load(Ordering::Relaxed), self.options.boxes);
            let mut chunk = Chunk { bytes_read, boxes, ..self.collector.take() };
            if !self.continued_lines.is_empty() {
                for entry in &mut chunk.entries {
                    entry.line -=
                        self.continued_lines.partition_point(|&line| line <= entry.line) as u64;
                }
            }
            return Some(Ok(chunk));
        }
        let failure = self.end.replace(Ok(()))?.err()?;
        Some(Err(failure.in_input(&self.name)))
    }
}

/// Whether an argument that names no file was meant as a puzzle, and not as a path.
fn spells_puzzle(argument: &str) -> bool {
    let text = fold(argument);
    let is_cells = text.len() > 9 && text.bytes().all(is_cell);
    let has_extension = text.rsplit_once('.').is_some_and(|(_, end)| {
        (2..=10).contains(&end.len()) && end.bytes().filter(u8::is_ascii_lowercase).count() > 1
    });
    is_cells || parse_puzzle(argument).is_ok() || resembles_puzzle(&text) && !has_extension
}

/// Counts bytes beneath the decompressor, where progress through the file shows.
struct Counted {
    bytes: Box<dyn Read + Send>,
    count: Arc<AtomicU64>,
}

impl Read for Counted {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let read = self.bytes.read(buffer)?;
        self.count.fetch_add(read as u64, Ordering::Relaxed);
        Ok(read)
    }
}
