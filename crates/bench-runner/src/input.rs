//! The inputs of a run, read one after another as a single stream of records.

use std::fmt;
use std::io::{self, IsTerminal};
use std::ops::AddAssign;
use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use kakutei_formats::{Chunk, Encoding, Format, ReadOptions, Reader};
use serde::{Deserialize, Serialize};

use crate::exit::say;

/// Whether an argument names an input that can be read only once, such as a pipe.
pub fn is_stream(argument: &Path) -> bool {
    argument == Path::new("-") || argument.metadata().is_ok_and(|metadata| !metadata.is_file())
}

/// The input files, and how to read them.
#[derive(Clone, Debug, Default, clap::Args)]
pub struct InputArgs {
    /// Files in any common format, or puzzles; none, or `-`, is standard input
    #[arg(value_name = "FILE", help_heading = None)]
    pub files: Vec<PathBuf>,

    /// The input's format: text, lines, csv, json or xml [default: by content]
    #[arg(long, value_name = "FORMAT", help_heading = "Input")]
    pub format: Option<Format>,

    /// The column or key that holds the puzzle: a name, or a number from 1 [default: by content]
    #[arg(long, value_name = "NAME", help_heading = "Input")]
    pub column: Option<String>,

    /// The input's encoding, such as windows-1252, shift_jis or utf-16le [default: by content]
    #[arg(long, value_name = "NAME", help_heading = "Input")]
    pub encoding: Option<Encoding>,
}

impl InputArgs {
    pub fn read_options(&self) -> ReadOptions {
        ReadOptions::default()
            .with_format(self.format)
            .with_column(self.column.as_deref())
            .with_encoding(self.encoding)
    }

    /// The inputs, with `-` for standard input.
    pub fn arguments(&self) -> Vec<PathBuf> {
        if self.files.is_empty() { vec!["-".into()] } else { self.files.clone() }
    }

    /// Looks at the start of every input, so that a missing or unreadable one fails the run at once.
    pub fn open(&self) -> Result<(Vec<Source>, Batches)> {
        let arguments = self.arguments();
        let stdin_uses = arguments.iter().filter(|&argument| argument == Path::new("-")).count();
        ensure!(stdin_uses <= 1, "standard input can be read only once");
        if stdin_uses == 1 && io::stdin().is_terminal() {
            say("reading puzzles from the terminal; end with Ctrl-D");
        }

        let options = self.read_options();
        let (mut sources, mut waiting) = (Vec::new(), Vec::new());
        for argument in &arguments {
            let reader = Reader::from_argument(argument, &options)?;
            sources.push(Source::of(&reader));
            // Files wait closed: there may be thousands.
            let reopens = !waiting.is_empty() && !is_stream(argument) && argument.exists();
            waiting.push(if reopens {
                Waiting::Closed(argument.clone())
            } else {
                Waiting::Open(Box::new(reader))
            });
        }
        let waiting = waiting.into_iter().enumerate();
        let notes = Vec::new();
        Ok((sources, Batches { options, waiting, current: None, records: 0, bytes: 0, notes }))
    }
}

/// What is known of an input before its records are read.
#[derive(Clone, Debug)]
pub struct Source {
    pub name: String,
    pub columns: Vec<String>,
    pub puzzle_column: Option<usize>,
    pub solution_column: Option<usize>,
    pub total_bytes: Option<u64>,
}

impl Source {
    /// The size of all the sources, if each is a file.
    pub fn total_bytes(sources: &[Self]) -> Option<u64> {
        sources.iter().map(|source| source.total_bytes).sum()
    }

    fn of(reader: &Reader) -> Self {
        Self {
            name: reader.name().to_owned(),
            columns: reader.columns().to_owned(),
            puzzle_column: reader.puzzle_column(),
            solution_column: reader.solution_column(),
            total_bytes: reader.total_bytes(),
        }
    }
}

/// A chunk, and its place among all the inputs.
pub struct Batch {
    pub chunk: Chunk,
    /// The index of its [`Source`].
    pub source: usize,
    /// The records of all inputs that came before it.
    pub first_record: u64,
    /// The bytes of all inputs that were read before it, and with it.
    bytes: (u64, u64),
}

impl Batch {
    /// The records of all inputs up to its end.
    pub fn end(&self) -> u64 {
        self.first_record + self.chunk.len() as u64
    }

    /// The fingerprint of one of the chunk's records.
    pub fn fingerprint(&self, index: usize) -> Fingerprint {
        let record = self.chunk.record(index);
        let mut hasher = crc32fast::Hasher::new();
        hasher.update(&record.line().to_le_bytes());
        record.fields().chain([record.text()]).for_each(|text| hasher.update(text.as_bytes()));
        let position = self.first_record + index as u64;
        Fingerprint(u64::from(hasher.finalize()).wrapping_mul(2 * position + 1))
    }

    /// Roughly the bytes of all inputs up to the end of one of the chunk's records.
    pub fn bytes_through(&self, index: usize) -> u64 {
        let (before, with) = self.bytes;
        before + with.saturating_sub(before) * (index as u64 + 1) / self.chunk.len() as u64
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

enum Waiting {
    Open(Box<Reader>),
    Closed(PathBuf),
}

/// An iterator over the chunks of all inputs.
pub struct Batches {
    options: ReadOptions,
    waiting: std::iter::Enumerate<std::vec::IntoIter<Waiting>>,
    /// The source's index, the bytes before it, and its reader.
    current: Option<(usize, u64, Reader)>,
    records: u64,
    bytes: u64,
    notes: Vec<String>,
}

impl Batches {
    /// What was guessed or passed over in the finished inputs.
    pub fn notes(&self) -> &[String] {
        &self.notes
    }

    fn read(&mut self) -> Result<Option<Batch>> {
        loop {
            if let Some((source, earlier_bytes, reader)) = &mut self.current {
                if let Some(chunk) = reader.next().transpose()? {
                    let bytes = (self.bytes, *earlier_bytes + chunk.bytes_read());
                    let batch = Batch { chunk, source: *source, first_record: self.records, bytes };
                    (self.records, self.bytes) = (batch.end(), bytes.1);
                    return Ok(Some(batch));
                }
                self.notes.extend(reader.notes());
                self.current = None;
            }
            let Some((source, waiting)) = self.waiting.next() else { return Ok(None) };
            let reader = match waiting {
                Waiting::Open(reader) => *reader,
                Waiting::Closed(path) => Reader::open(path, &self.options)?,
            };
            self.current = Some((source, self.bytes, reader));
        }
    }
}

impl Iterator for Batches {
    type Item = Result<Batch>;

    fn next(&mut self) -> Option<Self::Item> {
        self.read().transpose()
    }
}
