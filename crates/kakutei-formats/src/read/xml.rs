//! XML: a puzzle is an attribute's value or an element's text.

use memchr::{memchr, memmem};

use super::collector::Collector;
use super::error::{Cause, Failure};
use super::roles::{Candidate, Content, Name, Roles, is_named};
use super::source::Input;
use super::{Scanner, limits};

pub struct XmlScanner {
    column: Option<String>,
    depth: usize,
    /// The element that was opened last, until another tag follows.
    element: String,
    /// The element and the attribute that held the last puzzle; the next should hold one too.
    last_place: Option<(String, String)>,
}

impl XmlScanner {
    pub fn new(column: Option<&str>) -> Self {
        Self { column: column.map(Into::into), depth: 0, element: String::new(), last_place: None }
    }

    fn read_text(&mut self, line: u64, text: &str, out: &mut Collector) {
        let text = text.trim();
        let is_usual_place = self
            .last_place
            .as_ref()
            .is_some_and(|(element, attribute)| *element == self.element && attribute.is_empty());
        let is_wanted = match &self.column {
            Some(wanted) => is_named(&self.element, wanted),
            None => is_usual_place || Content::of(text) > Content::Other,
        };
        if self.column.is_none() && Name::of(&self.element) == Name::Solution {
            out.solution(text);
        } else if is_wanted && !text.is_empty() {
            out.grid(line, text);
            self.last_place = Some((self.element.clone(), String::new()));
        }
    }

    /// Reads a tag without its angle brackets.
    fn read_tag(&mut self, line: u64, tag: &str, out: &mut Collector) -> Result<(), Cause> {
        self.element.clear();
        if tag.starts_with('/') {
            self.depth = self.depth.saturating_sub(1);
            return Ok(());
        }
        let (element, rest) = tag.split_once([' ', '\t', '\r', '\n', '/']).unwrap_or((tag, ""));
        if !tag.ends_with('/') {
            self.element.push_str(element);
            self.depth += 1;
        }
        if self.depth > limits::DEPTH {
            return Err(Cause::TooDeep);
        }
        let attributes = attributes(rest);
        out.saw_values |= self.depth > 1 || !attributes.is_empty();
        let usual =
            self.last_place.as_ref().filter(|place| place.0 == element && !place.1.is_empty());
        let wanted = self.column.as_deref().or(usual.map(|place| &place.1[..]));
        let chosen =
            wanted.and_then(|wanted| attributes.iter().position(|it| is_named(it.name, wanted)));
        let value = |index: usize| attributes[index].values[0];
        let roles = Roles::assign(&attributes, chosen)?.filter(|roles| {
            let holds_grid = || Content::of(value(roles.puzzle)) > Content::Other;
            chosen.is_some()
                || self.column.is_none()
                    && (holds_grid() || attributes[roles.puzzle].name == "data")
        });
        match roles {
            Some(Roles { puzzle, solution }) => {
                match solution {
                    Some(solution) => out.record(line, value(puzzle), Some(value(solution))),
                    None => out.grid(line, value(puzzle)),
                }
                self.last_place = Some((element.into(), attributes[puzzle].name.into()));
            }
            None if usual.is_some() => out.record(line, "", None),
            None => {}
        }
        Ok(())
    }
}

impl Scanner for XmlScanner {
    fn advance(&mut self, input: &mut Input, out: &mut Collector) -> Result<bool, Failure> {
        let line = input.line();
        let cut_off = || Cause::Syntax("XML", "it is cut off inside an element".into()).at(line);
        let Some(start) = input.find(0, "text", |bytes| memchr(b'<', bytes))? else {
            return if self.depth == 0 { Ok(false) } else { Err(cut_off()) };
        };
        if start > 0 {
            self.read_text(line, &input.rest()[..start], out);
            input.consume_counting(start);
            return Ok(true);
        }
        input.byte_at(3)?;
        let closer = match input.rest().as_bytes() {
            [_, b'!', b'-', ..] => "-->",
            [_, b'!', b'[', ..] => "]]>",
            _ => ">",
        };
        let search = |bytes: &[u8]| match closer {
            ">" => tag_end(bytes),
            _ => memmem::find(bytes, closer.as_bytes()),
        };
        let end = input.find(1, "tag", search)?.ok_or_else(cut_off)?;
        let tag = &input.rest()[1..end];
        if let Some(text) = tag.strip_prefix("![CDATA[") {
            self.read_text(line, text, out);
        } else if !tag.starts_with(['!', '?']) {
            self.read_tag(line, tag, out).map_err(|cause| cause.at(line))?;
        }
        input.consume_counting(end + closer.len());
        Ok(true)
    }
}

/// The first `>` outside quotes.
fn tag_end(bytes: &[u8]) -> Option<usize> {
    let mut quote = None;
    bytes.iter().position(|&byte| {
        match quote {
            None if matches!(byte, b'"' | b'\'') => quote = Some(byte),
            Some(opening) if byte == opening => quote = None,
            _ => {}
        }
        quote.is_none() && byte == b'>'
    })
}

fn attributes(mut rest: &str) -> Vec<Candidate<'_>> {
    let mut attributes = Vec::new();
    while let Some((name, quoted)) = rest.split_once('=')
        && let Some(quote @ ('"' | '\'')) = quoted.trim_start().chars().next()
        && let Some((value, after)) = quoted.trim_start()[1..].split_once(quote)
    {
        attributes.push(Candidate { name: name.trim(), values: vec![value] });
        rest = after;
    }
    attributes
}
