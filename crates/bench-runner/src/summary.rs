//! The counts behind the closing summary.

use std::fmt;
use std::time::Duration;

use kakutei_techniques::{Grade, Status, Technique};
use serde::{Deserialize, Serialize};

use crate::exit::Exit;

/// What the summary needs to know of one row.
#[derive(Clone, Copy, Debug, Default)]
pub struct Tally {
    pub status: Status,
    /// The grade and the hardest technique of a rated puzzle.
    pub rated: Option<(Grade, Technique)>,
    pub wrong_solution: bool,
    pub duplicate: bool,
    /// A filter kept the row out of the report.
    pub left_out: bool,
    /// Some of its text was guarded against being run as a formula.
    pub guarded: bool,
}

/// The counts over any number of rows. They display as the lines under the summary's headline.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Totals {
    statuses: Counts,
    grades: Counts,
    techniques: Counts,
    wrong_solutions: u64,
    duplicates: u64,
    left_out: u64,
    guarded: u64,
}

impl Totals {
    #[inline]
    pub fn count(&mut self, tally: Tally) {
        self.statuses.add(tally.status as usize, 1);
        if let Some((grade, technique)) = tally.rated {
            self.grades.add(grade as usize, 1);
            self.techniques.add(technique.index(), 1);
        }
        self.wrong_solutions += u64::from(tally.wrong_solution);
        self.duplicates += u64::from(tally.duplicate);
        self.left_out += u64::from(tally.left_out);
        self.guarded += u64::from(tally.guarded);
    }

    pub fn add(&mut self, other: &Self) {
        self.statuses.add_all(&other.statuses);
        self.grades.add_all(&other.grades);
        self.techniques.add_all(&other.techniques);
        self.wrong_solutions += other.wrong_solutions;
        self.duplicates += other.duplicates;
        self.left_out += other.left_out;
        self.guarded += other.guarded;
    }

    pub fn rows(&self) -> u64 {
        self.statuses.0.iter().sum()
    }

    /// The rows in which some text was guarded against being run as a formula.
    pub fn guarded(&self) -> u64 {
        self.guarded
    }

    /// How a complete run with these rows ends.
    pub fn exit(&self) -> Exit {
        let any_bad = self.statuses.of(Status::ALL.iter()).any(|(status, _)| status.is_bad());
        if any_bad || self.wrong_solutions > 0 { Exit::BadRows } else { Exit::Fine }
    }
}

impl fmt::Display for Totals {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let notes = [
            ("wrong supplied solution", self.wrong_solutions),
            ("duplicate", self.duplicates),
            ("left out of the report", self.left_out),
        ];
        let sections: [(_, Vec<_>); 4] = [
            ("status", self.statuses.of(Status::ALL.iter()).map(|(s, n)| (s.name(), n)).collect()),
            ("grade", self.grades.of(Grade::ALL.iter()).map(|(g, n)| (g.name(), n)).collect()),
            (
                "technique",
                self.techniques.of(Technique::all()).map(|(t, n)| (t.name(), n)).collect(),
            ),
            ("rows", notes.into_iter().filter(|&(_, count)| count > 0).collect()),
        ];
        let names = sections.iter().flat_map(|(_, lines)| lines).map(|(name, _)| name.len());
        let (name_width, count_width) = (names.max().unwrap_or(0), self.rows().to_string().len());
        for (title, lines) in &sections {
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
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
struct Counts(Vec<u64>);

impl Counts {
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

    /// The things that occurred, given all of them in the order of their indexes.
    fn of<T>(&self, things: impl Iterator<Item = T>) -> impl Iterator<Item = (T, u64)> {
        things.zip(self.0.iter().copied()).filter(|&(_, count)| count > 0)
    }
}

/// "1 puzzle", "2 puzzles".
pub fn counted(count: u64, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// "2500 puzzles/s", with decimals only where they matter.
pub fn speed(puzzles: u64, elapsed: Duration) -> String {
    let per_second = puzzles as f64 / elapsed.as_secs_f64().max(1e-9);
    format!("{per_second:.*} puzzles/s", if per_second < 100.0 { 2 } else { 0 })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn totals_add_up_and_display_what_occurred() {
        let (mut totals, mut more) = (Totals::default(), Totals::default());
        let rated = Tally { rated: Some((Grade::Hard, Technique::X_WING)), ..Tally::default() };
        totals.count(rated);
        totals.count(Tally { status: Status::AboveLimit, left_out: true, ..Tally::default() });
        assert_eq!(totals.exit(), Exit::Fine);

        more.count(rated);
        more.count(Tally { status: Status::Invalid, ..Tally::default() });
        totals.add(&more);
        assert_eq!(totals.exit(), Exit::BadRows);
        let expected = "
  status     ok                      2   50.0%
             invalid                 1   25.0%
             above-limit             1   25.0%
  grade      hard                    2   50.0%
  technique  X-Wing                  2   50.0%
  rows       left out of the report  1   25.0%";
        assert_eq!(totals.to_string(), expected);
    }
}
