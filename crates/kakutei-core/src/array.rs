//! Arrays whose length depends on the board size.

use std::fmt::Debug;
use std::hash::Hash;
use std::ops::{Index, IndexMut};

/// Plain data that an [`Array`] can hold.
pub trait Element: Copy + Debug + Eq + Hash + Send + Sync + 'static {}

impl<T: Copy + Debug + Eq + Hash + Send + Sync + 'static> Element for T {}

/// An array whose length a shape fixes; stable Rust cannot compute one from generic constants.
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
