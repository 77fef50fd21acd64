//! Random equivalent copies of a puzzle, and arrangements whose clue cells have a symmetry.

use kakutei_core::{Cell, GaveUp, Grid, Puzzle, Random, Shape, Transform, with_shape};

use super::grid;
use crate::Symmetry;

/// About a second of search, which only a 16x16 pattern can need.
const MOST_TRIES: u64 = 4_000_000;

/// Puts grids of one size through the same random isomorphism. It gives the clue cells of the first
/// the symmetry, unless none can.
pub fn morph(
    grids: &[&Puzzle],
    symmetry: Symmetry,
    random: &mut Random,
) -> Result<Option<Vec<Puzzle>>, GaveUp> {
    with_shape!(grids[0].size(), S => {
        let transform = Transform::<S>::random(random);
        let copies = Vec::from_iter(grids.iter().map(|&original| transform.apply(&grid(original))));
        let found = Arrangement::with(&copies[0], symmetry)?;
        Ok(found.map(|found| copies.iter().map(|copy| found.apply(copy).into()).collect()))
    })
}

/// A choice of a grid's rows and columns for each place, made a line at a time.
struct Arrangement<S: Shape> {
    is_transposed: bool,
    /// By axis and place: the line that stands there.
    lines: [[Option<usize>; 16]; 2],
    /// By axis and line: a bit for each crossing line that it shares a clue with.
    clues: [[u16; 16]; 2],
    symmetry: Symmetry,
    tries: u64,
    shape: std::marker::PhantomData<S>,
}

impl<S: Shape> Arrangement<S> {
    fn with(grid: &Grid<S>, symmetry: Symmetry) -> Result<Option<Self>, GaveUp> {
        for is_transposed in
            [false, true].into_iter().take(if S::BOX_HEIGHT == S::BOX_WIDTH { 2 } else { 1 })
        {
            let mut clues = [[0; 16]; 2];
            for (cell, _) in grid.clues() {
                clues[usize::from(is_transposed)][cell.row()] |= 1 << cell.column();
                clues[usize::from(!is_transposed)][cell.column()] |= 1 << cell.row();
            }
            let mut found = Self {
                is_transposed,
                lines: [[None; 16]; 2],
                clues,
                symmetry,
                tries: 0,
                shape: Default::default(),
            };
            if symmetry == Symmetry::None || found.extend(0)? {
                return Ok(Some(found));
            }
        }
        Ok(None)
    }

    /// Places go from the outside in, both axes in turn, so that cells meet their images early.
    fn extend(&mut self, step: usize) -> Result<bool, GaveUp> {
        if step == 2 * S::SIDE {
            return Ok(true);
        }
        let (ring, is_centre) = (step / 4, step / 4 * 2 + 1 == S::SIDE);
        let (axis, place) = match is_centre {
            true => (step % 2, ring),
            false => (step / 2 % 2, if step.is_multiple_of(2) { ring } else { S::SIDE - 1 - ring }),
        };
        for line in
            (0..S::SIDE).filter(|&line| self.can_take(axis, place, line)).collect::<Vec<_>>()
        {
            self.tries += 1;
            if self.tries > MOST_TRIES {
                return Err(GaveUp::OutOfBudget);
            }
            self.lines[axis][place] = Some(line);
            if self.keeps_symmetry(axis, place, line) && self.extend(step + 1)? {
                return Ok(true);
            }
        }
        self.lines[axis][place] = None;
        Ok(false)
    }

    /// Lines of one band or stack stay together.
    fn can_take(&self, axis: usize, place: usize, line: usize) -> bool {
        let group = [S::BOX_HEIGHT, S::BOX_WIDTH][axis];
        let mut placed =
            self.lines[axis].iter().enumerate().filter_map(|(at, other)| Some((at, (*other)?)));
        placed.all(|(at, other)| {
            other != line && (at / group == place / group) == (other / group == line / group)
        })
    }

    fn keeps_symmetry(&self, axis: usize, place: usize, line: usize) -> bool {
        let is_clue = |cell: Cell<S>| {
            Some(self.clues[0][self.lines[0][cell.row()]?] >> self.lines[1][cell.column()]? & 1)
        };
        let cells = (0..S::SIDE)
            .map(|other| if axis == 0 { Cell::at(place, other) } else { Cell::at(other, place) });
        self.symmetry.motions().iter().all(|motion| {
            let (its_axis, its_place) = motion.line::<S>(axis, place);
            let counterpart =
                self.lines[its_axis][its_place].map(|other| self.clues[its_axis][other]);
            counterpart
                .is_none_or(|clues| clues.count_ones() == self.clues[axis][line].count_ones())
                && cells.clone().all(|cell| {
                    is_clue(cell)
                        .zip(is_clue(motion.image(cell)))
                        .is_none_or(|(one, other)| one == other)
                })
        })
    }

    fn apply(&self, grid: &Grid<S>) -> Grid<S> {
        let mut arranged = Grid::empty();
        for cell in Cell::all() {
            let [row, column] = [(0, cell.row()), (1, cell.column())]
                .map(|(axis, place)| self.lines[axis][place].unwrap_or(place));
            arranged.set(
                cell,
                grid.get(if self.is_transposed {
                    Cell::at(column, row)
                } else {
                    Cell::at(row, column)
                }),
            );
        }
        arranged
    }
}
