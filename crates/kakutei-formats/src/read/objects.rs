//! JSON objects that are each one record and are kept whole, for commands that read more of a
//! record than its puzzle. Nothing here waits for the record after the one that it reads.

use std::collections::BTreeMap;
use std::io::Cursor;

use serde_json::value::RawValue;

use super::collector::Collector;
use super::error::{Cause, Failure};
use super::source::Input;
use super::text::LineScanner;
use super::{Fault, Format, ReadOptions, Reader, Scanner, limits, parse_puzzle};

/// The one column of such records. It holds the object's text, if the record is one.
pub const OBJECT_COLUMN: &str = "{}";

/// The members of a JSON object, as they were written.
pub struct Object<'a> {
    text: &'a str,
    /// The values by key.
    pub members: BTreeMap<String, &'a RawValue>,
}

impl<'a> Object<'a> {
    /// Reads strict JSON.
    pub fn parse(text: &'a str) -> Result<Self, Fault> {
        let broken = |error: serde_json::Error| {
            let cause = error.to_string();
            let cause = cause.rsplit_once(" at line ").map_or(&*cause, |(cause, _)| cause);
            Fault::new(format_args!("broken JSON: {cause}"))
        };
        Ok(Self { text, members: serde_json::from_str(text).map_err(broken)? })
    }

    /// The key as it was written: this one, or else the same in another letter case.
    pub fn key(&self, name: &str) -> Option<&str> {
        let keys = || self.members.keys().map(String::as_str);
        keys().find(|key| *key == name).or_else(|| keys().find(|it| it.eq_ignore_ascii_case(name)))
    }

    /// The JSON text of a member, unless it is missing, null or an empty string.
    pub fn get(&self, name: &str) -> Option<&'a str> {
        Some(self.members[self.key(name)?].get()).filter(|it| !["null", "\"\""].contains(it))
    }

    /// The text of its puzzle: that under `column` or `puzzle`, or else the only one that it holds.
    pub fn puzzle(&self, column: Option<&str>) -> Result<String, Fault> {
        let has = |key| self.get(key).is_some();
        let named = self.get(column.unwrap_or("puzzle")).map(grid_text);
        match (named, self.get("grid")) {
            (Some(Ok(text)), _) if parse_puzzle(&text).is_ok() => Ok(text),
            // Read by content, a position would pass for its own puzzle.
            (Some(named), _) if has("grid") || has("candidates") => named,
            (None, Some(grid)) if has("candidates") && column.is_none() => grid_text(grid),
            _ if self.has_inner_position() => {
                Err(Fault::new("`puzzle` and `grid` must be keys of the object itself"))
            }
            (named, _) => {
                only_record(self.text.to_owned(), column).or_else(|it| named.unwrap_or(Err(it)))
            }
        }
    }

    fn has_inner_position(&self) -> bool {
        let mut values = self.members.values().map(|value| value.get());
        values.any(|value| value.starts_with(['{', '[']) && value.contains("\"grid\""))
    }
}

/// The text of a grid that is given as any JSON value: a string, or a list of cells or of rows.
pub fn grid_text(value: &str) -> Result<String, Fault> {
    match value.as_bytes() {
        [b'[' | b'{', ..] => only_record(format!("{{\"puzzle\":{value}}}"), None),
        _ => Ok(serde_json::from_str(value).unwrap_or_else(|_| value.to_owned())),
    }
}

fn only_record(json: String, column: Option<&str>) -> Result<String, Fault> {
    let options = ReadOptions::default().with_format(Format::Json).with_column(column);
    let chunks = Reader::new("", Cursor::new(json), &options).and_then(Iterator::collect);
    let chunks: Vec<_> = chunks.map_err(|error| error.into_fault())?;
    let mut records = chunks.iter().flat_map(super::Chunk::records);
    match (records.next(), records.next()) {
        (Some(record), None) => Ok(record.text().to_owned()),
        (None, _) => Err(Fault::new(Cause::NoPuzzle)),
        _ => Err(Fault::new("several puzzles, where one was expected")),
    }
}

/// Reads objects in a list, on lines of their own, or one after another. Between lines of objects,
/// any other line is a puzzle.
#[derive(Default)]
pub(super) struct ObjectScanner {
    column: Option<String>,
    /// Whether the scanner is inside the brackets of a list.
    in_list: bool,
    /// Whether an object has stood on one line, so that a line end means a broken one.
    is_lines: bool,
}

impl ObjectScanner {
    /// A scanner for lines of puzzles and of objects.
    pub fn for_lines() -> Self {
        Self::default()
    }

    /// A scanner, if the input starts with an object that is one record. With `answers_any`, a
    /// first line that looks like a faulty record is taken for one, and not for a file's header.
    pub fn open(
        input: &mut Input,
        column: Option<&str>,
        answers_any: bool,
    ) -> Result<Option<Self>, Failure> {
        let first = skip_space(input, 0)?;
        let in_list = input.byte_at(first)? == Some(b'[');
        let start = if in_list { skip_space(input, first + 1)? } else { first };
        if input.byte_at(start)? != Some(b'{') {
            return Ok(None);
        }
        let scanner = Self { column: column.map(Into::into), in_list, is_lines: false };
        let Some(end) = scanner.value_end(input, start)? else { return Ok(None) };
        let text = &input.rest()[start..end];
        let is_record = match Object::parse(text).and_then(|object| object.puzzle(column)) {
            Ok(puzzle) => !in_list || parse_puzzle(&puzzle).is_ok() || text.contains("\"puzzle\""),
            Err(_) => answers_any && !in_list && is_faulty_record(text),
        };
        if is_record && in_list {
            input.consume_counting(first + 1);
        }
        Ok(is_record.then_some(scanner))
    }

    /// Where the value at an offset ends or breaks off, unless that is past the limit.
    fn value_end(&self, input: &mut Input, start: usize) -> Result<Option<usize>, Failure> {
        let (mut depth, mut in_string, mut is_escaped) = (0_usize, false, false);
        // Whether the value may go on in the next line, as far as its first line shows.
        let (mut is_open, mut has_lines) = (false, self.in_list);
        for at in start..start + limits::WHOLE_OBJECT {
            let Some(byte) = input.byte_at(at)? else { return Ok(Some(at)) };
            match byte {
                b'\n' | b'\r' if in_string || self.is_lines || !(is_open || has_lines) => {
                    return Ok(Some(at));
                }
                b'\n' | b'\r' => has_lines = true,
                _ if is_escaped => is_escaped = false,
                b'\\' if in_string => is_escaped = true,
                b'"' => in_string = !in_string,
                _ if in_string => {}
                b',' | b']' if depth == 0 => return Ok(Some(at)),
                b'{' | b'[' => depth += 1,
                b'}' | b']' if depth <= 1 => return Ok(Some(at + 1)),
                b'}' | b']' => depth -= 1,
                _ => {}
            }
            is_open = if byte.is_ascii_whitespace() { is_open } else { b",[{:".contains(&byte) };
        }
        Ok(None)
    }

    fn collect(&self, line: u64, text: &str, out: &mut Collector) {
        let object = text.starts_with('{').then(|| Object::parse(text));
        let puzzle = match &object {
            Some(Ok(object)) => object.puzzle(self.column.as_deref()),
            Some(Err(fault)) => Err(fault.clone()),
            None => grid_text(text),
        };
        match puzzle {
            Ok(puzzle) => out.record(line, &puzzle, None),
            Err(fault) => out.fault(line, "", fault),
        }
        out.set_fields(matches!(object, Some(Ok(_))).then_some(text));
    }
}

impl Scanner for ObjectScanner {
    fn advance(&mut self, input: &mut Input, out: &mut Collector) -> Result<bool, Failure> {
        match input.byte_at(0)? {
            None if self.in_list => {
                let cause = Cause::Syntax("JSON", "it is cut off inside an array".into());
                return Err(cause.at(input.line()));
            }
            None => return Ok(false),
            Some(b'\n' | b'\r' | b'#' | b'/') => _ = input.skip_line()?,
            Some(b' ' | b'\t' | b',') => input.consume(1, 0),
            Some(b']') if self.in_list => {
                self.in_list = false;
                input.consume(1, 0);
            }
            Some(byte) if byte == b'{' || self.in_list => {
                let line = input.line();
                let end = self.value_end(input, 0)?.ok_or(Cause::TooLargeObject.at(line))?;
                let text = input.rest()[..end].trim_end();
                self.is_lines |= !self.in_list && !text.contains(['\n', '\r']);
                self.collect(line, text, out);
                input.consume_counting(end);
            }
            Some(_) => return LineScanner.advance(input, out),
        }
        Ok(true)
    }
}

fn skip_space(input: &mut Input, mut at: usize) -> Result<usize, Failure> {
    while at < limits::TEXT && input.byte_at(at)?.is_some_and(|byte| byte.is_ascii_whitespace()) {
        at += 1;
    }
    Ok(at)
}

/// Whether an object that gave no puzzle was meant as one record, and not as a whole collection.
fn is_faulty_record(text: &str) -> bool {
    let is_strict = text[1..].trim_start().starts_with(['"', '}']) || !text.contains('\'');
    let holds_list = |object: Object<'_>| {
        let mut others = object.members.iter().filter(|(key, _)| *key != "candidates");
        others.any(|(_, value)| value.get().starts_with(['[', '{']) && value.get().len() > 32)
    };
    is_strict && !text.contains(['\n', '\r']) && !Object::parse(text).is_ok_and(holds_list)
}
