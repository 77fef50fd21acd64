//! Which cells lie in which houses, tabulated at compile time.

use crate::{Array, Size};

/// The tables of one shape. Being unnameable outside the crate, it also seals `Shape`.
pub trait Geometry {
    /// The storage of a cell set.
    type Words: Array<u64>;
    const ALL_CELLS: Self::Words;
    const HOUSE_SETS: &[Self::Words];
    const PEER_SETS: &[Self::Words];
    /// The cells of a house, by position.
    type Members: Array<u8>;
    const HOUSE_CELLS: &[Self::Members];
    const PLACES: &[Place];
}

/// Where a cell lies: its box, row and column as house indices, and its position in each.
#[derive(Clone, Copy)]
pub struct Place {
    pub houses: [u8; 3],
    pub positions: [u8; 3],
}

const fn place(size: Size, cell: usize) -> Place {
    let (side, height, width) = (size.side(), size.box_height(), size.box_width());
    let (row, column) = (cell / side, cell % side);
    let boxed = row / height * height + column / width;
    Place {
        houses: [boxed as u8, (side + row) as u8, (2 * side + column) as u8],
        positions: [(row % height * width + column % width) as u8, column as u8, row as u8],
    }
}

/// `for` over `0..end`, which `const fn` lacks.
macro_rules! each {
    ($index:ident < $end:expr, $body:block) => {
        let mut $index = 0;
        while $index < $end {
            $body
            $index += 1;
        }
    };
}

pub const fn places<const CELLS: usize>(size: Size) -> [Place; CELLS] {
    let mut places = [place(size, 0); CELLS];
    each!(cell < CELLS, { places[cell] = place(size, cell) });
    places
}

pub const fn all_cells<const W: usize>(size: Size) -> [u64; W] {
    let mut words = [0; W];
    each!(cell < size.cells(), { words[cell / 64] |= 1 << (cell % 64) });
    words
}

pub const fn house_cells<const N: usize, const HOUSES: usize>(size: Size) -> [[u8; N]; HOUSES] {
    let mut cells = [[0; N]; HOUSES];
    each!(cell < size.cells(), {
        let Place { houses, positions } = place(size, cell);
        each!(kind < 3, { cells[houses[kind] as usize][positions[kind] as usize] = cell as u8 });
    });
    cells
}

pub const fn house_sets<const W: usize, const HOUSES: usize>(size: Size) -> [[u64; W]; HOUSES] {
    let mut sets = [[0; W]; HOUSES];
    each!(cell < size.cells(), {
        each!(kind < 3, {
            sets[place(size, cell).houses[kind] as usize][cell / 64] |= 1 << (cell % 64);
        });
    });
    sets
}

pub const fn peer_sets<const W: usize, const CELLS: usize>(size: Size) -> [[u64; W]; CELLS] {
    const MOST_HOUSES: usize = 3 * Size::Sixteen.side();
    let houses = house_sets::<W, MOST_HOUSES>(size);
    let mut sets = [[0; W]; CELLS];
    each!(cell < CELLS, {
        each!(kind < 3, {
            let house = houses[place(size, cell).houses[kind] as usize];
            each!(word < W, { sets[cell][word] |= house[word] });
        });
        sets[cell][cell / 64] &= !(1 << (cell % 64));
    });
    sets
}
