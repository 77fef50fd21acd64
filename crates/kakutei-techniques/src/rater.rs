//! The rating loop.

use std::any::Any;
use std::fmt;
use std::ops::ControlFlow;

use kakutei_core::{Board, Nine, Shape, Size, Stop, with_shape};

use crate::chains::{ChainFinder, Chains};
use crate::rules::singles;
use crate::schedule::Schedule;
use crate::tableau::Tableau;
use crate::tally::Tally;
use crate::watch::Watch;
use crate::{Assessment, Outcome, RateOptions, Step, Technique};

/// Rates puzzles as SE does. It keeps its working memory between puzzles, so use one per thread.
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
    chains: Chains,
    play: Play<S>,
}

impl<S: Shape> Rater<S> {
    /// A rater with these options.
    pub fn new(options: RateOptions) -> Self {
        let play = *play_for(S::SIZE).downcast().expect("a shape's size leads back to the shape");
        Self { options, chains: Chains::default(), play }
    }

    /// The current options.
    pub fn options(&self) -> &RateOptions {
        &self.options
    }

    /// Changes the options for the ratings to come.
    pub fn set_options(&mut self, options: RateOptions) {
        self.options = options;
    }

    /// Rates a position that is known to have exactly one solution; an
    /// [`Examiner`](crate::Examiner) checks that first.
    ///
    /// Any other position gets the steps that SE would take: some assume that there is just one
    /// solution, none looks for a contradiction, and the chain searches can run for hours.
    pub fn rate(&mut self, board: &Board<S>, stop: Stop) -> Assessment {
        (self.play)(self, Job { board, stop, observer: None })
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
        (self.play)(self, Job { board, stop, observer: Some(&mut observe) })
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

type Observer<'a, S> = &'a mut dyn FnMut(&Step<S>) -> ControlFlow<()>;

struct Job<'a, S: Shape> {
    board: &'a Board<S>,
    stop: Stop<'a>,
    observer: Option<Observer<'a, S>>,
}

type Play<S> = fn(&mut Rater<S>, Job<S>) -> Assessment;

/// The [`Play`] of a size. Going through a function that is not generic has the rules compiled
/// once, here, and not again in every crate that rates.
#[inline(never)]
fn play_for(size: Size) -> Box<dyn Any> {
    with_shape!(size, S => Box::new(play::<S> as Play<S>))
}

fn play<S: Shape>(rater: &mut Rater<S>, mut job: Job<S>) -> Assessment {
    let options = &rater.options;
    let watch = Watch::new(job.stop, options.budget);
    let chains =
        ChainFinder { memory: &mut rater.chains, options, watch, proves: job.observer.is_some() };
    let mut schedule = Schedule::new(Tableau::new(job.board), chains);
    let mut tally = Tally::new(options);
    let outcome = take_steps(&mut schedule, &mut tally, options, &mut job.observer)
        .err()
        .unwrap_or(Outcome::Solved);
    let open = schedule.tableau.unfilled();
    let open_candidates = open.map(|cell| schedule.tableau.digits(cell).len() as u32).sum();
    Assessment { outcome, open_cells: open.len() as u32, open_candidates, ..tally.assessment }
}

fn take_steps<S: Shape>(
    schedule: &mut Schedule<S>,
    tally: &mut Tally,
    options: &RateOptions,
    observer: &mut Option<Observer<S>>,
) -> Result<(), Outcome> {
    let uses_hidden_singles = options.techniques.contains(Technique::HIDDEN_SINGLE);
    while !schedule.tableau.unfilled().is_empty() {
        let single =
            if uses_hidden_singles { singles::hidden(&mut schedule.tableau) } else { None };
        let step = match single {
            Some(step) => step,
            None => schedule.next_step()?,
        };
        tally.record(&step)?;
        schedule.tableau.apply(&step.effect);
        if observer.as_mut().is_some_and(|observe| observe(&step).is_break()) {
            return Err(Outcome::Stopped);
        }
    }
    Ok(())
}
