//! The form of a report's rows.

use std::fmt;

use anyhow::{Context, Result};
use clap::ValueEnum;
use kakutei::{Puzzle, TextFormat};
use serde::{Deserialize, Serialize};

/// The form of a report.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, ValueEnum, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum OutputFormat {
    /// Comma-separated values under a header
    #[default]
    Csv,
    /// JSON Lines: an object for each row
    #[value(alias = "json-lines", alias = "ndjson")]
    Jsonl,
    /// One JSON array of those objects
    Json,
    /// One grid on each line, and nothing else
    #[value(alias = "line", alias = "bare")]
    Lines,
    /// Apache Parquet, with typed columns
    Parquet,
}

impl OutputFormat {
    pub(super) fn with_extension(extension: &str) -> Option<Self> {
        match extension {
            "csv" => Some(Self::Csv),
            "jsonl" | "ndjson" | "json" => Some(Self::Jsonl),
            "parquet" => Some(Self::Parquet),
            "sdm" => Some(Self::Lines),
            _ => None,
        }
    }

    /// How each row is written, if as text. An [`Output`](super::Output) puts the array around
    /// those of JSON.
    pub fn of_rows(self) -> Option<TextFormat> {
        match self {
            Self::Csv => Some(TextFormat::Csv),
            Self::Jsonl | Self::Json => Some(TextFormat::JsonLines),
            Self::Lines => Some(TextFormat::Lines),
            Self::Parquet => None,
        }
    }
}

impl fmt::Display for OutputFormat {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.to_possible_value().expect("no format is hidden").get_name())
    }
}

/// The puzzle of a row of new puzzles, which starts with it.
pub fn puzzle_in(row: &[u8], format: OutputFormat) -> Result<Puzzle> {
    #[derive(Deserialize)]
    struct Row {
        puzzle: String,
    }
    let text = match format {
        // In an array a comma follows the object.
        OutputFormat::Jsonl | OutputFormat::Json => {
            Row::deserialize(&mut serde_json::Deserializer::from_slice(row))?.puzzle
        }
        _ => String::from_iter(
            row.iter().take_while(|byte| !b",\n".contains(byte)).map(|&byte| char::from(byte)),
        ),
    };
    text.parse().context("a row of the output holds no puzzle")
}

/// Turns JSON Lines into one array, with an element on each line.
pub struct JsonArray {
    pub is_open: bool,
}

impl JsonArray {
    pub fn elements(&mut self, lines: &[u8]) -> Vec<u8> {
        let mut text = Vec::with_capacity(lines.len() + lines.len() / 32);
        for line in lines.split(|&byte| byte == b'\n').filter(|line| !line.is_empty()) {
            text.extend_from_slice(if self.is_open { b",\n" } else { b"[\n" });
            text.extend_from_slice(line);
            self.is_open = true;
        }
        text
    }

    pub fn end(&self) -> &'static [u8] {
        if self.is_open { b"\n]\n" } else { b"[]\n" }
    }
}
