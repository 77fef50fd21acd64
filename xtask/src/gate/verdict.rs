//! Judging readings against those of the base.

use std::fmt::Write;

use super::baseline::{Measure, Reading};
use crate::table::{Table, row};

/// The growth that passes. Runs of one binary differ by under 0.2%; the rest is room for
/// the compiler, which inlines and allocates registers a little differently after any edit.
const TOLERANCE: f64 = 0.01;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Verdict {
    Same,
    Improved,
    Regressed,
    Changed,
    Wrong,
    /// The base lacks a reading that every machine can take.
    NotInBaseline,
    /// The base lacks a reading because its CPU lacked the backend.
    NotCompared,
}

impl Verdict {
    fn name(self) -> &'static str {
        match self {
            Self::Same => "same",
            Self::Improved => "improved",
            Self::Regressed => "REGRESSED",
            Self::Changed => "CHANGED",
            Self::Wrong => "WRONG",
            Self::NotInBaseline => "NOT IN THE BASELINE",
            Self::NotCompared => "not compared",
        }
    }

    fn fails(self) -> bool {
        !matches!(self, Self::Same | Self::Improved | Self::NotCompared)
    }
}

/// A reading beside that of the base.
struct Line {
    new: Reading,
    base: Option<u64>,
}

impl Line {
    /// The relative growth of an amount of work.
    fn growth(&self) -> Option<f64> {
        let is_amount = matches!(self.new.measure, Measure::Instructions | Measure::Work(_));
        let base = self.base.filter(|_| is_amount)? as f64;
        Some((self.new.value as f64 - base) / base.max(1.0))
    }

    fn verdict(&self) -> Verdict {
        match (&self.new.measure, self.base, self.growth()) {
            (Measure::Faults, ..) if self.new.is_fault() => Verdict::Wrong,
            (Measure::Faults, ..) => Verdict::Same,
            (Measure::Work(_), None, _) => Verdict::NotCompared,
            (_, None, _) => Verdict::NotInBaseline,
            (Measure::Answers, Some(base), _) if base != self.new.value => Verdict::Changed,
            (.., Some(growth)) if growth > TOLERANCE => Verdict::Regressed,
            (.., Some(growth)) if growth < -TOLERANCE => Verdict::Improved,
            _ => Verdict::Same,
        }
    }

    fn change(&self) -> String {
        self.growth().map(|growth| format!("{:+.2}%", growth * 100.0)).unwrap_or_default()
    }

    fn row(&self) -> Vec<String> {
        let Reading { job, measure, value } = &self.new;
        let base = self.base.map(|base| base.to_string()).unwrap_or_default();
        row![job, measure, base, value, self.change(), self.verdict().name()]
    }

    fn complaint(&self) -> String {
        let Reading { job, measure, value } = &self.new;
        match self.verdict() {
            Verdict::Changed => format!("`{job}`: the answers changed"),
            Verdict::Wrong => format!("`{job}`: {value} wrong ratings or disagreeing backends"),
            Verdict::NotInBaseline => format!("`{job}`: the baseline lacks its {measure}"),
            _ => format!("`{job}`: {measure} {}", self.change()),
        }
    }
}

pub struct Comparison(Vec<Line>);

impl Comparison {
    pub fn new(base: &[Reading], new: &[Reading]) -> Self {
        let line = |new: &Reading| {
            let base =
                base.iter().find(|base| (&base.job, &base.measure) == (&new.job, &new.measure));
            Line { new: new.clone(), base: base.map(|base| base.value) }
        };
        Self(new.iter().map(line).collect())
    }

    pub fn passes(&self) -> bool {
        !self.0.iter().any(|line| line.verdict().fails())
    }

    /// Every reading.
    pub fn table(&self) -> Table {
        self.table_of(|_| true)
    }

    /// The instruction counts, and any other reading that moved.
    pub fn overview(&self) -> Table {
        self.table_of(|line| {
            let moved = !matches!(line.verdict(), Verdict::Same | Verdict::NotCompared);
            moved || line.new.measure == Measure::Instructions
        })
    }

    fn table_of(&self, is_shown: impl Fn(&&Line) -> bool) -> Table {
        let rows = self.0.iter().filter(is_shown).map(Line::row).collect();
        Table { rows, ..Table::new(&["job", "measure", "base", "new", "change", "verdict"]) }
    }

    /// The report for a pull request.
    pub fn markdown(&self, notes: &[String]) -> String {
        let with = |verdict| self.0.iter().filter(move |line| line.verdict() == verdict);
        let mut text = String::new();
        let mut paragraph = |lines: &dyn std::fmt::Display| {
            let _ = writeln!(text, "{}\n", lines.to_string().trim_end());
        };

        if self.passes() {
            paragraph(&"### Performance gate: passed");
            let (compared, limit) =
                (self.0.len() - with(Verdict::NotCompared).count(), TOLERANCE * 100.0);
            paragraph(&format!(
                "Of {compared} readings, no answer changed and no count grew by over {limit}%."
            ));
        } else {
            paragraph(&"### Performance gate: FAILED");
            let failures = self.0.iter().filter(|line| line.verdict().fails());
            paragraph(&String::from_iter(failures.map(|line| format!("- {}\n", line.complaint()))));
        }
        let overview = self.overview();
        if !overview.rows.is_empty() {
            paragraph(&overview);
        }
        notes.iter().for_each(|note| paragraph(note));
        if let Some(line) = with(Verdict::NotCompared).next() {
            paragraph(&format!(
                "The baseline's CPU lacked a backend of this one, so work counters such as \"{}\" \
                 were not compared. That backend's answers were.",
                line.new.measure
            ));
        }
        if !self.passes() || with(Verdict::Improved).next().is_some() {
            paragraph(
                &"To accept a change, run `cargo xtask bench --update-baseline` and commit the result.",
            );
        }
        text.trim_end().to_owned() + "\n"
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn reading(measure: Measure, value: u64) -> Reading {
        Reading { job: "solve".into(), measure, value }
    }

    fn verdict(measure: Measure, base: Option<u64>, new: u64) -> Verdict {
        Line { new: reading(measure, new), base }.verdict()
    }

    #[test]
    fn work_may_grow_by_one_percent_and_answers_not_at_all() {
        for measure in [Measure::Instructions, Measure::Work("avx2 guesses".into())] {
            let verdicts =
                [980, 1009, 1011, 1050].map(|new| verdict(measure.clone(), Some(1000), new));
            assert_eq!(
                verdicts,
                [Verdict::Improved, Verdict::Same, Verdict::Regressed, Verdict::Regressed]
            );
            assert_eq!(verdict(measure, Some(0), 1), Verdict::Regressed);
        }
        assert_eq!(verdict(Measure::Answers, Some(100_000), 99_999), Verdict::Changed);
        assert_eq!(verdict(Measure::Faults, Some(1), 1), Verdict::Wrong);
    }

    #[test]
    fn a_missing_reading_fails_unless_it_is_a_backends() {
        assert!(verdict(Measure::Answers, None, 1).fails());
        assert!(verdict(Measure::Instructions, None, 1).fails());
        let wide = Comparison::new(&[], &[reading(Measure::Work("avx512 sweeps".into()), 1)]);
        assert!(
            wide.passes() && wide.markdown(&[]).contains("\"avx512 sweeps\" were not compared")
        );
    }

    #[test]
    fn the_report_names_the_job_and_the_amount() {
        let [base, new] = [2000, 2100].map(|count| [reading(Measure::Instructions, count)]);
        let expected = "\
### Performance gate: FAILED

- `solve`: instructions +5.00%

| job   | measure      | base |  new | change | verdict   |
| ----- | ------------ | ---: | ---: | -----: | --------- |
| solve | instructions | 2000 | 2100 | +5.00% | REGRESSED |

To accept a change, run `cargo xtask bench --update-baseline` and commit the result.
";
        assert_eq!(Comparison::new(&base, &new).markdown(&[]), expected);
    }
}
