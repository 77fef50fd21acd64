//! The syntax of JSON and JSON Lines.

use std::mem;

use super::builder::Builder;
use super::lexer::{Token, next_token, skip_line, syntax};
use super::node::{Kind, Node};
use crate::read::error::{Cause, Failure};
use crate::read::source::Input;

/// How values stand in an input.
#[derive(Clone, Copy, PartialEq)]
pub enum Layout {
    Document,
    /// An object or an array on each line. A broken one does not spoil the next.
    Lines,
    /// A string on each line.
    Strings,
}

/// How much of an object's member is read.
enum Key {
    Missing,
    Read(String),
    /// The colon is read too.
    Complete(String),
}

pub struct JsonParser {
    layout: Layout,
    /// Whether each open container is an object.
    open: Vec<bool>,
    key: Key,
}

impl JsonParser {
    pub fn new(layout: Layout) -> Self {
        Self { layout, open: Vec::new(), key: Key::Missing }
    }

    /// Reads one token. Returns false at the end.
    pub fn step(&mut self, input: &mut Input, tree: &mut Builder) -> Result<bool, Failure> {
        let (line, is_lines) = (input.line(), self.layout != Layout::Document);
        let outcome = next_token(input).and_then(|token| {
            let more = token != Token::End;
            if !self.open.is_empty() && (!more || is_lines && token == Token::LineEnd) {
                return Err(syntax("it is cut off inside an object or an array", line));
            }
            self.accept(token, line, tree).map(|()| more)
        });
        match outcome {
            Err(Failure { cause: cause @ Cause::Syntax(..), .. }) if is_lines => {
                *self = Self::new(self.layout);
                tree.abandon();
                let broken = Node::new(Kind::Broken, line, String::new());
                tree.add(Node { text: cause.to_string(), ..broken })?;
                if input.line() == line {
                    skip_line(input)?;
                }
                Ok(true)
            }
            outcome => outcome,
        }
    }

    fn accept(&mut self, token: Token, line: u64, tree: &mut Builder) -> Result<(), Failure> {
        let top = self.open.last().copied();
        let takes_any_value = top.is_some() || self.layout == Layout::Strings;
        match (token, mem::replace(&mut self.key, Key::Missing)) {
            (Token::Space | Token::LineEnd | Token::End, key) => self.key = key,
            (Token::Comma, Key::Missing) => {}
            (Token::Scalar(key), Key::Missing) if top == Some(true) => self.key = Key::Read(key),
            (Token::Colon, Key::Read(key)) => self.key = Key::Complete(key),
            (Token::Close { is_object }, Key::Missing) if top == Some(is_object) => {
                self.open.pop();
                tree.close()?;
            }
            (Token::Open { is_object }, key)
                if top != Some(true) || matches!(key, Key::Complete(_)) =>
            {
                self.open.push(is_object);
                let key = if let Key::Complete(key) = key { key } else { String::new() };
                tree.open(if is_object { Kind::Object } else { Kind::List }, line, key)?;
            }
            (Token::Scalar(text), Key::Complete(key)) => tree.add(Node::value(line, key, text))?,
            (Token::Scalar(text), Key::Missing) if takes_any_value || text.len() >= 16 => {
                tree.add(Node::value(line, String::new(), text))?;
            }
            (_, Key::Read(_)) => return Err(syntax("a colon is missing after a key", line)),
            (_, Key::Complete(_)) => return Err(syntax("a value is missing after a key", line)),
            (_, Key::Missing) => return Err(syntax("a bracket or a value is out of place", line)),
        }
        Ok(())
    }
}

/// Whether a trimmed line is an object or an array that closes on that line.
pub fn is_whole(line: &str) -> bool {
    let (mut input, mut depth) = (Input::from_text(line), 0);
    loop {
        match next_token(&mut input) {
            Ok(Token::Open { .. }) => depth += 1,
            Ok(Token::Close { .. }) => depth -= 1,
            Ok(Token::End) | Err(_) => break,
            Ok(_) => {}
        }
    }
    depth == 0 && line.starts_with(['{', '[']) && line.ends_with(['}', ']'])
}
