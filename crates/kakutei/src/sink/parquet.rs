//! Rows as a Parquet file.

use std::fmt;
use std::io::Write;
use std::sync::Arc;

use parquet::arrow::ArrowWriter;
use parquet::basic::{Compression, ZstdLevel};
use parquet::errors::ParquetError;
use parquet::file::properties::{EnabledStatistics, WriterProperties};

use super::arrow::ArrowEncoder;
use super::{Encoding, Rows, Schema, Sink};
use crate::Error;
use crate::column::Column;
use crate::column_names::CLASH_PREFIX;

/// A row group is held in memory until it has this many rows, or this many bytes once compressed.
const GROUP_ROWS: usize = 1 << 17;
const GROUP_BYTES: usize = 16 << 20;

/// Writes rows as Parquet, compressed with zstd. The columns of a Parquet input keep their types.
/// Of ours, grids and names are strings, counts `INT64` and ratings `DOUBLE`.
///
/// ```
/// use kakutei::{Input, ParquetWriter, Run, Solve};
///
/// let (puzzles, mut file) = (Input::from_iter(["1.....2..3.....4".parse()?]), Vec::new());
/// Run::new(&Solve::default(), puzzles).write(&mut ParquetWriter::new(&mut file))?;
/// assert!(file.starts_with(b"PAR1") && file.ends_with(b"PAR1"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct ParquetWriter<W> {
    out: W,
    /// It writes to memory, so that it is compiled once and the errors of `out` stay as they are.
    started: Option<(ArrowEncoder, ArrowWriter<Vec<u8>>)>,
}

impl<W: Write + Send> ParquetWriter<W> {
    /// A writer for one run.
    pub fn new(out: W) -> Self {
        Self { out, started: None }
    }

    /// What it writes to.
    pub fn get_mut(&mut self) -> &mut W {
        &mut self.out
    }
}

impl<W: Write + Send> Sink for ParquetWriter<W> {
    fn encoding(&self) -> Encoding {
        Encoding::Arrow
    }

    fn begin(&mut self, schema: &Schema) -> Result<(), Error> {
        self.started = Some(start(schema)?);
        Ok(())
    }

    fn write(&mut self, rows: &mut Rows) -> Result<(), Error> {
        let (encoder, writer) = self.started.as_mut().expect("a run has begun");
        append(encoder, writer, rows)?;
        Ok(self.out.write_all(&std::mem::take(writer.inner_mut()))?)
    }

    fn end(&mut self) -> Result<(), Error> {
        let (_, writer) = self.started.take().expect("a run has begun");
        self.out.write_all(&finish(writer)?)?;
        Ok(self.out.flush()?)
    }
}

fn start(schema: &Schema) -> Result<(ArrowEncoder, ArrowWriter<Vec<u8>>), Error> {
    let encoder = ArrowEncoder::new(schema, false);
    let mut properties = WriterProperties::builder()
        .set_compression(Compression::ZSTD(ZstdLevel::default()))
        .set_statistics_enabled(EnabledStatistics::Chunk)
        .set_max_row_group_row_count(Some(GROUP_ROWS));
    // Grids neither repeat nor have a useful range.
    let grids = [Column::PUZZLE, Column::SOLUTION, Column::CANONICAL].map(|column| column.name);
    for name in &schema.names {
        if grids.contains(&name.trim_start_matches(CLASH_PREFIX).into()) {
            properties = properties
                .set_column_dictionary_enabled(name[..].into(), false)
                .set_column_statistics_enabled(name[..].into(), EnabledStatistics::None);
        }
    }
    // The input's own numbers are most often ids, in which a dictionary finds no repeat.
    for stored in schema.stored.iter().flatten().filter(|it| it.field.data_type().is_numeric()) {
        properties =
            properties.set_column_dictionary_enabled(stored.field.name()[..].into(), false);
    }
    let writer =
        ArrowWriter::try_new(Vec::new(), Arc::clone(&encoder.schema), Some(properties.build()));
    Ok((encoder, writer.map_err(failure)?))
}

fn append(
    encoder: &ArrowEncoder,
    writer: &mut ArrowWriter<Vec<u8>>,
    rows: &mut Rows,
) -> Result<(), Error> {
    let Some(batch) = encoder.batch(rows)? else { return Ok(()) };
    writer.write(&batch).map_err(failure)?;
    if writer.in_progress_size() >= GROUP_BYTES { writer.flush().map_err(failure) } else { Ok(()) }
}

fn finish(writer: ArrowWriter<Vec<u8>>) -> Result<Vec<u8>, Error> {
    writer.into_inner().map_err(failure)
}

fn failure(error: ParquetError) -> Error {
    Error::other(&format!("cannot write Parquet: {error}"))
}

impl<W> fmt::Debug for ParquetWriter<W> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("ParquetWriter").finish_non_exhaustive()
    }
}
