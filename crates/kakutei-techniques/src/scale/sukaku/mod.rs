//! Sukaku Explainer's scales: SE's rules in its dialect, with strong links and large wings.

mod entries;
pub(crate) mod techs;

use std::sync::LazyLock;

use self::entries::{large_wing, rename, strong_links};
use super::definition::{Definition, Groups};
use super::finder::Finder as F;
use super::se;
use super::table::Row;
use crate::chains::ChainRule::{Dynamic, Nested, Static};
use crate::rules::strong_links::LinkRule::{General, OpenThree, OpenTurbot, Turbot};
use crate::{Scale, ScaleColumn, Total, Value, ValueKind};

macro_rules! scale {
    ($scale:expr, $name:literal, $prefix:literal, $about:literal, $rows:expr) => {
        LazyLock::new(|| {
            let rating = |name, get| ScaleColumn::new(name, ValueKind::Rating, get);
            let columns = vec![
                rating(concat!($prefix, "_er"), |found| found.er.map(Value::Rating)),
                rating(concat!($prefix, "_ep"), |found| found.ep.map(Value::Rating)),
                rating(concat!($prefix, "_ed"), |found| found.ed.map(Value::Rating)),
                ScaleColumn::new(concat!($prefix, "_technique"), ValueKind::Text, |found| {
                    Some(Value::Text($scale.rating_names(found)[0]?.full()))
                }),
            ];
            let rows = $rows.into_iter().map(rename).collect();
            let table = Definition::table($name, $about, Total::Maximum, rows, columns);
            table.with_groups(&GROUPS).with_shortcuts().in_sukaku_dialect()
        })
    };
}

pub(super) static SUKAKU: LazyLock<Definition> =
    scale!(Scale::SUKAKU, "sukaku", "sukaku", "Sukaku Explainer 1.18.1", standard());

pub(super) static REVISED: LazyLock<Definition> = scale!(
    Scale::SUKAKU_REVISED,
    "sukaku-revised",
    "sukaku_revised",
    "Sukaku Explainer 1.18.1 with its revised ratings",
    revised()
);

pub(super) static EXCHANGE: LazyLock<Definition> = scale!(
    Scale::EXCHANGE,
    "exchange",
    "exchange",
    "The Sudoku Exchange puzzle bank (Sukaku Explainer 1.15.10)",
    exchange()
);

static GROUPS: LazyLock<Vec<(&str, &[&str])>> = LazyLock::new(|| {
    const OWN: Groups = &[("strong links", &["single digit"])];
    [se::GROUPS, OWN].concat()
});

/// Rows from which to pick by finder.
struct Rows(Vec<Row>);

impl Rows {
    /// The rows from `first` to `last`.
    fn span(&self, first: F, last: F) -> Vec<Row> {
        let [first, last] = [first, last].map(|finder| {
            self.0.iter().position(|row| row.finder == finder).expect("the table has this row")
        });
        self.0[first..=last].to_vec()
    }

    fn one(&self, finder: F) -> Vec<Row> {
        self.span(finder, finder)
    }

    fn rated(&self, finder: F, rating: f64) -> Vec<Row> {
        let mut rows = self.one(finder);
        rows[0].entries[0].tiers = vec![rating];
        rows
    }
}

/// The rules in the order in which they are tried. Sums of tenths leave three ratings a hair off.
fn standard() -> Vec<Row> {
    let se = Rows(se::rows());
    let level_4 = se.one(F::Chains(Dynamic(4))).remove(0).entries;
    [
        se.span(F::HiddenSingle, F::HiddenTriplet),
        vec![strong_links(General(2), &[4.0, 4.1, 4.1], 4.3)],
        se.span(F::XyWing, F::HiddenQuad),
        vec![strong_links(General(3), &[5.4, 5.5, 5.5, 5.6_f64.next_up()], 5.7)],
        vec![large_wing(4, &[5.5, 5.6, 5.5])],
        se.one(F::Bug),
        vec![strong_links(
            General(4),
            &[5.8, 5.9_f64.next_down(), 5.9_f64.next_down(), 6.0],
            6.1_f64.next_down(),
        )],
        vec![large_wing(5, &[6.3, 6.4, 6.3, 6.2])],
        se.one(F::AlignedPair),
        vec![large_wing(6, &[6.6])],
        se.one(F::Chains(Static)),
        vec![large_wing(7, &[7.5])],
        se.span(F::AlignedTriplet, F::Chains(Dynamic(4))),
        (1..=3).map(|inner| Row::new(F::Chains(Nested(inner)), level_4.clone())).collect(),
    ]
    .concat()
}

fn revised() -> Vec<Row> {
    let standard = Rows(standard());
    [
        standard.one(F::HiddenSingle),
        standard.rated(F::NakedSingle, 1.6),
        standard.span(F::DirectLocking, F::DirectHiddenPair),
        standard.rated(F::DirectHiddenTriplet, 3.1),
        standard.one(F::Locking),
        standard.rated(F::HiddenPair, 2.9),
        standard.span(F::NakedPair, F::XWing),
        standard.one(F::NakedTriplet),
        standard.rated(F::HiddenTriplet, 3.8),
        vec![strong_links(Turbot, &[4.0, 4.1, 4.2], 4.3)],
        standard.rated(F::Swordfish, 4.0),
        standard.span(F::XyWing, F::XyzWing),
        vec![se::unique_loops(|length| 4.5 + (length / 2 - 2) as f64 * 0.1, [1, 1, 2, 2, 3, 3])],
        standard.one(F::NakedQuad),
        standard.rated(F::Jellyfish, 5.4),
        standard.rated(F::HiddenQuad, 5.2),
        standard.span(F::StrongLinks(General(3)), F::Chains(Nested(2))),
    ]
    .concat()
}

fn exchange() -> Vec<Row> {
    let as_it_was = |row: Row| match row.finder {
        F::StrongLinks(General(2)) => Some(strong_links(OpenTurbot, &[4.0, 4.1, 4.2], 4.3)),
        F::StrongLinks(General(3)) => Some(strong_links(OpenThree, &[5.4, 5.6, 5.5, 5.5], 5.7)),
        F::StrongLinks(_) | F::LargeWing(6..) => None,
        _ => Some(row),
    };
    standard().into_iter().filter_map(as_it_was).collect()
}
