//! The false candidates that singles leave in a grid: the cost that annealing lowers.
//!
//! Sixteen grids are worked at once, one in each lane of plain arrays that the compiler turns into
//! vectors. The lane count is the same on every backend, and so is every result.

use std::array::from_fn;

use kakutei_core::simd::Backend;
use kakutei_core::{House, Shape};

pub const LANES: usize = 16;

type Lanes = [u16; LANES];
/// The digits possible in each cell of a board up to 16x16, as bits. A filled cell has just its own.
type Cells = [Lanes; 256];

pub struct Singles {
    backend: Backend,
    side: usize,
    /// The cells of each house in turn.
    houses: Vec<u8>,
    cells: Box<Cells>,
}

impl Singles {
    pub fn new<S: Shape>(backend: Backend) -> Self {
        let houses = House::<S>::all().flat_map(House::cells).map(|cell| cell.index() as u8);
        Self {
            backend,
            side: S::SIDE,
            houses: houses.collect(),
            cells: Box::new([[0; LANES]; 256]),
        }
    }

    /// The count for the values of each of up to [`LANES`] grids, or `None` for a contradiction.
    pub fn false_candidates(&mut self, grids: &[&[u8]]) -> [Option<u32>; LANES] {
        let Self { backend, side, houses, cells } = self;
        let (all_digits, count) = (u16::MAX >> (16 - *side), side.pow(2));
        // Lanes left without candidates count as broken, and hold nothing up.
        cells[..count].fill([0; LANES]);
        for (lane, values) in grids.iter().enumerate() {
            for (cell, &value) in cells.iter_mut().zip(*values) {
                cell[lane] = if value == 0 { all_digits } else { 1 << (value - 1) };
            }
        }
        backend.accelerate(
            #[inline(always)]
            || {
                let mut broken = [0; LANES];
                loop {
                    let mut changed = [0; LANES];
                    for house in houses.chunks_exact(*side) {
                        apply_singles(cells, house, all_digits, &mut changed, &mut broken);
                    }
                    if map(changed, broken, |changed, broken| changed & all_if(broken == 0))
                        == [0; LANES]
                    {
                        break;
                    }
                }
                let mut total = [0; LANES];
                for &cell in &cells[..count] {
                    total = map(total, cell, |total, cell| total + cell.count_ones() as u16);
                }
                from_fn(|lane| (broken[lane] == 0).then(|| u32::from(total[lane]) - count as u32))
            },
        )
    }
}

/// Naked and hidden singles within one house.
#[inline(always)]
fn apply_singles(
    cells: &mut Cells,
    house: &[u8],
    all_digits: u16,
    changed: &mut Lanes,
    broken: &mut Lanes,
) {
    let (mut once, mut twice, mut placed) = ([0; LANES], [0; LANES], [0; LANES]);
    let mut faults = *broken;
    for &index in house {
        let cell = cells[usize::from(index)];
        for lane in 0..LANES {
            let marks = cell[lane];
            let digit = marks & all_if(marks & marks.wrapping_sub(1) == 0);
            faults[lane] |= placed[lane] & digit | all_if(marks == 0);
            placed[lane] |= digit;
            twice[lane] |= once[lane] & marks;
            once[lane] |= marks;
        }
    }
    *broken = map(faults, once, |faults, once| faults | once ^ all_digits);

    let mut removed = *changed;
    for &index in house {
        let cell = &mut cells[usize::from(index)];
        let mut after = *cell;
        for lane in 0..LANES {
            let marks = after[lane];
            let open = marks & !(placed[lane] & !all_if(marks & marks.wrapping_sub(1) == 0));
            let hidden = open & !twice[lane];
            after[lane] = hidden | open & all_if(hidden == 0);
            removed[lane] |= after[lane] ^ marks;
        }
        *cell = after;
    }
    *changed = removed;
}

#[inline(always)]
fn all_if(condition: bool) -> u16 {
    u16::from(condition).wrapping_neg()
}

#[inline(always)]
fn map(mut left: Lanes, right: Lanes, operation: impl Fn(u16, u16) -> u16) -> Lanes {
    for lane in 0..LANES {
        left[lane] = operation(left[lane], right[lane]);
    }
    left
}
