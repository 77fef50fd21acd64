//! Rows as CSV, JSON Lines or bare lines, appended straight to a worker's buffer.

use std::collections::HashSet;

use kakutei_formats::write::csv_field;

use crate::Value;

/// The form of a report as text.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum TextFormat {
    /// Comma-separated values under a header.
    #[default]
    Csv,
    /// An object for each row.
    JsonLines,
    /// One grid on each line, and nothing else.
    Lines,
}

/// Writes the rows of some named columns in one format.
#[derive(Clone, Debug)]
#[doc(hidden)]
pub struct TextEncoder {
    pub(crate) format: TextFormat,
    header: Vec<u8>,
    /// What goes before each value of a JSON object: `{"name":` or `,"name":`.
    keys: Vec<Vec<u8>>,
    guards_formulas: bool,
}

impl TextEncoder {
    pub fn new(format: TextFormat, names: &[String], guards_formulas: bool) -> Self {
        let keys = if format == TextFormat::JsonLines { json_keys(names) } else { Vec::new() };
        let (mut header, encoder) =
            (Vec::new(), Self { format, header: Vec::new(), keys, guards_formulas });
        if format == TextFormat::Csv {
            encoder.write(&mut header, names.iter().map(|name| Value::Text(name)));
        }
        Self { header, ..encoder }
    }

    /// What comes before the first row: a line in CSV, otherwise nothing.
    pub fn header(&self) -> &[u8] {
        &self.header
    }

    /// Appends a row, and tells whether some text was guarded against being run as a formula.
    /// A bare line shows the first value alone.
    #[inline]
    pub fn write<'a>(&self, out: &mut Vec<u8>, values: impl Iterator<Item = Value<'a>>) -> bool {
        let mut guarded = false;
        values.enumerate().for_each(|(column, value)| guarded |= self.append(out, column, value));
        if self.format == TextFormat::JsonLines {
            out.push(b'}');
        }
        out.push(b'\n');
        guarded
    }

    #[inline]
    fn append(&self, out: &mut Vec<u8>, column: usize, value: Value<'_>) -> bool {
        let is_json = self.format == TextFormat::JsonLines;
        match self.format {
            TextFormat::JsonLines => out.extend_from_slice(&self.keys[column]),
            _ if column == 0 => {}
            TextFormat::Csv => out.push(b','),
            TextFormat::Lines => return false,
        }
        let quote = |out: &mut Vec<u8>| {
            if is_json {
                out.push(b'"');
            }
        };
        match value {
            Value::Missing if is_json => out.extend_from_slice(b"null"),
            Value::Missing => {}
            Value::Text(text) => match self.format {
                TextFormat::Csv => return csv_field(out, text, self.guards_formulas),
                TextFormat::JsonLines => write_json_string(out, text),
                TextFormat::Lines => write_line(out, text),
            },
            Value::Name(name) => {
                quote(out);
                out.extend_from_slice(name.as_bytes());
                quote(out);
            }
            Value::Grid(grid) => {
                quote(out);
                grid.write_text(out);
                quote(out);
            }
            Value::Boolean(truth) => out.extend_from_slice(if truth { b"true" } else { b"false" }),
            Value::Integer(number) => write_decimal(out, number, 0),
            Value::Decimal(units, places) => write_decimal(out, units, places.into()),
        }
        false
    }
}

fn json_keys(names: &[String]) -> Vec<Vec<u8>> {
    let key = |(place, name): (usize, String)| {
        let mut key = vec![if place == 0 { b'{' } else { b',' }];
        write_json_string(&mut key, &name);
        key.push(b':');
        key
    };
    distinct(names).into_iter().enumerate().map(key).collect()
}

/// For formats that cannot hold a name twice: a repeated one becomes `name_2`, `name_3` and so on.
pub(super) fn distinct(names: &[String]) -> Vec<String> {
    let mut taken: HashSet<String> = names.iter().cloned().collect();
    let mut seen = HashSet::new();
    let free = |name: &'_ String| {
        if seen.insert(name.clone()) {
            return name.clone();
        }
        let mut numbered = (2..).map(|number| format!("{name}_{number}"));
        numbered.find(|numbered| taken.insert(numbered.clone())).expect("the numbers never run out")
    };
    names.iter().map(free).collect()
}

#[inline]
fn write_decimal(out: &mut Vec<u8>, units: u64, places: usize) {
    let mut buffer = itoa::Buffer::new();
    let digits = buffer.format(units).as_bytes();
    let (whole, fraction) = digits.split_at(digits.len().saturating_sub(places));
    out.extend_from_slice(if whole.is_empty() { b"0" } else { whole });
    if places > 0 {
        out.push(b'.');
        out.resize(out.len() + places - fraction.len(), b'0');
        out.extend_from_slice(fraction);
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

    fn written(format: TextFormat, values: [Value; 4]) -> String {
        let names = ["note", "er", "note", "note_2"].map(str::to_owned);
        let encoder = TextEncoder::new(format, &names, true);
        let mut out = encoder.header().to_owned();
        encoder.write(&mut out, values.into_iter());
        String::from_utf8(out).unwrap()
    }

    #[test]
    fn each_format_escapes_in_its_own_way() {
        let row =
            |text| [Value::Text(text), Value::Decimal(110, 1), Value::Name("ok"), Value::Missing];
        let tricky = row("=a,\"b\"\nc");
        assert_eq!(
            written(TextFormat::Csv, tricky),
            "note,er,note,note_2\n\"'=a,\"\"b\"\"\nc\",11.0,ok,\n"
        );
        assert_eq!(
            written(TextFormat::JsonLines, tricky),
            "{\"note\":\"=a,\\\"b\\\"\\nc\",\"er\":11.0,\"note_3\":\"ok\",\"note_2\":null}\n"
        );
        assert_eq!(written(TextFormat::Lines, tricky), "=a,\"b\" c\n");
        assert_eq!(written(TextFormat::Lines, row("#N/A")), "?#N/A\n");
    }

    #[test]
    fn small_numbers_keep_their_zeros() {
        let numbers =
            [(0, 0), (0, 1), (5, 3), (1050, 3)].map(|(n, places)| Value::Decimal(n, places));
        assert!(written(TextFormat::Csv, numbers).ends_with("\n0,0.0,0.005,1.050\n"));
    }
}
