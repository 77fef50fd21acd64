//! Grids that are stored as lists of numbers: all the cells, or a list for each row.

use std::ops::Range;
use std::sync::Arc;

use arrow_array::cast::AsArray;
use arrow_array::types::{
    Float16Type, Float32Type, Float64Type, Int8Type, Int16Type, Int32Type, Int64Type, UInt8Type,
    UInt16Type, UInt32Type, UInt64Type,
};
use arrow_array::{
    Array, ArrayRef, ArrowPrimitiveType, FixedSizeListArray, LargeListArray, ListArray,
    PrimitiveArray,
};
use arrow_buffer::{ArrowNativeType, NullBuffer, OffsetBuffer};
use arrow_schema::{ArrowError, DataType};
use kakutei_core::{Puzzle, Size};

use super::text::{Formatter, formatter, list_parts};
use crate::read::Fault;

/// Stands for a number that is no digit of any board.
const WRONG: u8 = u8::MAX;

/// Calls `$function` with the Arrow type of a plain number.
macro_rules! with_number_type {
    ($type:expr, $function:ident $arguments:tt) => {
        with_number_type!($type, $function $arguments, Int8 Int8Type, Int16 Int16Type,
            Int32 Int32Type, Int64 Int64Type, UInt8 UInt8Type, UInt16 UInt16Type, UInt32 UInt32Type,
            UInt64 UInt64Type, Float16 Float16Type, Float32 Float32Type, Float64 Float64Type)
    };
    ($type:expr, $function:ident $arguments:tt, $($variant:ident $native:ident),*) => {
        match $type {
            $(DataType::$variant => Some($function::<$native> $arguments),)*
            _ => None,
        }
    };
}

/// Gives the values of a column that may hold grids as text, a list of digits as one line.
pub struct GridWriter<'a> {
    array: &'a dyn Array,
    nulls: Option<NullBuffer>,
    lists: Option<DigitLists<'a>>,
    other: Formatter<'a>,
    digits: Vec<u8>,
    text: String,
}

struct DigitLists<'a> {
    /// A row's cells among those of the whole column, unless it has rows of unequal length.
    cells: Box<dyn Fn(usize) -> Option<Range<usize>> + 'a>,
    digits: Digits<'a>,
    number: Formatter<'a>,
}

type Digits<'a> = Box<dyn Fn(Range<usize>, &mut Vec<u8>) + 'a>;

impl<'a> GridWriter<'a> {
    pub fn new(array: &'a dyn Array) -> Self {
        let (nulls, lists, other) =
            (array.logical_nulls(), DigitLists::of(array), formatter(array));
        Self { array, nulls, lists, other, digits: Vec::new(), text: String::new() }
    }

    /// The text, which is empty for a null, and a fault that it does not show.
    #[inline]
    pub fn get(&mut self, row: usize) -> (&str, Option<Fault>) {
        if self.nulls.as_ref().is_some_and(|nulls| nulls.is_null(row)) {
            return ("", None);
        }
        if let Some(strings) = self.array.as_string_opt::<i32>() {
            return (strings.value(row), None);
        }
        self.text.clear();
        let mut fault = None;
        if let Some(lists) = &self.lists {
            match lists.read(row, &mut self.digits) {
                Ok(Some(grid)) => {
                    self.digits.clear();
                    grid.write_text(&mut self.digits);
                    return (str::from_utf8(&self.digits).expect("a grid's text is ASCII"), None);
                }
                other => fault = other.err(),
            }
        }
        (self.other)(row, &mut self.text);
        (&self.text, fault)
    }
}

impl<'a> DigitLists<'a> {
    fn of(array: &'a dyn Array) -> Option<Self> {
        let (outer, items) = list_parts(array)?;
        let (cells, numbers): (Box<dyn Fn(usize) -> _>, _) = match list_parts(items) {
            None => (Box::new(move |row| Some(outer(row))), items),
            Some((inner, numbers)) => {
                let cells = move |row| {
                    let (rows, side) = (outer(row), outer(row).len());
                    let is_square =
                        rows.clone().all(|at| items.is_valid(at) && inner(at).len() == side);
                    let start = rows.clone().next().map_or(0, |first| inner(first).start);
                    is_square.then(|| start..start + side * side)
                };
                (Box::new(cells), numbers)
            }
        };
        let digits = with_number_type!(numbers.data_type(), digits_of(numbers))?;
        Some(Self { cells, digits, number: formatter(numbers) })
    }

    /// `None` if the number of cells is that of no board.
    fn read(&self, row: usize, digits: &mut Vec<u8>) -> Result<Option<Puzzle>, Fault> {
        let cells = (self.cells)(row).ok_or_else(|| Fault::new("the rows make no square"))?;
        let Some(side) = Size::with_cells(cells.len()).map(Size::side) else { return Ok(None) };
        digits.clear();
        (self.digits)(cells.clone(), digits);
        Puzzle::from_values(digits).map(Some).ok_or_else(|| {
            let place = digits.iter().take_while(|&&digit| usize::from(digit) <= side).count();
            let (row, column, mut number) = (place / side + 1, place % side + 1, String::new());
            (self.number)(cells.start + place, &mut number);
            Fault::new(format_args!("r{row}c{column} holds {number}, not a digit from 0 to {side}"))
        })
    }
}

/// A null, NaN or -1 is a blank, as in text.
fn digits_of<T: ArrowPrimitiveType<Native: Number>>(array: &dyn Array) -> Digits<'_> {
    let numbers = array.as_primitive::<T>();
    Box::new(move |cells, digits| {
        digits.extend(numbers.values()[cells.clone()].iter().map(|number| number.digit()));
        if numbers.null_count() > 0 {
            let nulls = digits.iter_mut().zip(cells).filter(|&(_, cell)| numbers.is_null(cell));
            nulls.for_each(|(digit, _)| *digit = 0);
        }
    })
}

trait Number: Copy {
    fn digit(self) -> u8;
}

macro_rules! numbers {
    ($($type:ty),* => |$number:ident| $digit:expr) => {$(
        impl Number for $type {
            #[inline]
            fn digit(self) -> u8 {
                let $number = self;
                $digit
            }
        }
    )*};
}

numbers!(u8 => |number| number);
numbers!(u16, u32, u64 => |number| u8::try_from(number).unwrap_or(WRONG));
numbers!(i8, i16, i32, i64 => |number| if number == -1 { 0 } else { u8::try_from(number).unwrap_or(WRONG) });
numbers!(f32, f64 => |number| if number.is_nan() || number == number as i8 as Self { (number as i8).digit() } else { WRONG });
numbers!(half::f16 => |number| number.to_f32().digit());

/// Whether [`digit_lists`] can make a column of this type.
pub fn holds_digit_lists(data_type: &DataType) -> bool {
    DigitLists::of(&arrow_array::new_empty_array(data_type)).is_some()
}

/// Grids as a column of lists of numbers, or of lists of such lists.
pub fn digit_lists(data_type: &DataType, grids: &[Option<Puzzle>]) -> Result<ArrayRef, ArrowError> {
    let lists = Vec::from_iter(grids.iter().map(|grid| grid.as_ref().map(Puzzle::values)));
    lists_of(data_type, &lists)
}

fn lists_of(data_type: &DataType, lists: &[Option<&[u8]>]) -> Result<ArrayRef, ArrowError> {
    let (DataType::List(item) | DataType::LargeList(item) | DataType::FixedSizeList(item, _)) =
        data_type
    else {
        return Err(ArrowError::InvalidArgumentError(format!("{data_type} cannot hold a grid")));
    };
    // A null of a fixed size still takes up its items.
    let (fixed, is_square) = match data_type {
        DataType::FixedSizeList(_, length) => (*length as usize, item.data_type().is_nested()),
        _ => (0, item.data_type().is_nested()),
    };
    let blanks = vec![0; if is_square { fixed * fixed } else { fixed }];
    let filled = lists.iter().map(|list| list.unwrap_or(&blanks));
    let length = |cells: &[u8]| if is_square { cells.len().isqrt() } else { cells.len() };
    let items = match with_number_type!(item.data_type(), numbers_of(filled.clone())) {
        Some(numbers) => numbers,
        None => {
            let rows =
                filled.clone().flat_map(|cells| cells.chunks(length(cells).max(1)).map(Some));
            lists_of(item.data_type(), &Vec::from_iter(rows))?
        }
    };
    let (item, lengths) = (Arc::clone(item), filled.map(length));
    let nulls = Some(lists.iter().map(Option::is_some).collect());
    Ok(match data_type {
        DataType::List(_) => {
            Arc::new(ListArray::try_new(item, OffsetBuffer::from_lengths(lengths), items, nulls)?)
        }
        DataType::LargeList(_) => Arc::new(LargeListArray::try_new(
            item,
            OffsetBuffer::from_lengths(lengths),
            items,
            nulls,
        )?),
        _ => Arc::new(FixedSizeListArray::try_new(item, fixed as i32, items, nulls)?),
    })
}

fn numbers_of<'a, T: ArrowPrimitiveType>(lists: impl Iterator<Item = &'a [u8]>) -> ArrayRef {
    let mut numbers = Vec::new();
    lists.for_each(|digits| {
        numbers.extend(digits.iter().map(|&digit| T::Native::usize_as(digit.into())))
    });
    Arc::new(PrimitiveArray::<T>::new(numbers.into(), None))
}
