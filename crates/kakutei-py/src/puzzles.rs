//! The input of a call, wherever it came from.

use std::ops::Range;
use std::sync::Arc;

use arrow_array::RecordBatch;
use kakutei::formats::Boxes;
use kakutei::internal::{CHUNK_RECORDS, Chunk, Parsed, Records, Settings, Source};
use kakutei::{Error, Input, ReadOptions, Reader};
use pyo3::exceptions::{PyTypeError, PyValueError};
use pyo3::prelude::*;
use pyo3::types::{PyList, PyString};

use crate::arrow::ArrowTable;
use crate::options::{Options, exception};
use crate::texts::{TextRecords, Texts, unreadable};

/// A name, the columns, and the places of the puzzle and the solution among these.
type SourceFields = (String, Vec<String>, Option<usize>, Option<usize>);

/// Records in memory, and the inputs that shape their report.
#[pyclass(module = "kakutei._native", frozen)]
pub struct Puzzles {
    sources: Vec<Arc<Source>>,
    content: Content,
}

enum Content {
    Slices(Vec<Slice>),
    /// A table is read by the threads that work on it. The text names its column of solutions.
    Table(ArrowTable, Box<ReadOptions>, Option<String>),
}

#[pymethods]
impl Puzzles {
    #[staticmethod]
    fn of_texts(sources: Vec<SourceFields>, runs: Vec<Texts>, options: Options) -> PyResult<Self> {
        let boxes = options.read(Settings::read_options)?.boxes;
        let source = |(name, columns, puzzle_column, solution_column): SourceFields| {
            Arc::new(Source {
                name,
                columns,
                puzzle_column,
                solution_column,
                boxes,
                ..Source::default()
            })
        };
        let slice = |texts: Texts| Slice::new(texts.source, Arc::new(TextRecords(texts, boxes)));
        Ok(Self::new(
            sources.into_iter().map(source).collect(),
            runs.into_iter().map(slice).collect(),
        ))
    }

    /// `kept` names the columns to pass through, if not all.
    #[staticmethod]
    fn of_table(
        table: &ArrowTable,
        name: String,
        options: Options,
        kept: Option<Vec<String>>,
    ) -> PyResult<Self> {
        let (options, solution) =
            options.read(|settings| Ok((settings.read_options()?, settings.take("solution")?)))?;
        let reader = table.reader(&options, &solution).map_err(|error| {
            let message = error.to_string().replace("--column", "column=");
            if error.lacks_column() {
                PyValueError::new_err(message)
            } else {
                PyTypeError::new_err(message)
            }
        })?;
        let mut source = Source { name, ..Source::from(&reader) };
        if let Some(kept) = kept {
            if let Some(name) = kept.iter().find(|name| !source.columns.contains(name)) {
                return Err(PyValueError::new_err(format!(
                    "keep_columns: the table has no column `{name}`"
                )));
            }
            source.hidden = (0..source.columns.len())
                .filter(|&at| !kept.contains(&source.columns[at]))
                .collect();
        }
        Ok(Self {
            sources: vec![source.into()],
            content: Content::Table(table.clone(), options.into(), solution),
        })
    }

    pub fn __len__(&self) -> usize {
        match &self.content {
            Content::Slices(slices) => slices.iter().map(Slice::count).sum(),
            Content::Table(table, ..) => table.__len__(),
        }
    }

    #[getter]
    fn sources(&self) -> Vec<SourceFields> {
        let fields = |it: &Source| {
            (it.name.clone(), it.columns.clone(), it.puzzle_column, it.solution_column)
        };
        self.sources.iter().map(|source| fields(source)).collect()
    }

    /// The same records, in a report that has the columns of these other inputs too.
    fn among(&self, others: Vec<PyRef<'_, Self>>) -> PyResult<Self> {
        let mut sources = Vec::from_iter(others.iter().flat_map(|other| other.sources.clone()));
        let moved = |slice: Slice| Slice { source: sources.len() + slice.source, ..slice };
        let slices = self.slices()?.into_iter().map(moved).collect();
        sources.extend(self.sources.clone());
        Ok(Self::new(sources, slices))
    }

    /// All but the records in these places, which are in order.
    fn without(&self, places: Vec<usize>) -> PyResult<Self> {
        let (mut places, mut kept, mut first) = (places.into_iter().peekable(), Vec::new(), 0);
        for mut slice in self.slices()? {
            while let Some(place) = places.next_if(|&place| place < first + slice.count()) {
                kept.push(slice.take(place.saturating_sub(first)));
                slice.take(1);
                first = place + 1;
            }
            first += slice.count();
            kept.push(slice);
        }
        Ok(Self::new(self.sources.clone(), kept))
    }

    /// The records as runs of lists, each with the arguments of `kakutei._cells.Texts`.
    fn as_texts<'py>(&self, py: Python<'py>) -> PyResult<Vec<Bound<'py, PyAny>>> {
        let run = |slice: Slice| {
            let (source, rows) = (&self.sources[slice.source], 0..slice.count());
            let value = |read| value_of(py, read, source.boxes);
            let puzzles = rows.clone().map(|row| value(slice.puzzle(row)));
            let solutions = rows.clone().map(|row| slice.solution(row).map(value).transpose());
            let field = |column| PyList::new(py, rows.clone().map(|row| slice.field(row, column)));
            let run = (
                puzzles.collect::<PyResult<Vec<_>>>()?,
                false,
                solutions.collect::<PyResult<Vec<_>>>()?,
                Vec::from_iter(rows.clone().map(|row| slice.line(row))),
                (0..source.columns.len()).map(field).collect::<PyResult<Vec<_>>>()?,
                slice.source,
            );
            Ok(run.into_pyobject(py)?.into_any())
        };
        self.slices()?.into_iter().map(run).collect()
    }
}

impl Puzzles {
    pub fn new(sources: Vec<Arc<Source>>, slices: Vec<Slice>) -> Self {
        Self { sources, content: Content::Slices(slices) }
    }

    pub fn input(&self) -> Result<Input, Error> {
        Ok(match &self.content {
            Content::Slices(slices) => {
                let chunks = slices.iter().cloned().flat_map(|mut slice| {
                    std::iter::from_fn(move || {
                        Some(slice.take(CHUNK_RECORDS)).filter(|it| it.count() > 0)
                    })
                });
                let chunks =
                    chunks.map(|slice| (slice.source, Box::new(slice) as Box<dyn Records>));
                Input::from_records(self.sources.clone(), chunks)
            }
            Content::Table(table, options, solution) => {
                let mut input = Input::from(table.reader(options, solution)?);
                input.sources_mut().for_each(|source| source.clone_from(&self.sources[0]));
                input
            }
        })
    }

    fn slices(&self) -> PyResult<Vec<Slice>> {
        match &self.content {
            Content::Slices(slices) => Ok(slices.clone()),
            Content::Table(..) => self
                .input()
                .and_then(|mut input| input.chunks().map(|it| it.map(Slice::from)).collect())
                .map_err(exception),
        }
    }
}

impl ArrowTable {
    fn reader(
        &self,
        options: &ReadOptions,
        solution: &Option<String>,
    ) -> Result<Reader, kakutei::formats::ReadError> {
        Reader::from_batches(
            "the table",
            Arc::clone(&self.schema),
            self.batches.clone(),
            options,
            solution.as_deref(),
        )
    }
}

/// Some of the records of one source.
#[derive(Clone)]
pub struct Slice {
    source: usize,
    records: Arc<dyn Records>,
    rows: Range<usize>,
}

impl Slice {
    fn new(source: usize, records: Arc<dyn Records>) -> Self {
        Self { source, rows: 0..records.count(), records }
    }

    /// Cuts off the first records, as many as there are.
    pub fn take(&mut self, count: usize) -> Self {
        let rows = self.rows.start..self.rows.start + count.min(self.count());
        self.rows.start = rows.end;
        Self { rows, ..self.clone() }
    }
}

impl From<Chunk> for Slice {
    fn from(chunk: Chunk) -> Self {
        Self::new(chunk.source_index, chunk.records.into())
    }
}

impl Records for Slice {
    fn count(&self) -> usize {
        self.rows.len()
    }

    fn puzzle(&self, index: usize) -> Parsed {
        let read = self.records.puzzle(self.rows.start + index);
        read.map_err(|fault| unreadable(fault.text.as_deref().unwrap_or(""), &fault.reason))
    }

    fn solution(&self, index: usize) -> Option<Parsed> {
        self.records.solution(self.rows.start + index)
    }

    fn line(&self, index: usize) -> u64 {
        self.records.line(self.rows.start + index)
    }

    fn field(&self, index: usize, column: usize) -> Option<&str> {
        self.records.field(self.rows.start + index, column)
    }

    fn stored(&self, index: usize) -> Option<(&Arc<RecordBatch>, usize)> {
        self.records.stored(self.rows.start + index)
    }
}

/// A grid's line as its owner sees it, or the pair of a text and why it is no grid.
fn value_of(py: Python<'_>, read: Parsed, boxes: Boxes) -> PyResult<Bound<'_, PyAny>> {
    Ok(match read {
        Ok(grid) => PyString::new(py, &boxes.orient(grid).to_string()).into_any(),
        Err(fault) => (fault.text.unwrap_or_default(), fault.reason).into_pyobject(py)?.into_any(),
    })
}
