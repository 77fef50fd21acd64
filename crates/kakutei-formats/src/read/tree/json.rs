//! The syntax of JSON and JSON Lines, read a value at a time so that a document of any length
//! streams.
//!
//! It also takes what hand-edited files and Python's `repr` hold: comments, single quotes and bare
//! words.

use memchr::{memchr, memchr3, memmem};

use super::builder::Builder;
use super::node::{Kind, Node};
use crate::read::error::{Cause, Failure};
use crate::read::source::Input;

const OUT_OF_PLACE: &str = "a bracket or a value is out of place";

/// Reads a value, a bracket or a line end. Returns false at the end.
pub fn step(input: &mut Input, tree: &mut Builder) -> Result<bool, Failure> {
    match read(input, tree) {
        // A broken line does not spoil the next.
        Err(Failure { cause: cause @ Cause::Syntax(..), .. }) if tree.is_lines => {
            tree.add_broken(input.line(), cause.to_string())?;
            input.skip_line()
        }
        outcome => outcome,
    }
}

fn read(input: &mut Input, tree: &mut Builder) -> Result<bool, Failure> {
    let (has_keys, is_root) = (tree.top().has_keys, tree.depth() == 0);
    let closing = if has_keys { b'}' } else { b']' };
    match peek(input, tree)? {
        None | Some(b'\n' | b'\r') => return input.skip_line(),
        Some(b',' | b';') => input.consume(1, 0),
        Some(byte) if byte == closing && !is_root => {
            input.consume(1, 0);
            tree.close()?;
        }
        _ if has_keys => {
            let key = scalar(input, OUT_OF_PLACE)?;
            if peek(input, tree)? != Some(b':') {
                return Err(syntax("a colon is missing after a key", input));
            }
            input.consume(1, 0);
            value(input, tree, key)?;
        }
        _ => value(input, tree, String::new())?,
    }
    // The usual comma costs no step of its own.
    input.consume(input.rest().starts_with(',').into(), 0);
    Ok(true)
}

fn value(input: &mut Input, tree: &mut Builder, key: String) -> Result<(), Failure> {
    let (first, line) = (peek(input, tree)?, input.line());
    if let Some(bracket @ (b'{' | b'[')) = first {
        input.consume(1, 0);
        return tree.open(if bracket == b'{' { Kind::Object } else { Kind::List }, line, key);
    }
    let fault = if tree.top().has_keys { "a value is missing after a key" } else { OUT_OF_PLACE };
    let text = scalar(input, fault)?;
    // Outside all brackets, a short word or the start of a line is what is left of a broken value.
    if tree.depth() == 0 && text.len() < 16 {
        let is_alone = matches!(peek(input, tree)?, None | Some(b'\n' | b'\r'));
        if !is_alone || first != Some(b'"') && !text.is_empty() {
            return Err(syntax(OUT_OF_PLACE, input));
        }
    }
    tree.add(Node::value(line, key, text))
}

/// The next byte after spaces and comments, and after the line ends within a document's brackets.
fn peek(input: &mut Input, tree: &Builder) -> Result<Option<u8>, Failure> {
    match input.rest().as_bytes() {
        &[byte @ (b'"' | b'0'..=b']' | b'a'..=b'}'), ..] => Ok(Some(byte)),
        _ => skip_space(input, tree),
    }
}

#[inline(never)]
fn skip_space(input: &mut Input, tree: &Builder) -> Result<Option<u8>, Failure> {
    loop {
        let length = match input.byte_at(0)? {
            next @ (None | Some(b'\n' | b'\r')) if tree.depth() == 0 => return Ok(next),
            Some(b'\n' | b'\r') if !tree.is_lines => input.line_at(0)?.map_or(0, |end| end.next),
            None | Some(b'\n' | b'\r') => {
                return Err(syntax("it is cut off inside an object or an array", input));
            }
            Some(space @ (b' ' | b'\t' | 0x1A)) => {
                input.rest().bytes().take_while(|&byte| byte == space).count()
            }
            Some(b'/') if input.byte_at(1)? == Some(b'*') => {
                let end = input.find(2, "comment", |bytes| memmem::find(bytes, b"*/"))?;
                end.map_or(input.rest().len(), |end| end + 2)
            }
            Some(b'#' | b'/' | b'`') => input.line_at(0)?.map_or(0, |end| end.text),
            Some(0xEF) if input.rest().starts_with('\u{FEFF}') => 3,
            next => return Ok(next),
        };
        input.consume_counting(length);
    }
}

/// Reads a string, a number or a literal; `null` is empty. `fault` is the message if there is none.
fn scalar(input: &mut Input, fault: &str) -> Result<String, Failure> {
    if let Some(quote @ (b'"' | b'\'')) = input.byte_at(0)? {
        return string(input, quote);
    }
    let is_end = |byte| b"{}[]:,;\" \t\r\n".iter().any(|end| end == &byte);
    let end = input.find(0, "value", |bytes| bytes.iter().copied().position(is_end))?;
    let word = input.rest()[..end.unwrap_or(input.rest().len())].to_owned();
    input.consume(word.len(), 0);
    match &word[..] {
        "" => Err(syntax(fault, input)),
        "null" => Ok(String::new()),
        _ => Ok(word),
    }
}

/// Reads a string. One with an unknown escape stays as it is written.
fn string(input: &mut Input, quote: u8) -> Result<String, Failure> {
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
    let end = input.find(1, "string", find_end)?.filter(|&at| input.rest().as_bytes()[at] == quote);
    let end = end.ok_or_else(|| syntax("a string is not closed", input))?;
    let (quoted, inner) = (&input.rest()[..=end], &input.rest()[1..end]);
    let unescaped = memchr(b'\\', inner.as_bytes()).and_then(|_| serde_json::from_str(quoted).ok());
    let text = unescaped.unwrap_or_else(|| inner.into());
    input.consume(end + 1, 0);
    Ok(text)
}

fn syntax(message: &str, input: &Input) -> Failure {
    Cause::Syntax("JSON", message.into()).at(input.line())
}
