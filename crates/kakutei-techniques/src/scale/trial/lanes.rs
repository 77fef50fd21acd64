//! T&E(1), with the trials of all candidates run at once, one in each bit of a set.
//!
//! A removal never spoils a trial, so the other trials take it in and carry on.

use kakutei_core::simd::Backend;

use super::graph::SLOTS;
use super::position::{Halt, Position};
use crate::chains::{Id, IdTable, Set};

/// The trials in which one candidate is undecided, and those in which it is asserted. A trial is
/// named by the candidate that it assumes.
#[derive(Clone, Copy, Default)]
struct Lane<const W: usize> {
    open: Set<W>,
    asserted: Set<W>,
}

/// What a sweep over the variables did to the trials.
struct Sweep<const W: usize> {
    changed: Set<W>,
    /// Those that met no contradiction.
    viable: Set<W>,
}

/// The working memory of the trials.
#[derive(Default)]
pub(super) struct Lanes<const W: usize> {
    lanes: IdTable<Lane<W>, W>,
    /// By variable, its number of candidates and those candidates.
    members: IdTable<(u16, [Id; SLOTS]), W>,
    /// The candidates of each open variable, by their number, so that loops have fixed lengths.
    by_size: [Vec<[Id; SLOTS]>; SLOTS + 1],
}

impl<const W: usize> Lanes<W> {
    /// Runs T&E(1) on a position that has no single.
    #[inline(never)]
    pub fn reduce(&mut self, position: &mut Position<W>, backend: Backend) -> Result<(), Halt> {
        backend.accelerate(
            #[inline(always)]
            || {
                self.start(position);
                while !position.is_full() {
                    let (open, before) = (position.open(), position.candidates);
                    let Sweep { changed, viable } = self.sweep(open);
                    if viable != open {
                        position.remove(open - viable)?;
                        for removed in (before - position.candidates).iter() {
                            self.lanes[removed] = Lane::default();
                        }
                    } else if !changed.meets(open) {
                        break;
                    }
                }
                Ok(())
            },
        )
    }

    #[inline(always)]
    fn start(&mut self, position: &Position<W>) {
        let open = position.open();
        for candidate in open.iter() {
            let asserted = Set::only(candidate);
            self.lanes[candidate] = Lane { open: open - asserted, asserted };
            for place in position.graph.places[usize::from(candidate)] {
                let (size, members) = &mut self.members[place.variable];
                members[usize::from(*size)] = candidate;
                *size += 1;
            }
        }
        self.by_size.iter_mut().for_each(Vec::clear);
        for variable in position.open_variables.iter() {
            let (size, members) = &mut self.members[variable];
            self.by_size[usize::from(std::mem::take(size))].push(*members);
        }
    }

    #[inline(always)]
    fn sweep(&mut self, trials: Set<W>) -> Sweep<W> {
        let mut sweep = Sweep { changed: Set::EMPTY, viable: trials };
        self.visit_all(2, &mut sweep);
        self.visit_all(3, &mut sweep);
        self.visit_all(4, &mut sweep);
        for size in 5..SLOTS + 1 {
            self.visit_all(size, &mut sweep);
        }
        sweep
    }

    /// In each variable of a size, asserts a lone candidate and removes the rivals of an asserted one.
    #[inline(always)]
    fn visit_all(&mut self, size: usize, sweep: &mut Sweep<W>) {
        for members in &self.by_size[size] {
            let [mut open, mut open_twice, mut asserted] = [Set::EMPTY; 3];
            for &member in &members[..size] {
                let lane = self.lanes[member];
                open_twice |= open & lane.open;
                open |= lane.open;
                sweep.viable -= asserted & lane.asserted;
                asserted |= lane.asserted;
            }
            let (undecided, lone) = (open_twice - asserted, open - open_twice - asserted);
            for &member in &members[..size] {
                let lane = &mut self.lanes[member];
                lane.asserted |= lane.open & lone;
                lane.open &= undecided;
            }
            sweep.changed |= open - undecided;
            sweep.viable &= open | asserted;
        }
    }
}
