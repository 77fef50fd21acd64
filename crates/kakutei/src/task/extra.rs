//! The columns that a report has only on request: the command line's `--with`.

use std::fmt;
use std::str::FromStr;

use kakutei_core::{automorphisms, with_shape};
use kakutei_generator::Symmetry;
use kakutei_techniques::backdoor_size;

use super::{Subject, Tools};
use crate::column::Column;
use crate::{Error, Finding};

/// Columns that a report has only on request.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Extra {
    /// The solution.
    Solution,
    /// The number of clues.
    Clues,
    /// The number of steps.
    Steps,
    /// The number of steps of each technique, in a column each.
    Counts,
    /// Whether every clue is needed.
    Minimal,
    /// The symmetry of the clue cells as they are written.
    Symmetry,
    /// The number of isomorphisms that map the puzzle onto itself.
    Automorphisms,
    /// The fewest cells that must be given for singles to solve the puzzle.
    Backdoor,
    /// Microseconds spent on the puzzle. Puzzles are then solved one at a time, which is slower.
    Time,
    /// What made the report: the columns `version`, `scale` and `options`.
    Provenance,
    /// The line of every row, not only of those with a reason.
    Line,
}

impl Extra {
    /// Each with its name and its meaning, in the order of their columns.
    const ALL: &[(Self, &str, &str)] = &[
        (Self::Solution, "solution", "The solution"),
        (Self::Clues, "clues", "The number of clues"),
        (Self::Steps, "steps", "The number of steps"),
        (Self::Counts, "counts", "The number of steps of each technique, in a column each"),
        (Self::Minimal, "minimal", "Whether every clue is needed"),
        (Self::Symmetry, "symmetry", "The symmetry of the clue cells as they are written"),
        (
            Self::Automorphisms,
            "automorphisms",
            "The number of isomorphisms that map the puzzle onto itself",
        ),
        (Self::Backdoor, "backdoor", "The fewest cells that must be given for singles to solve it"),
        (Self::Time, "time", "Microseconds spent on the puzzle, which is then solved on its own"),
        (
            Self::Provenance,
            "provenance",
            "The version, the scales and the options that bear on a rating",
        ),
        (Self::Line, "line", "The line of every row, not only of those with a reason"),
    ];

    /// The name that [`FromStr`] reads.
    pub fn name(self) -> &'static str {
        self.entry().1
    }

    /// A line for help texts.
    pub fn meaning(self) -> &'static str {
        self.entry().2
    }

    fn entry(self) -> &'static (Self, &'static str, &'static str) {
        Self::ALL.iter().find(|entry| entry.0 == self).expect("every extra is listed")
    }

    /// Its column, unless that depends on the options.
    pub(super) fn column(self) -> Option<Column> {
        match self {
            Self::Solution => Some(Column::SOLUTION),
            Self::Clues => Some(Column::CLUES),
            Self::Minimal => Some(Column::MINIMAL),
            Self::Symmetry => Some(Column::SYMMETRY),
            Self::Automorphisms => Some(Column::AUTOMORPHISMS),
            Self::Backdoor => Some(Column::BACKDOOR),
            Self::Time => Some(Column::TIME),
            Self::Line => Some(Column::LINE),
            Self::Steps | Self::Counts | Self::Provenance => None,
        }
    }

    /// Whether it takes a search of its own.
    pub(super) fn is_property(self) -> bool {
        (Self::Minimal..=Self::Backdoor).contains(&self)
    }

    /// Fills in the properties among these extras, for a puzzle that has been solved.
    #[inline]
    pub(super) fn measure(
        extras: &[Self],
        subject: Subject<'_>,
        tools: &mut Tools,
        finding: &mut Finding,
    ) {
        let (Subject { puzzle, stop, .. }, Finding { examination, properties, .. }) =
            (subject, finding);
        let (has_marks, solution) = (puzzle.marks().is_some(), examination.solution.as_ref());
        for extra in extras {
            match extra {
                Self::Minimal if !has_marks => {
                    let least = solution
                        .and_then(|solution| tools.deriver.minimize(puzzle, solution, stop).ok());
                    properties.minimal = least.map(|least| least == *puzzle);
                }
                Self::Symmetry => {
                    let names = Symmetry::of(&subject.boxes().orient(puzzle.clone()))
                        .into_iter()
                        .map(Symmetry::name);
                    properties.symmetry = Some(Vec::from_iter(names).join("+").into());
                }
                Self::Automorphisms if !has_marks => {
                    properties.automorphisms = with_shape!(puzzle.size(), S => puzzle.grid::<S>().as_ref().and_then(automorphisms));
                }
                Self::Backdoor => {
                    properties.backdoor =
                        solution.and_then(|solution| backdoor_size(puzzle, solution, stop));
                }
                _ => {}
            }
        }
    }

    /// Those `wanted`, in the order of the ones that a task has on offer.
    pub(super) fn chosen(wanted: &[Self], offered: &[Self]) -> Result<Vec<Self>, Error> {
        match wanted.iter().find(|extra| !offered.contains(extra)) {
            Some(extra) => Err(Error::option("extra", unknown(extra.name(), offered.iter()))),
            None => Ok(offered.iter().copied().filter(|extra| wanted.contains(extra)).collect()),
        }
    }
}

fn unknown<'a>(name: &str, offered: impl Iterator<Item = &'a Extra>) -> String {
    let names = Vec::from_iter(offered.map(|extra| extra.name()));
    format!("unknown column `{name}`; choose from {}", names.join(", "))
}

impl fmt::Display for Extra {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl FromStr for Extra {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self, Error> {
        let mut all = Self::ALL.iter().map(|entry| &entry.0);
        let known = all.clone().find(|extra| extra.name().eq_ignore_ascii_case(name));
        known.copied().ok_or_else(|| Error::other(&unknown(name, &mut all)))
    }
}
