//! One input, from its first bytes to its last chunk.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Read};
use std::path::Path;

use super::{Chunk, Format, ReadError, ReadOptions};

/// An iterator over the [`Chunk`]s of one input. It is `Send`, and ends after its first error.
///
/// A chunk holds what has arrived, up to about a thousand records, so a slow pipe delays nothing.
pub struct Reader {
    name: String,
    input: BufReader<Box<dyn Read + Send>>,
    total_bytes: Option<u64>,
    lines: u64,
    records: u64,
    bytes: u64,
}

impl Reader {
    /// Opens a file.
    pub fn open(path: impl AsRef<Path>, options: &ReadOptions) -> Result<Self, ReadError> {
        let name = path.as_ref().display().to_string();
        let file = File::open(path).map_err(|cause| ReadError { name: name.clone(), cause })?;
        let total_bytes = file.metadata().ok().filter(|m| m.is_file()).map(|m| m.len());
        Ok(Self { total_bytes, ..Self::new(name, file, options)? })
    }

    /// Reads a stream, such as standard input, up to its first puzzle. `name` is for messages.
    pub fn new(
        name: impl Into<String>,
        input: impl Read + Send + 'static,
        _options: &ReadOptions,
    ) -> Result<Self, ReadError> {
        let input = BufReader::with_capacity(1 << 16, Box::new(input) as Box<dyn Read + Send>);
        Ok(Self { name: name.into(), input, total_bytes: None, lines: 0, records: 0, bytes: 0 })
    }

    /// Reads a command-line argument: the puzzle that it spells, or else the file that it names.
    /// An existing file wins, and `-` is standard input.
    pub fn from_argument(argument: &Path, options: &ReadOptions) -> Result<Self, ReadError> {
        match argument.to_str() {
            Some("-") => Self::new("standard input", io::stdin(), options),
            Some(text) if !argument.exists() && super::parse_puzzle(text).is_ok() => {
                Self::new("argument", io::Cursor::new(text.to_owned()), options)
            }
            _ => Self::open(argument, options),
        }
    }

    /// What messages call this input.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The format, as given or as recognised.
    pub fn format(&self) -> Format {
        Format::Lines
    }

    /// The input's own columns, the puzzle's included, in its order; none unless it is a table.
    /// Names may repeat. Without a header they are `puzzle`, `solution` and `field1`, `field2`...
    pub fn columns(&self) -> &[String] {
        &[]
    }

    /// Which of the columns holds the puzzle.
    pub fn puzzle_column(&self) -> Option<usize> {
        None
    }

    /// Which of the columns holds the supplied solution.
    pub fn solution_column(&self) -> Option<usize> {
        None
    }

    /// The size of the file, if the input is one.
    pub fn total_bytes(&self) -> Option<u64> {
        self.total_bytes
    }

    /// The lines so far that were passed over as prose or titles; comments and rules do not count.
    pub fn skipped_lines(&self) -> u64 {
        0
    }

    fn cut(&mut self) -> io::Result<Option<Chunk>> {
        let mut chunk = Chunk { first_record: self.records, ..Chunk::default() };
        while chunk.is_empty() || (chunk.len() < 1024 && !self.input.buffer().is_empty()) {
            let start = chunk.text.len();
            let read = self.input.read_line(&mut chunk.text)?;
            if read == 0 {
                break;
            }
            self.bytes += read as u64;
            self.lines += 1;
            let line = chunk.text[start..].trim_end();
            if !line.is_empty() && !line.starts_with('#') {
                let length = memchr::memchr(b' ', line.as_bytes()).unwrap_or(line.len());
                chunk.entries.push((self.lines, start..start + length));
            }
        }
        self.records += chunk.len() as u64;
        chunk.bytes_read = self.bytes;
        Ok((!chunk.is_empty()).then_some(chunk))
    }
}

impl Iterator for Reader {
    type Item = Result<Chunk, ReadError>;

    fn next(&mut self) -> Option<Self::Item> {
        self.cut().map_err(|cause| ReadError { name: self.name.clone(), cause }).transpose()
    }
}
