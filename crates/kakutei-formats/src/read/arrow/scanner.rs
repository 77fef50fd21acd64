//! Finds the puzzle's column in the first batches, and turns each batch into a chunk.

use std::collections::VecDeque;
use std::ops::Range;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use arrow_array::{ArrayRef, RecordBatch, StringArray};
use arrow_schema::{DataType, Field, Schema, SchemaRef};

use super::StoredColumns;
use super::grids::GridWriter;
use super::text::Texts;
use crate::read::collector::{Collector, Columns};
use crate::read::error::{Cause, Failure};
use crate::read::notation::symbols::is_missing;
use crate::read::roles::{Candidate, Content, Name, choose, find_puzzle, find_solution};
use crate::read::source::Input;
use crate::read::table::{find_runs, join_cells};
use crate::read::{Format, ReadError, ReadOptions, Reader, Scanner, limits};

/// The values that are searched for the first puzzles.
const SAMPLE_VALUES: usize = 1 << 16;

/// The rows of a table, in batches of at most [`BATCH_ROWS`](super::BATCH_ROWS).
pub trait Batches: Send {
    fn next_batch(&mut self) -> Result<Option<RecordBatch>, Failure>;

    /// Moves on towards a row without decoding those before it, and tells where it now stands.
    fn seek(&mut self, _row: u64) -> Result<Option<u64>, Failure> {
        Ok(None)
    }
}

/// A table that is about to be read.
pub struct Table<'a> {
    pub schema: SchemaRef,
    pub rows: u64,
    pub batches: Box<dyn Batches>,
    /// What it takes of its file, for showing progress.
    pub bytes: u64,
    pub solution: Option<&'a str>,
}

impl Table<'_> {
    pub fn new(schema: SchemaRef, rows: u64, batches: impl Batches + 'static) -> Self {
        Self { schema, rows, batches: Box::new(batches), bytes: 0, solution: None }
    }

    pub fn into_reader(
        self,
        name: &str,
        format: Format,
        options: &ReadOptions,
    ) -> Result<Reader, ReadError> {
        let (mut collector, bytes_read) = (Collector::default(), Arc::<AtomicU64>::default());
        let mut scanner = BatchScanner {
            batches: self.batches,
            waiting: VecDeque::new(),
            schema: self.schema,
            cell_runs: Vec::new(),
            rows: self.rows,
            bytes: self.bytes,
            bytes_read: Arc::clone(&bytes_read),
        };
        let found = scanner.find_columns(options.column.as_deref(), self.solution, &mut collector);
        found.map_err(|failure| failure.in_input(name))?;
        if format == Format::Numpy {
            // NumPy has no other way to keep a grid, so its type is not worth keeping.
            let Columns { puzzle, solution, types, .. } = &mut collector.columns;
            puzzle.iter().chain(&*solution).for_each(|&place| types[place] = None);
        }
        let mut reader =
            Reader::with_scanner(name.into(), format, Box::new(scanner), collector, options);
        reader.bytes_read = bytes_read;
        Ok(reader)
    }
}

struct BatchScanner {
    batches: Box<dyn Batches>,
    /// The batches that were read ahead.
    waiting: VecDeque<RecordBatch>,
    /// With each run of cells as one column.
    schema: SchemaRef,
    cell_runs: Vec<(Range<usize>, &'static str)>,
    rows: u64,
    bytes: u64,
    bytes_read: Arc<AtomicU64>,
}

impl BatchScanner {
    fn find_columns(
        &mut self,
        puzzle: Option<&str>,
        solution: Option<&str>,
        out: &mut Collector,
    ) -> Result<(), Failure> {
        if self.schema.fields().len() > limits::COLUMNS {
            return Err(Cause::TooWide.into());
        }
        let mut sample = self.sample()?;
        let has_grids = sample.iter().flatten().any(|text| Content::of(text) == Content::Open);
        if !has_grids && self.find_cell_runs()? {
            sample = self.sample()?;
        }
        let mut names = names_of(&self.schema);
        let columns =
            (0..names.len()).map(|at| Vec::from_iter(sample.iter().map(|row| row[at].clone())));
        let values = Vec::from_iter(columns);
        let candidates = names.iter().zip(&values).map(|(name, it)| Candidate::column(name, it));
        let candidates = Vec::from_iter(candidates);
        let likeliest = (0..names.len()).rev().max_by_key(|&at| Name::of(&names[at]));
        let puzzle = match puzzle {
            Some(wanted) => choose(&names, wanted)?,
            None => find_puzzle(&candidates)?
                .or(likeliest.filter(|_| self.rows == 0))
                .ok_or(Cause::NoPuzzleColumn)?,
        };
        let solution = match solution {
            Some("") => None,
            Some(wanted) => Some(choose(&names, wanted)?),
            None => find_solution(&candidates, puzzle),
        };
        for (place, name) in names.iter_mut().enumerate().filter(|(_, name)| name.is_empty()) {
            *name = match Some(place) {
                it if it == Some(puzzle) => "puzzle".into(),
                it if it == solution => "solution".into(),
                _ => format!("field{}", place + 1),
            };
        }
        out.has_nine = values[puzzle].iter().any(|text| text.len() == 81);
        out.columns = Columns::new(names, puzzle, solution);
        out.columns.types = self.schema.fields().iter().cloned().map(Some).collect();
        Ok(())
    }

    /// The text of the first rows that have something like a grid.
    fn sample(&mut self) -> Result<Vec<Vec<String>>, Failure> {
        let mut sample = Vec::new();
        self.first_rows(&mut |row| {
            let has_grid = row.iter().any(|text| Content::of(text) > Content::Other);
            sample.extend(has_grid.then_some(row));
            sample.len() < limits::SAMPLE_RECORDS
        })?;
        Ok(sample)
    }

    fn find_cell_runs(&mut self) -> Result<bool, Failure> {
        let mut rows = vec![names_of(&self.schema)];
        self.first_rows(&mut |row| {
            rows.push(row);
            rows.len() <= limits::SAMPLE_RECORDS
        })?;
        self.cell_runs = find_runs(&rows)?;
        let mut fields = self.schema.fields().to_vec();
        for (run, name) in self.cell_runs.iter().rev() {
            fields.splice(run.clone(), [Arc::new(Field::new(*name, DataType::Utf8, true))]);
        }
        self.schema = Arc::new(Schema::new(fields));
        Ok(!self.cell_runs.is_empty())
    }

    /// Shows `visit` rows as text for as long as it asks for more, and leaves them to be read.
    fn first_rows(&mut self, visit: &mut dyn FnMut(Vec<String>) -> bool) -> Result<(), Failure> {
        let (mut values, mut bytes) = (0, 0);
        for place in 0.. {
            if place == self.waiting.len() {
                self.waiting.extend(self.batches.next_batch()?);
            }
            let Some(batch) = self.waiting.get(place) else { break };
            for start in (0..batch.num_rows()).step_by(limits::SAMPLE_RECORDS) {
                let rows = limits::SAMPLE_RECORDS.min(batch.num_rows() - start);
                let slice = self.with_cells_joined(batch.slice(start, rows));
                let texts = Vec::from_iter(slice.columns().iter().map(|it| Texts::of(it, true)));
                for row in 0..rows {
                    let row =
                        Vec::from_iter(texts.iter().map(|it| it.get(row).unwrap_or("").to_owned()));
                    values += row.len().max(1);
                    bytes += row.iter().map(String::len).sum::<usize>();
                    if !visit(row) || values > SAMPLE_VALUES || bytes > limits::OPEN_JSON {
                        return Ok(());
                    }
                }
            }
        }
        Ok(())
    }

    fn with_cells_joined(&self, batch: RecordBatch) -> RecordBatch {
        if self.cell_runs.is_empty() {
            return batch;
        }
        let mut columns = batch.columns().to_vec();
        for (run, _) in self.cell_runs.iter().rev() {
            let cells = Vec::from_iter(columns[run.clone()].iter().map(|it| Texts::of(it, false)));
            let grid = |row| join_cells(cells.iter().map(|cell| cell.get(row).unwrap_or("")));
            let grids = StringArray::from_iter_values((0..batch.num_rows()).map(grid));
            columns.splice(run.clone(), [Arc::new(grids) as ArrayRef]);
        }
        RecordBatch::try_new(Arc::clone(&self.schema), columns)
            .expect("the fields were joined alike")
    }

    fn next_batch(&mut self) -> Result<Option<RecordBatch>, Failure> {
        self.waiting.pop_front().map_or_else(|| self.batches.next_batch(), |batch| Ok(Some(batch)))
    }
}

impl Scanner for BatchScanner {
    fn advance(&mut self, _: &mut Input, out: &mut Collector) -> Result<bool, Failure> {
        let Some(batch) = self.next_batch()? else { return Ok(false) };
        let batch = self.with_cells_joined(batch);
        let places = [out.columns.puzzle, out.columns.solution];
        let mut grids = places.map(|place| place.map(|at| GridWriter::new(batch.column(at))));
        let [Some(puzzles), solutions] = &mut grids else {
            unreachable!("a column holds the puzzles")
        };
        let mut outcome = Ok(true);
        for row in 0..batch.num_rows() {
            let (puzzle, fault) = puzzles.get(row);
            let solution = solutions.as_mut().map_or("", |solutions| solutions.get(row).0);
            if puzzle.len().max(solution.len()) > limits::TEXT {
                outcome = Err(Cause::TooLong("puzzle").at(out.total() + 1));
                break;
            }
            out.stored_row(puzzle, if is_missing(solution) { "" } else { solution }, fault);
        }
        drop(grids);
        out.store(StoredColumns::new(batch, places));
        let share = out.total() as f64 / self.rows.max(1) as f64;
        self.bytes_read.store((self.bytes as f64 * share) as u64, Ordering::Relaxed);
        outcome
    }

    fn count(&self) -> Option<u64> {
        Some(self.rows)
    }

    fn start_at(&mut self, record: u64) -> Result<(), Failure> {
        let ahead: u64 = self.waiting.iter().map(|batch| batch.num_rows() as u64).sum();
        let mut at = 0;
        if record >= ahead
            && let Some(row) = self.batches.seek(record)?
        {
            self.waiting.clear();
            at = row;
        }
        while at < record
            && let Some(batch) = self.next_batch()?
        {
            let (rows, passed) = (batch.num_rows(), (record - at) as usize);
            if passed < rows {
                self.waiting.push_front(batch.slice(passed, rows - passed));
            }
            at += rows as u64;
        }
        Ok(())
    }
}

fn names_of(schema: &Schema) -> Vec<String> {
    schema.fields().iter().map(|field| field.name().clone()).collect()
}
