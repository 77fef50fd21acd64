//! Names for the parts of a board. Indices count from 0; what is displayed counts from 1.

use std::fmt;
use std::marker::PhantomData;

use crate::{Nine, Shape};

/// A digit. Those above 9 are written `A` to `G`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Digit(u8);

impl Digit {
    /// The digit with this index: 0 is the digit 1.
    #[inline]
    pub const fn from_index(index: usize) -> Self {
        debug_assert!(index < 16);
        Self(index as u8)
    }

    /// The digit with this value, from 1 to 16.
    #[inline]
    pub const fn new(value: u8) -> Option<Self> {
        if matches!(value, 1..=16) { Some(Self(value - 1)) } else { None }
    }

    /// The digits of a shape, ascending.
    #[inline]
    pub fn all<S: Shape>() -> impl DoubleEndedIterator<Item = Self> + Clone {
        (0..S::SIDE).map(Self::from_index)
    }

    /// The value less one.
    #[inline]
    pub const fn index(self) -> usize {
        self.0 as usize
    }

    /// The value, from 1.
    #[inline]
    pub const fn value(self) -> u8 {
        self.0 + 1
    }
}

impl fmt::Display for Digit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(&char::from(symbol(self.value())), f)
    }
}

/// The character of a value, by arithmetic so that loops over a grid vectorise.
#[inline]
pub(crate) const fn symbol(value: u8) -> u8 {
    const BACK_TO_DOT: u8 = b'0' - b'.';
    const ON_TO_LETTERS: u8 = b'A' - (b'9' + 1);
    b'0' + value - BACK_TO_DOT * (value == 0) as u8 + ON_TO_LETTERS * (value > 9) as u8
}

/// A cell, numbered in reading order and displayed as `r4c7`.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Cell<S: Shape = Nine>(u8, PhantomData<S>);

impl<S: Shape> Cell<S> {
    /// The cell with this index, which must be on the board.
    #[inline]
    pub const fn from_index(index: usize) -> Self {
        debug_assert!(index < S::CELLS);
        Self(index as u8, PhantomData)
    }

    /// The cell in this row and column, both from 0. Panics if it is off the board.
    #[inline]
    pub const fn at(row: usize, column: usize) -> Self {
        assert!(row < S::SIDE && column < S::SIDE, "the cell is off the board");
        Self::from_index(row * S::SIDE + column)
    }

    /// Every cell, in reading order.
    #[inline]
    pub fn all() -> impl DoubleEndedIterator<Item = Self> + Clone {
        (0..S::CELLS).map(Self::from_index)
    }

    /// The place in reading order.
    #[inline]
    pub const fn index(self) -> usize {
        self.0 as usize
    }

    /// The row, from the top.
    #[inline]
    pub const fn row(self) -> usize {
        self.index() / S::SIDE
    }

    /// The column, from the left.
    #[inline]
    pub const fn column(self) -> usize {
        self.index() % S::SIDE
    }

    /// The cell's house of this kind.
    #[inline]
    pub fn house(self, kind: HouseKind) -> House<S> {
        self.houses()[kind as usize]
    }

    /// The cell's box, row and column.
    #[inline]
    pub fn houses(self) -> [House<S>; 3] {
        let [boxed, row, column] = S::PLACES[self.index()].houses;
        [House(boxed, PhantomData), House(row, PhantomData), House(column, PhantomData)]
    }

    /// The cell's position within its house of this kind.
    #[inline]
    pub fn position(self, kind: HouseKind) -> usize {
        S::PLACES[self.index()].positions[kind as usize].into()
    }
}

impl<S: Shape> fmt::Display for Cell<S> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "r{}c{}", self.row() + 1, self.column() + 1)
    }
}

impl<S: Shape> fmt::Debug for Cell<S> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

/// The three kinds of house.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum HouseKind {
    /// A box; boxes are numbered in reading order.
    Box,
    /// A row.
    Row,
    /// A column.
    Column,
}

impl HouseKind {
    /// Box, row, column.
    pub const ALL: [Self; 3] = [Self::Box, Self::Row, Self::Column];
}

impl fmt::Display for HouseKind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(["box", "row", "column"][*self as usize])
    }
}

/// A box, row or column, displayed as `row 4`. Boxes are indexed first, then rows, then columns.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct House<S: Shape = Nine>(u8, PhantomData<S>);

impl<S: Shape> House<S> {
    /// The house with this index, which must be on the board.
    #[inline]
    pub const fn from_index(index: usize) -> Self {
        debug_assert!(index < 3 * S::SIDE);
        Self(index as u8, PhantomData)
    }

    /// The house of this kind and number, from 0. Panics if it is off the board.
    #[inline]
    pub const fn new(kind: HouseKind, number: usize) -> Self {
        assert!(number < S::SIDE, "the house is off the board");
        Self::from_index(kind as usize * S::SIDE + number)
    }

    /// Every house, by index.
    #[inline]
    pub fn all() -> impl DoubleEndedIterator<Item = Self> + Clone {
        (0..3 * S::SIDE).map(Self::from_index)
    }

    /// The place among all houses.
    #[inline]
    pub const fn index(self) -> usize {
        self.0 as usize
    }

    /// Whether this is a box, a row or a column.
    #[inline]
    pub const fn kind(self) -> HouseKind {
        HouseKind::ALL[self.index() / S::SIDE]
    }

    /// The place among the houses of its kind.
    #[inline]
    pub const fn number(self) -> usize {
        self.index() % S::SIDE
    }

    /// The cell at this position; positions ascend with the cells. Panics past the last.
    #[inline]
    pub fn cell(self, position: usize) -> Cell<S> {
        Cell(S::HOUSE_CELLS[self.index()][position], PhantomData)
    }
}

impl<S: Shape> fmt::Display for House<S> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {}", self.kind(), self.number() + 1)
    }
}

impl<S: Shape> fmt::Debug for House<S> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
