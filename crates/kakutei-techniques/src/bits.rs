//! Small masks of positions, digits or houses.

use std::ops::ControlFlow;

/// The indices of the set bits, ascending.
#[inline(always)]
pub(crate) fn ones(mask: impl Into<u64>) -> impl Iterator<Item = usize> + Clone {
    let mut mask = mask.into();
    std::iter::from_fn(move || {
        let index = (mask != 0).then(|| mask.trailing_zeros() as usize)?;
        mask &= mask - 1;
        Some(index)
    })
}

/// Whether two or more bits are set.
#[inline(always)]
pub(crate) fn several(mask: u16) -> bool {
    mask & mask.wrapping_sub(1) != 0
}

/// Whether exactly one bit is set.
#[inline(always)]
pub(crate) fn lone(mask: u16) -> bool {
    mask ^ mask.wrapping_sub(1) > mask.wrapping_sub(1)
}

/// The number of set bits, by table, since baseline x86-64 has no instruction for it.
#[inline(always)]
pub(crate) fn count(mask: u16) -> usize {
    const IN_BYTE: [u8; 256] = {
        let mut counts = [0; 256];
        let mut byte = 0;
        while byte < 256 {
            counts[byte] = byte.count_ones() as u8;
            byte += 1;
        }
        counts
    };
    let [low, high] = mask.to_le_bytes();
    usize::from(IN_BYTE[usize::from(low)] + IN_BYTE[usize::from(high)])
}

/// Visits each choice of `size` of the `eligible` masks whose union has at most `limit` bits, with
/// that union. Choices come in SE's order: the highest member decides first.
#[inline]
pub(crate) fn each_choice<B>(
    masks: &[u16],
    eligible: u16,
    size: usize,
    limit: usize,
    visit: &mut impl FnMut(u16, u16) -> ControlFlow<B>,
) -> ControlFlow<B> {
    fn extend<B>(
        masks: &[u16],
        eligible: u16,
        (size, limit): (usize, usize),
        (chosen, union): (u16, u16),
        visit: &mut impl FnMut(u16, u16) -> ControlFlow<B>,
    ) -> ControlFlow<B> {
        for highest in ones(eligible).skip(size - 1) {
            let (chosen, union) = (chosen | 1 << highest, union | masks[highest]);
            if count(union) > limit {
                continue;
            }
            if size == 1 {
                visit(chosen, union)?;
            } else {
                let lower = eligible & ((1 << highest) - 1);
                extend(masks, lower, (size - 1, limit), (chosen, union), visit)?;
            }
        }
        ControlFlow::Continue(())
    }
    match size {
        0 => visit(0, 0),
        _ if count(eligible) < size => ControlFlow::Continue(()),
        _ => extend(masks, eligible, (size, limit), (0, 0), visit),
    }
}

/// Visits each set of `size` masks, of two or more bits each, that have `size` bits between them:
/// the shape common to naked sets, hidden sets and fish.
#[inline(always)]
pub(crate) fn each_tight_set<B>(
    masks: &[u16],
    size: usize,
    mut visit: impl FnMut(u16, u16) -> ControlFlow<B>,
) -> ControlFlow<B> {
    let fits = |mask: u16| (2..=size).contains(&count(mask));
    let eligible = masks.iter().rev().fold(0, |bits, &mask| bits << 1 | u16::from(fits(mask)));
    if size == 2 {
        // Pairs are sought most often, and are simply equal masks.
        for high in ones(eligible & eligible.wrapping_sub(1)) {
            let twins = masks
                .iter()
                .rev()
                .fold(0, |bits, &mask| bits << 1 | u16::from(mask == masks[high]));
            for low in ones(twins & ((1 << high) - 1)) {
                visit(1 << high | 1 << low, masks[high])?;
            }
        }
        return ControlFlow::Continue(());
    }
    each_choice(masks, eligible, size, size, &mut |chosen, union| {
        if count(union) == size { visit(chosen, union) } else { ControlFlow::Continue(()) }
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_highest_member_orders_choices() {
        let mut seen = Vec::new();
        let _ = each_choice::<()>(&[0; 4], 0b1111, 2, 0, &mut |chosen, _| {
            seen.push(chosen);
            ControlFlow::Continue(())
        });
        assert_eq!(seen, [0b0011, 0b0101, 0b0110, 0b1001, 0b1010, 0b1100]);
    }

    #[test]
    fn counting_shortcuts_agree_with_counting() {
        for mask in 0..=u16::MAX {
            let bits = mask.count_ones() as usize;
            assert_eq!((count(mask), lone(mask), several(mask)), (bits, bits == 1, bits > 1));
        }
    }
}
