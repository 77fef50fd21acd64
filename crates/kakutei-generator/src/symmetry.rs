//! The symmetries that the clue cells can have.

use std::fmt;
use std::str::FromStr;

use kakutei_core::{Cell, CellSet, Puzzle, Shape, with_shape};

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
        self.motions().iter().map(|motion| motion.image(cell)).chain([cell]).collect()
    }

    /// The motions that must keep the clue cells, apart from standing still.
    pub(crate) fn motions(self) -> &'static [Motion] {
        const MIRROR: Motion = Motion(0b001);
        const FLIP: Motion = Motion(0b010);
        const HALF_TURN: Motion = Motion(0b011);
        const DIAGONAL: Motion = Motion(0b100);
        const LEFT_TURN: Motion = Motion(0b101);
        const RIGHT_TURN: Motion = Motion(0b110);
        const ANTI_DIAGONAL: Motion = Motion(0b111);
        match self {
            Self::None => &[],
            Self::Rot180 => &[HALF_TURN],
            Self::Rot90 => &[RIGHT_TURN, HALF_TURN, LEFT_TURN],
            Self::Mirror => &[MIRROR],
            Self::Flip => &[FLIP],
            Self::Diagonal => &[DIAGONAL],
            Self::AntiDiagonal => &[ANTI_DIAGONAL],
            Self::Full => {
                &[RIGHT_TURN, HALF_TURN, LEFT_TURN, MIRROR, FLIP, DIAGONAL, ANTI_DIAGONAL]
            }
        }
    }

    /// The symmetries of a puzzle's clue cells, without those that another of them implies.
    ///
    /// ```
    /// use kakutei_generator::Symmetry;
    ///
    /// assert_eq!(Symmetry::of(&"1..2........3..4".parse()?), [Symmetry::Full]);
    /// assert_eq!(Symmetry::of(&".12..........34.".parse()?), [Symmetry::Rot180, Symmetry::Mirror, Symmetry::Flip]);
    /// # Ok::<(), kakutei_core::ParseError>(())
    /// ```
    pub fn of(puzzle: &Puzzle) -> Vec<Self> {
        let held = with_shape!(puzzle.size(), S => {
            let cells = puzzle.grid::<S>().unwrap_or_default().clue_cells();
            Vec::from_iter(Self::ALL.iter().copied().filter(|symmetry| symmetry.holds_for(cells)))
        });
        let implies = |one: Self, other: Self| {
            one != other && other.motions().iter().all(|motion| one.motions().contains(motion))
        };
        held.iter()
            .copied()
            .filter(|&symmetry| !held.iter().any(|&other| implies(other, symmetry)))
            .collect()
    }

    /// Whether these clue cells have the symmetry.
    pub(crate) fn holds_for<S: Shape>(self, cells: CellSet<S>) -> bool {
        self == Self::None || { cells }.all(|cell| (self.orbit(cell) - cells).is_empty())
    }
}

/// A motion of the square. Its bits, from the lowest: reverse the columns, reverse the rows, and then
/// transpose.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct Motion(u8);

impl Motion {
    /// The image of a line, given as its axis (0 for a row, 1 for a column) and its number.
    pub fn line<S: Shape>(self, axis: usize, number: usize) -> (usize, usize) {
        let is_reversed = self.0 >> (1 - axis) & 1 != 0;
        (axis ^ usize::from(self.0 >> 2), if is_reversed { S::SIDE - 1 - number } else { number })
    }

    pub fn image<S: Shape>(self, cell: Cell<S>) -> Cell<S> {
        let ((axis, first), (_, second)) =
            (self.line::<S>(0, cell.row()), self.line::<S>(1, cell.column()));
        if axis == 0 { Cell::at(first, second) } else { Cell::at(second, first) }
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
