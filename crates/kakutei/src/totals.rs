//! The counts behind a run's summary, and their form in checkpoints and shards.

use std::collections::BTreeMap;
use std::fmt;

use kakutei_techniques::{Assessment, Grade, Level, Scale, Status, Technique};
use serde::{Deserialize, Serialize};

/// What the totals need to know of one row.
#[derive(Clone, Copy, Debug, Default)]
pub struct Tally<'a> {
    pub status: Status,
    pub rated: Option<(Scale, &'a Assessment)>,
    pub grade: Option<Grade>,
    pub wrong_solution: bool,
    pub duplicate: bool,
    /// A filter kept the row out of the report.
    pub left_out: bool,
    /// Some of its text was guarded against being run as a formula.
    pub guarded: bool,
}

/// The counts over the rows of a run, those that a filter left out included. They display as a
/// table, each of whose lines starts with a line break.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(into = "Stored", try_from = "Stored")]
pub struct Totals {
    /// The scale of the levels and techniques, once a row is rated.
    scale: Option<Scale>,
    statuses: Counts,
    grades: Counts,
    levels: Counts,
    techniques: Counts,
    rows: RowCounts,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
struct RowCounts {
    wrong_solutions: u64,
    duplicates: u64,
    left_out: u64,
    guarded: u64,
}

impl Totals {
    /// The number of rows.
    pub fn rows(&self) -> u64 {
        self.statuses.0.iter().sum()
    }

    /// The number of rows with this status.
    pub fn with_status(&self, status: Status) -> u64 {
        self.statuses.get(status as usize)
    }

    /// The number of rows whose hardest technique, on the first scale, is this one.
    pub fn with_technique(&self, technique: Technique) -> u64 {
        self.techniques.get(technique.index())
    }

    /// Whether any puzzle, or any solution that came with one, was at fault.
    pub fn has_bad_rows(&self) -> bool {
        let is_bad = |&status: &Status| status.is_bad() && self.with_status(status) > 0;
        self.rows.wrong_solutions > 0 || Status::ALL.iter().any(is_bad)
    }

    /// The rows in which some text was guarded against being run as a formula.
    pub fn guarded(&self) -> u64 {
        self.rows.guarded
    }

    /// Adds the counts of other rows.
    pub fn add(&mut self, other: &Self) {
        self.scale = self.scale.or(other.scale);
        self.statuses.add_all(&other.statuses);
        self.grades.add_all(&other.grades);
        self.levels.add_all(&other.levels);
        self.techniques.add_all(&other.techniques);
        self.rows.wrong_solutions += other.rows.wrong_solutions;
        self.rows.duplicates += other.rows.duplicates;
        self.rows.left_out += other.rows.left_out;
        self.rows.guarded += other.rows.guarded;
    }

    #[inline(always)]
    pub(crate) fn count(&mut self, tally: &Tally) {
        self.statuses.add(tally.status as usize, 1);
        if let Some((scale, rated)) = tally.rated {
            self.scale = Some(scale);
            tally.grade.inspect(|&grade| self.grades.add(grade as usize, 1));
            rated.level.inspect(|&level| self.levels.add(level as usize, 1));
            rated.technique.inspect(|technique| self.techniques.add(technique.index(), 1));
        }
        self.rows.wrong_solutions += u64::from(tally.wrong_solution);
        self.rows.duplicates += u64::from(tally.duplicate);
        self.rows.left_out += u64::from(tally.left_out);
        self.rows.guarded += u64::from(tally.guarded);
    }

    /// The statuses, grades, levels and techniques that occurred, each in their order.
    fn named(&self) -> [Vec<(&'static str, u64)>; 4] {
        let mut counts = [&self.statuses, &self.grades, &self.levels, &self.techniques].into_iter();
        names(self.scale.unwrap_or_default()).map(|names| {
            let counts = counts.next().expect("there are four of each");
            let counted = names.into_iter().map(|(name, index)| (name, counts.get(index)));
            counted.filter(|&(_, count)| count > 0).collect()
        })
    }
}

/// Every status, grade, level and technique in its order, with its index among the counts.
fn names(scale: Scale) -> [Vec<(&'static str, usize)>; 4] {
    let techniques = scale.entries().iter().map(|entry| entry.technique);
    [
        Status::ALL.iter().map(|&status| (status.name(), status as usize)).collect(),
        Grade::ALL.iter().map(|&grade| (grade.name(), grade as usize)).collect(),
        Level::ALL.iter().map(|&level| (level.name(), level as usize)).collect(),
        techniques.map(|technique| (scale.name_of(technique), technique.index())).collect(),
    ]
}

impl fmt::Display for Totals {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let notes = [
            ("wrong supplied solution", self.rows.wrong_solutions),
            ("duplicate", self.rows.duplicates),
            ("left out of the report", self.rows.left_out),
        ];
        let mut sections = Vec::from(self.named());
        sections.push(notes.into_iter().filter(|&(_, count)| count > 0).collect());
        let names = sections.iter().flatten().map(|(name, _)| name.len());
        let (name_width, count_width) = (names.max().unwrap_or(0), self.rows().to_string().len());
        for (title, lines) in ["status", "grade", "level", "technique", "rows"].iter().zip(sections)
        {
            for (index, (name, count)) in lines.iter().enumerate() {
                let title = if index == 0 { title } else { "" };
                let share = 100.0 * *count as f64 / self.rows() as f64;
                write!(f, "\n  {title:9}  {name:name_width$}  {count:count_width$}  {share:5.1}%")?;
            }
        }
        Ok(())
    }
}

/// A count for each index.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
struct Counts(Vec<u64>);

impl Counts {
    fn get(&self, index: usize) -> u64 {
        self.0.get(index).copied().unwrap_or(0)
    }

    #[inline]
    fn add(&mut self, index: usize, count: u64) {
        if self.0.len() <= index {
            self.0.resize(index + 1, 0);
        }
        self.0[index] += count;
    }

    fn add_all(&mut self, other: &Self) {
        other.0.iter().enumerate().for_each(|(index, &count)| self.add(index, count));
    }
}

/// Totals in a file, where they must outlive the indexes of this release.
#[derive(Serialize, Deserialize)]
struct Stored {
    #[serde(default)]
    scale: Option<String>,
    statuses: StoredCounts,
    grades: StoredCounts,
    #[serde(default)]
    levels: Option<StoredCounts>,
    techniques: StoredCounts,
    #[serde(flatten)]
    rows: RowCounts,
}

#[derive(Serialize, Deserialize)]
#[serde(untagged)]
enum StoredCounts {
    ByName(BTreeMap<String, u64>),
    /// Format 1 knew only SE's scale, and listed the counts in the order of [`names`].
    InOrder(Vec<u64>),
}

impl From<Totals> for Stored {
    fn from(totals: Totals) -> Self {
        let [statuses, grades, levels, techniques] = totals.named().map(|counts| {
            StoredCounts::ByName(counts.into_iter().map(|(name, n)| (name.to_owned(), n)).collect())
        });
        let scale = totals.scale.map(|scale| scale.name().to_owned());
        Self { scale, statuses, grades, levels: Some(levels), techniques, rows: totals.rows }
    }
}

impl TryFrom<Stored> for Totals {
    type Error = String;

    fn try_from(stored: Stored) -> Result<Self, String> {
        let scale = stored.scale.map(|name| name.parse::<Scale>()).transpose();
        let scale = scale.map_err(|error| error.to_string())?;
        let [statuses, grades, levels, techniques] = names(scale.unwrap_or_default());
        Ok(Self {
            scale,
            statuses: stored.statuses.read(&statuses)?,
            grades: stored.grades.read(&grades)?,
            levels: stored.levels.map_or(Ok(Counts::default()), |stored| stored.read(&levels))?,
            techniques: stored.techniques.read(&techniques)?,
            rows: stored.rows,
        })
    }
}

impl StoredCounts {
    fn read(self, names: &[(&str, usize)]) -> Result<Counts, String> {
        let mut counts = Counts::default();
        match self {
            Self::InOrder(list) => {
                names.iter().zip(list).for_each(|(name, n)| counts.add(name.1, n))
            }
            Self::ByName(map) => {
                for (name, count) in map {
                    let known = names.iter().find(|(known, _)| *known == name);
                    counts.add(known.ok_or(format!("this release knows no `{name}`"))?.1, count);
                }
            }
        }
        Ok(counts)
    }
}

/// "1 puzzle", "2 puzzles".
pub fn counted(count: u64, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

#[cfg(test)]
mod tests {
    use super::*;

    fn four_rows() -> Totals {
        let (mut totals, mut more) = (Totals::default(), Totals::default());
        let mut assessment = Assessment::default();
        assessment.technique = Some(Technique::X_WING);
        let rated = Tally {
            rated: Some((Scale::SE, &assessment)),
            grade: Some(Grade::Hard),
            ..Tally::default()
        };
        totals.count(&rated);
        totals.count(&Tally { status: Status::AboveLimit, left_out: true, ..Tally::default() });
        more.count(&rated);
        more.count(&Tally { status: Status::Invalid, ..Tally::default() });
        assert!(!totals.has_bad_rows() && more.has_bad_rows());
        totals.add(&more);
        totals
    }

    #[test]
    fn totals_add_up_and_display_what_occurred() {
        let expected = "
  status     ok                      2   50.0%
             invalid                 1   25.0%
             above-limit             1   25.0%
  grade      hard                    2   50.0%
  technique  X-Wing                  2   50.0%
  rows       left out of the report  1   25.0%";
        assert_eq!(four_rows().to_string(), expected);
    }

    #[test]
    fn totals_are_stored_by_name() {
        let stored = serde_json::to_string(&four_rows()).unwrap();
        assert!(stored.contains(r#""techniques":{"X-Wing":2}"#), "{stored}");
        assert_eq!(serde_json::from_str::<Totals>(&stored).unwrap(), four_rows());
        assert!(serde_json::from_str::<Totals>(&stored.replace("X-Wing", "Q-Wing")).is_err());
    }
}
