//! From the bytes of rows to typed columns.

use std::sync::Arc;

use arrow_array::types::{
    Float16Type, Float32Type, Float64Type, Int8Type, Int16Type, Int32Type, Int64Type, UInt8Type,
    UInt16Type, UInt32Type, UInt64Type,
};
use arrow_array::{
    ArrayRef, ArrowPrimitiveType, BooleanArray, FixedSizeListArray, PrimitiveArray, StringArray,
};
use arrow_buffer::Buffer;
use arrow_schema::Field;
use kakutei_core::Size;
use npyz::{DType, Endianness, TypeChar, TypeStr};

use crate::read::arrow::Texts;
use crate::read::error::Cause;

/// Some values that stand together in each row.
pub struct Column {
    pub name: String,
    offset: usize,
    pub kind: TypeStr,
    pub count: usize,
}

/// The fields of a record, the two halves of a pair of grids, or else all of a row.
pub fn columns(name: &str, dtype: DType, inner: &[u64]) -> Result<Vec<Column>, Cause> {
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
    pub fn decode(&self, rows: &[u8], row_bytes: usize) -> ArrayRef {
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

pub fn is_text(kind: &TypeStr) -> bool {
    matches!(kind.type_char(), TypeChar::ByteStr | TypeChar::UnicodeStr)
}

pub fn has_only_small_digits(dtype: &DType, values: &[u8]) -> bool {
    let DType::Plain(kind) = dtype else { return false };
    scalars(kind, values.to_vec()).is_some_and(|values| {
        let texts = Texts::of(&values, false);
        (0..values.len()).all(|row| {
            !texts.get(row).and_then(|it| it.parse().ok()).is_some_and(|it: f64| it > 4.0)
        })
    })
}
