//! Tables in and out through Arrow's C interface, with no copy and no object for a row.

#![allow(unsafe_code, reason = "the C interface hands over raw pointers")]

use std::ffi::CStr;
use std::fmt::Display;
use std::sync::Arc;

use arrow_array::cast::AsArray;
use arrow_array::ffi::{FFI_ArrowArray, FFI_ArrowSchema, from_ffi_and_data_type};
use arrow_array::ffi_stream::FFI_ArrowArrayStream;
use arrow_array::{
    ArrayRef, LargeStringArray, RecordBatch, RecordBatchIterator, RecordBatchOptions, make_array,
};
use arrow_schema::{DataType, Field, Schema, SchemaRef};
use kakutei::formats::arrow::digit_lists;
use kakutei::formats::parse_puzzle;
use kakutei::{Puzzle, Size};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::types::{PyByteArray, PyCapsule};

use crate::texts::{Text, texts};

const STREAM: &CStr = c"arrow_array_stream";

/// Columns in Arrow's layout. Any library that knows the Arrow PyCapsule interface takes it.
#[pyclass(module = "kakutei._native", frozen)]
#[derive(Clone)]
pub struct ArrowTable {
    pub schema: SchemaRef,
    pub batches: Vec<RecordBatch>,
    /// Whether it was handed over as one column, and not as a table.
    #[pyo3(get)]
    is_column: bool,
}

#[pymethods]
impl ArrowTable {
    /// Takes a table or a column from whatever has `__arrow_c_stream__` or `__arrow_c_array__`.
    #[staticmethod]
    fn of(data: &Bound<'_, PyAny>) -> PyResult<Self> {
        let (field, arrays) = match data.hasattr("__arrow_c_stream__")? {
            true => import_stream(data.call_method0("__arrow_c_stream__")?.cast()?)?,
            false => {
                let (schema, array) = data.call_method0("__arrow_c_array__")?.extract()?;
                import_array(&schema, &array)?
            }
        };
        let (fields, is_column) = match field.data_type() {
            DataType::Struct(fields) => (fields.clone(), false),
            _ => (vec![field].into(), true),
        };
        let fields = fields.iter().map(|field| (**field).clone().with_nullable(true));
        let schema = Arc::new(Schema::new(Vec::from_iter(fields)));
        let batch = |array: ArrayRef| {
            let options = RecordBatchOptions::new().with_row_count(Some(array.len()));
            let columns = if is_column { vec![array] } else { array.as_struct().flatten().1 };
            RecordBatch::try_new_with_options(Arc::clone(&schema), columns, &options)
        };
        let batches = arrays.into_iter().map(batch).collect::<Result<_, _>>().map_err(failure)?;
        Ok(Self { schema, batches, is_column })
    }

    /// Columns of one length, each a name and a list of texts.
    #[staticmethod]
    fn of_texts(columns: Vec<(String, Bound<'_, PyAny>)>) -> PyResult<Self> {
        let column = |(name, values)| {
            let values: ArrayRef =
                Arc::new(LargeStringArray::from_iter(texts(&values)?.iter().map(Text::get)));
            Ok((name, values, true))
        };
        let columns = columns.into_iter().map(column).collect::<PyResult<Vec<_>>>()?;
        let batch = RecordBatch::try_from_iter_with_nullable(columns).map_err(failure)?;
        Ok(Self::new(batch.schema(), vec![batch]))
    }

    pub fn __len__(&self) -> usize {
        self.batches.iter().map(RecordBatch::num_rows).sum()
    }

    #[getter]
    fn column_names(&self) -> Vec<String> {
        self.schema.fields().iter().map(|field| field.name().clone()).collect()
    }

    /// Whether the first column holds numbers, dates or the like: one plain value in each row.
    #[getter]
    fn is_primitive(&self) -> bool {
        let first = self.schema.fields().first().map(|field| field.data_type());
        first.is_some_and(|kind| kind.is_primitive() || *kind == DataType::Boolean)
    }

    /// The same table, with the grids in these columns of text as lists of digits.
    fn with_digits(&self, py: Python<'_>, places: Vec<usize>) -> PyResult<Self> {
        py.detach(|| places.into_iter().try_fold(self.clone(), Self::with_digits_in))
    }

    /// The digits of the grids in the first column, with zeros for none, and how many a grid has.
    fn digits<'py>(&self, py: Python<'py>) -> PyResult<(Bound<'py, PyByteArray>, usize)> {
        let (grids, size) = self.grids_in(0)?;
        let blank = vec![0; size.cells()];
        let digits = Vec::from_iter(
            grids.iter().flatten().map(|grid| grid.as_ref().map_or(&blank[..], Puzzle::values)),
        );
        Ok((PyByteArray::new(py, &digits.concat()), size.cells()))
    }

    /// The table always comes in its own types, as the interface allows.
    #[pyo3(signature = (requested_schema = None))]
    fn __arrow_c_stream__<'py>(
        &self,
        py: Python<'py>,
        requested_schema: Option<Bound<'py, PyAny>>,
    ) -> PyResult<Bound<'py, PyCapsule>> {
        drop(requested_schema);
        let batches = RecordBatchIterator::new(
            self.batches.clone().into_iter().map(Ok),
            Arc::clone(&self.schema),
        );
        PyCapsule::new_with_value(py, FFI_ArrowArrayStream::new(Box::new(batches)), STREAM)
    }
}

impl ArrowTable {
    pub fn new(schema: SchemaRef, batches: Vec<RecordBatch>) -> Self {
        Self { schema, batches, is_column: false }
    }

    /// The grids in each batch of a column of text, and the size that they all have.
    fn grids_in(&self, place: usize) -> PyResult<(Vec<Vec<Option<Puzzle>>>, Size)> {
        let grids = |batch: &RecordBatch| {
            let (column, parse) =
                (batch.column(place), |text: Option<&str>| parse_puzzle(text?).ok());
            match column.data_type() {
                DataType::Utf8 => Vec::from_iter(column.as_string::<i32>().iter().map(parse)),
                DataType::LargeUtf8 => Vec::from_iter(column.as_string::<i64>().iter().map(parse)),
                _ => Vec::from_iter(column.as_string_view().iter().map(parse)),
            }
        };
        let grids = Vec::from_iter(self.batches.iter().map(grids));
        let mut sizes = grids.iter().flatten().flatten().map(|grid| grid.size());
        let size = sizes.next().unwrap_or(Size::Nine);
        if sizes.any(|other| other != size) {
            return Err(PyValueError::new_err("digits: the puzzles are not all of one size"));
        }
        Ok((grids, size))
    }

    fn with_digits_in(self, place: usize) -> PyResult<Self> {
        if !self.schema.fields().get(place).is_some_and(|field| field.data_type().is_string()) {
            return Ok(self);
        }
        let (grids, size) = self.grids_in(place)?;
        let data_type = DataType::new_fixed_size_list(DataType::UInt8, size.cells() as i32, true);
        let mut fields = self.schema.fields().to_vec();
        fields[place] = Arc::new(Field::new(fields[place].name(), data_type.clone(), true));
        let schema = Arc::new(Schema::new(fields));
        let replace = |(batch, grids): (&RecordBatch, Vec<_>)| {
            let mut columns = batch.columns().to_vec();
            columns[place] = digit_lists(&data_type, &grids)?;
            RecordBatch::try_new(Arc::clone(&schema), columns)
        };
        let batches = self.batches.iter().zip(grids).map(replace).collect::<Result<_, _>>();
        Ok(Self::new(Arc::clone(&schema), batches.map_err(failure)?))
    }
}

fn import_array(
    schema: &Bound<'_, PyCapsule>,
    array: &Bound<'_, PyCapsule>,
) -> PyResult<(Field, Vec<ArrayRef>)> {
    let (schema, array) = (
        schema.pointer_checked(Some(c"arrow_schema"))?,
        array.pointer_checked(Some(c"arrow_array"))?,
    );
    // SAFETY: a capsule of this name holds an `ArrowSchema`, and outlives this call.
    let field =
        Field::try_from(unsafe { schema.cast::<FFI_ArrowSchema>().as_ref() }).map_err(failure)?;
    // SAFETY: a capsule of this name holds an `ArrowArray`, which its consumer may move out.
    let array = unsafe { FFI_ArrowArray::from_raw(array.cast().as_ptr()) };
    // SAFETY: the two capsules came as a pair.
    let array = unsafe { import(array, &field) }?;
    Ok((field, vec![array]))
}

/// Arrow's own reader of streams takes only tables, and a stream may be one column.
fn import_stream(capsule: &Bound<'_, PyCapsule>) -> PyResult<(Field, Vec<ArrayRef>)> {
    let pointer = capsule.pointer_checked(Some(STREAM))?;
    // SAFETY: a capsule of this name holds an `ArrowArrayStream`, which its consumer may move out.
    let mut stream = unsafe { FFI_ArrowArrayStream::from_raw(pointer.cast().as_ptr()) };
    let callbacks = stream.release().and(stream.get_schema().zip(stream.get_next()));
    let (get_schema, get_next) = callbacks.ok_or_else(|| failure("the stream was read before"))?;
    let mut schema = FFI_ArrowSchema::empty();
    // SAFETY: the stream is not released, and the callback is its own.
    let code = unsafe { get_schema(&mut stream, &mut schema) };
    check(code, &mut stream)?;
    let (field, mut arrays) = (Field::try_from(&schema).map_err(failure)?, Vec::new());
    loop {
        let (py, stream) = (capsule.py(), &mut stream);
        py.check_signals()?;
        let array = py.detach(|| {
            let mut array = FFI_ArrowArray::empty();
            // SAFETY: as above. The producer takes the GIL itself if it needs it.
            let code = unsafe { get_next(stream, &mut array) };
            check(code, stream).map(|()| array)
        })?;
        if array.is_released() {
            return Ok((field, arrays));
        }
        // SAFETY: all the arrays of a stream have its schema.
        arrays.push(unsafe { import(array, &field) }?);
    }
}

/// # Safety
/// The array is one of the C interface, with the type of the field.
unsafe fn import(array: FFI_ArrowArray, field: &Field) -> PyResult<ArrayRef> {
    // SAFETY: the caller's promise.
    let mut data =
        unsafe { from_ffi_and_data_type(array, field.data_type().clone()) }.map_err(failure)?;
    data.align_buffers();
    Ok(make_array(data))
}

fn check(code: i32, stream: &mut FFI_ArrowArrayStream) -> PyResult<()> {
    if code == 0 {
        return Ok(());
    }
    let text = stream.get_last_error().map_or(std::ptr::null(), |get| {
        // SAFETY: the last call on the stream failed, which is when it may be asked why.
        unsafe { get(stream) }
    });
    // SAFETY: the text ends in a zero, and lasts until the next call on the stream.
    let text = (!text.is_null()).then(|| unsafe { CStr::from_ptr(text) });
    Err(failure(text.unwrap_or(c"no cause is given").to_string_lossy()))
}

fn failure(cause: impl Display) -> PyErr {
    PyValueError::new_err(format!("the table cannot be read: {cause}"))
}
