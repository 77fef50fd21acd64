//! The order of rows by their columns.

use std::cmp::{Ordering, Reverse};
use std::fmt;
use std::str::FromStr;

use kakutei_techniques::{Grade, Level, Scale};

use crate::Error;
use crate::column::Column;
use crate::rated::Field;
use crate::record::{Record, Source};

/// A column to sort by: `er` puts the highest first, and `clues:asc` the lowest.
///
/// Numbers compare as numbers, grades, levels and techniques in their scale's order, and other text
/// by its characters. Empty fields come last either way.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SortKey {
    column: String,
    ascends: bool,
}

impl FromStr for SortKey {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let (column, ascends) = match text.rsplit_once([':', ' ']) {
            Some((column, order)) if order.eq_ignore_ascii_case("asc") => (column, true),
            Some((column, order)) if order.eq_ignore_ascii_case("desc") => (column, false),
            _ => (text, false),
        };
        Ok(Self { column: column.trim().to_owned(), ascends })
    }
}

impl fmt::Display for SortKey {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", self.column, if self.ascends { ":asc" } else { "" })
    }
}

/// A [`SortKey`] in one input.
pub struct SortField {
    field: Field,
    ascends: bool,
    /// The names that the column holds, in their order, if it is one of ours that has any.
    names: Vec<&'static str>,
}

/// Less comes first.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Place {
    Ascending(Sortable),
    Descending(Reverse<Sortable>),
    Missing,
}

#[derive(Clone, Debug)]
pub enum Sortable {
    Number(f64),
    Text(Box<str>),
}

impl Ord for Sortable {
    fn cmp(&self, other: &Self) -> Ordering {
        match (self, other) {
            (Self::Number(one), Self::Number(other)) => one.total_cmp(other),
            (Self::Text(one), Self::Text(other)) => one.cmp(other),
            (Self::Number(_), Self::Text(_)) => Ordering::Greater,
            (Self::Text(_), Self::Number(_)) => Ordering::Less,
        }
    }
}

impl PartialOrd for Sortable {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl PartialEq for Sortable {
    fn eq(&self, other: &Self) -> bool {
        self.cmp(other).is_eq()
    }
}

impl Eq for Sortable {}

impl SortKey {
    pub(super) fn in_source(&self, source: &Source) -> Result<SortField, Error> {
        let name = self.column.to_ascii_lowercase();
        let field = Field::or_published(source, &self.column);
        if field.0.is_none() && name != Column::CLUES.name {
            let cause = format!(
                "{} has no column `{}`; it has {}",
                source.name,
                self.column,
                source.columns.join(", ")
            );
            return Err(Error::option(
                "sort",
                if source.columns.is_empty() {
                    format!("{} has no columns", source.name)
                } else {
                    cause
                },
            ));
        }
        let scale =
            Scale::all().find(|scale| scale.columns().iter().any(|column| column.name == name));
        let names = match (scale, name.rsplit('_').next()) {
            (_, _) if name == Column::GRADE.name => Grade::ALL.map(Grade::name).into(),
            (Some(_), Some("level")) => Level::ALL.map(Level::name).into(),
            (Some(scale), Some("technique")) => {
                scale.entries().iter().map(|entry| &entry.name[..]).collect()
            }
            _ => Vec::new(),
        };
        Ok(SortField { field, ascends: self.ascends, names })
    }
}

impl SortField {
    #[inline]
    pub fn place(&self, record: Record<'_>) -> Place {
        let text = self.field.text(record);
        // Only the clues can be counted where the input lacks their column.
        let number = match self.field.0 {
            None => record.puzzle().ok().map(|puzzle| puzzle.clue_count() as f64),
            Some(_) if self.names.is_empty() => {
                self.field.parse::<f64>(record).ok().flatten().filter(|number| number.is_finite())
            }
            Some(_) => self
                .names
                .iter()
                .position(|name| name.eq_ignore_ascii_case(text))
                .map(|place| place as f64),
        };
        match number
            .map(Sortable::Number)
            .or_else(|| (!text.is_empty()).then(|| Sortable::Text(text.into())))
        {
            None => Place::Missing,
            Some(value) if self.ascends => Place::Ascending(value),
            Some(value) => Place::Descending(Reverse(value)),
        }
    }
}
