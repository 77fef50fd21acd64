//! Rows of a rated file, chosen by the columns that it has.

mod best;

use kakutei_core::Puzzle;
use kakutei_techniques::{Examination, Grade, GradeScale, Scale, Status};

use super::sort::SortKey;
use super::{Cost, Filter, Subject, Task, Tools};
use crate::column::Column;
use crate::plan::Plan;
use crate::rated::{RatedColumns, RatingColumns};
use crate::record::{Record, Unreadable};
use crate::settings::Settings;
use crate::{Error, Finding, Input, Workers};

/// Picks rows from rated files, as they are and without rating them again.
///
/// ```
/// use kakutei::{Input, ReadOptions, Reader, Run, Select, Workers, Writer};
///
/// let rated = "puzzle,er\n1.....2..3.....4,1.2\n4.....3..2.....1,10.0\n";
/// let input = Input::from(Reader::new("rated", rated.as_bytes(), &ReadOptions::default())?);
/// let select = Select::default().with_sort(["er".parse()?]).with_top(1);
/// let (task, chosen) = select.choose(input, Workers::default())?;
/// let mut csv = Vec::new();
/// Run::new(&task, chosen).write(&mut Writer::csv(&mut csv))?;
/// assert_eq!(csv, b"puzzle,er\n4.....3..2.....1,10.0\n");
/// # Ok::<(), kakutei::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Select {
    scale: Option<Scale>,
    filter: Filter,
    grades: Option<GradeScale>,
    sort: Vec<SortKey>,
    top: Option<usize>,
    /// The size of a sample, and its seed.
    sample: Option<(usize, u64)>,
}

impl Select {
    /// Sets the scale to which the filter refers. By default it is the input's first.
    #[must_use]
    pub fn with_scale(self, scale: impl Into<Option<Scale>>) -> Self {
        Self { scale: scale.into(), ..self }
    }

    /// Keeps only some rows.
    #[must_use]
    pub fn with_filter(self, filter: Filter) -> Self {
        Self { filter, ..self }
    }

    /// Grades by these cut-offs, whatever the input's column `grade` says.
    #[must_use]
    pub fn with_grade_scale(self, grades: impl Into<Option<GradeScale>>) -> Self {
        Self { grades: grades.into(), ..self }
    }

    /// Sorts the rows; equal ones keep their order. Without a top or a sample, all are held in memory.
    #[must_use]
    pub fn with_sort(self, keys: impl IntoIterator<Item = SortKey>) -> Self {
        Self { sort: keys.into_iter().collect(), ..self }
    }

    /// Keeps only the first rows, after any sorting.
    #[must_use]
    pub fn with_top(self, rows: impl Into<Option<usize>>) -> Self {
        Self { top: rows.into(), ..self }
    }

    /// Keeps a uniform sample of the rows that meet the filter, before any sorting.
    #[must_use]
    pub fn with_sample(self, rows: impl Into<Option<usize>>, seed: u64) -> Self {
        Self { sample: rows.into().map(|rows| (rows, seed)), ..self }
    }

    /// The scale to which the filter refers, for this input.
    pub fn scale_in(&self, input: &Input) -> Scale {
        let first = || Some(RatingColumns::all(input.sources().first()?).first()?.scale);
        self.scale.or_else(first).unwrap_or_default()
    }

    #[doc(hidden)]
    pub fn from_settings(settings: &mut Settings, input: &Input) -> Result<Self, Error> {
        let select = Self::default().with_scale(settings.take("scale")?);
        let filter = Filter::from_settings(settings, select.scale_in(input))?;
        Ok(select
            .with_filter(filter)
            .with_grade_scale(settings.take("grade_cutoffs")?)
            .with_sort(settings.list("sort")?)
            .with_top(settings.take("top")?)
            .with_sample(settings.take("sample")?, settings.take("seed")?.unwrap_or(0)))
    }

    /// Gives a task and an input whose [`Run`](crate::Run) writes the chosen rows. For a sort, a top
    /// or a sample, it first reads the whole input; if the workers are stopped, it chooses nothing.
    pub fn choose(
        self,
        input: Input,
        workers: Workers<'_>,
    ) -> Result<(impl Task + use<>, Input), Error> {
        let scale = self.scale_in(&input);
        self.filter.check(scale)?;
        let mut columns = Vec::new();
        for source in input.sources() {
            let ratings = RatingColumns::of(source, scale);
            if self.filter.needs_rating() && ratings.place().is_none() {
                let name = &source.name;
                return Err(Error::other(&format!(
                    "{name} has no ratings on the {scale} scale; rate it first"
                )));
            }
            columns.push((RatedColumns::of(source), ratings));
        }
        let task = Selection { filter: self.filter.clone(), grades: self.grades, scale, columns };
        let needs_all = !self.sort.is_empty() || self.top.is_some() || self.sample.is_some();
        let input = if needs_all { best::choose(&self, &task, input, workers)? } else { input };
        Ok((task, input))
    }
}

/// Reads each row's rating back, and filters by it.
struct Selection {
    filter: Filter,
    grades: Option<GradeScale>,
    scale: Scale,
    columns: Vec<(RatedColumns, RatingColumns)>,
}

impl Selection {
    /// A row that was found bad keeps its status, and gets no reason: that is no news.
    fn read(&self, record: Record<'_>) -> Finding {
        let (columns, ratings) = &self.columns[record.chunk.source_index];
        let mut finding = Finding::default();
        finding.examination.status =
            columns.status(record).map_or(Status::Ok, |(status, _)| status);
        match ratings.read(record) {
            Ok(rated) => finding.examination.assessment = rated,
            Err(fault) => return Examination::new(Status::Invalid, fault).into(),
        }
        let given = || {
            columns
                .grade
                .text(record)
                .parse::<Grade>()
                .ok()
                .filter(|_| self.grades.is_none() && self.scale == Scale::SE)
        };
        let er = finding.rating(0).and_then(|rated| rated.er);
        finding.grade =
            er.map(|er| given().unwrap_or_else(|| self.grades.unwrap_or_default().grade(er)));
        finding
    }
}

impl Task for Selection {
    fn plan(&self) -> Result<Plan, Error> {
        let plan = Plan::new(vec![Column::PUZZLE]);
        Ok(Plan {
            scales: vec![self.scale],
            checks_solutions: false,
            reports_faults: false,
            ..plan
        })
    }

    fn cost(&self) -> Cost {
        Cost::Slight
    }

    fn examine(&self, subject: Subject<'_>, _: &mut Tools) -> Finding {
        subject.record.map(|record| self.read(record)).unwrap_or_default()
    }

    fn reject(&self, record: Record<'_>, unreadable: &Unreadable) -> Finding {
        Some(self.read(record))
            .filter(|known| known.examination.status.is_bad())
            .unwrap_or_else(|| unreadable.into())
    }

    fn keeps(&self, puzzle: Option<&Puzzle>, finding: &Finding) -> bool {
        self.filter.accepts(puzzle, finding.rating(0), || finding.grade)
    }
}
