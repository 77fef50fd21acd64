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
        let entries =
            Vec::from_iter(self.entries().iter().filter(|entry| hardest.contains(entry.technique)));
        let possible = (0..=HARDEST_KNOWN)
            .filter(|&tenths| entries.iter().any(|entry| can_decide(entry, tenths)));
        possible.map(|tenths| Rating::from_tenths(tenths as u8)).collect()
    }
}

fn can_decide(entry: &Entry, tenths: u32) -> bool {
    match entry.technique {
        // An easier step always precedes it.
        Technique::DIRECT_CLAIMING => false,
        Technique::HIDDEN_SINGLE => {
            entry.tiers.iter().any(|&cost| entry.total.points(cost) == tenths)
        }
        _ => entry.costs().contains(&tenths),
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
