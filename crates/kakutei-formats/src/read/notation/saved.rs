//! Positions as other programs save them.

use kakutei_core::{Board, Cell, Digit, DigitSet, Nine, Puzzle, Shape};

use super::cells;
use crate::read::Fault;

/// Reads a line of HoDoKu's library or a game of OpenSudoku's, if the text is one.
pub fn parse(text: &str) -> Option<Result<Puzzle, Fault>> {
    if let Some((grid, deleted)) = library_fields(text) {
        return Some(library_position(grid, deleted));
    }
    let (version, cells) = text.strip_prefix("version: ")?.split_once(char::is_whitespace)?;
    (version.parse::<u8>().is_ok() && cells.contains('|')).then(|| saved_game(cells.trim()))
}

/// The grid and the deleted candidates of `:technique:digits:grid:deleted:…`.
pub fn library_fields(text: &str) -> Option<(&str, &str)> {
    let mut fields = text.strip_prefix(':')?.split(':');
    fields.next().filter(|code| code.starts_with(|c: char| c.is_ascii_digit()))?;
    let grid = fields.nth(1).filter(|grid| grid.len() > Nine::CELLS / 2)?;
    Some((grid, fields.next().unwrap_or("")))
}

/// A `+` marks a digit as placed, and `436` deletes the candidate 4 from r3c6.
fn library_position(grid: &str, deleted: &str) -> Result<Puzzle, Fault> {
    let puzzle = cells::from_characters(grid.replace('+', "").trim())?;
    let Some(grid) = puzzle.grid::<Nine>().filter(|_| !deleted.trim().is_empty()) else {
        return Ok(puzzle);
    };
    let mut board = Board::new(&grid);
    for word in deleted.split_whitespace() {
        let &[digit @ b'1'..=b'9', row @ b'1'..=b'9', column @ b'1'..=b'9'] = word.as_bytes()
        else {
            return Err(Fault::new(format_args!("`{word:.20}` is no digit, row and column")));
        };
        let [digit, row, column] = [digit, row, column].map(|byte| usize::from(byte - b'1'));
        board.eliminate(Cell::at(row, column), Digit::from_index(digit));
    }
    let marks =
        Cell::all().map(|cell| grid.get(cell).map_or(board.candidates(cell), DigitSet::from));
    Ok(Puzzle::from_marks(&marks.collect::<Vec<_>>()).expect("these are a board's marks"))
}

/// Each cell has its value, one or two fields of notes, and a flag that is 0 for a clue.
fn saved_game(cells: &str) -> Result<Puzzle, Fault> {
    let fields: Vec<_> = cells.split_terminator('|').collect();
    let Some(each) = [3, 4].into_iter().find(|each| fields.len() == each * Nine::CELLS) else {
        return Err(cells::wrong_length(fields.len().div_ceil(3)));
    };
    let clues = fields.chunks(each).map(|cell| if cell[each - 1] == "0" { cell[0] } else { "." });
    cells::from_words(&clues.collect::<Vec<_>>())
}
