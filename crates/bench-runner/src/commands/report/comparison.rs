//! How the puzzles' ratings on two scales relate.

use std::collections::BTreeMap;

use kakutei::Puzzle;
use kakutei::internal::Difficulty;

use super::axis::slot_of;

/// The puzzles by their places on the two scales' axes. Its size is bounded by those axes.
#[derive(Default)]
pub struct Comparison(pub BTreeMap<[i32; 2], Bin>);

/// Puzzles that the two scales rate alike, and the first of them.
pub struct Bin {
    pub count: u64,
    pub puzzle: Puzzle,
    pub difficulties: [Difficulty; 2],
    pub techniques: [&'static str; 2],
}

impl Comparison {
    pub fn add(
        &mut self,
        puzzle: &Puzzle,
        difficulties: [Difficulty; 2],
        techniques: [&'static str; 2],
    ) {
        let first = || Bin { count: 0, puzzle: puzzle.clone(), difficulties, techniques };
        self.0.entry(difficulties.map(slot_of)).or_insert_with(first).count += 1;
    }

    pub fn absorb(&mut self, later: Self) {
        for (slots, more) in later.0 {
            self.0.entry(slots).and_modify(|bin| bin.count += more.count).or_insert(more);
        }
    }

    pub fn count(&self) -> u64 {
        self.0.values().map(|bin| bin.count).sum()
    }

    /// The puzzles with the same number on both scales, if both give ratings.
    pub fn equal(&self) -> Option<u64> {
        let is_equal = |bin: &&Bin| bin.difficulties[0] == bin.difficulties[1];
        self.has_like_units().then(|| self.0.values().filter(is_equal).map(|bin| bin.count).sum())
    }

    fn has_like_units(&self) -> bool {
        self.0
            .values()
            .all(|bin| matches!(bin.difficulties, [Difficulty::Rating(_), Difficulty::Rating(_)]))
    }

    /// For each scale and slot, the mean rank of its puzzles, from 0 to 1.
    fn ranks(&self) -> [BTreeMap<i32, f64>; 2] {
        [0, 1].map(|scale| {
            let mut counts = BTreeMap::<_, u64>::new();
            self.0
                .iter()
                .for_each(|(slots, bin)| *counts.entry(slots[scale]).or_default() += bin.count);
            let (all, mut below) = (self.count() as f64, 0.0);
            let rank = |(slot, count): (i32, u64)| {
                below += count as f64;
                (slot, (below - count as f64 / 2.0) / all)
            };
            counts.into_iter().map(rank).collect()
        })
    }

    /// The bins on which the scales disagree most: in their ratings, or else in the puzzles' ranks.
    pub fn disagreements(&self, most: usize) -> Vec<&Bin> {
        let (ranks, has_like_units) = (self.ranks(), self.has_like_units());
        let gap = |&[first, second]: &[i32; 2]| match has_like_units {
            true => f64::from(first - second).abs(),
            false => (ranks[0][&first] - ranks[1][&second]).abs(),
        };
        let mut bins = Vec::from_iter(self.0.iter().map(|(slots, bin)| (gap(slots), bin)));
        bins.sort_by(|one, other| other.0.total_cmp(&one.0));
        bins.into_iter().filter(|&(gap, _)| gap > 0.0).take(most).map(|(_, bin)| bin).collect()
    }
}

#[cfg(test)]
mod tests {
    use kakutei::Rating;

    use super::*;

    fn worst(pairs: &[[Difficulty; 2]]) -> Vec<[Difficulty; 2]> {
        let (mut comparison, puzzle) = (Comparison::default(), "1...............".parse().unwrap());
        pairs.iter().for_each(|&pair| comparison.add(&puzzle, pair, ["", ""]));
        comparison.disagreements(2).iter().map(|bin| bin.difficulties).collect()
    }

    #[test]
    fn ratings_disagree_by_their_difference_and_scores_by_rank() {
        let er = |tenths| Difficulty::Rating(Rating::from_tenths(tenths));
        let pairs = [[er(12), er(12)], [er(66), er(40)], [er(71), er(55)], [er(72), er(71)]];
        assert_eq!(worst(&pairs), pairs[1..3]);
        assert!(worst(&pairs[..1]).is_empty());

        let pairs = [(12, 9000), (20, 200), (30, 400), (90, 800)]
            .map(|(tenths, score)| [er(tenths), Difficulty::Score(score)]);
        assert_eq!(worst(&pairs)[0], pairs[0]);
    }
}
