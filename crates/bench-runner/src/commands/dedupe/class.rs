//! A short name for each class of equivalent puzzles.

use std::hash::{DefaultHasher, Hash, Hasher};

use kakutei_core::Puzzle;
use kakutei_techniques::{Examination, Status, minlex};

use super::refine::invariant;

const TOO_REGULAR: &str =
    "too regular to compare within the work budget, so only an exact copy counts as a duplicate";

/// A 128-bit hash of a form that equivalent puzzles share. It is never stored or shown.
///
/// Among a billion classes, two collide with a probability below 10^-20.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Class([u64; 2]);

impl Class {
    fn of(form: impl Hash) -> Self {
        let mut hasher = DefaultHasher::new();
        form.hash(&mut hasher);
        let first = hasher.finish();
        hasher.write_u8(1);
        Self([first, hasher.finish()])
    }
}

/// The puzzle's class, unless its clues clash, and its status.
pub fn classify(puzzle: &Puzzle) -> (Option<Class>, Examination) {
    let class = match minlex(puzzle) {
        Ok(form) => Class::of(form),
        Err((Status::Unsupported, _)) => match invariant(puzzle) {
            Some(invariant) => Class::of((puzzle.size(), puzzle.marks().is_some(), invariant)),
            None => {
                return (
                    Some(Class::of(puzzle)),
                    Examination::new(Status::OutOfBudget, TOO_REGULAR),
                );
            }
        },
        Err((status, reason)) => return (None, Examination::new(status, reason)),
    };
    (Some(class), Examination::default())
}
