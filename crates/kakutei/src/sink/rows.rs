//! Consecutive rows on their way from a worker to a sink.

use super::{Array, TextEncoder, TextFormat};
use crate::pipeline::Piece;
use crate::record::Fingerprint;
use crate::value::Kind;
use crate::{Totals, Value};

/// The form in which a sink takes its rows. Workers produce it, so that formatting is parallel too.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[doc(hidden)]
pub enum Encoding {
    Text {
        format: TextFormat,
        guards_formulas: bool,
    },
    Columns,
    /// Columns, among which the input's own keep their types.
    Arrow,
}

/// A report's columns, and the way from values to [`Rows`].
#[derive(Clone, Debug)]
#[doc(hidden)]
pub struct Schema {
    pub names: Vec<String>,
    pub kinds: Vec<Kind>,
    pub(crate) encoder: Option<TextEncoder>,
    /// For each of the first columns, where its values come from if it keeps its type.
    #[cfg(feature = "arrow")]
    pub(crate) stored: Vec<Option<super::StoredColumn>>,
}

impl Schema {
    pub(crate) fn new(names: Vec<String>, kinds: Vec<Kind>, encoding: Encoding) -> Self {
        let encoder = match encoding {
            Encoding::Text { format, guards_formulas } => {
                Some(TextEncoder::new(format, &names, guards_formulas))
            }
            Encoding::Columns | Encoding::Arrow => None,
        };
        Self {
            names,
            kinds,
            encoder,
            #[cfg(feature = "arrow")]
            stored: Vec::new(),
        }
    }

    /// Whether rows come as text, and not as columns.
    pub fn is_text(&self) -> bool {
        self.encoder.is_some()
    }

    /// The text that comes before the first row.
    pub fn header(&self) -> &[u8] {
        self.encoder.as_ref().map_or(&[], TextEncoder::header)
    }

    pub(crate) fn empty_arrays(&self) -> Vec<Array> {
        self.kinds.iter().copied().map(Array::new).collect()
    }

    /// Appends a row, and tells whether some text was guarded against being run as a formula.
    #[inline]
    pub(crate) fn write<'a>(
        &self,
        rows: &mut Rows,
        values: impl Iterator<Item = Value<'a>>,
    ) -> bool {
        if let Some(encoder) = &self.encoder {
            return encoder.write(&mut rows.text, values);
        }
        if rows.arrays.is_empty() {
            rows.arrays = self.empty_arrays();
        }
        rows.arrays.iter_mut().zip(values).for_each(|(array, value)| array.push(value));
        false
    }
}

/// Consecutive rows, as text or as columns, and what a long run needs to know of them.
#[derive(Debug, Default)]
#[doc(hidden)]
pub struct Rows {
    pub text: Vec<u8>,
    pub arrays: Vec<Array>,
    #[cfg(feature = "arrow")]
    pub(crate) origins: super::stored::Origins,
    /// Those left out by a filter count too.
    pub totals: Totals,
    pub warnings: Vec<Warning>,
    /// In a shard or a table, each row's position in the whole report, and where its text ends.
    pub positions: Vec<(u64, usize)>,
    /// The records that these rows and all before them came from, and roughly their bytes;
    /// 0 if no record was finished.
    pub records_done: u64,
    pub input_bytes: u64,
    /// The rows so far of the record after those, if it has many.
    pub rows_into_next: u64,
    /// Of their own records, if the run was asked for it.
    pub fingerprint: Fingerprint,
}

/// A message about one row, for standard error.
#[derive(Debug)]
#[doc(hidden)]
pub struct Warning {
    pub message: String,
    /// Whether the report says the same.
    pub is_in_report: bool,
}

impl Rows {
    /// Whether no row was written.
    pub fn is_empty(&self) -> bool {
        self.text.is_empty() && self.arrays.is_empty()
    }

    fn stored_weight(&self) -> usize {
        #[cfg(feature = "arrow")]
        return self.origins.weight();
        #[cfg(not(feature = "arrow"))]
        0
    }
}

impl Piece for Rows {
    fn weight(&self) -> usize {
        let messages = self.warnings.iter().map(|warning| warning.message.capacity());
        let held = messages.chain(self.arrays.iter().map(Array::weight));
        self.text.weight()
            + self.positions.weight()
            + self.warnings.weight()
            + held.sum::<usize>()
            + self.stored_weight()
    }

    fn clear(&mut self) {
        self.text.clear();
        self.arrays.clear();
        #[cfg(feature = "arrow")]
        self.origins.clear();
        self.warnings.clear();
        self.positions.clear();
        (self.totals, self.fingerprint, self.records_done, self.rows_into_next, self.input_bytes) =
            Default::default();
    }
}
