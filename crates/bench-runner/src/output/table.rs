//! Rows as CSV, JSON Lines or bare lines, appended straight to a worker's buffer.

use std::collections::HashSet;
use std::fmt::{self, Display};
use std::io::Write;

use kakutei_core::Puzzle;
use kakutei_formats::write::csv_field;
use kakutei_techniques::Rating;
use serde::{Deserialize, Serialize};

/// The form of a report.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, clap::ValueEnum, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum OutputFormat {
    /// Comma-separated values under a header
    #[default]
    Csv,
    /// JSON Lines: an object for each row
    #[value(alias = "json", alias = "json-lines", alias = "ndjson")]
    Jsonl,
    /// One grid on each line, and nothing else
    #[value(alias = "line", alias = "bare")]
    Lines,
}

impl OutputFormat {
    pub(super) fn with_extension(extension: &str) -> Option<Self> {
        match extension.to_ascii_lowercase().as_str() {
            "jsonl" | "ndjson" | "json" => Some(Self::Jsonl),
            "sdm" => Some(Self::Lines),
            _ => None,
        }
    }
}

impl Display for OutputFormat {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(["csv", "jsonl", "lines"][*self as usize])
    }
}

/// Named columns in one format.
#[derive(Clone, Debug)]
pub struct Table {
    format: OutputFormat,
    names: Vec<String>,
    /// What goes before each value of a JSON object: `{"name":` or `,"name":`.
    keys: Vec<Vec<u8>>,
    bare: usize,
    guards_formulas: bool,
}

impl Table {
    pub(super) fn new(
        format: OutputFormat,
        names: &[impl AsRef<str>],
        bare: usize,
        guards_formulas: bool,
    ) -> Self {
        let names: Vec<String> = names.iter().map(|name| name.as_ref().to_owned()).collect();
        let keys = if format == OutputFormat::Jsonl { json_keys(&names) } else { Vec::new() };
        Self { format, names, keys, bare, guards_formulas }
    }

    pub fn format(&self) -> OutputFormat {
        self.format
    }

    pub fn names(&self) -> &[String] {
        &self.names
    }

    /// What comes before the first row: a line in CSV, otherwise nothing.
    pub fn header(&self) -> Vec<u8> {
        let mut header = Vec::new();
        if self.format == OutputFormat::Csv {
            let mut row = self.row(&mut header);
            self.names.iter().for_each(|name| row.text(name));
            row.end();
        }
        header
    }

    /// Starts a row. Give it one value for each column, then [end](Row::end) it.
    #[inline]
    pub fn row<'a>(&'a self, out: &'a mut Vec<u8>) -> Row<'a> {
        Row { table: self, out, column: 0, guarded: false }
    }
}

/// An object cannot hold a key twice, so a repeated name becomes `name_2`, `name_3` and so on.
fn json_keys(names: &[String]) -> Vec<Vec<u8>> {
    let mut taken: HashSet<String> = names.iter().cloned().collect();
    let mut seen = HashSet::new();
    let mut keys = Vec::new();
    for name in names {
        let mut key = vec![if keys.is_empty() { b'{' } else { b',' }];
        if seen.insert(name) {
            write_json_string(&mut key, name);
        } else {
            let mut numbered = (2..).map(|number| format!("{name}_{number}"));
            let free = numbered.find(|numbered| taken.insert(numbered.clone()));
            write_json_string(&mut key, &free.expect("the numbers never run out"));
        }
        key.push(b':');
        keys.push(key);
    }
    keys
}

/// A row being written.
pub struct Row<'a> {
    table: &'a Table,
    out: &'a mut Vec<u8>,
    column: usize,
    guarded: bool,
}

impl Row<'_> {
    /// No value: an empty field, or `null`.
    #[inline]
    pub fn empty(&mut self) {
        if self.next_column() && self.table.format == OutputFormat::Jsonl {
            self.out.extend_from_slice(b"null");
        }
    }

    /// The value as `write` gives it, or [none](Self::empty).
    #[inline]
    pub fn optional<T>(&mut self, value: Option<T>, write: impl FnOnce(&mut Self, T)) {
        match value {
            Some(value) => write(self, value),
            None => self.empty(),
        }
    }

    /// Any text, quoted and guarded as the format needs.
    pub fn text(&mut self, text: &str) {
        if !self.next_column() {
            return;
        }
        match self.table.format {
            OutputFormat::Csv => {
                self.guarded |= csv_field(self.out, text, self.table.guards_formulas);
            }
            OutputFormat::Jsonl => write_json_string(self.out, text),
            OutputFormat::Lines => write_line(self.out, text),
        }
    }

    /// Text of our own, which no format needs to escape.
    #[inline]
    pub fn word(&mut self, word: &str) {
        self.string(|out| out.extend_from_slice(word.as_bytes()));
    }

    /// A puzzle or solution on one line, with dots.
    #[inline]
    pub fn puzzle(&mut self, puzzle: &Puzzle) {
        self.string(|out| puzzle.write_text(out));
    }

    #[inline]
    pub fn number(&mut self, number: u64) {
        if self.next_column() {
            self.out.extend_from_slice(itoa::Buffer::new().format(number).as_bytes());
        }
    }

    /// A rating, with one decimal.
    #[inline]
    pub fn rating(&mut self, rating: Rating) {
        if self.next_column() {
            let tenths = rating.tenths();
            self.out.extend_from_slice(itoa::Buffer::new().format(tenths / 10).as_bytes());
            self.out.extend_from_slice(&[b'.', b'0' + tenths % 10]);
        }
    }

    /// Any other number, as it displays.
    pub fn decimal(&mut self, number: impl Display) {
        if self.next_column() {
            write!(self.out, "{number}").expect("a vector takes any bytes");
        }
    }

    /// Ends the line, and tells whether some text was guarded against being run as a formula.
    #[inline]
    pub fn end(self) -> bool {
        debug_assert_eq!(self.column, self.table.names.len());
        if self.table.format == OutputFormat::Jsonl {
            self.out.push(b'}');
        }
        self.out.push(b'\n');
        self.guarded
    }

    #[inline]
    fn string(&mut self, write: impl FnOnce(&mut Vec<u8>)) {
        if !self.next_column() {
            return;
        }
        let quoted = self.table.format == OutputFormat::Jsonl;
        self.out.extend(quoted.then_some(b'"'));
        write(self.out);
        self.out.extend(quoted.then_some(b'"'));
    }

    /// Writes what goes before the next value, and tells whether the value is to be shown.
    #[inline]
    fn next_column(&mut self) -> bool {
        let column = self.column;
        self.column += 1;
        match self.table.format {
            OutputFormat::Csv if column == 0 => {}
            OutputFormat::Csv => self.out.push(b','),
            OutputFormat::Jsonl => self.out.extend_from_slice(&self.table.keys[column]),
            OutputFormat::Lines => return column == self.table.bare,
        }
        true
    }
}

fn write_json_string(out: &mut Vec<u8>, text: &str) {
    serde_json::to_writer(out, text).expect("a vector takes any bytes");
}

/// The text must fill exactly one line, and not one that readers skip.
fn write_line(out: &mut Vec<u8>, text: &str) {
    let start = text.trim_start();
    if start.is_empty() || start.starts_with('#') || start.starts_with("//") {
        out.push(b'?');
    }
    out.extend(text.bytes().map(|byte| if matches!(byte, b'\n' | b'\r') { b' ' } else { byte }));
}

#[cfg(test)]
mod tests {
    use super::*;

    fn written(format: OutputFormat, text: &str) -> String {
        let table = Table::new(format, &["note", "er", "note", "note_2"], 0, true);
        let mut out = table.header();
        let mut row = table.row(&mut out);
        row.text(text);
        row.rating(Rating::from_tenths(110));
        row.word("ok");
        row.empty();
        row.end();
        String::from_utf8(out).unwrap()
    }

    #[test]
    fn each_format_escapes_in_its_own_way() {
        let text = "=a,\"b\"\nc";
        assert_eq!(
            written(OutputFormat::Csv, text),
            "note,er,note,note_2\n\"'=a,\"\"b\"\"\nc\",11.0,ok,\n"
        );
        assert_eq!(
            written(OutputFormat::Jsonl, text),
            "{\"note\":\"=a,\\\"b\\\"\\nc\",\"er\":11.0,\"note_3\":\"ok\",\"note_2\":null}\n"
        );
        assert_eq!(written(OutputFormat::Lines, text), "=a,\"b\" c\n");
        assert_eq!(written(OutputFormat::Lines, "#N/A"), "?#N/A\n");
    }
}
