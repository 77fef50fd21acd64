//! NumPy arrays, a batch of rows at a time. The first axis counts the rows.

mod array;
mod column;
pub mod npz;

use std::fs::File;
use std::sync::Arc;

use arrow_array::RecordBatch;
use arrow_schema::{Field, Schema, SchemaRef};

use self::array::Array;
use self::column::Column;
use super::decode;
use crate::read::arrow::{BATCH_ROWS, Batches, Table};
use crate::read::error::{Cause, Failure};
use crate::read::source::Unpacked;
use crate::read::{Format, ReadError, ReadOptions, Reader, limits};

const KIND: &str = "NumPy file";

pub fn open(
    name: &str,
    bytes: Unpacked,
    file: Option<File>,
    options: &ReadOptions,
) -> Result<Reader, ReadError> {
    let size = file.as_ref().and_then(|file| Some(file.metadata().ok()?.len()));
    let array = Array::open("", Box::new(bytes), size, file).and_then(|array| {
        let shapes = "(N, 81) or (N, 9, 9), or (N,) if they are text";
        let refusal = format!(
            "an array of shape {:?} holds no puzzles, whose shape is {shapes}",
            array.shape
        );
        if array.may_hold_puzzles() { Ok(array) } else { Err(Cause::Unsupported(refusal)) }
    });
    let array = array.map_err(|cause| Failure::from(cause).in_input(name))?;
    table(vec![array], size.unwrap_or(0)).into_reader(name, Format::Numpy, options)
}

/// Arrays of one length, side by side.
fn table(arrays: Vec<Array>, bytes: u64) -> Table<'static> {
    let columns = arrays.iter().flat_map(|array| &array.columns);
    let field =
        |column: &Column| Field::new(&column.name, column.decode(&[], 1).data_type().clone(), true);
    let schema = Arc::new(Schema::new(Vec::from_iter(columns.map(field))));
    let rows = arrays[0].rows;
    Table {
        bytes,
        ..Table::new(Arc::clone(&schema), rows, Arrays { arrays, schema, rows, next_row: 0 })
    }
}

struct Arrays {
    arrays: Vec<Array>,
    schema: SchemaRef,
    rows: u64,
    next_row: u64,
}

impl Batches for Arrays {
    fn next_batch(&mut self) -> Result<Option<RecordBatch>, Failure> {
        let row_bytes: usize = self.arrays.iter().map(|array| array.row_bytes).sum();
        let rows =
            (self.rows - self.next_row).min((limits::TEXT / row_bytes).clamp(1, BATCH_ROWS) as u64);
        if rows == 0 {
            self.arrays.iter_mut().try_for_each(Array::finish)?;
            return Ok(None);
        }
        let mut columns = Vec::new();
        for array in &mut self.arrays {
            let bytes = array.read(rows).map_err(|cause| cause.at(self.next_row + 1))?;
            columns
                .extend(array.columns.iter().map(|column| column.decode(&bytes, array.row_bytes)));
        }
        self.next_row += rows;
        Ok(Some(decode(KIND, || RecordBatch::try_new(Arc::clone(&self.schema), columns))?))
    }

    fn seek(&mut self, row: u64) -> Result<Option<u64>, Failure> {
        let row = row.clamp(self.next_row, self.rows);
        self.arrays.iter_mut().try_for_each(|array| array.skip(self.next_row..row))?;
        self.next_row = row;
        Ok(Some(self.next_row))
    }
}
