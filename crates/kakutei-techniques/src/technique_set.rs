//! Sets of techniques, and the names by which users ask for them.

use std::fmt;
use std::ops::{BitAnd, BitOr};
use std::str::FromStr;

use crate::Technique;
use crate::technique::squeezed;

/// A set of techniques.
///
/// It parses from a comma-separated list of SE's names, families (`fish`, `unique-rectangle`,
/// `chains`) and the sets `kakutei` and `all`, in any case, with spaces or hyphens.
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
pub struct TechniqueSet(u128);

/// Names for several families at once.
const GROUPS: &[(&str, &[&str])] = &[
    ("locked candidates", &["locking"]),
    ("subset", &["naked set", "hidden set"]),
    ("uniqueness", &["unique rectangle", "unique loop", "bug"]),
    ("multiple forcing chains", &["multiple chain"]),
    ("dynamic forcing chains", &["dynamic chain"]),
    ("dynamic", &["dynamic chain"]),
    ("nested", &["nested chain"]),
    (
        "chain",
        &["cycle", "static chain", "nishio", "multiple chain", "dynamic chain", "nested chain"],
    ),
];

/// What players call some techniques.
const ALIASES: &[(&str, Technique)] = &[
    ("naked triple", Technique::NAKED_TRIPLET),
    ("hidden triple", Technique::HIDDEN_TRIPLET),
    ("direct hidden triple", Technique::DIRECT_HIDDEN_TRIPLET),
    ("y-wing", Technique::XY_WING),
];

impl TechniqueSet {
    /// No technique.
    pub const EMPTY: Self = Self(0);
    /// SE's whole scale.
    pub const ALL: Self = Self((1 << Technique::COUNT) - 1);
    /// Naked and hidden singles, hidden pairs and hidden triplets.
    pub const KAKUTEI: Self = Self::EMPTY
        .with(Technique::NAKED_SINGLE)
        .with(Technique::HIDDEN_SINGLE)
        .with(Technique::HIDDEN_PAIR)
        .with(Technique::HIDDEN_TRIPLET);

    /// Singles, locking, sets and fish of every size: with all of them, none needs its complement.
    pub(crate) const SETS_AND_FISH: Self = Self(
        Self::span(Technique::POINTING, Technique::HIDDEN_TRIPLET).0
            | Self::span(Technique::NAKED_QUAD, Technique::HIDDEN_QUAD).0,
    )
    .with(Technique::HIDDEN_SINGLE)
    .with(Technique::NAKED_SINGLE);

    /// This set and one more technique.
    #[must_use]
    pub const fn with(self, technique: Technique) -> Self {
        Self(self.0 | 1 << technique.index())
    }

    /// The techniques from `first` to `last` in SE's order.
    pub(crate) const fn span(first: Technique, last: Technique) -> Self {
        Self((2 << last.index()) - (1 << first.index()))
    }

    /// The members that come no later than the last of `others`.
    pub(crate) const fn up_to(self, others: Self) -> Self {
        Self(self.0 & u128::MAX >> others.0.leading_zeros())
    }

    /// Whether the technique is a member.
    pub const fn contains(self, technique: Technique) -> bool {
        self.0 >> technique.index() & 1 != 0
    }

    /// Whether there is no member.
    pub const fn is_empty(self) -> bool {
        self.0 == 0
    }

    /// The members, in SE's order.
    pub fn iter(self) -> impl DoubleEndedIterator<Item = Technique> + Clone {
        Technique::all().filter(move |&technique| self.contains(technique))
    }

    /// Every name that parses, with its meaning; SE's own names first.
    fn vocabulary() -> impl Iterator<Item = (&'static str, Self)> {
        let of_families = |families: &[&str]| -> Self {
            Technique::all().filter(|technique| families.contains(&technique.family())).collect()
        };
        let techniques = Technique::all().map(|technique| (technique.name(), technique));
        let families = Technique::all().map(Technique::family);
        (techniques.chain(ALIASES.iter().copied()).map(|(name, one)| (name, one.into())))
            .chain(families.map(move |family| (family, of_families(&[family]))))
            .chain(GROUPS.iter().map(move |&(name, families)| (name, of_families(families))))
            .chain([("kakutei", Self::KAKUTEI), ("all", Self::ALL)])
    }

    fn named(name: &str) -> Result<Self, UnknownTechnique> {
        let wanted = squeezed(name);
        let singular = |name: &str| name.strip_suffix('s').unwrap_or(name).to_owned();
        let meant = |(known, _): &(&str, Self)| singular(&squeezed(known)) == singular(&wanted);
        Self::vocabulary().find(meant).map(|(_, set)| set).ok_or_else(|| {
            let suggestion = Self::vocabulary()
                .map(|(known, _)| (strsim::jaro_winkler(&squeezed(known), &wanted), known))
                .reduce(|best, next| if next.0 > best.0 { next } else { best })
                .filter(|&(likeness, _)| likeness > 0.75)
                .map(|(_, known)| known.to_lowercase().replace(' ', "-"));
            UnknownTechnique { name: name.trim().to_owned(), suggestion }
        })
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
        Self(self.0 | other.0)
    }
}

impl BitAnd for TechniqueSet {
    type Output = Self;

    fn bitand(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }
}

impl FromStr for TechniqueSet {
    type Err = UnknownTechnique;

    fn from_str(list: &str) -> Result<Self, UnknownTechnique> {
        list.split(',').try_fold(Self::EMPTY, |set, name| Ok(set | Self::named(name)?))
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

/// A name that is no technique, family or set.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("unknown technique `{name}`; {}", match suggestion {
    Some(suggestion) => format!("did you mean `{suggestion}`?"),
    None => "use SE's names, such as `hidden-pair`, or a family, such as `fish`".to_owned(),
})]
pub struct UnknownTechnique {
    name: String,
    suggestion: Option<String>,
}

impl UnknownTechnique {
    /// The known name that was probably meant.
    pub fn suggestion(&self) -> Option<&str> {
        self.suggestion.as_deref()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn names(list: &str) -> String {
        list.parse::<TechniqueSet>().unwrap().to_string()
    }

    #[test]
    fn names_families_and_sets_parse() {
        assert_eq!(names("FISH"), "X-Wing, Swordfish, Jellyfish");
        assert_eq!(names("bug-type-3,nishio"), "BUG type 3, Nishio Forcing Chains");
        assert_eq!(names("kakutei"), "Hidden Single, Naked Single, Hidden Pair, Hidden Triplet");
        assert_eq!(names("hidden triples"), "Hidden Triplet");
    }

    #[test]
    fn every_name_means_just_its_technique() {
        for technique in Technique::all() {
            assert_eq!(technique.name().parse(), Ok(TechniqueSet::from(technique)));
        }
    }

    #[test]
    fn a_misspelling_gets_a_suggestion() {
        let message = |list: &str| list.parse::<TechniqueSet>().unwrap_err().to_string();
        assert_eq!(message("x-wnig"), "unknown technique `x-wnig`; did you mean `x-wing`?");
        assert!(message("qqq").contains("such as `hidden-pair`"));
    }
}
