//! Between grids and positions, a vector of them at a time.
//!
//! Grids pass through *quads*: their values four to a word, each grid in its own lane.

use super::position::{BOXES, JOB, Position, WORDS, cell_index, interleave, thirds};
use super::worklist::Worklist;
use crate::simd::{Kernel, MAX_LANES, Portable, Vector};
use crate::{Grid, Solutions};

/// The last quad holds only the last cell.
const QUADS: usize = 21;

/// Pushes the clues of each grid, as consecutive jobs. The first sweep clears their peers.
pub struct Encode<'a> {
    pub grids: &'a [Grid],
    pub first_job: usize,
    pub worklist: &'a mut Worklist,
}

impl Kernel for Encode<'_> {
    type Output = ();

    #[inline(always)]
    fn run<V: Vector>(self) {
        let mut quads = [[0; MAX_LANES]; QUADS];
        for (grids, job) in self.grids.chunks(V::LANES).zip((self.first_job..).step_by(V::LANES)) {
            for (lane, grid) in (0..V::LANES).zip(grids) {
                for (quad, &values) in quads.iter_mut().zip(grid.0.as_chunks().0) {
                    quad[lane] = u32::from_le_bytes(values);
                }
                quads[QUADS - 1][lane] = grid.0[80].into();
            }
            let mut positions = encode(&quads);
            positions.0[JOB] = V::splat(job as u32) + V::lane_numbers();
            self.worklist.push_lanes(&positions, (1 << grids.len()) - 1);
        }
    }
}

#[inline(always)]
fn encode<V: Vector>(quads: &[[u32; MAX_LANES]; QUADS]) -> Position<V> {
    let mut position = Position([V::splat(0); WORDS]);
    three!(|row| {
        let blanks = three!(|column| {
            let groups = swap_stacks_and_groups(three!(|stack| {
                V::any(three!(|band| {
                    let cell = cell_index(band, row, stack, column);
                    let value = V::load(&quads[cell / 4]) >> byte_shift(cell) & V::splat(0xF);
                    V::splat(0o777).if_zero(value, value.exp2() >> 1) << (9 * band as u32)
                }))
            }));
            three!(|group| *position.candidates(group, row, column) = groups[group]);
            // Only a blank has candidates in two groups, and it has all of them.
            groups[0] & groups[1]
        });
        *position.open(row) = interleave(blanks);
    });
    position
}

/// Turns a word for each stack, with nine digits for each band, into a word for each group.
#[inline(always)]
fn swap_stacks_and_groups<V: Vector>([a, b, c]: [V; 3]) -> [V; 3] {
    let [left, middle, right] = three!(|stack| V::splat(0o007_007_007 << (3 * stack)));
    [
        right.select(c << 6, middle.select(b << 3, a)),
        right.select(c << 3, left.select(a >> 3, b)),
        right.select(c, left.select(a >> 6, b >> 3)),
    ]
}

/// Pops a vector of solved positions into the answers that are still [`Solutions::Unique`].
pub struct Decode<'a> {
    pub worklist: &'a mut Worklist,
    pub answers: &'a mut [Solutions],
}

impl Kernel for Decode<'_> {
    type Output = ();

    #[inline(always)]
    fn run<V: Vector>(self) {
        let mut positions = Position([V::splat(0); WORDS]);
        let lanes = self.worklist.pop_lanes(&mut positions, V::ALL_LANES);
        let (quads, jobs) = (decode(&mut positions), positions.job());
        for lane in (0..V::LANES).filter(|lane| lanes >> lane & 1 == 1) {
            if let Solutions::Unique(grid) = &mut self.answers[jobs.values()[lane] as usize] {
                extract(&quads, lane, grid);
            }
        }
    }
}

/// The grid of one solved position.
#[inline(always)]
pub fn decode_one(position: &Position) -> Grid {
    let mut grid = Grid::empty();
    extract(&decode(&mut Position(position.0.map(Portable::splat))), 0, &mut grid);
    grid
}

#[inline(always)]
fn extract<V: Vector>(quads: &[V; QUADS], lane: usize, grid: &mut Grid) {
    for (values, quad) in grid.0.as_chunks_mut().0.iter_mut().zip(quads) {
        *values = quad.values()[lane].to_le_bytes();
    }
    grid.0[80] = quads[QUADS - 1].values()[lane] as u8;
}

#[inline(always)]
fn decode<V: Vector>(position: &mut Position<V>) -> [V; QUADS] {
    let (ones, mut quads) = (V::splat(BOXES), [V::splat(0); QUADS]);
    three!(|row| three!(|column| {
        let groups = three!(|group| *position.candidates(group, row, column));
        let group = (V::any(thirds(groups[1])) & ones) | (V::any(thirds(groups[2])) & ones) << 1;
        let (offset, start) =
            ((V::any(groups) >> 1 & V::splat(3 * BOXES)) + ones, (group << 1) + group);
        // A value takes four bits, so the even and the odd boxes need a word each.
        let even = V::splat(0o707_070_707);
        let values = [(offset & even) + (start & even), (offset & !even) + (start & !even)];
        three!(|band| three!(|stack| {
            let (boxed, cell) = (3 * band + stack, cell_index(band, row, stack, column));
            let value = values[boxed % 2] >> (3 * boxed as u32) & V::splat(0xF);
            quads[cell / 4] = quads[cell / 4] | value << byte_shift(cell);
        }));
    }));
    quads
}

#[inline(always)]
const fn byte_shift(cell: usize) -> u32 {
    8 * (cell as u32 % 4)
}
