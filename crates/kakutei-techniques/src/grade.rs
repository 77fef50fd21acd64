//! The words that publishers use for ranges of ratings.

use std::fmt;
use std::ops::RangeInclusive;
use std::str::FromStr;

use crate::{Rating, RatingError};

/// A band of ratings; a [`GradeScale`] says where each begins.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Grade {
    /// By default, below 1.5.
    Easy,
    /// By default, below 2.5.
    Medium,
    /// By default, below 5.0.
    Hard,
    /// By default, below 9.0.
    Diabolical,
    /// Everything above.
    Extreme,
}

impl Grade {
    /// Every grade, easiest first.
    pub const ALL: [Self; 5] =
        [Self::Easy, Self::Medium, Self::Hard, Self::Diabolical, Self::Extreme];

    /// The name, in lower case.
    pub const fn name(self) -> &'static str {
        ["easy", "medium", "hard", "diabolical", "extreme"][self as usize]
    }
}

impl fmt::Display for Grade {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl FromStr for Grade {
    type Err = GradeError;

    fn from_str(name: &str) -> Result<Self, GradeError> {
        let named = |grade: &Self| grade.name().eq_ignore_ascii_case(name.trim());
        Self::ALL.into_iter().find(named).ok_or_else(|| GradeError::Unknown(name.to_owned()))
    }
}

/// The ratings at which medium, hard, diabolical and extreme begin, written `1.5,2.5,5.0,9.0`.
///
/// ```
/// use kakutei_techniques::{Grade, GradeScale, Rating};
///
/// assert_eq!(GradeScale::default().grade(Rating::from_tenths(25)), Grade::Hard);
/// let lenient: GradeScale = "2,3,6,10".parse()?;
/// assert_eq!(lenient.grade(Rating::from_tenths(25)), Grade::Medium);
/// # Ok::<(), kakutei_techniques::GradeError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct GradeScale([Rating; 4]);

impl GradeScale {
    /// The scale with these cut-offs, which must rise from above zero.
    pub fn new(cutoffs: [Rating; 4]) -> Result<Self, GradeError> {
        let rises = cutoffs[0].tenths() > 0 && cutoffs.is_sorted_by(|low, high| low < high);
        rises.then_some(Self(cutoffs)).ok_or(GradeError::Cutoffs)
    }

    /// The grade of a rating.
    pub fn grade(&self, rating: Rating) -> Grade {
        Grade::ALL[self.0.iter().filter(|&&cutoff| rating >= cutoff).count()]
    }

    /// The ratings that have a grade.
    pub fn ratings(&self, grade: Grade) -> RangeInclusive<Rating> {
        let index = grade as usize;
        let lowest = index.checked_sub(1).map_or(0, |below| self.0[below].tenths());
        let highest = self.0.get(index).map_or(u8::MAX, |next| next.tenths() - 1);
        Rating::from_tenths(lowest)..=Rating::from_tenths(highest)
    }
}

impl Default for GradeScale {
    fn default() -> Self {
        Self([15, 25, 50, 90].map(Rating::from_tenths))
    }
}

impl fmt::Display for GradeScale {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.0.map(|cutoff| cutoff.to_string()).join(","))
    }
}

impl FromStr for GradeScale {
    type Err = GradeError;

    fn from_str(text: &str) -> Result<Self, GradeError> {
        let cutoffs = text.split(',').map(str::parse).collect::<Result<Vec<Rating>, _>>()?;
        Self::new(cutoffs.try_into().map_err(|_| GradeError::Cutoffs)?)
    }
}

/// A text that is not a grade, or not a scale of grades.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum GradeError {
    /// No grade has this name.
    #[error("unknown grade `{0}`; the grades are easy, medium, hard, diabolical and extreme")]
    Unknown(String),
    /// The cut-offs are not four rising ratings.
    #[error("grade cut-offs must be four rising ratings, such as 1.5,2.5,5.0,9.0")]
    Cutoffs,
    /// A cut-off is not a rating.
    #[error(transparent)]
    Rating(#[from] RatingError),
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_cutoff_belongs_to_the_harder_grade() {
        let scale = GradeScale::default();
        let grades =
            [14, 15, 24, 25, 49, 50, 89, 90].map(|t| scale.grade(Rating::from_tenths(t)) as u8);
        assert_eq!(grades, [0, 1, 1, 2, 2, 3, 3, 4]);
        assert_eq!(scale.ratings(Grade::Hard), Rating::from_tenths(25)..=Rating::from_tenths(49));
    }

    #[test]
    fn cutoffs_must_be_four_and_rise() {
        for text in ["1,2,3", "1,2,2,3", "0,1,2,3", "1,2,3,4,5"] {
            assert_eq!(text.parse::<GradeScale>(), Err(GradeError::Cutoffs));
        }
    }
}
