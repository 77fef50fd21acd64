//! The values of one column, packed without an allocation for each.

use crate::Value;
use crate::value::Kind;

/// A column's values, in a layout close to Arrow's.
#[derive(Clone, Debug)]
#[doc(hidden)]
pub enum Array {
    /// The UTF-8 of all rows, and where each row's ends, unless it has no value.
    Text(Vec<u8>, Vec<End>),
    Names(Vec<Option<&'static str>>),
    /// Integers, tenths, or 0 and 1.
    Numbers(Kind, Vec<Option<u64>>),
}

/// Where a row's text ends, and whether the row has any.
pub type End = (usize, bool);

impl Array {
    pub(crate) fn new(kind: Kind) -> Self {
        match kind {
            Kind::Text => Self::Text(Vec::new(), Vec::new()),
            Kind::Name => Self::Names(Vec::new()),
            _ => Self::Numbers(kind, Vec::new()),
        }
    }

    /// # Panics
    /// If the value is not of the column's kind.
    #[inline]
    pub(crate) fn push(&mut self, value: Value<'_>) {
        match (self, value) {
            (Self::Text(bytes, ends), Value::Missing) => ends.push((bytes.len(), false)),
            (Self::Text(bytes, ends), Value::Text(text) | Value::Name(text)) => {
                bytes.extend_from_slice(text.as_bytes());
                ends.push((bytes.len(), true));
            }
            (Self::Text(bytes, ends), Value::Grid(grid)) => {
                grid.write_text(bytes);
                ends.push((bytes.len(), true));
            }
            (Self::Names(names), Value::Missing) => names.push(None),
            (Self::Names(names), Value::Name(name)) => names.push(Some(name)),
            (Self::Numbers(_, numbers), Value::Missing) => numbers.push(None),
            (Self::Numbers(_, numbers), Value::Boolean(truth)) => numbers.push(Some(truth.into())),
            (Self::Numbers(_, numbers), Value::Integer(number) | Value::Decimal(number, 1)) => {
                numbers.push(Some(number));
            }
            (_, value) => panic!("{value:?} is not of its column's kind"),
        }
    }

    /// Moves the values of the rows that follow to the end of these.
    pub(crate) fn append(&mut self, more: &mut Self) {
        match (self, more) {
            (Self::Text(bytes, ends), Self::Text(more_bytes, more_ends)) => {
                ends.extend(more_ends.drain(..).map(|(end, is_set)| (bytes.len() + end, is_set)));
                bytes.append(more_bytes);
            }
            (Self::Names(names), Self::Names(more)) => names.append(more),
            (Self::Numbers(_, numbers), Self::Numbers(_, more)) => numbers.append(more),
            _ => unreachable!("the rows of one run have the same columns"),
        }
    }

    pub fn get(&self, row: usize) -> Option<Value<'_>> {
        Some(match self {
            Self::Text(bytes, ends) => {
                let (end, is_set) = *ends.get(row)?;
                let start = row.checked_sub(1).map_or(0, |above| ends[above].0);
                str::from_utf8(&bytes[start..end]).ok().filter(|_| is_set).into()
            }
            Self::Names(names) => names.get(row)?.map(Value::Name).into(),
            Self::Numbers(kind, numbers) => {
                let value = |number| match kind {
                    Kind::Boolean => Value::Boolean(number != 0),
                    Kind::Decimal => Value::Decimal(number, 1),
                    _ => Value::Integer(number),
                };
                numbers.get(row)?.map(value).into()
            }
        })
    }

    #[cfg(feature = "arrow")]
    pub(crate) fn len(&self) -> usize {
        match self {
            Self::Text(_, ends) => ends.len(),
            Self::Names(names) => names.len(),
            Self::Numbers(_, numbers) => numbers.len(),
        }
    }

    /// Roughly the heap memory held, in bytes.
    pub(crate) fn weight(&self) -> usize {
        match self {
            Self::Text(bytes, ends) => bytes.capacity() + size_of_val(&ends[..]),
            Self::Names(names) => size_of_val(&names[..]),
            Self::Numbers(_, numbers) => size_of_val(&numbers[..]),
        }
    }
}
