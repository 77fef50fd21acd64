//! The queues of naked and hidden singles. Their order decides how many singles count as hidden,
//! and so the score.

use arrayvec::ArrayVec;
use kakutei_core::{Cell, CellSet, Digit, DigitSet, Grid, House, Nine, Shape};

use super::houses::houses_of;
use crate::Candidate;
use crate::bits::lone;
use crate::index::CandidateIndex;
use crate::sort::Sort;

/// Singles, first in, first out. Only the first entry for a cell can ever be played, so no later
/// one is kept.
#[derive(Default)]
pub(super) struct Queue {
    entries: ArrayVec<Candidate, { Nine::CELLS }>,
    head: usize,
    queued: CellSet,
}

impl Queue {
    #[inline(always)]
    pub fn push(&mut self, single: Candidate) {
        if !self.queued.contains(single.cell) {
            self.queued.insert(single.cell);
            self.entries.push(single);
        }
    }

    #[inline(always)]
    pub fn iter(&self) -> impl Iterator<Item = Candidate> {
        self.entries[self.head..].iter().copied()
    }

    /// Drops the entries at the head whose cells are filled.
    #[inline(always)]
    pub fn drop_filled(&mut self, unfilled: CellSet) {
        while self.entries.get(self.head).is_some_and(|single| !unfilled.contains(single.cell)) {
            self.head += 1;
        }
    }
}

/// The naked and hidden queues at the start of a puzzle.
///
/// HoDoKu fills them by placing the clues on an empty board in reading order. The same order
/// follows, for much less work, from the moment at which each single lost its last rival.
pub(super) fn load(clues: &Grid, index: &CandidateIndex<Nine>) -> (Queue, Queue) {
    let loading = Loading::new(clues);
    let mut singles = Singles::new();

    let [any, several, ..] = index.cells_by_count();
    for cell in any - several {
        let own = index.digits(cell);
        let rivals = (DigitSet::full::<Nine>() - own).map(|digit| loading.removal(cell, digit));
        let moment = rivals.max().unwrap_or_default();
        singles.extend(own.map(|digit| (moment, Candidate { cell, digit })));
    }
    let naked = in_order(&mut singles);

    for house in House::all() {
        for digit in Digit::all::<Nine>().filter(|&digit| lone(index.spots(house, digit))) {
            let cell = house.cell(index.spots(house, digit).trailing_zeros() as usize);
            let rivals = (house.cells() - cell.into()).map(|rival| loading.removal(rival, digit));
            let turn = houses_of(cell).iter().take_while(|&&other| other != house).count();
            let moment = rivals.max().unwrap_or_default() + turn as Moment;
            singles.push((moment, Candidate { cell, digit }));
        }
    }
    (naked, in_order(&mut singles))
}

/// A point in the loading of a puzzle. Removals are at least three apart, which leaves room to
/// order the houses of each.
type Moment = u32;

type Singles = ArrayVec<(Moment, Candidate), { 3 * Nine::CELLS }>;

fn in_order(singles: &mut Singles) -> Queue {
    singles.lean_sort_unstable_by_key(|&(moment, _)| moment);
    let mut queue = Queue::default();
    singles.drain(..).for_each(|(_, single)| queue.push(single));
    queue
}

struct Loading {
    by_digit: [CellSet; 9],
    clues: CellSet,
}

impl Loading {
    fn new(grid: &Grid) -> Self {
        let mut by_digit = [CellSet::empty(); 9];
        grid.clues().for_each(|(cell, digit)| by_digit[digit.index()].insert(cell));
        Self { by_digit, clues: by_digit.iter().fold(CellSet::empty(), |all, &some| all | some) }
    }

    /// When a candidate goes. A clue first takes its digit from its peers, then the other digits
    /// from its own cell. What pencil marks rule out goes last, in candidate order.
    #[inline(always)]
    fn removal(&self, cell: Cell, digit: Digit) -> Moment {
        let at = |clue: usize, turn: usize| (clue << 12 | turn << 2) as Moment;
        let own = match self.clues.contains(cell) {
            true => at(cell.index(), Nine::CELLS + digit.index()),
            false => at(Nine::CELLS, cell.index() * Nine::SIDE + digit.index()),
        };
        let first_seen = (self.by_digit[digit.index()] & cell.peers()).first();
        first_seen.map_or(own, |clue| own.min(at(clue.index(), cell.index())))
    }
}
