//! The columns that we add to a report: their names, and their values.

use std::borrow::Cow;

use kakutei_core::Puzzle;
use kakutei_techniques::{Grade, Technique};

use super::{Finding, Subject};
use crate::output::Row;

/// One of our columns. Users script against the names: none may ever change.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Column {
    Puzzle,
    Status,
    Clues,
    Er,
    Ep,
    Ed,
    Technique,
    Grade,
    LowerBound,
    Solution,
    Solutions,
    Steps,
    StepsOf(Technique),
    Time,
    Canonical,
    DuplicateOf,
    SolutionCheck,
    File,
    Line,
    Reason,
}

/// Everything that the columns of one row can show.
pub struct Facts<'a> {
    pub subject: &'a Subject<'a>,
    pub finding: &'a Finding,
    pub grade: Option<Grade>,
    /// Whether the supplied solution fits, if there is one.
    pub solution_fits: Option<bool>,
    pub reason: Option<&'a str>,
    /// The input's name, if the row is to say where it came from.
    pub origin: Option<&'a str>,
}

impl Column {
    pub fn name(self) -> Cow<'static, str> {
        Cow::Borrowed(match self {
            Self::Puzzle => "puzzle",
            Self::Status => "status",
            Self::Clues => "clues",
            Self::Er => "er",
            Self::Ep => "ep",
            Self::Ed => "ed",
            Self::Technique => "technique",
            Self::Grade => "grade",
            Self::LowerBound => "er_lower_bound",
            Self::Solution => "solution",
            Self::Solutions => "solutions",
            Self::Steps => "steps",
            Self::StepsOf(technique) => return format!("steps_{}", technique.snake_case()).into(),
            Self::Time => "time_us",
            Self::Canonical => "canonical",
            Self::DuplicateOf => "duplicate_of",
            Self::SolutionCheck => "solution_check",
            Self::File => "file",
            Self::Line => "line",
            Self::Reason => "reason",
        })
    }

    /// The grid that the column shows, if it is a column of grids and the row has one.
    #[inline]
    pub fn grid<'a>(self, facts: &Facts<'a>) -> Option<&'a Puzzle> {
        match self {
            Self::Puzzle => facts.subject.puzzle,
            Self::Solution => facts.finding.examination.solution.as_ref(),
            Self::Canonical => facts.finding.canonical.as_ref(),
            _ => None,
        }
    }

    #[inline]
    pub fn write(self, facts: &Facts<'_>, row: &mut Row<'_>) {
        let Facts { subject, finding, .. } = facts;
        let assessment = finding.examination.assessment.as_ref();
        match self {
            Self::Puzzle => subject.write_puzzle(row),
            Self::Solution | Self::Canonical => {
                row.optional(self.grid(facts), Row::puzzle);
            }
            Self::Status => row.word(finding.examination.status.name()),
            Self::Clues => row.optional(subject.puzzle.map(|p| p.clue_count() as u64), Row::number),
            Self::Er => row.optional(assessment.and_then(|rated| rated.er), Row::rating),
            Self::Ep => row.optional(assessment.and_then(|rated| rated.ep), Row::rating),
            Self::Ed => row.optional(assessment.and_then(|rated| rated.ed), Row::rating),
            Self::Technique => {
                row.optional(
                    assessment.and_then(|rated| rated.technique).map(Technique::name),
                    Row::word,
                );
            }
            Self::Grade => row.optional(facts.grade.map(Grade::name), Row::word),
            Self::LowerBound => row.optional(finding.examination.lower_bound, Row::rating),
            Self::Solutions => row.optional(finding.solutions, Row::number),
            Self::Steps => row.optional(assessment.map(|rated| rated.steps.into()), Row::number),
            Self::StepsOf(technique) => {
                let counts = assessment.and_then(|rated| rated.counts.as_ref());
                row.optional(counts.map(|counts| counts.get(technique).into()), Row::number);
            }
            Self::Time => row.optional(finding.time, |row, time| {
                row.decimal(format_args!("{:.1}", time.as_secs_f64() * 1e6));
            }),
            Self::DuplicateOf => row.optional(finding.duplicate_of.as_deref(), Row::text),
            Self::SolutionCheck => {
                row.optional(
                    facts.solution_fits.map(|fits| if fits { "ok" } else { "wrong" }),
                    Row::word,
                );
            }
            Self::File => row.optional(facts.origin, Row::text),
            Self::Line => row.optional(facts.origin.map(|_| subject.record.line()), Row::number),
            Self::Reason => row.optional(facts.reason, Row::text),
        }
    }
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use super::*;

    #[test]
    fn every_technique_has_a_plain_name_of_its_own() {
        let names: HashSet<_> = Technique::all().map(|t| Column::StepsOf(t).name()).collect();
        assert_eq!(names.len(), Technique::all().len());
        assert!(names.contains("steps_x_wing"));
        assert!(names.contains("steps_dynamic_cell_forcing_chains_plus"));
    }
}
