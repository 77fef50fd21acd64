//! Which of the inputs' own columns keep their types.

use std::sync::Arc;

use arrow_schema::{DataType, FieldRef};

use super::Layout;
use crate::record::Source;
use crate::sink::{StoredColumn, holds_grids};

impl Layout {
    /// A column keeps its type if all the inputs that have it agree on one. The others are text.
    pub(super) fn with_stored_types(mut self, sources: &[Arc<Source>]) -> Self {
        let columns = 0..self.theirs.names.len();
        let stored = Vec::from_iter(columns.map(|column| self.stored_column(sources, column)));
        if stored.iter().any(Option::is_some) {
            self.theirs.is_stored = stored.iter().map(Option::is_some).collect();
            self.schema.stored = stored;
        }
        self
    }

    fn stored_column(&self, sources: &[Arc<Source>], column: usize) -> Option<StoredColumn> {
        let places = Vec::from_iter(self.theirs.fields.iter().map(|fields| fields[column]));
        let (mut agreed, mut gets_grids) = (None::<&FieldRef>, false);
        for (source, &place) in sources.iter().zip(&places) {
            let Some(place) = place else {
                gets_grids |= self.theirs.puzzle == Some(column);
                continue;
            };
            let has_grids = [source.puzzle_column, source.solution_column].contains(&Some(place));
            gets_grids |= has_grids && self.plan.derives;
            // A column that is all null has no type to disagree with.
            let field = source.types.get(place)?.as_ref()?;
            match agreed.filter(|agreed| *agreed.data_type() != DataType::Null) {
                None => agreed = Some(field),
                Some(agreed)
                    if [agreed.data_type(), &DataType::Null].contains(&field.data_type()) => {}
                Some(_) => return None,
            }
        }
        let field = agreed.filter(|field| !gets_grids || holds_grids(field.data_type()))?;
        self.replacements[column]
            .is_none()
            .then(|| StoredColumn { field: Arc::clone(field), places })
    }
}
