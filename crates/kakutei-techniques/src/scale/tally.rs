//! Turns a sequence of steps into ER, EP and ED, or into a score.

use kakutei_core::Shape;

use crate::dialect::Dialect;
use crate::step::Code;
use crate::{Assessment, Effect, Gem, Outcome, RateOptions, Rating, Step, Technique, Total};

pub(super) struct Tally {
    pub assessment: Assessment,
    /// The cost of the dearest step so far, and the same before rounding.
    highest: (Option<u32>, f64),
    dialect: Dialect,
    /// The highest rating, in tenths, or the highest score that is wanted.
    limit: u32,
    gem: Option<GemTest>,
}

impl Tally {
    pub fn new(options: &RateOptions, total: Total, dialect: Dialect) -> Self {
        let sums = total == Total::Sum;
        let max_rating = options.max_rating.map(|rating| rating.tenths().into());
        Self {
            assessment: Assessment {
                score: sums.then_some(0),
                counts: options.count_steps.then(Box::default),
                ..Assessment::default()
            },
            highest: (None, 0.0),
            dialect,
            limit: if sums { options.max_score } else { max_rating }.unwrap_or(u32::MAX),
            gem: options.gem.map(|gem| GemTest { gem, first: None, highest: 0.0 }),
        }
    }

    /// The most that the next step may cost.
    #[inline(always)]
    pub fn allowance(&self) -> u32 {
        self.limit - self.assessment.score.unwrap_or(0)
    }

    /// ER so far, before rounding, once EP is known; until then 0. A step that costs no more than
    /// this changes none of the ratings.
    #[inline(always)]
    pub fn reached(&self) -> f64 {
        if self.assessment.ep.is_some() { self.highest.1 } else { 0.0 }
    }

    /// Counts a step, given its cost before rounding, unless it shows that the puzzle is not wanted.
    #[inline(always)]
    pub fn record<S: Shape>(&mut self, step: &Step<S>, exact: f64) -> Result<(), Outcome> {
        let places = matches!(step.effect, Effect::Place(_));
        self.record_kind((step.technique, step.code), (step.cost, exact), places)
    }

    /// Like [`record`](Self::record), for a step of which no more is known.
    #[inline(always)]
    pub fn record_kind(
        &mut self,
        (technique, code): (Technique, Code),
        (cost, exact): (u32, f64),
        places: bool,
    ) -> Result<(), Outcome> {
        if cost > self.allowance() {
            return Err(Outcome::AboveLimit);
        }
        let assessment = &mut self.assessment;
        if let Some(test) = &mut self.gem {
            test.check(exact, assessment.ep.is_some(), places)?;
        }
        // Sukaku Explainer names ER after a later step if that is a hair dearer.
        let is_hardest = match self.dialect {
            Dialect::Se => Some(cost) > self.highest.0,
            Dialect::Sukaku => exact > self.highest.1,
        };
        if is_hardest {
            (self.highest, assessment.technique) = ((Some(cost), exact), Some(technique));
            assessment.er = assessment.score.is_none().then_some(Rating::from_tenths(cost as u8));
            assessment.named_after[0] = assessment.er.and(Some((technique, code)));
        }
        if let Some(score) = &mut assessment.score {
            *score += cost;
        } else if assessment.ep.is_none() {
            assessment.ed = assessment.ed.or(assessment.er);
            assessment.ep = assessment.er.filter(|_| places);
            let [er, _, ed] = assessment.named_after;
            assessment.named_after = [er, er.filter(|_| places), ed.or(er)];
        }
        assessment.steps += 1;
        if let Some(counts) = &mut assessment.counts {
            counts.add(technique);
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
