//! Equivalent copies.

use std::ops::ControlFlow;

use kakutei_core::{Random, Size};
use kakutei_formats::Boxes;
use kakutei_generator::{Symmetry, derive};
use kakutei_techniques::{Examination, Status};

use super::{Cost, Emit, Extra, Subject, Task, Tools};
use crate::column::Column;
use crate::plan::Plan;
use crate::settings::Settings;
use crate::{Derived, Error, Finding};

/// Gives random equivalent copies of each puzzle, and turns a solution that came with it likewise.
/// The copies depend on the seed and on the puzzle's place in the input.
#[derive(Clone, Debug)]
pub struct Morph {
    seed: u64,
    count: u64,
    symmetry: Symmetry,
    extras: Vec<Extra>,
}

impl Morph {
    /// The extra columns on offer. Only for the solution are the puzzles solved.
    pub const EXTRAS: &[Extra] = &[Extra::Solution, Extra::Line];

    /// One copy of each puzzle.
    pub fn new(seed: u64) -> Self {
        Self { seed, count: 1, symmetry: Symmetry::None, extras: Vec::new() }
    }

    /// Gives this many copies of each.
    #[must_use]
    pub fn with_count(self, count: u64) -> Self {
        Self { count, ..self }
    }

    /// Gives copies whose clue cells have this symmetry. A puzzle that has none is `unsupported`.
    #[must_use]
    pub fn with_symmetry(self, symmetry: Symmetry) -> Self {
        Self { symmetry, ..self }
    }

    /// Adds columns from among [`EXTRAS`](Self::EXTRAS).
    #[must_use]
    pub fn with_extras(self, extras: impl IntoIterator<Item = Extra>) -> Self {
        Self { extras: extras.into_iter().collect(), ..self }
    }

    #[doc(hidden)]
    pub fn from_settings(settings: &mut Settings) -> Result<Self, Error> {
        Ok(Self {
            seed: settings.take("seed")?.unwrap_or_default(),
            count: settings.take("count")?.unwrap_or(1),
            symmetry: settings.take("symmetry")?.unwrap_or_default(),
            extras: settings.list("extra")?,
        })
    }

    fn solves(&self) -> bool {
        self.extras.contains(&Extra::Solution)
    }

    /// The symmetry as the engines see the grid.
    fn symmetry_for(&self, subject: Subject<'_>) -> Symmetry {
        match (self.symmetry, subject.boxes() == Boxes::Tall && subject.puzzle.size() == Size::Six)
        {
            (Symmetry::Mirror, true) => Symmetry::Flip,
            (Symmetry::Flip, true) => Symmetry::Mirror,
            (symmetry, _) => symmetry,
        }
    }
}

impl Task for Morph {
    fn plan(&self) -> Result<Plan, Error> {
        if self.count == 0 {
            return Err(Error::option("count", "give a whole number from 1"));
        }
        let mut columns = vec![Column::PUZZLE, Column::STATUS, Column::PARENT];
        columns.extend(
            Extra::chosen(&self.extras, Self::EXTRAS)?.into_iter().filter_map(Extra::column),
        );
        Ok(Plan { solves: self.solves(), derives: true, ..Plan::new(columns) })
    }

    fn cost(&self) -> Cost {
        if self.solves() || self.symmetry != Symmetry::None {
            Cost::Searching
        } else {
            Cost::Slight
        }
    }

    fn examine(&self, subject: Subject<'_>, tools: &mut Tools) -> Finding {
        if subject.puzzle.marks().is_some() {
            return Examination::new(
                Status::Unsupported,
                "morphing is not offered for pencil marks",
            )
            .into();
        }
        (if self.solves() { subject.solve(tools) } else { subject.clash().unwrap_or_default() })
            .into()
    }

    fn expands(&self) -> bool {
        true
    }

    fn expand(
        &self,
        subject: Subject<'_>,
        _: &mut Tools,
        examined: Finding,
        emit: Emit<'_>,
    ) -> ControlFlow<()> {
        if examined.examination.reason.is_some() {
            return emit(examined);
        }
        let Subject { record, puzzle, .. } = subject;
        let supplied = record
            .and_then(|record| record.solution()?.ok())
            .filter(|grid| grid.size() == puzzle.size());
        let solution = examined.examination.solution.as_ref();
        let grids =
            Vec::from_iter([Some(puzzle), solution, supplied.as_ref()].into_iter().flatten());
        let mut random = Random::new(self.seed, record.map_or(0, |record| record.position()));
        for _ in 0..self.count {
            let mut copies = match derive::morph(&grids, self.symmetry_for(subject), &mut random) {
                Ok(Some(copies)) => copies.into_iter(),
                Ok(None) => {
                    let reason =
                        format!("no arrangement of its clues has {} symmetry", self.symmetry);
                    return emit(Examination::new(Status::Unsupported, reason).into());
                }
                Err(_) => {
                    let reason =
                        "the search for a symmetric arrangement ran out of its work budget";
                    return emit(Examination::new(Status::OutOfBudget, reason).into());
                }
            };
            let (mut finding, mut derived) = (
                examined.clone(),
                Derived::new(copies.next().expect("the puzzle is first"), puzzle),
            );
            finding.examination.solution = solution.and_then(|_| copies.next());
            derived.supplied_solution = copies.next();
            emit(Finding { derived: Some(derived), ..finding })?;
        }
        ControlFlow::Continue(())
    }
}
