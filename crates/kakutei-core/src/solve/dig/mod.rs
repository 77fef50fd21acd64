//! The bookkeeping of a [`Dig`], whichever search runs its tests.
//!
//! The solution is known, so a group of clues can go exactly when the other clues have no second
//! solution that differs within the group. The first one found ends a test.

mod shortcuts;

pub use shortcuts::Shortcuts;

use super::{Dig, Dug, GaveUp};
use crate::{Cell, CellSet, Shape};

/// A dig in progress.
///
/// Several tests may run at once. A group that is needed stays needed as other clues go, so that
/// verdict holds whenever it is reached. The opposite one holds only until another group goes.
pub struct DigState<'a, S: Shape> {
    job: &'a Dig<'a, S>,
    shortcuts: Shortcuts<S>,
    dug: Dug<S>,
    /// One for each group.
    verdicts: Vec<Verdict>,
    /// The first undecided group.
    current: usize,
    /// The last group that was tested ahead of its turn.
    looked_ahead: usize,
}

#[derive(Clone, Copy)]
enum Verdict {
    Untested,
    Running,
    Kept,
    /// The group can go from the puzzle that had this many clues.
    Redundant(u16),
}

/// Asks whether `clues` have a solution that differs from the known one in some of the `targets`.
#[derive(Clone, Copy, Default)]
pub struct Test<S: Shape> {
    pub clues: CellSet<S>,
    pub targets: CellSet<S>,
    group: usize,
    /// The clues that the puzzle had when the test began.
    clue_count: u16,
}

impl<'a, S: Shape> DigState<'a, S> {
    #[inline(always)]
    pub fn new(job: &'a Dig<'a, S>) -> Self {
        Self {
            job,
            shortcuts: Shortcuts::new(&job.solution, job.clues),
            dug: Dug { clues: job.clues, gave_up: false },
            verdicts: vec![Verdict::Untested; job.groups.len()],
            current: 0,
            looked_ahead: 0,
        }
    }

    /// The next test that needs a search. Without one, the dig is over once no test is running.
    #[inline(always)]
    pub fn next_test(&mut self) -> Option<Test<S>> {
        if let Some(test) = self.screen_lone_clues() {
            return Some(test);
        }
        loop {
            let group = match *self.verdicts.get(self.current)? {
                Verdict::Kept => {
                    self.current += 1;
                    continue;
                }
                Verdict::Redundant(clues) if usize::from(clues) == self.dug.clues.len() => {
                    self.dug.clues -= self.job.groups[self.current];
                    self.current += 1;
                    continue;
                }
                Verdict::Untested | Verdict::Redundant(_) => self.current,
                Verdict::Running => {
                    self.looked_ahead = self.looked_ahead.max(self.current) + 1;
                    self.verdicts.get(self.looked_ahead)?;
                    self.looked_ahead
                }
            };
            let (verdict, test) = self.screen(group);
            self.verdicts[group] = verdict;
            if matches!(verdict, Verdict::Running) {
                return Some(test);
            }
        }
    }

    /// Does the work of [`next_test`](Self::next_test) with far less bookkeeping, for as long as the
    /// current group is one cell and no test of it is running.
    #[inline(always)]
    fn screen_lone_clues(&mut self) -> Option<Test<S>> {
        let (mut clues, mut test) = (self.dug.clues, None);
        let mut clue_count = clues.len();
        self.shortcuts.set_clues(clues);
        for group in self.current..self.verdicts.len() {
            let (targets, verdict) = (self.job.groups[group], &mut self.verdicts[group]);
            let Some(cell) = only_member(targets) else { break };
            match *verdict {
                Verdict::Kept => {}
                Verdict::Redundant(count) if usize::from(count) == clue_count => {
                    self.shortcuts.toggle(cell);
                    (clues, clue_count) = (clues - targets, clue_count - 1);
                }
                Verdict::Untested
                    if clue_count > self.job.floor && !(clues & targets).is_empty() =>
                {
                    self.shortcuts.toggle(cell);
                    if self.shortcuts.is_single(cell) {
                        (clues, clue_count) = (clues - targets, clue_count - 1);
                    } else {
                        let can_swap = self.shortcuts.can_swap(cell);
                        self.shortcuts.toggle(cell);
                        if !can_swap {
                            *verdict = Verdict::Running;
                            let clue_count = clue_count as u16;
                            test =
                                Some(Test { clues: clues - targets, targets, group, clue_count });
                            break;
                        }
                    }
                }
                _ => break,
            }
            self.current = group + 1;
        }
        self.dug.clues = clues;
        test
    }

    /// Judges a group by the shortcuts, and narrows its test to what they leave open.
    #[inline(always)]
    fn screen(&mut self, group: usize) -> (Verdict, Test<S>) {
        let (all, cells) = (self.dug.clues, self.job.groups[group]);
        let clue_count = all.len() as u16;
        let mut test = Test { clues: all - cells, targets: all & cells, group, clue_count };
        if test.targets.is_empty() || test.clues.len() < self.job.floor {
            return (Verdict::Kept, test);
        }
        for cell in test.targets {
            self.shortcuts.set_clues(test.clues);
            if self.shortcuts.is_single(cell) {
                test.targets -= cell.into();
                test.clues |= cell.into();
            } else if self.shortcuts.can_swap(cell) {
                return (Verdict::Kept, test);
            }
        }
        (
            if test.targets.is_empty() { Verdict::Redundant(clue_count) } else { Verdict::Running },
            test,
        )
    }

    /// Records whether a test found another solution.
    #[inline(always)]
    pub fn conclude(&mut self, test: &Test<S>, has_other_solution: Result<bool, GaveUp>) {
        self.dug.gave_up |= has_other_solution.is_err();
        self.verdicts[test.group] = if has_other_solution == Ok(false) {
            Verdict::Redundant(test.clue_count)
        } else {
            Verdict::Kept
        };
    }

    /// The outcome so far.
    #[inline(always)]
    pub fn dug(&self) -> Dug<S> {
        self.dug
    }
}

/// The cell of a set of one, found without a branch on the word that holds it.
#[inline(always)]
fn only_member<S: Shape>(cells: CellSet<S>) -> Option<Cell<S>> {
    let index = (cells.0.as_ref().iter().rev())
        .fold(0, |later, &word| word.trailing_zeros() + if word == 0 { later } else { 0 });
    (cells.len() == 1).then(|| Cell::from_index(index as usize))
}
