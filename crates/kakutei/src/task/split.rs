//! Parts for training and testing that share no puzzle in any form.

use std::collections::{BTreeMap, HashSet};
use std::sync::{Mutex, MutexGuard};

use kakutei_core::{Class, Random};
use kakutei_techniques::{Examiner, Grade, GradeScale, Scale};

use super::dedupe::classify;
use super::{Cost, Rate, Subject, Task, Tools};
use crate::column::Column;
use crate::plan::Plan;
use crate::rated::Field;
use crate::record::Record;
use crate::settings::Settings;
use crate::{Error, Finding, Input, Workers};

const MOST_PARTS: usize = 100;

/// Gives every row a part, in a column `split`, and equivalent puzzles the same one.
///
/// A new class goes to a part that is behind its share, drawn by how far behind each is. So the
/// shares hold to within a few rows after one pass, which takes about 30 bytes for each class. A
/// second run carries on from the first.
///
/// ```
/// use kakutei::{Input, Run, Split, Table};
///
/// let twins = Input::from_iter(["1.....2..3.....4".parse()?, "2.....1..4.....3".parse()?]);
/// let mut table = Table::default();
/// Run::new(&Split::new([0.5, 0.5], 7), twins).write(&mut table)?;
/// assert_eq!(table.get(0, "split"), table.get(1, "split"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug)]
pub struct Split {
    fractions: Vec<f64>,
    names: Vec<String>,
    seed: u64,
    by_solution: bool,
    strata: Strata,
    parts: Mutex<Parts>,
}

/// What sorts rows into the groups that are each split by the fractions.
#[derive(Debug)]
enum Strata {
    None,
    /// The column in each input.
    Column(Vec<Field>),
    Grade(GradeScale),
}

#[derive(Debug, Default)]
struct Parts {
    of_class: BTreeMap<Class, u8>,
    /// For each stratum, the rows in each part.
    rows: BTreeMap<Box<str>, Vec<u64>>,
}

impl Split {
    /// The fractions add up to 1 or to 100. Two parts are called `train` and `test`, three `train`,
    /// `validation` and `test`, and more by their numbers from 1.
    pub fn new(fractions: impl IntoIterator<Item = f64>, seed: u64) -> Self {
        let fractions = Vec::from_iter(fractions);
        let names = match fractions.len() {
            2 => ["train", "test"].map(String::from).into(),
            3 => ["train", "validation", "test"].map(String::from).into(),
            parts => (1..=parts).map(|number| number.to_string()).collect(),
        };
        Self {
            fractions,
            names,
            seed,
            by_solution: false,
            strata: Strata::None,
            parts: Mutex::default(),
        }
    }

    /// Names the parts, unless there are no names.
    #[must_use]
    pub fn with_names(self, names: impl IntoIterator<Item = String>) -> Self {
        let names = Vec::from_iter(names);
        if names.is_empty() { self } else { Self { names, ..self } }
    }

    /// Whether puzzles stay together when their solutions are equivalent. They are then solved.
    #[must_use]
    pub fn with_by_solution(self, by_solution: bool) -> Self {
        Self { by_solution, ..self }
    }

    /// Splits the rows of each value in a column of this input by the fractions. If the column is
    /// `grade` and the input lacks it, the puzzles are rated, and graded by `grades`.
    pub fn stratified(
        self,
        column: &str,
        input: &Input,
        grades: GradeScale,
    ) -> Result<Self, Error> {
        let fields =
            Vec::from_iter(input.sources().iter().map(|source| Field::named(source, column)));
        let strata = match fields.iter().position(|field| field.0.is_none()) {
            None => Strata::Column(fields),
            Some(_) if column.eq_ignore_ascii_case(&Column::GRADE.name) => Strata::Grade(grades),
            Some(place) => {
                let source = &input.sources()[place];
                let name = if source.name.is_empty() { "the input" } else { &source.name };
                return Err(Error::option(
                    "stratify",
                    format_args!("{name} has no column `{column}`"),
                ));
            }
        };
        Ok(Self { strata, ..self })
    }

    #[doc(hidden)]
    pub fn from_settings(settings: &mut Settings, input: &Input) -> Result<Self, Error> {
        let split = Self::new(settings.list("fractions")?, settings.take("seed")?.unwrap_or(0))
            .with_names(settings.list("names")?)
            .with_by_solution(settings.by_solution()?);
        let grades = settings.take("grade_cutoffs")?.unwrap_or_default();
        match settings.take::<String>("stratify")? {
            Some(column) => split.stratified(&column, input, grades),
            None => Ok(split),
        }
    }

    /// The name of each part, and its rows so far.
    pub fn parts(&self) -> Vec<(&str, u64)> {
        let parts = self.lock();
        let rows = |part: usize| parts.rows.values().map(|rows| rows[part]).sum();
        self.names.iter().enumerate().map(|(part, name)| (&name[..], rows(part))).collect()
    }

    fn lock(&self) -> MutexGuard<'_, Parts> {
        self.parts.lock().expect("nothing panics under the lock")
    }

    /// Draws among the parts that would be behind their share without the next row.
    fn draw(&self, rows: &[u64], random: &mut Random) -> u8 {
        let each = (rows.iter().sum::<u64>() + 1) as f64 / self.fractions.iter().sum::<f64>();
        let lags = self
            .fractions
            .iter()
            .zip(rows)
            .map(|(share, &rows)| (share * each - rows as f64).max(0.0));
        let mut point = lags.clone().sum::<f64>() * (random.bits() as f64 / u64::MAX as f64);
        let mut part = 0;
        for (place, lag) in lags.enumerate().filter(|&(_, lag)| lag > 0.0) {
            part = if point >= 0.0 { place as u8 } else { part };
            point -= lag;
        }
        part
    }
}

impl Task for Split {
    fn plan(&self) -> Result<Plan, Error> {
        let (count, sum) = (self.fractions.len(), self.fractions.iter().sum::<f64>());
        let is_whole = [1.0, 100.0].iter().any(|whole| (sum / whole - 1.0).abs() < 0.011);
        if !(2..=MOST_PARTS).contains(&count)
            || !is_whole
            || self.fractions.iter().any(|&it| it < 0.0)
        {
            let cause =
                format!("give 2 to {MOST_PARTS} that add up to 1 or to 100, such as 0.8,0.1,0.1");
            return Err(Error::option("fractions", cause));
        }
        let different = HashSet::<_>::from_iter(self.names.iter().filter(|name| !name.is_empty()));
        if self.names.len() != count || different.len() != count {
            return Err(Error::option(
                "names",
                format_args!("give {count} different names, one for each fraction"),
            ));
        }
        let mut plan =
            Plan { solves: self.by_solution, ..Plan::new(vec![Column::PUZZLE, Column::STATUS]) };
        if let Strata::Grade(grades) = self.strata {
            (plan.solves, plan.grades) = (true, grades);
            plan.columns.extend(Column::of_scale(Scale::SE, 0));
        }
        plan.columns.push(Column::part(self.names.clone()));
        Ok(plan)
    }

    fn cost(&self) -> Cost {
        if self.by_solution || matches!(self.strata, Strata::Grade(..)) {
            Cost::Searching
        } else {
            Cost::Slight
        }
    }

    fn examiner(&self, workers: Workers<'_>) -> Examiner {
        Rate::default().examiner(workers)
    }

    fn examine(&self, subject: Subject<'_>, tools: &mut Tools) -> Finding {
        let mut finding = classify(subject, tools, self.by_solution);
        // A puzzle with no one solution still stays with its twins.
        let class = finding.class.or_else(|| classify(subject, tools, false).class);
        if let Strata::Grade(_) = self.strata {
            finding = Rate::default().examine(subject, tools);
        }
        Finding { class, ..finding }
    }

    fn is_sequential(&self) -> bool {
        true
    }

    fn conclude(&self, record: Record<'_>, finding: &mut Finding) {
        let stratum = match &self.strata {
            Strata::None => "",
            Strata::Column(fields) => {
                fields.get(record.chunk.source_index).map_or("", |it| it.text(record))
            }
            Strata::Grade(grades) => finding
                .rating(0)
                .and_then(|rated| rated.er)
                .map(|er| grades.grade(er))
                .map_or("", Grade::name),
        };
        let Parts { of_class, rows } = &mut *self.lock();
        let rows = match rows.get_mut(stratum) {
            Some(rows) => rows,
            None => rows.entry(stratum.into()).or_insert(vec![0; self.fractions.len()]),
        };
        let draw = || self.draw(rows, &mut Random::new(self.seed, record.position()));
        let part = match finding.class {
            Some(class) => *of_class.entry(class).or_insert_with(draw),
            None => draw(),
        };
        rows[usize::from(part)] += 1;
        finding.part = Some(part);
    }
}
