//! Board sizes, as types ([`Shape`]) and as values ([`Size`]).

use std::fmt::{self, Debug};
use std::hash::Hash;
use std::ops::{Index, IndexMut};

use crate::geometry::{self, Geometry};
use crate::solve::Searchable;

/// A board size known at run time. [`with_shape!`](crate::with_shape) turns it into a [`Shape`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Size {
    /// 4x4.
    Four,
    /// 6x6, with boxes of 2 rows by 3 columns.
    Six,
    /// 9x9.
    #[default]
    Nine,
    /// 16x16.
    Sixteen,
}

impl Size {
    /// Every size, ascending.
    pub const ALL: &[Self] = &[Self::Four, Self::Six, Self::Nine, Self::Sixteen];

    /// The size with this many cells in a row.
    pub fn with_side(side: usize) -> Option<Self> {
        Self::ALL.iter().copied().find(|size| size.side() == side)
    }

    /// The size with this many cells in all.
    pub fn with_cells(cells: usize) -> Option<Self> {
        Self::ALL.iter().copied().find(|size| size.cells() == cells)
    }

    /// Rows in a box.
    pub const fn box_height(self) -> usize {
        match self {
            Self::Four | Self::Six => 2,
            Self::Nine => 3,
            Self::Sixteen => 4,
        }
    }

    /// Columns in a box.
    pub const fn box_width(self) -> usize {
        match self {
            Self::Four => 2,
            Self::Six | Self::Nine => 3,
            Self::Sixteen => 4,
        }
    }

    /// Cells in a house, which is also the number of digits.
    pub const fn side(self) -> usize {
        self.box_height() * self.box_width()
    }

    /// Cells on the board.
    pub const fn cells(self) -> usize {
        self.side() * self.side()
    }
}

impl fmt::Display for Size {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{0}x{0}", self.side())
    }
}

/// Evaluates an expression with a type name bound to the [`Shape`] of a [`Size`].
///
/// ```
/// use kakutei_core::{Shape, Size, with_shape};
///
/// assert_eq!(with_shape!(Size::Six, S => S::CELLS), 36);
/// ```
#[macro_export]
macro_rules! with_shape {
    ($size:expr, $shape:ident => $body:expr) => {
        $crate::with_shape!(@among [Four Six Nine Sixteen] $size, $shape => $body)
    };
    (@among [$($name:ident)*] $size:expr, $shape:ident => $body:expr) => {
        match $size {
            $($crate::Size::$name => {
                type $shape = $crate::$name;
                $body
            })*
            #[allow(unreachable_patterns)]
            _ => unreachable!("every size has a shape"),
        }
    };
}

/// Plain data that an [`Array`] can hold.
pub trait Element: Copy + Debug + Eq + Hash + Send + Sync + 'static {}

impl<T: Copy + Debug + Eq + Hash + Send + Sync + 'static> Element for T {}

/// An array whose length a [`Shape`] fixes; stable Rust cannot compute one from generic constants.
pub trait Array<T>:
    Element + AsRef<[T]> + AsMut<[T]> + Index<usize, Output = T> + IndexMut<usize>
{
    /// An array of copies of `value`.
    fn filled(value: T) -> Self;

    /// An array of `make(0)`, `make(1)` and so on.
    fn from_fn(make: impl FnMut(usize) -> T) -> Self;
}

impl<T: Element, const N: usize> Array<T> for [T; N] {
    #[inline(always)]
    fn filled(value: T) -> Self {
        [value; N]
    }

    #[inline(always)]
    fn from_fn(make: impl FnMut(usize) -> T) -> Self {
        std::array::from_fn(make)
    }
}

/// A board size known at compile time. The trait is sealed.
pub trait Shape: Geometry + Searchable + Element + Default + Ord {
    /// This shape as a value.
    const SIZE: Size;
    /// Rows in a box.
    const BOX_HEIGHT: usize = Self::SIZE.box_height();
    /// Columns in a box.
    const BOX_WIDTH: usize = Self::SIZE.box_width();
    /// Cells in a house, which is also the number of digits.
    const SIDE: usize = Self::SIZE.side();
    /// Cells on the board.
    const CELLS: usize = Self::SIZE.cells();

    /// One `T` for each cell.
    type PerCell<T: Element>: Array<T>;
    /// One `T` for each digit, or for each position in a house.
    type PerDigit<T: Element>: Array<T>;
    /// One `T` for each house.
    type PerHouse<T: Element>: Array<T>;
}

macro_rules! shape {
    ($name:ident, $doc:literal) => {
        #[doc = $doc]
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub struct $name;

        impl Shape for $name {
            const SIZE: Size = Size::$name;
            type PerCell<T: Element> = [T; Size::$name.cells()];
            type PerDigit<T: Element> = [T; Size::$name.side()];
            type PerHouse<T: Element> = [T; 3 * Size::$name.side()];
        }

        impl Geometry for $name {
            type Words = [u64; Size::$name.cells().div_ceil(64)];
            const ALL_CELLS: Self::Words = geometry::all_cells(Size::$name);
            const HOUSE_SETS: &[Self::Words] =
                &geometry::house_sets::<_, { 3 * Size::$name.side() }>(Size::$name);
            const PEER_SETS: &[Self::Words] =
                &geometry::peer_sets::<_, { Size::$name.cells() }>(Size::$name);
            const HOUSE_CELLS: &[u8] =
                &geometry::house_cells::<{ 3 * Size::$name.cells() }>(Size::$name);
            const PLACES: &[geometry::Place] =
                &geometry::places::<{ Size::$name.cells() }>(Size::$name);
        }
    };
}

shape!(Four, "The 4x4 board.");
shape!(Six, "The 6x6 board, with boxes of 2 rows by 3 columns.");
shape!(Nine, "The standard 9x9 board.");
shape!(Sixteen, "The 16x16 board.");
