//! Follows the nesting of a JSON document and finds its records at any depth.
//!
//! Only the open containers are held, and a long list is passed on as it is read.

use std::collections::VecDeque;
use std::mem;

use super::item::{self, Item, Member};
use super::lexer::{Token, syntax};
use crate::read::error::{Cause, Failure};
use crate::read::limits;
use crate::read::roles::{Name, Roles, is_named};

/// More members than the cells of the largest grid make a list.
const LONG_LIST: usize = 300;

struct Container {
    is_object: bool,
    line: u64,
    /// The key of the nearest object that it is in.
    name: String,
    members: Vec<Member>,
    /// The bytes held by this container and those around it.
    held: usize,
    key: Key,
    /// Whether a member was a record, so that the others should be too.
    is_list: bool,
    /// Whether a record was found at any depth within.
    is_fruitful: bool,
    /// The last object before the first record, which may be a record without its puzzle.
    doubtful: Option<Item>,
}

/// How much of an object's member is read.
enum Key {
    Missing,
    Read(String),
    /// The colon is read too.
    Complete(String),
}

pub struct Tree {
    column: Option<String>,
    /// The open containers, within one that stands for the whole input.
    open: Vec<Container>,
    /// The keys and roles of the last record, which most records share.
    known: Option<(Vec<String>, Roles)>,
    pub saw_values: bool,
    pub items: VecDeque<Item>,
}

impl Container {
    fn new(is_object: bool, line: u64, name: String, held: usize) -> Self {
        let (members, key, doubtful) = (Vec::new(), Key::Missing, None);
        Self {
            is_object,
            line,
            name,
            members,
            held,
            key,
            is_list: false,
            is_fruitful: false,
            doubtful,
        }
    }
}

impl Tree {
    pub fn new(column: Option<&str>) -> Self {
        let root = Container::new(false, 1, String::new(), 0);
        Self {
            column: column.map(Into::into),
            open: vec![root],
            known: None,
            saw_values: false,
            items: VecDeque::new(),
        }
    }

    pub fn is_inside_value(&self) -> bool {
        self.open.len() > 1
    }

    /// Forgets the value that is being read.
    pub fn abandon(&mut self) {
        self.open.truncate(1);
    }

    pub fn accept(&mut self, token: Token, line: u64) -> Result<(), Failure> {
        let depth = self.open.len();
        let top = self.top();
        match (token, mem::replace(&mut top.key, Key::Missing)) {
            (Token::Space | Token::LineEnd | Token::End, key) => top.key = key,
            (Token::Comma, Key::Missing) => {}
            (Token::Scalar(key), Key::Missing) if top.is_object => top.key = Key::Read(key),
            (Token::Colon, Key::Read(key)) => top.key = Key::Complete(key),
            (Token::CloseObject, Key::Missing) if top.is_object => self.close()?,
            (Token::CloseArray, Key::Missing) if !top.is_object && depth > 1 => self.close()?,
            (token @ (Token::OpenObject | Token::OpenArray), key)
                if !top.is_object || matches!(key, Key::Complete(_)) =>
            {
                if depth > limits::DEPTH {
                    return Err(Cause::TooDeep.at(line));
                }
                let name = if let Key::Complete(key) = key { key } else { top.name.clone() };
                let held = top.held + name.len();
                self.open.push(Container::new(token == Token::OpenObject, line, name, held));
            }
            (Token::Scalar(text), Key::Complete(key)) => {
                self.add(Member { line, key, text, cells: None })?
            }
            (Token::Scalar(text), Key::Missing) if depth > 1 || text.len() >= 16 => {
                self.add(Member { line, key: String::new(), text, cells: None })?;
            }
            (_, Key::Read(_)) => return Err(syntax("a colon is missing after a key", line)),
            (_, Key::Complete(_)) => return Err(syntax("a value is missing after a key", line)),
            (_, Key::Missing) => return Err(syntax("a bracket or a value is out of place", line)),
        }
        Ok(())
    }

    fn top(&mut self) -> &mut Container {
        self.open.last_mut().expect("the root stays open")
    }

    fn add(&mut self, member: Member) -> Result<(), Failure> {
        self.saw_values = true;
        let is_root = !self.is_inside_value();
        let top = self.top();
        top.held += member.weight();
        if top.held > limits::OPEN_JSON {
            return Err(Cause::TooLarge.at(member.line));
        }
        top.members.push(member);
        let is_long =
            top.members.len().is_multiple_of(LONG_LIST) && (!top.is_object || is_map(&top.members));
        if is_root || is_long || top.is_list && !top.is_object {
            self.pass_on_entries();
        }
        Ok(())
    }

    fn close(&mut self) -> Result<(), Failure> {
        let top = self.top();
        let line = top.line;
        let is_joinable = !top.is_object && !top.is_fruitful && !top.members.is_empty();
        let joined = is_joinable.then(|| item::join_cells(line, &top.members)).flatten();
        let mut record = None;
        if top.is_object && !top.is_list && !is_map(&top.members) {
            let members = mem::take(&mut top.members);
            let roles = self.roles(&members).map_err(|cause| cause.at(line))?;
            record = Some(Item::Object { line, members, roles });
        } else if joined.is_none() {
            self.pass_on_entries();
        }
        let closed = self.open.pop().expect("a container is open");
        let parent = self.top();
        parent.is_fruitful |= closed.is_fruitful;
        match (joined, record) {
            (Some(member), _) => {
                let key = if parent.is_object { closed.name } else { String::new() };
                self.add(Member { key, ..member })?;
            }
            (_, Some(record @ Item::Object { roles: Some(_), .. })) => {
                self.pass_on(record, &closed.name)
            }
            (_, Some(record)) if !parent.is_object && !closed.is_fruitful => {
                if parent.is_list {
                    self.pass_on(record, &closed.name);
                } else {
                    parent.doubtful = Some(record);
                }
            }
            _ => {}
        }
        Ok(())
    }

    fn roles(&mut self, members: &[Member]) -> Result<Option<Roles>, Cause> {
        let keys = || members.iter().map(|member| &member.key);
        if let Some((_, roles)) = self.known.as_ref().filter(|(known, _)| keys().eq(known)) {
            return Ok(Some(*roles));
        }
        let roles = item::roles(members, self.column.as_deref())?;
        if let Some(roles) = roles {
            self.known = Some((keys().cloned().collect(), roles));
        }
        Ok(roles)
    }

    /// Passes on the members of a list of puzzles, or the puzzles within any other array.
    fn pass_on_entries(&mut self) {
        let wanted = self.column.clone();
        let top = self.top();
        let members = mem::take(&mut top.members);
        top.held -= members.iter().map(Member::weight).sum::<usize>();
        let name = top.name.clone();
        if wanted.is_some_and(|wanted| !is_named(&name, &wanted)) {
            return;
        }
        let grids = members.iter().filter(|member| member.holds_grid()).count();
        let is_named_list = grids > 0 && Name::of(&name) == Name::Puzzle;
        let is_list = top.is_list || is_named_list || 3 * grids >= 2 * members.len();
        for member in members.into_iter().filter(|member| is_list || member.holds_grid()) {
            self.pass_on(Item::Entry(member), &name);
        }
        self.top().is_list &= is_list;
    }

    /// Passes on a record of the innermost container, unless it stands among the solutions.
    fn pass_on(&mut self, item: Item, name: &str) {
        if Name::of(name) == Name::Solution && self.column.is_none() {
            return;
        }
        let top = self.top();
        top.is_list |= !top.is_object || matches!(item, Item::Entry(_));
        top.is_fruitful = true;
        let doubtful = top.doubtful.take().filter(|doubtful| shares_keys(doubtful, &item));
        self.items.extend(doubtful.into_iter().chain([item]));
    }
}

/// Whether an object is a list of puzzles with their names for keys.
fn is_map(members: &[Member]) -> bool {
    let is_entry = |member: &Member| {
        Name::of(&member.key) == Name::Unknown
            && member.holds_grid()
            && !crate::read::notation::find::looks_full(&member.text)
    };
    let is_numbered = |member: &Member| member.key.parse::<u64>().is_ok();
    members.len() > 1 && members.iter().all(is_numbered)
        || members.len() > 2 && members.iter().all(is_entry)
}

/// Whether an object without a puzzle has only keys that a record has.
fn shares_keys(doubtful: &Item, record: &Item) -> bool {
    match (doubtful, record) {
        (Item::Object { members: ours, .. }, Item::Object { members: theirs, .. }) => {
            ours.iter().all(|member| theirs.iter().any(|other| other.key == member.key))
        }
        _ => false,
    }
}
