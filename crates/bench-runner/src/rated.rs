//! Reading back the reports that `rate`, `solve` and `generate` wrote.

use kakutei_formats::Record;
use kakutei_techniques::{Rating, RatingError};

use crate::input::Source;
use crate::rows::{CLASH_PREFIX, Column};

/// The columns that are read back.
const COLUMNS: [Column; 11] = {
    use Column::*;
    [Status, Clues, Er, Ep, Ed, Technique, Grade, Time, File, Line, Reason]
};

fn slot(column: Column) -> usize {
    COLUMNS.iter().position(|&known| known == column).expect("the column is read back")
}

/// For each column of an input, its slot in a [`RatedRow`] if it has one.
pub struct RatedColumns(Vec<Option<usize>>);

impl RatedColumns {
    /// Our columns follow the user's, so of several with one name the last is ours.
    pub fn of(source: &Source) -> Self {
        let mut slots = vec![None; source.columns.len()];
        for column in COLUMNS {
            let is_ours = |name: &String| {
                name.trim_start_matches(CLASH_PREFIX).eq_ignore_ascii_case(&column.name())
            };
            if let Some(index) = source.columns.iter().rposition(is_ours) {
                slots[index] = Some(slot(column));
            }
        }
        Self(slots)
    }

    pub fn has(&self, column: Column) -> bool {
        self.0.contains(&Some(slot(column)))
    }

    /// The number of columns before the first of ours.
    pub fn foreign(&self) -> usize {
        self.0.iter().take_while(|slot| slot.is_none()).count()
    }

    pub fn read<'a>(&self, record: Record<'a>) -> RatedRow<'a> {
        let mut texts = [""; COLUMNS.len()];
        for (&slot, text) in self.0.iter().zip(record.fields()) {
            if let Some(slot) = slot {
                texts[slot] = text.trim_ascii();
            }
        }
        RatedRow(texts)
    }
}

/// The text of a row in each of our columns; empty where the input lacks the column.
pub struct RatedRow<'a>([&'a str; COLUMNS.len()]);

impl<'a> RatedRow<'a> {
    pub fn text(&self, column: Column) -> &'a str {
        self.0[slot(column)]
    }

    /// A spreadsheet may have saved the rating with a decimal comma.
    pub fn rating(&self, column: Column) -> Result<Option<Rating>, RatingError> {
        match self.text(column) {
            "" => Ok(None),
            text => text.parse().or_else(|_| text.replace(',', ".").parse()).map(Some),
        }
    }
}
