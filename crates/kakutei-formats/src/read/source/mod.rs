//! An input as a window of UTF-8 text that moves forward and counts lines.

// A browser has decoders of its own, and ours would be a fifth of what it downloads.
#[cfg_attr(kakutei_small, path = "utf8.rs")]
mod decode;
mod unpack;

use memchr::{memchr2, memchr2_iter, memrchr2};

use self::decode::Decoder;
pub use self::unpack::Unpacked;
use super::error::{Cause, Failure};
use super::{Encoding, limits};

#[derive(Default)]
pub struct Input {
    decoder: Option<Decoder>,
    ended: bool,
    text: String,
    /// The length of the text before that.
    dropped: u64,
    /// Where the text that is not consumed starts.
    start: usize,
    /// Where the last whole line that has arrived ends.
    whole_lines: usize,
    line: u64,
    /// The first line with bytes that did not fit the encoding.
    pub first_replacement: Option<u64>,
}

/// The bounds of a line, as offsets into [`Input::rest`].
#[derive(Clone, Copy)]
pub struct LineEnd {
    /// The end of its text.
    pub text: usize,
    /// The start of the next line.
    pub next: usize,
}

impl Input {
    pub fn open(bytes: Unpacked, encoding: Option<Encoding>) -> Result<Self, Failure> {
        bytes.check_text()?;
        let decoder = Decoder::new(bytes, encoding.map(|encoding| encoding.0));
        let mut this = Self { decoder: Some(decoder), line: 1, ..Self::default() };
        this.fill()?;
        // Text may hold a stray control character; random bytes are a tenth of them.
        let head = this.text.bytes().take(1 << 10);
        let controls =
            head.clone().filter(|byte| matches!(byte, 0..=8 | 14..=25 | 28..=31)).count();
        if controls > 2 && controls * 50 > head.len() {
            Err(Cause::Binary.into())
        } else {
            Ok(this)
        }
    }

    /// Carries on at the start of a line, from what [`offset`](Self::offset) gave.
    pub fn resume(bytes: Unpacked, is_utf8: bool, line: u64) -> Self {
        Self { decoder: Some(Decoder::resume(bytes, is_utf8)), line, ..Self::default() }
    }

    /// Where [`rest`](Self::rest) starts in a plain file, and whether that is known to be UTF-8.
    pub fn offset(&self) -> Option<(u64, bool)> {
        let (mark, is_utf8) = self.decoder.as_ref()?.verbatim()?;
        Some((self.dropped + (mark + self.start) as u64, is_utf8))
    }

    pub fn from_text(text: &str) -> Self {
        Self { ended: true, text: text.into(), line: 1, ..Self::default() }
    }

    /// The name of the encoding, if it had to be guessed.
    pub fn guessed_encoding(&self) -> Option<&'static str> {
        self.decoder.as_ref()?.guess
    }

    /// The text that has arrived and is not consumed.
    #[inline]
    pub fn rest(&self) -> &str {
        &self.text[self.start..]
    }

    /// The number of the line on which [`rest`](Self::rest) starts.
    #[inline]
    pub fn line(&self) -> u64 {
        self.line
    }

    /// Whether reading on may have to wait for more input.
    #[inline]
    pub fn is_drained(&self) -> bool {
        const LONG_RECORD: usize = 1 << 10;
        !self.ended && self.start >= self.whole_lines && self.rest().len() < LONG_RECORD
    }

    /// Makes [`rest`](Self::rest) longer, unless the input has ended.
    pub fn fill(&mut self) -> Result<bool, Failure> {
        self.text.drain(..self.start);
        self.dropped += self.start as u64;
        self.whole_lines = self.whole_lines.saturating_sub(self.start);
        self.start = 0;
        let known = self.text.len();
        while self.text.len() == known {
            let Some(decoder) = self.decoder.as_mut().filter(|_| !self.ended) else {
                return Ok(false);
            };
            let more = decoder.read_into(&mut self.text);
            self.ended = !more.map_err(|cause| cause.at(self.line + count_lines(&self.text)))?;
            if decoder.has_replaced && self.first_replacement.is_none() {
                let at = known + self.text[known..].find(char::REPLACEMENT_CHARACTER).unwrap_or(0);
                self.first_replacement = Some(self.line + count_lines(&self.text[..at]));
            }
        }
        if let Some(last) = memrchr2(b'\n', b'\r', &self.text.as_bytes()[known..]) {
            self.whole_lines = known + last + 1;
        }
        Ok(true)
    }

    /// The byte at an offset, or none past the end of the input.
    #[inline]
    pub fn byte_at(&mut self, offset: usize) -> Result<Option<u8>, Failure> {
        while self.start + offset >= self.text.len() {
            if !self.fill()? {
                return Ok(None);
            }
        }
        Ok(Some(self.text.as_bytes()[self.start + offset]))
    }

    /// The offset of the first place from `from` on that `search` finds, or none if the input ends
    /// first. `what` names the thing that is too long if the search goes past the limit.
    #[inline]
    pub fn find(
        &mut self,
        from: usize,
        what: &'static str,
        search: impl Fn(&[u8]) -> Option<usize>,
    ) -> Result<Option<usize>, Failure> {
        loop {
            let rest = &self.text.as_bytes()[self.start + from..];
            let found = search(rest);
            if found.unwrap_or(rest.len()) > limits::TEXT {
                return Err(Cause::TooLong(what).at(self.line + count_lines(&self.rest()[..from])));
            }
            if found.is_some() || !self.fill()? {
                return Ok(found.map(|offset| from + offset));
            }
        }
    }

    /// The line that starts at an offset. It may end in LF, CRLF, CR or nothing.
    #[inline]
    pub fn line_at(&mut self, from: usize) -> Result<Option<LineEnd>, Failure> {
        let Some(text) = self.find(from, "line", |bytes| memchr2(b'\n', b'\r', bytes))? else {
            let end = self.rest().len();
            return Ok((end > from).then_some(LineEnd { text: end, next: end }));
        };
        let crlf = self.byte_at(text)? == Some(b'\r') && self.byte_at(text + 1)? == Some(b'\n');
        Ok(Some(LineEnd { text, next: text + 1 + usize::from(crlf) }))
    }

    /// Consumes the rest of a line. Returns false at the end of the input.
    pub fn skip_line(&mut self) -> Result<bool, Failure> {
        Ok(self.line_at(0)?.map(|end| self.consume(end.next, 1)).is_some())
    }

    /// Consumes bytes that hold this many line ends.
    #[inline]
    pub fn consume(&mut self, bytes: usize, lines: u64) {
        self.start += bytes;
        self.line += lines;
    }

    /// Consumes bytes that do not end in the middle of a CRLF.
    pub fn consume_counting(&mut self, bytes: usize) {
        self.consume(bytes, count_lines(&self.rest()[..bytes]));
    }
}

pub fn count_lines(text: &str) -> u64 {
    let bytes = text.as_bytes();
    memchr2_iter(b'\n', b'\r', bytes).filter(|&at| !bytes[at..].starts_with(b"\r\n")).count() as u64
}
