//! Which column or key holds the puzzle, and which its solution.

use kakutei_core::{Puzzle, with_shape};

use super::error::Cause;
use super::notation::find::{is_remark, looks_full, resembles_puzzle};
use super::notation::symbols::fold;
use super::notation::unguard;
use super::parse_puzzle;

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
const SOLUTION_NAMES: &[&str] = &["solution", "answer", "solved", "lösung", "解答", "答え"];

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
        let name = simplified(name);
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
    name == wanted || !simplified(name).is_empty() && simplified(name) == simplified(wanted)
}

fn simplified(name: &str) -> String {
    fold(name).chars().filter(|c| c.is_alphanumeric()).flat_map(char::to_lowercase).collect()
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
        if value.len() < 5 || is_remark(value) {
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

fn has_clash(puzzle: &Puzzle) -> bool {
    with_shape!(puzzle.size(), S => puzzle.grid::<S>().is_some_and(|grid| grid.clash().is_some()))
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
    pub values: Vec<&'a str>,
}

impl Roles {
    /// Chooses by content and name, unless the user has `chosen` the puzzle's place.
    pub fn assign(
        candidates: &[Candidate<'_>],
        chosen: Option<usize>,
    ) -> Result<Option<Self>, Cause> {
        let traits: Vec<_> = candidates.iter().map(|c| (Name::of(c.name), c.content())).collect();
        let puzzle = match chosen {
            Some(puzzle) => puzzle,
            None => match find_puzzle(candidates, &traits)? {
                Some(puzzle) => puzzle,
                None => return Ok(None),
            },
        };
        // With `--column canonical`, say, a solution still belongs to the column named `puzzle`.
        if traits[puzzle].0 != Name::Puzzle && traits.contains(&(Name::Puzzle, Content::Open)) {
            return Ok(Some(Self { puzzle, solution: None }));
        }
        let solutions = traits.iter().enumerate().filter(|&(index, &(name, content))| {
            let is_named = name == Name::Solution && content > Content::Other;
            index != puzzle
                && (is_named || content == Content::Full && candidates[index].has_grid())
        });
        let solution = solutions.min_by_key(|(_, (name, _))| *name).map(|(index, _)| index);
        Ok(Some(Self { puzzle, solution }))
    }
}

fn find_puzzle(
    candidates: &[Candidate<'_>],
    traits: &[(Name, Content)],
) -> Result<Option<usize>, Cause> {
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

impl Candidate<'_> {
    /// One good puzzle speaks for a column of bad ones, but not for one of solutions or of notes.
    fn content(&self) -> Content {
        let mut contents: Vec<_> = self.values.iter().map(|value| Content::of(value)).collect();
        let filled = self.values.iter().filter(|value| !value.trim().is_empty()).count();
        contents.retain(|&content| content > Content::Other);
        let full = contents.iter().filter(|&&content| content == Content::Full).count();
        match contents.iter().max() {
            _ if 2 * full > contents.len() => Content::Full,
            Some(Content::Open) if 4 * contents.len() < filled => Content::Damaged,
            best => best.copied().unwrap_or_default(),
        }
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
