//! What a caller asks for.

use std::num::NonZeroU32;
use std::ops::RangeInclusive;
use std::str::FromStr;

use kakutei_core::Size;
use kakutei_core::simd::Backend;
use kakutei_techniques::{Grade, GradeScale, Level, Rating, Scale, TechniqueSet};

use crate::error::require;
use crate::{Pattern, SpecError, Symmetry};

/// The puzzles to generate. Every field holds at once; the default is any minimal 9x9 puzzle, rated.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Spec {
    /// The board.
    pub size: Size,
    /// The number of clues. With `None`, clues are removed for as long as the rest allows.
    pub clues: Option<RangeInclusive<usize>>,
    /// The symmetry of the clue cells.
    pub symmetry: Symmetry,
    /// Whether every single clue must be needed, whatever the symmetry.
    pub minimal: bool,
    /// Where the clues may stand.
    pub layout: Layout,
    /// The scale to which the difficulty and the techniques refer.
    pub scale: Scale,
    /// The rating (ER).
    pub rating: Option<RangeInclusive<Rating>>,
    /// The grades that will do; any, if empty.
    pub grades: Vec<Grade>,
    /// What the grades mean.
    pub grade_scale: GradeScale,
    /// The levels that will do, on a scale that has them; any, if empty.
    pub levels: Vec<Level>,
    /// The score, on a scale that sums one.
    pub score: Option<RangeInclusive<u32>>,
    /// The hardest technique required must be one of these.
    pub hardest: TechniqueSet,
    /// The puzzle must yield to these techniques alone. Its rating is still that of the whole scale.
    pub techniques: TechniqueSet,
    /// Of each of these sets, some technique must occur in the solve.
    pub uses: Vec<TechniqueSet>,
    /// Without any one of these sets, the allowed [`techniques`](Self::techniques) must get stuck.
    pub needs: Vec<TechniqueSet>,
    /// Whether to return each puzzle's rating. The puzzles are the same either way.
    pub rate: bool,
    /// The puzzles to keep from one search. Above 1, so many in a row may be near-copies.
    pub relatives: NonZeroU32,
    /// Whether puzzles need only differ as written. Small boards have few that are not equivalent.
    pub allow_equivalent: bool,
    /// Multiplies the work spent on a puzzle before giving up.
    pub patience: NonZeroU32,
    /// Whether idle threads of the current rayon pool may help with a rare puzzle. The puzzles do
    /// not depend on it.
    pub parallel: bool,
    /// The instruction set to use. The puzzles do not depend on it.
    pub backend: Backend,
}

impl Default for Spec {
    fn default() -> Self {
        Self {
            size: Size::Nine,
            clues: None,
            symmetry: Symmetry::None,
            minimal: false,
            layout: Layout::Free,
            scale: Scale::SE,
            rating: None,
            grades: Vec::new(),
            grade_scale: GradeScale::default(),
            levels: Vec::new(),
            score: None,
            hardest: TechniqueSet::ALL,
            techniques: TechniqueSet::ALL,
            uses: Vec::new(),
            needs: Vec::new(),
            rate: true,
            relatives: NonZeroU32::MIN,
            allow_equivalent: false,
            patience: NonZeroU32::MIN,
            parallel: false,
            backend: Backend::best(),
        }
    }
}

/// Defines a method for each field, which returns the spec with that field set.
macro_rules! builders {
    ($($method:ident($field:ident: $type:ty) => $value:expr;)*) => {$(
        #[doc = concat!("Sets [`", stringify!($field), "`](Self::", stringify!($field), ").")]
        #[must_use]
        pub fn $method(self, $field: $type) -> Self {
            Self { $field: $value, ..self }
        }
    )*};
}

impl Spec {
    builders! {
        with_size(size: Size) => size;
        with_clues(clues: RangeInclusive<usize>) => Some(clues);
        with_symmetry(symmetry: Symmetry) => symmetry;
        with_minimal(minimal: bool) => minimal;
        with_layout(layout: Layout) => layout;
        with_scale(scale: Scale) => scale;
        with_rating(rating: RangeInclusive<Rating>) => Some(rating);
        with_grades(grades: impl IntoIterator<Item = Grade>) => Vec::from_iter(grades);
        with_grade_scale(grade_scale: GradeScale) => grade_scale;
        with_levels(levels: impl IntoIterator<Item = Level>) => Vec::from_iter(levels);
        with_score(score: RangeInclusive<u32>) => Some(score);
        with_hardest(hardest: TechniqueSet) => hardest;
        with_techniques(techniques: TechniqueSet) => techniques;
        with_uses(uses: impl IntoIterator<Item = TechniqueSet>) => Vec::from_iter(uses);
        with_needs(needs: impl IntoIterator<Item = TechniqueSet>) => Vec::from_iter(needs);
        with_rate(rate: bool) => rate;
        with_relatives(relatives: NonZeroU32) => relatives;
        with_allow_equivalent(allow_equivalent: bool) => allow_equivalent;
        with_patience(patience: NonZeroU32) => patience;
        with_parallel(parallel: bool) => parallel;
        with_backend(backend: Backend) => backend;
    }
}

/// Where the clues may stand. The first two parse from `free` and `stride`.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Layout {
    /// Anywhere.
    #[default]
    Free,
    /// Clue `i` stands in cell `(h + i * m) mod 81`, with `h` random and `m` drawn from 47, 29, 52,
    /// 11, 31, 43, 23, 7, 13 and 19. Other boards use those steps that are coprime to their cells.
    Stride,
    /// In exactly these cells.
    Pattern(Pattern),
}

impl FromStr for Layout {
    type Err = SpecError;

    fn from_str(name: &str) -> Result<Self, SpecError> {
        match name.to_ascii_lowercase().as_str() {
            "free" => Ok(Self::Free),
            "stride" => Ok(Self::Stride),
            _ => Err(SpecError::new(format!("unknown layout `{name}`; choose free or stride"))),
        }
    }
}

/// Reads a clue count or an inclusive range: `24`, `22..26`, `30..` or `..26`.
///
/// ```
/// assert_eq!(kakutei_generator::parse_clues("22..26"), Ok(22..=26));
/// ```
pub fn parse_clues(text: &str) -> Result<RangeInclusive<usize>, SpecError> {
    parse_range(text, 0..=usize::MAX, |end| {
        let fault = format!("`{text}` is not a clue count such as 24, or a range such as 22..26");
        end.parse().map_err(|_| SpecError::new(fault))
    })
}

/// Reads a rating or an inclusive range: `4.2`, `4.0..5.0`, `9..` or `..2.3`.
pub fn parse_ratings(text: &str) -> Result<RangeInclusive<Rating>, SpecError> {
    let widest = Rating::from_tenths(0)..=Rating::from_tenths(u8::MAX);
    parse_range(text, widest, |end| {
        end.parse::<Rating>().map_err(|error| SpecError::new(error.to_string()))
    })
}

/// Reads a score or an inclusive range: `800..1200`, `2000..` or `..400`.
pub fn parse_scores(text: &str) -> Result<RangeInclusive<u32>, SpecError> {
    parse_range(text, 0..=u32::MAX, |end| {
        let fault = format!("`{text}` is not a score such as 900, or a range such as 800..1200");
        end.parse().map_err(|_| SpecError::new(fault))
    })
}

fn parse_range<T: Copy + Ord>(
    text: &str,
    widest: RangeInclusive<T>,
    parse: impl Fn(&str) -> Result<T, SpecError>,
) -> Result<RangeInclusive<T>, SpecError> {
    let Some((start, end)) = text.split_once("..=").or_else(|| text.split_once("..")) else {
        return parse(text.trim()).map(|only| only..=only);
    };
    let bound = |text: &str, open: T| if text.is_empty() { Ok(open) } else { parse(text) };
    let range = bound(start.trim(), *widest.start())?..=bound(end.trim(), *widest.end())?;
    require!(!range.is_empty(), "the range `{text}` is empty: write the lower end first");
    Ok(range)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn ranges_are_inclusive_and_may_be_open() {
        assert_eq!(parse_clues("24"), Ok(24..=24));
        assert_eq!(parse_clues("..=26"), Ok(0..=26));
        assert_eq!(parse_clues("30.."), Ok(30..=usize::MAX));
        assert_eq!(parse_ratings("4..5.1"), Ok(Rating::from_tenths(40)..=Rating::from_tenths(51)));
        for text in ["", "26..22", "many", "1..2..3", "-4"] {
            assert!(parse_clues(text).is_err() && parse_ratings(text).is_err(), "{text}");
        }
    }
}
