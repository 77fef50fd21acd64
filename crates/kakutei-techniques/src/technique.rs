//! The names that SE gives its steps, and the ratings that each can have.

use std::fmt;
use std::ops::RangeInclusive;
use std::sync::LazyLock;

use crate::Rating;

/// A kind of step, under SE's name for it. Techniques are ordered as SE tries them.
///
/// Those that come in numbered variants (unique loops, BUG, dynamic chains) have no constant:
/// get them with [`Technique::named`].
///
/// ```
/// use kakutei_techniques::Technique;
///
/// assert_eq!(Technique::named("x-wing"), Some(Technique::X_WING));
/// assert_eq!(Technique::named("bug type 3").unwrap().ratings().end().to_string(), "6.2");
/// ```
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Technique(u8);

/// Loops stop at the longest that 9x9 allows, on every board.
pub(crate) const LONGEST_LOOP: usize = 18;
const LOOP_TYPES: u8 = 4;
const FIRST_LOOP: u8 = 16;
const AFTER_LOOPS: u8 = FIRST_LOOP + (LONGEST_LOOP as u8 / 2 - 1) * LOOP_TYPES;
const FIRST_BUG: u8 = AFTER_LOOPS + 3;
const AFTER_BUGS: u8 = FIRST_BUG + 4;
const FIRST_DYNAMIC: u8 = AFTER_BUGS + 12;
const DYNAMIC_KINDS: [&str; 4] = ["Contradiction", "Double", "Cell", "Region"];
const LEVEL_SUFFIXES: [&str; 6] = [
    "",
    " (+)",
    " (+ Forcing Chains)",
    " (+ Multiple Forcing Chains)",
    " (+ Dynamic Forcing Chains)",
    " (+ Dynamic Forcing Chains (+ Forcing Chains))",
];

macro_rules! plain_techniques {
    ($($constant:ident = $index:expr, $name:literal, $family:literal, $ratings:expr;)*) => {
        impl Technique {
            $(#[doc = concat!("SE's `", $name, "`.")]
            pub const $constant: Self = Self($index);)*
        }

        fn plain_entries() -> Vec<(Technique, Entry)> {
            vec![$((Technique::$constant, Entry::new($name, $family, $ratings))),*]
        }
    };
}

plain_techniques! {
    HIDDEN_SINGLE = 0, "Hidden Single", "single", 10..=15;
    DIRECT_POINTING = 1, "Direct Pointing", "direct", 17..=17;
    DIRECT_CLAIMING = 2, "Direct Claiming", "direct", 19..=19;
    DIRECT_HIDDEN_PAIR = 3, "Direct Hidden Pair", "direct", 20..=20;
    NAKED_SINGLE = 4, "Naked Single", "single", 23..=23;
    DIRECT_HIDDEN_TRIPLET = 5, "Direct Hidden Triplet", "direct", 25..=25;
    POINTING = 6, "Pointing", "locking", 26..=26;
    CLAIMING = 7, "Claiming", "locking", 28..=28;
    NAKED_PAIR = 8, "Naked Pair", "naked set", 30..=30;
    X_WING = 9, "X-Wing", "fish", 32..=32;
    HIDDEN_PAIR = 10, "Hidden Pair", "hidden set", 34..=34;
    NAKED_TRIPLET = 11, "Naked Triplet", "naked set", 36..=36;
    SWORDFISH = 12, "Swordfish", "fish", 38..=38;
    HIDDEN_TRIPLET = 13, "Hidden Triplet", "hidden set", 40..=40;
    XY_WING = 14, "XY-Wing", "wing", 42..=42;
    XYZ_WING = 15, "XYZ-Wing", "wing", 44..=44;
    NAKED_QUAD = AFTER_LOOPS, "Naked Quad", "naked set", 50..=50;
    JELLYFISH = AFTER_LOOPS + 1, "Jellyfish", "fish", 52..=52;
    HIDDEN_QUAD = AFTER_LOOPS + 2, "Hidden Quad", "hidden set", 54..=54;
    ALIGNED_PAIR_EXCLUSION = AFTER_BUGS, "Aligned Pair Exclusion", "aligned exclusion", 62..=62;
    GENERALIZED_X_WING = AFTER_BUGS + 1, "Generalized X-Wing", "cycle", 65..=65;
    X_CYCLE = AFTER_BUGS + 2, "Bidirectional X-Cycle", "cycle", 65..=70;
    Y_CYCLE = AFTER_BUGS + 3, "Bidirectional Y-Cycle", "cycle", 65..=75;
    TURBOT_FISH = AFTER_BUGS + 4, "Turbot Fish", "static chain", 66..=66;
    FORCING_X_CHAIN = AFTER_BUGS + 5, "Forcing X-Chain", "static chain", 66..=71;
    CYCLE = AFTER_BUGS + 6, "Bidirectional Cycle", "cycle", 70..=80;
    FORCING_CHAIN = AFTER_BUGS + 7, "Forcing Chain", "static chain", 70..=80;
    ALIGNED_TRIPLET_EXCLUSION = AFTER_BUGS + 8, "Aligned Triplet Exclusion", "aligned exclusion", 75..=75;
    NISHIO = AFTER_BUGS + 9, "Nishio Forcing Chains", "nishio", 75..=85;
    CELL_FORCING_CHAINS = AFTER_BUGS + 10, "Cell Forcing Chains", "multiple chain", 80..=91;
    REGION_FORCING_CHAINS = AFTER_BUGS + 11, "Region Forcing Chains", "multiple chain", 80..=91;
}

struct Entry {
    name: String,
    family: &'static str,
    tenths: RangeInclusive<u8>,
}

impl Entry {
    fn new(name: impl Into<String>, family: &'static str, tenths: RangeInclusive<u8>) -> Self {
        Self { name: name.into(), family, tenths }
    }
}

static ENTRIES: LazyLock<Vec<Entry>> = LazyLock::new(|| {
    let mut entries = plain_entries();
    for length in (4..=LONGEST_LOOP).step_by(2) {
        let (stem, family) = match length {
            4 => ("Unique Rectangle".to_owned(), "unique rectangle"),
            6 => ("Unique Loop".to_owned(), "unique loop"),
            _ => (format!("Unique Loop {length}"), "unique loop"),
        };
        for kind in 1..=LOOP_TYPES {
            let base = loop_base_tenths(length);
            let tenths = base..=base + if kind == 3 { 3 } else { 0 };
            let entry = Entry::new(format!("{stem} type {kind}"), family, tenths);
            entries.push((Technique::unique_loop(length, kind), entry));
        }
    }
    for (kind, tenths) in (1..).zip([56..=56, 57..=57, 58..=62, 57..=57]) {
        entries.push((Technique::bug(kind), Entry::new(format!("BUG type {kind}"), "bug", tenths)));
    }
    for (level, suffix) in (0..).zip(LEVEL_SUFFIXES) {
        let family = if level < 2 { "dynamic chain" } else { "nested chain" };
        let base = 85 + 5 * level;
        for (kind, word) in (0..).zip(DYNAMIC_KINDS) {
            let name = format!("Dynamic {word} Forcing Chains{suffix}");
            let longest_bonus = if level < 2 { 14 } else { 20 };
            let entry = Entry::new(name, family, base..=base + longest_bonus);
            entries.push((Technique::dynamic(level, kind), entry));
        }
    }
    entries.sort_by_key(|&(technique, _)| technique);
    entries.into_iter().map(|(_, entry)| entry).collect()
});

/// The least rating of a unique loop of this many cells.
pub(crate) const fn loop_base_tenths(length: usize) -> u8 {
    if length >= 10 { 50 } else { 43 + length as u8 / 2 }
}

/// A name without its case, spaces and punctuation, except the `+` that marks a level.
pub(crate) fn squeezed(name: &str) -> String {
    let kept = name.chars().filter(|&letter| letter.is_alphanumeric() || letter == '+');
    kept.flat_map(char::to_lowercase).collect()
}

impl Technique {
    pub(crate) const COUNT: usize =
        FIRST_DYNAMIC as usize + LEVEL_SUFFIXES.len() * DYNAMIC_KINDS.len();

    /// Every technique, in SE's order.
    pub fn all() -> impl DoubleEndedIterator<Item = Self> + ExactSizeIterator + Clone {
        (0..Self::COUNT).map(Self::from_index)
    }

    /// The technique with this name, in any case, with spaces or hyphens.
    pub fn named(name: &str) -> Option<Self> {
        Self::all().find(|technique| technique.name() == name).or_else(|| {
            let wanted = squeezed(name);
            Self::all().find(|technique| squeezed(technique.name()) == wanted)
        })
    }

    /// The name as SE prints it.
    pub fn name(self) -> &'static str {
        &ENTRIES[self.index()].name
    }

    /// The name for use in a column's: `Dynamic Cell Forcing Chains (+)` gives
    /// `dynamic_cell_forcing_chains_plus`.
    pub fn snake_case(self) -> String {
        let name = self.name().to_lowercase().replace('+', "plus");
        let words = name.split(|letter: char| !letter.is_alphanumeric());
        words.filter(|word| !word.is_empty()).collect::<Vec<_>>().join("_")
    }

    /// The name of the group of related techniques, such as `fish`.
    pub fn family(self) -> &'static str {
        ENTRIES[self.index()].family
    }

    /// The ratings that a step can have. Chains grow dearer without limit: for them the range ends
    /// well above anything seen.
    pub fn ratings(self) -> RangeInclusive<Rating> {
        let tenths = &ENTRIES[self.index()].tenths;
        Rating::from_tenths(*tenths.start())..=Rating::from_tenths(*tenths.end())
    }

    /// The place in [`Technique::all`]. It may change between releases: store names.
    pub const fn index(self) -> usize {
        self.0 as usize
    }

    pub(crate) const fn from_index(index: usize) -> Self {
        Self(index as u8)
    }

    pub(crate) const fn unique_loop(length: usize, kind: u8) -> Self {
        Self(FIRST_LOOP + (length as u8 / 2 - 2) * LOOP_TYPES + kind - 1)
    }

    pub(crate) const fn bug(kind: u8) -> Self {
        Self(FIRST_BUG + kind - 1)
    }

    /// `kind` counts contradiction, double, cell, region.
    pub(crate) const fn dynamic(level: u8, kind: u8) -> Self {
        Self(FIRST_DYNAMIC + level * DYNAMIC_KINDS.len() as u8 + kind)
    }

    /// The type, 1 to 4, of a unique rectangle, unique loop or BUG.
    pub fn variant(self) -> Option<u8> {
        match self.0 {
            FIRST_LOOP..AFTER_LOOPS => Some((self.0 - FIRST_LOOP) % LOOP_TYPES + 1),
            FIRST_BUG..AFTER_BUGS => Some(self.0 - FIRST_BUG + 1),
            _ => None,
        }
    }
}

impl fmt::Display for Technique {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl fmt::Debug for Technique {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_technique_has_its_own_name() {
        assert_eq!(ENTRIES.len(), Technique::COUNT);
        for technique in Technique::all() {
            assert_eq!(Technique::named(&technique.name().to_uppercase()), Some(technique));
        }
    }

    #[test]
    fn numbered_techniques_have_ses_names() {
        assert_eq!(Technique::unique_loop(4, 1).name(), "Unique Rectangle type 1");
        assert_eq!(Technique::unique_loop(6, 3).name(), "Unique Loop type 3");
        assert_eq!(Technique::unique_loop(10, 4).name(), "Unique Loop 10 type 4");
        assert_eq!(Technique::dynamic(1, 3).name(), "Dynamic Region Forcing Chains (+)");
        assert_eq!(Technique::REGION_FORCING_CHAINS.name(), "Region Forcing Chains");
    }
}
