//! Rating scales. Each is a file or a folder here, and a line in [`SCALES`].

pub(crate) mod column;
pub(crate) mod definition;
pub(crate) mod engine;
pub(crate) mod entry;
pub(crate) mod finder;
mod hodoku;
mod limits;
pub(crate) mod listing;
pub(crate) mod memo;
pub(crate) mod names;
mod se;
mod shortcuts;
pub(crate) mod step_name;
pub(crate) mod sukaku;
pub(crate) mod table;
mod tally;
pub(crate) mod trial;

use std::fmt;
use std::hash::{Hash, Hasher};
use std::str::FromStr;

use kakutei_core::Size;

use self::definition::Definition;
use crate::technique::squeezed;
use crate::{Entry, ScaleColumn, Technique, TechniqueSet, Total};

const SCALES: &[Scale] = &[
    Scale::SE,
    Scale::HODOKU,
    Scale::SUKAKU,
    Scale::SUKAKU_REVISED,
    Scale::EXCHANGE,
    Scale::TRIAL,
    Scale::TRIAL_DEPTH,
];

/// Whether the searches are compiled for a size. Each adds a fifth of a megabyte to a download.
#[doc(hidden)]
pub const fn is_compiled(size: Size) -> bool {
    !cfg!(kakutei_small) || matches!(size, Size::Nine)
}

/// Why a puzzle of a size that is not [compiled](is_compiled) has no result.
#[doc(hidden)]
pub const NOT_COMPILED: &str = "this build rates, explains and generates only 9x9 puzzles";

/// A way to rate puzzles: techniques in an order, with names and costs, and what is reported.
///
/// ```
/// use kakutei_techniques::{Scale, Technique};
///
/// let scale: Scale = "se".parse()?;
/// assert_eq!(scale.entry(Technique::X_WING).unwrap().ratings().start().to_string(), "3.2");
/// assert_eq!(scale.columns()[0].name, "er");
/// # Ok::<(), kakutei_techniques::UnknownScale>(())
/// ```
#[derive(Clone, Copy)]
pub struct Scale(fn() -> &'static Definition);

impl Scale {
    /// Sudoku Explainer 1.2.1, the default.
    pub const SE: Self = Self(|| &se::SE);
    /// HoDoKu 2.2.0 with its default configuration: a level, and the sum of the steps' scores.
    pub const HODOKU: Self = Self(|| &hodoku::HODOKU);
    /// Sukaku Explainer 1.18.1 with its default settings.
    pub const SUKAKU: Self = Self(|| &sukaku::SUKAKU);
    /// Sukaku Explainer 1.18.1 with `--revisedRating=1`.
    pub const SUKAKU_REVISED: Self = Self(|| &sukaku::REVISED);
    /// Sukaku Explainer 1.15.10, which rated the Sudoku Exchange puzzle bank.
    pub const EXCHANGE: Self = Self(|| &sukaku::EXCHANGE);

    #[doc(hidden)]
    pub const fn new(definition: fn() -> &'static Definition) -> Self {
        Self(definition)
    }

    /// Every scale, the default first.
    pub fn all() -> impl ExactSizeIterator<Item = Self> + Clone {
        SCALES.iter().copied()
    }

    /// The name that `--scale` takes.
    pub fn name(self) -> &'static str {
        self.definition().name
    }

    /// Whose scale it is, in a few words.
    pub fn about(self) -> &'static str {
        self.definition().about
    }

    /// Whether it rates boards of this size.
    pub fn supports(self, size: Size) -> bool {
        self.definition().sizes.contains(&size)
    }

    /// How the costs of its steps add up.
    pub fn total(self) -> Total {
        self.definition().total
    }

    /// Whether it gives each puzzle a [`Level`](crate::Level).
    pub fn has_levels(self) -> bool {
        self.entries().iter().any(|entry| entry.level.is_some())
    }

    /// Its techniques, in the order in which it tries them.
    pub fn entries(self) -> &'static [Entry] {
        &self.definition().entries
    }

    /// What it says of a technique, if it has that one.
    pub fn entry(self, technique: Technique) -> Option<&'static Entry> {
        self.definition().entry(technique)
    }

    /// Its techniques as a set.
    pub fn techniques(self) -> TechniqueSet {
        self.definition().techniques
    }

    /// Those of its techniques that a set allows; [`TechniqueSet::ALL`] allows them all.
    pub fn allowed(self, set: TechniqueSet) -> TechniqueSet {
        if set == TechniqueSet::ALL { self.techniques() } else { self.techniques() & set }
    }

    /// The columns that it adds to a report.
    pub fn columns(self) -> &'static [ScaleColumn] {
        &self.definition().columns
    }

    pub(crate) fn definition(self) -> &'static Definition {
        self.0()
    }
}

impl Default for Scale {
    fn default() -> Self {
        Self::SE
    }
}

impl PartialEq for Scale {
    fn eq(&self, other: &Self) -> bool {
        std::ptr::eq(self.definition(), other.definition())
    }
}

impl Eq for Scale {}

impl Hash for Scale {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.name().hash(state);
    }
}

impl fmt::Display for Scale {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl fmt::Debug for Scale {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl FromStr for Scale {
    type Err = UnknownScale;

    fn from_str(name: &str) -> Result<Self, UnknownScale> {
        let named = |scale: &Self| squeezed(scale.name()) == squeezed(name);
        Self::all().find(named).ok_or_else(|| UnknownScale(name.to_owned()))
    }
}

/// A name that is no scale.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("unknown scale `{0}`; the scales are {names}", names = Scale::all().map(Scale::name).collect::<Vec<_>>().join(", "))]
pub struct UnknownScale(String);
