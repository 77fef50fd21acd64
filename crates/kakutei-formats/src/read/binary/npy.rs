//! NumPy arrays, a batch of rows at a time. The first axis counts the rows.

use std::fs::File;
use std::io::{self, Cursor, ErrorKind, Read};
use std::sync::Arc;

use arrow_array::types::{
    Float16Type, Float32Type, Float64Type, Int8Type, Int16Type, Int32Type, Int64Type, UInt8Type,
    UInt16Type, UInt32Type, UInt64Type,
};
use arrow_array::{
    ArrayRef, ArrowPrimitiveType, BooleanArray, FixedSizeListArray, PrimitiveArray, RecordBatch,
    StringArray,
};
use arrow_buffer::Buffer;
use arrow_schema::{Field, Schema, SchemaRef};
use kakutei_core::Size;
use npyz::{DType, Endianness, NpyHeader, Order, TypeChar, TypeStr};

use super::decode;
use crate::read::arrow::{BATCH_ROWS, Batches, Table};
use crate::read::error::{Cause, Failure};
use crate::read::source::Unpacked;
use crate::read::{Format, ReadError, ReadOptions, Reader, limits};

pub const KIND: &str = "NumPy file";

/// NumPy's own limit.
const LONGEST_HEADER: usize = 10_000;
/// The header's parser takes exponential time in the depth of brackets.
const DEEPEST_HEADER: usize = 5;

pub fn open(
    name: &str,
    bytes: Unpacked,
    file: Option<File>,
    options: &ReadOptions,
) -> Result<Reader, ReadError> {
    let size = file.and_then(|file| Some(file.metadata().ok()?.len()));
    let array = Array::open("", Box::new(bytes), size).and_then(|array| {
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
pub fn table(arrays: Vec<Array>, bytes: u64) -> Table<'static> {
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

pub struct Array {
    pub rows: u64,
    shape: Vec<u64>,
    row_bytes: usize,
    columns: Vec<Column>,
    data: Box<dyn Read + Send>,
}

/// Some values that stand together in each row.
struct Column {
    name: String,
    offset: usize,
    kind: TypeStr,
    count: usize,
}

impl Array {
    /// `size` is the number of bytes, if it is known.
    pub fn open(
        name: &str,
        mut data: Box<dyn Read + Send>,
        size: Option<u64>,
    ) -> Result<Self, Cause> {
        let (header, header_bytes) = read_header(&mut data)?;
        let shape = header.shape().to_owned();
        if header.uses_pickled_array() {
            let advice =
                "the array holds pickled objects, which are not read; save it with astype(str)";
            return Err(Cause::Unsupported(advice.into()));
        }
        let item = header.dtype().num_bytes().ok_or(Cause::TooLong("row"))?;
        let bytes = shape.iter().try_fold(item as u64, |bytes, &length| bytes.checked_mul(length));
        let bytes = bytes
            .filter(|&bytes| size.is_none_or(|size| bytes <= size.saturating_sub(header_bytes)));
        let bytes = bytes.ok_or(Cause::CutOff(KIND))?;
        let is_by_columns = header.order() == Order::Fortran && shape.len() > 1;
        let mut is_one_grid = is_one_grid(&shape, &header.dtype());
        if is_by_columns || is_one_grid {
            let mut whole = read_whole(&mut data, bytes)?;
            // Sixteen rows of 16 with no digit above 4 are sixteen small boards.
            is_one_grid &= shape != [16, 16] || !has_only_small_digits(&header.dtype(), &whole);
            if is_by_columns {
                whole = by_rows(&whole, &shape, item);
            }
            data = Box::new(Cursor::new(whole));
        }
        let (rows, inner) = shape
            .split_first()
            .filter(|_| !is_one_grid)
            .map_or((1, &shape[..]), |(&rows, inner)| (rows, inner));
        let row_bytes =
            inner.iter().fold(item as u64, |bytes, &length| bytes.saturating_mul(length));
        let row_bytes = match row_bytes.try_into() {
            Ok(bytes @ 1..=limits::TEXT) => bytes,
            Ok(0) => return Err(Cause::Unsupported("the array's rows are empty".into())),
            _ => return Err(Cause::TooLong("row")),
        };
        let columns = columns(name, header.dtype(), inner)?;
        Ok(Self { rows, shape, row_bytes, columns, data })
    }

    fn may_hold_puzzles(&self) -> bool {
        self.columns
            .iter()
            .any(|column| Size::with_cells(column.count).is_some() || is_text(&column.kind))
    }
}

fn read_header(data: &mut dyn Read) -> Result<(NpyHeader, u64), Cause> {
    let mut header = read_whole(data, 12)?;
    let end = match header[6] {
        1 => 10 + usize::from(u16::from_le_bytes([header[8], header[9]])),
        _ => (u32::from_le_bytes([header[8], header[9], header[10], header[11]]) as usize)
            .saturating_add(12),
    };
    let impossible = || Cause::Damaged(KIND, "its header is not one that NumPy writes".into());
    let rest =
        end.checked_sub(header.len()).filter(|_| end <= LONGEST_HEADER).ok_or_else(impossible)?;
    header.extend(read_whole(data, rest as u64)?);
    let depths = header[10..].iter().scan(0_usize, |depth, byte| {
        *depth = (*depth + usize::from(b"([{".contains(byte)))
            .saturating_sub(b")]}".contains(byte).into());
        Some(*depth)
    });
    if depths.max() > Some(DEEPEST_HEADER) {
        return Err(impossible());
    }
    Ok((decode(KIND, || NpyHeader::from_reader(&header[..]))?, end as u64))
}

fn read_whole(data: &mut dyn Read, bytes: u64) -> Result<Vec<u8>, Cause> {
    if bytes > limits::UNPACKED {
        return Err(Cause::TooLargeUnpacked("array in Fortran order"));
    }
    let mut whole = vec![0; bytes as usize];
    data.read_exact(&mut whole).map_err(read_fault)?;
    Ok(whole)
}

fn read_fault(error: io::Error) -> Cause {
    match error.kind() {
        ErrorKind::UnexpectedEof => Cause::CutOff(KIND),
        _ if error.raw_os_error().is_some() => Cause::Io(error),
        _ => Cause::Damaged(KIND, error.to_string()),
    }
}

fn is_text(kind: &TypeStr) -> bool {
    matches!(kind.type_char(), TypeChar::ByteStr | TypeChar::UnicodeStr)
}

fn is_one_grid(shape: &[u64], dtype: &DType) -> bool {
    let is_cell = matches!(dtype, DType::Plain(kind) if !is_text(kind) || kind.size_field() == 1);
    let is_side = |side: u64| side.try_into().is_ok_and(|side| Size::with_side(side).is_some());
    is_cell
        && match *shape {
            [cells] => is_side(cells.isqrt()) && cells.isqrt().pow(2) == cells,
            [rows, columns] => rows == columns && is_side(rows),
            _ => false,
        }
}

fn has_only_small_digits(dtype: &DType, values: &[u8]) -> bool {
    let DType::Plain(kind) = dtype else { return false };
    scalars(kind, values.to_vec()).is_some_and(|values| {
        let texts = crate::read::arrow::Texts::of(&values, false);
        (0..values.len()).all(|row| {
            !texts.get(row).and_then(|it| it.parse().ok()).is_some_and(|it: f64| it > 4.0)
        })
    })
}

/// Turns Fortran's order, in which the first index runs fastest, into C's.
fn by_rows(values: &[u8], shape: &[u64], item: usize) -> Vec<u8> {
    let (mut turned, mut index) = (Vec::with_capacity(values.len()), vec![0; shape.len()]);
    while turned.len() < values.len() {
        let place =
            index.iter().zip(shape).rev().fold(0, |place, (at, length)| place * length + at);
        turned.extend_from_slice(&values[place as usize * item..][..item]);
        for (at, length) in index.iter_mut().zip(shape).rev() {
            *at = (*at + 1) % length;
            if *at > 0 {
                break;
            }
        }
    }
    turned
}

/// The fields of a record, the two halves of a pair of grids, or else all of a row.
fn columns(name: &str, dtype: DType, inner: &[u64]) -> Result<Vec<Column>, Cause> {
    let inner = Vec::from_iter(inner.iter().copied().filter(|&length| length != 1));
    let count = inner.iter().product::<u64>() as usize;
    let parts = match dtype {
        DType::Record(fields) if count == 1 => {
            fields.into_iter().map(|it| (it.name, it.dtype, 1)).collect()
        }
        DType::Plain(ref kind)
            if inner.first() == Some(&2)
                && (is_text(kind) || Size::with_cells(count / 2).is_some()) =>
        {
            let half =
                |number| if name.is_empty() { String::new() } else { format!("{name}_{number}") };
            vec![(half(1), dtype.clone(), count / 2), (half(2), dtype, count / 2)]
        }
        _ => vec![(name.to_owned(), dtype, count)],
    };
    let (mut columns, mut offset) = (Vec::new(), 0);
    for (name, mut dtype, mut count) in parts {
        while let DType::Array(length, item) = dtype {
            (count, dtype) = (count.saturating_mul(length as usize), *item);
        }
        let bytes = count.saturating_mul(dtype.num_bytes().unwrap_or(0));
        match dtype {
            // Padding between the fields of a record.
            DType::Plain(kind) if kind.type_char() == TypeChar::RawData && name.is_empty() => {}
            DType::Plain(kind) if bytes > 0 && scalars(&kind, Vec::new()).is_some() => {
                columns.push(Column { name, offset, kind, count });
            }
            other => {
                return Err(Cause::Unsupported(format!(
                    "values of the type {:.80} are not read",
                    other.descr()
                )));
            }
        }
        offset += bytes;
    }
    Ok(columns)
}

impl Column {
    fn decode(&self, rows: &[u8], row_bytes: usize) -> ArrayRef {
        let bytes = self.count * self.kind.num_bytes().unwrap_or(0);
        let own =
            Vec::from_iter(rows.chunks_exact(row_bytes).map(|row| &row[self.offset..][..bytes]));
        let values = scalars(&self.kind, own.concat()).expect("the type was checked");
        if self.count == 1 {
            return values;
        }
        let item = Arc::new(Field::new_list_field(values.data_type().clone(), true));
        Arc::new(FixedSizeListArray::new(item, self.count as i32, values, None))
    }
}

/// `None` if values of the type are not read.
fn scalars(kind: &TypeStr, mut bytes: Vec<u8>) -> Option<ArrayRef> {
    fn numbers<T: ArrowPrimitiveType>(bytes: &[u8]) -> ArrayRef {
        Arc::new(PrimitiveArray::<T>::new(Buffer::from(bytes).into(), None))
    }
    fn texts(bytes: &[u8], size: usize, text: impl Fn(&[u8]) -> String) -> ArrayRef {
        let unpadded = |value| text(value).trim_end_matches('\0').to_owned();
        Arc::new(StringArray::from_iter_values(bytes.chunks(size).map(unpadded)))
    }
    let size = kind.num_bytes().filter(|&size| size > 0)?;
    if ![Endianness::of_machine(), Endianness::Irrelevant].contains(&kind.endianness()) {
        let unit = match kind.type_char() {
            TypeChar::ByteStr => 1,
            TypeChar::UnicodeStr => size_of::<char>(),
            _ => size,
        };
        bytes.chunks_mut(unit).for_each(<[u8]>::reverse);
    }
    Some(match (kind.type_char(), size) {
        (TypeChar::Int, 1) => numbers::<Int8Type>(&bytes),
        (TypeChar::Int, 2) => numbers::<Int16Type>(&bytes),
        (TypeChar::Int, 4) => numbers::<Int32Type>(&bytes),
        (TypeChar::Int, 8) => numbers::<Int64Type>(&bytes),
        (TypeChar::Uint, 1) => numbers::<UInt8Type>(&bytes),
        (TypeChar::Uint, 2) => numbers::<UInt16Type>(&bytes),
        (TypeChar::Uint, 4) => numbers::<UInt32Type>(&bytes),
        (TypeChar::Uint, 8) => numbers::<UInt64Type>(&bytes),
        (TypeChar::Float, 2) => numbers::<Float16Type>(&bytes),
        (TypeChar::Float, 4) => numbers::<Float32Type>(&bytes),
        (TypeChar::Float, 8) => numbers::<Float64Type>(&bytes),
        (TypeChar::Bool, 1) => {
            Arc::new(BooleanArray::from(Vec::from_iter(bytes.iter().map(|&byte| byte != 0))))
        }
        (TypeChar::ByteStr, _) => {
            texts(&bytes, size, |value| String::from_utf8_lossy(value).into())
        }
        (TypeChar::UnicodeStr, _) => texts(&bytes, size, |value| {
            let codes = value.as_chunks().0.iter().map(|&code| u32::from_ne_bytes(code));
            codes.map(|code| char::from_u32(code).unwrap_or(char::REPLACEMENT_CHARACTER)).collect()
        }),
        _ => return None,
    })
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
            // An archive's checksum is tested at the end of its data.
            for array in &mut self.arrays {
                array.data.read(&mut [0]).map(drop).map_err(read_fault)?;
            }
            return Ok(None);
        }
        let mut columns = Vec::new();
        for array in &mut self.arrays {
            let bytes = read_whole(&mut array.data, rows * array.row_bytes as u64)
                .map_err(|cause| cause.at(self.next_row + 1))?;
            columns
                .extend(array.columns.iter().map(|column| column.decode(&bytes, array.row_bytes)));
        }
        self.next_row += rows;
        Ok(Some(decode(KIND, || RecordBatch::try_new(Arc::clone(&self.schema), columns))?))
    }

    fn seek(&mut self, row: u64) -> Result<Option<u64>, Failure> {
        let rows = row.clamp(self.next_row, self.rows) - self.next_row;
        for array in &mut self.arrays {
            let mut passed = array.data.by_ref().take(rows * array.row_bytes as u64);
            io::copy(&mut passed, &mut io::sink()).map_err(read_fault)?;
        }
        self.next_row += rows;
        Ok(Some(self.next_row))
    }
}
