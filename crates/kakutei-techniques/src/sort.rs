//! Sorting. The standard sorts take several kilobytes for each type and key, so the small build has
//! Shell's in their place.

const IS_SMALL: bool = cfg!(kakutei_small);

/// The slice's sorts of the same names. A result must not depend on how an unstable one breaks ties.
pub(crate) trait Sort<T> {
    fn lean_sort_by_key<K: Ord>(&mut self, key: impl FnMut(&T) -> K);
    fn lean_sort_unstable_by_key<K: Ord>(&mut self, key: impl FnMut(&T) -> K);
    fn lean_sort_unstable(&mut self)
    where
        T: Ord;
}

impl<T> Sort<T> for [T] {
    #[inline(always)]
    fn lean_sort_by_key<K: Ord>(&mut self, mut key: impl FnMut(&T) -> K) {
        if IS_SMALL { shell(self, &[1], |a, b| key(a) < key(b)) } else { self.sort_by_key(key) }
    }

    #[inline(always)]
    fn lean_sort_unstable_by_key<K: Ord>(&mut self, mut key: impl FnMut(&T) -> K) {
        if IS_SMALL {
            shell(self, GAPS, |a, b| key(a) < key(b))
        } else {
            self.sort_unstable_by_key(key)
        }
    }

    #[inline(always)]
    fn lean_sort_unstable(&mut self)
    where
        T: Ord,
    {
        if IS_SMALL { shell(self, GAPS, T::lt) } else { self.sort_unstable() }
    }
}

/// The places of some keys from the least up, equal ones in their order. Unlike a sort of the items
/// that have the keys, this one is not compiled for each size.
pub(crate) fn ascending<K: Ord>(keys: impl Iterator<Item = K>) -> impl Iterator<Item = usize> {
    let mut order = Vec::from_iter(keys.zip(0_usize..));
    order.lean_sort_unstable();
    order.into_iter().map(|(_, place)| place)
}

/// Ciura's sequence.
const GAPS: &[usize] = &[1750, 701, 301, 132, 57, 23, 10, 4, 1];

/// With the gap 1 alone, it is a stable insertion sort.
#[inline(never)]
fn shell<T>(items: &mut [T], gaps: &[usize], mut is_less: impl FnMut(&T, &T) -> bool) {
    for &gap in gaps {
        for mut at in gap..items.len() {
            while at >= gap && is_less(&items[at], &items[at - gap]) {
                items.swap(at, at - gap);
                at -= gap;
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use kakutei_core::Random;

    use super::*;

    #[test]
    fn shells_sort_agrees_with_the_standard_ones() {
        let mut random = Random::new(1, 0);
        for length in [0, 1, 2, 9, 100, 2000] {
            let items = Vec::from_iter((0..length).map(|place| (random.below(50), place)));
            let [mut expected, mut stable, mut unstable] = [(); 3].map(|()| items.clone());
            expected.sort_by_key(|item| item.0);
            shell(&mut stable, &[1], |a, b| a.0 < b.0);
            shell(&mut unstable, GAPS, |a, b| a < b);
            assert_eq!((&stable, &unstable), (&expected, &expected));
        }
    }
}
