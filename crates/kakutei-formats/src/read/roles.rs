//! Which column or key holds the puzzle, and which its solution.

use kakutei_core::Puzzle;

use super::error::Cause;
use super::notation::find::{is_remark, looks_full, resembles_puzzle};
use super::notation::symbols::{fold, narrow};
use super::notation::unguard;
use super::parse::{fills_in, parse_puzzle};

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
        let name: String = letters(name).collect();
        let singular = name.strip_suffix('s').unwrap_or(&name);
        if PUZZLE_NAMES.contains(&singular) {
            Self::Puzzle
        } else if SOLUTION_NAMES
            .iter()
            .any(|known| name.starts_with(known) || singular.ends_with(known))
        {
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
        let is_short = value.len() < 16 && !value.contains(['+', '…']) && value.is_ascii();
        if is_short || is_remark(value) && !value.contains('\n') {
            return Self::Other;
        }
        match parse_puzzle(value) {
            Ok(puzzle) if puzzle.clue_count() == puzzle.size().cells() => Self::Full,
            Ok(puzzle) if has_clash(&puzzle) => Self::Damaged,
            Ok(_) => Self::Open,
            Err(_) => match unguard(&fold(value)) {
                text if !resembles_puzzle(text) || is_timestamp(text) => Self::Other,
                text if looks_full(text) => Self::Full,
                _ => Self::Damaged,
            },
        }
    }
}

/// Whether clues clash, whichever way the boxes lie.
pub fn has_clash(puzzle: &Puzzle) -> bool {
    let size = puzzle.size();
    let clashes = |height: usize, width: usize| {
        let mut seen = [[0u32; 16]; 3];
        let mut clues = puzzle.values().iter().enumerate().filter(|(_, value)| **value != 0);
        clues.any(|(cell, value)| {
            let (row, column) = (cell / size.side(), cell % size.side());
            let houses = [row, column, row / height * height + column / width];
            seen.iter_mut().zip(houses).any(|(seen, house)| {
                seen[house] ^= 1 << value;
                seen[house] & 1 << value == 0
            })
        })
    };
    clashes(size.box_height(), size.box_width()) && clashes(size.box_width(), size.box_height())
}

fn is_timestamp(text: &str) -> bool {
    text.len() < 40 && text.contains(':')
}

/// The places of the puzzle and its solution among columns or keys.
#[derive(Clone, Copy, Debug)]
pub struct Roles {
    pub puzzle: usize,
    pub solution: Option<usize>,
}

/// A column or a key, with some of its values.
pub struct Candidate<'a> {
    pub name: &'a str,
    values: Vec<&'a str>,
    pub content: Content,
}

impl Roles {
    /// Chooses by content and name, unless the user has `chosen` the puzzle's place.
    pub fn assign(
        candidates: &[Candidate<'_>],
        chosen: Option<usize>,
    ) -> Result<Option<Self>, Cause> {
        let puzzle = if chosen.is_some() { chosen } else { find_puzzle(candidates)? };
        Ok(puzzle.map(|puzzle| Self::with_puzzle(candidates, puzzle)))
    }

    /// Finds the solution that goes with a puzzle. An open grid is one only if it fills the puzzle in.
    pub fn with_puzzle(candidates: &[Candidate<'_>], puzzle: usize) -> Self {
        let is_puzzle =
            |it: &Candidate<'_>| it.content == Content::Open && Name::of(it.name) == Name::Puzzle;
        // With `--column canonical`, say, a solution still belongs to the column named `puzzle`.
        let is_own =
            Name::of(candidates[puzzle].name) == Name::Puzzle || !candidates.iter().any(is_puzzle);
        let solutions = candidates.iter().enumerate().filter(|&(index, it)| {
            let is_named = || Name::of(it.name) == Name::Solution;
            let mut pairs = candidates[puzzle].values.iter().zip(&it.values);
            index != puzzle
                && is_own
                && match it.content {
                    Content::Other => false,
                    Content::Full => is_named() || it.has_grid(),
                    Content::Damaged => is_named(),
                    Content::Open => is_named() && pairs.any(|(clues, grid)| fills_in(clues, grid)),
                }
        });
        Self { puzzle, solution: solutions.min_by_key(|(_, it)| Name::of(it.name)).map(|it| it.0) }
    }
}

fn find_puzzle(candidates: &[Candidate<'_>]) -> Result<Option<usize>, Cause> {
    let traits: Vec<_> = candidates.iter().map(|it| (Name::of(it.name), it.content)).collect();
    // An empty column named `puzzle` still beats the solutions, which would pass as solved puzzles.
    let rank = |&(name, content): &(Name, Content)| match content {
        Content::Other => (name == Name::Puzzle).then_some((1, name, content)),
        _ if name == Name::Solution => Some((0, name, content)),
        Content::Full if name == Name::Unknown => Some((0, name, content)),
        Content::Full => Some((2, name, content)),
        Content::Damaged | Content::Open => Some((3, name, content)),
    };
    let Some(best) = traits.iter().filter_map(rank).max() else { return Ok(None) };
    let tied: Vec<_> = (0..traits.len()).filter(|&at| rank(&traits[at]) == Some(best)).collect();
    let first = &candidates[tied[0]];
    if best.2 == Content::Open && tied.iter().any(|&at| candidates[at].differs_from(first)) {
        return Err(Cause::Ambiguous(tied.iter().map(|&at| candidates[at].name.into()).collect()));
    }
    Ok(tied.iter().copied().find(|&at| candidates[at].name == "puzzle").or(Some(tied[0])))
}

impl<'a> Candidate<'a> {
    pub fn single(name: &'a str, value: &'a str, content: Content) -> Self {
        Self { name, values: vec![value], content }
    }

    /// One good puzzle speaks for a column of bad ones, but not for one of solutions or of notes.
    pub fn column(name: &'a str, values: Vec<&'a str>) -> Self {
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
        self.values.iter().any(|value| parse_puzzle(value).is_ok_and(|grid| !has_clash(&grid)))
    }

    fn differs_from(&self, other: &Self) -> bool {
        self.values.iter().zip(&other.values).any(|(ours, theirs)| {
            matches!((parse_puzzle(ours), parse_puzzle(theirs)), (Ok(a), Ok(b)) if a != b)
        })
    }
}
