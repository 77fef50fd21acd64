//! What stands for `decode` in the small build: UTF-8 alone.

use encoding_rs::{Encoding, UTF_8};

use super::unpack::Unpacked;
use crate::read::error::Cause;

pub struct Decoder {
    bytes: Unpacked,
    /// Another encoding that was named, or that a byte order mark shows.
    other: Option<&'static Encoding>,
    /// Always none.
    pub guess: Option<&'static str>,
    /// Whether any bytes were not UTF-8.
    pub has_replaced: bool,
    /// The length of the byte order mark.
    mark: usize,
    /// Bytes that may be the start of a character.
    partial: Vec<u8>,
}

impl Decoder {
    pub fn new(mut bytes: Unpacked, given: Option<&'static Encoding>) -> Self {
        let (marked, mark) = Encoding::for_bom(bytes.pending()).unzip();
        let (other, mark) = (marked.or(given).filter(|&it| it != UTF_8), mark.unwrap_or(0));
        bytes.consume(mark);
        Self { other, mark, ..Self::resume(bytes, true) }
    }

    pub fn resume(bytes: Unpacked, _is_utf8: bool) -> Self {
        Self { bytes, other: None, guess: None, has_replaced: false, mark: 0, partial: Vec::new() }
    }

    /// If the text so far is the file's own bytes: where it starts, and that it is UTF-8.
    pub fn verbatim(&self) -> Option<(usize, bool)> {
        (!self.has_replaced && !self.bytes.is_compressed()).then_some((self.mark, true))
    }

    /// Appends what has arrived. Returns false at the end, after which it must not be called.
    pub fn read_into(&mut self, text: &mut String) -> Result<bool, Cause> {
        if let Some(other) = self.other {
            return Err(Cause::Unsupported(format!(
                "{} is not read here; save it as UTF-8",
                other.name()
            )));
        }
        let more = !self.bytes.pending().is_empty() || self.bytes.read_more()?;
        let bytes = [&std::mem::take(&mut self.partial), self.bytes.pending()].concat();
        self.bytes.consume(self.bytes.pending().len());
        let mut chunks = bytes.utf8_chunks().peekable();
        while let Some(chunk) = chunks.next() {
            text.push_str(chunk.valid());
            if more && chunks.peek().is_none() {
                self.partial = chunk.invalid().into();
            } else if !chunk.invalid().is_empty() {
                text.push(char::REPLACEMENT_CHARACTER);
                self.has_replaced = true;
            }
        }
        Ok(more)
    }
}
