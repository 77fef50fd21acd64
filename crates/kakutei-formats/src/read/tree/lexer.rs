//! JSON tokens, read one at a time so that a document of any length streams.
//!
//! It also takes what hand-edited files and Python's `repr` hold: comments, single quotes and bare
//! words.

use memchr::{memchr3, memmem};

use crate::read::error::{Cause, Failure};
use crate::read::source::Input;

#[derive(Debug, PartialEq)]
pub enum Token {
    Open {
        is_object: bool,
    },
    Close {
        is_object: bool,
    },
    Colon,
    Comma,
    /// A string, number or literal; `null` is empty.
    Scalar(String),
    LineEnd,
    /// Spaces or a comment.
    Space,
    End,
}

pub fn next_token(input: &mut Input) -> Result<Token, Failure> {
    let Some(first) = input.byte_at(0)? else { return Ok(Token::End) };
    let (token, length) = match first {
        b'{' | b'[' => (Token::Open { is_object: first == b'{' }, 1),
        b'}' | b']' => (Token::Close { is_object: first == b'}' }, 1),
        b':' => (Token::Colon, 1),
        b',' | b';' => (Token::Comma, 1),
        b' ' | b'\t' | 0x1A => {
            (Token::Space, input.rest().bytes().take_while(|&byte| byte == first).count())
        }
        b'\n' | b'\r' => {
            skip_line(input)?;
            return Ok(Token::LineEnd);
        }
        b'/' if input.byte_at(1)? == Some(b'*') => {
            let end = input.find(2, "comment", |bytes| memmem::find(bytes, b"*/"))?;
            input.consume_counting(end.map_or(input.rest().len(), |end| end + 2));
            return Ok(Token::Space);
        }
        b'#' | b'/' | b'`' => (Token::Space, input.line_at(0)?.map_or(0, |end| end.text)),
        b'"' | b'\'' => string(input, first)?,
        0xEF if input.rest().starts_with('\u{FEFF}') => (Token::Space, 3),
        _ => word(input)?,
    };
    input.consume(length, 0);
    Ok(token)
}

pub fn skip_line(input: &mut Input) -> Result<(), Failure> {
    if let Some(end) = input.line_at(0)? {
        input.consume(end.next, 1);
    }
    Ok(())
}

pub fn syntax(message: &str, line: u64) -> Failure {
    Cause::Syntax("JSON", message.into()).at(line)
}

fn word(input: &mut Input) -> Result<(Token, usize), Failure> {
    let is_end = |byte: &u8| b"{}[]:,;\" \t\r\n".contains(byte);
    let end = input.find(0, "value", |bytes| bytes.iter().position(is_end))?;
    let word = &input.rest()[..end.unwrap_or(input.rest().len())];
    Ok((Token::Scalar(if word == "null" { "" } else { word }.into()), word.len()))
}

fn string(input: &mut Input, quote: u8) -> Result<(Token, usize), Failure> {
    let find_end = |bytes: &[u8]| {
        let mut at = 0;
        loop {
            at += memchr3(quote, b'\\', b'\n', bytes.get(at..)?)?;
            match bytes[at..] {
                [b'\\', b'\n', ..] => return Some(at + 1),
                [b'\\', ..] => at += 2,
                _ => return Some(at),
            }
        }
    };
    match input.find(1, "string", find_end)? {
        Some(end) if input.rest().as_bytes()[end] == quote => {
            Ok((Token::Scalar(unescape(&input.rest()[..=end])), end + 1))
        }
        _ => Err(syntax("a string is not closed", input.line())),
    }
}

/// The text of a string with its quotes. One with an unknown escape stays as it is written.
fn unescape(quoted: &str) -> String {
    let inner = &quoted[1..quoted.len() - 1];
    let unescaped = inner.contains('\\').then(|| serde_json::from_str(quoted).ok()).flatten();
    unescaped.unwrap_or_else(|| inner.into())
}
