//! From bytes in any common encoding to UTF-8.
//!
//! ASCII passes through, and the encoding is chosen at the first byte that is not ASCII. The choice
//! rests on a fixed stretch from there, so it is the same however the bytes arrive.

use std::io::Read;

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE};

use super::unpack::Unpacked;
use crate::read::error::Cause;

/// Bytes read at once, and also the stretch from which an encoding is guessed.
const BLOCK: usize = 1 << 16;
/// The leading bytes in which control characters give a binary file away.
const HEAD: usize = 1 << 10;

pub struct Decoder {
    bytes: Unpacked,
    block: Box<[u8]>,
    /// How much of `block` is read and not yet decoded.
    filled: usize,
    /// Whether the first bytes are yet to be checked for being text.
    fresh: bool,
    encoding: Option<encoding_rs::Decoder>,
    /// The name of the encoding, if it is not Unicode and was guessed.
    pub guess: Option<&'static str>,
    /// Whether any bytes did not fit the encoding.
    pub has_replaced: bool,
}

impl Decoder {
    pub fn open(
        bytes: Box<dyn Read + Send>,
        given: Option<&'static Encoding>,
    ) -> Result<Self, Cause> {
        let (bytes, head) = Unpacked::open(bytes)?;
        let mut block = vec![0; BLOCK].into_boxed_slice();
        block[..head.len()].copy_from_slice(&head);
        let encoding = Encoding::for_bom(&head).map(|(encoding, _)| encoding);
        let encoding =
            encoding.or(given).or_else(|| unmarked_utf16(&head)).map(Encoding::new_decoder);
        Ok(Self {
            bytes,
            block,
            filled: head.len(),
            fresh: true,
            encoding,
            guess: None,
            has_replaced: false,
        })
    }

    /// Appends what has arrived. Returns false at the end, after which it must not be called.
    pub fn read_into(&mut self, text: &mut String) -> Result<bool, Cause> {
        let more = if self.filled == 0 || self.fresh && !self.holds_line() {
            self.read_more()?
        } else {
            true
        };
        let start = text.len();
        self.decode(text, !more)?;
        if std::mem::take(&mut self.fresh) && is_binary(&text.as_bytes()[start..]) {
            return Err(Cause::Binary);
        }
        Ok(more)
    }

    fn decode(&mut self, text: &mut String, last: bool) -> Result<(), Cause> {
        if self.encoding.is_none() {
            let ascii = Encoding::ascii_valid_up_to(&self.block[..self.filled]);
            text.push_str(str::from_utf8(&self.block[..ascii]).expect("ASCII is UTF-8"));
            self.block.copy_within(ascii..self.filled, 0);
            self.filled -= ascii;
            if self.filled > 0 {
                self.encoding = Some(self.choose_encoding()?.new_decoder_without_bom_handling());
            }
        }
        if let Some(decoder) = &mut self.encoding {
            let bytes = &self.block[..std::mem::take(&mut self.filled)];
            text.reserve(decoder.max_utf8_buffer_length(bytes.len()).expect("a block is small"));
            let (_, decoded, has_replaced) = decoder.decode_to_string(bytes, text, last);
            self.has_replaced |= has_replaced;
            debug_assert_eq!(decoded, bytes.len());
        }
        Ok(())
    }

    fn choose_encoding(&mut self) -> Result<&'static Encoding, Cause> {
        // One line of valid UTF-8 is enough, so that a slow pipe need not fill a block.
        while !self.holds_line() && self.read_more()? {}
        let line = self.block[..self.filled].split(|&byte| byte == b'\n').next();
        if line.is_some_and(|line| str::from_utf8(line).is_ok()) {
            return Ok(UTF_8);
        }
        while self.read_more()? {}
        let bytes = &self.block[..self.filled];
        if is_binary(bytes) {
            return Err(Cause::Binary);
        }
        let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
        detector.feed(bytes, false);
        let encoding = detector.guess(None, Utf8Detection::Allow);
        self.guess = (encoding != UTF_8).then(|| encoding.name());
        Ok(encoding)
    }

    fn holds_line(&self) -> bool {
        self.block[..self.filled].contains(&b'\n')
    }

    /// Returns false at the end of the input, or if the block is full.
    fn read_more(&mut self) -> Result<bool, Cause> {
        if self.filled == BLOCK {
            return Ok(false);
        }
        let read = self.bytes.read(&mut self.block[self.filled..])?;
        self.filled += read;
        Ok(read > 0)
    }
}

/// UTF-16 without a byte order mark: in text that starts with Latin letters or digits, every other
/// byte is zero.
fn unmarked_utf16(head: &[u8]) -> Option<&'static Encoding> {
    match head {
        [1..=255, 0, 1..=255, 0, ..] => Some(UTF_16LE),
        [0, 1..=255, 0, 1..=255, ..] => Some(UTF_16BE),
        _ => None,
    }
}

/// Text may hold a stray control character; random bytes are a tenth of them.
fn is_binary(bytes: &[u8]) -> bool {
    let head = &bytes[..bytes.len().min(HEAD)];
    let controls = head.iter().filter(|byte| matches!(byte, 0..=8 | 14..=25 | 28..=31)).count();
    controls > 2 && controls * 50 > head.len()
}
