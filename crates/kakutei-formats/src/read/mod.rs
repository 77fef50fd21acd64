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
mod scanner;
mod source;
mod table;
mod text;
mod tree;

pub use chunk::{Chunk, Record};
pub use error::{Fault, ReadError};
pub use options::{Encoding, Format, ReadOptions, UnknownEncoding, UnknownFormat};
pub use parse::{faulty_text, parse_field, parse_puzzle};
pub use reader::Reader;
