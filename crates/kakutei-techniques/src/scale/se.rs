//! Sudoku Explainer 1.2.1's scale.

use std::ops::RangeInclusive;
use std::sync::LazyLock;

use super::definition::{Definition, Groups};
use super::finder::Finder;
use super::table::Row;
use crate::chains::ChainRule;
use crate::technique::LONGEST_LOOP;
use crate::{Entry, Rating, ScaleColumn, Technique, Total, Value, ValueKind};

pub(super) static SE: LazyLock<Definition> = LazyLock::new(|| {
    let columns = vec![
        ScaleColumn::new("er", ValueKind::Rating, |found| found.er.map(Value::Rating)),
        ScaleColumn::new("ep", ValueKind::Rating, |found| found.ep.map(Value::Rating)),
        ScaleColumn::new("ed", ValueKind::Rating, |found| found.ed.map(Value::Rating)),
        ScaleColumn::new("technique", ValueKind::Text, |found| {
            Some(Value::Text(found.technique?.name()))
        }),
    ];
    Definition::table("se", "Sudoku Explainer 1.2.1", Total::Maximum, rows(), columns)
        .with_groups(GROUPS)
        .with_shortcuts()
});

pub(super) const GROUPS: Groups = &[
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

pub(super) fn entry(technique: Technique, costs: &[f64], meaning: &'static str) -> Entry {
    Entry::new(technique, costs).with_meaning(meaning)
}

/// The rules in the order in which SE tries them.
#[rustfmt::skip]
pub(super) fn rows() -> Vec<Row> {
    use {Finder as F, Technique as T};
    let one = |finder, technique, cost, meaning| Row::new(finder, [entry(technique, &[cost], meaning)]);
    let aliased = |aliases, row: Row| Row::new(row.finder, [row.entries[0].clone().with_aliases(aliases)]);
    let mut rows = vec![
        Row::new(F::HiddenSingle, [entry(T::HIDDEN_SINGLE, &[1.0, 1.2, 1.5], "A digit has one place left in a house")]),
        Row::new(F::DirectLocking, [
            entry(T::DIRECT_POINTING, &[1.7], "Pointing that at once leaves a hidden single"),
            entry(T::DIRECT_CLAIMING, &[1.9], "Claiming that at once leaves a hidden single"),
        ]),
        one(F::DirectHiddenPair, T::DIRECT_HIDDEN_PAIR, 2.0, "A hidden pair that at once leaves a hidden single"),
        one(F::NakedSingle, T::NAKED_SINGLE, 2.3, "A cell has one candidate left"),
        aliased(&["direct hidden triple"],
            one(F::DirectHiddenTriplet, T::DIRECT_HIDDEN_TRIPLET, 2.5, "A hidden triplet that at once leaves a hidden single")),
        Row::new(F::Locking, [
            entry(T::POINTING, &[2.6], "In a box, a digit is confined to one line"),
            entry(T::CLAIMING, &[2.8], "In a line, a digit is confined to one box"),
        ]),
        one(F::NakedPair, T::NAKED_PAIR, 3.0, "Two cells of a house hold only two digits"),
        one(F::XWing, T::X_WING, 3.2, "In two lines, a digit is confined to two crossing lines"),
        one(F::HiddenPair, T::HIDDEN_PAIR, 3.4, "Two digits of a house fit only two cells"),
        aliased(&["naked triple"], one(F::NakedTriplet, T::NAKED_TRIPLET, 3.6, "Three cells of a house hold only three digits")),
        one(F::Swordfish, T::SWORDFISH, 3.8, "In three lines, a digit is confined to three crossing lines"),
        aliased(&["hidden triple"], one(F::HiddenTriplet, T::HIDDEN_TRIPLET, 4.0, "Three digits of a house fit only three cells")),
        aliased(&["y-wing"], one(F::XyWing, T::XY_WING, 4.2, "A cell xy sees cells xz and yz, so one of those is z")),
        one(F::XyzWing, T::XYZ_WING, 4.4, "A cell xyz sees cells xz and yz, so one of the three is z"),
        unique_loops(|length| [4.5, 4.6, 4.7, 5.0][(length / 2 - 2).min(3)], [1, 0, 2, 1, 3, 2]),
        one(F::NakedQuad, T::NAKED_QUAD, 5.0, "Four cells of a house hold only four digits"),
        one(F::Jellyfish, T::JELLYFISH, 5.2, "In four lines, a digit is confined to four crossing lines"),
        one(F::HiddenQuad, T::HIDDEN_QUAD, 5.4, "Four digits of a house fit only four cells"),
        Row::new(F::Bug, [
            entry(T::bug(1), &[5.6], "One cell keeps the grid from having only pairs, and so two solutions"),
            entry(T::bug(2), &[5.7], "One digit, in several cells, keeps the grid from having only pairs"),
            entry(T::bug(3), &[5.8, 5.9, 6.0, 6.1, 6.2], "What keeps the grid from having only pairs completes a naked set"),
            entry(T::bug(4), &[5.7], "Two cells keep the grid from having only pairs, and one must hold a shared digit"),
        ]),
        one(F::AlignedPair, T::ALIGNED_PAIR_EXCLUSION, 6.2, "Every way to fill two cells with a candidate empties a third"),
        Row::new(F::Chains(ChainRule::Static), [
            entry(T::GENERALIZED_X_WING, &[6.5], "A cycle of four cells on one digit"),
            entry(T::X_CYCLE, &[6.5, 7.0], "A cycle of alternating links on one digit"),
            entry(T::Y_CYCLE, &[6.5, 7.5], "A cycle of cells with two candidates each"),
            entry(T::TURBOT_FISH, &[6.6], "A chain of five cells on one digit refutes a candidate"),
            entry(T::FORCING_X_CHAIN, &[6.6, 7.1], "A longer chain on one digit refutes its own start"),
            entry(T::CYCLE, &[7.0, 8.0], "A cycle of alternating links of any kind"),
            entry(T::FORCING_CHAIN, &[7.0, 8.0], "A chain of links of any kind refutes its own start"),
        ]),
        one(F::AlignedTriplet, T::ALIGNED_TRIPLET_EXCLUSION, 7.5, "Every way to fill three cells with a candidate empties a fourth"),
        Row::new(F::Chains(ChainRule::Nishio), [entry(T::NISHIO, &[7.5, 8.5], "A candidate leaves its digit no place in some house")]),
        Row::new(F::Chains(ChainRule::Multiple), [
            entry(T::CELL_FORCING_CHAINS, &[8.0, 9.1], "Chains from every candidate of a cell agree"),
            entry(T::REGION_FORCING_CHAINS, &[8.0, 9.1], "Chains from every place of a digit in a house agree"),
        ]),
    ];
    let levels = [[8.5, 9.9], [9.0, 10.4], [9.5, 11.5], [10.0, 12.0], [10.5, 12.5], [11.0, 13.0]];
    rows.extend((0..).zip(levels).map(|(level, costs)| dynamic_chains(level, costs)));
    rows
}

/// Unique loops, given the rating of each length and the tenths that each tier of type 3 adds.
pub(super) fn unique_loops(base: fn(usize) -> f64, surcharges: [u8; 6]) -> Row {
    let entries = (4..=LONGEST_LOOP).step_by(2).flat_map(|length| {
        let (of_type, base) = (|kind| Technique::unique_loop(length, kind), base(length));
        let with_sets = surcharges.map(|tenths| base + f64::from(tenths) * 0.1);
        [
            entry(
                of_type(1),
                &[base],
                "One cell keeps a loop of two digits from having two solutions",
            ),
            entry(
                of_type(2),
                &[base],
                "One extra digit keeps a loop of two digits from having two solutions",
            ),
            entry(
                of_type(3),
                &with_sets,
                "The extra digits of a loop of two digits complete a set",
            ),
            entry(
                of_type(4),
                &[base],
                "One digit of a loop is confined to its cells with extras, so the other goes",
            ),
        ]
    });
    Row::new(Finder::UniqueLoops, entries)
}

fn dynamic_chains(level: u8, costs: [f64; 2]) -> Row {
    let meanings = [
        "An assumption, with all that follows from it, contradicts itself",
        "A candidate leads to the same conclusion whether it is true or false",
        "Every candidate of a cell, with all that follows from it, leads to one conclusion",
        "Every place of a digit in a house, with all that follows from it, leads to one conclusion",
    ];
    let of_kind = |(kind, meaning)| entry(Technique::dynamic(level, kind), &costs, meaning);
    Row::new(Finder::Chains(ChainRule::Dynamic(level)), (0..).zip(meanings).map(of_kind))
}

impl Technique {
    /// The ratings that a step can have on SE's scale; 0.0 if SE lacks the technique. Chains grow
    /// dearer without limit: for them the range ends well above anything seen.
    pub fn ratings(self) -> RangeInclusive<Rating> {
        SE.entry(self).map_or(Rating::from_tenths(0)..=Rating::from_tenths(0), Entry::ratings)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_rows_list_every_technique_in_order() {
        assert!(SE.entries.iter().map(|entry| entry.technique).eq(Technique::all()));
        assert_eq!(SE.techniques, crate::TechniqueSet::ALL);
    }

    #[test]
    fn only_two_sums_of_a_loop_of_six_fall_short_of_their_tenths() {
        let costs = SE
            .entries
            .iter()
            .flat_map(|entry| entry.tiers.iter().map(|&cost| (entry.technique, cost)));
        let odd: Vec<_> = costs.filter(|(_, cost)| *cost != (cost * 10.0).round() / 10.0).collect();
        let low = |cost: f64| (Technique::unique_loop(6, 3), cost.next_down());
        assert_eq!(odd, [low(4.7), low(4.7), low(4.9)]);
    }
}
