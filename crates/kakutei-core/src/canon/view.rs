//! A grid as rows of values, either as given or transposed.

use crate::{Array, Grid, Shape};

pub struct View<S: Shape> {
    pub rows: S::PerDigit<S::PerDigit<u8>>,
    /// For each row, as bits, the rows above it in its band that have the same content. Swapping
    /// such twins changes nothing, so only their given order is tried.
    pub earlier_twins: S::PerDigit<u16>,
}

impl<S: Shape> View<S> {
    /// The grid as given, and transposed.
    pub fn both(grid: &Grid<S>) -> [Self; 2] {
        let values = grid.values();
        [
            Self::new(S::BOX_HEIGHT, |row, column| values[row * S::SIDE + column]),
            Self::new(S::BOX_WIDTH, |column, row| values[row * S::SIDE + column]),
        ]
    }

    #[inline(always)]
    fn new(band_height: usize, value: impl Fn(usize, usize) -> u8) -> Self {
        let rows: S::PerDigit<S::PerDigit<u8>> =
            Array::from_fn(|row| Array::from_fn(|column| value(row, column)));
        let earlier_twins = Array::from_fn(|row| {
            (row - row % band_height..row)
                .fold(0, |twins, other| twins | u16::from(rows[other] == rows[row]) << other)
        });
        Self { rows, earlier_twins }
    }

    /// How many ways there are to reorder twin rows.
    pub fn twin_orders(&self) -> u64 {
        let twins = self.earlier_twins.as_ref().iter().filter(|&&twins| twins != 0);
        twins.map(|twins| u64::from(twins.count_ones()) + 1).product()
    }

    /// Whether some row holds a digit twice.
    pub fn repeats_a_digit(&self) -> bool {
        self.rows.as_ref().iter().any(|row| {
            let bits = row.as_ref().iter().map(|&value| (1u32 << value) >> 1);
            bits.clone().sum::<u32>() != bits.fold(0, |union, bit| union | bit)
        })
    }
}
