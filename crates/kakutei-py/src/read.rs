//! Files as tables, and as lists of records.

use std::io::Cursor;
use std::ops::Range;
use std::path::PathBuf;
use std::sync::{Arc, Mutex};

use kakutei::formats::Chunk;
use kakutei::internal::{List, Parsed, Records, Settings, Source};
use kakutei::{Input, Run, Table, Workers};
use pyo3::prelude::*;
use pyo3::types::{PyList, PyString};

use crate::batch::unreadable;
use crate::options::{Options, exception};
use crate::signals::detached;
use crate::table::{Column, columns};

/// One input, read a number of records at a time.
#[pyclass(module = "kakutei._native")]
pub struct Reader {
    /// Python wants its objects `Sync`; the borrow checks of the class already keep threads apart.
    reader: Mutex<kakutei::Reader>,
    source: Source,
    /// The records that were read and not yet taken.
    rest: Slice,
}

/// In Python, a tuple of the fields by column, the puzzles, their solutions, and their lines.
#[derive(IntoPyObject)]
struct Lists<'py>(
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
        options: Options,
        content: Option<&[u8]>,
    ) -> PyResult<Self> {
        let reading = options.read(Settings::read_options)?;
        let reader = py.detach(|| match content {
            Some(content) => kakutei::Reader::new(
                path.display().to_string(),
                Cursor::new(content.to_vec()),
                &reading,
            ),
            None => kakutei::Reader::open(&path, &reading),
        });
        let reader = reader.map_err(exception)?;
        Ok(Self {
            source: Source::from(&reader),
            reader: Mutex::new(reader),
            rest: Slice::default(),
        })
    }

    /// The name, the columns, and the places of the puzzle and the solution among these.
    #[getter]
    fn source(&self) -> (String, Vec<String>, Option<usize>, Option<usize>) {
        let Source { name, columns, puzzle_column, solution_column, .. } = self.source.clone();
        (name, columns, puzzle_column, solution_column)
    }

    /// The next records as a report: as many as wanted, until the input ends.
    fn table<'py>(&mut self, py: Python<'py>, wanted: usize) -> PyResult<Vec<Column<'py>>> {
        let slices = self
            .slices(py, wanted)?
            .into_iter()
            .map(|slice| (0, Box::new(slice) as Box<dyn Records>));
        let (input, mut table) =
            (Input::from_records(vec![self.source.clone().into()], slices), Table::default());
        detached(py, Workers::inline(), None, |workers| {
            Run::new(&List, input).with_workers(workers).write(&mut table)
        })?;
        columns(py, table)
    }

    /// The next records in the form of a batch.
    fn take<'py>(&mut self, py: Python<'py>, wanted: usize) -> PyResult<Lists<'py>> {
        let list = || PyList::empty(py);
        let lists =
            Lists(self.source.columns.iter().map(|_| list()).collect(), list(), list(), list());
        let Lists(fields, puzzles, solutions, lines) = &lists;
        for slice in self.slices(py, wanted)? {
            for index in 0..slice.count() {
                for (column, list) in fields.iter().enumerate() {
                    list.append(slice.field(index, column))?;
                }
                puzzles.append(value_of(py, slice.puzzle(index))?)?;
                solutions
                    .append(slice.solution(index).map(|read| value_of(py, read)).transpose()?)?;
                lines.append(slice.line(index))?;
            }
        }
        Ok(lists)
    }

    /// What has been guessed or passed over so far.
    fn notes(&mut self) -> Vec<String> {
        self.reader().notes()
    }
}

impl Reader {
    fn reader(&mut self) -> &mut kakutei::Reader {
        self.reader.get_mut().expect("the mutex is never locked")
    }

    fn slices(&mut self, py: Python<'_>, mut wanted: usize) -> PyResult<Vec<Slice>> {
        let mut slices = Vec::new();
        while wanted > 0 {
            if self.rest.rows.is_empty() {
                py.check_signals()?;
                let reader = self.reader();
                let Some(chunk) = py.detach(|| reader.next()).transpose().map_err(exception)?
                else {
                    break;
                };
                self.rest = Slice { rows: 0..chunk.len(), chunk: Arc::new(chunk) };
            }
            let (start, count) = (self.rest.rows.start, wanted.min(self.rest.count()));
            slices.push(Slice { chunk: Arc::clone(&self.rest.chunk), rows: start..start + count });
            (self.rest.rows.start, wanted) = (start + count, wanted - count);
        }
        Ok(slices)
    }
}

/// Some of the records of a chunk.
#[derive(Default)]
struct Slice {
    chunk: Arc<Chunk>,
    rows: Range<usize>,
}

impl Records for Slice {
    fn count(&self) -> usize {
        self.rows.len()
    }

    fn puzzle(&self, index: usize) -> Parsed {
        let read = self.chunk.puzzle(self.rows.start + index);
        read.map_err(|fault| unreadable(fault.text.as_deref().unwrap_or(""), &fault.reason))
    }

    fn solution(&self, index: usize) -> Option<Parsed> {
        self.chunk.solution(self.rows.start + index)
    }

    fn line(&self, index: usize) -> u64 {
        self.chunk.line(self.rows.start + index)
    }

    fn field(&self, index: usize, column: usize) -> Option<&str> {
        self.chunk.field(self.rows.start + index, column)
    }
}

/// A puzzle's line, or the pair of a text and why it is no puzzle.
fn value_of(py: Python<'_>, read: Parsed) -> PyResult<Bound<'_, PyAny>> {
    Ok(match read {
        Ok(puzzle) => {
            let mut line = Vec::new();
            puzzle.write_text(&mut line);
            PyString::new(py, str::from_utf8(&line).expect("a puzzle's text is ASCII")).into_any()
        }
        Err(fault) => (fault.text.unwrap_or_default(), fault.reason).into_pyobject(py)?.into_any(),
    })
}
