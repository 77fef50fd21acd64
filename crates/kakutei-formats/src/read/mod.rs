//! From bytes to records.
//!
//! `source` turns bytes into text, `detect` picks a [`Scanner`] from the first lines, the scanner
//! finds the records, and `collector` packs them into chunks. `notation` reads a puzzle's cells.

mod chunk;
mod collector;
mod detect;
mod error;
mod json;
mod limits;
mod notation;
mod options;
mod reader;
mod roles;
mod source;
mod table;
mod text;
mod xml;

pub use chunk::{Chunk, Record};
pub use error::{Fault, ReadError};
pub use notation::context::{faulty_text, parse_field};
pub use notation::parse_puzzle;
pub use options::{Format, ReadOptions, UnknownFormat};
pub use reader::Reader;

/// Finds the records of one format.
trait Scanner: Send {
    /// Reads a little, and waits for input only if what has arrived is not enough for that.
    /// Returns false at the end of the input, once every record is in `out`.
    fn advance(
        &mut self,
        input: &mut source::Input,
        out: &mut collector::Collector,
    ) -> Result<bool, error::Failure>;
}

/// The columns that an input's records carry.
#[derive(Clone, Debug, Default)]
struct Columns {
    names: Vec<String>,
    puzzle: Option<usize>,
    solution: Option<usize>,
}
