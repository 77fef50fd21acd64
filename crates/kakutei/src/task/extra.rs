//! The columns that a report has only on request: the command line's `--with`.

use std::fmt;
use std::str::FromStr;

use crate::Error;
use crate::column::Column;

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
            Self::Time => Some(Column::TIME),
            Self::Line => Some(Column::LINE),
            Self::Steps | Self::Counts | Self::Provenance => None,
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
