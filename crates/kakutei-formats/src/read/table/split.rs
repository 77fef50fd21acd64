//! Cuts rows into fields.
//!
//! A quoted field that is valid CSV is read by the standard. Any other quote is plain text, where a
//! CSV parser on its own would let it swallow the rest of the file.

use csv_core::{ReadFieldResult, ReaderBuilder};
use memchr::{memchr, memchr_iter};

use super::row::Fields;
use crate::read::error::{Cause, Failure};
use crate::read::limits;
use crate::read::notation::find::resembles_puzzle;
use crate::read::source::{Input, LineEnd, count_lines};

/// The delimiter that stands for any run of spaces and tabs.
pub const WHITESPACE: u8 = b' ';

pub struct Splitter {
    delimiter: u8,
    /// Built at the first quote, since its tables take longer than reading a small file.
    parser: Option<csv_core::Reader>,
}

impl Splitter {
    pub fn new(delimiter: u8) -> Self {
        Self { delimiter, parser: None }
    }

    /// Fills `row` from an offset, consuming nothing. Returns where the next row starts, and how
    /// many lines this one has.
    pub fn read(
        &mut self,
        input: &mut Input,
        from: usize,
        row: &mut Fields,
    ) -> Result<Option<(usize, u64)>, Failure> {
        let Some(mut end) = input.line_at(from)? else { return Ok(None) };
        row.text.clear();
        row.spans.clear();
        row.is_quoted = false;
        let (line, mut lines) = (&input.rest()[from..end.text], 1);
        if self.delimiter == WHITESPACE {
            line.split_whitespace().for_each(|word| row.push(word, WHITESPACE));
        } else if memchr(b'"', line.as_bytes()).is_none() {
            row.text.push_str(line);
            let mut start = 0;
            for stop in memchr_iter(self.delimiter, line.as_bytes()).chain([line.len()]) {
                row.spans.push(start as u32..stop as u32);
                start = stop + 1;
            }
        } else {
            let mut start = from;
            while start <= end.text && row.spans.len() <= limits::COLUMNS {
                start = 1 + self.read_quoted(input, start, &mut end, row)?.unwrap_or_else(|| {
                    let rest = &input.rest()[start..end.text];
                    let length = rest.find(char::from(self.delimiter)).unwrap_or(rest.len());
                    row.push(&rest[..length], self.delimiter);
                    start + length
                });
            }
            lines += count_lines(&input.rest()[from..end.text]);
        }
        if row.spans.len() > limits::COLUMNS {
            return Err(Cause::TooWide.at(row.line));
        }
        Ok(Some((end.next, lines)))
    }

    /// Adds the field at `start` to the row, if it is validly quoted; spaces may stand around it.
    /// Returns where it stops, and moves `end` to that line.
    fn read_quoted(
        &mut self,
        input: &mut Input,
        start: usize,
        end: &mut LineEnd,
        row: &mut Fields,
    ) -> Result<Option<usize>, Failure> {
        let field = input.rest()[start..end.text].trim_start_matches(' ');
        if !field.starts_with('"') {
            return Ok(None);
        }
        let (opening, mut line) = (end.text - field.len(), *end);
        let (mut at, mut length, mut unquoted) = (opening, 0, Vec::new());
        let build = || ReaderBuilder::new().delimiter(self.delimiter).build();
        let parser = self.parser.get_or_insert_with(build);
        parser.reset();
        let stop = loop {
            let bytes = &input.rest().as_bytes()[at..line.next];
            unquoted.resize(length + bytes.len(), 0);
            let (result, read, written) = parser.read_field(bytes, &mut unquoted[length..]);
            (at, length) = (at + read, length + written);
            if let ReadFieldResult::Field { .. } = result {
                break at - 1;
            }
            if at - opening > limits::TEXT {
                let mut fields = input.rest()[end.next..at].split([self.delimiter.into(), '\n']);
                // Puzzles after it show that the quote was a stray one.
                let too_long = Cause::TooLong("quoted field").at(row.line);
                return fields.any(resembles_puzzle).then_some(None).ok_or(too_long);
            }
            let Some(next) = input.line_at(at)? else { break at };
            line = next;
        };
        // The parser never fails. The field is valid if only its quoting was taken off.
        let quoted = input.rest()[opening..stop].trim_end_matches(' ');
        let text = &unquoted[..length - (stop - opening - quoted.len())];
        let quotes = 2 + memchr_iter(b'"', text).count();
        if !quoted.ends_with('"') || quoted.len() != text.len() + quotes {
            return Ok(None);
        }
        row.push(&String::from_utf8_lossy(text), self.delimiter);
        (*end, row.is_quoted) = (line, true);
        Ok(Some(stop))
    }
}
