//! Overrides for what is otherwise recognised from the content.

use std::fmt;
use std::str::FromStr;

use crate::Boxes;

/// How to read an input. The default recognises everything from the content.
///
/// ```
/// use kakutei_formats::{Encoding, Format, ReadOptions};
///
/// let latin: Encoding = "windows-1252".parse()?;
/// let options = ReadOptions::default().with_format(Format::Csv).with_column("start");
/// assert_eq!(options.with_encoding(latin).column.as_deref(), Some("start"));
/// # Ok::<(), kakutei_formats::UnknownEncoding>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct ReadOptions {
    /// The format of the input.
    pub format: Option<Format>,
    /// The column, JSON key or XML attribute that holds the puzzle: a name, or a number from 1.
    pub column: Option<String>,
    /// The encoding of the text. A byte order mark overrules it.
    pub encoding: Option<Encoding>,
    /// The boxes of 6x6 grids. Records give their grids [oriented](Boxes::orient) for the engines.
    pub boxes: Boxes,
    /// Whether text has the columns `published_er`, `published_ep`, `published_ed` and `name`, from
    /// lines such as `PUZZLE ED=9.0/1.2/1.2 name`.
    pub published: bool,
    /// Whether a JSON object that is one record is [kept whole](crate::objects), and a stream's
    /// records are passed on without waiting for the next, where its first line allows that.
    #[doc(hidden)]
    pub positions: bool,
    /// With `positions`, whether each line of such a stream is a record, even a full grid or a word.
    #[doc(hidden)]
    pub every_line: bool,
}

impl ReadOptions {
    /// Sets [`format`](Self::format).
    pub fn with_format(self, format: impl Into<Option<Format>>) -> Self {
        Self { format: format.into(), ..self }
    }

    /// Sets [`column`](Self::column).
    pub fn with_column<'a>(self, column: impl Into<Option<&'a str>>) -> Self {
        Self { column: column.into().map(String::from), ..self }
    }

    /// Sets [`encoding`](Self::encoding).
    pub fn with_encoding(self, encoding: impl Into<Option<Encoding>>) -> Self {
        Self { encoding: encoding.into(), ..self }
    }

    /// Sets [`boxes`](Self::boxes).
    pub fn with_boxes(self, boxes: Boxes) -> Self {
        Self { boxes, ..self }
    }

    /// Sets [`published`](Self::published).
    pub fn with_published(self, published: bool) -> Self {
        Self { published, ..self }
    }
}

/// A text encoding, parsed from any name that a web browser knows it by.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Encoding(pub(super) &'static encoding_rs::Encoding);

impl fmt::Display for Encoding {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.0.name())
    }
}

impl FromStr for Encoding {
    type Err = UnknownEncoding;

    fn from_str(name: &str) -> Result<Self, UnknownEncoding> {
        let encoding = encoding_rs::Encoding::for_label_no_replacement(name.as_bytes());
        encoding.map(Self).ok_or_else(|| UnknownEncoding(name.to_owned()))
    }
}

/// A name that is no [`Encoding`]'s.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("unknown encoding `{0}`; common ones are utf-8, utf-16le, windows-1252 and shift_jis")]
pub struct UnknownEncoding(String);

/// The structure of an input.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Format {
    /// Puzzles on one line or drawn as grids, among other text.
    Text,
    /// One puzzle on every line that is not empty or a comment.
    Lines,
    /// A table with any separator, with or without a header.
    Csv,
    /// JSON or JSON Lines.
    Json,
    /// XML, such as OpenSudoku's.
    Xml,
    /// Apache Parquet.
    Parquet,
    /// NumPy's `.npy` or `.npz`.
    Numpy,
    /// An Excel workbook, `.xlsx`.
    Excel,
}

impl Format {
    /// Every format.
    pub const ALL: &[Self] = &[
        Self::Text,
        Self::Lines,
        Self::Csv,
        Self::Json,
        Self::Xml,
        Self::Parquet,
        Self::Numpy,
        Self::Excel,
    ];

    /// The name that [`FromStr`] reads.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Text => "text",
            Self::Lines => "lines",
            Self::Csv => "csv",
            Self::Json => "json",
            Self::Xml => "xml",
            Self::Parquet => "parquet",
            Self::Numpy => "numpy",
            Self::Excel => "excel",
        }
    }

    pub(super) fn is_binary(self) -> bool {
        matches!(self, Self::Parquet | Self::Numpy | Self::Excel)
    }
}

impl fmt::Display for Format {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl FromStr for Format {
    type Err = UnknownFormat;

    fn from_str(name: &str) -> Result<Self, UnknownFormat> {
        Ok(match name.to_ascii_lowercase().as_str() {
            "text" | "txt" | "grid" | "grids" | "sdk" | "ss" => Self::Text,
            "lines" | "line" | "sdm" => Self::Lines,
            "csv" | "tsv" | "table" => Self::Csv,
            "json" | "jsonl" | "ndjson" => Self::Json,
            "xml" | "opensudoku" => Self::Xml,
            "parquet" => Self::Parquet,
            "numpy" | "npy" | "npz" => Self::Numpy,
            "excel" | "xlsx" => Self::Excel,
            _ => return Err(UnknownFormat(name.to_owned())),
        })
    }
}

/// A name that is no [`Format`]'s.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error(
    "unknown format `{0}`; the formats are text, lines, csv, json, xml, parquet, numpy and excel"
)]
pub struct UnknownFormat(String);
