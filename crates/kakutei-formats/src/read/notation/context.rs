//! Faults that show only from where a puzzle stands.

use kakutei_core::{Nine, Puzzle, Shape, Size};

use super::cells::wrong_length;
use super::{is_proper, parse_puzzle};
use crate::read::Fault;

/// Reads values as a [`Reader`](crate::Reader) reads a table's column: one that was saved as a
/// number is told so, and a 9x9 puzzle that lost characters is not taken for a smaller board.
///
/// ```
/// let puzzles = kakutei_formats::parse_column(&[&".".repeat(81), &".".repeat(16)]);
/// assert!(puzzles[0].is_ok() && puzzles[1].is_err());
/// ```
pub fn parse_column(values: &[&str]) -> Vec<Result<Puzzle, Fault>> {
    let has_nine = values.iter().any(|value| value.len() == Nine::CELLS);
    let parse = |value: &&str| match has_nine.then(|| cut_short(value)).flatten() {
        Some(fault) => Err(fault),
        None => parse_puzzle(value).map_err(|fault| lost_zeros(value).unwrap_or(fault)),
    };
    values.iter().map(parse).collect()
}

/// The fault of a column that a spreadsheet took for numbers.
#[cold]
pub fn lost_zeros(text: &str) -> Option<Fault> {
    let digits = text.trim();
    let is_number = !digits.starts_with('0') && digits.bytes().all(|byte| byte.is_ascii_digit());
    (is_number && digits.contains('0') && (Nine::CELLS / 2..Nine::CELLS).contains(&digits.len())).then(|| {
        Fault::new(format_args!(
            "{} digits, 81 needed: the column was probably saved as numbers; export it as text or \
             put the leading zeros back",
            digits.len()
        ))
    })
}

/// Among 9x9 puzzles, a line that happens to have the length of a small board is one only if it has
/// exactly one solution.
pub fn cut_short(text: &str) -> Option<Fault> {
    if text.len() == Nine::CELLS || text.len() > 3 * Size::Six.cells() {
        return None;
    }
    let puzzle = parse_puzzle(text).ok().filter(|puzzle| puzzle.marks().is_none())?;
    let size = puzzle.size();
    (size < Size::Nine && !is_proper(&puzzle)).then(|| {
        let fault = wrong_length(size.cells(), Size::Nine);
        Fault::new(format_args!("{fault}; read as {size}, it has no unique solution"))
    })
}
