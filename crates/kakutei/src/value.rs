//! What one cell of a report holds.

use kakutei_core::Puzzle;
use kakutei_techniques::Rating;

/// One value of a row.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Value<'a> {
    /// An empty field, or `null`.
    Missing,
    /// Any text, which each format quotes and guards as it needs.
    Text(&'a str),
    /// One of a few words of our own, such as a status.
    Name(&'static str),
    /// A puzzle or solution, written on one line with dots.
    Grid(&'a Puzzle),
    /// `true` or `false`.
    Boolean(bool),
    /// A count.
    Integer(u64),
    /// A number in units of its last decimal place, and the number of places: 7.2 is `(72, 1)`.
    Decimal(u64, u8),
}

/// The type of a column. Any column may have missing values, and one of grids other text.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[doc(hidden)]
pub enum Kind {
    Text,
    Name,
    Boolean,
    Integer,
    /// With one decimal place.
    Decimal,
}

macro_rules! conversions {
    ($($value:ident: $type:ty => $converted:expr;)*) => {$(
        impl<'a> From<$type> for Value<'a> {
            #[inline]
            fn from($value: $type) -> Self {
                $converted
            }
        }
    )*};
}

conversions! {
    text: &'a str => Self::Text(text);
    grid: &'a Puzzle => Self::Grid(grid);
    truth: bool => Self::Boolean(truth);
    count: u32 => Self::Integer(count.into());
    count: u64 => Self::Integer(count);
    count: usize => Self::Integer(count as u64);
    rating: Rating => Self::Decimal(rating.tenths().into(), 1);
}

impl<T: Into<Self>> From<Option<T>> for Value<'_> {
    #[inline]
    fn from(value: Option<T>) -> Self {
        value.map_or(Self::Missing, T::into)
    }
}
