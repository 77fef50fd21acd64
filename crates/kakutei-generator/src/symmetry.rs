//! The symmetries that the clue cells can have.

use std::fmt;
use std::str::FromStr;

use kakutei_core::{Cell, CellSet, Shape};

use crate::SpecError;

/// A motion of the board that maps the clue cells onto themselves. The digits are not constrained.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Symmetry {
    /// No constraint.
    #[default]
    None,
    /// A half turn.
    Rot180,
    /// A quarter turn.
    Rot90,
    /// Left to right.
    Mirror,
    /// Top to bottom.
    Flip,
    /// Across the diagonal from the top left.
    Diagonal,
    /// Across the diagonal from the top right.
    AntiDiagonal,
    /// Every turn and reflection of the square.
    Full,
}

impl Symmetry {
    /// Every symmetry.
    pub const ALL: &[Self] = &[
        Self::None,
        Self::Rot180,
        Self::Rot90,
        Self::Mirror,
        Self::Flip,
        Self::Diagonal,
        Self::AntiDiagonal,
        Self::Full,
    ];

    /// The name, in lower case.
    pub const fn name(self) -> &'static str {
        ["none", "rot180", "rot90", "mirror", "flip", "diagonal", "anti-diagonal", "full"]
            [self as usize]
    }

    /// The groups of cells that are all clues or all blank. They cover the board.
    pub(crate) fn orbits<S: Shape>(self) -> Vec<CellSet<S>> {
        let orbits = Cell::all().map(|cell| (cell, self.orbit(cell)));
        orbits
            .filter(|(cell, orbit)| orbit.first() == Some(*cell))
            .map(|(_, orbit)| orbit)
            .collect()
    }

    pub(crate) fn orbit<S: Shape>(self, cell: Cell<S>) -> CellSet<S> {
        let (r, c) = (cell.row(), cell.column());
        let (up, left) = (S::SIDE - 1 - r, S::SIDE - 1 - c);
        let images: &[(usize, usize)] = match self {
            Self::None => &[],
            Self::Rot180 => &[(up, left)],
            Self::Rot90 => &[(c, up), (up, left), (left, r)],
            Self::Mirror => &[(r, left)],
            Self::Flip => &[(up, c)],
            Self::Diagonal => &[(c, r)],
            Self::AntiDiagonal => &[(left, up)],
            Self::Full => &[(c, up), (up, left), (left, r), (r, left), (up, c), (c, r), (left, up)],
        };
        images.iter().map(|&(row, column)| Cell::at(row, column)).chain([cell]).collect()
    }

    /// Whether these clue cells have the symmetry.
    pub(crate) fn holds_for<S: Shape>(self, cells: CellSet<S>) -> bool {
        self == Self::None || { cells }.all(|cell| (self.orbit(cell) - cells).is_empty())
    }
}

impl fmt::Display for Symmetry {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl FromStr for Symmetry {
    type Err = SpecError;

    fn from_str(name: &str) -> Result<Self, SpecError> {
        let plain = |name: &str| name.replace(['-', '_', ' '], "").to_ascii_lowercase();
        let found = Self::ALL.iter().find(|symmetry| plain(symmetry.name()) == plain(name));
        found.copied().ok_or_else(|| {
            let names: Vec<_> = Self::ALL.iter().map(|symmetry| symmetry.name()).collect();
            SpecError::new(format!("unknown symmetry `{name}`; choose from {}", names.join(", ")))
        })
    }
}

#[cfg(test)]
mod tests {
    use kakutei_core::Nine;

    use super::*;

    #[test]
    fn each_symmetry_moves_a_cell_as_its_name_says() {
        let orbit = |name: &str| {
            format!("{:?}", name.parse::<Symmetry>().unwrap().orbit(Cell::<Nine>::at(0, 1)))
        };
        assert_eq!(orbit("none"), "{r1c2}");
        assert_eq!(orbit("rot180"), "{r1c2, r9c8}");
        assert_eq!(orbit("rot90"), "{r1c2, r2c9, r8c1, r9c8}");
        assert_eq!(orbit("mirror"), "{r1c2, r1c8}");
        assert_eq!(orbit("flip"), "{r1c2, r9c2}");
        assert_eq!(orbit("diagonal"), "{r1c2, r2c1}");
        assert_eq!(orbit("Anti Diagonal"), "{r1c2, r8c9}");
        assert_eq!(orbit("full"), "{r1c2, r1c8, r2c1, r2c9, r8c1, r8c9, r9c2, r9c8}");
    }
}
