//! The zip archives that hold tables: workbooks, and NumPy's `.npz`.

use std::fs::File;

use zip::ZipArchive;

use super::{check_expansion, decode};
use crate::read::error::{Cause, Failure};
use crate::read::{ReadError, ReadOptions, Reader};

const KIND: &str = "zip archive or workbook";

pub fn open(name: &str, file: File, options: &ReadOptions) -> Result<Reader, ReadError> {
    let named = |cause: Cause| Failure::from(cause).in_input(name);
    let packed = file.metadata().map_err(|error| named(error.into()))?.len();
    let archive = decode(KIND, || ZipArchive::new(file)).map_err(named)?;
    let unpacked =
        archive.decompressed_size().map_or(0, |size| size.try_into().unwrap_or(u64::MAX));
    check_expansion(KIND, packed, unpacked).map_err(named)?;
    let has = |end: &str| archive.file_names().flatten().any(|name| name.ends_with(end));
    #[cfg(feature = "excel")]
    if has("workbook.xml") {
        return super::excel::open(name, archive, options);
    }
    #[cfg(feature = "numpy")]
    if has(".npy") {
        return super::numpy::npz::open(name, archive, options);
    }
    let (kind, advice) =
        ("a zip archive", "unpack it; or if it is a workbook, save it as .xlsx or CSV");
    Err(named(Cause::KnownBinary { kind, advice }))
}

/// The reader of the first of a file's tables that holds puzzles, with those of the others.
/// `passed_over` names the parts that are known to hold none.
pub fn gather(
    name: &str,
    tables: Vec<(String, Result<Reader, ReadError>)>,
    mut passed_over: Vec<String>,
) -> Result<Reader, ReadError> {
    let (mut readers, mut first_error) = (Vec::new(), None);
    for (table, reader) in tables {
        match reader {
            Ok(reader) => readers.push((table, reader)),
            Err(error) if error.found_no_puzzles() || error.lacks_column() => {
                passed_over.push(table);
                first_error.get_or_insert(error);
            }
            Err(error) => return Err(error),
        }
    }
    if readers.len() > 1 {
        readers.iter_mut().for_each(|(table, reader)| reader.name = format!("{name}[{table}]"));
    }
    let mut readers = readers.into_iter().map(|(_, reader)| reader);
    let nothing = || Failure::from(Cause::NoPuzzle).in_input(name);
    let mut first = readers.next().ok_or_else(|| first_error.unwrap_or_else(nothing))?;
    (first.other_tables, first.collector.notes.tables) = (readers.collect(), passed_over);
    Ok(first)
}
