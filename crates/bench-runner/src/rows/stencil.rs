//! A shortcut for the row that `solve` writes nearly every time.
//!
//! An easy puzzle is solved in a fraction of a microsecond. Going through its row column by column
//! would add a quarter to that, although only the grids differ from one row to the next.

use kakutei_core::{Grid, Puzzle};
use kakutei_techniques::Status;

use super::Column;
use crate::output::Table;

/// Stands for a grid while the text around it is made.
const HOLE: &str = "\0";

/// The row of a puzzle whose status is `ok`, without its grids.
pub struct Stencil {
    start: Vec<u8>,
    /// Each grid's column, and the text that follows it.
    grids: Vec<(Column, Vec<u8>)>,
}

impl Stencil {
    /// `None` if some column but the puzzle and the solution differs between such rows.
    pub fn new(table: &Table, columns: &[Column]) -> Option<Self> {
        let (mut text, mut holes) = (Vec::new(), Vec::new());
        let mut row = table.row(&mut text);
        for &column in columns {
            match column {
                Column::Puzzle | Column::Solution => {
                    row.word(HOLE);
                    holes.push(column);
                }
                Column::Status => row.word(Status::Ok.name()),
                Column::File | Column::Line | Column::Reason => row.empty(),
                _ => return None,
            }
        }
        row.end();
        let mut parts = text.split(|byte| HOLE.as_bytes() == [*byte]).map(<[u8]>::to_vec);
        Some(Self { start: parts.next()?, grids: holes.into_iter().zip(parts).collect() })
    }

    #[inline]
    pub fn write(&self, puzzle: &Puzzle, solution: &Grid, out: &mut Vec<u8>) {
        out.extend_from_slice(&self.start);
        for (column, following) in &self.grids {
            match column {
                Column::Puzzle => puzzle.write_text(out),
                _ => solution.write_text(out),
            }
            out.extend_from_slice(following);
        }
    }
}
