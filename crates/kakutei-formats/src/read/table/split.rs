//! Cuts rows into fields.
//!
//! A general CSV parser lets one stray quote swallow the rest of a file. This one takes a quote
//! literally unless it closes properly, before any line that is a row of its own.

use memchr::{memchr, memchr_iter};

use crate::read::chunk::Span;
use crate::read::error::{Cause, Failure};
use crate::read::limits;
use crate::read::notation::find::resembles_puzzle;
use crate::read::source::{Input, LineEnd};

/// The delimiter that stands for any run of spaces and tabs.
pub const WHITESPACE: u8 = b' ';

/// One row, unquoted.
#[derive(Clone, Default)]
pub struct Fields {
    pub line: u64,
    /// The fields, with one delimiter between them.
    pub text: String,
    pub spans: Vec<Span>,
}

impl Fields {
    /// The span of a field; an empty one if the row is too short.
    pub fn span(&self, index: usize) -> Span {
        self.spans.get(index).cloned().unwrap_or_default()
    }

    pub fn get(&self, index: usize) -> &str {
        let span = self.span(index);
        &self.text[span.start as usize..span.end as usize]
    }

    pub fn iter(&self) -> impl Iterator<Item = &str> {
        (0..self.spans.len()).map(|index| self.get(index))
    }

    /// The number of fields up to the last that holds anything.
    pub fn used_width(&self) -> usize {
        (0..self.spans.len())
            .rfind(|&index| !self.get(index).trim().is_empty())
            .map_or(0, |last| last + 1)
    }

    /// Reads the next row. Returns false at the end.
    pub fn read(&mut self, input: &mut Input, delimiter: u8) -> Result<bool, Failure> {
        let Some(end) = input.line_at(0)? else { return Ok(false) };
        self.line = input.line();
        self.text.clear();
        self.spans.clear();
        let line = &input.rest()[..end.text];
        if delimiter == WHITESPACE {
            line.split_whitespace().for_each(|word| self.push(word, delimiter));
            input.consume(end.next, 1);
        } else if memchr(b'"', line.as_bytes()).is_none() {
            self.text.push_str(line);
            let mut start = 0;
            for stop in memchr_iter(delimiter, line.as_bytes()).chain([line.len()]) {
                self.spans.push(start as u32..stop as u32);
                start = stop + 1;
            }
            input.consume(end.next, 1);
        } else {
            self.read_quoted(input, delimiter, end)?;
        }
        if self.spans.len() > limits::COLUMNS {
            return Err(Cause::TooWide.at(self.line));
        }
        Ok(true)
    }

    fn read_quoted(
        &mut self,
        input: &mut Input,
        delimiter: u8,
        mut end: LineEnd,
    ) -> Result<(), Failure> {
        let mut start = 0;
        while start <= end.text {
            let opening = skip_spaces(input.rest(), start, end.text);
            let closing = match input.rest().as_bytes()[opening..end.text] {
                [b'"', ..] => self.find_closing(input, delimiter, opening, end)?,
                _ => None,
            };
            let rest = input.rest();
            if let Some((closing, last_line)) = closing {
                match &rest[opening + 1..closing] {
                    field if field.contains('"') => {
                        self.push(&field.replace("\"\"", "\""), delimiter)
                    }
                    field => self.push(field, delimiter),
                }
                end = last_line;
                start = skip_spaces(rest, closing + 1, end.text) + 1;
            } else {
                let field = rest[start..end.text].split(char::from(delimiter)).next().unwrap_or("");
                self.push(field, delimiter);
                start += field.len() + 1;
            }
        }
        input.consume_counting(end.next);
        Ok(())
    }

    /// The quote that closes a field, and the line that it is on.
    fn find_closing(
        &self,
        input: &mut Input,
        delimiter: u8,
        opening: usize,
        mut end: LineEnd,
    ) -> Result<Option<(usize, LineEnd)>, Failure> {
        let mut from = opening + 1;
        loop {
            let rest = input.rest();
            while let Some(offset) = memchr(b'"', &rest.as_bytes()[from..end.text]) {
                let quote = from + offset;
                if rest[quote + 1..end.text].starts_with('"') {
                    from = quote + 2;
                    continue;
                }
                let next = skip_spaces(rest, quote + 1, end.text);
                let closes = next == end.text || rest.as_bytes()[next] == delimiter;
                return Ok(closes.then_some((quote, end)));
            }
            if end.next > limits::TEXT {
                return Err(Cause::TooLong("quoted field").at(self.line));
            }
            from = end.next;
            let Some(next) = input.line_at(from)? else { return Ok(None) };
            if self.could_be_row(&input.rest()[from..next.text], delimiter) {
                return Ok(None);
            }
            end = next;
        }
    }

    /// Whether a line inside an open quote is rather the next row.
    fn could_be_row(&self, line: &str, delimiter: u8) -> bool {
        let mut fields = line.split(char::from(delimiter));
        line.matches('"').count().is_multiple_of(2)
            && fields.clone().count() > self.spans.len()
            && fields.any(|field| !field.trim().contains(' ') && resembles_puzzle(field))
    }

    pub fn push(&mut self, field: &str, delimiter: u8) {
        if !self.spans.is_empty() {
            self.text.push(delimiter.into());
        }
        let start = self.text.len() as u32;
        self.text.push_str(field);
        self.spans.push(start..self.text.len() as u32);
    }
}

fn skip_spaces(text: &str, from: usize, end: usize) -> usize {
    from + text.as_bytes()[from..end].iter().take_while(|&&byte| byte == b' ').count()
}
