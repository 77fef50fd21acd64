//! From JavaScript's values, or the bytes of a file, to an input.

use std::io::{self, Cursor, Read};

use kakutei::formats::objects::grid_text;
use kakutei::formats::{Boxes, faulty_text, parse_field};
use kakutei::internal::{Source, Unreadable};
use kakutei::{Error, Input, ReadOptions, Reader};
use serde_json::value::RawValue;

use crate::call::{Deadline, Failure};

/// A file's rows are all held in memory, of which a module has 4 GiB at most.
const MOST_RECORDS: u64 = 1_000_000;
const MOST_TEXT: usize = 256 << 20;

/// The items of a JSON array.
pub fn values(array: &str) -> Result<Vec<&RawValue>, Failure> {
    serde_json::from_str(array).map_err(Failure::message)
}

/// A record for each item of a JSON array.
pub fn of_values(array: &str, boxes: Boxes) -> Result<Input, Failure> {
    let texts = Vec::from_iter(values(array)?.into_iter().map(|value| grid_text(value.get())));
    let among_nines = texts.iter().flatten().any(|text| text.len() == 81);
    let puzzles = texts.into_iter().map(|text| {
        let text = text.map_err(|fault| Unreadable::new(None, fault))?;
        let read = parse_field(&text, among_nines).map(|grid| boxes.orient(grid));
        read.map_err(|fault| Unreadable::new(Some(&faulty_text(&text)), fault))
    });
    Ok(Input::from_items(Source { boxes, ..Source::default() }, puzzles))
}

/// A file that has been read as far as it can be.
pub struct File {
    pub input: Input,
    pub records: u32,
    pub notes: Vec<String>,
    /// Why there are no more records, if that is not the file's end.
    pub error: Option<Error>,
}

pub fn of_file(
    name: &str,
    bytes: Vec<u8>,
    options: &ReadOptions,
    deadline: Deadline,
) -> Result<File, Failure> {
    let reader = Reader::new(name, Timed(Cursor::new(bytes), deadline), options);
    let mut whole = Input::from(reader.map_err(Error::from)?);
    let (mut chunks, mut records, mut text, mut error) = (Vec::new(), 0, 0, None);
    for chunk in whole.chunks().map_while(|read| read.map_err(|it| error = Some(it)).ok()) {
        let texts = chunk.iter().flat_map(|it| it.fields().chain([chunk.records.text(it.index)]));
        (records, text) = (chunk.end(), text + texts.map(|it| it.len() + 8).sum::<usize>());
        if records > MOST_RECORDS || text > MOST_TEXT {
            return Err(Failure::message(format_args!(
                "{name}: too large; the limits are {MOST_RECORDS} puzzles and {} MiB of text",
                MOST_TEXT >> 20
            )));
        }
        chunks.push((chunk.source_index, chunk.records));
    }
    let input = Input::from_records(whole.sources().into(), chunks.into_iter());
    Ok(File { input, records: records as u32, notes: whole.notes().into(), error })
}

/// Bytes that end at a deadline: a small archive can unpack to gigabytes without a record.
struct Timed<R>(R, Deadline);

impl<R: Read> Read for Timed<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        match self.1.has_passed() {
            true => Err(io::Error::other("the call's time limit was reached")),
            false => self.0.read(buffer),
        }
    }
}
