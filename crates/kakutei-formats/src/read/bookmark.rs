//! Places from which a file can be read on, so that several processes can share it.

use std::fs::File;
use std::io::{Seek, SeekFrom};
use std::path::Path;

use super::error::{Cause, Failure};
use super::source::{Input, Unpacked};
use super::{ReadError, ReadOptions, Reader};

/// The place of a record in its file, and what a reader knows on getting there.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[doc(hidden)]
pub struct Bookmark {
    /// The number of records before it.
    pub record: u64,
    pub byte: u64,
    pub line: u64,
    /// Whether the file is known to be UTF-8, to hold 9x9 puzzles, and to alternate with solutions.
    pub known: [bool; 3],
}

#[doc(hidden)]
impl Reader {
    /// Counts the records, and leaves a bookmark about every `stride` of them where the format allows:
    /// plain lists and tables of text, Parquet and NumPy.
    pub fn survey(&mut self, stride: u64) -> Result<(u64, Vec<Bookmark>), ReadError> {
        const MOST: u64 = 1 << 16;
        if let Some(count) = self.scanner.count() {
            let records = (0..count).step_by(stride.max(count / MOST).max(1) as usize);
            let bookmarks =
                records.skip(1).map(|record| Bookmark { record, ..Bookmark::default() });
            return Ok((count, bookmarks.collect()));
        }
        let (mut bookmarks, mut latest) = (Vec::new(), None::<Bookmark>);
        while self.next().transpose()?.is_some() {
            // Where solutions follow their puzzles, chunks end between the two.
            if self.bookmark().is_none() && self.end.is_none() {
                self.advance();
            }
            // The last place up to each multiple of the stride is the nearest to it.
            let Some(here) = self.bookmark() else { continue };
            let passes =
                |last: &Bookmark| last.record.div_ceil(stride) < here.record.div_ceil(stride);
            bookmarks.extend(latest.replace(here).filter(passes));
        }
        Ok((self.collector.total(), bookmarks))
    }

    fn bookmark(&self) -> Option<Bookmark> {
        let (byte, is_utf8) = self.input.offset()?;
        (self.format != super::Format::Excel && self.scanner.is_between_records(&self.input)).then(
            || Bookmark {
                record: self.collector.total(),
                byte,
                line: self.input.line(),
                known: [is_utf8, self.collector.has_nine, self.collector.next_alternates()],
            },
        )
    }

    /// Opens a file at a place that a [`survey`](Self::survey) with the same options gave.
    pub fn open_at(path: &Path, options: &ReadOptions, at: Bookmark) -> Result<Self, ReadError> {
        let mut reader = Self::open(path, options)?;
        reader.go_to(path, at).map_err(|failure| failure.in_input(&reader.name))?;
        Ok(reader)
    }

    fn go_to(&mut self, path: &Path, at: Bookmark) -> Result<(), Failure> {
        let [is_utf8, has_nine, alternates] = at.known;
        self.collector.resume(at.record, alternates);
        self.collector.has_nine |= has_nine;
        if self.scanner.count().is_some() {
            return self.scanner.start_at(at.record);
        }
        let mut file = File::open(path).map_err(Cause::Io)?;
        file.seek(SeekFrom::Start(at.byte)).map_err(Cause::Io)?;
        self.input = Input::resume(Unpacked::plain(Box::new(file))?, is_utf8, at.line);
        Ok(())
    }
}
