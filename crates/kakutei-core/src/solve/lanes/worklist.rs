//! The positions that wait for a lane.

use super::position::{JOB, Position, WORDS};
use crate::simd::{LaneSet, MAX_LANES, Vector};

/// Enough for sixteen lanes to guess their way through an empty grid.
const CAPACITY: usize = 2048;

/// A stack shared by all lanes, stored word by word so that any number of lanes push or pop at once.
pub struct Worklist {
    /// A whole vector is read or written at the top, hence the margin. It also keeps the rows out
    /// of each other's cache sets.
    rows: Box<[[u32; CAPACITY + MAX_LANES]; WORDS]>,
    len: usize,
}

impl Worklist {
    pub fn new() -> Self {
        let rows = vec![[0; CAPACITY + MAX_LANES]; WORDS];
        Self { rows: rows.try_into().expect("a row for each word"), len: 0 }
    }

    #[inline(always)]
    pub fn len(&self) -> usize {
        self.len
    }

    /// Whether some lanes might find no room.
    #[inline(always)]
    pub fn is_nearly_full(&self) -> bool {
        self.len > CAPACITY - 2 * MAX_LANES
    }

    /// The job of each position.
    #[inline(always)]
    pub fn jobs(&self) -> &[u32] {
        &self.rows[JOB][..self.len]
    }

    #[inline(always)]
    pub fn push(&mut self, position: &Position) {
        let top = self.len;
        for word in 0..WORDS {
            self.rows[word][top] = position.0[word];
        }
        self.len += 1;
    }

    #[inline(always)]
    pub fn push_lanes<V: Vector>(&mut self, positions: &Position<V>, lanes: LaneSet) {
        let top = self.len.min(CAPACITY);
        for word in 0..WORDS {
            let packed = positions.0[word].compress(lanes);
            self.rows[word][top..top + V::LANES].copy_from_slice(packed.values());
        }
        self.len += lanes.count_ones() as usize;
    }

    /// Pushes the first `count` lanes.
    #[inline(always)]
    pub fn push_front_lanes<V: Vector>(&mut self, positions: &Position<V>, count: usize) {
        let top = self.len.min(CAPACITY);
        for word in 0..WORDS {
            self.rows[word][top..top + V::LANES].copy_from_slice(positions.0[word].values());
        }
        self.len += count;
    }

    /// Pops as many positions as fit into the first lanes of a vector, and counts them.
    #[inline(always)]
    pub fn pop_front_lanes<V: Vector>(&mut self) -> (Position<V>, usize) {
        let count = self.len.min(V::LANES);
        self.len -= count;
        let (top, mut positions) = (self.len.min(CAPACITY), Position([V::splat(0); WORDS]));
        for word in 0..WORDS {
            positions.0[word] = V::load(&self.rows[word][top..]);
        }
        (positions, count)
    }

    /// Fills as many of the lanes as it can, and returns those.
    #[inline(always)]
    pub fn pop_lanes<V: Vector>(
        &mut self,
        positions: &mut Position<V>,
        mut lanes: LaneSet,
    ) -> LaneSet {
        for _ in self.len..lanes.count_ones() as usize {
            lanes &= lanes - 1;
        }
        if lanes != 0 {
            self.len -= lanes.count_ones() as usize;
            let top = self.len.min(CAPACITY);
            for word in 0..WORDS {
                let packed = V::load(&self.rows[word][top..]);
                positions.0[word] = positions.0[word].expand(lanes, packed);
            }
        }
        lanes
    }

    /// Drops every position of a job.
    #[inline(always)]
    pub fn discard(&mut self, job: u32) {
        for index in (0..self.len).rev() {
            if self.rows[JOB][index] == job {
                self.len -= 1;
                if index < self.len {
                    self.rows.iter_mut().for_each(|row| row[index] = row[self.len]);
                }
            }
        }
    }
}
