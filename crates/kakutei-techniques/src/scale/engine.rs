//! What a rater asks of a scale.

use std::ops::ControlFlow;

use kakutei_core::{Board, Grid, Shape, Stop};

use super::listing::Listing;
use super::memo::Memo;
use crate::opening::Opening;
use crate::{Assessment, Outcome, RateOptions, Step};

/// Rates positions on one scale, and keeps its working memory between them.
pub(crate) trait Engine<S: Shape>: Send + Sync {
    fn rate(&mut self, job: Job<S>) -> Assessment;

    /// Like `rate`, for one of several ratings of a puzzle, which share their searches in `memo`.
    fn rate_with_memo(&mut self, job: Job<S>, _memo: &mut Memo<S>) -> Assessment {
        self.rate(job)
    }

    /// Like `rate`, for a position that was reached from these clues.
    fn rate_from(&mut self, _clues: &Board<S>, job: Job<S>) -> Assessment {
        self.rate(job)
    }

    /// Adds the steps that are available in a position to a listing that holds the first. The
    /// dearest searches are made only if that one came from them.
    fn list(&mut self, _clues: &Board<S>, _: Job<S>, _: &mut Listing<S>) -> Result<(), Outcome> {
        Ok(())
    }

    /// Rates a puzzle from its opening and its solution, unless it needs the steps one by one.
    fn resume(
        &mut self,
        _start: (&Opening<S>, &Grid<S>),
        _options: &RateOptions,
        _stop: Stop,
        _memo: Option<&mut Memo<S>>,
    ) -> Option<Assessment> {
        None
    }
}

/// One position to rate.
pub(crate) struct Job<'a, S: Shape> {
    pub board: &'a Board<S>,
    /// Read their techniques through [`Scale::allowed`](crate::Scale::allowed).
    pub options: &'a RateOptions,
    pub stop: Stop<'a>,
    /// Is shown each step, with its proof, once it is counted. Breaking stops the rating.
    pub observer: Option<Observer<'a, S>>,
}

pub(crate) type Observer<'a, S> = &'a mut dyn FnMut(&Step<S>) -> ControlFlow<()>;
