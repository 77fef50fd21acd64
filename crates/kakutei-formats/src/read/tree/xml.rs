//! The syntax of XML. An element is an object, whose values are its attributes and its text.

use std::borrow::Cow;

use memchr::memchr;
use quick_xml::escape::{resolve_xml_entity, unescape_with};
use quick_xml::events::Event;

use super::builder::Builder;
use super::node::{Kind, Node};
use crate::read::error::{Cause, Failure};
use crate::read::limits;
use crate::read::source::Input;

/// Reads a text, which comments do not interrupt, and the tag after it. Returns false at the end.
pub fn step(input: &mut Input, tree: &mut Builder) -> Result<bool, Failure> {
    let cut_off = |line| Cause::Syntax("XML", "it is cut off inside an element".into()).at(line);
    let (mut text, text_line) = (String::new(), input.line());
    while let Some(start) = input.find(0, "text", |bytes| memchr(b'<', bytes))? {
        text += &unescape(&input.rest()[..start]);
        if text.len() > limits::TEXT {
            return Err(Cause::TooLong("text").at(text_line));
        }
        input.consume_counting(start);
        let line = input.line();
        input.find(0, "tag", |bytes| markup(bytes).map(|(_, length)| length))?;
        let (event, length) = markup(input.rest().as_bytes()).ok_or_else(|| cut_off(line))?;
        let is_tag = matches!(event, Event::Start(_) | Event::Empty(_) | Event::End(_));
        match &event {
            Event::Start(tag) | Event::Empty(tag) => {
                add_text(text_line, &text, false, tree)?;
                tree.open(Kind::Object, line, tag.name().0.into())?;
                for attribute in tag.attributes().with_checks(false).flatten() {
                    let value = unescape(&attribute.value).into();
                    tree.add(Node::value(line, attribute.key.0.into(), value))?;
                }
            }
            Event::End(_) => add_text(text_line, &text, !tree.top().has_containers(), tree)?,
            Event::CData(data) => text += data,
            _ => {}
        }
        if matches!(event, Event::End(_) | Event::Empty(_)) && tree.depth() > 0 {
            tree.close()?;
        }
        input.consume_counting(length);
        if is_tag || text.trim_start().is_empty() {
            return Ok(true);
        }
    }
    if tree.depth() > 0 {
        return Err(cut_off(input.line()));
    }
    add_text(text_line, &(text + input.rest()), false, tree).map(|()| false)
}

/// Adds a text under its element's name. Beside child elements, it counts as one more.
fn add_text(line: u64, text: &str, is_leaf: bool, tree: &mut Builder) -> Result<(), Failure> {
    // In a row or a grid of just the right length, spaces may be blanks.
    let text = if is_leaf && matches!(text.len(), 9 | 81) { text } else { text.trim() };
    if text.is_empty() {
        return Ok(());
    }
    let value = Node::value(line, tree.top().key.clone(), text.into());
    if is_leaf {
        return tree.add(value);
    }
    tree.open(Kind::Object, line, value.key.clone())?;
    tree.add(value)?;
    tree.close()
}

/// The tag, comment or declaration with which the bytes start, and its length, once it is whole.
fn markup(bytes: &[u8]) -> Option<(Event<'_>, usize)> {
    let mut parser = quick_xml::Reader::from_reader(bytes);
    // A parser sees one piece of the input only, so it cannot match tags.
    parser.config_mut().allow_unmatched_ends = true;
    let event = parser.read_event().ok()?;
    Some((event, parser.buffer_position() as usize))
}

/// Resolves character references, and reads an unknown entity as a space.
fn unescape(text: &str) -> Cow<'_, str> {
    unescape_with(text, |name| resolve_xml_entity(name).or(Some(" "))).unwrap_or(text.into())
}
