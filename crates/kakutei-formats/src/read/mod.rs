//! From bytes to records.
//!
//! `source` turns bytes into text, `detect` picks a scanner from the first lines, the scanner
//! finds the records, and `collector` packs them into chunks. `notation` reads a puzzle's cells.

mod chunk;
mod collector;
mod detect;
mod error;
mod json;
mod limits;
mod notation;
mod options;
mod parse;
mod reader;
mod roles;
mod scanner;
mod source;
mod table;
mod text;
mod xml;

pub use chunk::{Chunk, Record};
pub use error::{Fault, ReadError};
pub use options::{Encoding, Format, ReadOptions, UnknownEncoding, UnknownFormat};
pub use parse::{faulty_text, parse_field, parse_puzzle};
pub use reader::Reader;
