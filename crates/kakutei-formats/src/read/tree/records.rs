//! Finds the records among a document's nodes.
//!
//! A grid is a record by its content, whatever its key. The place where it stands is remembered,
//! and anything else in such a place is a record that lacks its puzzle.

use std::collections::{HashMap, HashSet, VecDeque};

use super::node::{Kind, Node};
use crate::read::error::{Cause, Failure};
use crate::read::parse::other_grids;
use crate::read::roles::{Candidate, Content, Name, Roles, is_named};

/// The places remembered between two parts of a document.
const MOST_PLACES: usize = 1 << 14;

pub enum Item {
    /// An object: its members, and which of them are the puzzle and the solution.
    Record {
        members: Vec<Member>,
        puzzle: Option<usize>,
        solution: Option<usize>,
    },
    /// A value that stands for a puzzle, or for the solution of the one before.
    Grid(String),
    /// A grid under the name of a solution: its own, or that of something around it.
    Solution {
        text: String,
        is_full: bool,
        is_labelled: bool,
    },
    /// Grids that are no record's.
    Unread(u64),
    Broken(String),
}

pub struct Member {
    pub key: String,
    pub text: String,
    pub content: Content,
}

/// Where a node stands.
#[derive(Clone, Copy)]
struct Scope<'a> {
    /// The nearest name of a container. Numbers are no names.
    owner: &'a str,
    /// Always zero in XML, where an element's name says enough.
    depth: usize,
    is_solution: bool,
}

/// The key of the puzzle in some place, after how well it suits: whether it has held an open grid,
/// and its name. There is none where the record is further in.
type Place = Option<(bool, Name, String)>;

#[derive(Default)]
pub struct Records {
    column: Option<String>,
    pub is_xml: bool,
    places: HashMap<(String, usize), Place>,
    /// The JSON keys that hold puzzles and say so, with their depths.
    keys: HashSet<(String, usize)>,
    has_learned: bool,
    found: usize,
    /// What was found, with its lines.
    pub items: VecDeque<(u64, Item)>,
    pub skipped: u64,
    pub saw_values: bool,
}

impl Records {
    pub fn new(column: Option<&str>, is_xml: bool) -> Self {
        Self { column: column.map(Into::into), is_xml, ..Self::default() }
    }

    /// Reads a part of the document; twice, if it shows a new place, for what came before that.
    pub fn read(&mut self, root: &Node, is_first: bool) -> Result<(), Failure> {
        if self.places.len() > MOST_PLACES {
            self.places.clear();
            self.keys.clear();
        }
        let has_header = is_first && matches!(&root.children[..], [a, b, ..] if is_header(a, b));
        let (header, body) = root.children.split_at(has_header.into());
        self.skipped += header.len() as u64;
        header.iter().for_each(|header| self.count(header));
        let (scope, known) = (Scope { owner: "", depth: 0, is_solution: false }, self.items.len());
        self.has_learned = false;
        body.iter().try_for_each(|node| self.visit(node, scope, true))?;
        if self.has_learned {
            self.items.truncate(known);
            body.iter().try_for_each(|node| self.visit(node, scope, true))?;
        }
        Ok(())
    }

    fn visit(&mut self, node: &Node, outer: Scope<'_>, is_entry: bool) -> Result<(), Failure> {
        let is_name = !node.is_value() && !node.key.bytes().all(|byte| byte.is_ascii_digit());
        let has_grids = node.content > Content::Other;
        let is_labelled =
            has_grids && self.column.is_none() && Name::of(&node.key) == Name::Solution;
        let scope = Scope {
            owner: if is_name { &node.key } else { outer.owner },
            depth: outer.depth + usize::from(!self.is_xml),
            is_solution: outer.is_solution || is_labelled,
        };
        match node.kind {
            Kind::Broken => self.push(node, Item::Broken(node.text.clone())),
            Kind::Value if is_labelled || scope.is_solution && node.content == Content::Full => {
                let (text, is_full) = (node.text.clone(), node.content == Content::Full);
                self.push(node, Item::Solution { text, is_full, is_labelled });
            }
            Kind::Value => self.value(node, scope, is_entry),
            Kind::List if !has_grids && node.others == 0 && self.place(scope).is_some() => {
                self.push(node, Item::Grid(node.listed().unwrap_or_default()));
                node.containers().for_each(|child| self.count(child));
            }
            Kind::List | Kind::Chat => self.visit_children(node, scope)?,
            Kind::Object | Kind::Row => self.object(node, scope)?,
        }
        Ok(())
    }

    fn visit_children(&mut self, node: &Node, scope: Scope<'_>) -> Result<(), Failure> {
        node.children.iter().try_for_each(|child| self.visit(child, scope, node.kind == Kind::List))
    }

    fn value(&mut self, node: &Node, scope: Scope<'_>, is_entry: bool) {
        let is_puzzle = match &self.column {
            Some(name) => is_entry && is_named(scope.owner, name) || is_named(&node.key, name),
            None => node.content > Content::Other,
        };
        if is_puzzle && is_entry {
            self.learn(scope, None);
        }
        if is_puzzle || is_entry && node.content == Content::Other && self.place(scope).is_some() {
            self.push(node, Item::Grid(node.text.clone()));
        } else {
            self.count(node);
        }
    }

    fn object(&mut self, node: &Node, scope: Scope<'_>) -> Result<(), Failure> {
        let has_inner = node.others > 0 || node.containers().any(|it| it.content > Content::Full);
        let key = self.puzzle_key(node, scope, has_inner).map_err(|cause| cause.at(node.line))?;
        let place = self.place(scope).cloned();
        let known = place.clone().flatten().filter(|_| !has_inner).map(|(.., key)| key);
        if let Some(key) = key.or(known) {
            return self.record(node, scope, &key);
        }
        let before = self.found;
        self.visit_children(node, scope)?;
        let is_wrapper =
            || node.containers().all(|it| it.kind != Kind::List || it.content == Content::Other);
        let is_bare = self.is_xml && node.containers().count() == 0;
        match self.found - before {
            _ if node.others > 0 || is_bare => {}
            0 if place.is_some() && node.content == Content::Other => {
                self.push(node, Item::Grid(String::new()));
            }
            1 if is_wrapper() => self.learn(scope, None),
            _ => {}
        }
        Ok(())
    }

    /// The key of an object's own puzzle, if it has one.
    fn puzzle_key(
        &mut self,
        node: &Node,
        scope: Scope<'_>,
        has_inner: bool,
    ) -> Result<Option<String>, Cause> {
        let keys: Vec<_> = keys_of(node).collect();
        let values = || keys.iter().zip(&node.children).filter(|(_, child)| child.is_value());
        if let Some(wanted) = &self.column {
            let key = values().map(|(key, _)| key.clone()).find(|key| is_named(key, wanted));
            key.iter().for_each(|key| self.learn(scope, Some((true, Name::Puzzle, key.clone()))));
            return Ok(key);
        }
        let place = self.place(scope).cloned().flatten();
        let known = place.as_ref().filter(|(.., key)| values().any(|(name, _)| name == key));
        let mut rivals = values().filter(|(key, _)| known.is_none_or(|known| known.2 != **key));
        let least = if known.is_some() { Content::Damaged } else { Content::Full };
        if known.is_some_and(|known| known.0 && known.1 == Name::Puzzle)
            || rivals.all(|(_, child)| child.content < least)
        {
            let is_known = |key: &&String| self.keys.contains(&((*key).clone(), scope.depth));
            let elsewhere = || values().map(|(key, _)| key).find(is_known).filter(|_| !has_inner);
            return Ok(known.map(|known| &known.2).or_else(elsewhere).cloned());
        }
        let candidates: Vec<_> =
            values().map(|(key, it)| Candidate::single(key, &it.text, it.content)).collect();
        let Some(roles) = Roles::assign(&candidates, None)? else { return Ok(None) };
        let Candidate { name: key, content, .. } = candidates[roles.puzzle];
        let name = Name::of(key);
        let is_solution = name == Name::Solution && (self.is_xml || place.is_some());
        let is_refused = match content {
            Content::Other => has_inner,
            Content::Full => has_inner || scope.is_solution || is_solution,
            _ => self.is_xml && is_solution,
        };
        if !is_refused {
            self.learn(scope, Some((content == Content::Open, name, key.into())));
        }
        let best = self.place(scope).cloned().flatten().map(|(.., key)| key);
        Ok(best.filter(|best| keys.contains(best)).or((!is_refused).then(|| key.into())))
    }

    fn record(&mut self, node: &Node, scope: Scope<'_>, key: &str) -> Result<(), Failure> {
        let (mut members, mut rest) = (Vec::new(), Vec::new());
        self.flatten(node, "", &mut members, &mut rest);
        let puzzle = members.iter().position(|member| member.key == key);
        let grids = (0..members.len())
            .filter(|&at| members[at].content > Content::Other || puzzle == Some(at));
        let grids: Vec<_> = grids.collect();
        let candidate = |&at: &usize| {
            Candidate::single(&members[at].key, &members[at].text, members[at].content)
        };
        let chosen = grids.iter().position(|&at| puzzle == Some(at)).filter(|_| grids.len() > 1);
        let candidates: Vec<_> = grids.iter().map(candidate).collect();
        let solution = chosen.and_then(|at| Roles::with_puzzle(&candidates, at).solution);
        let solution = solution.map(|at| grids[at]);
        let texts = [puzzle, solution].map(|at| at.map_or("", |at| &members[at].text));
        let unread = members.iter().map(|member| other_grids(&member.text, &texts)).sum();
        if node.kind == Kind::Row
            && node.content == Content::Other
            && Name::of(texts[0]) >= Name::Grid
        {
            // The names of the columns, as a first row.
            return Ok(());
        }
        if self.is_xml && solution.is_none() {
            self.push(node, Item::Grid(texts[0].into()));
        } else {
            if self.is_xml || node.kind == Kind::Row {
                members.iter_mut().for_each(|member| member.key.clear());
            }
            self.push(node, Item::Record { members, puzzle, solution });
        }
        // The note comes last, so that a solution further in follows its puzzle at once.
        for child in rest {
            match child.content {
                Content::Other => self.count(child),
                _ => self.visit(child, scope, false)?,
            }
        }
        self.items.extend((unread > 0).then_some((node.line, Item::Unread(unread))));
        Ok(())
    }

    /// A record's members: `meta.author` for each of an object `meta`, and one for a list of values.
    /// Children with puzzles, and lists that make no member, go to `rest`.
    fn flatten<'a>(
        &self,
        node: &'a Node,
        prefix: &str,
        members: &mut Vec<Member>,
        rest: &mut Vec<&'a Node>,
    ) {
        for (key, child) in keys_of(node).zip(&node.children) {
            let key = if prefix.is_empty() { key } else { format!("{prefix}.{key}") };
            let content = child.content;
            if child.kind == Kind::Object && content <= Content::Full && !self.is_xml {
                self.flatten(child, &key, members, rest);
            } else if (child.is_value() || content == Content::Other && !child.children.is_empty())
                && let Some(text) = child.listed()
            {
                members.push(Member { key, text, content });
            } else {
                rest.push(child);
            }
        }
    }

    fn place(&self, scope: Scope<'_>) -> Option<&Place> {
        self.places.get(&(scope.owner.into(), scope.depth))
    }

    fn learn(&mut self, scope: Scope<'_>, place: Place) {
        let rank = |place: &Place| place.as_ref().map(|&(is_open, name, _)| (is_open, name));
        if self.place(scope).is_none_or(|known| rank(known) < rank(&place)) {
            let named = place.as_ref().filter(|it| it.0 && it.1 >= Name::Grid && !self.is_xml);
            self.keys.extend(named.map(|(.., key)| (key.clone(), scope.depth)));
            self.places.insert((scope.owner.into(), scope.depth), place);
            self.has_learned = true;
        }
    }

    fn push(&mut self, node: &Node, item: Item) {
        self.found += usize::from(!matches!(item, Item::Solution { is_full: true, .. }));
        self.items.push_back((node.line, item));
    }

    /// Counts the grids in what is passed over.
    fn count(&mut self, node: &Node) {
        let grids = other_grids(&node.text, &[]);
        self.items.extend((grids > 0).then_some((node.line, Item::Unread(grids))));
        node.children.iter().for_each(|child| self.count(child));
    }
}

/// The keys of an object, or the places in a row from 1.
fn keys_of(node: &Node) -> impl Iterator<Item = String> {
    node.children.iter().enumerate().map(|(index, child)| match node.kind {
        Kind::Row => (index + 1).to_string(),
        _ => child.key.clone(),
    })
}

/// Whether the first value of JSON Lines describes the file: it shares no key with the second.
fn is_header(first: &Node, second: &Node) -> bool {
    let keys: HashSet<_> = second.children.iter().map(|child| &child.key).collect();
    (first.kind, first.content, second.kind) == (Kind::Object, Content::Other, Kind::Object)
        && second.content > Content::Other
        && !first.children.iter().any(|child| keys.contains(&child.key))
}
