//! Finds a table's delimiter, header and columns in its first rows.

use std::cmp;

use super::TableScanner;
use super::cell_columns::CellColumns;
use super::row::{Fields, usual_width};
use super::split::{Splitter, WHITESPACE};
use crate::read::collector::Columns;
use crate::read::error::{Cause, Failure};
use crate::read::notation::find::resembles_puzzle;
use crate::read::notation::symbols::{fold, is_comment, is_missing, is_timestamp, leading_error};
use crate::read::roles::{Candidate, Content, Name, choose, find_puzzle, find_solution, is_named};
use crate::read::source::Input;
use crate::read::text::LineKind;

/// The start of an input, cut at one delimiter.
pub struct Sample {
    delimiter: u8,
    /// The rows that are not empty.
    rows: Vec<Fields>,
    /// Which of them have a puzzle for a field.
    data: Vec<usize>,
    /// How many others hold a puzzle, or a row of one, in another way.
    strays: usize,
    cell_columns: Option<CellColumns>,
}

impl Sample {
    /// The reading that gives the most rows with a puzzle beside other fields.
    pub fn best(input: &mut Input, end: usize, allow_whitespace: bool) -> Result<Self, Failure> {
        let mut best = Self::cut(input, end, b',')?;
        let spaces = allow_whitespace.then_some(WHITESPACE);
        for delimiter in [b';', b'\t', b'|'].into_iter().chain(spaces) {
            if input.rest().as_bytes()[..end].contains(&delimiter) {
                best = cmp::max_by_key(Self::cut(input, end, delimiter)?, best, Self::score);
            }
        }
        Ok(best)
    }

    /// Reads the rows that start before `end`.
    fn cut(input: &mut Input, end: usize, delimiter: u8) -> Result<Self, Failure> {
        let (mut splitter, mut rows, mut start) = (Splitter::new(delimiter), Vec::new(), 0);
        let mut row = Fields { line: input.line(), ..Fields::default() };
        while start < end
            && let Some((next, lines)) = splitter.read(input, start, &mut row)?
        {
            rows.extend((row.used_width() > 0).then(|| row.clone()));
            (start, row.line) = (next, row.line + lines);
        }
        let may_be_cells =
            !matches!(delimiter, b'|' | WHITESPACE) && !rows.iter().any(has_open_grid);
        let cell_columns = if may_be_cells { CellColumns::find(&rows, delimiter)? } else { None };
        let (mut data, mut strays) = (Vec::new(), 0);
        for (at, row) in rows.iter_mut().enumerate() {
            cell_columns.iter().for_each(|cells| cells.merge(row));
            if has_puzzle_field(row) {
                data.push(at);
            } else if leading_error(&row.text).is_none() {
                strays += match LineKind::classify(0, &fold(&row.text)) {
                    LineKind::Row(row) => usize::from(!row.has_words),
                    kind => usize::from(matches!(kind, LineKind::Puzzles(_))),
                };
            }
        }
        Ok(Self { delimiter, rows, data, strays, cell_columns })
    }

    fn score(&self) -> (bool, bool, usize, Option<usize>) {
        let names = self.named_header().map(|at| self.rows[at].used_width());
        (self.cell_columns.is_some(), self.is_regular(), self.wide_rows(), names)
    }

    /// Whether the rows are a table by the standard, all of one width, and one has a puzzle.
    fn is_regular(&self) -> bool {
        let width = self.body().next().map_or(0, |row| row.spans.len());
        let is_even = self.rows.iter().all(|row| row.spans.len() == width);
        width > 1 && self.rows.len() > 1 && is_even && self.body().any(has_open_grid)
    }

    fn body(&self) -> impl Iterator<Item = &Fields> {
        self.data.iter().map(|&at| &self.rows[at])
    }

    fn wide_rows(&self) -> usize {
        self.body().filter(|row| row.spans.len() > 1).count()
    }

    /// The rows before the first puzzle.
    fn preamble(&self) -> &[Fields] {
        &self.rows[..self.data.first().copied().unwrap_or(self.rows.len())]
    }

    /// The row that names a puzzle column; the widest, since a title may use the same word.
    fn named_header(&self) -> Option<usize> {
        let named = |row: &Fields| row.iter().any(|field| Name::of(field) >= Name::Grid);
        let rows = self.preamble().iter().enumerate().filter(|(_, row)| named(row));
        rows.max_by_key(|(_, row)| filled(row)).map(|(at, _)| at)
    }

    /// Whether the input is a table, as against free text.
    pub fn is_table(&self) -> bool {
        let (wide, others) = (self.wide_rows(), self.data.len() - self.wide_rows() + self.strays);
        let fits_header = |at: usize| {
            if self.rows[at].used_width() > 1 {
                return wide >= others;
            }
            // One column: the heading must stand right above a list, without solutions in between.
            self.strays == 0
                && Name::of(self.rows[at].get(0)) == Name::Puzzle
                && !is_comment(&self.rows[at].text)
                && self.body().all(|row| Content::of(row.get(0)) > Content::Full)
                && 2 * self.data.len() > (self.rows.len() - at).saturating_sub(2)
        };
        let is_plain = self.cell_columns.is_some() || self.is_regular() || wide > 3 * others;
        is_plain || self.named_header().is_some_and(fits_header)
    }

    /// The first row above the puzzles that has a known name in their column, or else words in all
    /// columns. The rows below it are records, as in any table.
    fn header(&self, column: Option<&str>, width: usize) -> Option<usize> {
        let wanted = column.filter(|column| column.parse::<usize>().is_err());
        let holds_grids =
            |&at: &usize| self.body().any(|it| Content::of(it.get(at)) > Content::Other);
        let grids: Vec<_> = (0..width).filter(holds_grids).collect();
        let is_words = |row: &Fields| {
            let is_number = |it: &str| it.trim().parse::<f64>().is_ok();
            let is_value = |it| is_number(it) || is_timestamp(it) || leading_error(it).is_some();
            // A row that shares values with the records is one of them, as in `first,TBD,easy`.
            let is_name = grids.iter().any(|&at| row.get(at).contains(char::is_lowercase));
            let repeats = |at| self.body().filter(|it| it.get(at) == row.get(at)).count();
            let is_repeated = |at| !row.get(at).is_empty() && repeats(at) > usize::from(is_name);
            let is_unnamed = |&at: &usize| at < row.spans.len() && is_missing(row.get(at));
            2 * filled(row) >= width
                && !(row.is_filler() || row.iter().any(is_value) || grids.iter().any(is_unnamed))
                && !(0..width).any(is_repeated)
        };
        // pandas numbers the columns that have no names.
        let counts_up = |row: &Fields| {
            let names = row.iter().skip_while(|name| name.is_empty());
            names.enumerate().all(|(index, name)| name.parse() == Ok(index))
        };
        let rank = |(at, row): (usize, &Fields)| {
            let has_name = |at| Name::of(row.get(at)) != Name::Unknown;
            let is_known = grids.iter().copied().any(has_name)
                || grids.is_empty() && (0..row.spans.len()).any(has_name);
            let is_wanted = wanted.is_some_and(|wanted| row.iter().any(|it| is_named(it, wanted)));
            let is_header = filled(row) >= width.min(2) && (is_known || is_words(row));
            // The index column that pandas writes has no name.
            let is_complete = filled(row) + usize::from(row.get(0).is_empty()) >= width;
            // Of rows that could as well be titles or comments, the last is the header.
            let order =
                if is_complete && width > 1 && !row.is_filler() { usize::MAX - at } else { at };
            let rank = (is_wanted, is_known, is_complete, order, at);
            (is_wanted || is_header || counts_up(row)).then_some(rank)
        };
        self.preamble().iter().enumerate().filter_map(rank).max().map(|(.., at)| at)
    }

    /// Fixes the columns. `column` is the user's choice of the puzzle's.
    pub fn into_scanner(self, column: Option<&str>) -> Result<(TableScanner, Columns), Failure> {
        let usual = usual_width(self.body().map(Fields::used_width));
        let header = self.header(column, usual.or(self.rows.iter().map(filled).max()).unwrap_or(1));
        let width = usual.unwrap_or(1);
        let is_title = |row: &Fields| filled(row) < width.min(2) || row.is_no_record(width);
        let last_title = header.or_else(|| self.preamble().iter().rposition(is_title));
        let first_line = last_title.map_or(0, |at| self.rows[at].line + 1);
        let header = header.map(|at| self.rows[at].clone());
        let width = self.body().chain(&header).map(Fields::used_width).max().unwrap_or(1);
        let named = header.iter().flat_map(|header| header.iter().take(header.used_width()));
        let mut names: Vec<_> = named.map(String::from).collect();
        names.extend((names.len()..width).map(|index| format!("field{}", index + 1)));

        let values = |at| self.body().map(|row| row.get(at).to_owned()).collect();
        let values: Vec<Vec<_>> = (0..width).map(values).collect();
        let candidates = names.iter().zip(&values).map(|(name, it)| Candidate::column(name, it));
        let candidates: Vec<_> = candidates.collect();
        let line = header.iter().chain(self.body()).next().map_or(1, |row| row.line);
        let puzzle = match column {
            Some(wanted) => Some(choose(&names, wanted)?),
            None => find_puzzle(&candidates).map_err(|cause| cause.at(line))?,
        };
        let puzzle = puzzle.or((width == 1).then_some(0)).ok_or(Cause::NoPuzzleColumn)?;
        let solution = find_solution(&candidates, puzzle);
        if header.is_none() {
            names[puzzle] = "puzzle".into();
            solution.into_iter().for_each(|at| names[at] = "solution".into());
        }
        let (splitter, row) = (Splitter::new(self.delimiter), Fields::default());
        let cell_columns = self.cell_columns;
        let scanner = TableScanner { splitter, header, first_line, puzzle, cell_columns, row };
        Ok((scanner, Columns::new(names, puzzle, solution)))
    }
}

fn has_open_grid(row: &Fields) -> bool {
    row.iter().any(|field| Content::of(field) == Content::Open)
}

fn filled(row: &Fields) -> usize {
    row.iter().filter(|field| !field.trim().is_empty()).count()
}

/// Unless quotes show a table, a puzzle with a remark is not a field, however well it reads, and nor
/// is the rest of a comment that follows a puzzle.
fn has_puzzle_field(row: &Fields) -> bool {
    let opens_comment = |field: &str| {
        let before = field.split_once('#').or_else(|| field.split_once("//"));
        before.is_some_and(|(before, _)| {
            before.ends_with([' ', '\t']) && resembles_puzzle(before.trim())
        })
    };
    let is_table = row.is_quoted && row.spans.len() > 1;
    (row.iter().take_while(|field| is_table || !opens_comment(field))).any(|field| {
        Content::of(field) > Content::Other
            && (is_table || !has_remark(field) && !is_comment(field))
    })
}

/// Whether a field is a one-line puzzle with other words beside it.
fn has_remark(field: &str) -> bool {
    let mut words = field.trim().split([' ', '\t', ',', ';', '|']);
    words.clone().count() > 1 && words.any(|word| word.len() > 30 && !word.starts_with(':'))
}
