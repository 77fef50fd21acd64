//! Tables: one record a row, with the other fields kept.

mod cell_columns;
mod layout;
mod split;

use kakutei_core::{Nine, Shape};

use self::cell_columns::CellColumns;
pub use self::layout::Sample;
use self::split::Fields;
use super::Scanner;
use super::collector::Collector;
use super::error::Failure;
use super::notation::find::resembles_puzzle;
use super::notation::symbols::{is_comment, is_missing, is_rule};
use super::roles::{Content, Roles};
use super::source::Input;

pub struct TableScanner {
    delimiter: u8,
    /// The name of the puzzle's column, by which a repeated header is known.
    header: Option<String>,
    header_line: Option<u64>,
    /// The lines before this one are titles and the header.
    first_line: u64,
    width: usize,
    roles: Roles,
    cell_columns: Option<CellColumns>,
    row: Fields,
}

impl TableScanner {
    /// Whether the row is no record: empty, a comment, a rule, or the header of an appended file.
    fn is_passed_over(&self) -> bool {
        let puzzle = self.row.get(self.roles.puzzle);
        // An id such as `#3` does not make a comment of a row with a puzzle.
        let has_puzzle = || {
            puzzle.len() == Nine::CELLS && !is_comment(puzzle) && !puzzle.contains(' ')
                || !is_comment(puzzle) && Content::of(puzzle) > Content::Other
        };
        let could_be_filler =
            puzzle.len() < Nine::CELLS || !self.row.text.starts_with(char::is_numeric);
        self.header.as_deref() == Some(puzzle.trim_start_matches('\u{FEFF}')) && !puzzle.is_empty()
            || could_be_filler
                && is_filler(&self.row)
                && !has_puzzle()
                && !is_marked_record(&self.row, self.width)
    }
}

impl Scanner for TableScanner {
    fn advance(&mut self, input: &mut Input, out: &mut Collector) -> Result<bool, Failure> {
        if !self.row.read(input, self.delimiter)? {
            return Ok(false);
        }
        if let Some(cell_columns) = &self.cell_columns {
            cell_columns.merge(&mut self.row);
        }
        let row = &self.row;
        if row.line < self.first_line {
            out.skipped += u64::from(Some(row.line) != self.header_line && !is_filler(row));
        } else if !self.is_passed_over() {
            let last = self.width - 1;
            // Fields beyond the last column stay with it, so that no text is lost.
            let end = if row.spans.len() > self.width {
                row.used_width().max(self.width) - 1
            } else {
                last
            };
            let tail = row.span(last).start..row.span(end).end;
            let fields = (0..last).map(|index| row.span(index)).chain([tail]);
            let solution = self.roles.solution.filter(|&index| !is_missing(row.get(index).trim()));
            let solution = solution.map_or(0..0, |index| row.span(index));
            out.row(row.line, &row.text, fields, row.span(self.roles.puzzle), solution);
        }
        Ok(true)
    }
}

/// Whether a row that starts like a comment fills the table's columns, as `#2,,easy` does. A puzzle
/// that was commented out does not count, nor does a sentence with commas.
fn is_marked_record(row: &Fields, width: usize) -> bool {
    let first = row.get(0).trim();
    let rest = first.trim_start_matches(['#', '/']);
    let is_sentence = rest.starts_with(' ') && row.get(1).starts_with(' ');
    let has_values = row.used_width() > 1 || rest.trim().parse::<u64>().is_ok();
    is_comment(first)
        && width > 1
        && (row.used_width()..=row.spans.len()).contains(&width)
        && has_values
        && !is_sentence
        && !resembles_puzzle(rest.trim())
}

/// Whether a row is empty, a comment, a rule, or Excel's note of the separator.
fn is_filler(row: &Fields) -> bool {
    let text = row.text.trim_matches([' ', '\x1A']);
    let is_drawn = |text: &str| !text.contains('.') && text.len() > 2 && is_rule(text);
    let is_note = is_comment(text) || text.starts_with("sep=");
    text.is_empty() || is_note || is_drawn(text) || row.used_width() == 0
}
