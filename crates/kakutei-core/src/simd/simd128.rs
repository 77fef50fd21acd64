//! Four lanes with WebAssembly's 128-bit vectors. A module that uses them loads only where they
//! exist, so they are chosen when it is compiled.

use std::arch::wasm32::*;

use super::route::{route, routed_moves};
use super::vector::{LaneSet, Vector, operators};

#[derive(Clone, Copy)]
pub struct Simd128(v128);

operators! { Simd128:
    BitAnd bitand |a, b: Self| v128_and(a.0, b.0);
    BitOr bitor |a, b: Self| v128_or(a.0, b.0);
    BitXor bitxor |a, b: Self| v128_xor(a.0, b.0);
    Add add |a, b: Self| u32x4_add(a.0, b.0);
    Sub sub |a, b: Self| u32x4_sub(a.0, b.0);
    Shl shl |a, bits: u32| u32x4_shl(a.0, bits);
    Shr shr |a, bits: u32| u32x4_shr(a.0, bits);
}

impl Simd128 {
    #[inline(always)]
    fn zero_mask(self) -> Self {
        Self(u32x4_eq(self.0, u32x4_splat(0)))
    }

    #[inline(always)]
    fn blend(self, ones: Self, zeros: Self) -> Self {
        self.select(ones, zeros)
    }

    /// Each of the first four bytes, repeated across a lane.
    #[inline(always)]
    fn spread([a, b, c, d, ..]: [u8; 8]) -> v128 {
        let bytes = u32x4_splat(u32::from_le_bytes([a, b, c, d]));
        u8x16_shuffle::<0, 0, 0, 0, 1, 1, 1, 1, 2, 2, 2, 2, 3, 3, 3, 3>(bytes, bytes)
    }

    /// The values of the lanes named by `sources`.
    #[inline(always)]
    fn shuffle(self, sources: [u8; 8]) -> Self {
        let bytes = v128_or(u32x4_shl(Self::spread(sources), 2), u32x4_splat(0x0302_0100));
        Self(u8x16_swizzle(self.0, bytes))
    }
}

impl Vector for Simd128 {
    const LANES: usize = 4;

    #[inline(always)]
    fn splat(value: u32) -> Self {
        Self(u32x4_splat(value))
    }

    #[inline(always)]
    fn load(values: &[u32]) -> Self {
        let &[a, b, c, d] = values.first_chunk().expect("a value for each lane");
        Self(u32x4(a, b, c, d))
    }

    #[inline(always)]
    fn values(&self) -> &[u32] {
        // SAFETY: the vector is four aligned and initialised `u32`s, borrowed for as long.
        unsafe { &*(&raw const self.0).cast::<[u32; 4]>() }
    }

    #[inline(always)]
    fn values_mut(&mut self) -> &mut [u32] {
        // SAFETY: as in `values`; the borrow is exclusive, and any bits make a vector.
        unsafe { &mut *(&raw mut self.0).cast::<[u32; 4]>() }
    }

    #[inline(always)]
    fn mask(lanes: LaneSet) -> Self {
        Self(Self::spread(route(lanes).mask))
    }

    #[inline(always)]
    fn zeros(self) -> LaneSet {
        u32x4_bitmask(self.zero_mask().0).into()
    }

    #[inline(always)]
    fn if_zero(self, test: Self, other: Self) -> Self {
        test.zero_mask().select(self, other)
    }

    #[inline(always)]
    fn exp2(self) -> Self {
        // No shift differs by lane, so the value goes into the exponent of a float.
        Self(i32x4_trunc_sat_f32x4(((self + Self::splat(127)) << 23).0))
    }

    routed_moves!();
}
