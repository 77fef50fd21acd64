//! The grade to print: the input's, or else that of a rating.

use kakutei::internal::{RatedColumns, RatingColumns, Record, Source};
use kakutei::techniques::Examination;
use kakutei::{Grade, RateOptions, Rating, Scale, Status};

use super::design::Design;
use super::labels;
use super::template::GRADE;

/// Grades the rows of one input.
pub struct Grader<'a> {
    design: &'a Design,
    ours: RatedColumns,
    ratings: RatingColumns,
    /// The input's first `grade` column. A later command has put its own beside it.
    theirs: Option<usize>,
}

/// How to rate so as to know the grade.
pub fn rate_options(design: &Design) -> RateOptions {
    // How extreme a puzzle is may take minutes to find out, and does not change its grade.
    let cutoffs = design.grade_cutoffs.unwrap_or_default();
    let limit = (!design.ratings).then(|| *cutoffs.ratings(Grade::Diabolical).end());
    RateOptions::default().with_max_rating(limit).with_ratings_only(true)
}

impl<'a> Grader<'a> {
    pub fn new(design: &'a Design, source: &Source) -> Self {
        let (ours, ratings) = (RatedColumns::of(source), RatingColumns::of(source, Scale::SE));
        let theirs = source.columns.iter().position(|name| name.trim().eq_ignore_ascii_case(GRADE));
        Self { design, ours, ratings, theirs }
    }

    pub fn needs_rating(&self, record: Record<'_>) -> bool {
        self.rating(record).is_none() && (self.design.ratings || self.given(record).is_none())
    }

    /// The grade, and its rating if that was asked for.
    pub fn text(&self, record: Record<'_>, found: &Examination) -> String {
        let er = self.rating(record).or(found.assessment.as_ref().and_then(|rated| rated.er));
        let grade = self.given(record).unwrap_or_else(|| {
            let rated = er.map(|er| self.design.grade_cutoffs.unwrap_or_default().grade(er));
            let above = (found.status == Status::AboveLimit).then_some(Grade::Extreme);
            labels::of_grade(&self.design.labels, rated.or(above))
        });
        match er.filter(|_| self.design.ratings) {
            Some(er) => format!("{grade} {er}"),
            None => grade,
        }
    }

    fn rating(&self, record: Record<'_>) -> Option<Rating> {
        self.ratings.read(record).ok()??.er
    }

    /// The input's own name for the grade, or else the latest of our names that it has.
    fn given(&self, record: Record<'_>) -> Option<String> {
        if self.design.grade_cutoffs.is_some() {
            return None;
        }
        let theirs = self.theirs.and_then(|column| record.field(column)).unwrap_or("").trim();
        if !theirs.is_empty() && theirs.parse::<Grade>().is_err() {
            return Some(theirs.to_owned());
        }
        let grade = self.ours.grade.text(record).parse().or_else(|_| theirs.parse()).ok()?;
        Some(labels::of_grade(&self.design.labels, Some(grade)))
    }
}
