//! Follows the nesting of a JSON document and finds its records at any depth.
//!
//! Only the open containers are held, and a long list is passed on as it is read.

use std::collections::VecDeque;
use std::mem;

use super::item::{self, Item, Member};
use super::lexer::{Token, syntax};
use crate::read::error::{Cause, Failure};
use crate::read::limits;
use crate::read::roles::{Content, Name, Roles, is_named};

/// More members than the cells of the largest grid make a list.
const LONG_LIST: usize = 300;
/// The bytes up to which an object without a puzzle is held along with others.
const SMALL_OBJECT: usize = 4 << 10;

/// How values stand in an input.
#[derive(Clone, Copy, PartialEq)]
pub enum Layout {
    Document,
    /// An object or an array on each line.
    Lines,
    /// A string on each line.
    Strings,
}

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
    has_records: bool,
    /// Whether it still has every member that was read.
    is_whole: bool,
    /// The last objects before the first record, which may be records without their puzzles.
    pending: Vec<Item>,
}

/// How much of an object's member is read.
enum Key {
    Missing,
    Read(String),
    /// The colon is read too.
    Complete(String),
}

pub struct Tree {
    layout: Layout,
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
        let (members, key, pending) = (Vec::new(), Key::Missing, Vec::new());
        Self {
            is_object,
            line,
            name,
            members,
            held,
            key,
            is_list: false,
            has_records: false,
            is_whole: true,
            pending,
        }
    }
}

impl Tree {
    pub fn new(layout: Layout, column: Option<&str>) -> Self {
        let is_list = layout == Layout::Strings;
        let root = Container { is_list, ..Container::new(false, 1, String::new(), 0) };
        Self {
            layout,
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
        let takes_any_value = depth > 1 || self.layout == Layout::Strings;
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
            (Token::Scalar(text), Key::Complete(key)) => self.add(Member::new(line, key, text))?,
            (Token::Scalar(text), Key::Missing) if takes_any_value || text.len() >= 16 => {
                self.add(Member::new(line, String::new(), text))?;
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
        let parent = &self.open[self.open.len() - 2];
        let (is_in_object, is_in_list) = (parent.is_object, parent.is_list && !parent.is_object);
        let follows_value = !is_in_object && (is_in_list || !parent.members.is_empty());
        let top = self.top();
        let line = top.line;
        let is_joinable =
            !top.is_object && !top.has_records && (follows_value || !top.members.is_empty());
        if is_joinable && let Some(member) = item::join_cells(line, &top.members) {
            let closed = self.pop();
            let key = if is_in_object { closed.name } else { String::new() };
            return self.add(Member { key, ..member });
        }
        if !top.is_object || top.is_list || is_map(&top.members) {
            if is_in_object && !top.has_records && !top.members.iter().any(Member::holds_grid) {
                let members = mem::take(&mut top.members);
                return self.close_nested(members);
            }
            self.pass_on_entries();
            self.pop();
            return Ok(());
        }
        let members = mem::take(&mut top.members);
        let roles = self.roles(&members).map_err(|cause| cause.at(line))?;
        if roles.is_none() && is_in_object {
            return self.close_nested(members);
        }
        let closed = self.pop();
        let is_large = members.iter().map(Member::weight).sum::<usize>() > SMALL_OBJECT;
        let record = Item::Object { line, members, roles };
        let parent = self.top();
        if roles.is_some() || is_in_list && !closed.has_records {
            if !is_in_object && !parent.members.is_empty() {
                // The values before the first record keep their places.
                parent.is_list = true;
                self.pass_on_entries();
            }
            self.pass_on(record, &closed.name);
        } else if !closed.has_records {
            if is_large || parent.pending.len() == LONG_LIST {
                parent.pending.clear();
            }
            parent.pending.push(record);
        }
        Ok(())
    }

    fn pop(&mut self) -> Container {
        let closed = self.open.pop().expect("a container is open");
        self.top().has_records |= closed.has_records;
        closed
    }

    /// Closes a container that is no record, keeping its members for the object around it.
    fn close_nested(&mut self, members: Vec<Member>) -> Result<(), Failure> {
        let closed = self.pop();
        if !closed.is_whole || self.top().has_records {
            return Ok(());
        }
        let nested = item::nested(closed.line, &closed.name, members, closed.is_object);
        nested.into_iter().try_for_each(|member| self.add(member))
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
        // An array among arrays may be a table's row, such as `[1, "5.17…", "easy"]`.
        let could_be_row = match &self.open[..] {
            [_, _] => self.layout != Layout::Document,
            [.., parent, _] => !parent.is_object,
            _ => true,
        };
        let top = self.top();
        let mut members = mem::take(&mut top.members);
        top.held -= members.iter().map(Member::weight).sum::<usize>();
        top.is_whole = false;
        members.retain(|member| !member.is_nested);
        let name = top.name.clone();
        if wanted.is_some_and(|wanted| !is_named(&name, &wanted)) {
            return;
        }
        let grids = members.iter().filter(|member| member.holds_grid()).count();
        let is_named_list = grids > 0 && Name::of(&name) == Name::Puzzle;
        let open = members.iter().filter(|member| Content::of(&member.text) == Content::Open);
        let is_list = top.is_list
            || is_named_list
            || 3 * grids >= 2 * members.len()
            || open.count() > usize::from(could_be_row);
        for member in members.into_iter().filter(|member| is_list || member.holds_grid()) {
            self.pass_on(Item::Element(member), &name);
        }
        self.top().is_list &= is_list;
    }

    /// Passes on a record of the innermost container, unless it stands among the solutions.
    fn pass_on(&mut self, item: Item, name: &str) {
        if Name::of(name) == Name::Solution && self.column.is_none() {
            return;
        }
        let top = self.top();
        top.is_list |= !top.is_object || matches!(item, Item::Element(_));
        top.has_records = true;
        let pending = mem::take(&mut top.pending);
        self.items.extend(pending.into_iter().filter(|pending| shares_keys(pending, &item)));
        self.items.push_back(item);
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
    let own = || members.iter().filter(|member| !member.is_nested);
    own().count() > 1 && own().all(is_numbered) || own().count() > 2 && own().all(is_entry)
}

/// Whether an object without a puzzle has only keys that a record has.
fn shares_keys(pending: &Item, record: &Item) -> bool {
    match (pending, record) {
        (Item::Object { members: ours, .. }, Item::Object { members: theirs, .. }) => {
            ours.iter().all(|member| theirs.iter().any(|other| other.key == member.key))
        }
        _ => false,
    }
}
