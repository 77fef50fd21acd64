//! HoDoKu 2.2.0's scale, with its default configuration.
//!
//! The [`engine`] plays the first row of the [`table`] that has a step. It cannot be the loop of the
//! other tables, because HoDoKu takes its singles in the order in which they arose: see [`queues`].

mod chains;
mod engine;
mod houses;
mod names;
mod position;
mod queues;
mod rules;
mod search;
mod table;
mod tally;
mod templates;
#[cfg(test)]
mod tests;

use std::sync::LazyLock;

use self::engine::HodokuEngine;
use self::names::{GROUPS, NAMES};
use self::table::ROWS;
use super::definition::Definition;
use crate::{Entry, Scale, ScaleColumn, Total, Value, ValueKind};

pub(super) static HODOKU: LazyLock<Definition> = LazyLock::new(|| {
    let columns = vec![
        ScaleColumn::new("hodoku_level", ValueKind::Text, |found| {
            Some(Value::Text(found.level?.name()))
        }),
        ScaleColumn::new("hodoku_score", ValueKind::Integer, |found| {
            found.score.map(Value::Integer)
        }),
        ScaleColumn::new("hodoku_technique", ValueKind::Text, |found| {
            Some(Value::Text(Scale::HODOKU.name_of(found.technique?)))
        }),
    ];
    let engine = || Box::new(HodokuEngine::new()) as _;
    Definition::with_engine("hodoku", "HoDoKu 2.2.0", Total::Sum, entries(), columns, engine)
        .with_groups(GROUPS)
});

fn entries() -> Vec<Entry> {
    let entry = |&(technique, name, aliases, meaning): &(_, &str, _, _)| {
        let row = ROWS.iter().find(|row| row.techniques.contains(&technique))?;
        let entry = Entry::new(technique, [f64::from(row.score)]).with_level(row.level);
        Some(entry.named(name).with_aliases(aliases).with_meaning(meaning))
    };
    NAMES.iter().filter_map(entry).collect()
}
