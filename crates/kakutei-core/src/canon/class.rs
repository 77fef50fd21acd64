//! A short name for each class of equivalent puzzles.

use std::hash::{DefaultHasher, Hash, Hasher};

use super::minlex::canonical;
use super::refine::invariant;
use crate::{Puzzle, with_shape};

/// A 128-bit hash that equivalent puzzles share. It may differ between releases: do not store it.
///
/// Among a billion classes, two collide with a probability below 10^-20.
///
/// ```
/// let class = |text: &str| kakutei_core::Class::of(&text.parse().unwrap());
/// assert_eq!(class("12.............."), class("..............43"));
/// assert_ne!(class("12.............."), class("1.2............."));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Class([u64; 2]);

impl Class {
    /// The class of any puzzle, except a 16x16 or pencil-mark one so regular that comparing it would
    /// take over a fraction of a second. All puzzles equivalent to that one give `None` too.
    pub fn of(puzzle: &Puzzle) -> Option<Self> {
        let (size, has_marks) = (puzzle.size(), puzzle.marks().is_some());
        let minlex = || with_shape!(size, S => canonical::<S>(&puzzle.grid()?).map(Self::hashed));
        let form = if has_marks { None } else { minlex() };
        form.or_else(|| Some(Self::hashed((size, has_marks, invariant(puzzle)?))))
    }

    /// The class that holds only exact copies, for a puzzle to which [`of`](Self::of) gives none.
    pub fn of_copies(puzzle: &Puzzle) -> Self {
        Self::hashed(puzzle)
    }

    /// The class that [`of`](Self::of) gives, or else that of the exact copies.
    #[doc(hidden)]
    pub fn of_any(puzzle: &Puzzle) -> Self {
        Self::of(puzzle).unwrap_or_else(|| Self::of_copies(puzzle))
    }

    /// The hash, for the processes of one run to compare.
    #[doc(hidden)]
    pub fn to_bits(self) -> [u64; 2] {
        self.0
    }

    fn hashed(form: impl Hash) -> Self {
        let mut hasher = DefaultHasher::new();
        form.hash(&mut hasher);
        let first = hasher.finish();
        hasher.write_u8(1);
        Self([first, hasher.finish()])
    }
}
