//! What a run does to each puzzle. A new command over records is one more [`Task`].

mod canon;
mod dedupe;
mod extra;
mod filter;
mod list;
mod rate;
mod solve;

use kakutei_core::{Puzzle, Stop};
use kakutei_techniques::{Examiner, RateOptions, Screening};

pub use self::canon::Canon;
pub use self::dedupe::{Dedupe, Keep};
pub use self::extra::Extra;
pub use self::filter::Filter;
pub use self::list::List;
pub use self::rate::Rate;
pub use self::solve::Solve;
use crate::layout::Plan;
use crate::record::Record;
use crate::{Error, Finding};

/// What a [`Run`](crate::Run) does to each puzzle: [`Rate`], [`Solve`], [`Canon`] or [`Dedupe`].
/// Its methods are no API.
pub trait Task: Sync {
    /// The report, or what is wrong with the task's options.
    #[doc(hidden)]
    fn plan(&self) -> Result<Plan, Error>;

    #[doc(hidden)]
    fn cost(&self) -> Cost;

    /// The options of each of a thread's examiners. The first does the screening.
    #[doc(hidden)]
    fn options(&self) -> Vec<RateOptions> {
        vec![RateOptions::default()]
    }

    /// Adds a finding for each row that the puzzle gives: nearly always one.
    #[doc(hidden)]
    fn examine(
        &self,
        subject: Subject<'_>,
        examiners: &mut [Examiner],
        findings: &mut Vec<Finding>,
    );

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

/// A puzzle to examine.
#[derive(Clone, Copy)]
#[doc(hidden)]
pub struct Subject<'a> {
    pub record: Record<'a>,
    pub puzzle: &'a Puzzle,
    pub screening: &'a Screening,
    pub stop: Stop<'a>,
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
