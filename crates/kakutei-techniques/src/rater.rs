//! Rates one position on the scale of its options.

use std::any::Any;
use std::fmt;
use std::ops::ControlFlow;
use std::panic::AssertUnwindSafe;

use kakutei_core::{Board, Grid, Nine, Shape, Size, Stop, with_shape};

use crate::opening::Opening;
use crate::scale::definition::Method;
use crate::scale::engine::{Engine, Job, Observer};
use crate::scale::listing::Listing;
use crate::scale::memo::Memo;
use crate::scale::table::TableEngine;
use crate::{Assessment, Outcome, RateOptions, Scale, Step, is_compiled};

/// Rates puzzles on a [`Scale`]. It keeps its working memory between puzzles, so use one per thread.
///
/// ```
/// use kakutei_core::{Board, Grid, Stop};
/// use kakutei_techniques::{RateOptions, Rater};
///
/// let puzzle: Grid =
///     "5.17.2.9.6.....4.....3...6..6.4.......8.......13...8.2.....3...7..68..5....17....".parse()?;
/// let mut rater = Rater::new(RateOptions::default());
/// let assessment = rater.rate(&Board::new(&puzzle), Stop::NEVER);
/// assert_eq!(assessment.er, Some("2.0".parse()?));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Rater<S: Shape = Nine> {
    options: RateOptions,
    /// `None` if the scale does not rate this size.
    engine: Option<AssertUnwindSafe<Box<dyn Engine<S>>>>,
}

impl<S: Shape> Rater<S> {
    /// A rater with these options.
    pub fn new(options: RateOptions) -> Self {
        let engine = engine_for(options.scale, S::SIZE).and_then(|any| any.downcast().ok());
        Self { options, engine: engine.map(|engine| AssertUnwindSafe(*engine)) }
    }

    /// The current options.
    pub fn options(&self) -> &RateOptions {
        &self.options
    }

    /// Changes the options for the ratings to come.
    pub fn set_options(&mut self, options: RateOptions) {
        if options.scale != self.options.scale {
            *self = Self::new(options);
        }
        self.options = options;
    }

    /// Rates a position that is known to have exactly one solution; an
    /// [`Examiner`](crate::Examiner) checks that first.
    ///
    /// Any other position gets the steps that SE would take: some assume that there is just one
    /// solution, none looks for a contradiction, and the chain searches can run for hours.
    pub fn rate(&mut self, board: &Board<S>, stop: Stop) -> Assessment {
        self.run(board, stop, None)
    }

    /// Rates a position, and shows `observer` each step with the board as it is before the step.
    /// If the observer breaks, that step is the last and the outcome is [`Outcome::Stopped`].
    pub fn explain(
        &mut self,
        board: &Board<S>,
        stop: Stop,
        mut observer: impl FnMut(&Board<S>, &Step<S>) -> ControlFlow<()>,
    ) -> Assessment {
        let mut current = *board;
        let mut observe = |step: &Step<S>| {
            observer(&current, step)?;
            step.effect.apply(&mut current);
            ControlFlow::Continue(())
        };
        self.run(board, stop, Some(&mut observe))
    }

    /// Like [`explain`](Self::explain), for a position that was reached from these clues.
    pub(crate) fn explain_from<'a>(
        &'a mut self,
        clues: &Board<S>,
        board: &'a Board<S>,
        stop: Stop<'a>,
        observer: Observer<'a, S>,
    ) -> Assessment {
        let job = Job { board, options: &self.options, stop, observer: Some(observer) };
        match &mut self.engine {
            Some(engine) => engine.rate_from(clues, job),
            None => Assessment { outcome: Outcome::Unsupported, ..Assessment::default() },
        }
    }

    /// Adds the other steps that are available in such a position to a listing.
    pub(crate) fn list(
        &mut self,
        clues: &Board<S>,
        board: &Board<S>,
        stop: Stop,
        listing: &mut Listing<S>,
    ) -> Result<(), Outcome> {
        let job = Job { board, options: &self.options, stop, observer: None };
        self.engine.as_mut().ok_or(Outcome::Unsupported)?.list(clues, job, listing)
    }

    /// Rates a puzzle with one solution, sharing searches with its ratings on other scales.
    pub(crate) fn rate_with_memo(
        &mut self,
        board: &Board<S>,
        stop: Stop,
        memo: &mut Memo<S>,
    ) -> Assessment {
        match &mut self.engine {
            // A budget must end a rating at the same point, whatever was rated before.
            Some(engine) if self.options.budget.is_none() => engine
                .rate_with_memo(Job { board, options: &self.options, stop, observer: None }, memo),
            _ => self.rate(board, stop),
        }
    }

    /// Rates a puzzle from its opening and its solution, if the scale and the options allow that.
    #[inline]
    pub(crate) fn resume(
        &mut self,
        start: (&Opening<S>, &Grid<S>),
        stop: Stop,
        memo: Option<&mut Memo<S>>,
    ) -> Option<Assessment> {
        self.engine.as_mut()?.resume(start, &self.options, stop, memo)
    }

    fn run<'a>(
        &'a mut self,
        board: &'a Board<S>,
        stop: Stop<'a>,
        observer: Option<Observer<'a, S>>,
    ) -> Assessment {
        match &mut self.engine {
            Some(engine) => engine.rate(Job { board, options: &self.options, stop, observer }),
            None => Assessment { outcome: Outcome::Unsupported, ..Assessment::default() },
        }
    }
}

impl<S: Shape> Default for Rater<S> {
    fn default() -> Self {
        Self::new(RateOptions::default())
    }
}

impl<S: Shape> fmt::Debug for Rater<S> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Rater").field("options", &self.options).finish_non_exhaustive()
    }
}

/// A `Box<dyn Engine<S>>` for the shape of a size. Going through a function that is not generic has
/// the rules compiled once, here, and not again in every crate that rates.
#[inline(never)]
fn engine_for(scale: Scale, size: Size) -> Option<Box<dyn Any>> {
    scale.supports(size).then(|| match &scale.definition().method {
        Method::Table(table) => with_shape!(size, S => if const { !is_compiled(S::SIZE) } {
            // No engine can be had from this.
            Box::new(()) as Box<dyn Any>
        } else {
            let engine: Box<dyn Engine<S>> = Box::new(TableEngine::new(table));
            Box::new(engine) as Box<dyn Any>
        }),
        Method::Engine(make) => Box::new(make()),
    })
}
