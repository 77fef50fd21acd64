//! A shortcut for the row that `solve` writes nearly every time.
//!
//! An easy puzzle is solved in a fraction of a microsecond. Going through its row column by column
//! would add a quarter to that, although only the grids differ from one row to the next.

use kakutei_core::{Grid, Puzzle};
use kakutei_techniques::Status;

use crate::Value;
use crate::column::Column;
use crate::sink::TextEncoder;

/// Stands for a grid while the text around it is made.
const HOLE: &str = "\0";

/// The row of a puzzle whose status is `ok`, without its grids.
#[derive(Debug)]
pub struct RowTemplate {
    start: Vec<u8>,
    /// For each grid, whether it is the puzzle or else the solution, and the text that follows it.
    grids: Vec<(bool, Vec<u8>)>,
}

impl RowTemplate {
    /// `None` if some column but the puzzle and the solution differs between such rows.
    pub fn new(encoder: &TextEncoder, columns: &[Column]) -> Option<Self> {
        let (mut text, mut values, mut holes) = (Vec::new(), Vec::new(), Vec::new());
        for column in columns {
            values.push(if [Column::PUZZLE, Column::SOLUTION].contains(column) {
                holes.push(*column == Column::PUZZLE);
                Value::Name(HOLE)
            } else if *column == Column::STATUS {
                Value::Name(Status::Ok.name())
            } else {
                [Column::FILE, Column::LINE, Column::REASON]
                    .contains(column)
                    .then_some(Value::Missing)?
            });
        }
        encoder.write(&mut text, values.into_iter());
        let mut parts = text.split(|byte| HOLE.as_bytes() == [*byte]).map(<[u8]>::to_vec);
        Some(Self { start: parts.next()?, grids: holes.into_iter().zip(parts).collect() })
    }

    #[inline]
    pub fn write(&self, puzzle: &Puzzle, solution: &Grid, out: &mut Vec<u8>) {
        out.extend_from_slice(&self.start);
        for (is_puzzle, following) in &self.grids {
            if *is_puzzle {
                puzzle.write_text(out)
            } else {
                solution.write_text(out)
            }
            out.extend_from_slice(following);
        }
    }
}
