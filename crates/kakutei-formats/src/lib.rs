//! Reads Sudoku collections in the forms people keep them.
//!
//! A [`Reader`] recognises compression, encoding and format from the content, and cuts the input
//! into [`Chunk`]s that other threads can parse. A broken puzzle is still a [`Record`], holding a
//! [`Fault`]; only a failure of the whole input is a [`ReadError`]. The default features `parquet`,
//! `numpy`, `excel` and `zstd` each add a format, and `png` writes pictures.
//!
//! ```
//! use kakutei_formats::{ReadOptions, Reader};
//!
//! let text = "# two small ones\n1....2....3....4\n1....2....3..l.4\n";
//! let mut results = Vec::new();
//! for chunk in Reader::new("small.txt", text.as_bytes(), &ReadOptions::default())? {
//!     results.extend(chunk?.records().map(|record| (record.line(), record.puzzle().is_ok())));
//! }
//! assert_eq!(results, [(2, true), (3, false)]);
//! # Ok::<(), kakutei_formats::ReadError>(())
//! ```

mod boxes;
mod read;
pub mod write;

pub use boxes::{Boxes, UnknownBoxes};
#[cfg(feature = "arrow")]
#[doc(hidden)]
pub use read::arrow;
#[doc(hidden)]
pub use read::{Bookmark, objects, read_named_table};
pub use read::{
    Chunk, Encoding, Fault, Format, ReadError, ReadOptions, Reader, Record, UnknownEncoding,
    UnknownFormat, faulty_text, parse_field, parse_puzzle,
};
