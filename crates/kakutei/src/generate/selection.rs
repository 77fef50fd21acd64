//! The serial part of a generation run: dropping repeats, and knowing when to stop.

use std::ops::Range;

use kakutei_generator::Collector;

use super::Numbered;
use super::grids::UsedGrids;
use crate::shard::Shard;

/// Why a run has fewer puzzles than were asked for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Shortfall {
    /// The caller stopped it.
    Stopped,
    /// The time limit was reached.
    TimeLimit,
    /// The search gave up: such puzzles are very rare or do not exist.
    GaveUp,
    /// The search finds only repeats, so there are probably no more.
    OnlyRepeats,
}

impl Shortfall {
    /// The reason in words, for the bindings.
    #[doc(hidden)]
    pub fn cause(self) -> &'static str {
        match self {
            Self::GaveUp => {
                "the search gave up, as such puzzles are very rare or do not exist; loosen the \
                 options, or raise patience"
            }
            Self::OnlyRepeats => {
                "the search finds only puzzles equivalent to those it has, so there are probably no more"
            }
            Self::Stopped | Self::TimeLimit => "the time limit was reached",
        }
    }
}

/// Turns the puzzles numbered 0, 1, 2 and so on into a run of different ones.
#[derive(Debug)]
#[doc(hidden)]
pub struct Selection {
    /// The puzzles of the whole job.
    pub count: u64,
    /// A shard sees only some of the puzzles, so it leaves the repeats to whoever merges.
    pub shard: Option<Shard>,
    /// The number after that of the last puzzle kept.
    pub next_number: u64,
    pub kept: u64,
    pub gave_up: bool,
    pub(super) collector: Collector,
    /// If no two puzzles may share a solution grid.
    pub(super) grids: Option<UsedGrids>,
    /// The repeats since the last puzzle kept.
    repeats: u64,
}

impl Selection {
    pub(super) fn new(count: u64, collector: Collector) -> Self {
        Self {
            count,
            shard: None,
            next_number: 0,
            kept: 0,
            gave_up: false,
            collector,
            grids: None,
            repeats: 0,
        }
    }

    /// Makes this the part of a job that has these numbers, whose repeats someone else drops.
    pub fn restrict_to(&mut self, numbers: Range<u64>) {
        (self.next_number, self.kept, self.count) = (numbers.start, numbers.start, numbers.end);
        self.shard = Some(Shard::WHOLE);
    }

    /// The puzzles that this run is to keep.
    pub fn wanted(&self) -> u64 {
        let shard = self.shard.unwrap_or(Shard::WHOLE);
        self.count.saturating_sub(shard.first_from(0)).div_ceil(shard.count())
    }

    /// The numbers to search next, unless the run is over.
    pub fn next_numbers(&self) -> Option<Range<u64>> {
        let start = self.next_number + self.repeats;
        self.is_open().then(|| match self.shard {
            Some(_) => start..self.count,
            None => start..start.saturating_add((self.wanted() - self.kept).max(self.repeats)),
        })
    }

    pub fn is_open(&self) -> bool {
        self.kept < self.wanted() && !self.gave_up && !self.is_exhausted()
    }

    fn is_exhausted(&self) -> bool {
        self.collector.is_exhausted()
            || self.grids.as_ref().is_some_and(|it| self.repeats >= it.most_repeats())
    }

    /// Takes the next number's puzzle, and gives it back if it is to be kept.
    pub(super) fn keep(&mut self, found: Numbered) -> Option<Numbered> {
        let is_open = self.is_open();
        if self
            .grids
            .as_mut()
            .is_some_and(|grids| is_open && !grids.insert(&found.generated.solution))
        {
            self.repeats += 1;
            return None;
        }
        self.accept(found.number, found.generated.fingerprint).then_some(found)
    }

    /// Takes the next number's puzzle, and tells whether to keep it.
    pub fn accept(&mut self, number: u64, fingerprint: Option<u64>) -> bool {
        let is_new = self.is_open() && (self.shard.is_some() || self.collector.accept(fingerprint));
        if is_new {
            (self.next_number, self.repeats) = (number + 1, 0);
            self.kept += 1;
        } else {
            self.repeats += 1;
        }
        is_new
    }

    /// Why puzzles are missing, if they are; `cut` is the reason if the search could go on.
    pub fn shortfall(&self, cut: Shortfall) -> Option<Shortfall> {
        (self.kept < self.wanted()).then(|| match self.gave_up {
            true => Shortfall::GaveUp,
            false if self.is_exhausted() => Shortfall::OnlyRepeats,
            false => cut,
        })
    }
}
