//! A bit for each of 256 numbered things: the almost locked sets or the linked nodes of a position.

use std::ops::{BitAnd, BitOr, Sub};

use crate::bits::ones;

#[derive(Clone, Copy)]
pub(super) struct Block([u64; 4]);

/// Loading a whole block is faster than setting a bit in one word and then reading them all.
static ONE_MEMBER: [Block; Block::LEN] = {
    let (mut blocks, mut member) = ([Block::EMPTY; Block::LEN], 0);
    while member < Block::LEN {
        blocks[member].0[member / 64] = 1 << (member % 64);
        member += 1;
    }
    blocks
};

impl Block {
    pub const LEN: usize = 256;
    pub const EMPTY: Self = Self([0; 4]);
    pub const FULL: Self = Self([u64::MAX; 4]);

    #[inline(always)]
    pub fn insert(&mut self, member: usize) {
        self.0[member / 64 % 4] |= 1 << (member % 64);
    }

    #[inline(always)]
    pub fn is_empty(&self) -> bool {
        self.0.iter().fold(0, |any, word| any | word) == 0
    }

    #[inline(always)]
    pub fn contains(&self, member: usize) -> bool {
        self.0[member / 64 % 4] >> (member % 64) & 1 != 0
    }
}

impl From<usize> for Block {
    #[inline(always)]
    fn from(member: usize) -> Self {
        ONE_MEMBER[member % Self::LEN]
    }
}

impl Iterator for Block {
    type Item = usize;

    #[inline(always)]
    fn next(&mut self) -> Option<usize> {
        let (index, word) = self.0.iter_mut().enumerate().find(|(_, word)| **word != 0)?;
        let bit = word.trailing_zeros() as usize;
        *word &= *word - 1;
        Some(64 * index + bit)
    }

    /// Word by word, which is faster than searching for each member from the first word.
    #[inline(always)]
    fn fold<B, F: FnMut(B, usize) -> B>(self, mut sum: B, mut add: F) -> B {
        for (index, word) in self.0.into_iter().enumerate() {
            for bit in ones(word) {
                sum = add(sum, 64 * index + bit);
            }
        }
        sum
    }
}

macro_rules! wordwise {
    ($($operator:ident $method:ident |$a:ident, $b:ident| $how:expr;)*) => {$(
        impl $operator for Block {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                let combine = |$a: u64, $b: u64| $how;
                Self(std::array::from_fn(|word| combine(self.0[word], other.0[word])))
            }
        }
    )*};
}

wordwise! {
    BitAnd bitand |a, b| a & b;
    BitOr bitor |a, b| a | b;
    Sub sub |a, b| a & !b;
}
