//! Where rows go. A new output format is one more [`Sink`].

mod array;
#[cfg(feature = "arrow")]
mod arrow;
#[cfg(feature = "parquet")]
mod parquet;
mod rows;
#[cfg(feature = "arrow")]
mod stored;
mod text;

use std::io::Write;

pub use self::array::Array;
#[cfg(feature = "arrow")]
pub use self::arrow::ArrowTable;
#[cfg(feature = "parquet")]
pub use self::parquet::ParquetWriter;
pub use self::rows::{Encoding, Rows, Schema, Warning};
#[cfg(feature = "arrow")]
pub use self::stored::{StoredColumn, holds_grids};
pub use self::text::{TextEncoder, TextFormat};
use crate::{Error, Value};

/// What takes the rows of a run, in order: a [`Writer`], a `ParquetWriter` or a [`Table`]. Its methods are no API.
pub trait Sink: Send {
    #[doc(hidden)]
    fn encoding(&self) -> Encoding;

    #[doc(hidden)]
    fn begin(&mut self, schema: &Schema) -> Result<(), Error>;

    /// Takes the next rows. While a puzzle is slow, it is called with none ten times a second.
    #[doc(hidden)]
    fn write(&mut self, rows: &mut Rows) -> Result<(), Error>;

    #[doc(hidden)]
    fn end(&mut self) -> Result<(), Error> {
        Ok(())
    }
}

/// Writes rows as text. It needs no buffer, since rows come by the hundred.
#[derive(Debug)]
pub struct Writer<W> {
    out: W,
    format: TextFormat,
    guards_formulas: bool,
}

impl<W: Write + Send> Writer<W> {
    /// A writer of this format.
    pub fn new(out: W, format: TextFormat) -> Self {
        Self { out, format, guards_formulas: true }
    }

    /// A writer of CSV.
    pub fn csv(out: W) -> Self {
        Self::new(out, TextFormat::Csv)
    }

    /// Whether CSV text that a spreadsheet would run gets an apostrophe before it, as by default.
    #[must_use]
    pub fn with_formula_guard(self, guards_formulas: bool) -> Self {
        Self { guards_formulas, ..self }
    }
}

impl<W: Write + Send> Sink for Writer<W> {
    fn encoding(&self) -> Encoding {
        Encoding::Text { format: self.format, guards_formulas: self.guards_formulas }
    }

    fn begin(&mut self, schema: &Schema) -> Result<(), Error> {
        Ok(self.out.write_all(schema.header())?)
    }

    fn write(&mut self, rows: &mut Rows) -> Result<(), Error> {
        Ok(self.out.write_all(&rows.text)?)
    }

    fn end(&mut self) -> Result<(), Error> {
        Ok(self.out.flush()?)
    }
}

/// Keeps the rows of a run in memory, by column.
///
/// ```
/// use kakutei::{Input, Run, Solve, Table, Value};
///
/// let puzzles = Input::from_iter(["1.....2..3.....4".parse()?]);
/// let mut table = Table::default();
/// Run::new(&Solve::default(), puzzles).write(&mut table)?;
/// assert_eq!(table.names(), ["puzzle", "status", "solution", "reason"]);
/// assert_eq!(table.get(0, "solution"), Some(Value::Text("1243342143122134")));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Table {
    names: Vec<String>,
    arrays: Vec<Array>,
    positions: Vec<u64>,
}

impl Table {
    /// The names of the columns.
    pub fn names(&self) -> &[String] {
        &self.names
    }

    /// A value, if there is such a row and such a column. Grids come as text.
    pub fn get(&self, row: usize, column: &str) -> Option<Value<'_>> {
        self.arrays[self.names.iter().position(|name| name == column)?].get(row)
    }

    /// For each row of a [`Run`](crate::Run), the place of its record in the input, from 0.
    pub fn records(&self) -> &[u64] {
        &self.positions
    }

    #[doc(hidden)]
    pub fn into_columns(self) -> impl Iterator<Item = (String, Array)> {
        self.names.into_iter().zip(self.arrays)
    }
}

impl Sink for Table {
    fn encoding(&self) -> Encoding {
        Encoding::Columns
    }

    fn begin(&mut self, schema: &Schema) -> Result<(), Error> {
        (self.names, self.arrays) = (schema.names.clone(), schema.empty_arrays());
        self.positions.clear();
        Ok(())
    }

    fn write(&mut self, rows: &mut Rows) -> Result<(), Error> {
        self.arrays.iter_mut().zip(&mut rows.arrays).for_each(|(array, more)| array.append(more));
        self.positions.extend(rows.positions.iter().map(|&(position, _)| position));
        Ok(())
    }
}
