//! Sixteen lanes with AVX-512, where any function of three vectors is one instruction.

use std::arch::x86_64::*;

use super::vector::{Kernel, LaneSet, Vector, operators};

#[target_feature(enable = "avx512f,avx512bw,avx512vl,bmi1,bmi2,lzcnt,popcnt")]
pub fn run<K: Kernel>(kernel: K) -> K::Output {
    kernel.run::<Avx512>()
}

/// Private, so that code can come by this type only through [`run`].
#[derive(Clone, Copy)]
struct Avx512(__m512i);

/// Calls intrinsics that touch no memory.
macro_rules! avx512 {
    ($intrinsics:expr) => {
        // SAFETY: `Avx512` is reached only through `run`, whose caller has detected AVX-512.
        unsafe { $intrinsics }
    };
}

operators! { Avx512:
    BitAnd bitand |a, b: Self| avx512!(_mm512_and_si512(a.0, b.0));
    BitOr bitor |a, b: Self| avx512!(_mm512_or_si512(a.0, b.0));
    BitXor bitxor |a, b: Self| avx512!(_mm512_xor_si512(a.0, b.0));
    Add add |a, b: Self| avx512!(_mm512_add_epi32(a.0, b.0));
    Sub sub |a, b: Self| avx512!(_mm512_sub_epi32(a.0, b.0));
    Shl shl |a, bits: u32| avx512!(_mm512_sllv_epi32(a.0, Self::splat(bits).0));
    Shr shr |a, bits: u32| avx512!(_mm512_srlv_epi32(a.0, Self::splat(bits).0));
}

// The truth tables of the three operands; a formula over them is the truth table of that formula.
const A: i32 = 0xF0;
const B: i32 = 0xCC;
const C: i32 = 0xAA;

impl Avx512 {
    #[inline(always)]
    fn ternary<const TRUTH_TABLE: i32>([a, b, c]: [Self; 3]) -> Self {
        Self(avx512!(_mm512_ternarylogic_epi32::<TRUTH_TABLE>(a.0, b.0, c.0)))
    }
}

impl Vector for Avx512 {
    const LANES: usize = 16;

    #[inline(always)]
    fn splat(value: u32) -> Self {
        Self(avx512!(_mm512_set1_epi32(value as i32)))
    }

    #[inline(always)]
    fn load(values: &[u32]) -> Self {
        // SAFETY: the slice has the 64 bytes that are read, and any bits make a vector.
        Self(unsafe { values[..16].as_ptr().cast::<__m512i>().read_unaligned() })
    }

    #[inline(always)]
    fn values(&self) -> &[u32] {
        // SAFETY: the vector is sixteen aligned and initialised `u32`s, borrowed for as long.
        unsafe { &*(&raw const self.0).cast::<[u32; 16]>() }
    }

    #[inline(always)]
    fn values_mut(&mut self) -> &mut [u32] {
        // SAFETY: as in `values`; the borrow is exclusive, and any bits make a vector.
        unsafe { &mut *(&raw mut self.0).cast::<[u32; 16]>() }
    }

    #[inline(always)]
    fn mask(lanes: LaneSet) -> Self {
        Self(avx512!(_mm512_maskz_set1_epi32(lanes as u16, -1)))
    }

    #[inline(always)]
    fn zeros(self) -> LaneSet {
        avx512!(_mm512_testn_epi32_mask(self.0, self.0)).into()
    }

    #[inline(always)]
    fn if_zero(self, test: Self, other: Self) -> Self {
        Self(avx512!(_mm512_mask_mov_epi32(other.0, test.zeros() as u16, self.0)))
    }

    #[inline(always)]
    fn exp2(self) -> Self {
        Self(avx512!(_mm512_sllv_epi32(Self::splat(1).0, self.0)))
    }

    // Callers move many vectors by the same lanes. A permutation costs half as much as compressing
    // or expanding, and the compiler works out its indices only once.

    #[inline(always)]
    fn compress(self, lanes: LaneSet) -> Self {
        let members = avx512!(_mm512_maskz_compress_epi32(lanes as u16, Self::lane_numbers().0));
        Self(avx512!(_mm512_permutexvar_epi32(members, self.0)))
    }

    #[inline(always)]
    fn expand(self, lanes: LaneSet, packed: Self) -> Self {
        // A masked permutation would become a masked store, which is slow to read back.
        let own = Self::lane_numbers();
        let ranks = own + Self::splat(16);
        let sources = avx512!(_mm512_mask_expand_epi32(own.0, lanes as u16, ranks.0));
        Self(avx512!(_mm512_permutex2var_epi32(self.0, sources, packed.0)))
    }

    #[inline(always)]
    fn select(self, ones: Self, zeros: Self) -> Self {
        Self::ternary::<{ (A & B) | (!A & C) }>([self, ones, zeros])
    }

    #[inline(always)]
    fn majority(three: [Self; 3]) -> Self {
        Self::ternary::<{ (A & B) | (A & C) | (B & C) }>(three)
    }

    #[inline(always)]
    fn any(three: [Self; 3]) -> Self {
        Self::ternary::<{ A | B | C }>(three)
    }

    #[inline(always)]
    fn parity(three: [Self; 3]) -> Self {
        Self::ternary::<{ A ^ B ^ C }>(three)
    }
}
