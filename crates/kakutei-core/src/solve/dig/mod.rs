//! The bookkeeping of a [`Dig`], whichever search runs its tests.
//!
//! The solution is known, so a group of clues can go exactly when the other clues have no *rival*:
//! a solution that differs within the group. The first rival ends a test.

mod shortcuts;

pub use shortcuts::Shortcuts;

use super::{Dig, Dug, GaveUp};
use crate::{CellSet, Shape};

/// A dig in progress.
///
/// Several tests may run at once. A group that is needed stays needed as other clues go, so that
/// verdict holds whenever it is reached. The opposite one holds only until another group goes.
pub struct Site<'a, S: Shape> {
    job: &'a Dig<'a, S>,
    shortcuts: Shortcuts<S>,
    dug: Dug<S>,
    /// One for each group.
    verdicts: Vec<Verdict>,
    /// The first group whose fate is open.
    current: usize,
    /// The last group that was looked at ahead of its turn.
    scouted: usize,
}

#[derive(Clone, Copy)]
enum Verdict {
    Untested,
    Running,
    Kept,
    /// The group can go from the puzzle that had this many clues.
    SpareAmong(u16),
}

/// Asks whether `clues` have a solution that differs from the known one in some of the `suspects`.
#[derive(Clone, Copy, Default)]
pub struct Test<S: Shape> {
    pub clues: CellSet<S>,
    pub suspects: CellSet<S>,
    group: usize,
    /// The clues that the site had when the test began.
    among: u16,
}

impl<'a, S: Shape> Site<'a, S> {
    #[inline(always)]
    pub fn new(job: &'a Dig<'a, S>) -> Self {
        Self {
            job,
            shortcuts: Shortcuts::new(&job.solution),
            dug: Dug { clues: job.clues, gave_up: false },
            verdicts: vec![Verdict::Untested; job.groups.len()],
            current: 0,
            scouted: 0,
        }
    }

    /// The next test that needs a search. Without one, the dig is over once no test is running.
    #[inline(always)]
    pub fn next_test(&mut self) -> Option<Test<S>> {
        loop {
            let group = match *self.verdicts.get(self.current)? {
                Verdict::Kept => {
                    self.current += 1;
                    continue;
                }
                Verdict::SpareAmong(clues) if usize::from(clues) == self.dug.clues.len() => {
                    self.dug.clues -= self.job.groups[self.current];
                    self.current += 1;
                    continue;
                }
                Verdict::Untested | Verdict::SpareAmong(_) => self.current,
                Verdict::Running => {
                    self.scouted = self.scouted.max(self.current) + 1;
                    self.verdicts.get(self.scouted)?;
                    self.scouted
                }
            };
            let (verdict, test) = self.screen(group);
            self.verdicts[group] = verdict;
            if matches!(verdict, Verdict::Running) {
                return Some(test);
            }
        }
    }

    /// Judges a group by the shortcuts, and narrows its test to what they leave open.
    #[inline(always)]
    fn screen(&mut self, group: usize) -> (Verdict, Test<S>) {
        let (all, cells) = (self.dug.clues, self.job.groups[group]);
        let among = all.len() as u16;
        let mut test = Test { clues: all - cells, suspects: all & cells, group, among };
        if test.suspects.is_empty() || test.clues.len() < self.job.floor {
            return (Verdict::Kept, test);
        }
        for cell in test.suspects {
            self.shortcuts.set_clues(test.clues);
            if self.shortcuts.is_single(cell) {
                test.suspects -= cell.into();
                test.clues |= cell.into();
            } else if self.shortcuts.can_swap(cell) {
                return (Verdict::Kept, test);
            }
        }
        (if test.suspects.is_empty() { Verdict::SpareAmong(among) } else { Verdict::Running }, test)
    }

    /// Hears whether a test found a rival.
    #[inline(always)]
    pub fn conclude(&mut self, test: &Test<S>, has_rival: Result<bool, GaveUp>) {
        self.dug.gave_up |= has_rival.is_err();
        self.verdicts[test.group] =
            if has_rival == Ok(false) { Verdict::SpareAmong(test.among) } else { Verdict::Kept };
    }

    /// The outcome so far.
    #[inline(always)]
    pub fn dug(&self) -> Dug<S> {
        self.dug
    }
}
