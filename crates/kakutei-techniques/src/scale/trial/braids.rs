//! B(n): the search for a few singles that contradict a candidate.

use kakutei_core::simd::Backend;

use super::position::{Halt, Position, is_contradiction};
use crate::budget::Budget;
use crate::chains::{Id, Set};

/// Searches for braids.
pub(super) struct Braids<'a, 'b> {
    pub budget: &'a mut Budget<'b>,
    pub backend: Backend,
}

impl Braids<'_, '_> {
    /// Runs B(`length`) on a position that has no single.
    #[inline(never)]
    pub fn reduce<const W: usize>(
        &mut self,
        position: &mut Position<W>,
        length: u8,
    ) -> Result<(), Halt> {
        self.backend.accelerate(
            #[inline(always)]
            || {
                // Those that have failed since the last removal.
                let mut failed = Set::EMPTY;
                while !(position.open() - failed).is_empty() {
                    for target in (position.open() - failed).iter() {
                        if !position.open().contains(target) {
                            continue;
                        }
                        if is_contradiction(self.assume(position, target, length))? {
                            position.remove(Set::only(target))?;
                            failed = Set::EMPTY;
                        } else {
                            failed |= Set::only(target);
                        }
                    }
                }
                Ok(())
            },
        )
    }

    /// Ends in a contradiction if the target has a braid of at most this length.
    #[inline(always)]
    fn assume<const W: usize>(
        &mut self,
        position: &Position<W>,
        target: Id,
        length: u8,
    ) -> Result<(), Halt> {
        self.budget.spend(1)?;
        if length == 1 {
            return finish(position, Set::only(target));
        }
        let mut trial = *position;
        trial.assert(target);
        let singles = trial.new_singles()?;
        self.choose(&trial, singles, length - 1, false)
    }

    /// Ends in a contradiction if at most `left` singles give one, the first being among `singles`.
    ///
    /// The search is tight once it is known to need `left` rounds: each single must then follow
    /// from the one before.
    #[inline(always)]
    fn choose<const W: usize>(
        &mut self,
        position: &Position<W>,
        singles: Set<W>,
        left: u8,
        is_tight: bool,
    ) -> Result<(), Halt> {
        if left == 1 || singles.is_empty() {
            finish(position, singles)
        } else {
            self.branch(position, singles, left, is_tight)
        }
    }

    /// Tries each single in turn. Later branches leave it out, so no set of singles comes up twice.
    #[inline(never)]
    fn branch<const W: usize>(
        &mut self,
        position: &Position<W>,
        mut singles: Set<W>,
        left: u8,
        mut is_tight: bool,
    ) -> Result<(), Halt> {
        self.backend.accelerate(
            #[inline(always)]
            || {
                self.budget.spend(1)?;
                if !is_tight {
                    match rounds_to_contradiction(position, singles, left) {
                        Some(rounds) => is_tight = rounds == left,
                        None => return Ok(()),
                    }
                }
                for single in singles.iter() {
                    singles -= Set::only(single);
                    let mut next = *position;
                    next.assert(single);
                    let new = next.new_singles()?;
                    let choices = if is_tight { new } else { new | singles };
                    self.choose(&next, choices, left - 1, is_tight)?;
                }
                Ok(())
            },
        )
    }
}

/// Ends in a contradiction if one of these assertions alone gives one.
#[inline(always)]
fn finish<const W: usize>(position: &Position<W>, choices: Set<W>) -> Result<(), Halt> {
    for choice in choices.iter() {
        if position.is_contradicted_by(choice) {
            return Err(Halt::Contradiction);
        }
    }
    Ok(())
}

/// The rounds, up to `most`, after which playing all singles at once gives a contradiction. A braid
/// needs a single from each round.
#[inline(always)]
fn rounds_to_contradiction<const W: usize>(
    position: &Position<W>,
    mut singles: Set<W>,
    most: u8,
) -> Option<u8> {
    let mut position = *position;
    for round in 0..most {
        for single in singles.iter() {
            position.assert(single);
        }
        match position.new_singles() {
            Err(_) => return Some(round + 1),
            Ok(new) if new.is_empty() => break,
            Ok(new) => singles = new,
        }
    }
    None
}
