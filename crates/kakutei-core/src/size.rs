//! Board sizes as values.

use std::fmt;

/// A board size known at run time. [`with_shape!`](crate::with_shape) turns it into a type.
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
