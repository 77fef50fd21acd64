//! Compression and binary formats, recognised by their first bytes.

use std::io::{self, BufRead, BufReader, Cursor, ErrorKind, Read};

use flate2::bufread::GzDecoder;

use crate::read::error::Cause;

/// Bytes read at once, and also the stretch from which an encoding is guessed.
const BLOCK: usize = 1 << 16;

const UNPACK: &str = "unpack it first, or use gzip or zstd";
const EXPORT: &str = "export the puzzles as CSV";
const TYPE: &str = "puzzles are read from text only";

/// Binary files that people mistake for input: their first bytes, their kind, and what to do.
const BINARIES: &[(&[u8], &str, &str)] = &[
    (b"PK\x03\x04", "a zip archive or a workbook", "unpack it, or export the sheet as CSV"),
    (b"\xD0\xCF\x11\xE0", "an old or encrypted Office document", "save it as .xlsx or CSV"),
    (b"\x28\xB5\x2F\xFD", "zstd", "unpack it first, or use gzip"),
    (b"PAR1", "Parquet", EXPORT),
    (b"ARROW1", "Arrow or Feather", "save it as Parquet, or pass the table to the Python package"),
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
    block: Box<[u8]>,
    /// How much of `block` is read and not yet consumed.
    filled: usize,
}

impl Unpacked {
    pub fn open(bytes: Box<dyn Read + Send>) -> Result<Self, Cause> {
        let mut this = Self::start(bytes, None)?;
        let head = Cursor::new(this.pending().to_vec());
        match this.pending() {
            [0x1F, 0x8B, ..] => {
                let first = GzDecoder::new(BufReader::with_capacity(BLOCK, head.chain(this.bytes)));
                this = Self::start(Box::new(GzipMembers(Some(first))), Some("gzip archive"))?;
            }
            // The second pattern is a skippable frame, with which pzstd starts.
            #[cfg(feature = "zstd")]
            [0x28, 0xB5, 0x2F, 0xFD, ..] | [0x50..=0x5F, 0x2A, 0x4D, 0x18, ..] => {
                let mut decoder = zstd::Decoder::new(head.chain(this.bytes))?;
                // The largest window that `zstd --long` writes, where memory can address it.
                decoder.window_log_max(31.min(usize::BITS - 2))?;
                this = Self::start(Box::new(decoder), Some("zstd archive"))?;
            }
            _ => {}
        }
        Ok(this)
    }

    /// Names a binary file that was not taken by a reader of its own.
    pub fn check_text(&self) -> Result<(), Cause> {
        let known = BINARIES.iter().find(|(magic, ..)| self.pending().starts_with(magic));
        known.map_or(Ok(()), |&(_, kind, advice)| Err(Cause::KnownBinary { kind, advice }))
    }

    pub fn is_compressed(&self) -> bool {
        self.archive.is_some()
    }

    /// Bytes that are not compressed, whatever they start with.
    pub fn plain(bytes: Box<dyn Read + Send>) -> Result<Self, Cause> {
        Self::start(bytes, None)
    }

    /// Reads enough bytes to tell their kind.
    fn start(bytes: Box<dyn Read + Send>, archive: Option<&'static str>) -> Result<Self, Cause> {
        let mut this = Self { bytes, archive, block: vec![0; BLOCK].into(), filled: 0 };
        // A short line of text is enough, since its writer may be waiting for an answer.
        let is_line = |bytes: &[u8]| bytes.is_ascii() && bytes.ends_with(b"\n");
        while this.filled < 8 && !is_line(this.pending()) && this.read_more()? {}
        Ok(this)
    }

    pub fn pending(&self) -> &[u8] {
        &self.block[..self.filled]
    }

    pub fn consume(&mut self, bytes: usize) {
        self.block.copy_within(bytes..self.filled, 0);
        self.filled -= bytes;
    }

    /// Reads what has arrived, waiting only if nothing has. Returns false at the end of the input, or
    /// if a whole block is pending.
    pub fn read_more(&mut self) -> Result<bool, Cause> {
        while self.filled < BLOCK {
            match self.bytes.read(&mut self.block[self.filled..]) {
                Ok(read) => {
                    self.filled += read;
                    return Ok(read > 0);
                }
                Err(error) if error.kind() == ErrorKind::Interrupted => {}
                Err(error) => {
                    return Err(match self.archive.filter(|_| error.raw_os_error().is_none()) {
                        Some(name) if error.kind() == ErrorKind::UnexpectedEof => {
                            Cause::CutOff(name)
                        }
                        Some(name) => Cause::Damaged(name, error.to_string()),
                        None => Cause::Io(error),
                    });
                }
            }
        }
        Ok(false)
    }
}

impl Read for Unpacked {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if self.filled == 0 {
            return self.bytes.read(buffer);
        }
        let read = self.pending().read(buffer)?;
        self.consume(read);
        Ok(read)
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
