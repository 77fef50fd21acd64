//! The input's own columns on their way to a sink that keeps their types.
//!
//! A row notes only where its record is stored. The values are taken from there, a run of rows at a
//! time; and where a task has put a grid in their place, that takes the column's type.

use std::ops::Range;
use std::sync::Arc;

use arrow_array::{
    ArrayRef, LargeStringArray, RecordBatch, StringArray, StringViewArray, new_null_array,
};
use arrow_schema::{ArrowError, DataType, FieldRef};
use kakutei_formats::arrow::{digit_lists, holds_digit_lists};

use super::Array;
use crate::Value;
use crate::record::Record;

/// A column of the report that keeps the type it has in the inputs.
#[derive(Clone, Debug)]
pub struct StoredColumn {
    pub field: FieldRef,
    /// Its place in each input.
    pub places: Vec<Option<usize>>,
}

/// Where some rows came from, in runs.
#[derive(Debug, Default)]
pub struct Origins(Vec<Origin>);

#[derive(Debug)]
struct Origin {
    source: usize,
    batch: Option<Arc<RecordBatch>>,
    rows: Range<usize>,
}

impl Origins {
    #[inline]
    pub fn push(&mut self, record: Record<'_>) {
        let (source, stored) =
            (record.chunk.source_index, record.chunk.records.stored(record.index));
        let (batch, row) = stored.map_or((None, record.index), |(batch, row)| (Some(batch), row));
        match self.0.last_mut() {
            Some(last)
                if (last.source, last.rows.end) == (source, row)
                    && last.batch.as_ref().map(Arc::as_ptr) == batch.map(Arc::as_ptr) =>
            {
                last.rows.end += 1;
            }
            _ => self.0.push(Origin { source, batch: batch.cloned(), rows: row..row + 1 }),
        }
    }

    pub fn append(&mut self, more: &mut Self) {
        self.0.append(&mut more.0);
    }

    pub fn clear(&mut self) {
        self.0.clear();
    }

    /// An upper estimate of the bytes that the rows keep alive: a batch has at most a MiB.
    pub fn weight(&self) -> usize {
        self.0.iter().map(|origin| origin.rows.len() << 10).sum()
    }

    /// The column's values for these rows. `grids` has those that take the place of the stored ones.
    pub fn gather(&self, column: &StoredColumn, grids: &Array) -> Result<ArrayRef, ArrowError> {
        let data_type = column.field.data_type();
        let grid = |row| match grids.get(row) {
            Some(Value::Text(text)) => Some(text),
            _ => None,
        };
        let has_grids =
            matches!(grids, Array::Text(text, _) if !text.is_empty()) && holds_grids(data_type);
        let grids =
            has_grids.then(|| grids_as(data_type, (0..grids.len()).map(grid))).transpose()?;
        let is_replaced = |row| has_grids && grid(row).is_some();

        // A run of rows that are all replaced, or all stored side by side, is one slice.
        let (mut slices, mut first) = (Vec::new(), 0);
        for Origin { source, batch, rows } in &self.0 {
            let stored =
                batch.as_ref().zip(column.places[*source]).map(|(batch, at)| batch.column(at));
            let stored = stored.filter(|stored| stored.data_type() == data_type);
            let mut done = 0;
            while done < rows.len() {
                let (start, left) = (first + done, rows.len() - done);
                let is_like = |row: &usize| is_replaced(*row) == is_replaced(start);
                let length = if has_grids {
                    (start..start + left).take_while(is_like).count()
                } else {
                    left
                };
                slices.push(match (grids.as_ref().filter(|_| is_replaced(start)), stored) {
                    (Some(grids), _) => grids.slice(start, length),
                    (None, Some(stored)) => stored.slice(rows.start + done, length),
                    (None, None) => new_null_array(data_type, length),
                });
                done += length;
            }
            first += rows.len();
        }
        arrow_select::concat::concat(&Vec::from_iter(slices.iter().map(|slice| &**slice)))
    }
}

/// Whether a column of this type can be given other grids.
pub fn holds_grids(data_type: &DataType) -> bool {
    data_type.is_string() || holds_digit_lists(data_type)
}

fn grids_as<'a>(
    data_type: &DataType,
    texts: impl Iterator<Item = Option<&'a str>>,
) -> Result<ArrayRef, ArrowError> {
    Ok(match data_type {
        DataType::Utf8 => Arc::new(StringArray::from_iter(texts)),
        DataType::LargeUtf8 => Arc::new(LargeStringArray::from_iter(texts)),
        DataType::Utf8View => Arc::new(StringViewArray::from_iter(texts)),
        _ => digit_lists(data_type, &Vec::from_iter(texts.map(|text| text?.parse().ok())))?,
    })
}
