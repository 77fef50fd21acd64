//! Rows as Arrow's batches.

use std::sync::Arc;

use arrow_array::{
    ArrayRef, BooleanArray, Float64Array, Int64Array, RecordBatch, StringArray, StringViewArray,
};
use arrow_buffer::{BooleanBuffer, Buffer, NullBuffer, OffsetBuffer};
use arrow_schema::{ArrowError, DataType, Field, SchemaRef};

use super::array::End;
use super::text::distinct;
use super::{Array, Encoding, Rows, Schema, Sink};
use crate::Error;
use crate::value::Kind;

/// Turns rows into batches of one schema.
#[derive(Debug)]
pub struct ArrowEncoder {
    pub schema: SchemaRef,
    columns: Schema,
    uses_views: bool,
}

impl ArrowEncoder {
    pub fn new(columns: &Schema, uses_views: bool) -> Self {
        let field = |(place, (name, kind)): (usize, (String, &Kind))| {
            let stored = columns.stored.get(place).and_then(Option::as_ref);
            let data_type = match kind {
                Kind::Text | Kind::Name if uses_views => DataType::Utf8View,
                Kind::Text | Kind::Name => DataType::Utf8,
                Kind::Boolean => DataType::Boolean,
                Kind::Integer => DataType::Int64,
                Kind::Decimal => DataType::Float64,
            };
            let field = stored.map_or(Field::new("", data_type, true), |it| (*it.field).clone());
            field.with_name(name).with_nullable(true)
        };
        let fields =
            distinct(&columns.names).into_iter().zip(&columns.kinds).enumerate().map(field);
        let schema = Arc::new(arrow_schema::Schema::new(Vec::from_iter(fields)));
        Self { schema, columns: columns.clone(), uses_views }
    }

    /// Takes the rows, unless there are none.
    pub fn batch(&self, rows: &mut Rows) -> Result<Option<RecordBatch>, Error> {
        if rows.arrays.is_empty() {
            return Ok(None);
        }
        let origins = std::mem::take(&mut rows.origins);
        let convert = |(place, array)| match self.columns.stored.get(place) {
            Some(Some(stored)) => origins.gather(stored, &array),
            _ => self.convert(array),
        };
        let columns = rows.arrays.drain(..).enumerate().map(convert).collect::<Result<_, _>>();
        let batch =
            columns.and_then(|columns| RecordBatch::try_new(Arc::clone(&self.schema), columns));
        Ok(Some(batch.map_err(|error| Error::Other(error.into()))?))
    }

    fn convert(&self, array: Array) -> Result<ArrayRef, ArrowError> {
        Ok(match array {
            Array::Text(text, ends) => self.strings(text, &ends)?,
            Array::Names(names) => {
                let (mut text, mut ends) = (Vec::new(), Vec::with_capacity(names.len()));
                for name in names {
                    text.extend_from_slice(name.unwrap_or("").as_bytes());
                    ends.push((text.len(), name.is_some()));
                }
                self.strings(text, &ends)?
            }
            Array::Numbers(kind, numbers) => {
                let nulls = nulls(numbers.len(), |row| numbers[row].is_some());
                let values = numbers.iter().map(|number| number.unwrap_or(0) as i64);
                match kind {
                    Kind::Boolean => {
                        Arc::new(BooleanArray::new(values.map(|it| it != 0).collect(), nulls))
                    }
                    Kind::Decimal => Arc::new(Float64Array::new(
                        values.map(|it| it as f64 / 10.0).collect(),
                        nulls,
                    )),
                    _ => Arc::new(Int64Array::new(values.collect(), nulls)),
                }
            }
        })
    }

    /// The text becomes the array's buffer as it is.
    fn strings(&self, text: Vec<u8>, ends: &[End]) -> Result<ArrayRef, ArrowError> {
        i32::try_from(text.len()).map_err(|_| ArrowError::OffsetOverflowError(text.len()))?;
        let offsets = [0].into_iter().chain(ends.iter().map(|&(end, _)| end as i32));
        let (offsets, nulls) =
            (OffsetBuffer::new(offsets.collect()), nulls(ends.len(), |row| ends[row].1));
        let strings = StringArray::try_new(offsets, Buffer::from_vec(text), nulls)?;
        Ok(if self.uses_views {
            Arc::new(StringViewArray::from(&strings))
        } else {
            Arc::new(strings)
        })
    }
}

fn nulls(rows: usize, has_value: impl FnMut(usize) -> bool) -> Option<NullBuffer> {
    Some(NullBuffer::new(BooleanBuffer::collect_bool(rows, has_value)))
        .filter(|it| it.null_count() > 0)
}

/// Keeps the rows of a run in memory as Arrow's batches.
#[derive(Debug, Default)]
#[doc(hidden)]
pub struct ArrowTable {
    uses_views: bool,
    pub batches: Vec<RecordBatch>,
    /// For each row, the place of its record in the input.
    pub positions: Vec<u64>,
    encoder: Option<ArrowEncoder>,
    waiting: Rows,
}

impl ArrowTable {
    /// Enough rows for a batch that costs its reader little, and few enough to stay in the cache.
    const BATCH_ROWS: usize = 16 << 10;
    const BATCH_BYTES: usize = 64 << 20;

    /// With `uses_views`, text has the layout that Polars has.
    pub fn new(uses_views: bool) -> Self {
        Self { uses_views, ..Self::default() }
    }

    /// # Panics
    /// If no run has begun.
    pub fn schema(&self) -> SchemaRef {
        Arc::clone(&self.encoder.as_ref().expect("a run has begun").schema)
    }
}

impl Sink for ArrowTable {
    fn encoding(&self) -> Encoding {
        Encoding::Arrow
    }

    fn begin(&mut self, schema: &Schema) -> Result<(), Error> {
        self.encoder = Some(ArrowEncoder::new(schema, self.uses_views));
        Ok(())
    }

    fn write(&mut self, rows: &mut Rows) -> Result<(), Error> {
        let Rows { arrays, origins, .. } = &mut self.waiting;
        if arrays.is_empty() {
            std::mem::swap(arrays, &mut rows.arrays);
        }
        arrays.iter_mut().zip(&mut rows.arrays).for_each(|(array, more)| array.append(more));
        origins.append(&mut rows.origins);
        self.positions.extend(rows.positions.iter().map(|&(position, _)| position));
        let is_full = arrays
            .iter()
            .any(|it| it.len() >= Self::BATCH_ROWS || it.weight() >= Self::BATCH_BYTES);
        if is_full { self.end() } else { Ok(()) }
    }

    fn end(&mut self) -> Result<(), Error> {
        let encoder = self.encoder.as_ref().expect("a run has begun");
        self.batches.extend(encoder.batch(&mut self.waiting)?);
        Ok(())
    }
}
