//! Sixteen lanes by the plain definition of each operation, for tests.
//!
//! It runs the kernels at AVX-512's width on any CPU.

use std::array::from_fn;

use super::vector::{LaneSet, MAX_LANES, Vector, members, operators};

#[derive(Clone, Copy)]
pub struct Model([u32; MAX_LANES]);

/// Not inlined, or each kernel would take minutes to compile.
#[inline(never)]
fn zip(a: Model, b: Model, operation: impl Fn(u32, u32) -> u32) -> [u32; MAX_LANES] {
    from_fn(|lane| operation(a.0[lane], b.0[lane]))
}

operators! { Model:
    BitAnd bitand |a, b: Self| zip(a, b, |a, b| a & b);
    BitOr bitor |a, b: Self| zip(a, b, |a, b| a | b);
    BitXor bitxor |a, b: Self| zip(a, b, |a, b| a ^ b);
    Add add |a, b: Self| zip(a, b, u32::wrapping_add);
    Sub sub |a, b: Self| zip(a, b, u32::wrapping_sub);
    Shl shl |a, bits: u32| zip(a, Self::splat(bits), |a, bits| a << bits);
    Shr shr |a, bits: u32| zip(a, Self::splat(bits), |a, bits| a >> bits);
}

impl Vector for Model {
    const LANES: usize = MAX_LANES;

    fn splat(value: u32) -> Self {
        Self([value; MAX_LANES])
    }

    fn load(values: &[u32]) -> Self {
        Self(from_fn(|lane| values[lane]))
    }

    fn values(&self) -> &[u32] {
        &self.0
    }

    fn values_mut(&mut self) -> &mut [u32] {
        &mut self.0
    }

    fn mask(lanes: LaneSet) -> Self {
        Self::splat(0).expand(lanes, Self::splat(u32::MAX))
    }

    fn zeros(self) -> LaneSet {
        (0..MAX_LANES).filter(|&lane| self.0[lane] == 0).map(|lane| 1 << lane).sum()
    }

    fn if_zero(self, test: Self, other: Self) -> Self {
        Self::mask(test.zeros()).select(self, other)
    }

    fn exp2(self) -> Self {
        Self(zip(self, self, |power, _| 1 << power))
    }

    fn compress(self, lanes: LaneSet) -> Self {
        // The rest is unspecified, so fill it with something that no kernel could use.
        let mut packed = Self::splat(0xDEAD_BEEF);
        members(lanes).enumerate().for_each(|(rank, lane)| packed.0[rank] = self.0[lane]);
        packed
    }

    fn expand(mut self, lanes: LaneSet, packed: Self) -> Self {
        members(lanes).enumerate().for_each(|(rank, lane)| self.0[lane] = packed.0[rank]);
        self
    }
}
