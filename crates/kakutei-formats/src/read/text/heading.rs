//! The header of a table with one cell in each field, as pandas and R save an array.

use std::collections::HashSet;

use kakutei_core::{Nine, Shape, Size};

use crate::read::notation::delimited;
use crate::read::notation::symbols::any_byte;

/// A line that names a column for each cell of a puzzle, or for each cell of a row.
#[derive(Clone, Copy)]
pub struct Heading {
    width: usize,
    /// Whether a column of row labels comes first.
    has_index: bool,
}

impl Heading {
    /// Reads a folded line. No puzzle passes for one, as its cells would repeat.
    pub fn parse(line: &str) -> Option<Self> {
        // Most lines are told apart without being split.
        if !any_byte(line, |byte| (byte == b',') | (byte == b';') | (byte == b'\t')) {
            return None;
        }
        let fields = delimited(line)?;
        let width = fields.len();
        let is_board = |cells| Size::with_cells(cells).is_some_and(|size| size > Size::Four);
        let has_index = !is_board(width);
        let names = &fields[usize::from(has_index)..];
        let is_heading = if is_board(names.len()) {
            let mut seen = HashSet::new();
            names.iter().all(|name| seen.insert(name))
        } else {
            let counts_up = || names.iter().zip(0..).all(|(name, n)| name.parse() == Ok(n));
            names.len() == Nine::SIDE && fields[0].is_empty() && counts_up()
        };
        is_heading.then_some(Self { width, has_index })
    }

    /// A later line without its label.
    pub fn cells_of(self, line: &str) -> &str {
        let is_labelled =
            self.has_index && delimited(line).is_some_and(|it| it.len() == self.width);
        line.split_once([',', ';', '\t']).filter(|_| is_labelled).map_or(line, |(_, cells)| cells)
    }
}
