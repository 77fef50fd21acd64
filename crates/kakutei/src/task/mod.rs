//! What a run does to each puzzle. A new command over records is one more [`Task`].

mod canon;
mod dedupe;
mod extra;
mod filter;
mod list;
mod minimize;
mod morph;
mod rate;
mod select;
mod solve;
mod sort;
mod split;

use std::ops::ControlFlow;

use kakutei_core::{Puzzle, Stop, with_shape};
use kakutei_formats::Boxes;
use kakutei_generator::derive::Deriver;
use kakutei_techniques::{Examination, Examiner, RateOptions, Screening, Status};

pub use self::canon::Canon;
pub use self::dedupe::{Dedupe, Keep};
pub use self::extra::Extra;
pub use self::filter::Filter;
pub use self::list::List;
pub use self::minimize::Minimize;
pub use self::morph::Morph;
pub use self::rate::Rate;
pub use self::select::Select;
pub use self::solve::Solve;
pub use self::sort::SortKey;
pub use self::split::Split;
use crate::plan::Plan;
use crate::record::{Record, Unreadable};
use crate::{Error, Finding, Workers};

/// What a [`Run`](crate::Run) does to each puzzle: [`Rate`], [`Solve`], [`Canon`], [`Dedupe`],
/// [`Split`], [`Select`], [`Minimize`] or [`Morph`].
/// Its methods are no API.
pub trait Task: Sync {
    /// The report, or what is wrong with the task's options.
    #[doc(hidden)]
    fn plan(&self) -> Result<Plan, Error>;

    #[doc(hidden)]
    fn cost(&self) -> Cost;

    #[doc(hidden)]
    fn examiner(&self, workers: Workers<'_>) -> Examiner {
        Examiner::new(workers.equip(RateOptions::default()))
    }

    #[doc(hidden)]
    fn examine(&self, subject: Subject<'_>, tools: &mut Tools) -> Finding;

    /// The finding for a record that holds no puzzle.
    #[doc(hidden)]
    fn reject(&self, _: Record<'_>, unreadable: &Unreadable) -> Finding {
        unreadable.into()
    }

    /// Whether a puzzle gives any number of rows, through `expand`.
    #[doc(hidden)]
    fn expands(&self) -> bool {
        false
    }

    /// Turns what `examine` found into the findings of the puzzle's rows, always the same ones.
    #[doc(hidden)]
    fn expand(
        &self,
        _: Subject<'_>,
        _: &mut Tools,
        examined: Finding,
        emit: Emit<'_>,
    ) -> ControlFlow<()> {
        emit(examined)
    }

    /// Whether a finding depends on those before it, and must go through `conclude`.
    #[doc(hidden)]
    fn is_sequential(&self) -> bool {
        false
    }

    /// Completes the findings of a sequential task, in input order.
    #[doc(hidden)]
    fn conclude(&self, _: Record<'_>, _: &mut Finding) {}

    /// Whether the report shows the row.
    #[doc(hidden)]
    fn keeps(&self, _: Option<&Puzzle>, _: &Finding) -> bool {
        true
    }
}

/// Takes the finding of the next row, and says whether to go on.
pub type Emit<'a> = &'a mut dyn FnMut(Finding) -> ControlFlow<()>;

/// One thread's searches.
#[doc(hidden)]
pub struct Tools {
    pub examiner: Examiner,
    pub deriver: Deriver,
}

impl Tools {
    pub fn new(task: &dyn Task, workers: Workers<'_>) -> Self {
        Self { examiner: task.examiner(workers), deriver: Deriver::new(workers.backend()) }
    }
}

/// A puzzle to examine.
#[derive(Clone, Copy)]
#[doc(hidden)]
pub struct Subject<'a> {
    /// A puzzle that a search has made has none.
    pub record: Option<Record<'a>>,
    pub puzzle: &'a Puzzle,
    pub screening: &'a Screening,
    pub stop: Stop<'a>,
}

impl Subject<'_> {
    /// The shape that the puzzle's boxes have in its input.
    pub fn boxes(&self) -> Boxes {
        self.record.map(|record| record.chunk.source.boxes).unwrap_or_default()
    }

    pub fn solve(&self, tools: &mut Tools) -> Examination {
        tools.examiner.solve_screened(self.puzzle, self.screening, self.stop)
    }

    /// What is wrong with the puzzle, as far as that shows without solving.
    pub fn clash(&self) -> Option<Examination> {
        let clash =
            with_shape!(self.puzzle.size(), S => self.puzzle.grid::<S>()?.clash()?.to_string());
        Some(Examination::new(Status::Invalid, clash))
    }
}

/// How much a [`Task`] costs, which decides how its work is shared out.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cost {
    /// Microseconds, with no solving.
    Slight,
    /// Nothing more, once a puzzle is screened: the task only solves, and keeps every row.
    Solving,
    /// Anything up to hours, even once a puzzle is screened.
    Searching,
}
