//! The rearrangements and relabellings that turn a puzzle into an equivalent one.

use crate::{Array, Grid, Nine, Random, Shape};

/// An isomorphism: bands, stacks and the lines within them reordered, perhaps a transposition,
/// and the digits renamed. It keeps the number of solutions, but not always the rating.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Transform<S: Shape = Nine> {
    rows: S::PerDigit<u8>,
    columns: S::PerDigit<u8>,
    digits: S::PerDigit<u8>,
    transposed: bool,
}

impl<S: Shape> Transform<S> {
    /// A uniformly random isomorphism.
    pub fn random(random: &mut Random) -> Self {
        Self {
            rows: Self::shuffled_in_groups(S::BOX_HEIGHT, random),
            columns: Self::shuffled_in_groups(S::BOX_WIDTH, random),
            digits: Self::shuffled_in_groups(S::SIDE, random),
            transposed: S::BOX_HEIGHT == S::BOX_WIDTH && random.below(2) == 1,
        }
    }

    /// The equivalent grid.
    pub fn apply(&self, grid: &Grid<S>) -> Grid<S> {
        let mut image = Grid::<S>::empty();
        let mut labels = [0; 32];
        (1..).zip(self.digits.as_ref()).for_each(|(value, digit)| labels[value] = digit + 1);
        let (down, across) = if self.transposed { (1, S::SIDE) } else { (S::SIDE, 1) };
        for (values, &row) in grid.values().chunks_exact(S::SIDE).zip(self.rows.as_ref()) {
            for (&value, &column) in values.iter().zip(self.columns.as_ref()) {
                let cell = usize::from(row) * down + usize::from(column) * across;
                image.0[cell] = labels[usize::from(value % 32)];
            }
        }
        image
    }

    /// A permutation that keeps each run of `group` neighbours together.
    #[inline(always)]
    fn shuffled_in_groups(group: usize, random: &mut Random) -> S::PerDigit<u8> {
        let mut groups = S::PerDigit::from_fn(|index| index);
        random.shuffle(&mut groups.as_mut()[..S::SIDE / group]);
        let mut order =
            S::PerDigit::from_fn(|index| (groups[index / group] * group + index % group) as u8);
        for members in order.as_mut().chunks_mut(group) {
            random.shuffle(members);
        }
        order
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Six;

    #[test]
    fn a_solution_stays_a_solution() {
        let grid: Grid<Six> = "123456456123231564564231312645645312".parse().unwrap();
        let mut random = Random::new(1, 0);
        let images: std::collections::HashSet<_> =
            (0..100).map(|_| Transform::random(&mut random).apply(&grid)).collect();
        assert!(images.len() > 90);
        assert!(images.iter().all(|image| image.is_full() && image.clash().is_none()));
    }
}
