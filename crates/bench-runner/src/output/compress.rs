//! gzip and zstd output that can be resumed.
//!
//! The text is cut into blocks of a fixed size, each compressed as a member or frame of its own.
//! The bytes therefore depend on the text alone, however it arrives and wherever a run was killed.

use std::io::{self, BufRead, BufReader, Write};
use std::path::Path;

use flate2::bufread::MultiGzDecoder;
use flate2::write::GzEncoder;

const BLOCK_BYTES: usize = 1 << 20;
/// Puzzles are close to random digits: higher levels take several times as long for a few percent.
const LEVEL: u8 = 3;

/// A compression format.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Codec {
    Gzip,
    Zstd,
}

impl Codec {
    /// The format that a file name asks for.
    pub fn of(path: &Path) -> Option<Self> {
        match path.extension()?.to_ascii_lowercase().to_str()? {
            "gz" | "gzip" => Some(Self::Gzip),
            "zst" | "zstd" => Some(Self::Zstd),
            _ => None,
        }
    }

    fn compress(self, block: &[u8]) -> io::Result<Vec<u8>> {
        match self {
            Self::Gzip => {
                let mut encoder =
                    GzEncoder::new(Vec::new(), flate2::Compression::new(LEVEL.into()));
                encoder.write_all(block)?;
                encoder.finish()
            }
            Self::Zstd => {
                let mut compressor = zstd::bulk::Compressor::new(LEVEL.into())?;
                compressor.include_checksum(true)?;
                compressor.compress(block)
            }
        }
    }
}

/// The text of an earlier output, whether it was compressed or not.
pub fn decompressed<'a>(mut bytes: impl BufRead + 'a) -> io::Result<Box<dyn BufRead + 'a>> {
    Ok(match bytes.fill_buf()? {
        [0x1F, 0x8B, ..] => Box::new(BufReader::new(MultiGzDecoder::new(bytes))),
        [0x28, 0xB5, 0x2F, 0xFD, ..] => {
            Box::new(BufReader::new(zstd::Decoder::with_buffer(bytes)?))
        }
        _ => Box::new(bytes),
    })
}

/// Gathers text into blocks.
pub struct Compressor {
    codec: Codec,
    pending: Vec<u8>,
}

impl Compressor {
    /// Starts with the text that an earlier run had [`pending`](Self::pending).
    pub fn new(codec: Codec, pending: Vec<u8>) -> Self {
        Self { codec, pending }
    }

    /// The text of the last block, which is not yet written.
    pub fn pending(&self) -> &[u8] {
        &self.pending
    }

    pub fn write(&mut self, mut text: &[u8], out: &mut dyn Write) -> io::Result<()> {
        // A full block waits for more text, so that the last block is empty only if it is the first.
        while self.pending.len() + text.len() > BLOCK_BYTES {
            let (fits, rest) = text.split_at(BLOCK_BYTES.saturating_sub(self.pending.len()));
            self.pending.extend_from_slice(fits);
            self.write_block(out)?;
            text = rest;
        }
        self.pending.extend_from_slice(text);
        Ok(())
    }

    /// Writes what is pending as a block; at the end of the text this completes the archive.
    pub fn write_block(&mut self, out: &mut dyn Write) -> io::Result<()> {
        out.write_all(&self.codec.compress(&self.pending)?)?;
        self.pending.clear();
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use std::io::Read;

    use super::*;

    fn compress(codec: Codec, text: &[u8], step: usize) -> Vec<u8> {
        let (mut compressor, mut out) = (Compressor::new(codec, Vec::new()), Vec::new());
        text.chunks(step).for_each(|part| compressor.write(part, &mut out).unwrap());
        compressor.write_block(&mut out).unwrap();
        out
    }

    #[test]
    fn the_bytes_do_not_depend_on_how_the_text_arrives() {
        for length in [0, BLOCK_BYTES, 2 * BLOCK_BYTES + 5] {
            let text: Vec<u8> = (0..length).map(|index| (index / 4093) as u8).collect();
            let gzip = compress(Codec::Gzip, &text, 70_001);
            let zstd = compress(Codec::Zstd, &text, 70_001);
            assert!(gzip == compress(Codec::Gzip, &text, usize::MAX));
            assert!(zstd == compress(Codec::Zstd, &text, usize::MAX));

            assert!(gzip != zstd && gzip != text && zstd != text);
            for stored in [&gzip, &zstd, &text] {
                let mut restored = Vec::new();
                decompressed(&stored[..]).unwrap().read_to_end(&mut restored).unwrap();
                assert!(restored == text);
            }
        }
    }
}
