//! What a rater asks of a scale.

use std::ops::ControlFlow;

use kakutei_core::{Board, Shape, Stop};

use crate::{Assessment, RateOptions, Step};

/// Rates positions on one scale, and keeps its working memory between them.
pub(crate) trait Engine<S: Shape>: Send + Sync {
    fn rate(&mut self, job: Job<S>) -> Assessment;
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
