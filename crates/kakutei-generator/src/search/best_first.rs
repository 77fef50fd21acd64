//! Digging a trial's draws only as far as it takes to know the best of them.
//!
//! This suits a cost that never falls as clues go: a half-dug grid then bounds the cost of its
//! puzzle. Most draws are seen to be beaten before their last third, where digging is dearest.

use kakutei_core::{CellSet, Dig, Shape};

/// The percentage of its groups that each dig tries at the start, and that a leader tries next.
const FIRST_STRETCH: usize = 73;
const LATER_STRETCH: usize = 9;
/// The digs of a trial that go on at once. One would waste the least, but leave more lanes idle.
const LEADERS: usize = 2;

/// Finishes the first dig of least cost among each `count`, and gives the index of each such dig.
///
/// `dig` gives the clues that some digs leave. `cost` judges a dig's current clues.
pub fn finish_cheapest<S: Shape>(
    digs: &mut [Dig<S>],
    count: usize,
    mut dig: impl FnMut(&[Dig<S>]) -> Vec<CellSet<S>>,
    cost: impl Fn(&Dig<S>) -> u32,
) -> Vec<usize> {
    let groups = digs[0].groups.len();
    let mut stretch = groups * FIRST_STRETCH / 100;
    // For each trial, its digs as their least cost and index, ascending.
    let mut ranking = Vec::from_iter((0..digs.len()).map(|index| (0, index)));
    // Places in the ranking.
    let mut chosen = Vec::from_iter(0..digs.len());
    while !chosen.is_empty() {
        let parts = Vec::from_iter(chosen.iter().map(|&rank| {
            let whole = &mut digs[ranking[rank].1];
            let (now, later) = whole.groups.split_at(stretch.min(whole.groups.len()));
            whole.groups = later;
            Dig { groups: now, ..*whole }
        }));
        for (&rank, clues) in chosen.iter().zip(dig(&parts)) {
            let (bound, index) = &mut ranking[rank];
            if std::mem::replace(&mut digs[*index].clues, clues) != clues {
                *bound = cost(&digs[*index]);
            }
        }

        chosen.clear();
        for (trial, ranking) in ranking.chunks_mut(count).enumerate() {
            ranking.sort_unstable();
            let leaders = ranking.iter().take_while(|&&(_, index)| !digs[index].groups.is_empty());
            chosen.extend((trial * count..).take(leaders.count().min(LEADERS)));
        }
        stretch = (groups * LATER_STRETCH).div_ceil(100);
    }
    ranking.iter().step_by(count).map(|&(_, index)| index).collect()
}
