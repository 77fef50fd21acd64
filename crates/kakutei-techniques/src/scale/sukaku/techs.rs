//! The `--techs` option of Sukaku Explainer's serate.

use super::{revised, standard};
use crate::TechniqueSet;
use crate::scale::finder::Finder;
use crate::scale::table::Row;

const DEFAULT: &str = "1111111111010111011111111011100111100111111111";

/// For each place, its rule's number in the standard table; 0 is a rule that the scale lacks. The
/// last place stands for all the nested levels.
const RULES: [usize; DEFAULT.len()] = [
    1, 2, 3, 4, 0, 0, 0, 0, 5, 6, 0, 7, 0, 8, 9, 10, 0, 11, 12, 13, 14, 15, 21, 16, 17, 0, 18, 19,
    20, 0, 0, 24, 22, 23, 25, 0, 0, 26, 27, 28, 29, 30, 31, 32, 33, 34,
];

/// A value that `--techs` does not take.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum TechsError {
    /// It is not 46 zeros and ones.
    #[error("--techs takes exactly 46 characters, each 0 or 1; the default is {DEFAULT}")]
    Malformed,
    /// The place, from 1, switches on a rule that is not offered.
    #[error(
        "place {0} of --techs is not supported: it is a rule for variants, or for five or six strong links"
    )]
    Unsupported(usize),
}

impl TechniqueSet {
    /// The techniques that Sukaku Explainer's `--techs` switches on, for any of its scales.
    ///
    /// ```
    /// use kakutei_techniques::{Scale, TechniqueSet};
    ///
    /// let singles = TechniqueSet::from_sukaku_techs(&format!("{:0<46}", "1001"))?;
    /// assert_eq!(Scale::SUKAKU.format_techniques(singles), "Hidden Single, Naked Single");
    /// # Ok::<(), kakutei_techniques::TechsError>(())
    /// ```
    pub fn from_sukaku_techs(techs: &str) -> Result<Self, TechsError> {
        if techs.len() != DEFAULT.len() || !techs.bytes().all(|flag| matches!(flag, b'0' | b'1')) {
            return Err(TechsError::Malformed);
        }
        let (standard, revised) = (standard(), revised());
        let mut rows: Vec<&Row> = Vec::new();
        for (place, _) in techs.match_indices('1') {
            match RULES[place] {
                0 if DEFAULT.as_bytes()[place] == b'0' => {
                    return Err(TechsError::Unsupported(place + 1));
                }
                // These are on by default, and do nothing in a classic puzzle.
                0 => {}
                13 => {
                    let is_turbot = |row: &&Row| matches!(row.finder, Finder::StrongLinks(rule) if rule.is_turbot());
                    rows.extend(revised.iter().filter(is_turbot).chain([&standard[12]]));
                }
                34 => rows.extend(&standard[33..]),
                rule => rows.push(&standard[rule - 1]),
            }
        }
        Ok(rows.iter().flat_map(|row| &row.entries).map(|entry| entry.technique).collect())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Scale;

    #[test]
    fn the_default_allows_everything() {
        let set = TechniqueSet::from_sukaku_techs(DEFAULT).unwrap();
        for scale in [Scale::SUKAKU, Scale::SUKAKU_REVISED, Scale::EXCHANGE] {
            assert_eq!(scale.format_techniques(set), "all");
        }
    }

    #[test]
    fn a_place_is_one_rule() {
        let only = |place: usize| {
            let set =
                TechniqueSet::from_sukaku_techs(&format!("{:0<46}", format!("{:0>place$}", 1)));
            set.map(|set| Scale::SUKAKU.format_techniques(set))
        };
        assert_eq!(only(23).unwrap(), "WXYZ-Wing");
        assert_eq!(only(41).unwrap(), "Aligned Triplet Exclusion");
        assert_eq!(only(36), Err(TechsError::Unsupported(36)));
        assert_eq!(only(47), Err(TechsError::Malformed));
    }
}
