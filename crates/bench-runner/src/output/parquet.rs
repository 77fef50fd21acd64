//! Rows as the bytes of a Parquet file.

use std::mem;

use anyhow::Result;
use kakutei::internal::{Rows, Schema};
use kakutei::{ParquetWriter, Sink};

pub struct Parquet(ParquetWriter<Vec<u8>>);

impl Parquet {
    pub fn new(schema: &Schema) -> Result<Self> {
        let mut writer = ParquetWriter::new(Vec::new());
        writer.begin(schema)?;
        Ok(Self(writer))
    }

    /// The bytes that are ready: none, until a row group is full.
    pub fn encode(&mut self, rows: &mut Rows) -> Result<Vec<u8>> {
        self.0.write(rows)?;
        Ok(mem::take(self.0.get_mut()))
    }

    pub fn end(mut self) -> Result<Vec<u8>> {
        self.0.end()?;
        Ok(mem::take(self.0.get_mut()))
    }
}
