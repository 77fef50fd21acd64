//! gzip and zstd output that can be resumed.
//!
//! The text is cut into blocks of a fixed size, each compressed as a member or frame of its own.
//! The bytes therefore depend on the text alone, however it arrives and wherever a run was killed.

use std::collections::VecDeque;
use std::io::{self, BufRead, BufReader, Write};
use std::path::Path;
use std::thread::{self, JoinHandle};

use flate2::bufread::MultiGzDecoder;
use flate2::write::GzEncoder;

const BLOCK_BYTES: usize = 1 << 20;
const MOST_THREADS: usize = 16;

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

/// Gathers text into blocks, and compresses them in the background.
pub struct Compressor {
    codec: Codec,
    /// The blocks that are being compressed, oldest first.
    started: VecDeque<JoinHandle<io::Result<Vec<u8>>>>,
    /// The last block. It waits for more text even if it is full, so only a first one can be empty.
    pending: Vec<u8>,
    pub threads: usize,
}

impl Compressor {
    /// Starts with the text that an earlier run had [`pending`](Self::pending).
    pub fn new(codec: Codec, pending: Vec<u8>) -> Self {
        Self { codec, started: VecDeque::new(), pending, threads: 1 }
    }

    /// The text that is not yet written, at the start and after [`Self::write_full_blocks`].
    pub fn pending(&self) -> &[u8] {
        &self.pending
    }

    pub fn write(&mut self, mut text: &[u8], out: &mut dyn Write) -> io::Result<()> {
        while self.pending.len() + text.len() > BLOCK_BYTES {
            let (end, rest) = text.split_at(BLOCK_BYTES.saturating_sub(self.pending.len()));
            self.pending.extend_from_slice(end);
            text = rest;
            let block = std::mem::replace(&mut self.pending, Vec::with_capacity(BLOCK_BYTES));
            let codec = self.codec;
            self.started.push_back(thread::Builder::new().spawn(move || codec.compress(&block))?);
            // With one thread, the caller waits meanwhile.
            let left = if self.threads > 1 { self.threads.min(MOST_THREADS) } else { 0 };
            self.write_all_but(left, out)?;
        }
        self.pending.extend_from_slice(text);
        Ok(())
    }

    pub fn write_full_blocks(&mut self, out: &mut dyn Write) -> io::Result<()> {
        self.write_all_but(0, out)
    }

    /// Completes the archive.
    pub fn finish(mut self, out: &mut dyn Write) -> io::Result<()> {
        let last = self.codec.compress(&self.pending)?;
        self.write_full_blocks(out)?;
        out.write_all(&last)
    }

    fn write_all_but(&mut self, left: usize, out: &mut dyn Write) -> io::Result<()> {
        for block in self.started.drain(..self.started.len().saturating_sub(left)) {
            out.write_all(&block.join().expect("compressing cannot panic")?)?;
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use std::io::Read;

    use super::*;

    fn compress(codec: Codec, text: &[u8], step: usize) -> Vec<u8> {
        let (mut compressor, mut out) = (Compressor::new(codec, Vec::new()), Vec::new());
        compressor.threads = 1 + step % 4;
        text.chunks(step).for_each(|part| compressor.write(part, &mut out).unwrap());
        compressor.finish(&mut out).unwrap();
        out
    }

    #[test]
    fn the_bytes_do_not_depend_on_the_threads_or_how_the_text_arrives() {
        for length in [0, BLOCK_BYTES, 5 * BLOCK_BYTES + 5] {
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
