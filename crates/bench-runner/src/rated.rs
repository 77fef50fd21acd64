//! Reading back the reports that `rate`, `solve` and `generate` wrote.

use kakutei_formats::Record;
use kakutei_techniques::{Rating, RatingError};

use crate::input::Source;

/// What goes before the name of one of our columns if the user's table has that name already.
const CLASH_PREFIX: &str = "kakutei_";

/// One of our columns.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Field {
    Status,
    Er,
    Ep,
    Ed,
    Technique,
    Grade,
    Microseconds,
    File,
    Line,
    Reason,
}

const FIELDS: [(Field, &str); 10] = [
    (Field::Status, "status"),
    (Field::Er, "er"),
    (Field::Ep, "ep"),
    (Field::Ed, "ed"),
    (Field::Technique, "technique"),
    (Field::Grade, "grade"),
    (Field::Microseconds, "time_us"),
    (Field::File, "file"),
    (Field::Line, "line"),
    (Field::Reason, "reason"),
];

/// Which field, if any, each column of an input holds.
pub struct Layout(Vec<Option<Field>>);

impl Layout {
    /// Our columns follow the user's, so of several with one name the last is ours.
    pub fn of(source: &Source) -> Self {
        let mut fields = vec![None; source.columns.len()];
        for (field, name) in FIELDS {
            let is_ours = |column: &String| column.trim_start_matches(CLASH_PREFIX) == name;
            if let Some(column) = source.columns.iter().rposition(is_ours) {
                fields[column] = Some(field);
            }
        }
        Self(fields)
    }

    pub fn has(&self, field: Field) -> bool {
        self.0.contains(&Some(field))
    }

    /// The number of columns before the first of ours.
    pub fn foreign_columns(&self) -> usize {
        self.0.iter().take_while(|field| field.is_none()).count()
    }

    pub fn read<'a>(&self, record: Record<'a>) -> RatedRow<'a> {
        let mut texts = [""; FIELDS.len()];
        for (field, text) in self.0.iter().zip(record.fields()) {
            if let Some(field) = field {
                texts[*field as usize] = text.trim();
            }
        }
        RatedRow(texts)
    }
}

/// The text of each field of a row; empty where there is no such column.
pub struct RatedRow<'a>([&'a str; FIELDS.len()]);

impl<'a> RatedRow<'a> {
    pub fn text(&self, field: Field) -> &'a str {
        self.0[field as usize]
    }

    /// A spreadsheet may have saved the rating with a decimal comma.
    pub fn rating(&self, field: Field) -> Result<Option<Rating>, RatingError> {
        match self.text(field) {
            "" => Ok(None),
            text => text.parse().or_else(|_| text.replace(',', ".").parse()).map(Some),
        }
    }
}
