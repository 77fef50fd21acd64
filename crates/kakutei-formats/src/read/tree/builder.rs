//! Builds a document's nodes, and passes them on in parts so that any length streams.

use std::collections::HashSet;
use std::mem;

use kakutei_core::{Nine, Shape};

use super::join::join_grid;
use super::node::{Kind, Node};
use super::records::Records;
use crate::read::error::{Cause, Failure};
use crate::read::limits;
use crate::read::roles::{Content, Name, is_named};

/// The bytes of a list's entries that are judged together.
const PART: usize = 2 << 20;
const SPEAKERS: &[&str] = &["user", "human", "assistant", "gpt", "model", "system", "developer"];

#[derive(Default)]
pub struct Builder {
    /// The open containers, within a list that stands for the whole input. With each, the bytes
    /// of its children that can be passed on before it closes.
    open: Vec<(Node, usize)>,
    /// Whether each line is a value of its own.
    pub is_lines: bool,
    pub records: Records,
    /// The entries that were passed over before the first records.
    pub skipped: u64,
    pub saw_values: bool,
    pub has_nine: bool,
}

impl Builder {
    pub fn new(is_xml: bool, is_lines: bool, column: Option<&str>) -> Self {
        let open = vec![(Node::new(Kind::List, 1, String::new()), 0)];
        Self { open, is_lines, records: Records::new(column, is_xml), ..Self::default() }
    }

    pub fn depth(&self) -> usize {
        self.open.len() - 1
    }

    /// The innermost open container.
    pub fn top(&self) -> &Node {
        &self.open[self.depth()].0
    }

    /// Puts a broken line in the place of the value that is being read.
    pub fn add_broken(&mut self, line: u64, cause: String) -> Result<(), Failure> {
        self.open.truncate(1);
        self.add(Node { text: cause, ..Node::new(Kind::Broken, line, String::new()) })
    }

    pub fn open(&mut self, kind: Kind, line: u64, key: String) -> Result<(), Failure> {
        self.open.push((Node::new(kind, line, key), 0));
        if self.depth() > limits::DEPTH { Err(Cause::TooDeep.at(line)) } else { Ok(()) }
    }

    pub fn close(&mut self) -> Result<(), Failure> {
        let (mut node, _) = self.open.pop().expect("a container is open");
        let is_entry = self.top().kind == Kind::List && (self.depth() > 0 || self.is_lines);
        if node.others == 0 && (node.kind == Kind::List || self.records.is_xml) {
            join_grid(&mut node);
        }
        if node.kind == Kind::List && is_chat(&node) {
            name_turns(&mut node);
            if node.kind == Kind::Object && self.top().kind == Kind::Object {
                return node.children.into_iter().try_for_each(|turn| self.add(turn));
            }
        }
        if node.kind == Kind::Object && node.has_grids() && !self.records.is_xml {
            tell_columns_from_grids(&mut node);
            node.kind = if is_map(&node, is_entry) { Kind::List } else { Kind::Object };
        }
        if node.kind == Kind::List && is_entry && is_row(&node) {
            node.kind = Kind::Row;
            node.children.iter_mut().zip(1..).for_each(|(child, at)| child.key = at.to_string());
        }
        self.add(node)
    }

    pub fn add(&mut self, child: Node) -> Result<(), Failure> {
        let (depth, line) = (self.depth(), child.line);
        let (top, ready) = &mut self.open[depth];
        if top.kind == Kind::List && !top.has_grids() && child.has_grids() {
            // Entries that were passed on before the list proved to hold puzzles.
            self.skipped += top.others as u64;
        }
        self.saw_values |= child.is_value() || self.records.is_xml && depth > 0;
        self.has_nine |= child.has_grids() && child.text.len() == Nine::CELLS;
        top.content = top.content.max(child.content);
        top.weight += child.weight;
        *ready += if top.kind == Kind::List || !child.is_value() { child.weight } else { 0 };
        top.children.push(child);
        let is_long = top.children.len().is_multiple_of(1024) && top.kind == Kind::Object;
        if is_long && !self.records.is_xml && is_map(top, true) {
            (top.kind, *ready) = (Kind::List, top.weight);
        }
        let has_grids = top.has_grids();
        let is_known = top.others > 0 || top.children.len() >= limits::SAMPLE_RECORDS;
        if *ready > PART || depth == 0 && has_grids && is_known {
            return self.pass_on(if has_grids { 0 } else { depth });
        }
        let held: usize = self.open.iter().map(|(node, ready)| node.weight - ready).sum();
        if held > limits::OPEN_JSON { Err(Cause::TooLarge.at(line)) } else { Ok(()) }
    }

    /// Passes on what is complete in the open containers from a depth on. An object keeps its own
    /// values, so that no record is split.
    pub fn pass_on(&mut self, from: usize) -> Result<(), Failure> {
        let (root, _) = &mut self.open[0];
        if root.others == 0 && matches!(&root.children[..], [a, b, ..] if is_header(a, b)) {
            self.records.pass_over(&root.children.remove(0));
            self.skipped += 1;
        }
        let mut inner: Option<Node> = None;
        for (depth, (node, ready)) in self.open.iter_mut().enumerate().rev() {
            let mut part = Node { others: 1, ..Node::new(node.kind, node.line, node.key.clone()) };
            if depth >= from && *ready > 0 {
                let is_ready = |child: &mut Node| part.kind == Kind::List || !child.is_value();
                part.children = node.children.extract_if(.., is_ready).collect();
                node.others += part.children.len();
                node.weight -= mem::take(ready);
            }
            part.children.extend(inner);
            node.content = part.children.iter().fold(node.content, |most, it| most.max(it.content));
            inner = Some(Node { content: node.content, ..part });
        }
        self.records.read(inner.expect("the root stays open"))
    }
}

/// Whether the first value of JSON Lines describes the file: it shares no key with the second.
fn is_header(first: &Node, second: &Node) -> bool {
    let keys: HashSet<_> = second.children.iter().map(|child| &child.key).collect();
    (first.kind, second.kind) == (Kind::Object, Kind::Object)
        && (!first.has_grids() && second.has_grids())
        && !first.children.iter().any(|child| keys.contains(&child.key))
}

/// Whether an object is a list with numbers or the puzzles' names for keys.
fn is_map(node: &Node, is_entry: bool) -> bool {
    let is_numbered = |child: &Node| child.key.parse::<u64>().is_ok();
    let is_puzzle = |it: &Node| it.content > Content::Full && Name::of(&it.key) < Name::Grid;
    node.children.len() > 1 && node.children.iter().all(is_numbered)
        || node.values().all(is_puzzle) && node.values().count() > 1 + usize::from(is_entry)
}

/// Whether a list within a list is a table's row, and not a group of puzzles.
fn is_row(node: &Node) -> bool {
    let others = || node.children.iter().filter(|child| !child.has_grids());
    node.others == 0
        && !node.containers().any(Node::has_grids)
        && others().count() > 0
        && (node.puzzles().count() <= 1 || others().any(|child| child.text.parse::<f64>().is_ok()))
}

/// Beside a list of 16 or 81 puzzles, a list of as many small numbers is a column and no grid.
fn tell_columns_from_grids(node: &mut Node) {
    let lists = node.containers().filter(|list| list.content > Content::Full);
    let lengths: HashSet<_> = lists.map(|list| list.children.len() + list.others).collect();
    for child in node.children.iter_mut().filter(|child| lengths.contains(&child.others)) {
        if child.text.contains(',') && Name::of(&child.key) < Name::Grid {
            child.content = Content::Other;
        }
    }
}

fn speaker(turn: &Node) -> Option<usize> {
    turn.children.iter().position(|it| it.is_value() && ["role", "from"].contains(&&*it.key))
}

/// Whether every entry has a speaker, and one of them is known from chats.
fn is_chat(list: &Node) -> bool {
    let speakers = || list.children.iter().map(|turn| Some(&turn.children[speaker(turn)?]));
    let is_known = |role: &Node| SPEAKERS.iter().any(|known| is_named(&role.text, known));
    list.others == 0
        && speakers().all(|role| role.is_some_and(|role| !role.has_grids()))
        && speakers().flatten().any(is_known)
}

/// Makes one record of a chat's turns, with keys such as `user.content`.
fn name_turns(chat: &mut Node) {
    let (mut speakers, turns) = (HashSet::new(), chat.children.len());
    for mut turn in mem::take(&mut chat.children) {
        let role = turn.children.remove(speaker(&turn).expect("it is a chat")).text;
        chat.children.extend(turn.children.into_iter().map(|member| member.within(&role)));
        speakers.insert(role);
    }
    chat.kind = if speakers.len() == turns { Kind::Object } else { Kind::Chat };
}
