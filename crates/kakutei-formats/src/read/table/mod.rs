//! Tables: one record a row, with the other fields kept.

mod cell_columns;
mod layout;
mod row;
mod split;

use kakutei_core::{Nine, Shape};

use self::layout::Layout;
pub use self::layout::Sample;
use self::row::Fields;
use self::split::Splitter;
use super::collector::Collector;
use super::error::Failure;
use super::notation::symbols::{is_comment, is_missing};
use super::parse::other_grids;
use super::roles::Content;
use super::scanner::Scanner;
use super::source::Input;

pub struct TableScanner {
    layout: Layout,
    splitter: Splitter,
    row: Fields,
}

impl TableScanner {
    pub fn new(layout: Layout) -> Self {
        Self { splitter: Splitter::new(layout.delimiter), layout, row: Fields::default() }
    }

    /// Whether the row is no record: empty, a comment, a rule, or the header of an appended file.
    fn is_passed_over(&self) -> bool {
        let puzzle = self.row.get(self.layout.roles.puzzle);
        // An id such as `#3` does not make a comment of a row with a puzzle.
        let has_puzzle = || {
            puzzle.len() == Nine::CELLS && !is_comment(puzzle) && !puzzle.contains(' ')
                || !is_comment(puzzle) && Content::of(puzzle) > Content::Other
        };
        let could_be_filler =
            puzzle.len() < Nine::CELLS || !self.row.text.starts_with(char::is_numeric);
        let is_header = |header: &Fields| {
            let is_same = |at| self.row.get(at).trim_start_matches('\u{FEFF}') == header.get(at);
            is_same(self.layout.roles.puzzle) && is_same(0) && !puzzle.is_empty()
        };
        self.layout.header.as_ref().is_some_and(is_header)
            || could_be_filler
                && self.row.is_filler()
                && !has_puzzle()
                && !self.row.is_marked_record(self.layout.width)
    }
}

impl Scanner for TableScanner {
    fn advance(&mut self, input: &mut Input, out: &mut Collector) -> Result<bool, Failure> {
        self.row.line = input.line();
        let Some((end, lines)) = self.splitter.read(input, 0, &mut self.row)? else {
            return Ok(false);
        };
        input.consume(end, lines);
        if let Some(cell_columns) = &self.layout.cell_columns {
            cell_columns.merge(&mut self.row);
        }
        let row = &self.row;
        let header = self.layout.header.as_ref();
        if row.line < self.layout.first_line || self.is_passed_over() {
            let is_title =
                row.line < self.layout.first_line && header.is_none_or(|it| it.line != row.line);
            out.notes.skipped += u64::from(is_title && !row.is_filler());
            out.notes.add_unread(row.line, row.iter().map(|field| other_grids(field, &[])).sum());
        } else if self.layout.width > 1 && row.is_sentence() && ends_table(input, header)? {
            out.notes.skipped += 1;
        } else {
            let last = self.layout.width - 1;
            // Fields beyond the last column stay with it, so that no text is lost.
            let end = if row.spans.len() > self.layout.width {
                row.used_width().max(self.layout.width) - 1
            } else {
                last
            };
            let tail = row.span(last).start..row.span(end).end;
            let fields = (0..last).map(|index| row.span(index)).chain([tail]);
            let solution =
                self.layout.roles.solution.filter(|&index| !is_missing(row.get(index).trim()));
            let own = [row.get(self.layout.roles.puzzle), solution.map_or("", |at| row.get(at))];
            out.notes.add_unread(row.line, row.iter().map(|field| other_grids(field, &own)).sum());
            let solution = solution.map_or(0..0, |index| row.span(index));
            out.row(row.line, &row.text, fields, row.span(self.layout.roles.puzzle), solution);
        }
        Ok(true)
    }
}

/// Whether no row follows at once, so that the last line may be a program's closing words.
fn ends_table(input: &mut Input, header: Option<&Fields>) -> Result<bool, Failure> {
    let next = input.line_at(0)?.map_or("", |end| &input.rest()[..end.text]);
    Ok(next.trim().is_empty() || header.is_some_and(|header| header.text == next))
}
