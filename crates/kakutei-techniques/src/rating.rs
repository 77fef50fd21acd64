//! A number on SE's scale.

use std::fmt;
use std::str::FromStr;

/// A difficulty on SE's scale, held in exact tenths and written with one decimal.
///
/// ```
/// use kakutei_techniques::Rating;
///
/// assert_eq!("7.2".parse(), Ok(Rating::from_tenths(72)));
/// assert_eq!(Rating::from_tenths(110).to_string(), "11.0");
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Rating(u8);

impl Rating {
    /// The rating of this many tenths.
    pub const fn from_tenths(tenths: u8) -> Self {
        Self(tenths)
    }

    /// The rating in tenths.
    pub const fn tenths(self) -> u8 {
        self.0
    }

    /// The rating as a number.
    pub fn to_f64(self) -> f64 {
        f64::from(self.0) / 10.0
    }
}

impl fmt::Display for Rating {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (units, tenths) = (self.0 / 10, self.0 % 10);
        match f.width() {
            None => write!(f, "{units}.{tenths}"),
            Some(_) => f.pad(&format!("{units}.{tenths}")),
        }
    }
}

impl FromStr for Rating {
    type Err = RatingError;

    fn from_str(text: &str) -> Result<Self, RatingError> {
        let tenths = text.trim().parse::<f64>().map_or(f64::NAN, |value| value * 10.0);
        let is_valid = (0.0..=255.0).contains(&tenths) && (tenths - tenths.round()).abs() < 1e-6;
        is_valid.then(|| Self(tenths.round() as u8)).ok_or_else(|| RatingError(text.to_owned()))
    }
}

/// A text that is not a rating.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("`{0}` is not a rating: write a number from 0 to 25.5 with one decimal, such as 7.2")]
pub struct RatingError(String);

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_whole_tenths_are_ratings() {
        assert_eq!("9".parse(), Ok(Rating(90)));
        assert_eq!("7.20".parse(), Ok(Rating(72)));
        for text in ["", "7.25", "-1", "nan", "inf", "26", "hard"] {
            assert!(text.parse::<Rating>().is_err(), "{text}");
        }
    }
}
