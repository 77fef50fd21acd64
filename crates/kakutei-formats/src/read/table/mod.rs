//! Tables: one record a row, with the other fields kept.

mod cell_columns;
mod layout;
mod named;
mod row;
mod split;

use self::cell_columns::CellColumns;
#[cfg(feature = "arrow")]
pub use self::cell_columns::{find_runs, join_cells};
pub use self::layout::Sample;
pub use self::named::read_named_table;
use self::row::Fields;
use self::split::Splitter;
use super::Scanner;
use super::collector::Collector;
use super::error::Failure;
use super::notation::cells::is_plain_and_open;
use super::notation::symbols::is_missing;
use super::parse::count_grids;
use super::roles::Content;
use super::source::Input;

pub struct TableScanner {
    splitter: Splitter,
    header: Option<Fields>,
    /// The lines before this one are titles and the header.
    first_line: u64,
    /// The puzzle's column.
    puzzle: usize,
    cell_columns: Option<CellColumns>,
    row: Fields,
}

impl TableScanner {
    /// Whether the row is no record: empty, a comment, a rule, or the header of an appended file.
    fn is_passed_over(&self, width: usize) -> bool {
        let (row, puzzle) = (&self.row, self.row.get(self.puzzle));
        let is_header = |header: &Fields| {
            let is_same = |at| row.get(at).trim_start_matches('\u{FEFF}') == header.get(at);
            is_same(self.puzzle) && is_same(0) && !puzzle.is_empty()
        };
        // An id such as `#3` does not make a comment of a row with a puzzle.
        !is_plain_and_open(puzzle.as_bytes())
            && (self.header.as_ref().is_some_and(is_header)
                || row.is_no_record(width) && Content::of(puzzle) == Content::Other)
    }
}

impl Scanner for TableScanner {
    fn advance(&mut self, input: &mut Input, out: &mut Collector) -> Result<bool, Failure> {
        self.row.line = input.line();
        let Some((end, lines)) = self.splitter.read(input, 0, &mut self.row)? else {
            return Ok(false);
        };
        input.consume(end, lines);
        self.cell_columns.iter().for_each(|cells| cells.merge(&mut self.row));
        let (row, header, width) = (&self.row, self.header.as_ref(), out.columns.names.len());
        if row.line < self.first_line || self.is_passed_over(width) {
            let is_title =
                row.line < self.first_line && header.is_none_or(|it| it.line != row.line);
            out.notes.skipped += u64::from(is_title && !row.is_filler());
            out.notes.add_unread(row.line, row.iter().map(count_grids).sum());
        } else if width > 1 && row.is_sentence() && ends_table(input, header)? {
            out.notes.skipped += 1;
        } else {
            // Fields beyond the last column stay with it, so that no text is lost.
            let used = if row.spans.len() > width { row.used_width().max(width) } else { width };
            let tail = row.span(width - 1).start..row.span(used - 1).end;
            let fields = (0..width - 1).map(|index| row.span(index)).chain([tail]);
            let solution = out.columns.solution.filter(|&at| !is_missing(row.get(at)));
            let grids = [row.span(self.puzzle), solution.map_or(0..0, |at| row.span(at))];
            out.row(row.line, &row.text, grids, fields);
        }
        Ok(true)
    }

    fn is_between_records(&self, _: &Input) -> bool {
        true
    }
}

/// Whether no row follows at once, so that the last line may be a program's closing words.
fn ends_table(input: &mut Input, header: Option<&Fields>) -> Result<bool, Failure> {
    let next = input.line_at(0)?.map_or("", |end| &input.rest()[..end.text]);
    Ok(next.trim().is_empty() || header.is_some_and(|header| header.text == next))
}
