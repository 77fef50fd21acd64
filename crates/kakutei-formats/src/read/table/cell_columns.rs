//! Tables with a column for each cell. Every run of such columns is read as one column.

use std::collections::HashSet;
use std::ops::Range;

use kakutei_core::{Nine, Shape, Size};

use super::row::{Fields, usual_width};
use crate::read::error::{Cause, Failure};
use crate::read::notation::find::looks_full;
use crate::read::notation::separated::as_cell;
use crate::read::notation::symbols::is_cell;

type Run = Range<usize>;

pub struct CellColumns {
    delimiter: u8,
    /// The number of fields in a sound row.
    width: usize,
    /// The columns of each grid, and what they are called as one.
    runs: Vec<(Run, &'static str)>,
    header: Option<String>,
}

impl CellColumns {
    /// Finds the cells in a table's first rows: by their names, or else by their content.
    pub fn find(rows: &[Fields], delimiter: u8) -> Result<Option<Self>, Failure> {
        let Some(first) = rows.iter().position(|row| row.spans.len() >= Size::Six.cells()) else {
            return Ok(None);
        };
        let header_at = rows.iter().position(is_header);
        let header = header_at.map(|at| &rows[at]);
        let body = rows[header_at.map_or(0, |at| at + 1)..].iter().filter(|row| !row.is_filler());
        let usual = usual_width(body.clone().map(|row| row.spans.len())).unwrap_or(0);
        let width = header.map_or(usual, |header| header.spans.len());
        let sound: Vec<_> = body.clone().filter(|row| row.spans.len() >= width).collect();

        let mut runs = header.map_or_else(Vec::new, |header| grids_in(like_named(header)));
        if runs.is_empty() && 2 * sound.len() > body.count() {
            let filled = filled_with_cells(&sound, width);
            let is_unclear =
                |run: &&Run| (1..=Nine::SIDE).contains(&run.len().saturating_sub(Nine::CELLS));
            // One line alone is rather a puzzle with a cell too many.
            if let Some(run) = filled.iter().find(is_unclear).filter(|_| rows.len() > first + 1) {
                let cause = Cause::AmbiguousCells { first: run.start + 1, last: run.end };
                return Err(cause.at(sound[0].line));
            }
            runs = grids_in(filled);
            // Bare cells are free text, which may go on in other notations.
            let is_bare =
                |run: &Run| run.start == 0 && sound.iter().all(|row| row.used_width() <= run.end);
            runs.retain(|run| run.len() == Nine::CELLS && (header.is_some() || !is_bare(run)));
        }
        let name = |run: &Run| {
            let full = sound.iter().filter(|row| looks_full(&joined(row, run.clone()))).count();
            if runs.len() > 1 && 2 * full > sound.len() { "solution" } else { "puzzle" }
        };
        let runs: Vec<_> = runs.iter().map(|run| (run.clone(), name(run))).collect();
        let header = header.map(|header| header.text.clone());
        Ok((!runs.is_empty()).then_some(Self { delimiter, width, runs, header }))
    }

    /// Makes one field of each run. Fields that a row lacks or has in excess count against its first
    /// grid, so that it is faulty and never read shifted.
    pub fn merge(&self, row: &mut Fields) {
        if row.used_width() == 0 {
            return;
        }
        let is_header = self.header.as_deref() == Some(row.text.trim_start_matches('\u{FEFF}'));
        let count = row.spans.len().min(self.width).max(row.used_width());
        let mut merged = Fields { line: row.line, ..Fields::default() };
        let mut next = 0;
        for (index, (run, name)) in self.runs.iter().enumerate() {
            let moved = |column: usize| (column + count).saturating_sub(self.width);
            let start = if index == 0 { run.start } else { moved(run.start).max(next) };
            let end = moved(run.end).max(start + 1);
            (next..start).for_each(|column| merged.push(row.get(column), self.delimiter));
            let grid = if is_header { (*name).into() } else { joined(row, start..end) };
            merged.push(&grid, self.delimiter);
            next = end;
        }
        (next..count).for_each(|column| merged.push(row.get(column), self.delimiter));
        *row = merged;
    }
}

/// Whether a row names many columns. No puzzle passes for one, as its cells would repeat.
fn is_header(row: &Fields) -> bool {
    let names: HashSet<_> = row.iter().collect();
    // Pencil marks may all differ too, but they have no letters and no digit twice.
    let has_name = names.iter().any(|name| *name == "11" || name.contains(char::is_alphabetic));
    has_name && names.len() >= Size::Six.cells() && 10 * names.len() >= 9 * row.used_width()
}

/// The runs of names that differ only in their numbers, such as `c0`, `c1` or `r1c1`, `r1c2`,
/// and the runs of coordinates such as `A1`.
fn like_named(header: &Fields) -> Vec<Run> {
    let stem = |name: &str| {
        name.contains(char::is_numeric).then(|| name.trim().replace(char::is_numeric, ""))
    };
    let coordinate = |name: &str| {
        matches!(name.trim().as_bytes(), [b'A'..=b'J' | b'a'..=b'j', b'1'..=b'9']).then_some(())
    };
    let mut runs = runs_of(header.iter().map(stem));
    runs.extend(runs_of(header.iter().map(coordinate)));
    runs.sort_by_key(|run| run.start);
    runs
}

/// The runs of columns in which most rows have a cell.
fn filled_with_cells(rows: &[&Fields], width: usize) -> Vec<Run> {
    let is_one_cell =
        |field: &str| matches!(as_cell(field.trim()).as_bytes(), &[byte] if is_cell(byte));
    let is_unused = |column: usize| rows.iter().all(|row| row.get(column).trim().is_empty());
    let has_gaps = rows.iter().any(|row| (1..width - 1).any(|at| row.get(at).trim().is_empty()));
    let holds_cells = |column: usize| {
        let cells = rows.iter().filter(|row| is_one_cell(row.get(column))).count();
        4 * cells >= 3 * rows.len() && (has_gaps || !is_unused(column))
    };
    runs_of((0..width).map(|column| holds_cells(column).then_some(())))
}

/// The runs of neighbours that have the same kind.
fn runs_of<T: PartialEq>(kinds: impl Iterator<Item = Option<T>>) -> Vec<Run> {
    let kinds: Vec<_> = kinds.collect();
    let mut end = 0;
    let runs = kinds.chunk_by(|left, right| left.is_some() && left == right).map(|run| {
        end += run.len();
        end - run.len()..end
    });
    runs.collect()
}

/// The runs that have the length of a grid, or of a puzzle and its solution. Sixteen columns are
/// rather the rows of a 16x16 grid.
fn grids_in(runs: Vec<Run>) -> Vec<Run> {
    let pieces = runs.into_iter().flat_map(|run| {
        let length = if run.len() == 2 * Nine::CELLS { Nine::CELLS } else { run.len() };
        run.step_by(length).map(move |start| start..start + length)
    });
    pieces.filter(|run| Size::with_cells(run.len()) > Some(Size::Four)).collect()
}

fn joined(row: &Fields, run: Run) -> String {
    join_cells(run.map(|column| row.get(column)))
}

/// The cells of a run as one line, with commas only if some cell is longer than a character.
pub fn join_cells<'a>(cells: impl ExactSizeIterator<Item = &'a str>) -> String {
    let is_zero_blank = cells.len() < Size::Sixteen.cells();
    let cells = cells.map(|cell| as_cell(cell.trim()));
    let cells: Vec<_> =
        cells.map(|cell| if cell == "0" && is_zero_blank { "." } else { cell }).collect();
    cells.join(if cells.iter().all(|cell| cell.len() == 1) { "" } else { "," })
}

/// The columns of each grid and their name as one, in a table that starts with a row of names.
#[cfg(feature = "arrow")]
pub fn find_runs(rows: &[Vec<String>]) -> Result<Vec<(Run, &'static str)>, Failure> {
    let fields = |(line, values): (u64, &Vec<String>)| {
        let mut row = Fields { line, ..Fields::default() };
        values.iter().for_each(|value| row.push(value, b','));
        row
    };
    let rows = Vec::from_iter((0..).zip(rows).map(fields));
    Ok(CellColumns::find(&rows, b',')?.map(|cells| cells.runs).unwrap_or_default())
}
