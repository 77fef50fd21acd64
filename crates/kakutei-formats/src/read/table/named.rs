//! Small tables that hold no puzzles, and are known by the names in their header.

use std::fs::File;
use std::path::Path;

use super::row::Fields;
use super::split::Splitter;
use crate::read::error::{Cause, Failure};
use crate::read::source::{Input, Unpacked};
use crate::read::{ReadError, limits};

/// A row's line, and its fields up to the last that holds anything.
pub type NumberedRow = (u64, Vec<String>);

/// The header, which is the early row with the most known names, and the rows below it. Separator and
/// encoding are recognised, and titles, comments and empty rows passed over. Empty if there is no header.
#[doc(hidden)]
pub fn read_named_table(
    path: &Path,
    is_known: fn(&str) -> bool,
) -> Result<Vec<NumberedRow>, ReadError> {
    read(path, is_known).map_err(|failure| failure.in_input(&path.display().to_string()))
}

fn read(path: &Path, is_known: fn(&str) -> bool) -> Result<Vec<NumberedRow>, Failure> {
    let file = File::open(path).map_err(Cause::Io)?;
    let mut input = Input::open(Unpacked::open(Box::new(file))?, None)?;
    let (mut best, mut most) = (None, (0, 0));
    for delimiter in [b',', b';', b'\t', b'|'] {
        for (place, (_, names)) in
            rows(&mut input, delimiter, limits::SAMPLE_RECORDS)?.iter().enumerate()
        {
            let rank = (names.iter().filter(|name| is_known(name)).count(), names.len());
            if rank.0 > 0 && rank > most {
                (best, most) = (Some((delimiter, place)), rank);
            }
        }
    }
    let Some((delimiter, header)) = best else { return Ok(Vec::new()) };
    Ok(rows(&mut input, delimiter, usize::MAX)?.split_off(header))
}

fn rows(input: &mut Input, delimiter: u8, most: usize) -> Result<Vec<NumberedRow>, Failure> {
    let (mut splitter, mut rows, mut start) =
        (Splitter::new(delimiter), Vec::<NumberedRow>::new(), 0);
    let mut row = Fields { line: 1, ..Fields::default() };
    while rows.len() < most
        && let Some((next, lines)) = splitter.read(input, start, &mut row)?
    {
        if next > limits::OPEN_JSON {
            let cause =
                format!("the table is too long; the limit is {} MiB", limits::OPEN_JSON >> 20);
            return Err(Cause::Unsupported(cause).at(row.line));
        }
        if !row.is_no_record(rows.last().map_or(0, |(_, fields)| fields.len())) {
            rows.push((
                row.line,
                row.iter().take(row.used_width()).map(|it| it.trim().to_owned()).collect(),
            ));
        }
        (start, row.line) = (next, row.line + lines);
    }
    Ok(rows)
}
