//! What a finished JSON object or array means.

use kakutei_core::Size;

use crate::read::error::Cause;
use crate::read::notation::cells;
use crate::read::notation::separated::as_cell;
use crate::read::roles::{Candidate, Content, Name, Roles, is_named};
use crate::read::{Fault, parse_puzzle};

/// A value that its container has not judged yet.
#[derive(Clone, Debug)]
pub struct Member {
    pub line: u64,
    /// Empty in an array.
    pub key: String,
    pub text: String,
    /// The number of cells, if it was an array of them; `text` has commas between.
    pub cells: Option<usize>,
    /// Whether it comes from an inner object or list without puzzles, and is only passed through.
    pub is_nested: bool,
}

impl Member {
    pub fn new(line: u64, key: String, text: String) -> Self {
        Self { line, key, text, cells: None, is_nested: false }
    }

    pub fn weight(&self) -> usize {
        size_of::<Self>() + self.key.len() + self.text.len()
    }

    pub fn holds_grid(&self) -> bool {
        Content::of(&self.text) > Content::Other
    }
}

/// A record.
#[derive(Debug)]
pub enum Item {
    /// An object with a puzzle among its members.
    Object { line: u64, members: Vec<Member>, roles: Option<Roles> },
    /// An element of a list of puzzles.
    Element(Member),
    /// A line of JSON Lines that is not JSON.
    Broken { line: u64, fault: Fault },
}

/// Joins an array into one value, if it is a row or a grid and not a list of puzzles.
pub fn join_cells(line: u64, members: &[Member]) -> Option<Member> {
    let joined = |text, cells| Some(Member { cells, ..Member::new(line, String::new(), text) });
    let texts = || members.iter().map(|member| &member.text[..]);
    let count = members.len();
    if members.iter().all(|member| member.cells.is_none() && member.text.len() <= 4) {
        return joined(texts().map(as_cell).collect::<Vec<_>>().join(","), Some(count));
    }
    let width = |member: &Member| member.cells.unwrap_or_else(|| member.text.chars().count());
    let side = [9, 16, 6, 4]
        .into_iter()
        .find(|&side| 2 * members.iter().filter(|member| width(member) == side).count() > count)?;
    let is_row =
        |member: &Member| member.cells.is_some() || !member.text.contains(char::is_lowercase);
    let small_puzzles = members.iter().filter(|member| parse_puzzle(&member.text).is_ok()).count();
    let is_large_puzzle =
        |member: &Member| width(member) >= Size::Six.cells() && member.holds_grid();
    if count > side + 2
        || members.iter().any(is_large_puzzle)
        || 2 * small_puzzles > count
        || !members.iter().any(is_row)
    {
        return None;
    }
    // As lines of text, a faulty grid gets the same message as a drawn one.
    let rows = texts().collect::<Vec<_>>().join("\n");
    let words: Vec<_> = rows.split(['\n', ',']).collect();
    let is_square = count == side && members.iter().all(|member| member.cells == Some(side));
    match cells::from_words(&words) {
        Ok(puzzle) if is_square => joined(puzzle.to_string(), None),
        _ => joined(parse_puzzle(&rows).map_or(rows, |puzzle| puzzle.to_string()), None),
    }
}

/// What a container without puzzles adds to the object around it: `meta.author` for each member of
/// an object `meta`, or an array's values with commas between them.
pub fn nested(line: u64, name: &str, members: Vec<Member>, is_object: bool) -> Vec<Member> {
    let nested = |key, text| Member { is_nested: true, ..Member::new(line, key, text) };
    if is_object {
        return members
            .into_iter()
            .map(|it| nested(format!("{name}.{}", it.key), it.text))
            .collect();
    }
    let texts: Vec<_> = members.into_iter().map(|member| member.text).collect();
    Vec::from_iter((!texts.is_empty()).then(|| nested(name.into(), texts.join(","))))
}

/// Finds the puzzle among an object's members.
pub fn roles(members: &[Member], column: Option<&str>) -> Result<Option<Roles>, Cause> {
    let chosen =
        column.map(|wanted| members.iter().position(|member| is_named(&member.key, wanted)));
    if chosen == Some(None) {
        return Ok(None);
    }
    let candidates = members.iter().map(|it| Candidate { name: &it.key, values: vec![&it.text] });
    let roles = Roles::assign(&candidates.collect::<Vec<_>>(), chosen.flatten())?;
    // In a table, a name alone makes a puzzle column. Here it may be a title or a count.
    Ok(roles.filter(|roles| {
        let member = &members[roles.puzzle];
        let is_short = member.text.len() < Size::Four.cells() || member.text.contains(' ');
        chosen.is_some()
            || member.holds_grid()
            || !is_short && Name::of(&member.key) == Name::Puzzle
    }))
}
