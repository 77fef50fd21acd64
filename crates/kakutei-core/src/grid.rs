//! The digits written on a board, and their one-line text.

use std::fmt;
use std::str::FromStr;

use crate::ids::symbol;
use crate::{Array, Cell, CellSet, Digit, House, Nine, Shape};

/// A puzzle's clues, or a solution. Nothing stops its digits from clashing: see [`Grid::clash`].
///
/// Its text is one character a cell: `1`-`9` then `A`-`G`, and `.` (or, when read, `0`) for a blank.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Grid<S: Shape = Nine>(pub(crate) S::PerCell<u8>);

impl<S: Shape> Grid<S> {
    /// The grid with no digits.
    #[inline]
    pub fn empty() -> Self {
        Self(Array::filled(0))
    }

    /// The grid with these values in reading order, 0 being a blank, if they fit the shape.
    #[inline]
    pub fn from_values(values: &[u8]) -> Option<Self> {
        let highest = values.iter().fold(0, |highest, &value| value.max(highest));
        (values.len() == S::CELLS && usize::from(highest) <= S::SIDE).then(|| {
            let mut grid = Self::empty();
            grid.0.as_mut().copy_from_slice(values);
            grid
        })
    }

    /// The values in reading order, 0 being a blank.
    #[inline]
    pub fn values(&self) -> &[u8] {
        self.0.as_ref()
    }

    /// The digit in a cell.
    #[inline]
    pub fn get(&self, cell: Cell<S>) -> Option<Digit> {
        Digit::new(self.0[cell.index()])
    }

    /// Fills or blanks a cell.
    ///
    /// # Panics
    /// If the shape has no such digit.
    #[inline]
    pub fn set(&mut self, cell: Cell<S>, digit: Option<Digit>) {
        let value = digit.map_or(0, Digit::value);
        assert!(usize::from(value) <= S::SIDE, "the digit is too large for the board");
        self.0[cell.index()] = value;
    }

    /// The filled cells with their digits, in reading order.
    #[inline]
    pub fn clues(&self) -> impl Iterator<Item = (Cell<S>, Digit)> {
        Cell::all().filter_map(|cell| Some((cell, self.get(cell)?)))
    }

    /// The filled cells.
    pub fn clue_cells(&self) -> CellSet<S> {
        self.clues().map(|(cell, _)| cell).collect()
    }

    /// The number of filled cells.
    #[inline]
    pub fn clue_count(&self) -> usize {
        self.values().iter().filter(|&&value| value != 0).count()
    }

    /// Whether every cell is filled.
    #[inline]
    pub fn is_full(&self) -> bool {
        self.clue_count() == S::CELLS
    }

    /// The grid with all but these cells blanked.
    #[inline]
    pub fn restricted_to(&self, cells: CellSet<S>) -> Self {
        let mut grid = *self;
        for (index, values) in grid.0.as_mut().chunks_mut(8).enumerate() {
            let kept = (cells.0[index / 8] >> (8 * (index % 8))) as u8;
            for (value, mask) in values.iter_mut().zip(byte_masks(kept)) {
                *value &= mask;
            }
        }
        grid
    }

    /// The first repeated digit, looking at rows, then columns, then boxes.
    pub fn clash(&self) -> Option<Clash<S>> {
        House::all().skip(S::SIDE).chain(House::all().take(S::SIDE)).find_map(|house| {
            let mut seen_at = S::PerDigit::filled(None);
            house.cells().find_map(|cell| {
                let digit = self.get(cell)?;
                let earlier = seen_at[digit.index()].replace(cell)?;
                Some(Clash { digit, house, cells: [earlier, cell] })
            })
        })
    }

    /// Appends the one-line text; far faster than `Display`.
    #[inline]
    pub fn write_text(&self, out: &mut Vec<u8>) {
        // In blocks, or the compiler leaves a long tail to be done byte by byte.
        let mut text = self.0;
        let (blocks, rest) = text.as_mut().as_chunks_mut::<16>();
        let spell = |value: &mut u8| *value = symbol(*value);
        blocks.iter_mut().for_each(|block| block.iter_mut().for_each(spell));
        rest.iter_mut().for_each(spell);
        out.extend_from_slice(text.as_ref());
    }
}

/// All ones for each set bit.
#[inline]
fn byte_masks(bits: u8) -> [u8; 8] {
    const BYTES: u64 = 0x0101_0101_0101_0101;
    let own_bits = (u64::from(bits) * BYTES) & 0x8040_2010_0804_0201;
    (((own_bits + 0x7F * BYTES) >> 7 & BYTES) * 0xFF).to_le_bytes()
}

impl<S: Shape> Default for Grid<S> {
    fn default() -> Self {
        Self::empty()
    }
}

impl<S: Shape> FromStr for Grid<S> {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        let found = text.chars().count();
        if found != S::CELLS {
            return Err(ParseError::Length { found, needed: S::CELLS });
        }
        let mut grid = Self::empty();
        for (index, character) in text.chars().enumerate() {
            let value =
                if character == '.' { Some(0) } else { character.to_digit(S::SIDE as u32 + 1) };
            grid.0[index] =
                value.ok_or(ParseError::Character { position: index + 1, character })? as u8;
        }
        Ok(grid)
    }
}

impl<S: Shape> fmt::Display for Grid<S> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.values().iter().map(|&value| char::from(symbol(value))).collect::<String>())
    }
}

impl<S: Shape> fmt::Debug for Grid<S> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

/// Why a text is not a grid.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ParseError {
    /// Too few or too many characters.
    #[error("{found} cells, {needed} needed")]
    Length {
        /// The characters in the text.
        found: usize,
        /// The cells of the board.
        needed: usize,
    },
    /// A character that is neither a digit of the board nor a blank.
    #[error("character {position} is `{character}`, which is no digit or blank")]
    Character {
        /// Its place in the text, from 1.
        position: usize,
        /// The character.
        character: char,
    },
    /// In pencil marks, a character that is neither the digit of its place nor a blank.
    #[error("character {position} is `{character}`, which is not that place's mark or a blank")]
    Mark {
        /// Its place in the text, from 1.
        position: usize,
        /// The character.
        character: char,
    },
}

/// A digit that stands twice in a house.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{digit} appears twice in {house} ({} and {})", cells[0], cells[1])]
pub struct Clash<S: Shape = Nine> {
    /// The repeated digit.
    pub digit: Digit,
    /// The house.
    pub house: House<S>,
    /// The two cells, ascending.
    pub cells: [Cell<S>; 2],
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Four;

    #[test]
    fn text_round_trips_with_dots() {
        assert_eq!(
            "1000.2..0030...4".parse::<Grid<Four>>().unwrap().to_string(),
            "1....2....3....4"
        );
    }

    #[test]
    fn the_fast_text_is_the_displayed_one() {
        let values: Vec<_> = (0..=255).map(|index| index % 17).collect();
        let (grid, mut text) = (Grid::<crate::Sixteen>::from_values(&values).unwrap(), Vec::new());
        grid.write_text(&mut text);
        assert!(text.starts_with(b".123456789ABCDEFG.1"));
        assert_eq!(text, grid.to_string().as_bytes());
    }

    #[test]
    fn bad_text_names_its_fault() {
        let error = |text: &str| text.parse::<Grid<Four>>().unwrap_err().to_string();
        assert_eq!(error("123"), "3 cells, 16 needed");
        assert_eq!(error("1....5....3....4"), "character 6 is `5`, which is no digit or blank");
    }

    #[test]
    fn a_clash_names_both_cells() {
        let grid: Grid =
            ".99..5.1.85.4....2432......1...69.83.9.....6.62.71...9......1945....4.37.4.3..6.."
                .parse()
                .unwrap();
        assert_eq!(grid.clash().unwrap().to_string(), "9 appears twice in row 1 (r1c2 and r1c3)");
    }
}
