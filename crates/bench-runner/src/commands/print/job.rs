//! Solving and grading the puzzles of a book.

use std::ops::{ControlFlow, Range};

use kakutei_core::{Puzzle, Stop};
use kakutei_formats::Record;
use kakutei_formats::write::Entry;
use kakutei_techniques::{Examiner, Grade, GradeScale, RateOptions, Rating, Status};

use super::design::Design;
use crate::input::{Batch, Source};
use crate::machine::MachineArgs;
use crate::pipeline::{self, Job};
use crate::rated::RatedColumns;
use crate::rows::Column;

/// Turns each record into an entry of the book, or into a complaint.
pub struct Setting<'a> {
    design: &'a Design,
    sources: &'a [Source],
    columns: Vec<RatedColumns>,
    scale: GradeScale,
    options: RateOptions,
}

impl<'a> Setting<'a> {
    pub fn new(design: &'a Design, machine: &MachineArgs, sources: &'a [Source]) -> Self {
        let scale = design.grade_cutoffs.unwrap_or_default();
        let mut options = machine.equip(RateOptions::default());
        // How extreme a puzzle is may take minutes to find out, and does not change its grade.
        options.max_rating = (!design.ratings).then(|| *scale.ratings(Grade::Diabolical).end());
        let columns = sources.iter().map(RatedColumns::of).collect();
        Self { design, sources, columns, scale, options }
    }

    /// The rating and grade that an earlier run left in the row.
    fn known(&self, record: Record<'_>, source: usize) -> Option<(Rating, Grade)> {
        let row = self.columns[source].read(record);
        let er = row.rating(Column::Er).ok()??;
        let given =
            row.text(Column::Grade).parse().ok().filter(|_| self.design.grade_cutoffs.is_none());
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

impl pipeline::Batch for Batch {
    fn items(&self) -> usize {
        self.chunk.len()
    }
}

impl Job for Setting<'_> {
    type Chunk = Batch;
    type Batch = Batch;
    type Worker = Examiner;
    type Piece = Vec<Result<Entry, String>>;

    fn worker(&self) -> Examiner {
        Examiner::new(self.options)
    }

    fn prepare(&self, _: &mut Examiner, batch: Batch) -> Batch {
        batch
    }

    fn process(
        &self,
        examiner: &mut Examiner,
        batch: &Batch,
        items: Range<usize>,
        entries: &mut Self::Piece,
        stop: Stop<'_>,
    ) -> ControlFlow<()> {
        for record in items.map(|item| batch.chunk.record(item)) {
            let known = self.known(record, batch.source);
            let entry = (record.puzzle().map_err(|fault| fault.to_string()))
                .and_then(|puzzle| self.entry(examiner, puzzle, known, stop));
            if stop.is_requested() {
                return ControlFlow::Break(());
            }
            let name = &self.sources[batch.source].name;
            entries
                .push(entry.map_err(|reason| format!("{name}: line {}: {reason}", record.line())));
        }
        ControlFlow::Continue(())
    }
}
