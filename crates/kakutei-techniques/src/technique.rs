//! The kinds of step that any scale knows. What each costs is its scale's business.
//!
//! Identities are append-only, and only this file computes with them.

use std::borrow::Cow;
use std::fmt;
use std::sync::LazyLock;

use crate::sort::Sort;

/// A kind of step. SE's come first, in the order in which it tries them.
///
/// Those that come in numbered variants (unique loops, BUG, dynamic chains) have no constant:
/// get them with [`Technique::named`], and those of other scales with
/// [`Scale::technique_named`](crate::Scale::technique_named).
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
const FIRST_BUG: u8 = 51;
const AFTER_BUGS: u8 = FIRST_BUG + 4;
const FIRST_DYNAMIC: u8 = 67;
const DYNAMIC_KINDS: [&str; 4] = ["Contradiction", "Double", "Cell", "Region"];
const LEVEL_SUFFIXES: [&str; 6] = [
    "",
    " (+)",
    " (+ Forcing Chains)",
    " (+ Multiple Forcing Chains)",
    " (+ Dynamic Forcing Chains)",
    " (+ Dynamic Forcing Chains (+ Forcing Chains))",
];

macro_rules! techniques {
    ($($visibility:vis $constant:ident = $index:literal, $name:literal, $family:literal;)*) => {
        #[allow(dead_code)]
        impl Technique {
            $(#[doc = concat!("`", $name, "`.")]
            $visibility const $constant: Self = Self($index);)*
        }

        const LISTED: &[(Technique, &str, &str)] = &[$((Technique($index), $name, $family)),*];
    };
}

techniques! {
    pub HIDDEN_SINGLE = 0, "Hidden Single", "single";
    pub DIRECT_POINTING = 1, "Direct Pointing", "direct";
    pub DIRECT_CLAIMING = 2, "Direct Claiming", "direct";
    pub DIRECT_HIDDEN_PAIR = 3, "Direct Hidden Pair", "direct";
    pub NAKED_SINGLE = 4, "Naked Single", "single";
    pub DIRECT_HIDDEN_TRIPLET = 5, "Direct Hidden Triplet", "direct";
    pub POINTING = 6, "Pointing", "locking";
    pub CLAIMING = 7, "Claiming", "locking";
    pub NAKED_PAIR = 8, "Naked Pair", "naked set";
    pub X_WING = 9, "X-Wing", "fish";
    pub HIDDEN_PAIR = 10, "Hidden Pair", "hidden set";
    pub NAKED_TRIPLET = 11, "Naked Triplet", "naked set";
    pub SWORDFISH = 12, "Swordfish", "fish";
    pub HIDDEN_TRIPLET = 13, "Hidden Triplet", "hidden set";
    pub XY_WING = 14, "XY-Wing", "wing";
    pub XYZ_WING = 15, "XYZ-Wing", "wing";
    pub NAKED_QUAD = 48, "Naked Quad", "naked set";
    pub JELLYFISH = 49, "Jellyfish", "fish";
    pub HIDDEN_QUAD = 50, "Hidden Quad", "hidden set";
    pub ALIGNED_PAIR_EXCLUSION = 55, "Aligned Pair Exclusion", "aligned exclusion";
    pub GENERALIZED_X_WING = 56, "Generalized X-Wing", "cycle";
    pub X_CYCLE = 57, "Bidirectional X-Cycle", "cycle";
    pub Y_CYCLE = 58, "Bidirectional Y-Cycle", "cycle";
    pub TURBOT_FISH = 59, "Turbot Fish", "static chain";
    pub FORCING_X_CHAIN = 60, "Forcing X-Chain", "static chain";
    pub CYCLE = 61, "Bidirectional Cycle", "cycle";
    pub FORCING_CHAIN = 62, "Forcing Chain", "static chain";
    pub ALIGNED_TRIPLET_EXCLUSION = 63, "Aligned Triplet Exclusion", "aligned exclusion";
    pub NISHIO = 64, "Nishio Forcing Chains", "nishio";
    pub CELL_FORCING_CHAINS = 65, "Cell Forcing Chains", "multiple chain";
    pub REGION_FORCING_CHAINS = 66, "Region Forcing Chains", "multiple chain";
    // HoDoKu
    pub(crate) FULL_HOUSE = 91, "Full House", "single";
    pub(crate) LOCKED_PAIR = 92, "Locked Pair", "naked set";
    pub(crate) LOCKED_TRIPLE = 93, "Locked Triple", "naked set";
    pub(crate) REMOTE_PAIR = 94, "Remote Pair", "simple chain";
    pub(crate) SKYSCRAPER = 95, "Skyscraper", "single digit";
    pub(crate) TWO_STRING_KITE = 96, "2-String Kite", "single digit";
    pub(crate) EMPTY_RECTANGLE = 97, "Empty Rectangle", "single digit";
    pub(crate) W_WING = 98, "W-Wing", "wing";
    pub(crate) UNIQUE_RECTANGLE_5 = 99, "Unique Rectangle type 5", "unique rectangle";
    pub(crate) UNIQUE_RECTANGLE_6 = 100, "Unique Rectangle type 6", "unique rectangle";
    pub(crate) HIDDEN_RECTANGLE = 101, "Hidden Rectangle", "unique rectangle";
    pub(crate) AVOIDABLE_RECTANGLE_1 = 102, "Avoidable Rectangle type 1", "avoidable rectangle";
    pub(crate) AVOIDABLE_RECTANGLE_2 = 103, "Avoidable Rectangle type 2", "avoidable rectangle";
    pub(crate) FINNED_X_WING = 104, "Finned X-Wing", "finned fish";
    pub(crate) SASHIMI_X_WING = 105, "Sashimi X-Wing", "finned fish";
    pub(crate) FINNED_SWORDFISH = 106, "Finned Swordfish", "finned fish";
    pub(crate) SASHIMI_SWORDFISH = 107, "Sashimi Swordfish", "finned fish";
    pub(crate) FINNED_JELLYFISH = 108, "Finned Jellyfish", "finned fish";
    pub(crate) SASHIMI_JELLYFISH = 109, "Sashimi Jellyfish", "finned fish";
    pub(crate) SUE_DE_COQ = 110, "Sue de Coq", "als";
    pub(crate) SIMPLE_COLORS_TRAP = 111, "Simple Colors Trap", "coloring";
    pub(crate) SIMPLE_COLORS_WRAP = 112, "Simple Colors Wrap", "coloring";
    pub(crate) MULTI_COLORS_1 = 113, "Multi Colors 1", "coloring";
    pub(crate) MULTI_COLORS_2 = 114, "Multi Colors 2", "coloring";
    pub(crate) X_CHAIN = 115, "X-Chain", "simple chain";
    pub(crate) XY_CHAIN = 116, "XY-Chain", "simple chain";
    pub(crate) CONTINUOUS_NICE_LOOP = 117, "Continuous Nice Loop", "nice loop";
    pub(crate) DISCONTINUOUS_NICE_LOOP = 118, "Discontinuous Nice Loop", "nice loop";
    pub(crate) AIC = 119, "AIC", "nice loop";
    pub(crate) GROUPED_CONTINUOUS_NICE_LOOP = 120, "Grouped Continuous Nice Loop", "nice loop";
    pub(crate) GROUPED_DISCONTINUOUS_NICE_LOOP = 121, "Grouped Discontinuous Nice Loop", "nice loop";
    pub(crate) GROUPED_AIC = 122, "Grouped AIC", "nice loop";
    pub(crate) ALS_XZ = 123, "ALS-XZ", "als";
    pub(crate) ALS_XY_WING = 124, "ALS-XY-Wing", "als";
    pub(crate) ALS_CHAIN = 125, "ALS Chain", "als";
    pub(crate) FRANKEN_X_WING = 126, "Franken X-Wing", "complex fish";
    pub(crate) FRANKEN_SWORDFISH = 127, "Franken Swordfish", "complex fish";
    pub(crate) FINNED_FRANKEN_X_WING = 128, "Finned Franken X-Wing", "complex fish";
    pub(crate) FINNED_FRANKEN_SWORDFISH = 129, "Finned Franken Swordfish", "complex fish";
    pub(crate) MUTANT_X_WING = 130, "Mutant X-Wing", "complex fish";
    pub(crate) MUTANT_SWORDFISH = 131, "Mutant Swordfish", "complex fish";
    pub(crate) FINNED_MUTANT_X_WING = 132, "Finned Mutant X-Wing", "complex fish";
    pub(crate) FINNED_MUTANT_SWORDFISH = 133, "Finned Mutant Swordfish", "complex fish";
    pub(crate) FORCING_CHAIN_CONTRADICTION = 134, "Forcing Chain Contradiction", "last resort";
    pub(crate) FORCING_CHAIN_VERITY = 135, "Forcing Chain Verity", "last resort";
    pub(crate) FORCING_NET_CONTRADICTION = 136, "Forcing Net Contradiction", "last resort";
    pub(crate) FORCING_NET_VERITY = 137, "Forcing Net Verity", "last resort";
    pub(crate) BRUTE_FORCE = 138, "Brute Force", "last resort";
    // Sukaku Explainer
    pub(crate) GROUPED_SKYSCRAPER = 139, "Grouped Skyscraper", "single digit";
    pub(crate) GROUPED_TWO_STRING_KITE = 140, "Grouped 2-String Kite", "single digit";
    pub(crate) TWO_LINKS = 141, "2 Strong Links", "single digit";
    pub(crate) GROUPED_TWO_LINKS = 142, "Grouped 2 Strong Links", "single digit";
    pub(crate) TWO_LINK_LOOP = 143, "X-Loop of 2 Strong Links", "single digit";
    pub(crate) GROUPED_TWO_LINK_LOOP = 144, "Grouped X-Loop of 2 Strong Links", "single digit";
    pub(crate) SKYSCRAPER_LOOP = 145, "Skyscraper X-Loop", "single digit";
    pub(crate) GROUPED_SKYSCRAPER_LOOP = 146, "Grouped Skyscraper X-Loop", "single digit";
    pub(crate) KITE_LOOP = 147, "2-String Kite X-Loop", "single digit";
    pub(crate) GROUPED_KITE_LOOP = 148, "Grouped 2-String Kite X-Loop", "single digit";
    pub(crate) THREE_SKYSCRAPERS = 149, "3 Skyscrapers", "single digit";
    pub(crate) GROUPED_THREE_SKYSCRAPERS = 150, "Grouped 3 Skyscrapers", "single digit";
    pub(crate) THREE_STRING_KITE = 151, "3-String Kite", "single digit";
    pub(crate) GROUPED_THREE_STRING_KITE = 152, "Grouped 3-String Kite", "single digit";
    pub(crate) THREE_LINKS = 153, "3 Strong Links", "single digit";
    pub(crate) GROUPED_THREE_LINKS = 154, "Grouped 3 Strong Links", "single digit";
    pub(crate) THREE_LINK_LOOP = 155, "X-Loop of 3 Strong Links", "single digit";
    pub(crate) GROUPED_THREE_LINK_LOOP = 156, "Grouped X-Loop of 3 Strong Links", "single digit";
    pub(crate) FOUR_SKYSCRAPERS = 157, "4 Skyscrapers", "single digit";
    pub(crate) GROUPED_FOUR_SKYSCRAPERS = 158, "Grouped 4 Skyscrapers", "single digit";
    pub(crate) FOUR_LINKS = 159, "4 Strong Links", "single digit";
    pub(crate) GROUPED_FOUR_LINKS = 160, "Grouped 4 Strong Links", "single digit";
    pub(crate) FOUR_LINK_LOOP = 161, "X-Loop of 4 Strong Links", "single digit";
    pub(crate) GROUPED_FOUR_LINK_LOOP = 162, "Grouped X-Loop of 4 Strong Links", "single digit";
    pub(crate) WXYZ_WING = 163, "WXYZ-Wing", "wing";
    pub(crate) VWXYZ_WING = 164, "VWXYZ-Wing", "wing";
    pub(crate) UVWXYZ_WING = 165, "UVWXYZ-Wing", "wing";
    pub(crate) TUVWXYZ_WING = 166, "TUVWXYZ-Wing", "wing";
}

/// The name and the family of each technique.
static NAMES: LazyLock<Vec<(Technique, Cow<str>, &str)>> = LazyLock::new(|| {
    let mut names: Vec<_> =
        LISTED.iter().map(|&(id, name, family)| (id, name.into(), family)).collect();
    let mut add = |technique, name: String, family| names.push((technique, name.into(), family));
    for kind in 1..=LOOP_TYPES {
        add(Technique::bug(kind), format!("BUG type {kind}"), "bug");
        for length in (4..=LONGEST_LOOP).step_by(2) {
            let (name, family) = match length {
                4 => (format!("Unique Rectangle type {kind}"), "unique rectangle"),
                6 => (format!("Unique Loop type {kind}"), "unique loop"),
                _ => (format!("Unique Loop {length} type {kind}"), "unique loop"),
            };
            add(Technique::unique_loop(length, kind), name, family);
        }
    }
    for (level, suffix) in (0..).zip(LEVEL_SUFFIXES) {
        let family = if level < 2 { "dynamic chain" } else { "nested chain" };
        for (kind, word) in (0..).zip(DYNAMIC_KINDS) {
            add(
                Technique::dynamic(level, kind),
                format!("Dynamic {word} Forcing Chains{suffix}"),
                family,
            );
        }
    }
    names.lean_sort_by_key(|&(technique, ..)| technique);
    names
});

/// A name without its case, spaces and punctuation, except the `+` that marks a level.
pub(crate) fn squeezed(name: &str) -> String {
    let kept = name.chars().filter(|&letter| letter.is_alphanumeric() || letter == '+');
    kept.flat_map(char::to_lowercase).collect()
}

impl Technique {
    /// The number of identities that there is room for.
    pub(crate) const CAPACITY: usize = 256;
    /// The number of SE's techniques.
    pub(crate) const SE_COUNT: usize = Self::dynamic(5, 3).index() + 1;

    /// Every technique of SE's scale, in SE's order.
    pub fn all() -> impl DoubleEndedIterator<Item = Self> + ExactSizeIterator + Clone {
        (0..Self::SE_COUNT as u8).map(Self)
    }

    /// Every technique of any scale.
    pub(crate) fn known() -> impl DoubleEndedIterator<Item = Self> + Clone {
        NAMES.iter().map(|&(technique, ..)| technique)
    }

    /// SE's technique with this name, in any case, with spaces or hyphens.
    pub fn named(name: &str) -> Option<Self> {
        Self::all().find(|technique| technique.name() == name).or_else(|| {
            let wanted = squeezed(name);
            Self::all().find(|technique| squeezed(technique.name()) == wanted)
        })
    }

    /// The name as SE prints it, or the usual one if SE lacks the technique.
    pub fn name(self) -> &'static str {
        &NAMES[self.index()].1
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
        NAMES[self.index()].2
    }

    /// Whether it is a single of any kind.
    pub const fn is_single(self) -> bool {
        matches!(self, Self::HIDDEN_SINGLE | Self::NAKED_SINGLE | Self::FULL_HOUSE)
    }

    /// A number below 256; for SE's techniques, the place in [`Technique::all`]. Store names instead.
    pub const fn index(self) -> usize {
        self.0 as usize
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
        assert!(
            Technique::known().enumerate().all(|(index, technique)| technique.index() == index)
        );
        let names: std::collections::HashSet<_> = Technique::known().map(Technique::name).collect();
        assert_eq!(names.len(), NAMES.len());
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
