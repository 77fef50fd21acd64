//! The two shapes of a 6x6 grid's boxes.

use std::fmt;
use std::str::FromStr;

use kakutei_core::{Puzzle, Shape, Six, Size, Solver};

/// The shape of the boxes in 6x6 grids, as rows by columns.
///
/// The engines know boxes of 2 by 3 only. A grid with the other shape is the same puzzle with rows
/// and columns swapped, so it is turned on the way in and again on the way out.
///
/// ```
/// use kakutei_formats::{Boxes, parse_puzzle};
///
/// let boxes: Boxes = "3x2".parse()?;
/// let written = parse_puzzle(".42.162.161.46.1.....2.5.2.1.16.6.5.")?;
/// assert_eq!(boxes.orient(boxes.orient(written.clone())), written);
/// assert_eq!(boxes.orient_message("row 1 (r1c2)"), "column 1 (r2c1)");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Boxes {
    /// 2 rows by 3 columns.
    #[default]
    Wide,
    /// 3 rows by 2 columns.
    Tall,
}

impl Boxes {
    /// Turns a 6x6 grid from the user's orientation to the engines', or back. Other sizes stay.
    #[inline]
    pub fn orient(self, grid: Puzzle) -> Puzzle {
        if self == Self::Tall && grid.size() == Size::Six { transposed(&grid) } else { grid }
    }

    /// Turns the cells, rows, columns and boxes that an engine's message about a 6x6 grid names.
    pub fn orient_message(self, message: &str) -> String {
        let mut previous = "";
        let words = message.split_inclusive(|c: char| !c.is_alphanumeric()).map(|piece| {
            let (word, end) =
                piece.split_at(piece.trim_end_matches(|c: char| !c.is_alphanumeric()).len());
            let follows_box = std::mem::replace(&mut previous, word) == "box";
            match *word.as_bytes() {
                _ if self == Self::Wide => piece.into(),
                _ if word == "row" => format!("column{end}"),
                _ if word == "column" => format!("row{end}"),
                [b'r', b'1'..=b'6', b'c', b'1'..=b'6'] => {
                    format!("r{}c{}{end}", &word[3..], &word[1..2])
                }
                [number @ b'1'..=b'6'] if follows_box => {
                    format!("{}{end}", [1, 4, 2, 5, 3, 6][usize::from(number - b'1')])
                }
                _ => piece.into(),
            }
        });
        words.collect()
    }

    /// What to tell a user whose 6x6 puzzle, [oriented](Self::orient) for these boxes, has no
    /// unique solution but would have one with the other shape.
    pub fn hint(self, puzzle: &Puzzle) -> Option<&'static str> {
        let is_proper = |puzzle: &Puzzle| {
            let is_sound = puzzle.grid::<Six>().is_some_and(|grid| grid.clash().is_none());
            let board = puzzle.board::<Six>().filter(|_| is_sound);
            board.is_some_and(|board| Solver::new().solve_board(&board).unique().is_some())
        };
        let fits =
            puzzle.size() == Size::Six && !is_proper(puzzle) && is_proper(&transposed(puzzle));
        fits.then_some(match self {
            Self::Wide => {
                "it has one solution if its boxes are 3 rows by 2 columns: try --boxes 3x2"
            }
            Self::Tall => {
                "it has one solution if its boxes are 2 rows by 3 columns: try --boxes 2x3"
            }
        })
    }
}

#[cold]
fn transposed(grid: &Puzzle) -> Puzzle {
    let cells = (0..Six::CELLS).map(|cell| cell % Six::SIDE * Six::SIDE + cell / Six::SIDE);
    let turned = match grid.marks() {
        Some(marks) => Puzzle::from_marks(&cells.map(|cell| marks[cell]).collect::<Vec<_>>()),
        None => Puzzle::from_values(&cells.map(|cell| grid.values()[cell]).collect::<Vec<_>>()),
    };
    turned.expect("the same cells fit the same size")
}

impl fmt::Display for Boxes {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(if *self == Self::Wide { "2x3" } else { "3x2" })
    }
}

impl FromStr for Boxes {
    type Err = UnknownBoxes;

    fn from_str(shape: &str) -> Result<Self, UnknownBoxes> {
        match shape.to_ascii_lowercase().as_str() {
            "2x3" => Ok(Self::Wide),
            "3x2" => Ok(Self::Tall),
            _ => Err(UnknownBoxes(shape.to_owned())),
        }
    }
}

/// A text that is no shape of [`Boxes`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("unknown boxes `{0}`; those of a 6x6 grid are 2x3 or 3x2, as rows by columns")]
pub struct UnknownBoxes(String);
