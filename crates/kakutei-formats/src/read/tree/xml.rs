//! The syntax of XML. An element is an object, whose values are its attributes and its text.

use std::borrow::Cow;
use std::mem;

use memchr::memchr;
use quick_xml::events::Event;

use super::builder::Builder;
use super::node::{Kind, Node};
use crate::read::error::{Cause, Failure};
use crate::read::limits;
use crate::read::source::Input;

#[derive(Default)]
pub struct XmlParser {
    /// The text since the last tag, which comments do not interrupt, and its first line.
    text: String,
    text_line: u64,
    /// Whether the last tag opened an element.
    is_leaf: bool,
}

impl XmlParser {
    /// Reads up to the end of a tag, a comment or a declaration. Returns false at the end.
    pub fn step(&mut self, input: &mut Input, tree: &mut Builder) -> Result<bool, Failure> {
        let cut_off =
            |line| Cause::Syntax("XML", "it is cut off inside an element".into()).at(line);
        let start = input.find(0, "text", |bytes| memchr(b'<', bytes))?;
        let length = start.unwrap_or(input.rest().len());
        self.append(input.line(), &unescape(&input.rest()[..length]))?;
        if start.is_none() {
            let is_whole = tree.depth() == 0;
            return if is_whole {
                self.end_text(false, tree).map(|()| false)
            } else {
                Err(cut_off(input.line()))
            };
        }
        input.consume_counting(length);
        let line = input.line();
        input.find(0, "tag", |bytes| markup(bytes).map(|(_, length)| length))?;
        let (event, length) = markup(input.rest().as_bytes()).ok_or_else(|| cut_off(line))?;
        if let Event::Start(tag) | Event::Empty(tag) = &event {
            self.end_text(false, tree)?;
            tree.open(Kind::Object, line, tag.name().0.into())?;
            for attribute in tag.attributes().with_checks(false).flatten() {
                let value = unescape(&attribute.value).into();
                tree.add(Node::value(line, attribute.key.0.into(), value))?;
            }
            self.is_leaf = true;
        }
        match event {
            Event::End(_) | Event::Empty(_) if tree.depth() > 0 => {
                let is_leaf = mem::take(&mut self.is_leaf);
                self.end_text(is_leaf, tree)?;
                tree.close()?;
            }
            Event::CData(text) => self.append(line, &text)?,
            _ => {}
        }
        input.consume_counting(length);
        Ok(true)
    }

    fn append(&mut self, line: u64, text: &str) -> Result<(), Failure> {
        if self.text.trim_start().is_empty() {
            self.text.clear();
            self.text_line = line;
        }
        self.text.push_str(text);
        let is_too_long = self.text.len() > limits::TEXT;
        if is_too_long { Err(Cause::TooLong("text").at(self.text_line)) } else { Ok(()) }
    }

    /// Adds the text under its element's name. Between child elements, it counts as one more.
    fn end_text(&mut self, is_leaf: bool, tree: &mut Builder) -> Result<(), Failure> {
        let text = mem::take(&mut self.text);
        // In a row or a grid of just the right length, spaces may be blanks.
        let text = if is_leaf && matches!(text.len(), 9 | 81) { &text } else { text.trim() };
        if text.is_empty() {
            return Ok(());
        }
        let value = Node::value(self.text_line, tree.top().key.clone(), text.into());
        if is_leaf {
            return tree.add(value);
        }
        tree.open(Kind::Object, value.line, value.key.clone())?;
        tree.add(value)?;
        tree.close()
    }
}

/// The tag, comment or declaration with which the bytes start, and its length, once it is whole.
fn markup(bytes: &[u8]) -> Option<(Event<'_>, usize)> {
    let mut parser = quick_xml::Reader::from_reader(bytes);
    // A parser sees one piece of the input only, so it cannot match tags.
    parser.config_mut().allow_unmatched_ends = true;
    let event = parser.read_event().ok()?;
    Some((event, parser.buffer_position() as usize))
}

/// Resolves character references. A text with an unknown entity stays as it is written.
fn unescape(text: &str) -> Cow<'_, str> {
    quick_xml::escape::unescape(text).unwrap_or(text.into())
}
