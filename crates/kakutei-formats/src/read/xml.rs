//! XML: a puzzle is an attribute's value or an element's text.

use std::borrow::Cow;
use std::collections::VecDeque;

use memchr::memchr;
use quick_xml::events::{BytesStart, Event};

use super::collector::Collector;
use super::error::{Cause, Failure};
use super::limits;
use super::roles::{Candidate, Content, Name, Roles, is_named};
use super::scanner::Scanner;
use super::source::Input;

/// The values held at most from before the first puzzle.
const MOST_EARLIER: usize = 256;
/// The characters kept of such a value, and the longest names under which one is held.
const SHORT: usize = 256;

/// An element's name, and an attribute's or none for its text.
type Path = (String, String);

#[derive(Default)]
pub struct XmlScanner {
    column: Option<String>,
    depth: usize,
    /// The element that was opened last, until another tag follows.
    element: String,
    /// Whether that element has had any text.
    has_text: bool,
    /// The element and the attribute that held the last puzzle; the next should hold one too.
    last_path: Option<Path>,
    /// The values before the first puzzle. Those in the same place as that are faulty records.
    earlier: VecDeque<(Path, u64, String)>,
}

impl XmlScanner {
    pub fn new(column: Option<&str>) -> Self {
        Self { column: column.map(Into::into), ..Self::default() }
    }

    fn read_text(&mut self, line: u64, text: &str, out: &mut Collector) {
        self.has_text = true;
        let is_usual_place = self
            .last_path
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
        } else if self.last_path.is_none() {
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

    fn hold(&mut self, place: Path, line: u64, value: &str) {
        if self.earlier.len() == MOST_EARLIER {
            self.earlier.pop_front();
        }
        if place.0.len() + place.1.len() <= SHORT {
            self.earlier.push_back((place, line, format!("{value:.SHORT$}")));
        }
    }

    /// Notes where a puzzle stands, before it is passed on.
    fn found_at(&mut self, place: Path, out: &mut Collector) {
        for (_, line, value) in self.earlier.drain(..).filter(|held| held.0 == place) {
            out.record(line, &value, None);
        }
        self.last_path = Some(place);
    }

    fn open(&mut self, line: u64, tag: &BytesStart<'_>, out: &mut Collector) -> Result<(), Cause> {
        let element = tag.name().0;
        element.clone_into(&mut self.element);
        self.has_text = false;
        self.depth += 1;
        if self.depth > limits::DEPTH {
            return Err(Cause::TooDeep);
        }
        let raw: Vec<_> = tag.attributes().with_checks(false).flatten().collect();
        let values: Vec<_> = raw.iter().map(|attribute| unescape(&attribute.value)).collect();
        let attributes: Vec<_> = (raw.iter().zip(&values))
            .map(|(attribute, value)| Candidate { name: attribute.key.0, values: vec![value] })
            .collect();
        out.saw_values |= self.depth > 1 || !attributes.is_empty();
        let usual =
            self.last_path.as_ref().filter(|place| place.0 == element && !place.1.is_empty());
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
            None if self.last_path.is_none() => {
                for Candidate { name, values } in &attributes {
                    self.hold((element.into(), (*name).into()), line, values[0]);
                }
            }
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
            let text = input.rest()[..start].trim();
            if !text.is_empty() {
                self.read_text(line, &unescape(text), out);
            }
            input.consume_counting(start);
            return Ok(true);
        }
        let length = |bytes: &[u8]| markup(bytes).map(|(_, length)| length);
        input.find(0, "tag", length)?;
        let (event, length) = markup(input.rest().as_bytes()).ok_or_else(cut_off)?;
        if let Event::Start(tag) | Event::Empty(tag) = &event {
            self.open(line, tag, out).map_err(|cause| cause.at(line))?;
        }
        match event {
            Event::End(_) | Event::Empty(_) => self.close(line, out),
            Event::CData(text) => self.read_text(line, text.trim(), out),
            _ => {}
        }
        input.consume_counting(length);
        Ok(true)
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
