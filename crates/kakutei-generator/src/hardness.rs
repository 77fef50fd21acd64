//! A quick stand-in for the rating of very hard puzzles, whose exact rating takes far longer.
//!
//! Every false candidate is assumed at once, each in its own bit of a wide word, and followed with
//! singles. An assumption that meets a contradiction is struck out of all the others. Hardness is
//! the number of assumptions still standing, summed over the sweeps. It grows smoothly where ratings
//! jump, so a search can climb it.

use kakutei_core::simd::Backend;
use kakutei_core::{Array, Cell, DigitSet, Grid, House, Shape, Size};
use kakutei_techniques::Rating;

use crate::probe::{self, Probe};

/// A puzzle that stalls counts as lasting this many sweeps.
const SWEEPS: u32 = 40;
const WORDS: usize = 4;

/// A bit for each assumption. The few puzzles with more false candidates leave some untried.
type Bits = [u64; WORDS];

/// The hardness that most puzzles of this rating reach, if it is high enough for that to help.
pub fn least_for<S: Shape>(rating: Rating) -> Option<u32> {
    let least = match rating.tenths() {
        _ if S::SIZE != Size::Nine => return None,
        ..86 => return None,
        86..90 => 100,
        90..93 => 200,
        93..95 => 500,
        95..100 => 1500,
        _ => 2000,
    };
    Some(least)
}

/// Under which assumptions a candidate is still possible, and under which it is certain.
#[derive(Clone, Copy)]
#[repr(align(64))]
struct Fate {
    possible: Bits,
    certain: Bits,
}

pub struct Gauge<S: Shape> {
    backend: Backend,
    probe: Probe<S>,
    /// The false candidates, in the order of their bits, and then the true ones.
    fates: Vec<Fate>,
    /// The candidates of each cell, and of each digit in each house: just one of a group is true.
    members: Vec<u16>,
    group_sizes: Vec<u8>,
}

impl<S: Shape> Gauge<S> {
    pub fn new(backend: Backend) -> Self {
        let probe = Probe::new(backend);
        Self { backend, probe, fates: Vec::new(), members: Vec::new(), group_sizes: Vec::new() }
    }

    pub fn measure(&mut self, puzzle: &Grid<S>, solution: &Grid<S>) -> u32 {
        let Some((marks, spare @ 1..)) = self.probe.reduce(&probe::marks(puzzle)) else { return 0 };
        let mut standing = self.assume(&marks, solution, spare as usize);
        let total = self.backend.accelerate(
            #[inline(always)]
            || {
                let mut hardness = 0;
                for sweeps_left in (1..=SWEEPS).rev() {
                    let (broken, changed) = self.sweep(standing);
                    for (word, mut fallen) in broken.into_iter().enumerate() {
                        standing[word] &= !fallen;
                        while fallen != 0 {
                            self.fates[64 * word + fallen.trailing_zeros() as usize].possible =
                                [0; WORDS];
                            fallen &= fallen - 1;
                        }
                    }
                    let survivors: u32 = standing.map(u64::count_ones).iter().sum();
                    if survivors == 0 || (broken == [0; WORDS] && !changed) {
                        return hardness + survivors * sweeps_left;
                    }
                    hardness += survivors;
                }
                hardness
            },
        );
        total
    }

    /// Sets up the candidates of the open cells, of which `spare` are false. Gives the bits in use.
    fn assume(&mut self, marks: &probe::Marks<S>, solution: &Grid<S>, spare: usize) -> Bits {
        let digits = |cell: Cell<S>| {
            let digits = DigitSet::from_bits(marks[cell.index()]);
            if digits.len() > 1 { digits } else { DigitSet::EMPTY }
        };
        let mut in_houses =
            S::PerHouse::filled(S::PerDigit::filled((0, S::PerDigit::filled(0u16))));
        let (mut next_false, mut next_true) = (0, spare as u16);
        self.members.clear();
        self.group_sizes.clear();
        for cell in Cell::all().filter(|&cell| !digits(cell).is_empty()) {
            self.group_sizes.push(digits(cell).len() as u8);
            for digit in digits(cell) {
                let is_true = solution.get(cell) == Some(digit);
                let next = if is_true { &mut next_true } else { &mut next_false };
                self.members.push(*next);
                for house in cell.houses() {
                    let (size, members) = &mut in_houses[house.index()][digit.index()];
                    members[usize::from(*size)] = *next;
                    *size += 1u8;
                }
                *next += 1;
            }
        }
        for house in House::<S>::all() {
            for (size, members) in
                in_houses[house.index()].as_ref().iter().filter(|group| group.0 > 0)
            {
                self.group_sizes.push(*size);
                self.members.extend_from_slice(&members.as_ref()[..usize::from(*size)]);
            }
        }

        self.fates.clear();
        self.fates
            .resize(next_true.into(), Fate { possible: [u64::MAX; WORDS], certain: [0; WORDS] });
        let mut used = [0; WORDS];
        for (bit, fate) in self.fates.iter_mut().enumerate().take(spare.min(64 * WORDS)) {
            fate.certain[bit / 64] = 1 << (bit % 64);
            used[bit / 64] |= 1 << (bit % 64);
        }
        used
    }

    /// Applies singles to each group once. Gives the standing assumptions that broke, and whether
    /// any of them got further.
    #[inline(always)]
    fn sweep(&mut self, standing: Bits) -> (Bits, bool) {
        let (mut broken, mut changed) = ([0; WORDS], [0; WORDS]);
        let mut rest = &self.members[..];
        for &size in &self.group_sizes {
            let group;
            (group, rest) = rest.split_at(size.into());
            let (mut once, mut twice, mut taken) = ([0; WORDS], [0; WORDS], [0; WORDS]);
            for &member in group {
                let Fate { possible, certain } = self.fates[usize::from(member)];
                for word in 0..WORDS {
                    broken[word] |= taken[word] & certain[word];
                    taken[word] |= certain[word];
                    twice[word] |= once[word] & possible[word];
                    once[word] |= possible[word];
                }
            }
            for &member in group {
                let fate = &mut self.fates[usize::from(member)];
                let Fate { mut possible, mut certain } = *fate;
                for word in 0..WORDS {
                    let lost = possible[word] & taken[word] & !certain[word];
                    certain[word] |= possible[word] & !twice[word];
                    possible[word] ^= lost;
                    changed[word] |= lost | certain[word] & !taken[word];
                }
                *fate = Fate { possible, certain };
            }
            (0..WORDS).for_each(|word| broken[word] |= !once[word]);
        }
        let of_standing = |bits: Bits| std::array::from_fn(|word| bits[word] & standing[word]);
        (of_standing(broken), of_standing(changed) != [0; WORDS])
    }
}
