//! A table with one request a row, whose columns are named as the options are.

use std::path::Path;

use kakutei_formats::read_named_table;

use crate::Error;
use crate::record::{Parsed, Records, Unreadable};
use crate::settings::Settings;

#[rustfmt::skip]
const OPTIONS: [&str; 19] = [
    "count", "seed", "size", "clues", "symmetry", "pattern", "layout", "scale", "rating", "grade",
    "grade_cutoffs", "level", "score", "technique", "techniques", "uses", "needs", "relatives",
    "patience",
];
const FLAGS: [&str; 4] = ["minimal", "allow_equivalent", "each", "spread"];

#[derive(Debug, Default)]
pub struct PlanFile {
    /// The columns that are no options.
    pub own_columns: Vec<String>,
    pub rows: Vec<PlanRow>,
}

#[derive(Debug, Default)]
pub struct PlanRow {
    /// "FILE: line N: ", for messages.
    pub origin: String,
    pub options: Settings,
    pub own_fields: Vec<String>,
}

/// The option that a column stands for, however it is spelled.
fn option_of(column: &str) -> Option<&'static str> {
    let name = column.trim_start_matches('-').to_lowercase().replace(['-', ' '], "_");
    let name = if name == "n" { "count" } else { &name };
    OPTIONS.into_iter().chain(FLAGS).find(|&option| option == name)
}

impl PlanFile {
    pub fn read(path: &Path) -> Result<Self, Error> {
        let origin = |line| format!("{}: line {line}: ", path.display());
        let fault = |line, cause: &str| Error::other(&(origin(line) + cause));
        let mut rows = read_named_table(path, |name| option_of(name).is_some())?.into_iter();
        let (line, names) = rows.next().ok_or_else(|| {
            fault(1, "a plan starts with a header that names options, such as n,grade,clues")
        })?;
        let options = Vec::from_iter(names.iter().map(|name| option_of(name)));
        if let Some(place) = (0..names.len())
            .find(|&at| options[at].is_some() && options[..at].contains(&options[at]))
        {
            return Err(fault(line, &format!("`{}` is named twice", names[place])));
        }
        let own = names.iter().zip(&options).filter(|(_, option)| option.is_none());
        let mut plan =
            Self { own_columns: own.map(|(name, _)| name.clone()).collect(), rows: Vec::new() };
        for (line, mut fields) in rows {
            if fields.len() > names.len() {
                let (fields, names) = (fields.len(), names.len());
                return Err(fault(
                    line,
                    &format!("{fields} fields under {names} names; put a list in quotes"),
                ));
            }
            fields.resize(names.len(), String::new());
            let mut row = PlanRow { origin: origin(line), ..PlanRow::default() };
            for (field, option) in fields.into_iter().zip(&options) {
                match option {
                    None => row.own_fields.push(field),
                    // A row of sums or notes must not pass for a request.
                    Some("count") if field.is_empty() => {
                        return Err(fault(line, "the number of puzzles is missing"));
                    }
                    Some(_) if field.is_empty() => {}
                    Some(option) => {
                        _ = row.options.0.insert((*option).into(), value_of(option, field))
                    }
                }
            }
            plan.rows.push(row);
        }
        if plan.rows.is_empty() {
            Err(fault(line, "no request follows the header"))
        } else {
            Ok(plan)
        }
    }
}

/// A value as a spreadsheet's user types it, in the form that the option takes.
fn value_of(option: &str, field: String) -> String {
    match field.to_lowercase().as_str() {
        "true" | "yes" | "y" | "x" | "1" if FLAGS.contains(&option) => true.to_string(),
        "false" | "no" | "n" | "0" if FLAGS.contains(&option) => false.to_string(),
        _ if option == "rating" => field.replace(',', ".").replace('…', ".."),
        // pandas writes a column of whole numbers so, if it has a gap.
        _ => {
            field.strip_suffix(".0").filter(|it| it.parse::<u64>().is_ok()).unwrap_or(&field).into()
        }
    }
}

/// A plan's rows stand in for the records of an input, so that its own columns pass through alike.
impl Records for PlanFile {
    fn count(&self) -> usize {
        self.rows.len()
    }

    fn puzzle(&self, _: usize) -> Parsed {
        Err(Unreadable::new(None, "a plan holds no puzzles"))
    }

    fn field(&self, index: usize, column: usize) -> Option<&str> {
        Some(self.rows[index].own_fields.get(column)?)
    }
}
