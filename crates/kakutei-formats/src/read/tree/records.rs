//! Finds the records among a document's nodes.
//!
//! A grid is a record by its content, whatever its key. A survey first learns the places where grids
//! stand, and anything else in such a place is a record that lacks its puzzle.

use std::collections::{BTreeMap, HashSet, VecDeque};
use std::hash::{BuildHasher, RandomState};

use super::node::{Kind, Node};
use crate::read::error::Failure;
use crate::read::roles::{Candidate, Content, Name, find_puzzle, find_solution, is_named};

/// The places remembered between two parts of a document.
const MOST_PLACES: usize = 1 << 14;

pub enum Item {
    /// An object: its members, and which of them are the puzzle and the solution.
    Record { members: Vec<Node>, puzzle: Option<usize>, solution: Option<usize> },
    /// A value that stands for a puzzle, or for the solution of the one before.
    Grid(String),
    /// A grid under the name of a solution, and whether that name is its own.
    Solution(Node, bool),
    /// Grids that are no record's.
    Unread(u64),
    /// A line of JSON Lines that is not JSON, and why.
    Broken(String),
}

/// A hash of the nearest name of a container, and the depth. Numbers are no names, and in XML the
/// depth stays zero, since an element's name says enough.
type Place = (u64, usize);

/// How well a key suits the puzzle: whether it has held an open grid, and its name.
type Rank = (bool, Name);
type Key<'a> = (Rank, &'a str);
const BEST: Rank = (true, Name::Puzzle);

/// Where a node stands.
#[derive(Clone, Copy, Default)]
struct Scope {
    place: Place,
    is_list: bool,
    /// Whether the nearest name of a container is the one that the user asked for.
    is_wanted: bool,
    /// Whether the node has the name of a solution.
    is_labelled: bool,
    /// Whether it or anything around it has.
    is_solution: bool,
}

#[derive(Default)]
pub struct Records {
    column: Option<String>,
    pub is_xml: bool,
    hasher: RandomState,
    /// The key of the puzzle in each place. There is none in a list of grids, or where the record is
    /// further in.
    places: BTreeMap<Place, Option<(Rank, String)>>,
    /// The JSON keys that hold puzzles and say so, with their depths.
    keys: HashSet<(String, usize)>,
    /// What was found, with its lines.
    pub items: VecDeque<(u64, Item)>,
}

impl Records {
    pub fn new(column: Option<&str>, is_xml: bool) -> Self {
        Self { column: column.map(Into::into), is_xml, ..Self::default() }
    }

    /// Reads a part of the document.
    pub fn read(&mut self, root: Node) -> Result<(), Failure> {
        if self.places.len() > MOST_PLACES {
            self.places.clear();
            self.keys.clear();
        }
        self.survey(&root, Scope::default())?;
        self.visit(root, Scope::default())
    }

    fn enter(&self, node: &Node, outer: Scope) -> Scope {
        let is_labelled = node.has_grids()
            && self.column.is_none()
            && !node.key.is_empty()
            && Name::of(&node.key) == Name::Solution;
        let mut scope = Scope { is_list: node.kind == Kind::List, is_labelled, ..outer };
        scope.is_solution |= is_labelled;
        scope.place.1 += usize::from(!self.is_xml);
        if !node.is_value() && !node.key.bytes().all(|byte| byte.is_ascii_digit()) {
            scope.place.0 = self.hasher.hash_one(&node.key);
            scope.is_wanted = self.column.as_ref().is_some_and(|name| is_named(&node.key, name));
        }
        scope
    }

    /// Whether a value that is no record's member is a puzzle.
    fn is_puzzle(&self, value: &Node, scope: Scope, is_entry: bool) -> bool {
        let is_solution = scope.is_labelled || scope.is_solution && value.content == Content::Full;
        match &self.column {
            Some(name) => is_entry && scope.is_wanted || is_named(&value.key, name),
            None => value.has_grids() && !is_solution,
        }
    }

    /// Learns the places within a node. Returns the number of its puzzles.
    fn survey(&mut self, node: &Node, outer: Scope) -> Result<usize, Failure> {
        let scope = self.enter(node, outer);
        let own = match self.known_key(node, scope) {
            // Most records are like the one before.
            Some(known @ (rank, _))
                if rank == BEST || node.puzzles().all(|it| it.key == known.1) =>
            {
                Some(known)
            }
            _ => self.choose_key(node, scope)?,
        };
        let is_puzzle = node.is_value() && self.is_puzzle(node, scope, outer.is_list);
        let mut found = usize::from(is_puzzle || own.is_some());
        for child in node.children.iter().filter(|child| own.is_none() || !child.is_value()) {
            found += self.survey(child, scope)?;
        }
        let has_list = || node.containers().any(|it| it.kind == Kind::List && it.has_grids());
        let is_wrapper = found == 1 && node.has_members() && node.others == 0 && !has_list();
        if own.is_some() || is_wrapper || is_puzzle && outer.is_list {
            self.learn(scope.place, own);
        }
        Ok(found)
    }

    fn learn(&mut self, place: Place, key: Option<Key<'_>>) {
        let known = self.places.entry(place).or_default();
        if let Some((rank, key)) = key.filter(|it| known.as_ref().is_none_or(|was| was.0 < it.0)) {
            *known = Some((rank, key.into()));
            if rank >= (true, Name::Grid) && !self.is_xml {
                self.keys.insert((key.into(), place.1));
            }
        }
    }

    fn key_in(&self, scope: Scope) -> Option<&(Rank, String)> {
        self.places.get(&scope.place)?.as_ref()
    }

    /// The key of the puzzles in an object's place, if the object has it.
    fn known_key<'a>(&self, node: &'a Node, scope: Scope) -> Option<Key<'a>> {
        let (rank, key) = node.has_members().then(|| self.key_in(scope))??;
        node.values().find(|it| it.key == *key).map(|it| (*rank, &it.key[..]))
    }

    /// The key of the puzzle among an object's values, judged by these alone.
    fn choose_key<'a>(&self, node: &'a Node, scope: Scope) -> Result<Option<Key<'a>>, Failure> {
        let values = || node.values().filter(|_| node.has_members());
        if let Some(wanted) = &self.column {
            return Ok(values().find(|it| is_named(&it.key, wanted)).map(|it| (BEST, &it.key[..])));
        }
        if !values().any(Node::has_grids) {
            return Ok(None);
        }
        let candidates: Vec<_> = values().map(Node::candidate).collect();
        let best = find_puzzle(&candidates).map_err(|cause| cause.at(node.line))?;
        Ok(best.and_then(|at| {
            let Candidate { name: key, content, .. } = candidates[at];
            let name = Name::of(key);
            let is_solution =
                name == Name::Solution && (self.is_xml || self.key_in(scope).is_some());
            let is_refused = match content {
                Content::Other => node.has_inner_puzzles(),
                Content::Full => node.has_inner_puzzles() || scope.is_solution || is_solution,
                _ => self.is_xml && is_solution,
            };
            (!is_refused).then_some(((content == Content::Open, name), key))
        }))
    }

    /// The key under which an object has its puzzle, or should have it.
    fn puzzle_key(&self, node: &Node, scope: Scope) -> Result<Option<String>, Failure> {
        let own = match self.known_key(node, scope) {
            None => self.choose_key(node, scope)?,
            known => known,
        };
        if own.is_some() || !node.has_members() || node.has_inner_puzzles() {
            return Ok(own.map(|(_, key)| key.into()));
        }
        let mut keys = node.values().map(|it| (it.key.clone(), scope.place.1));
        let known_elsewhere = keys.find(|key| self.keys.contains(key)).map(|(key, _)| key);
        Ok(known_elsewhere.or_else(|| self.key_in(scope).map(|(_, key)| key.clone())))
    }

    fn visit(&mut self, node: Node, outer: Scope) -> Result<(), Failure> {
        let (scope, line) = (self.enter(&node, outer), node.line);
        if let Some(key) = self.puzzle_key(&node, scope)? {
            return self.record(node, scope, &key);
        }
        let is_placed = node.others == 0 && self.places.contains_key(&scope.place);
        let is_bad_entry = is_placed && !node.has_grids();
        let item = match node.kind {
            Kind::Broken => Item::Broken(node.text),
            Kind::Value if self.is_puzzle(&node, scope, outer.is_list) => Item::Grid(node.text),
            Kind::Value if scope.is_solution && node.has_grids() => {
                Item::Solution(node, scope.is_labelled)
            }
            Kind::Value if is_bad_entry && outer.is_list => Item::Grid(node.text),
            Kind::Value => Item::Unread(node.count_grids()),
            Kind::List if is_bad_entry => {
                node.containers().for_each(|child| self.pass_over(child));
                Item::Grid(node.listed().unwrap_or_default())
            }
            _ => {
                let is_bare = !node.has_members() || self.is_xml && !node.has_containers();
                let before = self.items.len();
                node.children.into_iter().try_for_each(|child| self.visit(child, scope))?;
                let is_record = |item: &Item| !matches!(item, Item::Solution(..) | Item::Unread(_));
                let is_due = is_placed && !is_bare && !scope.is_solution;
                if is_due && !self.items.range(before..).any(|(_, item)| is_record(item)) {
                    self.items.insert(before, (line, Item::Grid(String::new())));
                }
                return Ok(());
            }
        };
        self.items.extend((!matches!(item, Item::Unread(0))).then_some((line, item)));
        Ok(())
    }

    fn record(&mut self, node: Node, scope: Scope, key: &str) -> Result<(), Failure> {
        let (line, is_row, has_grids) = (node.line, node.kind == Kind::Row, node.has_grids());
        let (mut members, mut rest) = (node.children, Vec::new());
        if !members.iter().all(Node::is_value) {
            self.flatten(std::mem::take(&mut members), &mut members, &mut rest);
        }
        let puzzle = members.iter().position(|member| member.key == key);
        let is_name = |at: usize| Name::of(&members[at].text) >= Name::Grid;
        if is_row && !has_grids && puzzle.is_some_and(is_name) {
            // The names of the columns, as a first row.
            return Ok(());
        }
        let candidates: Vec<_> = members.iter().map(Node::candidate).collect();
        let solution = puzzle.and_then(|at| find_solution(&candidates, at));
        if self.is_xml || is_row {
            members.iter_mut().for_each(|member| member.key.clear());
        }
        self.items.push_back((line, Item::Record { members, puzzle, solution }));
        let (inner, others): (Vec<_>, Vec<_>) = rest.into_iter().partition(Node::has_grids);
        inner.into_iter().try_for_each(|child| self.visit(child, scope))?;
        others.iter().for_each(|child| self.pass_over(child));
        Ok(())
    }

    /// A record's members: `meta.author` for each of an object `meta`, and one for a list of values.
    /// Children with puzzles, and lists that make no member, go to `rest`.
    fn flatten(&self, children: Vec<Node>, members: &mut Vec<Node>, rest: &mut Vec<Node>) {
        for child in children {
            if child.kind == Kind::Object && child.content <= Content::Full && !self.is_xml {
                let inner = child.children.into_iter().map(|member| member.within(&child.key));
                self.flatten(inner.collect(), members, rest);
            } else if (child.is_value() || !child.has_grids() && !child.children.is_empty())
                && let Some(text) = child.listed()
            {
                members.push(Node { text, ..child });
            } else {
                rest.push(child);
            }
        }
    }

    pub fn pass_over(&mut self, node: &Node) {
        let grids = node.count_grids();
        self.items.extend((grids > 0).then_some((node.line, Item::Unread(grids))));
    }
}
