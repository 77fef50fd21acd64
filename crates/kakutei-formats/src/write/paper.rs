//! Lengths, page sizes and margins, as people write them.

use std::str::FromStr;

use super::{BookError, Paper};

const INCH: f32 = 72.0;
const MILLIMETRE: f32 = INCH / 25.4;
const UNITS: [(&str, f32); 4] =
    [("in", INCH), ("mm", MILLIMETRE), ("cm", 10.0 * MILLIMETRE), ("pt", 1.0)];
/// The longest side that PDF allows.
const LONGEST: f32 = 200.0 * INCH;

/// A length with its unit, such as `0.5in`, `12mm`, `1.2cm` or `36pt`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Length(pub(super) f32);

impl FromStr for Length {
    type Err = BookError;

    fn from_str(text: &str) -> Result<Self, BookError> {
        let lower = text.trim().to_ascii_lowercase();
        let read = || match lower.as_str() {
            "0" => Some(0.0),
            _ => split_unit(&lower).and_then(|(number, unit)| points(number, unit)),
        };
        read().map(Self).ok_or_else(|| BookError::bad_value(text, "a length such as 0.5in or 12mm"))
    }
}

fn split_unit(text: &str) -> Option<(&str, f32)> {
    UNITS.iter().find_map(|&(name, unit)| Some((text.strip_suffix(name)?, unit)))
}

fn points(number: &str, unit: f32) -> Option<f32> {
    let points = (number.trim().parse::<f32>().ok()? * unit * 100.0).round() / 100.0;
    (0.0..=LONGEST).contains(&points).then_some(points)
}

/// The size of a page: `a4`, `a5`, `b5`, `letter`, or width by height, such as `6x9in`.
///
/// ```
/// use kakutei_formats::write::TrimSize;
///
/// assert_eq!("6x9in".parse::<TrimSize>()?.points(), (432.0, 648.0));
/// assert_eq!("A5".parse::<TrimSize>()?, "148 x 210 mm".parse()?);
/// # Ok::<(), kakutei_formats::write::BookError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct TrimSize(f32, f32);

impl TrimSize {
    /// Width and height, in points.
    pub fn points(self) -> (f32, f32) {
        (self.0, self.1)
    }

    fn measured(text: &str) -> Option<Self> {
        let (sides, unit) = split_unit(text)?;
        let (width, height) = sides.split_once(['x', '×'])?;
        let (width, width_unit) = split_unit(width.trim()).unwrap_or((width, unit));
        let size = Self(points(width, width_unit)?, points(height, unit)?);
        (size.0.min(size.1) >= INCH).then_some(size)
    }
}

impl From<Paper> for TrimSize {
    fn from(paper: Paper) -> Self {
        match paper {
            Paper::A4 => Self(595.28, 841.89),
            Paper::Letter => Self(612.0, 792.0),
        }
    }
}

impl FromStr for TrimSize {
    type Err = BookError;

    fn from_str(text: &str) -> Result<Self, BookError> {
        let size = match text.trim().to_ascii_lowercase().as_str() {
            "a4" => Some(Paper::A4.into()),
            "letter" => Some(Paper::Letter.into()),
            "a5" => Self::measured("148x210mm"),
            "b5" => Self::measured("176x250mm"),
            other => Self::measured(other),
        };
        let expected = "a4, a5, b5, letter, or a size with its unit, such as 6x9in or 130x200mm";
        size.ok_or_else(|| BookError::bad_value(text, expected))
    }
}

/// The blank edges of a page: one [`Length`], or those of the top, the sides and the bottom, such
/// as `15mm,12mm,18mm`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Margins {
    pub(super) top: f32,
    pub(super) side: f32,
    pub(super) bottom: f32,
}

impl FromStr for Margins {
    type Err = BookError;

    fn from_str(text: &str) -> Result<Self, BookError> {
        let lengths: Result<Vec<Length>, _> = text.split(',').map(str::parse).collect();
        match lengths.as_deref() {
            Ok(&[Length(all)]) => Ok(Self { top: all, side: all, bottom: all }),
            Ok(&[Length(top), Length(side), Length(bottom)]) => Ok(Self { top, side, bottom }),
            _ => Err(BookError::bad_value(
                text,
                "a length such as 0.5in or 12mm, or three for the top, the sides and the bottom",
            )),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn sizes_are_read_in_any_unit_and_case() {
        for text in ["8.5x11in", "8.5 X 11 IN", "8.5in×11in", "612x792pt", "21.59x27.94cm"] {
            assert_eq!(text.parse(), Ok(TrimSize::from(Paper::Letter)), "{text}");
        }
        assert_eq!("210x297mm".parse(), Ok(TrimSize::from(Paper::A4)));
    }

    #[test]
    fn a_size_needs_a_unit_and_must_be_possible() {
        for text in ["6x9", "6in", "6x9mm", "-6x9in", "nanx9in", "6xinfin", "6x900in", ""] {
            assert!(text.parse::<TrimSize>().is_err(), "{text}");
        }
    }

    #[test]
    fn margins_are_one_length_or_three() {
        assert_eq!("1in, 0.5in, 0".parse(), Ok(Margins { top: 72.0, side: 36.0, bottom: 0.0 }));
        for text in ["1in,1in", "0,5in", "12", "-1mm"] {
            assert!(text.parse::<Margins>().is_err(), "{text}");
        }
    }
}
