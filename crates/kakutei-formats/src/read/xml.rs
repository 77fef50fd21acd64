//! XML: a puzzle is an attribute's value or an element's text.

use std::collections::VecDeque;

use memchr::{memchr, memmem};

use super::collector::Collector;
use super::error::{Cause, Failure};
use super::roles::{Candidate, Content, Name, Roles, is_named};
use super::source::Input;
use super::{Scanner, limits};

/// The values held at most from before the first puzzle.
const MOST_EARLIER: usize = 256;
/// The characters kept of such a value, and the longest names under which one is held.
const SHORT: usize = 256;

/// An element's name, and an attribute's or none for its text.
type Place = (String, String);

#[derive(Default)]
pub struct XmlScanner {
    column: Option<String>,
    depth: usize,
    /// The element that was opened last, until another tag follows.
    element: String,
    /// Whether that element has had any text.
    has_text: bool,
    /// The element and the attribute that held the last puzzle; the next should hold one too.
    last_place: Option<Place>,
    /// The values before the first puzzle. Those in the same place as that are faulty records.
    earlier: VecDeque<(Place, u64, String)>,
}

impl XmlScanner {
    pub fn new(column: Option<&str>) -> Self {
        Self { column: column.map(Into::into), ..Self::default() }
    }

    fn read_text(&mut self, line: u64, text: &str, out: &mut Collector) {
        self.has_text = true;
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
        } else if is_wanted {
            self.found_at((self.element.clone(), String::new()), out);
            out.grid(line, text);
        } else if self.last_place.is_none() {
            self.hold((self.element.clone(), String::new()), line, text);
        }
    }

    /// Ends the open element. One with nothing in it may be a missing puzzle.
    fn close(&mut self, line: u64, out: &mut Collector) {
        if !self.has_text && !self.element.is_empty() {
            self.read_text(line, "", out);
        }
        self.element.clear();
        self.depth = self.depth.saturating_sub(1);
    }

    fn hold(&mut self, place: Place, line: u64, value: &str) {
        if self.earlier.len() == MOST_EARLIER {
            self.earlier.pop_front();
        }
        if place.0.len() + place.1.len() <= SHORT {
            self.earlier.push_back((place, line, format!("{value:.SHORT$}")));
        }
    }

    /// Notes where a puzzle stands, before it is passed on.
    fn found_at(&mut self, place: Place, out: &mut Collector) {
        for (_, line, value) in self.earlier.drain(..).filter(|held| held.0 == place) {
            out.record(line, &value, None);
        }
        self.last_place = Some(place);
    }

    /// Reads a tag without its angle brackets.
    fn read_tag(&mut self, line: u64, tag: &str, out: &mut Collector) -> Result<(), Cause> {
        if tag.starts_with('/') {
            self.close(line, out);
            return Ok(());
        }
        let (element, rest) = tag.split_once([' ', '\t', '\r', '\n', '/']).unwrap_or((tag, ""));
        element.clone_into(&mut self.element);
        self.has_text = false;
        self.depth += 1;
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
                self.found_at((element.into(), attributes[puzzle].name.into()), out);
                self.has_text = true;
                match solution {
                    Some(solution) => out.record(line, value(puzzle), Some(value(solution))),
                    None => out.grid(line, value(puzzle)),
                }
            }
            None if usual.is_some() => out.record(line, "", None),
            None if self.last_place.is_none() => {
                for Candidate { name, values } in &attributes {
                    self.hold((element.into(), (*name).into()), line, values[0]);
                }
            }
            None => {}
        }
        if tag.ends_with('/') {
            self.close(line, out);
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
            let text = input.rest()[..start].trim();
            if !text.is_empty() {
                self.read_text(line, text, out);
            }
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
            self.read_text(line, text.trim(), out);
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
