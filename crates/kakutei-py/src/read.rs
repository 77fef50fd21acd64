//! Files as lists of records.

use std::io::Cursor;
use std::path::PathBuf;
use std::sync::Mutex;

use kakutei_core::Puzzle;
use kakutei_formats::{Chunk, Fault, ReadOptions, Record};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::types::{PyList, PyString};

use crate::options::Options;

pyo3::create_exception!(
    kakutei,
    ReadError,
    PyValueError,
    "An input cannot be read any further. The message names the file, the line and the cause."
);

/// One input, read a number of records at a time.
#[pyclass(module = "kakutei._native")]
pub struct Reader {
    /// Python wants its objects `Sync`; the borrow checks of the class already keep threads apart.
    reader: Mutex<kakutei_formats::Reader>,
    chunk: Chunk,
    /// The records of the chunk that are gone.
    taken: usize,
    #[pyo3(get)]
    columns: Vec<String>,
    #[pyo3(get)]
    puzzle_column: Option<usize>,
    #[pyo3(get)]
    solution_column: Option<usize>,
}

/// In Python, a tuple of the fields by column, the puzzles, their solutions, and their lines.
#[derive(IntoPyObject)]
struct Records<'py>(
    Vec<Bound<'py, PyList>>,
    Bound<'py, PyList>,
    Bound<'py, PyList>,
    Bound<'py, PyList>,
);

#[pymethods]
impl Reader {
    /// Reads `content` if it is given, and otherwise the file.
    #[new]
    #[pyo3(signature = (path, options, content = None))]
    fn new(
        py: Python<'_>,
        path: PathBuf,
        mut options: Options,
        content: Option<&[u8]>,
    ) -> PyResult<Self> {
        let mut reading = ReadOptions::default();
        reading.format = options.take("format")?;
        reading.column = options.take("column")?;
        options.finish()?;
        let reader = py.detach(|| match content {
            Some(content) => {
                let name = path.display().to_string();
                kakutei_formats::Reader::new(name, Cursor::new(content.to_vec()), &reading)
            }
            None => kakutei_formats::Reader::open(&path, &reading),
        });
        let reader = reader.map_err(exception)?;
        Ok(Self {
            columns: reader.columns().to_owned(),
            puzzle_column: reader.puzzle_column(),
            solution_column: reader.solution_column(),
            reader: Mutex::new(reader),
            chunk: Chunk::default(),
            taken: 0,
        })
    }

    /// The next records: as many as wanted, until the input ends.
    fn take<'py>(&mut self, py: Python<'py>, mut wanted: usize) -> PyResult<Records<'py>> {
        let list = || PyList::empty(py);
        let fields = self.columns.iter().map(|_| list()).collect();
        let records = Records(fields, list(), list(), list());
        while wanted > 0 && self.refill(py)? {
            let count = wanted.min(self.chunk.len() - self.taken);
            for index in self.taken..self.taken + count {
                records.push(py, self.chunk.record(index))?;
            }
            (self.taken, wanted) = (self.taken + count, wanted - count);
        }
        Ok(records)
    }

    /// The lines so far that were passed over as prose or titles.
    fn skipped_lines(&mut self) -> u64 {
        self.reader().skipped_lines()
    }
}

impl Reader {
    fn reader(&mut self) -> &mut kakutei_formats::Reader {
        self.reader.get_mut().expect("the mutex is never locked")
    }

    /// Whether there is another record.
    fn refill(&mut self, py: Python<'_>) -> PyResult<bool> {
        if self.taken == self.chunk.len() {
            py.check_signals()?;
            let reader = self.reader();
            let chunk = py.detach(|| reader.next()).transpose().map_err(exception)?;
            (self.chunk, self.taken) = (chunk.unwrap_or_default(), 0);
        }
        Ok(!self.chunk.is_empty())
    }
}

impl<'py> Records<'py> {
    fn push(&self, py: Python<'py>, record: Record<'_>) -> PyResult<()> {
        let Self(fields, puzzles, solutions, lines) = self;
        fields.iter().zip(record.fields()).try_for_each(|(column, field)| column.append(field))?;
        puzzles.append(value_of(py, record.puzzle(), record.text())?)?;
        solutions.append(record.solution().map(|read| value_of(py, read, "")).transpose()?)?;
        lines.append(record.line())
    }
}

/// A puzzle's line, or the pair of a text and why it is no puzzle.
fn value_of<'py>(
    py: Python<'py>,
    read: Result<Puzzle, Fault>,
    text: &str,
) -> PyResult<Bound<'py, PyAny>> {
    Ok(match read {
        Ok(puzzle) => {
            let mut line = Vec::new();
            puzzle.write_text(&mut line);
            PyString::new(py, str::from_utf8(&line).expect("a puzzle's text is ASCII")).into_any()
        }
        Err(fault) => (text, fault.to_string()).into_pyobject(py)?.into_any(),
    })
}

fn exception(error: kakutei_formats::ReadError) -> PyErr {
    match error.io_error() {
        // The kind picks the subclass of `OSError`.
        Some(cause) => std::io::Error::new(cause.kind(), error.to_string()).into(),
        None => ReadError::new_err(error.to_string()),
    }
}
