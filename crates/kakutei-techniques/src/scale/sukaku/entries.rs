//! Sukaku Explainer's names, short names and meanings.

use crate::rules::large_wings::WINGS;
use crate::rules::strong_links::LinkRule;
use crate::scale::finder::Finder;
use crate::scale::se::entry;
use crate::scale::table::Row;
use crate::technique::LONGEST_LOOP;
use crate::{Entry, Technique as T};

fn called(entry: Entry, name: String, short_name: String) -> Entry {
    Entry { name, short_name: Some(short_name), ..entry }
}

/// The wing of this many cells, given its ratings by tier.
pub(super) fn large_wing(size: u8, ratings: &[f64]) -> Row {
    let meaning = [
        "Three cells of a house hold four digits, and another cell only two of those",
        "Four cells of a house hold five digits, and another cell only two of those",
        "Five cells of a house hold six digits, and another cell only two of those",
        "Six cells of a house hold seven digits, and another cell only two of those",
    ][usize::from(size) - 4];
    let wing = entry(WINGS[usize::from(size) - 4], ratings, meaning).with_aliases(&["large wing"]);
    let short_name = Some(format!("{}XY", &wing.name[..1]));
    Row::new(Finder::LargeWing(size), [Entry { short_name, ..wing }])
}

/// The chains of a rule, given the ratings of the plain ones by tier and that of the grouped ones.
pub(super) fn strong_links(rule: LinkRule, plain: &[f64], grouped: f64) -> Row {
    let tiers = 0..plain.len() as u8;
    let mut entries = Vec::new();
    for (is_ring, is_grouped) in [(false, false), (false, true), (true, false), (true, true)] {
        for tier in tiers.clone().filter(|_| !is_ring || rule.has_rings()) {
            let technique = rule.technique(tier, is_ring, is_grouped);
            if entries.iter().any(|entry: &Entry| entry.technique == technique) {
                continue;
            }
            // A tier that the technique lacks repeats its first, to keep its range of ratings true.
            let rating = |other: u8| match rule.technique(other, is_ring, is_grouped) {
                _ if is_grouped => grouped,
                named => plain[usize::from(if named == technique { other } else { tier })],
            };
            let ratings: Vec<_> = tiers.clone().map(rating).collect();
            let form = if rule.length() == 4 && tier == 1 { 2 } else { tier.min(2) };
            let (name, short_name) = match rule.is_turbot() {
                true => turbot_names(form, is_ring, is_grouped),
                false => chain_names(rule.length(), form, is_ring, is_grouped),
            };
            let (meaning, aliases) = describe(form, is_ring, is_grouped);
            let entry = entry(technique, &ratings, meaning).with_aliases(aliases);
            entries.push(called(entry, name, short_name));
        }
    }
    Row::new(Finder::StrongLinks(rule), entries)
}

/// The forms are 0 for a skyscraper, 1 for a kite and 2 for any other chain.
fn chain_names(links: usize, form: u8, is_ring: bool, is_grouped: bool) -> (String, String) {
    let (grouped, g) = if is_grouped { ("Grouped ", "g") } else { ("", "") };
    match form {
        _ if is_ring => {
            (format!("({links} Strong Links) {grouped}X-Loop"), format!("{g}{links}XL"))
        }
        0 if links == 2 => (format!("{grouped}Skyscraper"), format!("{g}SS")),
        0 => (format!("{grouped}{links} Skyscrapers"), format!("{g}{links}SS")),
        1 => (format!("{grouped}{links}-String Kite"), format!("{g}{links}SK")),
        _ => (format!("{grouped}{links} Strong links"), format!("{g}{links}SL")),
    }
}

fn turbot_names(form: u8, is_ring: bool, is_grouped: bool) -> (String, String) {
    let (grouped, g) = if is_grouped { ("Grouped ", "g") } else { ("", "") };
    let (ring, r) = if is_ring { (" X-Loop", "r") } else { ("", "") };
    let (name, short) = match form {
        0 => ("Skyscraper", "SS"),
        1 if is_grouped => ("2-String Kite", "2SK"),
        1 => ("Two-string Kite", "2SK"),
        _ => ("Turbot Crane", "TC"),
    };
    (format!("{grouped}{name}{ring}"), format!("{g}{short}{r}"))
}

fn describe(form: u8, is_ring: bool, is_grouped: bool) -> (&'static str, &'static [&'static str]) {
    match (form, is_grouped) {
        (_, false) if is_ring => {
            ("A ring of houses, each with two places for one digit", &["x-loop"])
        }
        (_, true) if is_ring => {
            ("A ring of strong links on one digit, some between groups of cells", &["x-loop"])
        }
        (0, false) => ("A chain of parallel lines, each with two places for one digit", &[]),
        (0, true) => {
            ("A chain of strong links in parallel lines, some between groups of cells", &[])
        }
        (1, false) => {
            ("A chain of rows and columns, each with two places for one digit", &["kite"])
        }
        (1, true) => {
            ("A chain of strong links in rows and columns, some between groups of cells", &["kite"])
        }
        (_, false) => ("A chain of houses, each with two places for one digit", &[]),
        (_, true) => ("A chain of strong links on one digit, some between groups of cells", &[]),
    }
}

/// Gives the techniques that come from SE their short names, and loops of six their length.
pub(super) fn rename(row: Row) -> Row {
    let rename = |entry: Entry| {
        let is_of_six = |&kind: &u8| entry.technique == T::unique_loop(6, kind);
        let of_six = entry.technique.variant().filter(is_of_six);
        let name = of_six.map(|kind| format!("Unique Loop 6 type {kind}"));
        let short_name = entry.short_name.clone().or_else(|| short_name(entry.technique));
        Entry { name: name.unwrap_or(entry.name), short_name, ..entry }
    };
    Row::new(row.finder, row.entries.into_iter().map(rename))
}

#[rustfmt::skip]
const SHORT_NAMES: [(T, &str); 31] = [
    (T::HIDDEN_SINGLE, "HS"), (T::NAKED_SINGLE, "NS"), (T::POINTING, "Po"), (T::CLAIMING, "Cl"),
    (T::DIRECT_POINTING, "DP"), (T::DIRECT_CLAIMING, "DC"),
    (T::DIRECT_HIDDEN_PAIR, "DP"), (T::DIRECT_HIDDEN_TRIPLET, "DT"),
    (T::NAKED_PAIR, "NP"), (T::NAKED_TRIPLET, "NT"), (T::NAKED_QUAD, "NQ"),
    (T::HIDDEN_PAIR, "HP"), (T::HIDDEN_TRIPLET, "HT"), (T::HIDDEN_QUAD, "HQ"),
    (T::X_WING, "XW"), (T::SWORDFISH, "SF"), (T::JELLYFISH, "JF"),
    (T::XY_WING, "XYW"), (T::XYZ_WING, "XYZW"),
    (T::ALIGNED_PAIR_EXCLUSION, "APE"), (T::ALIGNED_TRIPLET_EXCLUSION, "ATE"),
    (T::GENERALIZED_X_WING, "GXW"), (T::X_CYCLE, "BiXCy"), (T::Y_CYCLE, "BiYCy"), (T::CYCLE, "BiCy"),
    (T::TURBOT_FISH, "TF"), (T::FORCING_X_CHAIN, "FXC"), (T::FORCING_CHAIN, "FC"),
    (T::NISHIO, "NFC"), (T::CELL_FORCING_CHAINS, "LFC"), (T::REGION_FORCING_CHAINS, "RFC"),
];

fn short_name(technique: T) -> Option<String> {
    if let Some(kind) = technique.variant() {
        let mut lengths = (4..=LONGEST_LOOP).step_by(2);
        return Some(match lengths.find(|&length| T::unique_loop(length, kind) == technique) {
            Some(4) => format!("UR{kind}"),
            Some(length) => format!("UL{length}{kind}"),
            None => format!("BUG{kind}"),
        });
    }
    for (level, suffix) in (0..).zip(["", "+", "+FC", "+MFC", "+DFC"]) {
        for (kind, stem) in (0..).zip(["DCFC", "DdFC", "DLFC", "DRFC"]) {
            if technique == T::dynamic(level, kind) {
                return Some(format!("{stem}{suffix}"));
            }
        }
    }
    SHORT_NAMES.iter().find(|(listed, _)| *listed == technique).map(|&(_, name)| name.to_owned())
}
