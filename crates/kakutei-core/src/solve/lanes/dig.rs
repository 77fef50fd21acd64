//! Digging many puzzles at once, each at its own pace.

use std::ops::ControlFlow;
use std::slice;

use super::pile::Pile;
use super::position::Position;
use super::search::Jobs;
use crate::{CellSet, Dig, DigitSet, Dug, Nine};

/// The puzzles in progress: enough that most are between tests whenever lanes fall idle.
const SITES: usize = 32;

const ALL: DigitSet = DigitSet::full::<Nine>();

/// Runs the tests of each [`Dig`] in order. A test looks for a *rival*: a solution of the other
/// clues that differs from the known one within the group. The first rival ends it.
pub struct Digging<'a> {
    jobs: &'a [Dig<'a>],
    dug: &'a mut [Dug],
    started: usize,
    /// A site's index is the number of its job in the lanes.
    sites: Vec<Option<Site<'a>>>,
    /// The puzzles that the lanes gave up on.
    pub unfinished: Vec<usize>,
}

struct Site<'a> {
    index: usize,
    clues: CellSet,
    position: Position,
    groups: slice::Iter<'a, CellSet>,
    /// The cells under test, which go unless a rival turns up.
    doomed: CellSet,
}

impl<'a> Digging<'a> {
    pub fn new(jobs: &'a [Dig<'a>], dug: &'a mut [Dug]) -> Self {
        let sites = jobs.iter().take(SITES).map(|_| None).collect();
        Self { jobs, dug, started: 0, sites, unfinished: Vec::new() }
    }

    /// Starts the next test at a site, moving on to another puzzle when its own is finished.
    fn advance(&mut self, number: usize, pile: &mut Pile) {
        let slot = &mut self.sites[number];
        loop {
            if let Some(site) = slot {
                if site.start_test(&self.jobs[site.index], pile) {
                    return;
                }
                self.dug[site.index].clues = site.clues;
            }
            *slot = self.jobs.get(self.started).map(|job| Site::new(job, self.started, number));
            if slot.is_none() {
                return;
            }
            self.started += 1;
        }
    }
}

impl<'a> Site<'a> {
    fn new(job: &Dig<'a>, index: usize, number: usize) -> Self {
        Self {
            index,
            clues: job.clues,
            position: Position::new(&job.solution.restricted_to(job.clues), |_| ALL)
                .for_job(number),
            groups: job.groups.iter(),
            doomed: CellSet::empty(),
        }
    }

    /// Concludes the last test and starts the next, if there is one.
    fn start_test(&mut self, job: &Dig, pile: &mut Pile) -> bool {
        self.clues -= self.doomed;
        self.doomed.for_each(|cell| self.position.set(cell, ALL));

        let mut groups = self.groups.by_ref().map(|&group| group & self.clues);
        let Some(group) =
            groups.find(|&group| !group.is_empty() && (self.clues - group).len() >= job.floor)
        else {
            return false;
        };
        self.doomed = group;
        // One position for each cell that could be the last in which the rival differs.
        let mut position = self.position;
        for cell in group {
            position.set(cell, ALL - job.solution.get(cell).into_iter().collect());
            pile.push(&position);
            position.set(cell, ALL);
        }
        true
    }
}

impl Jobs for Digging<'_> {
    fn feed(&mut self, running: &[u32], pile: &mut Pile) {
        let running = running.iter().fold(0_u64, |set, job| set | 1 << job);
        for number in (0..self.sites.len()).filter(|number| running >> number & 1 == 0) {
            if pile.len() <= 4 * SITES {
                self.advance(number, pile);
            }
        }
    }

    fn solved(&mut self, job: u32) -> ControlFlow<()> {
        if let Some(site) = &mut self.sites[job as usize] {
            site.doomed = CellSet::empty();
        }
        ControlFlow::Break(())
    }

    fn give_up(&mut self, job: u32) {
        self.unfinished.extend(self.sites[job as usize].take().map(|site| site.index));
    }
}
