//! How far singles get in a position: the slope that settling descends.
//!
//! Sixteen positions are worked at once, one in each lane of plain arrays that the compiler turns
//! into vectors. The lane count is the same on every backend, and so is every result.

use std::array::from_fn;

use kakutei_core::simd::Backend;
use kakutei_core::{Array, Cell, DigitSet, Grid, House, Shape};

pub const LANES: usize = 16;

type Lanes = [u16; LANES];

pub struct Probe<S: Shape> {
    backend: Backend,
    /// The digits possible in each cell, as bits. A filled cell has just its own.
    cells: Box<S::PerCell<Lanes>>,
}

impl<S: Shape> Probe<S> {
    pub fn new(backend: Backend) -> Self {
        Self { backend, cells: Box::new(Array::filled([0; LANES])) }
    }

    /// For each of up to [`LANES`] grids, the number of false candidates that singles leave, or
    /// `None` for a contradiction.
    pub fn spare_candidates(&mut self, grids: &[Grid<S>]) -> [Option<u32>; LANES] {
        // Lanes left without candidates count as broken, and hold nothing up.
        self.cells.as_mut().as_mut().fill([0; LANES]);
        for (lane, grid) in grids.iter().enumerate() {
            for cell in Cell::all() {
                let marks = grid.get(cell).map_or(DigitSet::full::<S>(), DigitSet::from);
                self.cells[cell.index()][lane] = marks.bits();
            }
        }
        self.run()
    }

    fn run(&mut self) -> [Option<u32>; LANES] {
        let cells = &mut *self.cells;
        self.backend.accelerate(
            #[inline(always)]
            || {
                let mut broken = [0; LANES];
                loop {
                    let mut changed = [0; LANES];
                    for house in House::<S>::all() {
                        apply_singles(cells, house, &mut changed, &mut broken);
                    }
                    if map(changed, broken, |changed, broken| changed & all_if(broken == 0))
                        == [0; LANES]
                    {
                        break;
                    }
                }
                let mut total = [0; LANES];
                for &cell in cells.as_ref() {
                    total = map(total, cell, |total, cell| total + cell.count_ones() as u16);
                }
                from_fn(|lane| {
                    (broken[lane] == 0).then(|| u32::from(total[lane]) - S::CELLS as u32)
                })
            },
        )
    }
}

/// Naked and hidden singles within one house.
#[inline(always)]
fn apply_singles<S: Shape>(
    cells: &mut S::PerCell<Lanes>,
    house: House<S>,
    changed: &mut Lanes,
    broken: &mut Lanes,
) {
    let (mut once, mut twice, mut placed) = ([0; LANES], [0; LANES], [0; LANES]);
    let mut faults = *broken;
    for position in 0..S::SIDE {
        let cell = cells[house.cell(position).index()];
        for lane in 0..LANES {
            let marks = cell[lane];
            let digit = marks & all_if(marks & marks.wrapping_sub(1) == 0);
            faults[lane] |= placed[lane] & digit | all_if(marks == 0);
            placed[lane] |= digit;
            twice[lane] |= once[lane] & marks;
            once[lane] |= marks;
        }
    }
    *broken = map(faults, once, |faults, once| faults | once ^ DigitSet::full::<S>().bits());

    let mut removed = *changed;
    for position in 0..S::SIDE {
        let cell = &mut cells[house.cell(position).index()];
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
