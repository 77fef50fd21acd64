//! How grids and text look, in a book and in a picture of one grid.

use std::str::FromStr;

use kakutei_core::{Digit, Size};

use super::BookError;
use super::drawing::Ink;

/// How grids and text look.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Style {
    /// No colour: a solution's clues are bold, rather than its other digits red.
    pub black_ink: bool,
    /// Bold digits that fill their cells, heavy lines, and text of 16 points.
    pub large_print: bool,
    /// The digits of 16x16 grids.
    pub symbols: Symbols,
    /// SVG holds the shapes of the letters, so that it needs no font. This takes a font file.
    pub outlines: bool,
}

impl Style {
    /// The ink of thin lines and lesser text. A press makes grey of dots, which frays them.
    pub(super) fn quiet_ink(self) -> Ink {
        if self.black_ink || self.large_print { Ink::Black } else { Ink::Grey }
    }

    /// The size of a text that in ordinary print has this one.
    pub(super) fn type_size(self, ordinary: f32) -> f32 {
        if self.large_print { (ordinary * 1.4).max(16.0) } else { ordinary }
    }
}

/// What stands for the digits of a 16x16 grid. Each is parsed from its range, such as `0-F`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Symbols {
    /// `1-G`: 1 to 9, then A to G.
    #[default]
    Alphanumeric,
    /// `1-16`.
    Numbers,
    /// `0-F`.
    Hexadecimal,
    /// `A-P`.
    Letters,
}

impl Symbols {
    pub(super) fn of(self, digit: Digit, size: Size) -> String {
        match if size == Size::Sixteen { self } else { Self::Alphanumeric } {
            Self::Alphanumeric => digit.to_string(),
            Self::Numbers => digit.value().to_string(),
            Self::Hexadecimal => format!("{:X}", digit.index()),
            Self::Letters => char::from(b'A' + digit.index() as u8).into(),
        }
    }
}

impl FromStr for Symbols {
    type Err = BookError;

    fn from_str(text: &str) -> Result<Self, BookError> {
        match text.trim().to_ascii_uppercase().as_str() {
            "1-G" => Ok(Self::Alphanumeric),
            "1-16" => Ok(Self::Numbers),
            "0-F" => Ok(Self::Hexadecimal),
            "A-P" => Ok(Self::Letters),
            _ => Err(BookError::bad_value(text, "1-G, 1-16, 0-F or A-P")),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_range_names_its_first_and_last_symbol_and_leaves_smaller_grids_alone() {
        for range in ["1-G", "1-16", "0-F", "A-P"] {
            let symbols: Symbols = range.to_lowercase().parse().unwrap();
            let ends = [0, 15].map(|index| symbols.of(Digit::from_index(index), Size::Sixteen));
            assert_eq!(ends.join("-"), range);
            assert_eq!(symbols.of(Digit::from_index(8), Size::Nine), "9");
        }
    }
}
