//! Four lanes in plain Rust, which the compiler maps to SSE2 or NEON.

use super::vector::{LaneSet, Vector, operators};

#[derive(Clone, Copy)]
#[repr(align(16))]
pub struct Portable([u32; 4]);

#[inline(always)]
fn each(value: impl Fn(usize) -> u32) -> [u32; 4] {
    [value(0), value(1), value(2), value(3)]
}

operators! { Portable:
    BitAnd bitand |a, b: Self| each(|lane| a.0[lane] & b.0[lane]);
    BitOr bitor |a, b: Self| each(|lane| a.0[lane] | b.0[lane]);
    BitXor bitxor |a, b: Self| each(|lane| a.0[lane] ^ b.0[lane]);
    Add add |a, b: Self| each(|lane| a.0[lane].wrapping_add(b.0[lane]));
    Sub sub |a, b: Self| each(|lane| a.0[lane].wrapping_sub(b.0[lane]));
    Shl shl |a, bits: u32| each(|lane| a.0[lane] << bits);
    Shr shr |a, bits: u32| each(|lane| a.0[lane] >> bits);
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
    fn compress(self, lanes: LaneSet) -> Self {
        Self(each(|slot| self.0[usize::from(MEMBERS[lanes as usize % 256][slot] % 4)]))
    }

    #[inline(always)]
    fn expand(self, lanes: LaneSet, packed: Self) -> Self {
        let spread = each(|lane| packed.0[usize::from(RANKS[lanes as usize % 256][lane] % 4)]);
        Self::mask(lanes).select(Self(spread), self)
    }
}

/// For each set of up to eight lanes, its members in order.
pub const MEMBERS: &[[u8; 8]; 256] = &routes().0;

/// For each set of up to eight lanes, how many members come before each member.
pub const RANKS: &[[u8; 8]; 256] = &routes().1;

const fn routes() -> ([[u8; 8]; 256], [[u8; 8]; 256]) {
    let (mut members, mut ranks) = ([[0; 8]; 256], [[0; 8]; 256]);
    let mut entry = 0;
    while entry < 256 * 8 {
        let (lanes, lane): (usize, usize) = (entry / 8, entry % 8);
        if lanes >> lane & 1 == 1 {
            let rank = (lanes % (1 << lane)).count_ones();
            members[lanes][rank as usize] = lane as u8;
            ranks[lanes][lane] = rank as u8;
        }
        entry += 1;
    }
    (members, ranks)
}
