//! Board sizes as types.

use crate::geometry::{self, Geometry};
use crate::{Array, Element, Size};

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

/// A board size known at compile time. The trait is sealed.
pub trait Shape: Geometry + Element + Default + Ord {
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
            type Members = [u8; Size::$name.side()];
            const HOUSE_CELLS: &[Self::Members] =
                &geometry::house_cells::<_, { 3 * Size::$name.side() }>(Size::$name);
            const PLACES: &[geometry::Place] =
                &geometry::places::<{ Size::$name.cells() }>(Size::$name);
        }
    };
}

shape!(Four, "The 4x4 board.");
shape!(Six, "The 6x6 board, with boxes of 2 rows by 3 columns.");
shape!(Nine, "The standard 9x9 board.");
shape!(Sixteen, "The 16x16 board.");
