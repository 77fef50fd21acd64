//! How far singles get in a position: the gradient that the searches climb.
//!
//! Sixteen positions are worked at once, one in each lane of plain arrays that the compiler turns
//! into vectors. The lane count is the same on every backend, and so is every result.

use std::array::from_fn;

use kakutei_core::simd::Backend;
use kakutei_core::{Array, Cell, DigitSet, Grid, House, Shape};

pub const LANES: usize = 16;

type Lanes = [u16; LANES];

/// The digits possible in each cell, as bits. A filled cell has just its own.
pub type Marks<S> = <S as Shape>::PerCell<u16>;

/// The marks of a grid before any deduction.
pub fn marks<S: Shape>(grid: &Grid<S>) -> Marks<S> {
    Array::from_fn(|index| {
        grid.get(Cell::from_index(index)).map_or(DigitSet::full::<S>(), DigitSet::from).bits()
    })
}

pub struct Probe<S: Shape> {
    backend: Backend,
    cells: Box<S::PerCell<Lanes>>,
}

impl<S: Shape> Probe<S> {
    pub fn new(backend: Backend) -> Self {
        Self { backend, cells: Box::new(Array::filled([0; LANES])) }
    }

    /// Puts the same position in every lane.
    pub fn load(&mut self, marks: &Marks<S>) {
        for (lanes, &marks) in self.cells.as_mut().as_mut().iter_mut().zip(marks.as_ref()) {
            *lanes = [marks; LANES];
        }
    }

    /// Replaces the marks of one cell in one lane.
    pub fn set(&mut self, lane: usize, cell: Cell<S>, marks: u16) {
        self.cells[cell.index()][lane] = marks;
    }

    /// The position in a lane.
    pub fn position(&self, lane: usize) -> Marks<S> {
        Array::from_fn(|index| self.cells[index][lane])
    }

    /// Applies singles until none is left. Gives for each lane the number of candidates still to be
    /// eliminated, or `None` for a contradiction.
    pub fn run(&mut self) -> [Option<u32>; LANES] {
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

    /// The position after singles with its count of spare candidates, unless it is contradictory.
    pub fn reduce(&mut self, marks: &Marks<S>) -> Option<(Marks<S>, u32)> {
        self.load(marks);
        let spare = self.run()[0]?;
        Some((self.position(0), spare))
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
