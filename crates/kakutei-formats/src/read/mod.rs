//! From bytes to records.

mod chunk;
mod error;
mod options;
mod reader;

pub use chunk::{Chunk, Record, parse_puzzle};
pub use error::{Fault, ReadError};
pub use options::{Format, ReadOptions, UnknownFormat};
pub use reader::Reader;
