//! From bytes in any common encoding to UTF-8.
//!
//! ASCII passes through, and the encoding is chosen at the first byte that is not ASCII. The choice
//! rests on a fixed stretch from there, so it is the same however the bytes arrive.

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE};

use super::unpack::Unpacked;
use crate::read::error::Cause;

pub struct Decoder {
    bytes: Unpacked,
    encoding: Option<encoding_rs::Decoder>,
    /// The name of the encoding, if it is not Unicode and was guessed.
    pub guess: Option<&'static str>,
    /// Whether any bytes did not fit the encoding.
    pub has_replaced: bool,
    /// The length of the byte order mark.
    mark: usize,
}

impl Decoder {
    pub fn new(bytes: Unpacked, given: Option<&'static Encoding>) -> Self {
        let (marked, mark) = Encoding::for_bom(bytes.pending()).unzip();
        // In UTF-16 that starts with Latin letters or digits, every other byte is zero.
        let unmarked = match bytes.pending() {
            [1..=255, 0, 1..=255, 0, ..] => Some(UTF_16LE),
            [0, 1..=255, 0, 1..=255, ..] => Some(UTF_16BE),
            _ => None,
        };
        let encoding = marked.or(given).or(unmarked).map(Encoding::new_decoder);
        Self { bytes, encoding, guess: None, has_replaced: false, mark: mark.unwrap_or(0) }
    }

    /// Carries on in the middle of a file that has been ASCII, or else UTF-8.
    pub fn resume(bytes: Unpacked, is_utf8: bool) -> Self {
        let encoding = is_utf8.then(|| UTF_8.new_decoder_without_bom_handling());
        Self { bytes, encoding, guess: None, has_replaced: false, mark: 0 }
    }

    /// If the text so far is the file's own bytes: where it starts, and whether it is known as UTF-8.
    pub fn verbatim(&self) -> Option<(usize, bool)> {
        let is_utf8 = self.encoding.as_ref().map(|decoder| decoder.encoding() == UTF_8);
        (is_utf8 != Some(false) && !self.has_replaced && !self.bytes.is_compressed())
            .then_some((self.mark, is_utf8.is_some()))
    }

    /// Appends what has arrived. Returns false at the end, after which it must not be called.
    pub fn read_into(&mut self, text: &mut String) -> Result<bool, Cause> {
        let more = !self.bytes.pending().is_empty() || self.bytes.read_more()?;
        if self.encoding.is_none() {
            let bytes = self.bytes.pending();
            let ascii =
                if bytes.is_ascii() { bytes.len() } else { Encoding::ascii_valid_up_to(bytes) };
            text.push_str(str::from_utf8(&bytes[..ascii]).expect("ASCII is UTF-8"));
            self.bytes.consume(ascii);
            if !self.bytes.pending().is_empty() {
                self.encoding = Some(self.choose_encoding()?.new_decoder_without_bom_handling());
            }
        }
        if let Some(decoder) = &mut self.encoding {
            let bytes = self.bytes.pending();
            text.reserve(decoder.max_utf8_buffer_length(bytes.len()).expect("a block is small"));
            let (_, decoded, has_replaced) = decoder.decode_to_string(bytes, text, !more);
            self.has_replaced |= has_replaced;
            self.bytes.consume(decoded);
        }
        Ok(more)
    }

    fn choose_encoding(&mut self) -> Result<&'static Encoding, Cause> {
        // One line of valid UTF-8 is enough, so that a slow pipe need not fill a block.
        while !self.bytes.pending().contains(&b'\n') && self.bytes.read_more()? {}
        let line = self.bytes.pending().split(|&byte| byte == b'\n').next();
        if line.is_some_and(|line| str::from_utf8(line).is_ok()) {
            return Ok(UTF_8);
        }
        while self.bytes.read_more()? {}
        let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
        detector.feed(self.bytes.pending(), false);
        let encoding = detector.guess(None, Utf8Detection::Allow);
        self.guess = (encoding != UTF_8).then(|| encoding.name());
        Ok(encoding)
    }
}
