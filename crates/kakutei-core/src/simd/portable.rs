//! Four lanes, on any CPU.

use super::route::{route, routed_moves};
use super::vector::{LaneSet, Vector, operators};

#[derive(Clone, Copy)]
#[repr(align(16))]
pub struct Portable([u32; 4]);

#[inline(always)]
fn each(value: impl Fn(usize) -> u32) -> [u32; 4] {
    [value(0), value(1), value(2), value(3)]
}

/// Bitwise logic, named by the instruction that every CPU of an architecture has. Written lane by
/// lane, the kernels' long formulas are too deep for the compiler to vectorise.
macro_rules! logic {
    ($a:ident $operator:tt $b:ident, $sse2:ident, $neon:ident) => {{
        #[cfg(target_arch = "x86_64")]
        use std::arch::x86_64::{__m128i as Register, $sse2 as instruction};
        #[cfg(all(target_arch = "aarch64", target_feature = "neon"))]
        use std::arch::aarch64::{uint32x4_t as Register, $neon as instruction};

        #[cfg(any(target_arch = "x86_64", all(target_arch = "aarch64", target_feature = "neon")))]
        // SAFETY: the whole program relies on these instructions, and any 128 bits are valid as a
        // register and as four words.
        let lanes = unsafe {
            let [a, b] = std::mem::transmute::<[[u32; 4]; 2], [Register; 2]>([$a.0, $b.0]);
            std::mem::transmute::<Register, [u32; 4]>(instruction(a, b))
        };
        #[cfg(not(any(target_arch = "x86_64", all(target_arch = "aarch64", target_feature = "neon"))))]
        let lanes = each(|lane| $a.0[lane] $operator $b.0[lane]);
        lanes
    }};
}

operators! { Portable:
    BitAnd bitand |a, b: Self| logic!(a & b, _mm_and_si128, vandq_u32);
    BitOr bitor |a, b: Self| logic!(a | b, _mm_or_si128, vorrq_u32);
    BitXor bitxor |a, b: Self| logic!(a ^ b, _mm_xor_si128, veorq_u32);
    Add add |a, b: Self| each(|lane| a.0[lane].wrapping_add(b.0[lane]));
    Sub sub |a, b: Self| each(|lane| a.0[lane].wrapping_sub(b.0[lane]));
    Shl shl |a, bits: u32| each(|lane| a.0[lane] << bits);
    Shr shr |a, bits: u32| each(|lane| a.0[lane] >> bits);
}

impl Portable {
    #[inline(always)]
    fn blend(self, ones: Self, zeros: Self) -> Self {
        self.select(ones, zeros)
    }

    /// The values of the lanes named by `sources`.
    #[inline(always)]
    fn shuffle(self, sources: [u8; 8]) -> Self {
        Self(each(|lane| self.0[usize::from(sources[lane] % 4)]))
    }
}

impl From<[u32; 3]> for Portable {
    /// The last lane is unspecified.
    #[inline(always)]
    fn from([a, b, c]: [u32; 3]) -> Self {
        Self([a, b, c, c])
    }
}

impl Vector for Portable {
    const LANES: usize = 4;

    #[inline(always)]
    fn splat(value: u32) -> Self {
        Self([value; 4])
    }

    #[inline(always)]
    fn load(values: &[u32]) -> Self {
        Self(*values.first_chunk().expect("a value for each lane"))
    }

    #[inline(always)]
    fn values(&self) -> &[u32] {
        &self.0
    }

    #[inline(always)]
    fn values_mut(&mut self) -> &mut [u32] {
        &mut self.0
    }

    #[inline(always)]
    fn mask(lanes: LaneSet) -> Self {
        Self(each(|lane| if lanes & (1 << lane) == 0 { 0 } else { u32::MAX }))
    }

    #[inline(always)]
    fn zeros(self) -> LaneSet {
        each(|lane| LaneSet::from(self.0[lane] == 0) << lane).iter().sum()
    }

    #[inline(always)]
    fn if_zero(self, test: Self, other: Self) -> Self {
        Self(each(|lane| if test.0[lane] == 0 { u32::MAX } else { 0 })).select(self, other)
    }

    #[inline(always)]
    fn exp2(self) -> Self {
        Self(each(|lane| 1 << (self.0[lane] % 32)))
    }

    routed_moves!();
}
