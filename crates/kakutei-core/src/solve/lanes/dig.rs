//! Digging with one test in each lane.
//!
//! A test ends at its first other solution, so the other side of a guess is mostly never needed. It waits on
//! its lane's own stack rather than on the shared worklist, where idle lanes would work on it in vain.

use super::guess::split_quickly;
use super::position::{Position, WORDS};
use super::sweep::sweep;
use crate::simd::{Kernel, LaneSet, MAX_LANES, Vector, members};
use crate::solve::dig::{DigState, Test};
use crate::solve::generic::Generic;
use crate::{CellSet, Dig, DigitSet, Dug, Effort, Nine, Work};

const ALL: DigitSet = DigitSet::full::<Nine>();

/// Scratch memory for [`Digging`].
pub type LaneTests = [LaneTest; MAX_LANES];

/// What one lane is doing.
#[derive(Default)]
pub struct LaneTest {
    /// An index into the active digs.
    dig: usize,
    test: Test<Nine>,
    /// The positions that the test has yet to search. Empty between tests.
    untried: Vec<Position>,
    guesses: u64,
}

struct ActiveDig<'a> {
    job: usize,
    state: DigState<'a, Nine>,
    solution: Position,
}

pub struct Digging<'a> {
    jobs: &'a [Dig<'a>],
    started: usize,
    /// At most one for each lane.
    active: Vec<ActiveDig<'a>>,
    dug: &'a mut [Dug],
    tests: &'a mut LaneTests,
    /// Takes over a test that has used up the `guess_limit`.
    fallback: &'a mut Generic<Nine>,
    guess_limit: u64,
}

impl Kernel for Digging<'_> {
    type Output = Work;

    #[inline(always)]
    fn run<V: Vector>(mut self) -> Work {
        let mut positions = Position([V::splat(0); WORDS]);
        let (mut work, mut busy) = (Work::default(), 0);
        loop {
            busy |= self.start_tests(V::ALL_LANES & !busy, &mut positions);
            if busy == 0 {
                self.active.iter().for_each(|dig| self.dug[dig.job] = dig.state.dug());
                return work;
            }

            work.sweeps += 1;
            let outcome = sweep(&mut positions);
            for lane in members(outcome.solved & busy) {
                self.conclude(lane, true);
                busy ^= 1 << lane;
            }
            for lane in members(outcome.refuted & busy) {
                if !self.backtrack(lane, &mut positions) {
                    busy ^= 1 << lane;
                }
            }

            let stalled = outcome.stalled & busy;
            // A guess costs the same for one lane as for all, so lanes wait for every second sweep.
            if (work.sweeps.is_multiple_of(2) || stalled == busy) && stalled != 0 {
                work.guesses += u64::from(stalled.count_ones());
                let others = split_quickly(&mut positions, stalled);
                for lane in members(stalled) {
                    self.tests[lane].untried.push(others.lane(lane));
                    self.tests[lane].guesses += 1;
                }
            }
        }
    }
}

impl<'a> Digging<'a> {
    pub fn new(
        jobs: &'a [Dig<'a>],
        dug: &'a mut [Dug],
        tests: &'a mut LaneTests,
        fallback: &'a mut Generic<Nine>,
        guess_limit: u64,
    ) -> Self {
        Self { jobs, started: 0, active: Vec::new(), dug, tests, fallback, guess_limit }
    }

    /// Starts a test in as many of the lanes as it can, and returns those.
    #[inline(always)]
    fn start_tests<V: Vector>(&mut self, idle: LaneSet, positions: &mut Position<V>) -> LaneSet {
        let mut started = 0;
        for lane in members(idle) {
            let Some((dig, test)) = self.find_test(lane) else { break };
            let (slot, active) = (&mut self.tests[lane], &self.active[dig]);
            (slot.dig, slot.test, slot.guesses) = (dig, test, 0);
            // One position for each target that could be the last in which another solution differs.
            let mut blanks = CellSet::full() - test.clues - test.targets;
            for cell in test.targets {
                let mut position = active.solution.blanked(blanks);
                let known = self.jobs[active.job].solution.get(cell);
                position.set(cell, ALL - known.into_iter().collect());
                slot.untried.push(position);
                blanks.insert(cell);
            }
            self.backtrack(lane, positions);
            started |= 1 << lane;
        }
        started
    }

    /// A lane works on a dig of its own while any is left, and then on those of other lanes.
    #[inline(always)]
    fn find_test(&mut self, lane: usize) -> Option<(usize, Test<Nine>)> {
        while self.started < self.jobs.len() {
            if let Some(own) = self.active.get_mut(lane)
                && let Some(test) = own.state.next_test()
            {
                return Some((lane, test));
            }
            self.start_dig(lane);
        }
        for offset in 0..self.active.len() {
            let dig = (lane + offset) % self.active.len();
            if let Some(test) = self.active[dig].state.next_test() {
                return Some((dig, test));
            }
        }
        None
    }

    /// Gives a lane the next job, in place of the one that it has finished.
    #[inline(always)]
    fn start_dig(&mut self, lane: usize) {
        let job = &self.jobs[self.started];
        let solution = Position::of_grid(&job.solution);
        let next = ActiveDig { job: self.started, state: DigState::new(job), solution };
        self.started += 1;
        match self.active.get_mut(lane) {
            Some(finished) => {
                self.dug[finished.job] = finished.state.dug();
                *finished = next;
            }
            // Lanes take their first job in order, so this becomes the lane's own place.
            None => self.active.push(next),
        }
    }

    /// Moves a lane to its test's next position, or concludes the test and returns false.
    #[inline(always)]
    fn backtrack<V: Vector>(&mut self, lane: usize, positions: &mut Position<V>) -> bool {
        let slot = &mut self.tests[lane];
        let has_other_solution = match slot.untried.last() {
            None => false,
            Some(position) if slot.guesses <= self.guess_limit => {
                positions.set_lane(lane, position);
                slot.untried.pop();
                return true;
            }
            Some(_) => {
                let solution = &self.jobs[self.active[slot.dig].job].solution;
                self.fallback.has_other_solution(solution, &slot.test, Effort::UNLIMITED)
                    != Ok(false)
            }
        };
        self.conclude(lane, has_other_solution);
        false
    }

    #[inline(always)]
    fn conclude(&mut self, lane: usize, has_other_solution: bool) {
        let slot = &mut self.tests[lane];
        slot.untried.clear();
        self.active[slot.dig].state.conclude(&slot.test, Ok(has_other_solution));
    }
}
