//! Sets of techniques.

use std::fmt;
use std::ops::{BitAnd, BitOr, Sub};

use crate::Technique;

/// A set of techniques.
///
/// It parses from a comma-separated list of SE's names, families (`fish`, `unique-rectangle`,
/// `chains`) and the sets `kakutei` and `all`, in any case, with spaces or hyphens.
/// [`Scale::parse_techniques`](crate::Scale::parse_techniques) reads the names of other scales.
///
/// ```
/// use kakutei_techniques::{Technique, TechniqueSet};
///
/// let set: TechniqueSet = "singles, X-Wing".parse()?;
/// assert!(set.contains(Technique::NAKED_SINGLE) && !set.contains(Technique::POINTING));
/// let error = "swordfsh".parse::<TechniqueSet>().unwrap_err();
/// assert_eq!(error.suggestion(), Some("swordfish"));
/// # Ok::<(), kakutei_techniques::UnknownTechnique>(())
/// ```
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct TechniqueSet([u64; Technique::CAPACITY / 64]);

impl TechniqueSet {
    /// No technique.
    pub const EMPTY: Self = Self([0; Technique::CAPACITY / 64]);
    /// SE's whole scale. In the options of another scale it stands for the whole of that one.
    pub const ALL: Self = Self([u64::MAX, (1 << (Technique::SE_COUNT - 64)) - 1, 0, 0]);
    /// Naked and hidden singles, hidden pairs and hidden triplets.
    pub const KAKUTEI: Self = Self::of(&[
        Technique::NAKED_SINGLE,
        Technique::HIDDEN_SINGLE,
        Technique::HIDDEN_PAIR,
        Technique::HIDDEN_TRIPLET,
    ]);

    pub(crate) const fn of(techniques: &[Technique]) -> Self {
        match techniques {
            [] => Self::EMPTY,
            [first, rest @ ..] => Self::of(rest).with(*first),
        }
    }

    /// This set and one more technique.
    #[must_use]
    pub const fn with(mut self, technique: Technique) -> Self {
        self.0[technique.index() / 64] |= 1 << (technique.index() % 64);
        self
    }

    /// Whether the technique is a member.
    pub const fn contains(self, technique: Technique) -> bool {
        self.0[technique.index() / 64] >> (technique.index() % 64) & 1 != 0
    }

    /// Whether there is no member.
    pub const fn is_empty(self) -> bool {
        matches!(self.0, [0, 0, 0, 0])
    }

    /// Whether every member of `other` is a member.
    pub(crate) fn includes(self, other: Self) -> bool {
        (other - self).is_empty()
    }

    /// The members: SE's in its order, and then any others.
    pub fn iter(self) -> impl DoubleEndedIterator<Item = Technique> + Clone {
        Technique::known().filter(move |&technique| self.contains(technique))
    }
}

impl From<Technique> for TechniqueSet {
    fn from(technique: Technique) -> Self {
        Self::EMPTY.with(technique)
    }
}

impl FromIterator<Technique> for TechniqueSet {
    fn from_iter<I: IntoIterator<Item = Technique>>(techniques: I) -> Self {
        techniques.into_iter().fold(Self::EMPTY, Self::with)
    }
}

impl BitOr for TechniqueSet {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(std::array::from_fn(|word| self.0[word] | other.0[word]))
    }
}

impl BitAnd for TechniqueSet {
    type Output = Self;

    fn bitand(self, other: Self) -> Self {
        Self(std::array::from_fn(|word| self.0[word] & other.0[word]))
    }
}

impl Sub for TechniqueSet {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self(std::array::from_fn(|word| self.0[word] & !other.0[word]))
    }
}

/// `all`, or SE's names separated by commas.
impl fmt::Display for TechniqueSet {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if *self == Self::ALL {
            return f.pad("all");
        }
        f.pad(&self.iter().map(Technique::name).collect::<Vec<_>>().join(", "))
    }
}

impl fmt::Debug for TechniqueSet {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{{{self}}}")
    }
}
