//! Sets and tables of candidates, sized by a number `W` of 64-bit words.

use std::ops::{BitAnd, BitAndAssign, BitOr, BitOrAssign, Index, IndexMut, Sub, SubAssign};

/// A candidate's number in its graph, ascending by cell, then digit.
pub(crate) type Id = u16;

/// A set of candidates. At four words it is one AVX2 register.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[repr(align(32))]
pub(crate) struct Set<const W: usize>([u64; W]);

impl<const W: usize> Set<W> {
    pub const EMPTY: Self = Self([0; W]);
    /// For each word, all the candidates in it.
    const WORDS: [Self; W] = {
        let (mut words, mut index) = ([Self::EMPTY; W], 0);
        while index < W {
            words[index].0[index] = u64::MAX;
            index += 1;
        }
        words
    };

    #[inline(always)]
    pub fn only(id: Id) -> Self {
        Self::only_if(id, true)
    }

    #[inline(always)]
    pub fn only_if(id: Id, condition: bool) -> Self {
        let words = const { &Self::WORDS };
        words[usize::from(id / 64) % W] & Self([u64::from(condition) << (id % 64); W])
    }

    #[inline(always)]
    pub fn contains(&self, id: Id) -> bool {
        self.0[usize::from(id / 64) % W] >> (id % 64) & 1 != 0
    }

    #[inline(always)]
    pub fn insert(&mut self, id: Id) {
        self.0[usize::from(id / 64) % W] |= 1 << (id % 64);
    }

    #[inline(always)]
    pub fn insert_if(&mut self, id: Id, condition: bool) {
        self.0[usize::from(id / 64) % W] |= u64::from(condition) << (id % 64);
    }

    #[inline(always)]
    pub fn is_empty(self) -> bool {
        self.0.iter().fold(0, |any, word| any | word) == 0
    }

    #[inline(always)]
    pub fn meets(self, other: Self) -> bool {
        !(self & other).is_empty()
    }

    #[inline(always)]
    pub fn len(self) -> u16 {
        self.0.iter().map(|word| word.count_ones()).sum::<u32>() as u16
    }

    #[inline(always)]
    pub fn iter(self) -> Members<W> {
        let mut occupied = 0;
        for (index, &word) in self.0.iter().enumerate() {
            occupied |= u64::from(word != 0) << index;
        }
        Members { words: self.0, occupied }
    }
}

impl<const W: usize> Default for Set<W> {
    fn default() -> Self {
        Self::EMPTY
    }
}

/// The members of a set, ascending. Moving to the next word takes no branch.
pub(crate) struct Members<const W: usize> {
    words: [u64; W],
    /// A bit for each word that still has members.
    occupied: u64,
}

impl<const W: usize> Iterator for Members<W> {
    type Item = Id;

    #[inline(always)]
    fn next(&mut self) -> Option<Id> {
        if self.occupied == 0 {
            return None;
        }
        let index = self.occupied.trailing_zeros() as usize % W;
        let word = self.words[index];
        let rest = word & word.wrapping_sub(1);
        self.words[index] = rest;
        self.occupied &= self.occupied - u64::from(rest == 0);
        Some((64 * index) as Id + word.trailing_zeros() as Id)
    }
}

macro_rules! operator {
    ($op:ident $method:ident $assign_op:ident $assign:ident |$a:ident, $b:ident| $how:expr) => {
        impl<const W: usize> $assign_op for Set<W> {
            #[inline(always)]
            fn $assign(&mut self, other: Self) {
                for index in 0..W {
                    let ($a, $b) = (self.0[index], other.0[index]);
                    self.0[index] = $how;
                }
            }
        }

        impl<const W: usize> $op for Set<W> {
            type Output = Self;

            #[inline(always)]
            fn $method(mut self, other: Self) -> Self {
                self.$assign(other);
                self
            }
        }
    };
}

operator!(BitOr bitor BitOrAssign bitor_assign |a, b| a | b);
operator!(BitAnd bitand BitAndAssign bitand_assign |a, b| a & b);
operator!(Sub sub SubAssign sub_assign |a, b| a & !b);

/// `64 * W` values. Indices wrap, which costs less than checking them.
#[derive(Clone)]
pub(crate) struct IdTable<T, const W: usize>(Box<[[T; 64]; W]>);

impl<T: Copy + Default, const W: usize> Default for IdTable<T, W> {
    fn default() -> Self {
        let blocks = vec![[T::default(); 64]; W].try_into();
        Self(blocks.unwrap_or_else(|_| unreachable!("there are W blocks")))
    }
}

impl<T, const W: usize> IdTable<T, W> {
    #[inline(always)]
    pub fn first(&self, count: usize) -> &[T] {
        &self.0.as_flattened()[..count]
    }

    #[inline(always)]
    pub fn all_mut(&mut self) -> &mut [T] {
        self.0.as_flattened_mut()
    }

    #[inline(always)]
    pub fn first_mut(&mut self, count: usize) -> &mut [T] {
        &mut self.0.as_flattened_mut()[..count]
    }
}

impl<T, const W: usize> Index<u16> for IdTable<T, W> {
    type Output = T;

    #[inline(always)]
    fn index(&self, index: u16) -> &T {
        &self.0.as_flattened()[usize::from(index) % (64 * W)]
    }
}

impl<T, const W: usize> IndexMut<u16> for IdTable<T, W> {
    #[inline(always)]
    fn index_mut(&mut self, index: u16) -> &mut T {
        &mut self.0.as_flattened_mut()[usize::from(index) % (64 * W)]
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn members_come_back_in_order_across_empty_words() {
        let ids = [0, 1, 63, 192, 255];
        let set = ids.into_iter().fold(Set::<4>::EMPTY, |set, id| set | Set::only(id));
        assert_eq!(set.iter().collect::<Vec<_>>(), ids);
        assert_eq!(set.len(), 5);
        assert!(set.contains(192) && !set.contains(191));
    }
}
