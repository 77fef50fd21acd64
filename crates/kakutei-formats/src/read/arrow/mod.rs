//! Tables whose columns have types: Parquet, NumPy, and those of the Python package.
//!
//! The puzzle and the solution become text, and so follow the rules of any table. The other columns
//! stay as they are, and become text only when a record is asked for its fields.

mod grids;
mod scanner;
mod text;

use std::panic::AssertUnwindSafe;
use std::sync::{Arc, OnceLock};

use arrow_array::RecordBatch;
use arrow_schema::{FieldRef, SchemaRef};

pub use self::grids::{digit_lists, holds_digit_lists};
pub(super) use self::scanner::{Batches, Table};
pub(super) use self::text::Texts;
use super::error::Failure;
use super::{Format, ReadError, ReadOptions, Reader};

/// The rows of a chunk.
pub(super) const BATCH_ROWS: usize = 1024;

/// The columns of a chunk.
#[derive(Debug)]
pub(super) struct StoredColumns {
    /// Arrays never change.
    pub batch: AssertUnwindSafe<Arc<RecordBatch>>,
    /// The places of the puzzle and the solution.
    grids: [Option<usize>; 2],
    texts: Vec<OnceLock<Texts>>,
}

impl StoredColumns {
    fn new(batch: RecordBatch, grids: [Option<usize>; 2]) -> Self {
        let texts = batch.columns().iter().map(|_| OnceLock::new()).collect();
        Self { batch: AssertUnwindSafe(Arc::new(batch)), grids, texts }
    }

    pub fn text(&self, row: usize, column: usize) -> Option<&str> {
        let convert = || Texts::of(self.batch.column(column), self.grids.contains(&Some(column)));
        self.texts.get(column)?.get_or_init(convert).get(row)
    }
}

impl Reader {
    /// Reads a table in memory. `solution` names the column of solutions, if not by content;
    /// an empty name says that there is none.
    #[doc(hidden)]
    pub fn from_batches(
        name: &str,
        schema: SchemaRef,
        batches: Vec<RecordBatch>,
        options: &ReadOptions,
        solution: Option<&str>,
    ) -> Result<Self, ReadError> {
        let rows = batches.iter().map(|batch| batch.num_rows() as u64).sum();
        let slices = batches.into_iter().flat_map(|batch| {
            let (rows, starts) = (batch.num_rows(), (0..batch.num_rows()).step_by(BATCH_ROWS));
            starts.map(move |start| batch.slice(start, BATCH_ROWS.min(rows - start)))
        });
        let table = Table { solution, ..Table::new(schema, rows, InMemory(slices)) };
        table.into_reader(name, Format::Parquet, options)
    }

    /// Empty, or for each of the [`columns`](Self::columns) the type that it is to keep.
    #[doc(hidden)]
    pub fn column_types(&self) -> &[Option<FieldRef>] {
        &self.collector.columns.types
    }
}

struct InMemory<I>(I);

impl<I: Iterator<Item = RecordBatch> + Send> Batches for InMemory<I> {
    fn next_batch(&mut self) -> Result<Option<RecordBatch>, Failure> {
        Ok(self.0.next())
    }
}
