//! From bytes to records.
//!
//! `source` turns bytes into text, `detect` picks a scanner from the first lines, the scanner
//! finds the records, and `collector` packs them into chunks. `notation` reads a puzzle's cells.

mod chunk;
mod collector;
mod detect;
mod error;
mod limits;
mod notation;
mod notes;
mod options;
mod parse;
mod reader;
mod roles;
mod source;
mod table;
mod text;
mod tree;

pub use chunk::{Chunk, Record};
pub use error::{Fault, ReadError};
pub use options::{Encoding, Format, ReadOptions, UnknownEncoding, UnknownFormat};
pub use parse::{faulty_text, parse_field, parse_puzzle};
pub use reader::Reader;

use self::{collector::Collector, error::Failure, source::Input};

/// Finds the records of one format.
trait Scanner: Send {
    /// Reads a little, and waits for input only if what has arrived is not enough for that.
    /// Returns false at the end of the input, once every record is in `out`.
    fn advance(&mut self, input: &mut Input, out: &mut Collector) -> Result<bool, Failure>;
}
