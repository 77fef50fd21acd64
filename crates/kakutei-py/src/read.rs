//! Files, a number of records at a time.

use std::io::Cursor;
use std::path::PathBuf;
use std::sync::Mutex;

use kakutei::formats::Bookmark;
use kakutei::internal::{Records, Settings, Source};
use kakutei::{Error, Input};
use pyo3::prelude::*;

use crate::options::{Options, exception};
use crate::puzzles::{Puzzles, Slice};

/// The record, the byte, the line, and what the reader knows there.
type BookmarkFields = (u64, u64, u64, [bool; 3]);

#[pyclass(module = "kakutei._native")]
pub struct Reader {
    /// Python wants its objects `Sync`; the borrow checks of the class already keep threads apart.
    input: Mutex<Input>,
    /// The records that were read and not yet taken.
    rest: Option<Slice>,
    /// The number of records before the next.
    #[pyo3(get)]
    position: u64,
}

#[pymethods]
impl Reader {
    /// Reads `content` if it is given, and otherwise the file. Its rows call it `name`.
    #[new]
    #[pyo3(signature = (path, options, *, content = None, name = None, bookmark = None))]
    fn new(
        py: Python<'_>,
        path: PathBuf,
        options: Options,
        content: Option<&[u8]>,
        name: Option<&str>,
        bookmark: Option<BookmarkFields>,
    ) -> PyResult<Self> {
        let (reading, shown) = (options.read(Settings::read_options)?, path.display().to_string());
        let reader = py.detach(|| match (content, bookmark) {
            (Some(content), _) => {
                kakutei::Reader::new(&shown, Cursor::new(content.to_vec()), &reading)
            }
            (_, Some((record, byte, line, known))) => {
                kakutei::Reader::open_at(&path, &reading, Bookmark { record, byte, line, known })
            }
            _ => kakutei::Reader::open(&path, &reading),
        });
        let mut input = Input::from(reader.map_err(exception)?);
        for source in input.sources_mut() {
            source.name = source.name.replacen(&shown, name.unwrap_or(&shown), 1);
        }
        Ok(Self { input: Mutex::new(input), rest: None, position: bookmark.map_or(0, |it| it.0) })
    }

    /// The next records: as many as wanted, until the input ends.
    fn take(&mut self, py: Python<'_>, wanted: usize) -> PyResult<Puzzles> {
        let mut slices = Vec::new();
        self.read(py, wanted, |slice| slices.push(slice))?;
        Ok(Puzzles::new(self.input().sources().to_owned(), slices))
    }

    fn skip(&mut self, py: Python<'_>, records: usize) -> PyResult<()> {
        self.read(py, records, drop)
    }

    /// What was guessed or passed over, once the input has ended.
    fn notes(&mut self) -> Vec<String> {
        self.input().notes().to_owned()
    }
}

impl Reader {
    fn input(&mut self) -> &mut Input {
        self.input.get_mut().expect("the mutex is never locked")
    }

    fn read(
        &mut self,
        py: Python<'_>,
        mut wanted: usize,
        mut take: impl FnMut(Slice),
    ) -> PyResult<()> {
        while wanted > 0 {
            if self.rest.as_ref().is_none_or(|rest| rest.count() == 0) {
                py.check_signals()?;
                let input = self.input();
                self.rest = py
                    .detach(|| input.chunks().next())
                    .transpose()
                    .map_err(exception)?
                    .map(Slice::from);
            }
            let Some(slice) = self.rest.as_mut().map(|rest| rest.take(wanted)) else { break };
            wanted -= slice.count();
            self.position += slice.count() as u64;
            take(slice);
        }
        Ok(())
    }
}

/// The number of a file's records; places from which to read on, about `stride` records apart; a text
/// that files with the same columns share; and its notes.
#[pyfunction]
pub fn survey(
    py: Python<'_>,
    path: PathBuf,
    options: Options,
    stride: u64,
) -> PyResult<(u64, Vec<BookmarkFields>, String, Vec<String>)> {
    let reading = options.read(Settings::read_options)?;
    let survey = || -> Result<_, Error> {
        let mut first = kakutei::Reader::open(&path, &reading)?;
        let others = first.take_other_tables();
        let (mut records, mut bookmarks, mut shape, mut notes) =
            (0, Vec::new(), String::new(), Vec::new());
        let has_bookmarks = others.is_empty();
        for mut reader in [first].into_iter().chain(others) {
            let Source { columns, puzzle_column, solution_column, types, .. } =
                Source::from(&reader);
            shape += &format!("{:?}", (columns, puzzle_column, solution_column, types));
            let (count, places) = reader.survey(stride.max(1))?;
            records += count;
            bookmarks.extend(
                places
                    .iter()
                    .filter(|_| has_bookmarks)
                    .map(|at| (at.record, at.byte, at.line, at.known)),
            );
            notes.extend(reader.notes());
        }
        Ok((records, bookmarks, shape, notes))
    };
    py.detach(survey).map_err(exception)
}
