//! The ways of writing one puzzle.

pub mod cells;
pub mod context;
pub mod find;
pub mod symbols;

use kakutei_core::{Nine, Puzzle, Shape, Size, Solver, with_shape};

use self::symbols::{fold, is_missing, is_separator, leading_error};
use super::{Fault, text};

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

fn parse_unusual(text: &str) -> Result<Puzzle, Fault> {
    let folded = fold(text);
    let text = unguard(&folded);
    if text.is_empty() {
        return Err(Fault::new("the puzzle is missing"));
    }
    if text.contains(['\n', '\r']) {
        return text::only_puzzle(&folded);
    }
    if leading_error(text) == Some(text) {
        return Err(Fault::new(format_args!("`{text}` is a spreadsheet's error value")));
    }
    if find::is_scientific(text) {
        return Err(Fault::new(format_args!(
            "`{text:.30}` is a number in scientific notation: a spreadsheet destroyed the digits; \
             go back to the original and import the column as text"
        )));
    }
    if !text.contains(is_separator) {
        return cells::from_characters(text);
    }
    split_cells(text).or_else(|fault| match &find::puzzle_words(text)[..] {
        [found] if found.puzzle.len() >= Nine::CELLS => cells::from_characters(found.puzzle),
        _ => Err(fault),
    })
}

/// Takes off what keeps a spreadsheet from reading a text as a number or a formula, and Markdown's
/// backticks.
pub fn unguard(text: &str) -> &str {
    let text = text.trim();
    let quoted = text.strip_prefix("=\"").and_then(|inner| inner.strip_suffix('"'));
    let code = || text.strip_prefix('`')?.strip_suffix('`');
    quoted.or_else(code).or_else(|| text.strip_prefix('\'')).unwrap_or(text)
}

/// Reads cells that have separators between them: one by one, or in groups of equal length.
fn split_cells(line: &str) -> Result<Puzzle, Fault> {
    let mut words: Vec<_> = line.split(is_separator).filter(|word| !word.is_empty()).collect();
    if Size::with_cells(words.len()).is_none()
        && let Some(fields) = delimited(line).filter(|fields| fields.len() > words.len())
    {
        // A separator after the last cell is not one more blank.
        let spare =
            usize::from(fields.ends_with(&[""]) && Size::with_cells(fields.len()).is_none());
        words = fields[..fields.len() - spare].to_vec();
    }
    words.iter_mut().for_each(|word| *word = as_cell(word));
    let length = words.first().map_or(0, |word| word.len());
    let grouped = length > 1 && words.iter().all(|word| word.len() == length);
    if grouped && (words.len() != 256 || length == 16) {
        return cells::from_characters(&words.concat());
    }
    if words.len() < Nine::CELLS / 2 && words.iter().any(|word| word.len() > 6) {
        // Groups of unequal length do not show where a cell was lost or added.
        let count = words.iter().map(|word| word.chars().count()).sum();
        return Err(match Size::with_cells(count) {
            Some(_) => Fault::new("the cells stand in groups of unequal length"),
            None => cells::wrong_length(count, Size::Nine),
        });
    }
    cells::from_words(&words)
}

/// The trimmed fields of a line with commas, semicolons or tabs, among which empty ones count.
pub fn delimited(line: &str) -> Option<Vec<&str>> {
    let delimiter = [',', ';', '\t'].into_iter().find(|&mark| line.matches(mark).count() >= 3)?;
    Some(line.split(delimiter).map(|field| field.trim_matches([' ', '"', '\''])).collect())
}

/// A cell as programs print it: an empty field or a missing value is a blank, and `7.0` is 7.
pub fn as_cell(word: &str) -> &str {
    if is_missing(word) {
        return ".";
    }
    match word.split_once('.') {
        Some((whole, zeros)) if whole.parse::<u8>().is_ok_and(|value| value <= 16) => {
            let is_float = zeros == "0" || zeros.trim_start_matches('0') == "e+00";
            if is_float { whole } else { word }
        }
        _ => word,
    }
}

/// Whether a puzzle has exactly one solution, which settles readings that its text leaves open.
/// A 16x16 search could take long, so there it is enough that no clues clash.
pub fn is_proper(puzzle: &Puzzle) -> bool {
    with_shape!(puzzle.size(), S => {
        puzzle.grid::<S>().is_some_and(|grid| grid.clash().is_none())
            && (S::SIZE == Size::Sixteen
                || puzzle.board::<S>().is_some_and(|board| {
                    Solver::<S>::new().solve_board(&board).unique().is_some()
                }))
    })
}
