//! Solving and grading the puzzles of a book.

use std::sync::Arc;

use kakutei::internal::{RatedColumns, RatingColumns, Record, Source};
use kakutei::{Examiner, Grade, GradeScale, Puzzle, RateOptions, Rating, Scale, Status, Stop};
use kakutei_formats::write::Entry;

use super::design::Design;

/// Turns each record into an entry of the book, or into the reason why it is left out.
pub struct Grader<'a> {
    design: &'a Design,
    columns: Vec<(RatedColumns, RatingColumns)>,
    scale: GradeScale,
}

impl<'a> Grader<'a> {
    pub fn new(design: &'a Design, sources: &[Arc<Source>]) -> Self {
        let columns =
            |source: &Source| (RatedColumns::of(source), RatingColumns::of(source, Scale::SE));
        let columns = sources.iter().map(|source| columns(source)).collect();
        Self { design, columns, scale: design.grade_cutoffs.unwrap_or_default() }
    }

    pub fn options(&self) -> RateOptions {
        // How extreme a puzzle is may take minutes to find out, and does not change its grade.
        let limit = (!self.design.ratings).then(|| *self.scale.ratings(Grade::Diabolical).end());
        RateOptions::default().with_max_rating(limit).with_ratings_only(true)
    }

    pub fn grade(
        &self,
        examiner: &mut Examiner,
        record: Record<'_>,
        stop: Stop<'_>,
    ) -> Result<Entry, String> {
        (record.puzzle().map_err(|unreadable| unreadable.reason))
            .and_then(|puzzle| self.entry(examiner, puzzle, self.known(record), stop))
            .map_err(|reason| format!("{}: {reason}", record.origin()))
    }

    /// The rating and grade that an earlier run left in the row.
    fn known(&self, record: Record<'_>) -> Option<(Rating, Grade)> {
        let (columns, ratings) = &self.columns[record.chunk.source_index];
        let er = ratings.read(record).ok()??.er?;
        let given =
            columns.grade.text(record).parse().ok().filter(|_| self.design.grade_cutoffs.is_none());
        Some((er, given.unwrap_or(self.scale.grade(er))))
    }

    fn entry(
        &self,
        examiner: &mut Examiner,
        puzzle: Puzzle,
        known: Option<(Rating, Grade)>,
        stop: Stop<'_>,
    ) -> Result<Entry, String> {
        let found = match self.design.no_grades || known.is_some() {
            true => examiner.solve(&puzzle, stop),
            false => examiner.rate(&puzzle, stop),
        };
        let solution = match (found.status, found.solution) {
            (Status::Solved, _) => return Err("the grid is already full".into()),
            (_, None) => return Err(found.reason.unwrap_or_default()),
            (_, Some(solution)) => solution,
        };
        let rated =
            found.assessment.and_then(|rated| rated.er).map(|er| (er, self.scale.grade(er)));
        let caption = match known.or(rated) {
            _ if self.design.no_grades => String::new(),
            Some((er, grade)) if self.design.ratings => format!("{} {er}", capitalised(grade)),
            Some((_, grade)) => capitalised(grade),
            None if found.status == Status::AboveLimit => capitalised(Grade::Extreme),
            None => "Unrated".into(),
        };
        let entry = Entry::new(puzzle).with_grade(caption);
        Ok(if self.design.no_solutions { entry } else { entry.with_solution(solution) })
    }
}

fn capitalised(grade: Grade) -> String {
    let (initial, rest) = grade.name().split_at(1);
    initial.to_uppercase() + rest
}
