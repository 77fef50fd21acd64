//! What a scale reports of a puzzle.

use std::fmt;

use crate::{Assessment, Rating};

/// A column that a scale adds to a report.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct ScaleColumn {
    /// The heading.
    pub name: &'static str,
    /// The type of its values.
    pub kind: ValueKind,
    /// Its value for a rated puzzle, or `None` for an empty field.
    pub get: fn(&Assessment) -> Option<Value>,
}

impl ScaleColumn {
    #[doc(hidden)]
    pub const fn new(
        name: &'static str,
        kind: ValueKind,
        get: fn(&Assessment) -> Option<Value>,
    ) -> Self {
        Self { name, kind, get }
    }
}

/// The type of a [`ScaleColumn`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum ValueKind {
    /// [`Value::Text`].
    Text,
    /// [`Value::Integer`].
    Integer,
    /// [`Value::Rating`].
    Rating,
}

/// A field of a [`ScaleColumn`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Value {
    /// A name.
    Text(&'static str),
    /// A whole number.
    Integer(u32),
    /// A number with one decimal.
    Rating(Rating),
}

impl fmt::Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Text(text) => text.fmt(f),
            Self::Integer(number) => number.fmt(f),
            Self::Rating(rating) => rating.fmt(f),
        }
    }
}
