//! Parquet, a page at a time.

use std::fs::File;
use std::io::{Read, Seek, SeekFrom};
use std::sync::Arc;

use arrow_array::RecordBatch;
use parquet::arrow::arrow_reader::{
    ArrowReaderMetadata, ArrowReaderOptions, ParquetRecordBatchReader,
    ParquetRecordBatchReaderBuilder,
};
use parquet::file::metadata::RowGroupMetaData;

use super::{check_expansion, decode};
use crate::read::arrow::{BATCH_ROWS, Batches, Table};
use crate::read::error::{Cause, Failure};
use crate::read::{Format, ReadError, ReadOptions, Reader, limits};

const KIND: &str = "Parquet file";

pub fn open(name: &str, file: File, options: &ReadOptions) -> Result<Reader, ReadError> {
    let table = table(file).map_err(|cause| Failure::from(cause).in_input(name))?;
    table.into_reader(name, Format::Parquet, options)
}

fn table(mut file: File) -> Result<Table<'static>, Cause> {
    let (bytes, mut end) = (file.seek(SeekFrom::End(-4))? + 4, [0; 4]);
    file.read_exact(&mut end)?;
    if end != *b"PAR1" {
        return Err(Cause::CutOff(KIND));
    }
    let metadata = decode(KIND, || ArrowReaderMetadata::load(&file, ArrowReaderOptions::new()))?;
    let groups =
        metadata.metadata().row_groups().iter().map(|group| RowGroup::checked(group, bytes));
    let groups = groups.collect::<Result<Vec<_>, _>>()?;
    let rows = groups.iter().fold(0, |rows: u64, group| rows.saturating_add(group.rows));
    let schema = Arc::clone(metadata.schema());
    let batches = RowGroups { file, metadata, groups, next_group: 0, skipped: 0, open: None };
    Ok(Table { bytes, ..Table::new(schema, rows, batches) })
}

#[derive(Clone, Copy)]
struct RowGroup {
    rows: u64,
    /// Fewer rows make a batch where they are long.
    batch_rows: usize,
}

impl RowGroup {
    /// Holds what the footer says of a group against the limits, before anything is unpacked.
    fn checked(group: &RowGroupMetaData, file_bytes: u64) -> Result<Self, Cause> {
        let damaged = || Cause::Damaged(KIND, "its footer has impossible sizes".into());
        let size = |size: i64| u64::try_from(size).map_err(|_| damaged());
        let (rows, mut bytes) = (size(group.num_rows())?, 0_u64);
        for column in group.columns() {
            let (packed, unpacked) =
                (size(column.compressed_size())?, size(column.uncompressed_size())?);
            let start = size(column.dictionary_page_offset().unwrap_or(column.data_page_offset()))?;
            if start + packed > file_bytes {
                return Err(damaged());
            }
            check_expansion(KIND, packed, unpacked)?;
            let decoded = column.unencoded_byte_array_data_bytes().unwrap_or(0);
            bytes = bytes.saturating_add(unpacked.max(size(decoded.max(column.num_values()))?));
        }
        match bytes / rows.max(1) {
            row if row > limits::TEXT as u64 => Err(Cause::TooLong("average row")),
            row => {
                Ok(Self { rows, batch_rows: (limits::TEXT / row.max(1) as usize).min(BATCH_ROWS) })
            }
        }
    }
}

struct RowGroups {
    file: File,
    metadata: ArrowReaderMetadata,
    groups: Vec<RowGroup>,
    next_group: usize,
    /// The rows to leave out of the next group.
    skipped: u64,
    /// The group that is being read, and the rows that it has left.
    open: Option<(ParquetRecordBatchReader, u64)>,
}

impl Batches for RowGroups {
    fn next_batch(&mut self) -> Result<Option<RecordBatch>, Failure> {
        loop {
            if let Some((reader, left)) = &mut self.open {
                let batch = decode(KIND, || reader.next().transpose())?;
                let rows = batch.as_ref().map_or(0, |batch| batch.num_rows() as u64);
                if rows > *left || (rows == 0 && *left > 0) {
                    return Err(Cause::Damaged(
                        KIND,
                        "it has other rows than its footer says".into(),
                    )
                    .into());
                }
                *left -= rows;
                if rows > 0 {
                    return Ok(batch);
                }
            }
            let Some(group) = self.groups.get(self.next_group) else { return Ok(None) };
            let (file, skipped) =
                (self.file.try_clone().map_err(Cause::Io)?, std::mem::take(&mut self.skipped));
            let builder =
                ParquetRecordBatchReaderBuilder::new_with_metadata(file, self.metadata.clone())
                    .with_row_groups(vec![self.next_group])
                    .with_batch_size(group.batch_rows);
            let builder = if skipped > 0 { builder.with_offset(skipped as usize) } else { builder };
            self.open = Some((decode(KIND, || builder.build())?, group.rows - skipped));
            self.next_group += 1;
        }
    }

    fn seek(&mut self, row: u64) -> Result<Option<u64>, Failure> {
        (self.open, self.next_group, self.skipped) = (None, 0, row);
        while let Some(group) =
            self.groups.get(self.next_group).filter(|it| it.rows <= self.skipped)
        {
            self.skipped -= group.rows;
            self.next_group += 1;
        }
        Ok(Some(row))
    }
}
