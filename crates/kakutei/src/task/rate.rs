//! Ratings, on one scale or several.

use std::time::Duration;

use kakutei_core::{Puzzle, Stop};
use kakutei_techniques::{
    Examiner, GradeScale, RateOptions, Rating, Scale, Status, TechniqueSet, Total,
};
use web_time::Instant;

use super::filter::{has_ratings, require};
use super::{Cost, Extra, Filter, Subject, Task, Tools};
use crate::column::Column;
use crate::plan::Plan;
use crate::settings::Settings;
use crate::{Error, Finding, Workers};

/// Rates each puzzle. The default is SE's whole scale, with no limit and no filter.
///
/// ```
/// use kakutei::{Extra, Filter, Grade, Rate, Rating};
///
/// let hard_ones = Rate::default()
///     .with_max_rating(Rating::from_tenths(49))
///     .with_filter(Filter::default().with_grades([Grade::Hard]))
///     .with_extras([Extra::Solution]);
/// ```
#[derive(Clone, Debug, Default)]
pub struct Rate {
    /// The first scale, with the limits.
    first: RateOptions,
    other_scales: Vec<Scale>,
    timeout: Option<Duration>,
    grades: GradeScale,
    extras: Vec<Extra>,
    filter: Filter,
}

impl Rate {
    /// The extra columns on offer.
    pub const EXTRAS: &[Extra] = &[
        Extra::Solution,
        Extra::Steps,
        Extra::Counts,
        Extra::Minimal,
        Extra::Symmetry,
        Extra::Automorphisms,
        Extra::Backdoor,
        Extra::Time,
        Extra::Provenance,
        Extra::Line,
    ];

    /// Rates on these scales in one pass, or on SE's if there is none. Limits and filters refer to
    /// the first.
    #[must_use]
    pub fn with_scales(self, scales: impl IntoIterator<Item = Scale>) -> Self {
        let mut scales = scales.into_iter();
        let first = self.first.with_scale(scales.next().unwrap_or_default());
        Self { first, other_scales: scales.collect(), ..self }
    }

    /// Uses only these techniques: a puzzle on which they get stuck is `above-limit`.
    #[must_use]
    pub fn with_techniques(self, techniques: impl Into<Option<TechniqueSet>>) -> Self {
        let techniques = techniques.into().unwrap_or(TechniqueSet::ALL);
        Self { first: self.first.with_techniques(techniques), ..self }
    }

    /// Stops work on a puzzle once it is known to be harder than this: it is `above-limit`.
    #[must_use]
    pub fn with_max_rating(self, rating: impl Into<Option<Rating>>) -> Self {
        Self { first: self.first.with_max_rating(rating), ..self }
    }

    /// On [`Scale::TRIAL`], searches for no B or BxB above this: the puzzle keeps its depth, and is
    /// `above-limit`.
    #[must_use]
    pub fn with_max_braid(self, length: impl Into<Option<u8>>) -> Self {
        Self { first: self.first.with_max_braid(length), ..self }
    }

    /// Stops work on a puzzle after this long: its status is `timeout`.
    #[must_use]
    pub fn with_timeout(self, timeout: impl Into<Option<Duration>>) -> Self {
        Self { timeout: timeout.into(), ..self }
    }

    /// Sets the ratings at which the grades begin.
    #[must_use]
    pub fn with_grade_scale(self, grades: GradeScale) -> Self {
        Self { grades, ..self }
    }

    /// Adds columns from among [`EXTRAS`](Self::EXTRAS).
    #[must_use]
    pub fn with_extras(self, extras: impl IntoIterator<Item = Extra>) -> Self {
        Self { extras: extras.into_iter().collect(), ..self }
    }

    /// Keeps only some rows. The totals count them all.
    #[must_use]
    pub fn with_filter(self, filter: Filter) -> Self {
        Self { filter, ..self }
    }

    #[doc(hidden)]
    pub fn from_settings(settings: &mut Settings) -> Result<Self, Error> {
        let rate = Self::default().with_scales(settings.list("scale")?);
        let techniques = settings.techniques("techniques", rate.first.scale)?;
        let filter = Filter::from_settings(settings, rate.first.scale)?;
        Ok(rate
            .with_techniques(techniques)
            .with_filter(filter)
            .with_extras(settings.list("extra")?)
            .with_grade_scale(settings.take("grade_cutoffs")?.unwrap_or_default())
            .with_timeout(settings.duration("timeout")?)
            .with_max_braid(settings.take::<u8>("max_braid")?)
            .with_max_rating(settings.take::<Rating>("max_rating")?))
    }

    fn scales(&self) -> Vec<Scale> {
        [&[self.first.scale], &self.other_scales[..]].concat()
    }

    pub(crate) fn filter(&self) -> &Filter {
        &self.filter
    }

    /// Whether any option refers to a rating.
    pub(crate) fn is_demanding(&self) -> bool {
        self.first != RateOptions::default()
            || !self.other_scales.is_empty()
            || !self.extras.is_empty()
            || self.filter.needs_rating()
    }

    /// What it takes to get the same ratings again.
    fn provenance(&self, scales: &[Scale]) -> [Column; 3] {
        let RateOptions { scale, techniques, max_rating, max_braid, .. } = self.first;
        let options = [
            (scale.total() != Total::None)
                .then(|| format!("techniques={}", scale.format_techniques(techniques))),
            max_rating.map(|rating| format!("max-rating={rating}")),
            scales.contains(&Scale::TRIAL).then(|| {
                format!("max-braid={}", max_braid.unwrap_or(RateOptions::DEFAULT_MAX_BRAID))
            }),
            self.timeout.map(|timeout| format!("timeout={}", timeout.as_secs_f64())),
            scales.contains(&Scale::SE).then(|| format!("grade-cutoffs={}", self.grades)),
        ];
        [
            Column::constant("version", concat!("kakutei ", env!("CARGO_PKG_VERSION")).to_owned()),
            Column::constant(
                "scale",
                Vec::from_iter(scales.iter().map(|scale| scale.name())).join(","),
            ),
            Column::constant("options", Vec::from_iter(options.into_iter().flatten()).join("; ")),
        ]
    }

    fn step_columns(&self, extra: Extra) -> Vec<Column> {
        let mut columns = Vec::new();
        for (place, scale) in self.scales().into_iter().enumerate() {
            let techniques = if place == 0 { self.first.techniques } else { TechniqueSet::ALL };
            let all = scale.entries().iter().map(|entry| entry.technique);
            let allowed = all.filter(|&technique| scale.allowed(techniques).contains(technique));
            match extra {
                Extra::Counts => {
                    columns.extend(allowed.map(|t| Column::steps(scale, place, Some(t))))
                }
                _ if scale.total() == Total::None => {}
                _ => columns.push(Column::steps(scale, place, None)),
            }
        }
        columns
    }
}

impl Task for Rate {
    fn plan(&self) -> Result<Plan, Error> {
        let scales = self.scales();
        let mut columns = vec![Column::PUZZLE, Column::STATUS, Column::CLUES];
        for (place, &scale) in scales.iter().enumerate() {
            if scales[..place].contains(&scale) {
                return Err(Error::option("scale", format_args!("{scale} is named twice")));
            }
            columns.extend(Column::of_scale(scale, place));
        }
        self.filter.check(scales[0])?;
        require(scales[0], self.first.max_rating.and(Some("max_rating")), "ratings", has_ratings)?;
        if self.first.max_braid.is_some() && !scales.contains(&Scale::TRIAL) {
            return Err(Error::option(
                "max_braid",
                "only the trial scale has braids; use `--scale trial`",
            ));
        }
        let may_end_early = self.timeout.is_some() || self.first.max_rating.is_some();
        if may_end_early && has_ratings(scales[0]) {
            columns.push(Column::LOWER_BOUND.for_scale(scales[0]));
        }
        for extra in Extra::chosen(&self.extras, Self::EXTRAS)? {
            match extra {
                Extra::Provenance => columns.extend(self.provenance(&scales)),
                Extra::Steps | Extra::Counts => columns.extend(self.step_columns(extra)),
                _ => columns.extend(extra.column()),
            }
        }
        Ok(Plan { scales, grades: self.grades, ..Plan::new(columns) })
    }

    fn cost(&self) -> Cost {
        Cost::Searching
    }

    fn examiner(&self, workers: Workers<'_>) -> Examiner {
        let options = self
            .first
            .with_count_steps(self.extras.contains(&Extra::Counts))
            .with_ratings_only(!self.extras.contains(&Extra::Steps));
        Examiner::with_scales(workers.equip(options), &self.scales())
    }

    fn examine(&self, subject: Subject<'_>, tools: &mut Tools) -> Finding {
        let Subject { puzzle, screening, stop, .. } = subject;
        let deadline = self.timeout.and_then(|timeout| Instant::now().checked_add(timeout));
        let is_over = || stop.is_requested() || deadline.is_some_and(|end| Instant::now() >= end);
        let mut examinations = tools.examiner.rate_all(puzzle, screening, Stop::when(&is_over));
        let mut finding = Finding::from(examinations.next().expect("there is a first scale"));
        let first = &finding.examination;
        let is_proper = first.solution.is_some() && first.status != Status::Solved;
        if is_proper && self.keeps(Some(puzzle), &finding) {
            for (other, scale) in examinations.by_ref().zip(&self.other_scales) {
                // The row's status is that of the first scale that has no complete rating.
                if let (Status::Ok, Some(reason)) = (finding.examination.status, other.reason) {
                    finding.examination.status = other.status;
                    finding.examination.reason = Some(format!("{scale}: {reason}"));
                }
                finding.other_ratings.push(other.assessment);
            }
        }
        drop(examinations);
        if !self.extras.is_empty() && self.keeps(Some(puzzle), &finding) {
            Extra::measure(&self.extras, subject, tools, &mut finding);
        }
        finding
    }

    fn keeps(&self, puzzle: Option<&Puzzle>, finding: &Finding) -> bool {
        let rated = finding.rating(0);
        self.filter.accepts(puzzle, rated, || Some(self.grades.grade(rated?.er?)))
    }
}
