//! What can be wrong with one record, or with a whole input.

use std::{fmt, io};

use super::limits;

/// Why a record holds no puzzle. The message gives the cause; the caller adds file and line.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct Fault(Box<str>);

impl Fault {
    #[cold]
    pub(super) fn new(message: impl fmt::Display) -> Self {
        Self(printable(message).into())
    }
}

/// Why an input cannot be read any further. The message names the input, the line and the cause.
#[derive(Debug, thiserror::Error)]
#[error("{}", printable(format_args!("{}: {}", .name, .failure)))]
pub struct ReadError {
    name: String,
    failure: Failure,
}

impl ReadError {
    /// The operating system's error, if that is the cause.
    pub fn io_error(&self) -> Option<&io::Error> {
        match &self.failure.cause {
            Cause::Io(error) => Some(error),
            _ => None,
        }
    }

    /// The cause alone, where the input was one record.
    pub(super) fn into_fault(self) -> Fault {
        Fault::new(self.failure.cause)
    }

    /// Whether the input is sound, and no part of it stands out as the puzzles.
    #[doc(hidden)]
    pub fn found_no_puzzles(&self) -> bool {
        use Cause::{NoPuzzle, NoPuzzleColumn, OnlySolutions};
        matches!(self.failure.cause, NoPuzzle | NoPuzzleColumn | OnlySolutions)
    }

    /// Whether the input lacks the column that was asked for.
    #[doc(hidden)]
    pub fn lacks_column(&self) -> bool {
        matches!(self.failure.cause, Cause::NoSuchColumn { .. } | Cause::NothingNamed(_))
    }
}

/// A [`ReadError`] that does not know the input's name yet.
#[derive(Debug, thiserror::Error)]
#[error("{}{cause}", .line.map_or(String::new(), |number| format!("line {number}: ")))]
pub(super) struct Failure {
    pub line: Option<u64>,
    pub cause: Cause,
}

impl Failure {
    pub fn in_input(self, name: &str) -> ReadError {
        ReadError { name: name.to_owned(), failure: self }
    }
}

impl From<Cause> for Failure {
    fn from(cause: Cause) -> Self {
        Self { line: None, cause }
    }
}

#[derive(Debug, thiserror::Error)]
#[allow(dead_code, reason = "some causes belong to optional formats")]
pub(super) enum Cause {
    #[error("{0}")]
    Io(#[from] io::Error),
    #[error("the {0} is cut off; the rest of the input is missing")]
    CutOff(&'static str),
    #[error("the {0} is damaged: {1}")]
    Damaged(&'static str, String),
    #[error("the {0} unpacks to more than {limit} MiB, the limit", limit = limits::UNPACKED >> 20)]
    TooLargeUnpacked(&'static str),
    #[error("the {0} unpacks to more than {limit} times its size, the limit", limit = limits::EXPANSION)]
    TooCompressed(&'static str),
    #[error("this is no {0} file; leave out --format")]
    OtherFormat(super::Format),
    #[error("{0}")]
    Unsupported(String),
    #[error(
        "this is a binary file, not text; if it is an archive such as .tar or .tgz, unpack it first"
    )]
    Binary,
    #[error("this is a binary file ({kind}), not text; {advice}")]
    KnownBinary { kind: &'static str, advice: &'static str },
    #[error("the {0} is too long; the limit is {limit} MiB", limit = limits::TEXT >> 20)]
    TooLong(&'static str),
    #[error("the row has too many fields; the limit is {}", limits::COLUMNS)]
    TooWide,
    #[error("nested too deeply; the limit is {} levels", limits::DEPTH)]
    TooDeep,
    #[error("the object is too large; the limit is {} MiB", limits::OPEN_JSON >> 20)]
    TooLarge,
    #[error("the object is too large; the limit is {} MiB", limits::WHOLE_OBJECT >> 20)]
    TooLargeObject,
    #[error("broken {0}: {1}")]
    Syntax(&'static str, String),
    #[error("ambiguous: {} each hold a puzzle; choose one with --column", quoted(.0))]
    Ambiguous(Vec<String>),
    #[error(
        "ambiguous: columns {first} to {last} could all be cells, but a puzzle has 81; add a header \
         that names the cells alike, such as c1 to c81, or remove the other columns"
    )]
    AmbiguousCells { first: usize, last: usize },
    #[error("no column `{wanted}`; the columns are {}", quoted(found))]
    NoSuchColumn { wanted: String, found: Vec<String> },
    #[error("no puzzle found under the name `{0}`")]
    NothingNamed(String),
    #[error("--column needs a table, JSON or XML, but the format is {0}")]
    NoColumns(super::Format),
    #[error("no column holds a puzzle; name one with --column")]
    NoPuzzleColumn,
    #[error("no puzzle found; a 9x9 puzzle is 81 cells on one line, or 9 rows of 9")]
    NoPuzzle,
    #[error("no puzzle found, only grids that are named as solutions; --column reads them")]
    OnlySolutions,
}

impl Cause {
    pub fn at(self, line: u64) -> Failure {
        Failure { line: Some(line), cause: self }
    }
}

/// A message with its control characters escaped, so that an input cannot steer a terminal.
pub(super) fn printable(message: impl fmt::Display) -> String {
    let message = message.to_string();
    if !message.contains(char::is_control) {
        return message;
    }
    let shown = |c: char| if c.is_control() { c.escape_debug().to_string() } else { c.into() };
    message.chars().map(shown).collect()
}

/// The first few names, for a message.
fn quoted(names: &[String]) -> String {
    const SHOWN: usize = 20;
    let mut shown: Vec<_> = names.iter().take(SHOWN).map(|name| format!("`{name:.40}`")).collect();
    if names.len() > SHOWN {
        shown.push(format!("{} more", names.len() - SHOWN));
    }
    shown.join(", ")
}
