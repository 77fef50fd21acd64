//! Workbooks. Each sheet becomes the CSV that Excel would save, and is then read as any text is.

use std::fs::File;
use std::io::{self, BufReader, Cursor, Read};
use std::sync::Arc;

use calamine::{DataRef, ExcelDateTime, Reader as _, SheetType, Xlsx};
use kakutei_core::{Nine, Shape};
use zip::ZipArchive;

use super::decode;
use crate::read::error::{Cause, Failure};
use crate::read::source::count_lines;
use crate::read::{Format, ReadError, ReadOptions, Reader, limits};
use crate::write::csv_field;

const KIND: &str = "workbook";

pub fn open(
    name: &str,
    archive: ZipArchive<File>,
    options: &ReadOptions,
) -> Result<Reader, ReadError> {
    let sheets = sheets(archive).map_err(|cause| Failure::from(cause).in_input(name))?;
    let format = options.format.filter(|format| !format.is_binary());
    let options = &options.clone().with_format(format).with_encoding(None);
    // Beside sheets of puzzles, one of notes or sums is not taken for a list of broken ones.
    let (mut chosen, mut others): (Vec<_>, Vec<_>) = sheets.iter().partition(|sheet| {
        let first = sheet.reader(name, options).map(|mut reader| reader.next());
        match first.and_then(Option::transpose) {
            Ok(chunk) => chunk.is_some_and(|chunk| chunk.records().any(|it| it.puzzle().is_ok())),
            Err(error) => !error.found_no_puzzles() && !error.lacks_column(),
        }
    });
    let empty = Sheet::default();
    if chosen.is_empty() {
        chosen.push(if others.is_empty() { &empty } else { others.remove(0) });
    }
    let tables = chosen.iter().map(|sheet| (sheet.name.clone(), sheet.reader(name, options)));
    super::zip::gather(
        name,
        tables.collect(),
        others.iter().map(|sheet| sheet.name.clone()).collect(),
    )
}

#[derive(Default)]
struct Sheet {
    name: String,
    csv: Arc<[u8]>,
    /// The lines that carry on a cell with line breaks.
    continued_lines: Vec<u64>,
}

/// The row and the column from 0, and the text.
type Cell = ((u32, u32), String);

/// The sheets that hold anything.
fn sheets(mut archive: ZipArchive<File>) -> Result<Vec<Sheet>, Cause> {
    let mut room = limits::UNPACKED;
    if archive.decompressed_size().is_some_and(|size| size > room.into()) {
        return Err(Cause::TooLargeUnpacked(KIND));
    }
    // The sizes that an archive states may be false. This also tests its checksums.
    for index in 0..archive.len() {
        let unpack = || io::copy(&mut archive.by_index(index)?.take(room + 1), &mut io::sink());
        let size = decode(KIND, unpack)?;
        spend(&mut room, size)?;
    }
    let mut book = decode(KIND, || Xlsx::new(BufReader::new(archive.into_inner())))?;
    let (mut sheets, mut room) = (Vec::new(), limits::UNPACKED);
    for sheet in
        book.sheets_metadata().to_owned().into_iter().filter(|it| it.typ == SheetType::WorkSheet)
    {
        let mut reader = decode(KIND, || book.worksheet_cells_reader(&sheet.name))?;
        let mut cells = Vec::new();
        while let Some(cell) = decode(KIND, || reader.next_cell())? {
            let text = text_of(cell.get_value());
            spend(&mut room, text.len() as u64)?;
            cells.extend((!text.is_empty()).then(|| (cell.get_position(), text)));
        }
        sheets.extend(Sheet::new(sheet.name, cells, &mut room)?);
    }
    Ok(sheets)
}

fn spend(room: &mut u64, bytes: u64) -> Result<(), Cause> {
    *room = room.checked_sub(bytes).ok_or(Cause::TooLargeUnpacked(KIND))?;
    Ok(())
}

impl Sheet {
    fn new(name: String, mut cells: Vec<Cell>, room: &mut u64) -> Result<Option<Self>, Cause> {
        cells.sort_by_key(|&(position, _)| position);
        cells.dedup_by_key(|&mut (position, _)| position);
        let Some([(top, left), (bottom, right)]) = extent(&cells) else { return Ok(None) };
        spend(room, (u64::from(bottom) + 1).saturating_mul(u64::from(right - left) + 1))?;
        let (mut csv, mut continued_lines) = (vec![b'\n'; top as usize], Vec::new());
        let mut cells = cells.into_iter().peekable();
        for row in top..=bottom {
            for column in left..=right {
                if let Some((_, text)) = cells.next_if(|&(position, _)| position == (row, column)) {
                    csv_field(&mut csv, &text, false);
                    let next_line = u64::from(row) + 2 + continued_lines.len() as u64;
                    continued_lines.extend(next_line..next_line + count_lines(&text));
                }
                csv.push(if column < right { b',' } else { b'\n' });
            }
        }
        Ok(Some(Self { name, csv: csv.into(), continued_lines }))
    }

    fn reader(&self, file: &str, options: &ReadOptions) -> Result<Reader, ReadError> {
        // The mark settles the encoding, and keeps the first cell from passing for a file's signature.
        let text = "\u{FEFF}".as_bytes().chain(Cursor::new(Arc::clone(&self.csv)));
        let mut reader = Reader::new(file, text, options)?;
        (reader.format, reader.continued_lines) = (Format::Excel, self.continued_lines.clone());
        Ok(reader)
    }
}

/// The first and the last cell in use. A grid in `A1:I9` keeps the rows and columns that are blank.
fn extent(cells: &[Cell]) -> Option<[(u32, u32); 2]> {
    let columns = cells.iter().map(|((_, column), _)| *column);
    let first = (cells.first()?.0.0, columns.clone().min()?);
    let last = (cells.last()?.0.0, columns.max()?);
    let end = Nine::SIDE as u32 - 1;
    let is_grid = last.0.max(last.1) <= end
        && (last.0 - first.0).min(last.1 - first.1) >= 6
        && cells.iter().all(|(_, text)| text.len() == 1);
    Some(if is_grid { [(0, 0), (end, end)] } else { [first, last] })
}

fn text_of(value: &DataRef<'_>) -> String {
    match value {
        DataRef::Empty => String::new(),
        DataRef::Int(number) => number.to_string(),
        // Excel keeps 15 digits, so a longer number is shown as one that has lost some.
        DataRef::Float(number) if number.abs() >= 1e15 => {
            format!("{number:.5E}").replace('E', "E+")
        }
        DataRef::Float(number) => number.to_string(),
        DataRef::Bool(truth) => truth.to_string().to_uppercase(),
        DataRef::SharedString(text) => (*text).to_owned(),
        DataRef::String(text) | DataRef::DateTimeIso(text) | DataRef::DurationIso(text) => {
            text.clone()
        }
        DataRef::DateTime(time) => date_and_time(time),
        DataRef::Error(error) => error.to_string(),
    }
}

fn date_and_time(time: &ExcelDateTime) -> String {
    const LAST_DAY: f64 = 2_958_466.0;
    let days = time.as_f64();
    if !(0.0..LAST_DAY).contains(&days) {
        return days.to_string();
    }
    if time.is_duration() || days < 1.0 {
        let seconds = (days * 86_400.0).round() as u64;
        return format!("{:02}:{:02}:{:02}", seconds / 3600, seconds / 60 % 60, seconds % 60);
    }
    match time.to_ymd_hms_milli() {
        (year, month, day, 0, 0, 0, _) => format!("{year}-{month:02}-{day:02}"),
        (year, month, day, hour, minute, second, _) => {
            format!("{year}-{month:02}-{day:02} {hour:02}:{minute:02}:{second:02}")
        }
    }
}
