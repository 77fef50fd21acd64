//! Telling equivalent puzzles from others.

mod arrangement;
mod class;
mod full;
mod minlex;
mod refine;
#[cfg(test)]
mod tests;
mod view;

pub use class::Class;
pub use minlex::{automorphisms, canonical};
