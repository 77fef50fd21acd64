//! The rules for strong links, and how each names and ranks its chains.

use std::cmp::Reverse;

use arrayvec::ArrayVec;
use kakutei_core::Digit;
use kakutei_core::HouseKind::{self, Box, Column, Row};

use super::links::{GENERAL, Links, TURBOT};
use crate::Technique as T;
use crate::sort::Sort;
use crate::step::Code;

/// A search for chains of strong links.
///
/// A chain's tier tells the kinds of its houses: 0 for parallel lines, 1 for rows and columns, 2
/// for boxes with at most one kind of line, and 3 for all three kinds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LinkRule {
    /// Chains and rings of two to four links.
    General(u8),
    /// Chains and rings of two links, at most one of them in a box, as the revised scale has them.
    Turbot,
    /// Like `Turbot` in release 1.15.10, to which a ring is a chain like any other.
    OpenTurbot,
    /// Three links in release 1.15.10.
    OpenThree,
}

/// A link on a chain.
pub(super) struct Hop {
    /// Its place among the links of its digit, which are listed by house.
    pub index: usize,
    /// The end at which it is entered.
    pub side: usize,
    pub kind: HouseKind,
    pub is_grouped: bool,
}

/// What a rule makes of a chain.
pub(super) struct Class {
    pub technique: T,
    pub tier: u8,
    pub code: Code,
    order: Order,
}

/// The order of chains that have one rating and clear equally many cells.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
struct Order {
    code: Code,
    kinds: ArrayVec<usize, 4>,
    digit: Digit,
    links: ArrayVec<usize, 4>,
    arrangement: usize,
    sides: ArrayVec<usize, 4>,
}

/// A chain's place among those of its rule, lowest first.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Rank(u32, Reverse<usize>, Order);

impl Rank {
    pub fn new(cost: u32, removals: usize, class: &Class) -> Self {
        Self(cost, Reverse(removals), class.order.clone())
    }
}

/// For two, three and four links: the orders in which they are tried, each link being numbered by
/// its house. The other orders are the reverses of these.
const ARRANGEMENTS: [&[&str]; 3] = [
    &["01"],
    &["012", "102", "021"],
    &[
        "0123", "1023", "2013", "0213", "1203", "2103", "0321", "0231", "1032", "0132", "1302",
        "0312",
    ],
];

const TURBOT_KINDS: [[HouseKind; 2]; 5] =
    [[Row, Row], [Column, Column], [Column, Row], [Row, Box], [Column, Box]];

/// By the number of links: skyscrapers, kites, other chains and rings, each plain and grouped.
const GENERAL_NAMES: [[[T; 2]; 4]; 3] = [
    [
        [T::SKYSCRAPER, T::GROUPED_SKYSCRAPER],
        [T::TWO_STRING_KITE, T::GROUPED_TWO_STRING_KITE],
        [T::TWO_LINKS, T::GROUPED_TWO_LINKS],
        [T::TWO_LINK_LOOP, T::GROUPED_TWO_LINK_LOOP],
    ],
    [
        [T::THREE_SKYSCRAPERS, T::GROUPED_THREE_SKYSCRAPERS],
        [T::THREE_STRING_KITE, T::GROUPED_THREE_STRING_KITE],
        [T::THREE_LINKS, T::GROUPED_THREE_LINKS],
        [T::THREE_LINK_LOOP, T::GROUPED_THREE_LINK_LOOP],
    ],
    [
        [T::FOUR_SKYSCRAPERS, T::GROUPED_FOUR_SKYSCRAPERS],
        [T::FOUR_LINKS, T::GROUPED_FOUR_LINKS],
        [T::FOUR_LINKS, T::GROUPED_FOUR_LINKS],
        [T::FOUR_LINK_LOOP, T::GROUPED_FOUR_LINK_LOOP],
    ],
];

/// The turbot rule's rings: skyscrapers, kites and the others, each plain and grouped.
const TURBOT_RING_NAMES: [[T; 2]; 3] = [
    [T::SKYSCRAPER_LOOP, T::GROUPED_SKYSCRAPER_LOOP],
    [T::KITE_LOOP, T::GROUPED_KITE_LOOP],
    [T::TWO_LINK_LOOP, T::GROUPED_TWO_LINK_LOOP],
];

impl LinkRule {
    /// The number of links.
    #[inline(always)]
    pub(crate) fn length(self) -> usize {
        match self {
            Self::General(length) => length.into(),
            Self::Turbot | Self::OpenTurbot => 2,
            Self::OpenThree => 3,
        }
    }

    #[inline(always)]
    pub(crate) fn has_rings(self) -> bool {
        matches!(self, Self::General(_) | Self::Turbot)
    }

    #[inline(always)]
    pub(crate) fn is_turbot(self) -> bool {
        matches!(self, Self::Turbot | Self::OpenTurbot)
    }

    pub(super) fn links(self) -> &'static Links {
        if self.is_turbot() { &TURBOT } else { &GENERAL }
    }

    /// The technique of a chain of this tier.
    pub(crate) fn technique(self, tier: u8, is_ring: bool, is_grouped: bool) -> T {
        let form = usize::from(tier.min(2));
        let names = match is_ring {
            true if self.is_turbot() => TURBOT_RING_NAMES[form],
            _ => GENERAL_NAMES[self.length() - 2][if is_ring { 3 } else { form }],
        };
        names[usize::from(is_grouped)]
    }

    /// `None` if the rule does not try these links in this order.
    pub(super) fn classify(self, hops: &[Hop], digit: Digit, is_ring: bool) -> Option<Class> {
        let has = |kind| hops.iter().any(|hop| hop.kind == kind);
        let mut tier = 2 * u8::from(has(Box)) + u8::from(has(Row) && has(Column));
        let grouped = hops.iter().filter(|hop| hop.is_grouped).count();
        let order = match hops {
            [first, second] if self.is_turbot() => {
                // With a plain link in the box, a grouped one in the line makes it a kite.
                if tier == 2 && first.is_grouped && !second.is_grouped {
                    tier = 1;
                }
                turbot_order([first, second], grouped, digit)?
            }
            _ => self.general_order(hops, grouped, digit)?,
        };
        let code = if self.is_turbot() && grouped == 0 { Code::default() } else { order.code };
        Some(Class { technique: self.technique(tier, is_ring, grouped > 0), tier, code, order })
    }

    fn general_order(self, hops: &[Hop], grouped: usize, digit: Digit) -> Option<Order> {
        let mut sorted: ArrayVec<_, 4> = hops.iter().map(|hop| (hop.index, hop.kind)).collect();
        sorted.lean_sort_unstable();
        let fits = |numbers: &&str| {
            let links = numbers.bytes().map(|number| sorted[usize::from(number - b'0')].0);
            links.eq(hops.iter().map(|hop| hop.index))
        };
        let arrangement = ARRANGEMENTS[hops.len() - 2].iter().position(fits)?;
        // The least spelling of the kinds, in either direction and with rows and columns exchanged.
        let spellings = [[0, 1, 2], [0, 2, 1]].into_iter().flat_map(|figures| {
            let shape = hops.iter().map(move |hop| figures[hop.kind as usize]);
            [
                Code::of([grouped].into_iter().chain(shape.clone())),
                Code::of([grouped].into_iter().chain(shape.rev())),
            ]
        });
        let mut kinds: ArrayVec<_, 4> = sorted.iter().map(|&(_, kind)| kind as usize).collect();
        if self != Self::OpenThree {
            kinds.reverse();
        }
        let links = sorted.iter().map(|&(index, _)| index).collect();
        let sides = hops.iter().map(|hop| hop.side).collect();
        Some(Order { code: spellings.min()?, kinds, digit, links, arrangement, sides })
    }
}

fn turbot_order(hops @ [first, second]: [&Hop; 2], grouped: usize, digit: Digit) -> Option<Order> {
    let kinds = TURBOT_KINDS.iter().position(|&kinds| kinds == [first.kind, second.kind])?;
    (first.kind != second.kind || first.index < second.index).then(|| Order {
        code: Code::of([usize::from(grouped > 1), usize::from(grouped > 0)]),
        kinds: ArrayVec::from_iter([kinds]),
        digit,
        links: hops.iter().map(|hop| hop.index).collect(),
        arrangement: 0,
        sides: hops.iter().map(|hop| hop.side).collect(),
    })
}
