//! One array's header, and its bytes row by row.

use std::fs::File;
use std::io::{self, Cursor, ErrorKind, Read, Seek, SeekFrom};
use std::ops::Range;

use kakutei_core::Size;
use npyz::{DType, NpyHeader, Order};

use super::KIND;
use super::column::{Column, columns, has_only_small_digits, is_text};
use crate::read::binary::decode;
use crate::read::error::Cause;
use crate::read::limits;

/// NumPy's own limit.
const LONGEST_HEADER: usize = 10_000;
/// The header's parser takes exponential time in the depth of brackets.
const DEEPEST_HEADER: usize = 5;

pub struct Array {
    pub rows: u64,
    pub shape: Vec<u64>,
    pub row_bytes: usize,
    pub columns: Vec<Column>,
    data: Box<dyn Read + Send>,
    /// The file, if the rows lie in it as they are, and where they start.
    file: Option<(File, u64)>,
}

impl Array {
    /// `size` is the number of bytes, if it is known.
    pub fn open(
        name: &str,
        mut data: Box<dyn Read + Send>,
        size: Option<u64>,
        mut file: Option<File>,
    ) -> Result<Self, Cause> {
        let (header, header_bytes) = read_header(&mut data)?;
        let shape = header.shape().to_owned();
        if header.uses_pickled_array() {
            let advice =
                "the array holds pickled objects, which are not read; save it with astype(str)";
            return Err(Cause::Unsupported(advice.into()));
        }
        let item = header.dtype().num_bytes().ok_or(Cause::TooLong("row"))?;
        let bytes = shape.iter().try_fold(item as u64, |bytes, &length| bytes.checked_mul(length));
        let bytes = bytes
            .filter(|&bytes| size.is_none_or(|size| bytes <= size.saturating_sub(header_bytes)));
        let bytes = bytes.ok_or(Cause::CutOff(KIND))?;
        let is_by_columns = header.order() == Order::Fortran && shape.len() > 1;
        let mut is_one_grid = is_one_grid(&shape, &header.dtype());
        if is_by_columns || is_one_grid {
            let mut whole = read_whole(&mut data, bytes)?;
            // Sixteen rows of 16 with no digit above 4 are sixteen small boards.
            is_one_grid &= shape != [16, 16] || !has_only_small_digits(&header.dtype(), &whole);
            if is_by_columns {
                whole = by_rows(&whole, &shape, item);
            }
            (data, file) = (Box::new(Cursor::new(whole)), None);
        }
        let (rows, inner) = shape
            .split_first()
            .filter(|_| !is_one_grid)
            .map_or((1, &shape[..]), |(&rows, inner)| (rows, inner));
        let row_bytes =
            inner.iter().fold(item as u64, |bytes, &length| bytes.saturating_mul(length));
        let row_bytes = match row_bytes.try_into() {
            Ok(bytes @ 1..=limits::TEXT) => bytes,
            Ok(0) => return Err(Cause::Unsupported("the array's rows are empty".into())),
            _ => return Err(Cause::TooLong("row")),
        };
        let columns = columns(name, header.dtype(), inner)?;
        Ok(Self { rows, shape, row_bytes, columns, data, file: file.zip(Some(header_bytes)) })
    }

    pub fn read(&mut self, rows: u64) -> Result<Vec<u8>, Cause> {
        read_whole(&mut self.data, rows * self.row_bytes as u64)
    }

    /// Passes over some rows, which are the next.
    pub fn skip(&mut self, rows: Range<u64>) -> Result<(), Cause> {
        let [start, end] = [rows.start, rows.end].map(|row| row * self.row_bytes as u64);
        if let Some((file, first)) = &mut self.file {
            file.seek(SeekFrom::Start(*first + end))?;
            self.data = Box::new(file.try_clone()?);
        } else {
            io::copy(&mut self.data.by_ref().take(end - start), &mut io::sink())
                .map_err(read_fault)?;
        }
        Ok(())
    }

    /// Reads past the last row, which is when an archive tests its checksum.
    pub fn finish(&mut self) -> Result<(), Cause> {
        self.data.read(&mut [0]).map(drop).map_err(read_fault)
    }

    pub fn may_hold_puzzles(&self) -> bool {
        self.columns
            .iter()
            .any(|column| Size::with_cells(column.count).is_some() || is_text(&column.kind))
    }
}

fn read_header(data: &mut dyn Read) -> Result<(NpyHeader, u64), Cause> {
    let mut header = read_whole(data, 12)?;
    let end = match header[6] {
        1 => 10 + usize::from(u16::from_le_bytes([header[8], header[9]])),
        _ => (u32::from_le_bytes([header[8], header[9], header[10], header[11]]) as usize)
            .saturating_add(12),
    };
    let impossible = || Cause::Damaged(KIND, "its header is not one that NumPy writes".into());
    let rest =
        end.checked_sub(header.len()).filter(|_| end <= LONGEST_HEADER).ok_or_else(impossible)?;
    header.extend(read_whole(data, rest as u64)?);
    let depths = header[10..].iter().scan(0_usize, |depth, byte| {
        *depth = (*depth + usize::from(b"([{".contains(byte)))
            .saturating_sub(b")]}".contains(byte).into());
        Some(*depth)
    });
    if depths.max() > Some(DEEPEST_HEADER) {
        return Err(impossible());
    }
    Ok((decode(KIND, || NpyHeader::from_reader(&header[..]))?, end as u64))
}

fn read_whole(data: &mut dyn Read, bytes: u64) -> Result<Vec<u8>, Cause> {
    if bytes > limits::UNPACKED {
        return Err(Cause::TooLargeUnpacked("array in Fortran order"));
    }
    let mut whole = vec![0; bytes as usize];
    data.read_exact(&mut whole).map_err(read_fault)?;
    Ok(whole)
}

fn read_fault(error: io::Error) -> Cause {
    match error.kind() {
        ErrorKind::UnexpectedEof => Cause::CutOff(KIND),
        _ if error.raw_os_error().is_some() => Cause::Io(error),
        _ => Cause::Damaged(KIND, error.to_string()),
    }
}

fn is_one_grid(shape: &[u64], dtype: &DType) -> bool {
    let is_cell = matches!(dtype, DType::Plain(kind) if !is_text(kind) || kind.size_field() == 1);
    let is_side = |side: u64| side.try_into().is_ok_and(|side| Size::with_side(side).is_some());
    is_cell
        && match *shape {
            [cells] => is_side(cells.isqrt()) && cells.isqrt().pow(2) == cells,
            [rows, columns] => rows == columns && is_side(rows),
            _ => false,
        }
}

/// Turns Fortran's order, in which the first index runs fastest, into C's.
fn by_rows(values: &[u8], shape: &[u64], item: usize) -> Vec<u8> {
    let (mut turned, mut index) = (Vec::with_capacity(values.len()), vec![0; shape.len()]);
    while turned.len() < values.len() {
        let place =
            index.iter().zip(shape).rev().fold(0, |place, (at, length)| place * length + at);
        turned.extend_from_slice(&values[place as usize * item..][..item]);
        for (at, length) in index.iter_mut().zip(shape).rev() {
            *at = (*at + 1) % length;
            if *at > 0 {
                break;
            }
        }
    }
    turned
}
