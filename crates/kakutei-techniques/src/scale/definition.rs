//! Everything that makes up a scale.

use kakutei_core::{Nine, Size};

use super::engine::Engine;
use super::shortcuts::Shortcuts;
use super::table::{Row, Table};
use crate::dialect::Dialect;
use crate::{Entry, ScaleColumn, Technique, TechniqueSet, Total};

/// Names for several families of techniques at once.
pub(crate) type Groups = &'static [(&'static str, &'static [&'static str])];

/// What a [`Scale`](crate::Scale) is a handle on.
#[derive(Debug)]
pub struct Definition {
    pub(crate) name: &'static str,
    pub(crate) about: &'static str,
    pub(crate) sizes: &'static [Size],
    pub(crate) total: Total,
    pub(crate) entries: Vec<Entry>,
    pub(crate) techniques: TechniqueSet,
    pub(crate) groups: Groups,
    pub(crate) columns: Vec<ScaleColumn>,
    pub(crate) method: Method,
    /// By technique, its place among the entries; past their end if it has none.
    places: [u8; Technique::CAPACITY],
}

/// How a scale rates.
#[derive(Debug)]
pub(crate) enum Method {
    /// It plays the first row of a table that has a step, until the grid is full.
    Table(Table),
    /// It brings its own engine, for 9x9.
    Engine(fn() -> Box<dyn Engine<Nine>>),
}

impl Definition {
    /// A scale for every size that tries these rows in order.
    pub fn table(
        name: &'static str,
        about: &'static str,
        total: Total,
        rows: Vec<Row>,
        columns: Vec<ScaleColumn>,
    ) -> Self {
        let entries = rows.iter().flat_map(|row| row.entries.clone()).collect();
        let method = Method::Table(Table::new(rows, total));
        Self { sizes: Size::ALL, ..Self::new(name, about, total, entries, columns, method) }
    }

    /// A scale for 9x9 that brings its own engine.
    pub(crate) fn with_engine(
        name: &'static str,
        about: &'static str,
        total: Total,
        entries: Vec<Entry>,
        columns: Vec<ScaleColumn>,
        engine: fn() -> Box<dyn Engine<Nine>>,
    ) -> Self {
        Self::new(name, about, total, entries, columns, Method::Engine(engine))
    }

    fn new(
        name: &'static str,
        about: &'static str,
        total: Total,
        mut entries: Vec<Entry>,
        columns: Vec<ScaleColumn>,
        method: Method,
    ) -> Self {
        // Several rows may find one technique.
        let mut techniques = TechniqueSet::EMPTY;
        let mut places = [u8::MAX; Technique::CAPACITY];
        entries.retain(|entry| {
            let is_new = !techniques.contains(entry.technique);
            techniques = techniques.with(entry.technique);
            is_new
        });
        for (place, entry) in (0..).zip(&mut entries) {
            (entry.total, places[entry.technique.index()]) = (total, place);
        }
        let sizes = &[Size::Nine];
        Self {
            name,
            about,
            sizes,
            total,
            entries,
            techniques,
            groups: &[],
            columns,
            method,
            places,
        }
    }

    pub(crate) fn with_groups(self, groups: Groups) -> Self {
        Self { groups, ..self }
    }

    /// Lets a table that ranks singles and static chains as SE does take [`Shortcuts`].
    pub(crate) fn with_shortcuts(mut self) -> Self {
        if let Method::Table(table) = &mut self.method {
            table.shortcuts = Shortcuts::new(&table.rows, &table.costs);
        }
        self
    }

    /// Has a table follow Sukaku Explainer's version of the rules, which is for 9x9 only.
    pub(crate) fn in_sukaku_dialect(mut self) -> Self {
        if let Method::Table(table) = &mut self.method {
            table.dialect = Dialect::Sukaku;
        }
        Self { sizes: &[Size::Nine], ..self }
    }

    pub(crate) fn entry(&self, technique: Technique) -> Option<&Entry> {
        self.entries.get(usize::from(self.places[technique.index()]))
    }
}
