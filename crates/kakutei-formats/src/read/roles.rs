//! Which column or key holds the puzzle, and which its solution.

use super::error::Cause;
use super::notation::find::{has_timestamp, is_remark, looks_full, resembles_puzzle};
use super::notation::symbols::{fold, narrow};
use super::notation::{has_clash, unguard};
use super::parse::{fills_in, parse_puzzle};
use crate::Boxes;

const PUZZLE_NAMES: &[&str] = &[
    "puzzle",
    "quiz",
    "quizze",
    "question",
    "problem",
    "initialboard",
    "initial",
    "mission",
    "unsolved",
    "rätsel",
    "問題",
];
const GRID_NAMES: &[&str] = &["sudoku", "board", "grid", "given", "clue", "data", "value"];
const SOLUTION_NAMES: &[&str] =
    &["solution", "answer", "solved", "assistant", "lösung", "解答", "答え"];

/// What a name says of its column, from the least likely to hold the puzzle to the most.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Name {
    Solution,
    Unknown,
    Grid,
    Puzzle,
}

impl Name {
    pub fn of(name: &str) -> Self {
        let is_bare = name.bytes().all(|byte| byte.is_ascii_lowercase());
        let name = if is_bare { name } else { &letters(name).collect::<String>() };
        let singular = name.strip_suffix('s').unwrap_or(name);
        let is_affix = |known: &&str| name.starts_with(known) || singular.ends_with(known);
        if PUZZLE_NAMES.contains(&singular) {
            Self::Puzzle
        } else if SOLUTION_NAMES.iter().any(is_affix) {
            Self::Solution
        } else if GRID_NAMES.contains(&singular) {
            Self::Grid
        } else {
            Self::Unknown
        }
    }
}

/// Whether a name is the one that the user asked for, letter case and punctuation aside.
pub fn is_named(name: &str, wanted: &str) -> bool {
    name == wanted || letters(name).next().is_some() && letters(name).eq(letters(wanted))
}

/// The column with this name, or else with this number.
pub fn choose(names: &[String], wanted: &str) -> Result<usize, Cause> {
    let number =
        || wanted.parse::<usize>().ok()?.checked_sub(1).filter(|&index| index < names.len());
    (names.iter().position(|name| name == wanted))
        .or_else(|| names.iter().position(|name| is_named(name, wanted)))
        .or_else(number)
        .ok_or_else(|| Cause::NoSuchColumn { wanted: wanted.into(), found: names.to_vec() })
}

fn letters(name: &str) -> impl Iterator<Item = char> {
    name.chars().filter(|c| c.is_alphanumeric()).map(narrow).flat_map(char::to_lowercase)
}

/// What a value looks like, from the least like a puzzle to the most.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Content {
    #[default]
    Other,
    Full,
    Damaged,
    Open,
}

impl Content {
    pub fn of(value: &str) -> Self {
        let is_short = value.len() < 16 && value.is_ascii() && !value.contains('+');
        if is_short || is_remark(value) && !value.contains('\n') {
            return Self::Other;
        }
        match parse_puzzle(value) {
            Ok(puzzle) if puzzle.values().contains(&0) => Self::Open,
            Ok(_) => Self::Full,
            Err(_) => match unguard(&fold(value)) {
                text if !resembles_puzzle(text) || has_timestamp(text) => Self::Other,
                text if looks_full(text) => Self::Full,
                _ => Self::Damaged,
            },
        }
    }
}

/// Whether a text is a grid whose clues do not clash, one way or the other that the boxes may lie.
pub fn is_sound_grid(text: &str) -> bool {
    let is_sound = |grid| !has_clash(&grid) || !has_clash(&Boxes::Tall.orient(grid));
    parse_puzzle(text).is_ok_and(is_sound)
}

/// A column or a key, with some of its values.
pub struct Candidate<'a> {
    pub name: &'a str,
    pub values: &'a [String],
    pub content: Content,
}

/// Chooses the puzzle by content and name.
pub fn find_puzzle(candidates: &[Candidate<'_>]) -> Result<Option<usize>, Cause> {
    let rank = |it: &Candidate<'_>| {
        let (name, is_sound) = (Name::of(it.name), it.content == Content::Open && it.has_grid());
        // An empty column named `puzzle` still beats the solutions, which would pass as solved puzzles.
        let class = match it.content {
            Content::Other => (name == Name::Puzzle).then_some(1)?,
            _ if name == Name::Solution => 0,
            Content::Full if name == Name::Unknown => 0,
            Content::Full => 2,
            Content::Damaged | Content::Open => 3,
        };
        Some((class, name, it.content, is_sound))
    };
    let ranks: Vec<_> = candidates.iter().map(rank).collect();
    let Some(best @ (.., is_sound)) = ranks.iter().copied().flatten().max() else {
        return Ok(None);
    };
    let tied: Vec<_> = (0..ranks.len()).filter(|&at| ranks[at] == Some(best)).collect();
    if is_sound && tied.iter().any(|&at| candidates[at].differs_from(&candidates[tied[0]])) {
        return Err(Cause::Ambiguous(tied.iter().map(|&at| candidates[at].name.into()).collect()));
    }
    Ok(tied.iter().copied().find(|&at| candidates[at].name == "puzzle").or(Some(tied[0])))
}

/// Finds the solution that goes with a puzzle. An open grid is one only if it fills the puzzle in.
pub fn find_solution(candidates: &[Candidate<'_>], puzzle: usize) -> Option<usize> {
    let others = candidates
        .iter()
        .enumerate()
        .filter(|&(at, it)| at != puzzle && it.content > Content::Other);
    let (mut best, puzzle) = (None, &candidates[puzzle]);
    for (at, it) in others {
        let (name, mut pairs) = (Name::of(it.name), puzzle.values.iter().zip(it.values));
        let is_solution = match (it.content, name) {
            // With `--column canonical`, say, a solution still belongs to the column named `puzzle`.
            (Content::Open, Name::Puzzle) if Name::of(puzzle.name) != name => return None,
            (Content::Open, Name::Solution) => pairs.any(|(clues, grid)| fills_in(clues, grid)),
            (content, _) => name == Name::Solution || content == Content::Full && it.has_grid(),
        };
        if is_solution && best.is_none_or(|(known, _)| name < known) {
            best = Some((name, at));
        }
    }
    best.map(|(_, at)| at)
}

impl<'a> Candidate<'a> {
    /// One good puzzle speaks for a column of bad ones, but not for one of solutions or of notes.
    pub fn column(name: &'a str, values: &'a [String]) -> Self {
        let mut contents: Vec<_> = values.iter().map(|value| Content::of(value)).collect();
        let filled = values.iter().filter(|value| !value.trim().is_empty()).count();
        contents.retain(|&content| content > Content::Other);
        let full = contents.iter().filter(|&&content| content == Content::Full).count();
        let content = match contents.iter().max() {
            _ if 2 * full > contents.len() => Content::Full,
            Some(Content::Open) if 4 * contents.len() < filled => Content::Damaged,
            best => best.copied().unwrap_or_default(),
        };
        Self { name, values, content }
    }

    fn has_grid(&self) -> bool {
        self.values.iter().any(|value| is_sound_grid(value))
    }

    fn differs_from(&self, other: &Self) -> bool {
        self.values.iter().zip(other.values).any(|(ours, theirs)| {
            matches!((parse_puzzle(ours), parse_puzzle(theirs)), (Ok(a), Ok(b)) if a != b)
        })
    }
}
