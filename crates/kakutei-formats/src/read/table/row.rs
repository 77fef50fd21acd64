//! One row of a table.

use crate::read::chunk::Span;
use crate::read::notation::find::resembles_puzzle;
use crate::read::notation::symbols::{is_comment, is_rule};

/// One row, unquoted.
#[derive(Clone, Default)]
pub struct Fields {
    pub line: u64,
    /// The fields, with one delimiter between them.
    pub text: String,
    pub spans: Vec<Span>,
    /// Whether a field was quoted, which shows a table and not a comment or a remark.
    pub is_quoted: bool,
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

    pub fn iter(&self) -> impl DoubleEndedIterator<Item = &str> + ExactSizeIterator {
        (0..self.spans.len()).map(|index| self.get(index))
    }

    /// The number of fields up to the last that holds anything.
    pub fn used_width(&self) -> usize {
        self.iter().rposition(|field| !field.trim().is_empty()).map_or(0, |last| last + 1)
    }

    pub fn push(&mut self, field: &str, delimiter: u8) {
        if !self.spans.is_empty() {
            self.text.push(delimiter.into());
        }
        let start = self.text.len() as u32;
        self.text.push_str(field);
        self.spans.push(start..self.text.len() as u32);
    }

    /// Whether a row is a [filler](Self::is_filler) that does not fill the table's columns as
    /// `#2,,easy` does. Nor does a puzzle that was commented out, or a sentence with commas.
    pub fn is_no_record(&self, width: usize) -> bool {
        let first = self.get(0).trim();
        let rest = first.trim_start_matches(['#', '/']);
        let is_sentence = rest.starts_with(' ') && self.get(1).starts_with(' ');
        let has_values = self.used_width() > 1 || rest.trim().parse::<u64>().is_ok();
        let is_filled = width > 1 && (self.used_width()..=self.spans.len()).contains(&width);
        let is_record = is_comment(first) && is_filled && has_values && !is_sentence;
        self.is_filler() && (!is_record || resembles_puzzle(rest.trim()))
    }

    /// Whether a row is one sentence, with no delimiter.
    pub fn is_sentence(&self) -> bool {
        let words = || self.text.split(' ').filter(|word| word.contains(char::is_alphabetic));
        self.spans.len() == 1 && words().count() > 1 && !self.text.split(' ').any(resembles_puzzle)
    }

    /// Whether a row is empty, a comment, a rule, or Excel's note of the separator.
    pub fn is_filler(&self) -> bool {
        let text = self.text.trim_matches([' ', '\x1A']);
        let is_drawn = |text: &str| !text.contains('.') && text.len() > 2 && is_rule(text);
        let is_note = is_comment(text) && !(self.is_quoted && self.spans.len() > 1)
            || text.starts_with("sep=");
        text.is_empty() || is_note || is_drawn(text) || self.used_width() == 0
    }
}

/// The width of most rows.
pub fn usual_width(widths: impl Iterator<Item = usize>) -> Option<usize> {
    let mut widths: Vec<_> = widths.collect();
    widths.sort_unstable();
    widths.get(widths.len() / 2).copied()
}
