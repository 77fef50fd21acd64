//! Seeded Sudoku generation to a clue count, look and difficulty.
//!
//! Describe the puzzles in a [`Spec`], and take as many as you need from a [`Generator`]:
//!
//! ```
//! use kakutei_core::Stop;
//! use kakutei_generator::{Generator, Spec, Symmetry};
//!
//! let spec = Spec::default().with_clues(26..=28).with_symmetry(Symmetry::Rot180);
//! let puzzles: Vec<_> = Generator::new(&spec, 7)?.puzzles(Stop::NEVER).take(3).collect();
//! assert!(puzzles.iter().all(|found| (26..=28).contains(&found.puzzle.clue_count())));
//! # Ok::<(), kakutei_generator::SpecError>(())
//! ```
//!
//! To use many threads or machines, share out puzzle numbers with [`Generator::run`], and pass the
//! results through one [`Collector`] in the order of their numbers. The puzzles are the same.

#![forbid(unsafe_code)]

mod box_singles;
mod collector;
mod constraints;
#[doc(hidden)]
pub mod derive;
mod error;
mod fill;
mod generated;
mod generator;
mod hardness;
mod memo;
mod pattern;
mod search;
mod singles;
mod spec;
mod symmetry;
mod target;

pub use collector::Collector;
pub use error::SpecError;
pub use generated::Generated;
pub use generator::{Generator, Puzzles};
pub use pattern::Pattern;
pub use spec::{Layout, Spec, parse_clues, parse_ratings, parse_scores};
pub use symmetry::Symmetry;
