//! What one line of free text is, as far as the line alone can tell.

use super::row::Row;
use crate::read::notation::find::{self, Found};
use crate::read::notation::symbols::{is_rule, leading_error};

/// The sections of a saved game that follow the puzzle.
const PROGRESS: &[&str] = &["[State]", "[PencilMarks]", "[Colours]", "[Colors]"];

pub enum LineKind<'a> {
    /// An empty line, a rule or a comment.
    Gap,
    /// The heading of a player's progress.
    Progress,
    Row(Row),
    /// One or more whole puzzles, sound or damaged.
    Puzzles(Vec<Found<'a>>),
    Prose,
}

impl<'a> LineKind<'a> {
    /// Classifies a folded line.
    pub fn classify(number: u64, text: &'a str) -> Self {
        let trimmed = text.trim();
        let alone = |puzzle| Self::Puzzles(vec![Found { puzzle, solution: None }]);
        if text.trim_matches(' ').is_empty() || find::is_remark(trimmed) {
            return Self::Gap;
        }
        if is_move(trimmed) {
            return Self::Prose;
        }
        let puzzles = find::puzzle_words(trimmed);
        // NumPy writes each cell as a long number with a small exponent, and 25 cells may be a row.
        let is_in_row = |word: &str| word.ends_with("e+00") || word.len() == 25 && word == trimmed;
        if puzzles.first().is_some_and(|first| !is_in_row(first.puzzle)) {
            return Self::Puzzles(puzzles);
        }
        if let Some(row) = Row::parse(number, text) {
            return Self::Row(row);
        }
        if let Some(puzzle) = find::separated_cells(text) {
            return alone(puzzle);
        }
        if is_rule(trimmed) || trimmed.trim_matches(|c| ",;[]{}()|> ".contains(c)).is_empty() {
            return Self::Gap;
        }
        let first =
            trimmed.split([' ', '\t', ',', ';']).next().filter(|word| find::is_scientific(word));
        if let Some(puzzle) = first.or(leading_error(trimmed)) {
            return alone(puzzle);
        }
        let is_progress = PROGRESS.iter().any(|heading| heading.eq_ignore_ascii_case(trimmed));
        if is_progress { Self::Progress } else { Self::Prose }
    }
}

/// Whether a line is a move in a game that Simple Sudoku saved, such as `I015` or `E33005`.
fn is_move(line: &str) -> bool {
    matches!(line.as_bytes(), [b'A'..=b'W', digits @ ..] if (3..8).contains(&digits.len()) && digits.iter().all(u8::is_ascii_digit))
}
