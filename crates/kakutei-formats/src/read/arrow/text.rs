//! Values of any type as text.
//!
//! `arrow-cast` does this too, but it would add a third to the time that Arrow takes to compile.

use std::fmt::{Debug, Display, Write};
use std::ops::Range;

use arrow_array::cast::AsArray;
use arrow_array::types::{
    Date32Type, Date64Type, Decimal32Type, Decimal64Type, Decimal128Type, Decimal256Type,
    DecimalType, Time32MillisecondType, Time32SecondType, Time64MicrosecondType,
    Time64NanosecondType, TimestampMicrosecondType, TimestampMillisecondType,
    TimestampNanosecondType, TimestampSecondType,
};
use arrow_array::{Array, ArrowPrimitiveType, downcast_primitive_array};
use arrow_buffer::ArrowNativeType;
use arrow_schema::{DataType, TimeUnit};

use super::grids::GridWriter;

/// The values of a column as text.
#[derive(Debug, Default)]
pub struct Texts {
    text: String,
    spans: Vec<Option<Range<usize>>>,
}

impl Texts {
    /// With `are_grids`, a list of digits becomes one line.
    pub fn of(array: &dyn Array, are_grids: bool) -> Self {
        let (mut texts, nulls) = (Self::default(), array.logical_nulls());
        let (write, mut grids) = (formatter(array), are_grids.then(|| GridWriter::new(array)));
        for row in 0..array.len() {
            let start = texts.text.len();
            texts.spans.push(nulls.as_ref().is_none_or(|nulls| nulls.is_valid(row)).then(|| {
                match &mut grids {
                    Some(grids) => texts.text.push_str(grids.get(row).0),
                    None => write(row, &mut texts.text),
                }
                start..texts.text.len()
            }));
        }
        texts
    }

    #[inline]
    pub fn get(&self, row: usize) -> Option<&str> {
        Some(&self.text[self.spans[row].clone()?])
    }
}

/// Appends the text of a row that is not null.
pub type Formatter<'a> = Box<dyn Fn(usize, &mut String) + 'a>;

/// Lists and structures are written as JSON, dates and times as in ISO 8601.
pub fn formatter<'a>(array: &'a dyn Array) -> Formatter<'a> {
    if let Some((range, items)) = list_parts(array) {
        let item = json(items);
        return Box::new(move |row, text| enclose(text, ['[', ']'], range(row), &item));
    }
    match array.data_type() {
        DataType::Utf8 => strings(|row| array.as_string::<i32>().value(row)),
        DataType::LargeUtf8 => strings(|row| array.as_string::<i64>().value(row)),
        DataType::Utf8View => strings(|row| array.as_string_view().value(row)),
        DataType::Binary => bytes(|row| array.as_binary::<i32>().value(row)),
        DataType::LargeBinary => bytes(|row| array.as_binary::<i64>().value(row)),
        DataType::BinaryView => bytes(|row| array.as_binary_view().value(row)),
        DataType::FixedSizeBinary(_) => bytes(|row| array.as_fixed_size_binary().value(row)),
        DataType::Boolean => shown(|row| Some(array.as_boolean().value(row))),
        DataType::Decimal32(..) => decimals::<Decimal32Type>(array),
        DataType::Decimal64(..) => decimals::<Decimal64Type>(array),
        DataType::Decimal128(..) => decimals::<Decimal128Type>(array),
        DataType::Decimal256(..) => decimals::<Decimal256Type>(array),
        DataType::Date32 => shown(|row| array.as_primitive::<Date32Type>().value_as_date(row)),
        DataType::Date64 => shown(|row| array.as_primitive::<Date64Type>().value_as_date(row)),
        DataType::Time32(TimeUnit::Second) => {
            shown(|row| array.as_primitive::<Time32SecondType>().value_as_time(row))
        }
        DataType::Time32(_) => {
            shown(|row| array.as_primitive::<Time32MillisecondType>().value_as_time(row))
        }
        DataType::Time64(TimeUnit::Nanosecond) => {
            shown(|row| array.as_primitive::<Time64NanosecondType>().value_as_time(row))
        }
        DataType::Time64(_) => {
            shown(|row| array.as_primitive::<Time64MicrosecondType>().value_as_time(row))
        }
        DataType::Timestamp(unit, zone) => timestamps(array, *unit, zone.is_some()),
        DataType::Dictionary(..) => {
            let dictionary = array.as_any_dictionary();
            let has_values = !dictionary.values().is_empty();
            let keys = if has_values { dictionary.normalized_keys() } else { Vec::new() };
            let value = formatter(dictionary.values());
            Box::new(move |row, text| value(keys[row], text))
        }
        DataType::Struct(fields) => {
            let values = Vec::from_iter(array.as_struct().columns().iter().map(|it| json(it)));
            Box::new(move |row, text| {
                enclose(text, ['{', '}'], 0..fields.len(), &|place, text| {
                    let _ =
                        write!(text, "{}: ", serde_json::Value::from(&fields[place].name()[..]));
                    values[place](row, text);
                });
            })
        }
        _ => downcast_primitive_array!(
            array => numbers(array.values()),
            other => shown(move |_| Some(format!("({other})"))),
        ),
    }
}

/// Where the items of a row's list are.
type Items<'a> = Box<dyn Fn(usize) -> Range<usize> + 'a>;

/// For a column of lists, the place of each row's items, and the items of all.
pub fn list_parts<'a>(array: &'a dyn Array) -> Option<(Items<'a>, &'a dyn Array)> {
    fn between<O: ArrowNativeType>(offsets: &[O]) -> Items<'_> {
        Box::new(|row| offsets[row].as_usize()..offsets[row + 1].as_usize())
    }
    Some(match *array.data_type() {
        DataType::List(_) => {
            (between(array.as_list::<i32>().offsets()), array.as_list::<i32>().values())
        }
        DataType::LargeList(_) => {
            (between(array.as_list::<i64>().offsets()), array.as_list::<i64>().values())
        }
        DataType::Map(..) => (between(array.as_map().offsets()), array.as_map().entries()),
        DataType::FixedSizeList(_, length) => {
            let length = length as usize;
            (
                Box::new(move |row| row * length..(row + 1) * length),
                array.as_fixed_size_list().values(),
            )
        }
        _ => return None,
    })
}

/// The text of a value inside another.
fn json(array: &dyn Array) -> Formatter<'_> {
    let (write, nulls, kind) = (formatter(array), array.logical_nulls(), array.data_type());
    let is_bare = kind.is_numeric() || kind.is_nested() || *kind == DataType::Boolean;
    Box::new(move |row, text| match nulls.as_ref().is_some_and(|nulls| nulls.is_null(row)) {
        true => text.push_str("null"),
        false if is_bare => write(row, text),
        false => {
            let mut inner = String::new();
            write(row, &mut inner);
            let _ = write!(text, "{}", serde_json::Value::from(inner));
        }
    })
}

fn enclose(
    text: &mut String,
    [open, close]: [char; 2],
    items: Range<usize>,
    item: &dyn Fn(usize, &mut String),
) {
    text.push(open);
    for place in items.clone() {
        text.push_str(if place > items.start { ", " } else { "" });
        item(place, text);
    }
    text.push(close);
}

fn strings<'a>(value: impl Fn(usize) -> &'a str + 'a) -> Formatter<'a> {
    Box::new(move |row, text| text.push_str(value(row)))
}

/// Bytes that are no text are written in hexadecimal.
fn bytes<'a>(value: impl Fn(usize) -> &'a [u8] + 'a) -> Formatter<'a> {
    Box::new(move |row, text| match str::from_utf8(value(row)) {
        Ok(value) => text.push_str(value),
        Err(_) => value(row).iter().for_each(|byte| _ = write!(text, "{byte:02x}")),
    })
}

fn shown<'a, T: Display>(value: impl Fn(usize) -> Option<T> + 'a) -> Formatter<'a> {
    Box::new(move |row, text| value(row).into_iter().for_each(|value| _ = write!(text, "{value}")))
}

/// The debug form keeps a float's `.0`, so that a rating reads as it does in CSV.
fn numbers<T: Debug>(values: &[T]) -> Formatter<'_> {
    Box::new(|row, text| _ = write!(text, "{:?}", values[row]))
}

fn decimals<T: DecimalType>(array: &dyn Array) -> Formatter<'_> {
    shown(|row| Some(array.as_primitive::<T>().value_as_string(row)))
}

/// One that has a time zone is given in UTC.
fn timestamps(array: &dyn Array, unit: TimeUnit, has_zone: bool) -> Formatter<'_> {
    fn of<'a, T: ArrowPrimitiveType<Native = i64>>(
        array: &'a dyn Array,
        zone: &'a str,
    ) -> Formatter<'a> {
        let time = |row| {
            arrow_array::temporal_conversions::as_datetime::<T>(
                array.as_primitive::<T>().value(row),
            )
        };
        shown(move |row| Some(format!("{}{zone}", time(row)?)))
    }
    let zone = if has_zone { "Z" } else { "" };
    match unit {
        TimeUnit::Second => of::<TimestampSecondType>(array, zone),
        TimeUnit::Millisecond => of::<TimestampMillisecondType>(array, zone),
        TimeUnit::Microsecond => of::<TimestampMicrosecondType>(array, zone),
        TimeUnit::Nanosecond => of::<TimestampNanosecondType>(array, zone),
    }
}
