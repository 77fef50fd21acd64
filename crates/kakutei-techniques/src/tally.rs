//! Turns a sequence of steps into ER, EP and ED.

use kakutei_core::Shape;

use crate::chains::unrounded_rating;
use crate::rules::unique_loops::is_rounded_down;
use crate::{Assessment, Effect, Gem, Outcome, RateOptions, Rating, Step};

pub(crate) struct Tally {
    pub assessment: Assessment,
    max_rating: Option<Rating>,
    gem: Option<GemTest>,
}

impl Tally {
    pub fn new(options: &RateOptions) -> Self {
        Self {
            assessment: Assessment {
                counts: options.count_steps.then(Box::default),
                ..Assessment::default()
            },
            max_rating: options.max_rating,
            gem: options.gem.map(|gem| GemTest { gem, first: None, highest: 0.0 }),
        }
    }

    /// Counts a step, unless it shows that the puzzle is not wanted.
    #[inline(always)]
    pub fn record<S: Shape>(&mut self, step: &Step<S>) -> Result<(), Outcome> {
        let (assessment, rating) = (&mut self.assessment, Some(step.rating));
        let places = matches!(step.effect, Effect::Place(_));
        if self.max_rating.is_some_and(|limit| step.rating > limit) {
            return Err(Outcome::AboveLimit);
        }
        if let Some(test) = &mut self.gem {
            test.check(unrounded(step), assessment.ep.is_some(), places)?;
        }
        if rating > assessment.er {
            (assessment.er, assessment.technique) = (rating, Some(step.technique));
        }
        if assessment.ep.is_none() {
            assessment.ed = assessment.ed.or(rating);
            assessment.ep = assessment.er.filter(|_| places);
        }
        assessment.steps += 1;
        if let Some(counts) = &mut assessment.counts {
            counts.add(step.technique);
        }
        Ok(())
    }
}

/// serate's test for pearls and diamonds, which compares ratings before they are rounded.
struct GemTest {
    gem: Gem,
    first: Option<f64>,
    highest: f64,
}

impl GemTest {
    fn check(&mut self, rating: f64, has_placed: bool, places: bool) -> Result<(), Outcome> {
        let first = *self.first.get_or_insert(rating);
        let rises = rating > self.highest;
        self.highest = self.highest.max(rating);
        let fails = if has_placed {
            rises
        } else {
            places && self.gem == Gem::Diamond && self.highest > first
        };
        if fails { Err(Outcome::NoGem) } else { Ok(()) }
    }
}

#[inline(always)]
fn unrounded<S: Shape>(step: &Step<S>) -> f64 {
    match step.complexity {
        Some(complexity) => unrounded_rating(step.rating, complexity),
        None if is_rounded_down(step.technique, step.rating.tenths()) => {
            step.rating.to_f64().next_down()
        }
        None => step.rating.to_f64(),
    }
}
