//! From bytes to records.
//!
//! `source` turns bytes into text, `detect` picks a scanner from the first lines, the scanner
//! finds the records, and `collector` packs them into chunks. `notation` reads a puzzle's cells.
//! The formats in `binary` become text, or batches for the scanner in `arrow`.

#[cfg(feature = "arrow")]
pub mod arrow;
#[cfg(any(feature = "excel", feature = "numpy", feature = "parquet"))]
mod binary;
mod bookmark;
mod chunk;
mod collector;
mod detect;
mod error;
mod limits;
mod notation;
mod notes;
pub mod objects;
mod options;
mod parse;
mod reader;
mod roles;
mod source;
mod table;
mod text;
mod tree;

pub use bookmark::Bookmark;
pub use chunk::{Chunk, Record};
pub use error::{Fault, ReadError};
pub use options::{Encoding, Format, ReadOptions, UnknownEncoding, UnknownFormat};
pub use parse::{faulty_text, parse_field, parse_puzzle};
pub use reader::Reader;
pub use table::read_named_table;

use self::{collector::Collector, error::Failure, source::Input};

/// Finds the records of one format.
trait Scanner: Send {
    /// Reads a little, and waits for input only if what has arrived is not enough for that.
    /// Returns false at the end of the input, once every record is in `out`.
    fn advance(&mut self, input: &mut Input, out: &mut Collector) -> Result<bool, Failure>;

    /// The number of records, if the format tells it. Such a scanner can start at any record.
    fn count(&self) -> Option<u64> {
        None
    }

    /// Has a new scanner that knows its [`count`](Self::count) start at this record.
    fn start_at(&mut self, _record: u64) -> Result<(), Failure> {
        Ok(())
    }

    /// Whether a new scanner would read the rest of the text as this one will.
    fn is_between_records(&self, _input: &Input) -> bool {
        false
    }
}
