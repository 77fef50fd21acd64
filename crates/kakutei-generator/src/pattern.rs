//! A mask of clue cells, and its text.

use std::fmt;
use std::str::FromStr;

use kakutei_core::{Cell, CellSet, Shape, Size};

use crate::SpecError;

/// The cells that must hold the clues.
///
/// In its text `.`, `0`, `_` and `-` are blanks, and any other letter or digit, `*`, `#` or `@` is a
/// clue, so a puzzle serves as its own pattern. Spaces, line breaks, commas, comment lines and the rules
/// of a drawn grid are passed over. The number of cells gives the size.
///
/// ```
/// use kakutei_core::Size;
/// use kakutei_generator::Pattern;
///
/// let pattern: Pattern = "x..x .... .x.. ..x.".parse()?;
/// assert_eq!((pattern.size(), pattern.clue_count()), (Size::Four, 4));
/// # Ok::<(), kakutei_generator::SpecError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Pattern {
    size: Size,
    is_clue: Vec<bool>,
}

impl Pattern {
    /// The pattern with a clue wherever `is_clue`, in reading order, is true.
    pub fn new(is_clue: &[bool]) -> Result<Self, SpecError> {
        let size = Size::with_cells(is_clue.len()).ok_or_else(|| {
            SpecError::new(format!(
                "the pattern has {} cells; a board has 16, 36, 81 or 256",
                is_clue.len()
            ))
        })?;
        Ok(Self { size, is_clue: is_clue.to_vec() })
    }

    /// The size of the board.
    pub fn size(&self) -> Size {
        self.size
    }

    /// The number of clue cells.
    pub fn clue_count(&self) -> usize {
        self.is_clue.iter().filter(|&&is_clue| is_clue).count()
    }

    /// The clue cells; the shape must be of the pattern's size.
    pub(crate) fn cells<S: Shape>(&self) -> CellSet<S> {
        Cell::all().filter(|cell| self.is_clue[cell.index()]).collect()
    }
}

/// One line, with `x` for a clue and `.` for a blank.
impl fmt::Display for Pattern {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&String::from_iter(
            self.is_clue.iter().map(|&is_clue| if is_clue { 'x' } else { '.' }),
        ))
    }
}

impl FromStr for Pattern {
    type Err = SpecError;

    fn from_str(text: &str) -> Result<Self, SpecError> {
        let lines = text.lines().filter(|line| !is_comment(line));
        // A line of dashes is a row of blanks in one style and a rule in another; the cell count
        // tells which.
        let as_blanks = cells_of(lines.clone()).and_then(|cells| Self::new(&cells));
        as_blanks.or_else(|_| Self::new(&cells_of(lines.filter(|line| !is_rule(line)))?))
    }
}

/// `#` also marks a clue, so a comment needs a word after it.
fn is_comment(line: &str) -> bool {
    let has_word = line.as_bytes().windows(2).any(|pair| pair.iter().all(u8::is_ascii_alphabetic));
    line.starts_with("//") || line.starts_with('#') && has_word
}

fn is_rule(line: &str) -> bool {
    (line.contains("--") || line.contains("==")) && line.chars().all(|c| "-=+|*.:' \t".contains(c))
}

fn cells_of<'a>(lines: impl Iterator<Item = &'a str>) -> Result<Vec<bool>, SpecError> {
    let is_cell = |&c: &char| !c.is_whitespace() && !"|,\u{feff}".contains(c);
    let is_clue = |character: char| match character {
        '.' | '0' | '_' | '-' => Ok(false),
        '*' | '#' | '@' => Ok(true),
        _ if character.is_ascii_alphanumeric() => Ok(true),
        _ => Err(SpecError::new(format!(
            "the pattern holds {character:?}; write `.` for a blank and `x` for a clue"
        ))),
    };
    lines.flat_map(str::chars).filter(is_cell).map(is_clue).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_style_reads_the_same() {
        let line: Pattern = "x..x.....x....x.".parse().unwrap();
        for text in [
            "1001000001000010",
            "# From a puzzle\n3..4.....2....1.",
            "#--#\r\n----\r\n-#--\r\n--#-\r\n",
            "+-----+-----+\n| * . | . * |\n| . . | . . |\n+-----+-----+\n| . * | . . |\n| . . | * . |",
        ] {
            assert_eq!(text.parse(), Ok(line.clone()), "{text}");
        }
    }

    #[test]
    fn a_bad_pattern_names_its_fault() {
        let message = |text: &str| text.parse::<Pattern>().unwrap_err().to_string();
        assert_eq!(message("x..x"), "the pattern has 4 cells; a board has 16, 36, 81 or 256");
        assert!(message("x..x.....?....x.").contains("'?'"));
    }
}
