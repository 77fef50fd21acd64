//! The rows of a call, in the form that its caller wants.

use std::collections::BTreeMap;

use kakutei::internal::{self, Encoding, Rows, Schema, Settings};
use kakutei::{Error, ParquetWriter, Sink, Status, Summary, Table, Writer};
use pyo3::prelude::*;
use pyo3::types::PyBytes;

use crate::arrow::ArrowTable;
use crate::lists;

/// A sink for any form. Files are written to `file`.
pub struct Form<'a> {
    sink: FormSink<'a>,
    records_done: u64,
}

enum FormSink<'a> {
    Lists(Table),
    Arrow(Box<internal::ArrowTable>),
    File(Box<dyn Sink + 'a>),
}

impl<'a> Form<'a> {
    /// Takes the options `form` and `formula_guard`.
    pub fn from_settings(settings: &mut Settings, file: &'a mut Vec<u8>) -> Result<Self, Error> {
        let guards_formulas = settings.take("formula_guard")?.unwrap_or(true);
        let sink = settings.take_with("form", |name| {
            Ok(match name {
                "lists" => FormSink::Lists(Table::default()),
                "arrow" | "arrow views" => {
                    FormSink::Arrow(internal::ArrowTable::new(name != "arrow").into())
                }
                "csv" => {
                    FormSink::File(Box::new(Writer::csv(file).with_formula_guard(guards_formulas)))
                }
                "parquet" => FormSink::File(Box::new(ParquetWriter::new(file))),
                _ => return Err("there is no such form"),
            })
        })?;
        Ok(Self { sink: sink.unwrap_or(FormSink::Lists(Table::default())), records_done: 0 })
    }

    fn sink(&mut self) -> &mut dyn Sink {
        match &mut self.sink {
            FormSink::Lists(table) => table,
            FormSink::Arrow(table) => &mut **table,
            FormSink::File(writer) => &mut **writer,
        }
    }

    /// `records` is the length of the input.
    pub fn into_report(
        self,
        py: Python<'_>,
        summary: &Summary,
        records: usize,
    ) -> PyResult<Report> {
        let places = |places: &[u64]| {
            let bytes = || Vec::from_iter(places.iter().flat_map(|place| place.to_ne_bytes()));
            (!places.iter().copied().eq(0..records as u64))
                .then(|| PyBytes::new(py, &bytes()).unbind())
        };
        let counts =
            Status::ALL.iter().map(|&status| (status.name(), summary.totals.with_status(status)));
        let mut report = Report {
            records_done: self.records_done,
            is_complete: summary.is_complete,
            statuses: counts.filter(|&(_, count)| count > 0).collect(),
            has_guarded: summary.totals.guarded() > 0,
            ..Report::default()
        };
        match self.sink {
            FormSink::Lists(table) => {
                report.places = places(table.records());
                report.columns = Some(lists::columns(py, table)?.into_pyobject(py)?.unbind());
            }
            FormSink::Arrow(table) => {
                report.places = places(&table.positions);
                report.table = Some(Py::new(py, ArrowTable::new(table.schema(), table.batches))?);
            }
            FormSink::File(_) => {}
        }
        Ok(report)
    }
}

impl Sink for Form<'_> {
    fn encoding(&self) -> Encoding {
        match &self.sink {
            FormSink::Lists(table) => table.encoding(),
            FormSink::Arrow(table) => table.encoding(),
            FormSink::File(writer) => writer.encoding(),
        }
    }

    fn begin(&mut self, schema: &Schema) -> Result<(), Error> {
        self.sink().begin(schema)
    }

    fn write(&mut self, rows: &mut Rows) -> Result<(), Error> {
        self.records_done = self.records_done.max(rows.records_done);
        self.sink().write(rows)
    }

    fn end(&mut self) -> Result<(), Error> {
        self.sink().end()
    }
}

/// By the form, the rows are in `columns`, `table` or `file`.
#[pyclass(module = "kakutei._native", frozen, get_all)]
#[derive(Default)]
pub struct Report {
    columns: Option<Py<PyAny>>,
    table: Option<Py<ArrowTable>>,
    file: Option<Py<PyBytes>>,
    /// Each row's place in the input as a native 64-bit integer, unless each record has one row.
    places: Option<Py<PyBytes>>,
    /// How many of the first columns are the input's own.
    pub passed_columns: usize,
    records_done: u64,
    is_complete: bool,
    statuses: BTreeMap<&'static str, u64>,
    has_guarded: bool,
    /// Why puzzles are missing, or what was wrong with the inputs of a search.
    pub messages: Vec<String>,
}

impl Report {
    pub fn with_file(self, py: Python<'_>, file: &[u8]) -> Self {
        Self { file: Some(PyBytes::new(py, file).unbind()), ..self }
    }
}
