//! Sudoku grids, candidates, isomorphisms and a brute-force solver.
//!
//! Types are generic over a [`Shape`] and default to 9x9. [`Puzzle`] holds any size, for code that
//! learns the size from its input.
//!
//! ```
//! use kakutei_core::{Board, Cell, Grid};
//!
//! let grid: Grid =
//!     "5.17.2.9.6.....4.....3...6..6.4.......8.......13...8.2.....3...7..68..5....17....".parse()?;
//! assert_eq!(grid.clue_count(), 23);
//! assert_eq!(Board::new(&grid).candidates(Cell::at(0, 1)).to_string(), "348");
//! # Ok::<(), kakutei_core::ParseError>(())
//! ```

mod array;
mod board;
mod canon;
mod geometry;
mod grid;
mod ids;
mod puzzle;
mod random;
mod sets;
mod shape;
pub mod simd;
mod size;
mod solve;
mod stop;
mod transform;

pub use array::{Array, Element};
pub use board::Board;
pub use canon::{Class, automorphisms, canonical};
pub use grid::{Clash, Grid, ParseError};
pub use ids::{Cell, Digit, House, HouseKind};
pub use puzzle::Puzzle;
pub use random::Random;
pub use sets::{CellSet, DigitSet};
pub use shape::{Four, Nine, Shape, Six, Sixteen};
pub use size::Size;
pub use solve::{Dig, Dug, Effort, GaveUp, Solutions, Solver, Work};
pub use stop::Stop;
pub use transform::Transform;
