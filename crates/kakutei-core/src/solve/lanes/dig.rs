//! Digging with one test in each lane.
//!
//! A test ends at its first rival, so the other side of a guess is mostly never needed. It waits on
//! its lane's own stack rather than on a shared pile, where idle lanes would work on it in vain.

use super::Lanes;
use super::guess::split;
use super::position::{Position, WORDS};
use super::search::Search;
use super::sweep::sweep;
use crate::simd::{Kernel, LaneSet, MAX_LANES, Vector, members};
use crate::solve::dig::{Site, Test};
use crate::solve::generic::Generic;
use crate::{CellSet, Dig, DigitSet, Dug, Effort, Nine, Work};

const ALL: DigitSet = DigitSet::full::<Nine>();

/// Scratch memory for [`Digging`].
pub type Diggers = [Digger; MAX_LANES];

/// What one lane is doing.
#[derive(Default)]
pub struct Digger {
    /// An index into the active digs.
    dig: usize,
    test: Test<Nine>,
    /// The positions that the test has yet to search. Empty between tests.
    untried: Vec<Position>,
    guesses: u64,
}

struct ActiveDig<'a> {
    job: usize,
    site: Site<'a, Nine>,
    solution: Position,
}

pub struct Digging<'a> {
    jobs: &'a [Dig<'a>],
    started: usize,
    /// At most one for each lane.
    active: Vec<ActiveDig<'a>>,
    dug: &'a mut [Dug],
    diggers: &'a mut Diggers,
    /// Takes over a test that has used up the `patience`.
    fallback: &'a mut Generic<Nine>,
    patience: u64,
}

impl Kernel for Digging<'_> {
    type Output = Work;

    #[inline(always)]
    fn run<V: Vector>(mut self) -> Work {
        let mut positions = Position([V::splat(0); WORDS]);
        let (mut work, mut busy) = (Work::default(), 0);
        loop {
            busy |= self.employ(V::ALL_LANES & !busy, &mut positions);
            if busy == 0 {
                self.active.iter().for_each(|dig| self.dug[dig.job] = dig.site.dug());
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
            if stalled != 0 {
                work.guesses += u64::from(stalled.count_ones());
                let others = split(&mut positions, &outcome, stalled);
                for lane in members(stalled) {
                    self.diggers[lane].untried.push(others.lane(lane));
                    self.diggers[lane].guesses += 1;
                }
            }
        }
    }
}

impl<'a> Digging<'a> {
    pub fn new(jobs: &'a [Dig<'a>], dug: &'a mut [Dug], lanes: &'a mut Lanes) -> Self {
        let Lanes { diggers, fallback, search: Search { patience, .. }, .. } = lanes;
        Self { jobs, started: 0, active: Vec::new(), dug, diggers, fallback, patience: *patience }
    }

    /// Starts a test in as many of the lanes as it can, and returns those.
    #[inline(always)]
    fn employ<V: Vector>(&mut self, idle: LaneSet, positions: &mut Position<V>) -> LaneSet {
        let mut employed = 0;
        for lane in members(idle) {
            let Some((dig, test)) = self.find_test(lane) else { break };
            let (digger, active) = (&mut self.diggers[lane], &self.active[dig]);
            (digger.dig, digger.test, digger.guesses) = (dig, test, 0);
            // One position for each suspect that could be the last in which a rival differs.
            let mut blanks = CellSet::full() - test.clues - test.suspects;
            for cell in test.suspects {
                let mut position = active.solution.blanked(blanks);
                let known = self.jobs[active.job].solution.get(cell);
                position.set(cell, ALL - known.into_iter().collect());
                digger.untried.push(position);
                blanks.insert(cell);
            }
            self.backtrack(lane, positions);
            employed |= 1 << lane;
        }
        employed
    }

    /// Each lane sees to a dig of its own while any is left, and then helps the others.
    #[inline(always)]
    fn find_test(&mut self, lane: usize) -> Option<(usize, Test<Nine>)> {
        while self.started < self.jobs.len() {
            match self.active.get_mut(lane).and_then(|own| own.site.next_test()) {
                Some(test) => return Some((lane, test)),
                None => self.start_dig(lane),
            }
        }
        for offset in 0..self.active.len() {
            let dig = (lane + offset) % self.active.len();
            if let Some(test) = self.active[dig].site.next_test() {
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
        let next = ActiveDig { job: self.started, site: Site::new(job), solution };
        self.started += 1;
        match self.active.get_mut(lane) {
            Some(finished) => {
                self.dug[finished.job] = finished.site.dug();
                *finished = next;
            }
            // Lanes take their first job in order, so this becomes the lane's own place.
            None => self.active.push(next),
        }
    }

    /// Moves a lane to its test's next position, or concludes the test and returns false.
    #[inline(always)]
    fn backtrack<V: Vector>(&mut self, lane: usize, positions: &mut Position<V>) -> bool {
        let digger = &mut self.diggers[lane];
        let has_rival = match digger.untried.last() {
            None => false,
            Some(position) if digger.guesses <= self.patience => {
                positions.set_lane(lane, position);
                digger.untried.pop();
                return true;
            }
            Some(_) => {
                let solution = &self.jobs[self.active[digger.dig].job].solution;
                self.fallback.has_rival(solution, &digger.test, Effort::UNLIMITED) != Ok(false)
            }
        };
        self.conclude(lane, has_rival);
        false
    }

    #[inline(always)]
    fn conclude(&mut self, lane: usize, has_rival: bool) {
        let digger = &mut self.diggers[lane];
        digger.untried.clear();
        self.active[digger.dig].site.conclude(&digger.test, Ok(has_rival));
    }
}
