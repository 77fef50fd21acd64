//! Compression and binary formats, recognised by their first bytes.

use std::io::{self, BufRead, BufReader, Cursor, ErrorKind, Read};

use flate2::bufread::GzDecoder;

use crate::read::error::Cause;

const UNPACK: &str = "unpack it first, or use gzip or zstd";
const EXPORT: &str = "export the puzzles as CSV";
const TYPE: &str = "puzzles are read from text only";

/// Binary files that people mistake for input: their first bytes, their kind, and what to do.
const BINARIES: &[(&[u8], &str, &str)] = &[
    (b"PK\x03\x04", "a zip archive or a workbook", "unpack it, or export the sheet as CSV"),
    (b"\xD0\xCF\x11\xE0", "an Office document", EXPORT),
    (b"PAR1", "Parquet", EXPORT),
    (b"SQLite f", "an SQLite database", EXPORT),
    (b"\x93NUMPY", "a NumPy array", EXPORT),
    (b"BZh91AY", "bzip2", UNPACK),
    (b"\xFD7zXZ", "xz", UNPACK),
    (b"7z\xBC\xAF", "7-Zip", UNPACK),
    (b"%PDF-", "PDF", TYPE),
    (b"\x89PNG", "a PNG image", TYPE),
    (b"\xFF\xD8\xFF", "a JPEG image", TYPE),
    (b"\xFF\xFE\0\0", "UTF-32", "save it as UTF-8"),
    (b"\0\0\xFE\xFF", "UTF-32", "save it as UTF-8"),
];

/// An input's bytes, decompressed.
pub struct Unpacked {
    bytes: Box<dyn Read + Send>,
    archive: Option<&'static str>,
}

impl Unpacked {
    /// Returns the stream and its first few bytes, which it has already consumed.
    pub fn open(bytes: Box<dyn Read + Send>) -> Result<(Self, Vec<u8>), Cause> {
        let mut this = Self { bytes, archive: None };
        let mut head = this.head()?;
        let gzip = head.starts_with(b"\x1F\x8B");
        // The second pattern is a skippable frame, with which pzstd starts.
        let zstd =
            matches!(head[..], [0x28, 0xB5, 0x2F, 0xFD, ..] | [0x50..=0x5F, 0x2A, 0x4D, 0x18, ..]);
        if gzip || zstd {
            let packed = Cursor::new(head).chain(this.bytes);
            this = if gzip {
                let first = GzDecoder::new(BufReader::with_capacity(32 << 10, packed));
                Self { bytes: Box::new(GzipMembers(Some(first))), archive: Some("gzip") }
            } else {
                let mut decoder = zstd::Decoder::new(packed)?;
                // The largest window that `zstd --long` writes, where memory can address it.
                decoder.window_log_max(31.min(usize::BITS - 2))?;
                Self { bytes: Box::new(decoder), archive: Some("zstd") }
            };
            head = this.head()?;
        }
        match BINARIES.iter().find(|(magic, ..)| head.starts_with(magic)) {
            Some(&(_, kind, advice)) => Err(Cause::KnownBinary { kind, advice }),
            None => Ok((this, head)),
        }
    }

    /// Reads what has arrived, waiting only if nothing has. Zero is the end.
    pub fn read(&mut self, buffer: &mut [u8]) -> Result<usize, Cause> {
        loop {
            match self.bytes.read(buffer) {
                Err(error) if error.kind() == ErrorKind::Interrupted => {}
                result => return result.map_err(|error| self.explain(error)),
            }
        }
    }

    fn head(&mut self) -> Result<Vec<u8>, Cause> {
        let mut head = Vec::new();
        self.bytes.by_ref().take(8).read_to_end(&mut head).map_err(|error| self.explain(error))?;
        Ok(head)
    }

    fn explain(&self, error: io::Error) -> Cause {
        match self.archive.filter(|_| error.raw_os_error().is_none()) {
            Some(archive) if error.kind() == ErrorKind::UnexpectedEof => Cause::CutOff(archive),
            Some(archive) => Cause::Damaged(archive, error),
            None => Cause::Io(error),
        }
    }
}

/// The members of a gzip file, which tapes and block devices pad with zeros.
struct GzipMembers<R>(Option<GzDecoder<R>>);

impl<R: BufRead> Read for GzipMembers<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        while let Some(member) = &mut self.0 {
            if let read @ 1.. = member.read(buffer)? {
                return Ok(read);
            }
            let rest = member.get_mut().fill_buf()?;
            match rest.iter().take_while(|&&byte| byte == 0).count() {
                _ if rest.is_empty() => break,
                0 => self.0 = self.0.take().map(|member| GzDecoder::new(member.into_inner())),
                zeros => member.get_mut().consume(zeros),
            }
        }
        Ok(0)
    }
}
