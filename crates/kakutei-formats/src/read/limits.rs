//! What keeps memory bounded on any input. docs/formats.md states these to users.

/// Bytes in one line, quoted field, JSON string or XML tag.
pub const TEXT: usize = 1 << 20;
/// Fields in one row: as many as a spreadsheet has.
pub const COLUMNS: usize = 16_384;
/// Levels of JSON or XML.
pub const DEPTH: usize = 64;
/// Bytes that the values of the open JSON objects or XML elements may hold between them.
pub const OPEN_JSON: usize = 4 << 20;
/// Bytes of a JSON object that is kept whole, such as a stored walkthrough.
pub const WHOLE_OBJECT: usize = 64 << 20;
/// Puzzles from which the format and the columns are recognised.
pub const SAMPLE_RECORDS: usize = 32;
/// Bytes searched for those puzzles.
pub const SAMPLE_BYTES: usize = 256 << 10;
/// Bytes of what is held whole: a workbook, or a NumPy array that is stored by columns.
pub const UNPACKED: u64 = 512 << 20;
/// How many times its size a compressed part of a file may unpack to, once it is past `UNPACKED / 8`.
pub const EXPANSION: u64 = 500;
