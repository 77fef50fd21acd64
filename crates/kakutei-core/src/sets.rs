//! Bit sets of digits and of cells. Both are their own iterators, ascending.

use std::fmt;
use std::ops::{BitAnd, BitAndAssign, BitOr, BitOrAssign, Sub, SubAssign};

use crate::{Array, Cell, Digit, House, Nine, Shape};

/// A set of digits, displayed as `259`.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct DigitSet(u16);

impl DigitSet {
    /// No digit.
    pub const EMPTY: Self = Self(0);

    /// Every digit of a shape.
    #[inline]
    pub const fn full<S: Shape>() -> Self {
        Self(u16::MAX >> (16 - S::SIDE))
    }

    /// The set in which bit 0 stands for the digit 1.
    #[inline]
    pub const fn from_bits(bits: u16) -> Self {
        Self(bits)
    }

    /// The inverse of [`from_bits`](Self::from_bits).
    #[inline]
    pub const fn bits(self) -> u16 {
        self.0
    }

    /// Whether the digit is a member.
    #[inline]
    pub const fn contains(self, digit: Digit) -> bool {
        self.0 >> digit.index() & 1 != 0
    }

    /// The number of members.
    #[inline]
    pub const fn len(self) -> usize {
        self.0.count_ones() as usize
    }

    /// Whether there is no member.
    #[inline]
    pub const fn is_empty(self) -> bool {
        self.0 == 0
    }

    /// The least member.
    #[inline]
    pub fn first(self) -> Option<Digit> {
        (self.0 != 0).then(|| Digit::from_index(self.0.trailing_zeros() as usize))
    }

    /// The member, if there is exactly one.
    #[inline]
    pub fn single(self) -> Option<Digit> {
        self.first().filter(|_| self.0 & (self.0 - 1) == 0)
    }

    #[inline(always)]
    fn combine(self, other: Self, operation: impl Fn(u16, u16) -> u16) -> Self {
        Self(operation(self.0, other.0))
    }
}

impl From<Digit> for DigitSet {
    #[inline]
    fn from(digit: Digit) -> Self {
        Self(1 << digit.index())
    }
}

impl Iterator for DigitSet {
    type Item = Digit;

    #[inline]
    fn next(&mut self) -> Option<Digit> {
        let digit = self.first()?;
        self.0 &= self.0 - 1;
        Some(digit)
    }
}

impl fmt::Display for DigitSet {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.map(|digit| digit.to_string()).collect::<String>())
    }
}

impl fmt::Debug for DigitSet {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{{{self}}}")
    }
}

/// A set of cells.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct CellSet<S: Shape = Nine>(pub(crate) S::Words);

impl<S: Shape> CellSet<S> {
    /// No cell.
    #[inline]
    pub fn empty() -> Self {
        Self(Array::filled(0))
    }

    /// Every cell.
    #[inline]
    pub fn full() -> Self {
        Self(S::ALL_CELLS)
    }

    /// The cells of a row whose columns are the set bits of `columns`.
    #[inline]
    pub fn in_row(row: usize, columns: u16) -> Self {
        let (word, shift) = (row * S::SIDE / 64, row * S::SIDE % 64);
        let bits = u128::from(columns & DigitSet::full::<S>().bits()) << shift;
        Self(Array::from_fn(|index| match index.wrapping_sub(word) {
            0 => bits as u64,
            1 => (bits >> 64) as u64,
            _ => 0,
        }))
    }

    /// Whether the cell is a member.
    #[inline]
    pub fn contains(self, cell: Cell<S>) -> bool {
        self.0[Self::word_of(cell)] >> (cell.index() % 64) & 1 != 0
    }

    /// Adds the cell.
    #[inline]
    pub fn insert(&mut self, cell: Cell<S>) {
        self.0[Self::word_of(cell)] |= 1 << (cell.index() % 64);
    }

    /// Takes the cell out.
    #[inline]
    pub fn remove(&mut self, cell: Cell<S>) {
        self.0[Self::word_of(cell)] &= !(1 << (cell.index() % 64));
    }

    /// The number of members.
    #[inline]
    pub fn len(self) -> usize {
        self.0.as_ref().iter().map(|word| word.count_ones() as usize).sum()
    }

    /// Whether there is no member.
    #[inline]
    pub fn is_empty(self) -> bool {
        self.0.as_ref().iter().fold(0, |any, word| any | word) == 0
    }

    /// The least member.
    #[inline]
    pub fn first(mut self) -> Option<Cell<S>> {
        self.next()
    }

    /// The remainder changes no value; it only removes a bounds check.
    #[inline(always)]
    fn word_of(cell: Cell<S>) -> usize {
        cell.index() / 64 % S::CELLS.div_ceil(64)
    }

    #[inline(always)]
    fn combine(mut self, other: Self, operation: impl Fn(u64, u64) -> u64) -> Self {
        for (word, &other) in self.0.as_mut().iter_mut().zip(other.0.as_ref()) {
            *word = operation(*word, other);
        }
        self
    }
}

impl<S: Shape> Default for CellSet<S> {
    #[inline]
    fn default() -> Self {
        Self::empty()
    }
}

impl<S: Shape> From<Cell<S>> for CellSet<S> {
    #[inline]
    fn from(cell: Cell<S>) -> Self {
        let (word, bit) = (cell.index() / 64, cell.index() % 64);
        Self(Array::from_fn(|index| u64::from(index == word) << bit))
    }
}

impl<S: Shape> Iterator for CellSet<S> {
    type Item = Cell<S>;

    #[inline]
    fn next(&mut self) -> Option<Cell<S>> {
        for (index, word) in self.0.as_mut().iter_mut().enumerate() {
            if *word != 0 {
                let bit = word.trailing_zeros() as usize;
                *word &= *word - 1;
                return Some(Cell::from_index(64 * index + bit));
            }
        }
        None
    }
}

impl<S: Shape> fmt::Debug for CellSet<S> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_set().entries(*self).finish()
    }
}

impl<S: Shape> Cell<S> {
    /// The other cells that share a house with this one.
    #[inline]
    pub fn peers(self) -> CellSet<S> {
        CellSet(S::PEER_SETS[self.index()])
    }
}

impl<S: Shape> House<S> {
    /// All its cells.
    #[inline]
    pub fn cells(self) -> CellSet<S> {
        CellSet(S::HOUSE_SETS[self.index()])
    }
}

/// Union (`|`), intersection (`&`), difference (`-`) and `collect`.
macro_rules! set_algebra {
    ([$($generics:tt)*] $set:ty, $member:ty) => {
        set_algebra!([$($generics)*] $set, BitOr bitor BitOrAssign bitor_assign |a, b| a | b);
        set_algebra!([$($generics)*] $set, BitAnd bitand BitAndAssign bitand_assign |a, b| a & b);
        set_algebra!([$($generics)*] $set, Sub sub SubAssign sub_assign |a, b| a & !b);

        impl<$($generics)*> FromIterator<$member> for $set {
            #[inline]
            fn from_iter<I: IntoIterator<Item = $member>>(members: I) -> Self {
                members.into_iter().fold(Self::default(), |set, member| set | member.into())
            }
        }
    };
    ([$($generics:tt)*] $set:ty, $op:ident $method:ident $assign_op:ident $assign:ident $how:expr) => {
        impl<$($generics)*> $op for $set {
            type Output = Self;

            #[inline]
            fn $method(self, other: Self) -> Self {
                self.combine(other, $how)
            }
        }

        impl<$($generics)*> $assign_op for $set {
            #[inline]
            fn $assign(&mut self, other: Self) {
                *self = self.combine(other, $how);
            }
        }
    };
}

set_algebra!([] DigitSet, Digit);
set_algebra!([S: Shape] CellSet<S>, Cell<S>);

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{HouseKind, Six, Sixteen, Size, with_shape};

    #[test]
    fn cell_sets_iterate_across_words() {
        let cells = [0, 63, 64, 200, 255].map(Cell::<Sixteen>::from_index);
        let set: CellSet<Sixteen> = cells.into_iter().rev().collect();
        assert_eq!(set.collect::<Vec<_>>(), cells);
        assert_eq!((CellSet::full() - set).len(), 251);
    }

    #[test]
    fn a_digit_set_knows_its_single() {
        assert_eq!(DigitSet::from_bits(0b100).single(), Digit::new(3));
        assert_eq!(DigitSet::from_bits(0b101).single(), None);
        assert_eq!(DigitSet::EMPTY.single(), None);
        assert_eq!(DigitSet::full::<Sixteen>().to_string(), "123456789ABCDEFG");
    }

    #[test]
    #[should_panic = "off the board"]
    fn a_column_past_the_last_does_not_wrap_to_the_next_row() {
        Cell::<Nine>::at(0, 9);
    }

    #[test]
    fn houses_and_cells_agree_on_every_shape() {
        fn check<S: Shape>() {
            for cell in Cell::<S>::all() {
                for kind in HouseKind::ALL {
                    assert_eq!(cell.house(kind).kind(), kind);
                    assert_eq!(cell.house(kind).cell(cell.position(kind)), cell);
                    assert!(cell.house(kind).cells().contains(cell));
                }
                assert_eq!(cell.peers().len(), 3 * S::SIDE - S::BOX_HEIGHT - S::BOX_WIDTH - 1);
            }
        }
        for &size in Size::ALL {
            with_shape!(size, S => check::<S>());
        }
    }

    #[test]
    fn six_has_wide_boxes() {
        let cells = House::<Six>::new(HouseKind::Box, 3).cells();
        assert_eq!(format!("{cells:?}"), "{r3c4, r3c5, r3c6, r4c4, r4c5, r4c6}");
    }
}
