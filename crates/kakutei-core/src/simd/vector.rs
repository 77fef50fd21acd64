//! What an algorithm may ask of a vector, whatever its width.

use std::ops::{Add, BitAnd, BitOr, BitXor, Not, Shl, Shr, Sub};

/// The lanes of the widest vector.
pub const MAX_LANES: usize = 16;

/// Some of a vector's lanes: bit 0 stands for the first.
pub type LaneSet = u32;

/// The lanes of a set, ascending.
#[inline(always)]
pub fn members(mut lanes: LaneSet) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let lowest = (lanes != 0).then_some(lanes.trailing_zeros() as usize);
        lanes &= lanes.wrapping_sub(1);
        lowest
    })
}

/// Work that [`Backend::run`](super::Backend::run) compiles once for each instruction set.
///
/// Only what is inlined into `run` gets that instruction set. So mark everything that touches a
/// vector `#[inline(always)]`, and keep vector operations out of closures.
pub trait Kernel {
    type Output;

    fn run<V: Vector>(self) -> Self::Output;
}

/// A `u32` in each lane. Operators work lane by lane, and wrap.
pub trait Vector:
    Copy
    + BitAnd<Output = Self>
    + BitOr<Output = Self>
    + BitXor<Output = Self>
    + Not<Output = Self>
    + Add<Output = Self>
    + Sub<Output = Self>
    + Shl<u32, Output = Self>
    + Shr<u32, Output = Self>
{
    const LANES: usize;
    const ALL_LANES: LaneSet = (1 << Self::LANES) - 1;

    fn splat(value: u32) -> Self;

    /// The first `LANES` values.
    fn load(values: &[u32]) -> Self;

    fn values(&self) -> &[u32];

    fn values_mut(&mut self) -> &mut [u32];

    /// All ones in these lanes, zero in the others.
    fn mask(lanes: LaneSet) -> Self;

    /// The lanes that hold zero.
    fn zeros(self) -> LaneSet;

    /// `self` in the lanes where `test` is zero, `other` elsewhere.
    fn if_zero(self, test: Self, other: Self) -> Self;

    /// Two to the power of each value, which must be below 31.
    fn exp2(self) -> Self;

    /// The values of these lanes moved to the front, in order. The rest is unspecified.
    fn compress(self, lanes: LaneSet) -> Self;

    /// `self` with these lanes replaced by the first values of `packed`, in order.
    fn expand(self, lanes: LaneSet, packed: Self) -> Self;

    /// 0, 1, 2 and so on.
    #[inline(always)]
    fn lane_numbers() -> Self {
        Self::load(&[0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15])
    }

    /// The bits of `ones` where `self` is set, those of `zeros` elsewhere.
    #[inline(always)]
    fn select(self, ones: Self, zeros: Self) -> Self {
        (self & ones) | (!self & zeros)
    }

    /// The bits set in at least two of the three.
    #[inline(always)]
    fn majority([a, b, c]: [Self; 3]) -> Self {
        (a & b) | ((a | b) & c)
    }

    /// The bits set in any of the three.
    #[inline(always)]
    fn any([a, b, c]: [Self; 3]) -> Self {
        a | b | c
    }

    /// The bits set in one or all of the three.
    #[inline(always)]
    fn parity([a, b, c]: [Self; 3]) -> Self {
        a ^ b ^ c
    }
}

/// Implements the operators of a [`Vector`], given an expression for each.
macro_rules! operators {
    ($vector:ident: $($op:ident $method:ident |$left:ident, $right:ident: $rhs:ty| $how:expr;)*) => {
        $(impl std::ops::$op<$rhs> for $vector {
            type Output = Self;

            #[inline(always)]
            fn $method(self, $right: $rhs) -> Self {
                let $left = self;
                Self($how)
            }
        })*

        impl std::ops::Not for $vector {
            type Output = Self;

            #[inline(always)]
            fn not(self) -> Self {
                self ^ Self::splat(u32::MAX)
            }
        }
    };
}
pub(super) use operators;

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Random;
    use crate::simd::Backend;

    /// Compares every operation with its definition on single values.
    struct Laws(Random);

    impl Kernel for Laws {
        type Output = ();

        fn run<V: Vector>(mut self) {
            let lanes = self.0.bits() as LaneSet & V::ALL_LANES;
            let mut value = |_| if self.0.below(4) == 0 { 0 } else { self.0.bits() as u32 };
            let [a, b, c]: [[u32; MAX_LANES]; 3] =
                [(); 3].map(|()| std::array::from_fn(&mut value));
            let [x, y, z] = [a, b, c].map(|values| V::load(&values));
            let check = |vector: V, law: &dyn Fn(usize) -> u32| {
                assert_eq!(vector.values(), (0..V::LANES).map(law).collect::<Vec<_>>());
            };
            let chosen = |lane: usize| lanes >> lane & 1 == 1;
            let rank = |lane: usize| (0..lane).filter(|&earlier| chosen(earlier)).count();

            check((x & y) | (!x ^ z), &|i| (a[i] & b[i]) | (!a[i] ^ c[i]));
            let mut changed = x;
            changed.values_mut()[lanes as usize % V::LANES] = 5;
            check(changed, &|i| if i == lanes as usize % V::LANES { 5 } else { a[i] });
            check(x + y - z, &|i| a[i].wrapping_add(b[i]).wrapping_sub(c[i]));
            check((x << 5) ^ (y >> 27) ^ V::splat(9), &|i| (a[i] << 5) ^ (b[i] >> 27) ^ 9);
            check(x.select(y, z), &|i| (a[i] & b[i]) | (!a[i] & c[i]));
            check(V::majority([x, y, z]), &|i| (a[i] & b[i]) | (a[i] & c[i]) | (b[i] & c[i]));
            check(V::any([x, y, z]), &|i| a[i] | b[i] | c[i]);
            check(V::parity([x, y, z]), &|i| a[i] ^ b[i] ^ c[i]);
            check(x.if_zero(y, z), &|i| if b[i] == 0 { a[i] } else { c[i] });
            check((x & V::splat(30)).exp2(), &|i| 1 << (a[i] & 30));
            check(V::mask(lanes), &|i| if chosen(i) { u32::MAX } else { 0 });
            check(V::mask(x.zeros()), &|i| if a[i] == 0 { u32::MAX } else { 0 });
            check(x.expand(lanes, y), &|i| if chosen(i) { b[rank(i)] } else { a[i] });
            check(x.expand(lanes, y.compress(lanes)), &|i| if chosen(i) { b[i] } else { a[i] });
        }
    }

    #[test]
    fn every_backend_obeys_the_same_laws() {
        for backend in Backend::tested() {
            (0..2000).for_each(|case| backend.run(Laws(Random::new(1, case))));
        }
    }
}
