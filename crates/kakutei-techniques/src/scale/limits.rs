//! The ratings that puzzles can have on a scale.

use crate::{Entry, Rating, Scale, Technique, TechniqueSet, Total};

/// The rating of the hardest puzzles known.
const HARDEST_KNOWN: u32 = 119;

impl Scale {
    /// The ratings that a known puzzle can have when its hardest technique is one of these,
    /// ascending. A scale that sums scores has none.
    pub fn possible_ratings(self, hardest: TechniqueSet) -> Vec<Rating> {
        let hardest = if self.total() == Total::Maximum {
            self.allowed(hardest)
        } else {
            TechniqueSet::EMPTY
        };
        let mut is_possible = [false; HARDEST_KNOWN as usize + 1];
        let entries = self.entries().iter().filter(|entry| hardest.contains(entry.technique));
        for tenths in entries.flat_map(deciding_costs).filter(|&tenths| tenths <= HARDEST_KNOWN) {
            is_possible[tenths as usize] = true;
        }
        let possible = (0..).zip(is_possible).filter(|&(_, is_possible)| is_possible);
        possible.map(|(tenths, _)| Rating::from_tenths(tenths)).collect()
    }
}

/// The costs at which a technique can be a puzzle's hardest.
fn deciding_costs(entry: &Entry) -> Vec<u32> {
    match entry.technique {
        // An easier step always precedes it.
        Technique::DIRECT_CLAIMING => Vec::new(),
        Technique::HIDDEN_SINGLE => {
            entry.tiers.iter().map(|&cost| entry.total.points(cost)).collect()
        }
        _ => entry.costs().collect(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_ratings_of_singles_have_gaps() {
        let ratings =
            Scale::SE.possible_ratings(Scale::SE.parse_techniques("singles,direct").unwrap());
        assert_eq!(
            Vec::from_iter(ratings.iter().map(|rating| rating.tenths())),
            [10, 12, 15, 17, 20, 23, 25]
        );
    }
}
