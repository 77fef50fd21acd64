//! Eight lanes with AVX2.

use std::arch::x86_64::*;

use super::route::{route, routed_moves};
use super::vector::{Kernel, LaneSet, Vector, operators};

#[target_feature(enable = "avx2,bmi1,bmi2,lzcnt,popcnt")]
pub fn run<K: Kernel>(kernel: K) -> K::Output {
    kernel.run::<Avx2>()
}

/// Private, so that code can come by this type only through [`run`].
#[derive(Clone, Copy)]
struct Avx2(__m256i);

/// Calls intrinsics that touch no memory.
macro_rules! avx2 {
    ($intrinsics:expr) => {
        // SAFETY: `Avx2` is reached only through `run`, whose caller has detected AVX2.
        unsafe { $intrinsics }
    };
}

operators! { Avx2:
    BitAnd bitand |a, b: Self| avx2!(_mm256_and_si256(a.0, b.0));
    BitOr bitor |a, b: Self| avx2!(_mm256_or_si256(a.0, b.0));
    BitXor bitxor |a, b: Self| avx2!(_mm256_xor_si256(a.0, b.0));
    Add add |a, b: Self| avx2!(_mm256_add_epi32(a.0, b.0));
    Sub sub |a, b: Self| avx2!(_mm256_sub_epi32(a.0, b.0));
    Shl shl |a, bits: u32| avx2!(_mm256_sllv_epi32(a.0, Self::splat(bits).0));
    Shr shr |a, bits: u32| avx2!(_mm256_srlv_epi32(a.0, Self::splat(bits).0));
}

impl Avx2 {
    #[inline(always)]
    fn zero_mask(self) -> Self {
        Self(avx2!(_mm256_cmpeq_epi32(self.0, _mm256_setzero_si256())))
    }

    /// [`Vector::select`] in one instruction, for a mask of whole lanes.
    #[inline(always)]
    fn blend(self, ones: Self, zeros: Self) -> Self {
        Self(avx2!(_mm256_blendv_epi8(zeros.0, ones.0, self.0)))
    }

    /// Sign-extends the bytes.
    #[inline(always)]
    fn from_bytes(bytes: [u8; 8]) -> Self {
        Self(avx2!(_mm256_cvtepi8_epi32(_mm_cvtsi64_si128(i64::from_le_bytes(bytes)))))
    }

    /// The values of the lanes named by `sources`.
    #[inline(always)]
    fn shuffle(self, sources: [u8; 8]) -> Self {
        Self(avx2!(_mm256_permutevar8x32_epi32(self.0, Self::from_bytes(sources).0)))
    }
}

impl Vector for Avx2 {
    const LANES: usize = 8;

    #[inline(always)]
    fn splat(value: u32) -> Self {
        Self(avx2!(_mm256_set1_epi32(value as i32)))
    }

    #[inline(always)]
    fn load(values: &[u32]) -> Self {
        // SAFETY: the slice has the 32 bytes that are read, and any bits make a vector.
        Self(unsafe { values[..8].as_ptr().cast::<__m256i>().read_unaligned() })
    }

    #[inline(always)]
    fn values(&self) -> &[u32] {
        // SAFETY: the vector is eight aligned and initialised `u32`s, borrowed for as long.
        unsafe { &*(&raw const self.0).cast::<[u32; 8]>() }
    }

    #[inline(always)]
    fn values_mut(&mut self) -> &mut [u32] {
        // SAFETY: as in `values`; the borrow is exclusive, and any bits make a vector.
        unsafe { &mut *(&raw mut self.0).cast::<[u32; 8]>() }
    }

    #[inline(always)]
    fn mask(lanes: LaneSet) -> Self {
        // Given a comparison, the compiler would turn `expand` into a masked store: slow on AMD.
        Self::from_bytes(route(lanes).mask)
    }

    #[inline(always)]
    fn zeros(self) -> LaneSet {
        avx2!(_mm256_movemask_ps(_mm256_castsi256_ps(self.zero_mask().0))) as LaneSet
    }

    #[inline(always)]
    fn if_zero(self, test: Self, other: Self) -> Self {
        test.zero_mask().select(self, other)
    }

    #[inline(always)]
    fn exp2(self) -> Self {
        Self(avx2!(_mm256_sllv_epi32(Self::splat(1).0, self.0)))
    }

    routed_moves!();
}
