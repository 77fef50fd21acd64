//! Tables of text, as CSV and as Markdown that also reads well in a terminal.

use std::fmt;
use std::path::Path;

use anyhow::{Context, Result};

use crate::file;

/// A row of a [`Table`], from anything that displays.
macro_rules! row {
    ($($cell:expr),* $(,)?) => { vec![$($cell.to_string()),*] };
}
pub(crate) use row;

/// What kakutei puts before the name of its own column if the input has one of that name.
const CLASH_PREFIX: &str = "kakutei_";

#[derive(Debug, Default)]
pub struct Table {
    pub columns: Vec<String>,
    pub rows: Vec<Vec<String>>,
}

impl Table {
    pub fn new(columns: &[&str]) -> Self {
        Self { columns: columns.iter().map(|&name| name.into()).collect(), rows: Vec::new() }
    }

    pub fn parse(csv: &[u8]) -> Result<Self> {
        let mut reader = csv::Reader::from_reader(csv);
        let cells = |record: &csv::StringRecord| record.iter().map(String::from).collect();
        let columns = cells(reader.headers()?);
        let rows = reader.records().map(|record| Ok(cells(&record?))).collect::<Result<_>>()?;
        Ok(Self { columns, rows })
    }

    pub fn read(path: &Path) -> Result<Self> {
        Self::parse(file::read(path)?.as_bytes()).with_context(|| path.display().to_string())
    }

    pub fn write(&self, path: &Path) -> Result<()> {
        let mut writer = csv::Writer::from_writer(Vec::new());
        for row in std::iter::once(&self.columns).chain(&self.rows) {
            writer.write_record(row)?;
        }
        file::write(path, writer.into_inner()?)
    }

    /// The index of the first column of this name.
    pub fn column(&self, name: &str) -> Result<usize> {
        let index = self.columns.iter().position(|column| column.eq_ignore_ascii_case(name));
        index.with_context(|| format!("there is no column `{name}`"))
    }

    /// The index of a column that kakutei wrote, after any that it passed through.
    pub fn own_column(&self, name: &str) -> Result<usize> {
        let is_own = |column: &String| column.trim_start_matches(CLASH_PREFIX) == name;
        let index = self.columns.iter().rposition(is_own);
        index.with_context(|| format!("kakutei wrote no column `{name}`"))
    }
}

/// Markdown, with columns of numbers aligned to the right.
impl fmt::Display for Table {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let is_number = |cell: &String| !cell.starts_with(char::is_alphabetic);
        let layout: Vec<_> = (self.columns.iter().enumerate())
            .map(|(index, name)| {
                let mut cells = self.rows.iter().map(|row| &row[index]);
                let widths = cells.clone().chain([name]).map(|cell| cell.chars().count());
                (widths.fold(3, usize::max), index > 0 && cells.all(is_number))
            })
            .collect();
        let rule =
            |&(width, right)| if right { "-".repeat(width - 1) + ":" } else { "-".repeat(width) };
        let rule = layout.iter().map(rule).collect();
        for row in [&self.columns, &rule].into_iter().chain(&self.rows) {
            for (cell, &(width, right)) in row.iter().zip(&layout) {
                if right { write!(f, "| {cell:>width$} ") } else { write!(f, "| {cell:width$} ") }?;
            }
            writeln!(f, "|")?;
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn markdown_is_aligned() {
        let table =
            Table::parse(b"job,change,verdict\nsolve,+5.0%,slower\n\"a, b\",,same\n").unwrap();
        let expected = "\
| job   | change | verdict |
| ----- | -----: | ------- |
| solve |  +5.0% | slower  |
| a, b  |        | same    |
";
        assert_eq!(table.to_string(), expected);
    }

    #[test]
    fn the_users_column_comes_first_and_kakuteis_last() {
        let table = Table::new(&["ER", "status", "kakutei_er"]);
        assert_eq!((table.column("er").unwrap(), table.own_column("er").unwrap()), (0, 2));
        assert!(table.column("ep").is_err());
    }
}
