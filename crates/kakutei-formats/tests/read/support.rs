//! Reads whole inputs into values that are easy to compare.

use std::fs;
use std::io::{Cursor, Read};
use std::path::{Path, PathBuf};

use kakutei_formats::{Fault, Format, ReadError, ReadOptions, Reader, parse_puzzle};

pub const A: &str =
    "5.17.2.9.6.....4.....3...6..6.4.......8.......13...8.2.....3...7..68..5....17....";
pub const B: &str =
    "4.....27.....5.6...7.6..4.1.17..8.......6.......3..82.6.3..7.8...5.2.....29.....7";
/// A puzzle whose first row is empty, and its solution.
pub const C: &str =
    "...........2.8.1.74.1....5.1..........8.7.3.49.....57...72.84...2..1.....94..3..8";
pub const D: &str =
    "..59....848...3.2.....6.7....9.3....6..854........645....72.9...9....2..........3";
pub const D_SOLVED: &str =
    "365972148487513629912468735549237816671854392238196457853721964796345281124689573";
pub const OTHER_SOLVED: &str =
    "526738419487219365931456827874962153615374298392581674243195786169847532758623941";

#[derive(Debug, PartialEq)]
pub struct Row {
    pub line: u64,
    /// The puzzle with dots, or `!` and the fault.
    pub puzzle: String,
    pub solution: Option<String>,
    pub fields: Vec<String>,
}

#[derive(Debug, Default, PartialEq)]
pub struct Contents {
    pub format: Option<Format>,
    pub columns: Vec<String>,
    pub rows: Vec<Row>,
    pub error: Option<String>,
    pub notes: Vec<String>,
}

impl Contents {
    /// Reads to the end, checking what holds for every input.
    pub fn of(reader: Result<Reader, ReadError>) -> Self {
        let mut reader = match reader {
            Ok(reader) => reader,
            Err(error) => return Self { error: Some(error.to_string()), ..Self::default() },
        };
        let mut contents = Self {
            format: Some(reader.format()),
            columns: reader.columns().to_vec(),
            ..Self::default()
        };
        let show = |read: Result<_, Fault>| {
            read.map_or_else(|fault| format!("!{fault}"), |puzzle| format!("{puzzle}"))
        };
        for chunk in &mut reader {
            assert_eq!(contents.error, None, "a chunk came after an error");
            let Ok(chunk) = chunk.map_err(|error| contents.error = Some(error.to_string())) else {
                continue;
            };
            assert!(!chunk.is_empty());
            for record in chunk.records() {
                assert_eq!(record.number(), contents.rows.len() as u64);
                assert_eq!(record.fields().len(), contents.columns.len());
                assert!(record.fields().eq((0..).map_while(|column| record.field(column))));
                assert_eq!(
                    record.puzzle().ok(),
                    parse_puzzle(record.text()).ok(),
                    "{}",
                    record.text()
                );
                contents.rows.push(Row {
                    line: record.line(),
                    puzzle: show(record.puzzle()),
                    solution: record.solution().map(show),
                    fields: record.fields().map(Into::into).collect(),
                });
            }
        }
        Self { notes: reader.notes(), ..contents }
    }

    /// The number of grids that a note counts as not read.
    pub fn unread(&self) -> usize {
        let count =
            |note: &String| note.split_once(" other grid")?.0.rsplit(' ').next()?.parse().ok();
        self.notes.iter().find_map(count).unwrap_or(0)
    }

    /// The puzzles of an input that was read to its end.
    #[track_caller]
    pub fn puzzles(&self) -> Vec<&str> {
        assert_eq!(self.error, None);
        self.rows.iter().map(|row| &row.puzzle[..]).collect()
    }

    pub fn solutions(&self) -> Vec<Option<&str>> {
        self.rows.iter().map(|row| row.solution.as_deref()).collect()
    }

    pub fn lines(&self) -> Vec<u64> {
        self.rows.iter().map(|row| row.line).collect()
    }

    #[track_caller]
    pub fn error(&self) -> &str {
        self.error.as_deref().expect("the input was accepted")
    }
}

pub fn read(bytes: impl AsRef<[u8]>) -> Contents {
    read_with(bytes, None, None)
}

pub fn read_with(
    bytes: impl AsRef<[u8]>,
    format: Option<Format>,
    column: Option<&str>,
) -> Contents {
    let mut options = ReadOptions::default();
    (options.format, options.column) = (format, column.map(Into::into));
    Contents::of(Reader::new("input", Cursor::new(bytes.as_ref().to_vec()), &options))
}

pub fn read_stream(stream: impl Read + Send + 'static) -> Contents {
    Contents::of(Reader::new("input", stream, &ReadOptions::default()))
}

/// Hands out bytes a few at a time, like a slow pipe.
pub struct Trickle(pub Cursor<Vec<u8>>, pub usize);

impl Read for Trickle {
    fn read(&mut self, buffer: &mut [u8]) -> std::io::Result<usize> {
        let length = buffer.len().min(self.1);
        self.0.read(&mut buffer[..length])
    }
}

pub fn sample_path(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/samples").join(name)
}

pub fn sample(name: &str) -> Vec<u8> {
    fs::read(sample_path(name)).unwrap()
}

/// A sample as text, with LF line ends and no byte order mark.
pub fn sample_text(name: &str) -> String {
    encoding_rs::UTF_8.decode(&sample(name)).0.replace("\r\n", "\n")
}

/// The good samples with their puzzles.
pub fn expected() -> Vec<(String, Vec<String>)> {
    let mut files: Vec<(String, Vec<String>)> = Vec::new();
    for (name, puzzle) in
        sample_text("expected.list").lines().filter_map(|line| line.split_once('\t'))
    {
        match files.last_mut() {
            Some((last, puzzles)) if last == name => puzzles.push(puzzle.into()),
            _ => files.push((name.into(), vec![puzzle.into()])),
        }
    }
    files
}

/// A one-line puzzle as rows, with `between` between the cells.
pub fn rows(puzzle: &str, between: &str) -> Vec<String> {
    let cells: Vec<_> = puzzle.split_inclusive(|_| true).collect();
    cells.chunks(cells.len().isqrt()).map(|row| row.join(between)).collect()
}

pub fn grid(puzzle: &str, between: &str) -> String {
    rows(puzzle, between).join("\n") + "\n"
}
