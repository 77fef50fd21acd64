//! The ways of writing one puzzle.

pub mod cells;
pub mod find;
pub mod saved;
pub mod separated;
pub mod symbols;

use kakutei_core::{Nine, Puzzle, Shape, Size, Solver, with_shape};

use self::separated::split_cells;
use self::symbols::{is_separator, leading_error};
use super::Fault;

/// Reads a folded puzzle that stands on one line.
pub fn parse_line(text: &str) -> Result<Puzzle, Fault> {
    if text.is_empty() {
        return Err(Fault::new("the puzzle is missing"));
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
        _ => find::stretches(text)
            .find_map(|cells| split_cells(cells).ok())
            .filter(|it| it.size() >= Size::Nine)
            .ok_or(fault),
    })
}

/// Reads 81 cells whose blanks are spaces. As spaces may be anything, the puzzle has to be proper.
pub fn with_spaces(text: &str) -> Option<Puzzle> {
    let is_spaced = text.len() == Nine::CELLS && text.contains(' ') && !text.contains(['.', '0']);
    is_spaced.then(|| cells::plain(text.replace(' ', ".").as_bytes()))?.filter(is_proper)
}

/// Takes off what keeps a spreadsheet from reading a text as a number or a formula, and Markdown's
/// backticks.
pub fn unguard(text: &str) -> &str {
    let text = text.trim();
    let quoted = text.strip_prefix("=\"").and_then(|inner| inner.strip_suffix('"'));
    let code = || text.strip_prefix('`')?.strip_suffix('`');
    quoted.or_else(code).or_else(|| text.strip_prefix('\'')).unwrap_or(text)
}

/// Whether a puzzle has exactly one solution, which settles readings that its text leaves open.
/// A 16x16 search could take long, so there it is enough that no clues clash.
pub fn is_proper(puzzle: &Puzzle) -> bool {
    let is_unique = || {
        with_shape!(puzzle.size(), S => {
            puzzle.board().is_some_and(|it| Solver::<S>::new().solve_board(&it).unique().is_some())
        })
    };
    !has_clash(puzzle) && (puzzle.size() == Size::Sixteen || is_unique())
}

pub fn has_clash(puzzle: &Puzzle) -> bool {
    with_shape!(puzzle.size(), S => puzzle.grid::<S>().is_some_and(|grid| grid.clash().is_some()))
}
