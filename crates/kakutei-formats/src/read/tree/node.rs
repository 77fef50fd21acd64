//! The values, lists and objects that JSON and XML are both read into.

use std::slice;

use crate::read::parse::count_grids;
use crate::read::roles::{Candidate, Content, Name, is_sound_grid};

#[derive(Clone, Copy, Default, PartialEq)]
pub enum Kind {
    /// A string, a number, an attribute, an element's text, or a grid that was joined from a list.
    #[default]
    Value,
    List,
    /// A JSON object or an XML element.
    Object,
    /// A list that is one record, such as `[1, "5.17…", "easy"]`.
    Row,
    /// A chat with several exchanges. Its grids are records, and its other turns are not.
    Chat,
    /// A line of JSON Lines that is not JSON. The text says why.
    Broken,
}

#[derive(Default)]
pub struct Node {
    pub kind: Kind,
    pub line: u64,
    /// Empty in a list.
    pub key: String,
    pub text: String,
    pub children: Vec<Node>,
    /// Whether it was written as an object, whatever its kind has become.
    pub has_keys: bool,
    /// The most puzzle-like value at any depth.
    pub content: Content,
    /// The entries that it has had besides `children`: those passed on, or joined into `text`.
    pub others: usize,
    /// The bytes that it holds.
    pub weight: usize,
}

impl Node {
    pub fn new(kind: Kind, line: u64, key: String) -> Self {
        let (has_keys, weight) = (kind == Kind::Object, size_of::<Self>() + key.len());
        Self { kind, line, key, has_keys, weight, ..Self::default() }
    }

    pub fn value(line: u64, key: String, text: String) -> Self {
        let empty = Self::new(Kind::Value, line, key);
        let (content, weight) = (content_of(&empty.key, &text), empty.weight + text.len());
        Self { text, content, weight, ..empty }
    }

    pub fn is_value(&self) -> bool {
        self.kind == Kind::Value
    }

    /// Whether it is of a kind that can be a record.
    pub fn has_members(&self) -> bool {
        matches!(self.kind, Kind::Object | Kind::Row)
    }

    pub fn has_grids(&self) -> bool {
        self.content > Content::Other
    }

    pub fn values(&self) -> impl Iterator<Item = &Self> + Clone {
        self.children.iter().filter(|child| child.is_value())
    }

    pub fn containers(&self) -> impl Iterator<Item = &Self> + Clone {
        self.children.iter().filter(|child| !child.is_value())
    }

    /// The values that are puzzles, sound or damaged.
    pub fn puzzles(&self) -> impl Iterator<Item = &Self> {
        self.values().filter(|value| value.content > Content::Full)
    }

    pub fn has_containers(&self) -> bool {
        self.others > 0 || self.containers().next().is_some()
    }

    pub fn has_inner_puzzles(&self) -> bool {
        self.others > 0 || self.containers().any(|child| child.content > Content::Full)
    }

    pub fn count_grids(&self) -> u64 {
        count_grids(&self.text) + self.children.iter().map(Self::count_grids).sum::<u64>()
    }

    pub fn candidate(&self) -> Candidate<'_> {
        Candidate { name: &self.key, values: slice::from_ref(&self.text), content: self.content }
    }

    /// Puts an outer name before the key; only its start, as each of many keys gets a copy.
    pub fn within(self, name: &str) -> Self {
        Self { key: format!("{name:.200}.{}", self.key), ..self }
    }

    /// The values of a list with commas between them, unless it is long or holds objects.
    pub fn listed(&self) -> Option<String> {
        match self.kind {
            Kind::Value => Some(self.text.clone()),
            Kind::List | Kind::Row if self.others == 0 && self.children.len() < 300 => {
                let texts: Option<Vec<_>> = self.children.iter().map(Self::listed).collect();
                Some(texts?.join(","))
            }
            _ => None,
        }
    }
}

/// Any value of a document might be a puzzle, so a short run of digits has to be a sound grid or be
/// named as one. Otherwise it is an id or a date.
fn content_of(key: &str, text: &str) -> Content {
    let is_short = text.len() < 60;
    let is_id = || is_short && !text.contains("..") && !text.contains("E+") && !is_sound_grid(text);
    let is_named = || text.len() >= 16 && !text.contains(' ') && Name::of(key) == Name::Puzzle;
    match Content::of(text) {
        Content::Other if is_named() => Content::Damaged,
        Content::Other => Content::Other,
        _ if is_id() && Name::of(key) < Name::Grid => Content::Other,
        content => content,
    }
}
