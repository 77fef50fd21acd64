//! Our columns, each declared once: its name, its type and its value. Users script against the
//! names, so none may ever change. A scale declares its own.

use std::borrow::Cow;

use kakutei_core::Puzzle;
use kakutei_techniques::{
    self as techniques, Assessment, Grade, Scale, Status, Technique, ValueKind,
};

use crate::record::Parsed;
use crate::value::Kind;
use crate::{Finding, Value};

/// The name of the column that holds the puzzle.
pub const PUZZLE_COLUMN: &str = "puzzle";

/// The keys of an explanation's JSON as columns. A record that is no puzzle has only some.
#[rustfmt::skip]
pub const EXPLANATION_KEYS: [&str; 16] = [
    "puzzle", "status", "size", "clues", "er", "ep", "ed", "technique", "grade", "steps",
    "ending", "conclusion", "contradiction", "grid", "candidates", "version",
];

/// Everything that the columns of one row can show.
pub struct Row<'a> {
    pub puzzle: &'a Parsed,
    pub finding: &'a Finding,
    pub status: Status,
    pub grade: Option<Grade>,
    /// Whether the supplied solution fits, if there is one.
    pub solution_fits: Option<bool>,
    pub reason: Option<&'a str>,
    /// The input's name and the line, if the row is to say where it came from.
    pub origin: Option<(&'a str, u64)>,
}

/// One of our columns.
#[derive(Clone, Debug)]
#[doc(hidden)]
pub struct Column {
    pub name: Cow<'static, str>,
    pub kind: Kind,
    getter: Getter,
}

/// The numbers are the places of scales among those of the task.
#[derive(Clone, Debug)]
enum Getter {
    Constant(String),
    Part(Vec<String>),
    Row(for<'a> fn(&Row<'a>) -> Value<'a>),
    Rating(usize, fn(&Assessment) -> Option<techniques::Value>),
    StepsOf(usize, Technique),
}

macro_rules! columns {
    ($($constant:ident = $name:expr, $kind:ident, |$row:ident| $value:expr;)*) => {
        impl Column {$(
            pub const $constant: Self = Self {
                name: Cow::Borrowed($name),
                kind: Kind::$kind,
                getter: Getter::Row(|$row| $value.into()),
            };
        )*}
    };
}

columns! {
    PUZZLE = PUZZLE_COLUMN, Text, |row| puzzle_or_text(row.puzzle);
    STATUS = "status", Name, |row| Value::Name(row.status.name());
    CLUES = "clues", Integer, |row| row.puzzle.as_ref().ok().map(Puzzle::clue_count);
    GRADE = "grade", Name, |row| row.grade.map(|grade| Value::Name(grade.name()));
    LOWER_BOUND = "er_lower_bound", Decimal, |row| row.finding.examination.lower_bound;
    SOLUTION = "solution", Text, |row| row.finding.examination.solution.as_ref();
    SOLUTIONS = "solutions", Integer, |row| row.finding.solutions;
    TIME = "time_us", Decimal,
        |row| row.finding.time.map(|time| Value::Decimal((time.as_nanos() as u64 + 50) / 100, 1));
    CANONICAL = "canonical", Text, |row| row.finding.canonical.as_ref();
    DUPLICATE_OF = "duplicate_of", Text, |row| row.finding.duplicate_of.as_deref();
    PARENT = "parent", Text, |row| row.finding.derived.as_ref().map(|derived| &derived.parent);
    GENERATION = "generation", Integer, |row| row.finding.derived.as_ref().and_then(|own| own.generation);
    MINIMAL = "minimal", Boolean, |row| row.finding.properties.minimal;
    SYMMETRY = "symmetry", Text, |row| row.finding.properties.symmetry.as_deref();
    AUTOMORPHISMS = "automorphisms", Integer, |row| row.finding.properties.automorphisms;
    BACKDOOR = "backdoor", Integer, |row| row.finding.properties.backdoor.map(u32::from);
    SOLUTION_CHECK = "solution_check", Name,
        |row| row.solution_fits.map(|fits| Value::Name(if fits { "ok" } else { "wrong" }));
    FILE = "file", Text, |row| row.origin.map(|(file, _)| file);
    LINE = "line", Integer, |row| row.origin.map(|(_, line)| line);
    REASON = "reason", Text, |row| row.reason;
}

impl Column {
    /// The columns of the task's scale number `place`. A grade follows those of SE.
    pub fn of_scale(scale: Scale, place: usize) -> impl Iterator<Item = Self> {
        let own = scale.columns().iter().map(move |column| Self {
            name: column.name.into(),
            kind: match column.kind {
                ValueKind::Text => Kind::Name,
                ValueKind::Integer => Kind::Integer,
                ValueKind::Rating => Kind::Decimal,
            },
            getter: Getter::Rating(place, column.get),
        });
        own.chain((scale == Scale::SE).then_some(Self::GRADE))
    }

    /// The number of steps on the task's scale number `place`: all, or those of one technique. The
    /// first scale has the plain names, and the others put their own before them.
    pub fn steps(scale: Scale, place: usize, technique: Option<Technique>) -> Self {
        let words =
            [(place > 0).then(|| scale.name()), Some("steps"), technique.map(|t| scale.name_of(t))];
        let getter = match technique {
            Some(technique) => Getter::StepsOf(place, technique),
            None => Getter::Rating(place, |rated| Some(techniques::Value::Integer(rated.steps))),
        };
        Self { name: snake_case(words.into_iter().flatten()).into(), kind: Kind::Integer, getter }
    }

    /// The same text in every row.
    pub fn constant(name: &'static str, text: String) -> Self {
        Self { name: name.into(), kind: Kind::Text, getter: Getter::Constant(text) }
    }

    /// The name of the row's part in a split.
    pub fn part(names: Vec<String>) -> Self {
        Self { name: "split".into(), kind: Kind::Text, getter: Getter::Part(names) }
    }

    /// The same column under the name that a scale other than SE gives it.
    pub fn for_scale(self, scale: Scale) -> Self {
        match scale == Scale::SE {
            true => self,
            false => {
                Self { name: snake_case([scale.name(), &self.name].into_iter()).into(), ..self }
            }
        }
    }

    #[inline]
    pub fn value<'a>(&'a self, row: &Row<'a>) -> Value<'a> {
        match self.getter {
            Getter::Constant(ref text) => Value::Text(text),
            Getter::Part(ref names) => {
                row.finding.part.map(|part| &names[usize::from(part)][..]).into()
            }
            Getter::Row(get) => get(row),
            Getter::Rating(scale, get) => match row.finding.rating(scale).and_then(get) {
                None => Value::Missing,
                Some(techniques::Value::Text(name)) => Value::Name(name),
                Some(techniques::Value::Integer(number)) => number.into(),
                Some(techniques::Value::Rating(rating)) => rating.into(),
            },
            Getter::StepsOf(scale, technique) => {
                let counts = row.finding.rating(scale).and_then(|rated| rated.counts.as_ref());
                counts.map(|counts| counts.get(technique)).into()
            }
        }
    }
}

impl PartialEq for Column {
    fn eq(&self, other: &Self) -> bool {
        self.name == other.name
    }
}

#[inline]
pub fn puzzle_or_text(puzzle: &Parsed) -> Value<'_> {
    puzzle.as_ref().map_or_else(|unreadable| unreadable.text.as_deref().into(), Value::Grid)
}

/// "steps" and "Dynamic Cell Forcing Chains (+)" give `steps_dynamic_cell_forcing_chains_plus`.
fn snake_case<'a>(parts: impl Iterator<Item = &'a str>) -> String {
    let text = Vec::from_iter(parts).join(" ").to_lowercase().replace('+', " plus ");
    let words = text.split(|letter: char| !letter.is_alphanumeric());
    Vec::from_iter(words.filter(|word| !word.is_empty())).join("_")
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use super::*;

    #[test]
    fn every_technique_of_every_scale_has_a_plain_name_of_its_own() {
        for scale in Scale::all() {
            let names = scale
                .entries()
                .iter()
                .map(|entry| Column::steps(scale, 0, Some(entry.technique)).name);
            assert_eq!(names.collect::<HashSet<_>>().len(), scale.entries().len(), "{scale}");
        }
        for technique in Technique::all() {
            let name = Column::steps(Scale::SE, 0, Some(technique)).name;
            assert_eq!(name, format!("steps_{}", technique.snake_case()));
        }
        assert_eq!(Column::steps(Scale::SE, 1, Some(Technique::X_WING)).name, "se_steps_x_wing");
    }
}
