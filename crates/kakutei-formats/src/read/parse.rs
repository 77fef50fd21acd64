//! From the text of one record to its puzzle.

use std::borrow::Cow;

use kakutei_core::{Nine, Puzzle, Shape, Size};

use super::notation::cells::{self, wrong_length};
use super::notation::symbols::{fold, is_cell};
use super::notation::{is_proper, parse_line, saved, unguard, with_spaces};
use super::{Fault, text};
use crate::Boxes;

/// Reads one puzzle in any notation: a line, a drawn grid, separated numbers or pencil marks.
///
/// ```
/// use kakutei_formats::parse_puzzle;
///
/// let puzzle = parse_puzzle("1 . | . .\n. 2 | . .\n----+----\n. . | 3 .\n. . | . 4")?;
/// assert_eq!(puzzle, parse_puzzle("1000020000300004")?);
/// assert_eq!(parse_puzzle("123").unwrap_err().to_string(), "3 cells, 81 needed");
/// # Ok::<(), kakutei_formats::Fault>(())
/// ```
#[inline]
pub fn parse_puzzle(text: &str) -> Result<Puzzle, Fault> {
    cells::plain(text.as_bytes()).map_or_else(|| parse_unusual(text), Ok)
}

/// Reads any notation but the plain one.
pub fn parse_unusual(text: &str) -> Result<Puzzle, Fault> {
    let folded = fold(text);
    let bare = unguard(&folded);
    if let Some(read) = saved::parse(bare).or_else(|| with_spaces(&folded).map(Ok)) {
        return read;
    }
    match bare {
        lines if lines.contains(['\n', '\r']) => text::only_puzzle(&folded),
        line => parse_line(line),
    }
}

/// Reads one value of a column as a [`Reader`](crate::Reader) does. A puzzle that was saved as a
/// number is told so. If the column holds 9x9 puzzles (`among_nines`), one that lost characters is
/// not taken for a smaller board.
///
/// ```
/// use kakutei_formats::parse_field;
///
/// let blanks = ".".repeat(16);
/// assert!(parse_field(&blanks, false).is_ok() && parse_field(&blanks, true).is_err());
/// ```
#[inline]
pub fn parse_field(text: &str, among_nines: bool) -> Result<Puzzle, Fault> {
    match among_nines.then(|| cut_short(text)).flatten() {
        Some(fault) => Err(fault),
        None => parse_puzzle(text).map_err(|fault| lost_zeros(text).unwrap_or(fault)),
    }
}

/// What to show for a text that was found faulty. If it would pass for a puzzle on its own, it gets a
/// question mark, so that a report that shows it does not read back as sound.
pub fn faulty_text(text: &str) -> Cow<'_, str> {
    if parse_puzzle(text).is_ok() { format!("{}?", text.trim()).into() } else { text.into() }
}

/// The fault of a column that a spreadsheet took for numbers.
#[cold]
pub fn lost_zeros(text: &str) -> Option<Fault> {
    let digits = text.trim();
    let is_number = !digits.starts_with('0') && digits.bytes().all(|byte| byte.is_ascii_digit());
    let is_eight = digits.len() == 64 && !digits.contains('9');
    let has_length = (Nine::CELLS / 2..Nine::CELLS).contains(&digits.len());
    (is_number && has_length && !is_eight && digits.contains('0')).then(|| {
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
    (size < Size::Nine && !is_proper(&puzzle) && Boxes::Wide.hint(&puzzle).is_none()).then(|| {
        let fault = wrong_length(size.cells());
        Fault::new(format_args!("{fault}; read as {size}, it has no unique solution"))
    })
}

/// Whether a grid has more digits than a puzzle, and nearly all of its clues.
pub fn fills_in(puzzle: &str, grid: &str) -> bool {
    let (Ok(puzzle), Ok(grid)) = (parse_puzzle(puzzle), parse_puzzle(grid)) else { return false };
    let pairs = puzzle.values().iter().zip(grid.values());
    let agreeing = pairs.filter(|&(&clue, &digit)| (clue != 0) & (clue == digit)).count();
    puzzle.size() == grid.size()
        && grid.clue_count() > puzzle.clue_count()
        && agreeing >= puzzle.size().side()
        && 5 * agreeing >= 4 * puzzle.clue_count()
}

/// The number of grids in a text that is passed over.
pub fn count_grids(text: &str) -> u64 {
    // Counting cells first spares hashes, dates and prose the search.
    let cells = text.bytes().filter(|&byte| is_cell(byte) || byte == b',' || !byte.is_ascii());
    let is_small = !text.contains(|c: char| c.is_alphabetic() || c == ':');
    if cells.count() < if is_small { Size::Four.cells() } else { Nine::CELLS - 1 } {
        return 0;
    }
    let chunk = text::records(&text.replace('#', " ")).unwrap_or_default();
    let grids = chunk.records().flat_map(|record| [Some(record.puzzle()), record.solution()]);
    grids.flatten().flatten().count() as u64
}
