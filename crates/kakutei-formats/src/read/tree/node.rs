//! The values, lists and objects that JSON and XML are both read into.

use crate::read::parse_puzzle;
use crate::read::roles::{Content, Name, has_clash};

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
    /// The most puzzle-like value at any depth.
    pub content: Content,
    /// The entries that it has had besides `children`: those passed on, or joined into `text`.
    pub others: usize,
    /// The bytes that it holds.
    pub weight: usize,
}

impl Node {
    pub fn new(kind: Kind, line: u64, key: String) -> Self {
        Self { kind, line, weight: size_of::<Self>() + key.len(), key, ..Self::default() }
    }

    pub fn value(line: u64, key: String, text: String) -> Self {
        let empty = Self::new(Kind::Value, line, key);
        let (content, weight) = (content_of(&empty.key, &text), empty.weight + text.len());
        Self { text, content, weight, ..empty }
    }

    pub fn is_value(&self) -> bool {
        self.kind == Kind::Value
    }

    pub fn values(&self) -> impl Iterator<Item = &Self> + Clone {
        self.children.iter().filter(|child| child.is_value())
    }

    pub fn containers(&self) -> impl Iterator<Item = &Self> + Clone {
        self.children.iter().filter(|child| !child.is_value())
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
    let is_id = || {
        let is_sound = || parse_puzzle(text).is_ok_and(|grid| !has_clash(&grid));
        text.len() < 60 && !text.contains("..") && !text.contains("E+") && !is_sound()
    };
    let is_named = || text.len() >= 16 && !text.contains(' ') && Name::of(key) == Name::Puzzle;
    match Content::of(text) {
        Content::Other if is_named() => Content::Damaged,
        Content::Full | Content::Damaged if is_id() && Name::of(key) < Name::Grid => Content::Other,
        content => content,
    }
}
