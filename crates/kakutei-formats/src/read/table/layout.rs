//! Finds a table's delimiter, header and columns in its first rows.

use super::cell_columns::CellColumns;
use super::row::Fields;
use super::split::{Splitter, WHITESPACE};
use crate::read::error::{Cause, Failure};
use crate::read::notation::find::resembles_puzzle;
use crate::read::notation::symbols::{fold, is_comment, is_missing, is_timestamp, leading_error};
use crate::read::roles::{Candidate, Content, Name, Roles, is_named};
use crate::read::scanner::Columns;
use crate::read::source::Input;
use crate::read::text::LineKind;

/// How a table's rows are read.
pub struct Layout {
    pub delimiter: u8,
    pub header: Option<Fields>,
    /// The lines before this one are titles and the header.
    pub first_line: u64,
    pub width: usize,
    pub roles: Roles,
    pub cell_columns: Option<CellColumns>,
}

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
        for delimiter in
            [b';', b'\t', b'|'].into_iter().chain(allow_whitespace.then_some(WHITESPACE))
        {
            if input.rest().as_bytes()[..end].contains(&delimiter) {
                let other = Self::cut(input, end, delimiter)?;
                if other.score() > best.score() {
                    best = other;
                }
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
        let has_puzzle = |row: &Fields| row.iter().any(|field| Content::of(field) == Content::Open);
        let cell_columns = if matches!(delimiter, b'|' | WHITESPACE) || rows.iter().any(has_puzzle)
        {
            None
        } else {
            CellColumns::find(&rows, delimiter)?
        };
        let (mut data, mut strays) = (Vec::new(), 0);
        for (at, row) in rows.iter_mut().enumerate() {
            if let Some(cell_columns) = &cell_columns {
                cell_columns.merge(row);
            }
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

    fn score(&self) -> (bool, bool, usize, bool, usize) {
        let header = self.named_header();
        let names = header.map_or(0, |at| self.rows[at].used_width());
        (self.cell_columns.is_some(), self.is_regular(), self.wide_rows(), header.is_some(), names)
    }

    /// Whether the rows are a table by the standard, all of one width, and one has a puzzle.
    fn is_regular(&self) -> bool {
        let is_open = |field| Content::of(field) == Content::Open;
        let width = self.data.first().map_or(0, |&at| self.rows[at].spans.len());
        width > 1
            && self.rows.len() > 1
            && self.rows.iter().all(|row| row.spans.len() == width)
            && self.data.iter().any(|&at| self.rows[at].iter().any(is_open))
    }

    fn wide_rows(&self) -> usize {
        self.data.iter().filter(|&&at| self.rows[at].spans.len() > 1).count()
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
        if self.cell_columns.is_some() || self.is_regular() {
            return true;
        }
        let (wide, narrow) = (self.wide_rows(), self.data.len() - self.wide_rows());
        let Some(header) = self.named_header() else {
            return wide > 3 * (narrow + self.strays);
        };
        if self.rows[header].used_width() > 1 {
            return wide >= narrow + self.strays;
        }
        // One column: the heading must stand right above a list, without solutions in between.
        let is_open =
            |row: &Fields| matches!(Content::of(row.get(0)), Content::Damaged | Content::Open);
        let below = &self.rows[header + 1..];
        wide > 3 * (narrow + self.strays)
            || self.strays == 0
                && Name::of(self.rows[header].get(0)) == Name::Puzzle
                && !is_comment(&self.rows[header].text)
                && self.data.iter().all(|&at| is_open(&self.rows[at]))
                && 2 * self.data.len() > below.len().saturating_sub(1)
    }

    /// The width of most rows with a puzzle.
    fn usual_width(&self) -> usize {
        let mut widths: Vec<_> = self.data.iter().map(|&at| self.rows[at].used_width()).collect();
        widths.sort_unstable();
        widths.get(widths.len() / 2).copied().unwrap_or(1)
    }

    /// The row above the puzzles that names their column best. Where none has a known name for it,
    /// the first with words in all columns is the header, as in any table, and the rest are records.
    fn header(&self, column: Option<&str>) -> Option<usize> {
        let (preamble, body) = (self.preamble(), || self.data.iter().map(|&at| &self.rows[at]));
        let wanted = column.filter(|column| column.parse::<usize>().is_err());
        let widest = preamble.iter().map(filled).max().unwrap_or(1);
        let width = if self.data.is_empty() { widest } else { self.usual_width() };
        let holds_grids = |&at: &usize| body().any(|row| Content::of(row.get(at)) > Content::Other);
        let grids: Vec<_> = (0..width).filter(holds_grids).collect();
        let is_words = |row: &Fields| {
            let is_value = |field: &str| {
                field.trim().parse::<f64>().is_ok()
                    || is_timestamp(field)
                    || leading_error(field).is_some()
            };
            // A row that shares values with the records is one of them, as in `first,TBD,easy`.
            let is_name = grids.iter().any(|&at| row.get(at).contains(char::is_lowercase));
            let repeats = |at| body().filter(|it| it.get(at) == row.get(at)).count();
            let is_repeated = |at| !row.get(at).is_empty() && repeats(at) > usize::from(is_name);
            let is_unnamed = |&at: &usize| at < row.spans.len() && is_missing(row.get(at).trim());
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
            let names = row.iter().enumerate();
            let names = names.filter(|(at, _)| grids.is_empty() || grids.binary_search(at).is_ok());
            let name =
                names.map(|(_, name)| Name::of(name)).filter(|&it| it != Name::Unknown).max();
            let is_wanted = wanted.is_some_and(|wanted| row.iter().any(|it| is_named(it, wanted)));
            let is_header = filled(row) >= width.min(2) && (name.is_some() || is_words(row));
            // The index column that pandas writes has no name.
            let is_complete = filled(row) + usize::from(row.get(0).is_empty()) >= width;
            let order =
                if name.is_none() && is_complete && width > 1 { usize::MAX - at } else { at };
            (is_wanted || is_header || counts_up(row)).then_some((
                is_wanted,
                name,
                is_complete,
                order,
                at,
            ))
        };
        preamble.iter().enumerate().filter_map(rank).max().map(|(.., at)| at)
    }

    /// Fixes the columns. `column` is the user's choice of the puzzle's.
    pub fn into_layout(self, column: Option<&str>) -> Result<(Layout, Columns), Failure> {
        let header = self.header(column);
        let width = self.usual_width();
        let is_title = |row: &Fields| {
            filled(row) < width.min(2) || row.is_filler() && !row.is_marked_record(width)
        };
        let first = header.map_or_else(
            || self.preamble().iter().rposition(is_title).map_or(0, |title| title + 1),
            |header| header + 1,
        );
        let header = header.map(|at| &self.rows[at]);
        let body: Vec<_> = self.data.iter().map(|&at| &self.rows[at]).collect();
        let width = body.iter().copied().chain(header).map(Fields::used_width).max().unwrap_or(1);
        let named = header.into_iter().flat_map(|header| header.iter().take(header.used_width()));
        let mut names: Vec<_> = named.map(String::from).collect();
        names.extend((names.len()..width).map(|index| format!("field{}", index + 1)));

        let chosen = column.map(|wanted| choose(&names, wanted)).transpose()?;
        let candidates: Vec<_> = (names.iter().enumerate())
            .map(|(index, name)| {
                Candidate::column(name, body.iter().map(|row| row.get(index)).collect())
            })
            .collect();
        let line = header.or(body.first().copied()).map_or(1, |row| row.line);
        let roles = Roles::assign(&candidates, chosen).map_err(|cause| cause.at(line))?;
        let roles = roles.or((width == 1).then_some(Roles { puzzle: 0, solution: None }));
        let roles = roles.ok_or(Cause::NoPuzzleColumn)?;
        if header.is_none() {
            names[roles.puzzle] = "puzzle".into();
            roles.solution.into_iter().for_each(|at| names[at] = "solution".into());
        }
        let last_title = first.checked_sub(1).map(|at| &self.rows[at]);
        let layout = Layout {
            delimiter: self.delimiter,
            header: header.cloned(),
            first_line: last_title.map_or(0, |row| row.line + 1),
            width,
            roles,
            cell_columns: self.cell_columns,
        };
        Ok((layout, Columns { names, puzzle: Some(roles.puzzle), solution: roles.solution }))
    }
}

/// The column with this name, or else with this number.
fn choose(names: &[String], wanted: &str) -> Result<usize, Cause> {
    let number =
        || wanted.parse::<usize>().ok()?.checked_sub(1).filter(|&index| index < names.len());
    (names.iter().position(|name| name == wanted))
        .or_else(|| names.iter().position(|name| is_named(name, wanted)))
        .or_else(number)
        .ok_or_else(|| Cause::NoSuchColumn { wanted: wanted.into(), found: names.to_vec() })
}

fn filled(row: &Fields) -> usize {
    row.iter().filter(|field| !field.trim().is_empty()).count()
}

/// Unless quotes show a table, a puzzle with a remark is not a field, however well it reads, and nor is the rest of a comment
/// that follows a puzzle.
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
