//! How to compress and expand up to eight lanes, for instruction sets that cannot.

use super::vector::LaneSet;

/// The shuffles for one set of lanes.
#[derive(Clone, Copy)]
pub struct Route {
    /// The members, in order.
    pub members: [u8; 8],
    /// For each member, how many come before it.
    pub ranks: [u8; 8],
    /// All ones for each member.
    pub mask: [u8; 8],
}

#[inline(always)]
pub fn route(lanes: LaneSet) -> &'static Route {
    &ROUTES[lanes as usize % 256]
}

/// `compress` and `expand`, for a vector that can `shuffle` its lanes.
macro_rules! routed_moves {
    () => {
        #[inline(always)]
        fn compress(self, lanes: LaneSet) -> Self {
            self.shuffle(route(lanes).members)
        }

        #[inline(always)]
        fn expand(self, lanes: LaneSet, packed: Self) -> Self {
            Self::mask(lanes).blend(packed.shuffle(route(lanes).ranks), self)
        }
    };
}
pub(super) use routed_moves;

static ROUTES: [Route; 256] = {
    let mut routes = [Route { members: [0; 8], ranks: [0; 8], mask: [0; 8] }; 256];
    let mut entry = 0_usize;
    while entry < 256 * 8 {
        let (lanes, lane) = (entry / 8, entry % 8);
        if lanes >> lane & 1 == 1 {
            let rank = (lanes % (1 << lane)).count_ones();
            routes[lanes].members[rank as usize] = lane as u8;
            routes[lanes].ranks[lane] = rank as u8;
            routes[lanes].mask[lane] = u8::MAX;
        }
        entry += 1;
    }
    routes
};
