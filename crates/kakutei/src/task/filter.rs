//! Which rows to keep.

use std::ops::RangeInclusive;

use kakutei_core::Puzzle;
use kakutei_generator::{parse_clues, parse_ratings, parse_scores};
use kakutei_techniques::{Assessment, Grade, Level, Rating, Scale, TechniqueSet, Total};

use crate::Error;
use crate::settings::Settings;

/// Conditions, all of which a row must meet. Those on a rating refer to the first scale, and a row
/// with no rating meets none of them.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Filter {
    clues: Option<RangeInclusive<usize>>,
    rating: Option<RangeInclusive<Rating>>,
    ep: Option<RangeInclusive<Rating>>,
    ed: Option<RangeInclusive<Rating>>,
    score: Option<RangeInclusive<u32>>,
    grades: Vec<Grade>,
    levels: Vec<Level>,
    hardest: Option<TechniqueSet>,
}

macro_rules! ranges {
    ($($method:ident($field:ident: $type:ty) $what:literal;)*) => {$(
        #[doc = concat!("Keeps the puzzles whose ", $what, " is in this range.")]
        #[must_use]
        pub fn $method(self, range: impl Into<Option<RangeInclusive<$type>>>) -> Self {
            Self { $field: range.into(), ..self }
        }
    )*};
}

impl Filter {
    ranges! {
        with_clues(clues: usize) "number of clues";
        with_rating(rating: Rating) "ER";
        with_ep(ep: Rating) "EP";
        with_ed(ed: Rating) "ED";
        with_score(score: u32) "score";
    }

    /// Keeps the puzzles of these grades.
    #[must_use]
    pub fn with_grades(self, grades: impl IntoIterator<Item = Grade>) -> Self {
        Self { grades: grades.into_iter().collect(), ..self }
    }

    /// Keeps the puzzles of these levels.
    #[must_use]
    pub fn with_levels(self, levels: impl IntoIterator<Item = Level>) -> Self {
        Self { levels: levels.into_iter().collect(), ..self }
    }

    /// Keeps the puzzles whose hardest technique is one of these.
    #[must_use]
    pub fn with_hardest(self, techniques: impl Into<Option<TechniqueSet>>) -> Self {
        Self { hardest: techniques.into(), ..self }
    }

    pub(crate) fn from_settings(settings: &mut Settings, scale: Scale) -> Result<Self, Error> {
        Ok(Self {
            clues: settings.take_with("clues", parse_clues)?,
            rating: settings.take_with("rating", parse_ratings)?,
            ep: settings.take_with("ep", parse_ratings)?,
            ed: settings.take_with("ed", parse_ratings)?,
            score: settings.take_with("score", parse_scores)?,
            grades: settings.list("grade")?,
            levels: settings.list("level")?,
            hardest: settings.techniques("technique", scale)?,
        })
    }

    pub(crate) fn needs_rating(&self) -> bool {
        Self { clues: None, ..self.clone() } != Self::default()
    }

    #[inline]
    pub(crate) fn accepts_clues(&self, puzzle: Option<&Puzzle>) -> bool {
        self.clues
            .as_ref()
            .is_none_or(|range| puzzle.is_some_and(|puzzle| range.contains(&puzzle.clue_count())))
    }

    /// Refuses a condition on something that the scale does not measure.
    pub(crate) fn check(&self, scale: Scale) -> Result<(), Error> {
        let of_ratings = [
            ("rating", self.rating.is_some()),
            ("ep", self.ep.is_some()),
            ("ed", self.ed.is_some()),
            ("grade", !self.grades.is_empty()),
        ];
        for (option, is_set) in of_ratings {
            require(scale, is_set.then_some(option), "ratings", has_ratings)?;
        }
        require(scale, self.score.as_ref().and(Some("score")), "scores", |scale| {
            scale.total() == Total::Sum
        })?;
        require(scale, self.levels.first().and(Some("level")), "levels", Scale::has_levels)
    }

    #[inline]
    pub(crate) fn accepts(
        &self,
        puzzle: Option<&Puzzle>,
        rated: Option<&Assessment>,
        grade: impl Fn() -> Option<Grade>,
    ) -> bool {
        fn within<T: PartialOrd>(
            range: &Option<RangeInclusive<T>>,
            value: impl Fn() -> Option<T>,
        ) -> bool {
            range.as_ref().is_none_or(|range| value().is_some_and(|value| range.contains(&value)))
        }
        fn among<T: PartialEq>(list: &[T], value: impl Fn() -> Option<T>) -> bool {
            list.is_empty() || value().is_some_and(|value| list.contains(&value))
        }
        self.accepts_clues(puzzle)
            && within(&self.rating, || rated?.er)
            && within(&self.ep, || rated?.ep)
            && within(&self.ed, || rated?.ed)
            && within(&self.score, || rated?.score)
            && among(&self.grades, grade)
            && among(&self.levels, || rated?.level)
            && self.hardest.is_none_or(|set| {
                rated.and_then(|rated| rated.technique).is_some_and(|hardest| set.contains(hardest))
            })
    }
}

pub(super) fn has_ratings(scale: Scale) -> bool {
    scale.total() == Total::Maximum
}

/// Refuses an option, if it is given, unless the scale `has` what it refers to.
pub(super) fn require(
    scale: Scale,
    option: Option<&str>,
    what: &str,
    has: fn(Scale) -> bool,
) -> Result<(), Error> {
    let Some(option) = option.filter(|_| !has(scale)) else { return Ok(()) };
    let advice = Scale::all()
        .find(|&other| has(other))
        .map(|other| format!("; use `--scale {other}`, or name it first"));
    Err(Error::option(
        option,
        format!("the {scale} scale has no {what}{}", advice.unwrap_or_default()),
    ))
}
