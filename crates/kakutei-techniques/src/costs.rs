//! What the steps of a table cost.

use std::sync::Arc;

use kakutei_core::Shape;

use crate::{Entry, Pattern, Rating, Reason, Step, Technique, Total};

/// A table's costs by technique and tier, in whole points and as its program holds them.
#[derive(Debug)]
pub(crate) struct Costs {
    pub total: Total,
    tiers: Vec<Vec<(u32, f64)>>,
}

impl Costs {
    pub fn new<'a>(entries: impl Iterator<Item = &'a Entry>, total: Total) -> Self {
        let mut tiers = vec![Vec::new(); Technique::CAPACITY];
        for entry in entries {
            let both = entry.tiers.iter().map(|&exact| (total.points(exact), exact));
            tiers[entry.technique.index()] = both.collect();
        }
        Self { total, tiers }
    }

    /// A technique that lists fewer tiers than it has costs its last for the rest.
    #[inline(always)]
    fn get(&self, technique: Technique, tier: u8) -> (u32, f64) {
        let tiers = &self.tiers[technique.index()];
        tiers.get(usize::from(tier)).or(tiers.last()).copied().unwrap_or_default()
    }

    /// The cost in whole points.
    pub fn points(&self, technique: Technique, tier: u8) -> u32 {
        self.get(technique, tier).0
    }

    /// The cost before rounding. SE compares such sums of tenths, in which 4.6 + 0.1 is below 4.7.
    #[inline(always)]
    pub fn exact(&self, technique: Technique, tier: u8) -> f64 {
        self.get(technique, tier).1
    }

    /// The cost of a technique's dearest tier, before rounding.
    pub fn dearest(&self, technique: Technique) -> f64 {
        self.tiers[technique.index()].iter().map(|tier| tier.1).fold(0.0, f64::max)
    }

    /// A step's cost, in whole points and before rounding.
    #[inline(always)]
    pub fn of<S: Shape>(&self, step: &Step<S>) -> (u32, f64) {
        self.of_kind(step.technique, step.tier, step.complexity)
    }

    /// The cost of any such step, in whole points and before rounding.
    #[inline(always)]
    pub fn of_kind(&self, technique: Technique, tier: u8, complexity: Option<u32>) -> (u32, f64) {
        let (points, exact) = self.get(technique, tier);
        match complexity.filter(|_| self.total == Total::Maximum).map(length_bonus) {
            Some(bonus) => {
                (points + u32::from(bonus), exact + (0..bonus).fold(0.0, |sum, _| sum + 0.1))
            }
            None => (points, exact),
        }
    }

    /// Fills in a step's cost and rating, and returns the cost before rounding.
    #[inline(always)]
    pub fn price<S: Shape>(&self, step: &mut Step<S>) -> f64 {
        let (points, exact) = self.of(step);
        if self.total == Total::Maximum {
            step.rating = Rating::from_tenths(points as u8);
        }
        step.cost = points;
        exact
    }

    /// Prices the steps inside a chain's proof.
    pub fn price_proof<S: Shape>(&self, step: &mut Step<S>) {
        let Pattern::Chain(proof) = &mut step.pattern else { return };
        for node in proof.branches.iter_mut().flat_map(|branch| &mut branch.nodes) {
            if let Reason::Step(inner) = &mut node.reason {
                self.price(Arc::make_mut(inner));
                self.price_proof(Arc::make_mut(inner));
            }
        }
    }
}

/// What a chain's complexity adds to its rating.
///
/// One tenth for each of the limits 6, 8, 10, 14, 18, 26, 34 and so on that is exceeded. Less two,
/// the limits are the powers of two from 4 and the numbers halfway between them.
#[inline(always)]
pub(crate) fn length_bonus(complexity: u32) -> u8 {
    let Some(passed @ 4..) = complexity.checked_sub(3) else { return 0 };
    let power = passed.ilog2();
    (2 * power - 3 + (passed >> (power - 1) & 1)) as u8
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_bonus_counts_the_limits_exceeded() {
        let limits = [6, 8, 10, 14, 18, 26, 34, 50, 66, 98, 130, 194, 258, 386, 514, 770, 1026];
        for complexity in 0..1500 {
            let exceeded = limits.iter().filter(|&&limit| complexity > limit).count();
            assert_eq!(usize::from(length_bonus(complexity)), exceeded, "{complexity}");
        }
    }
}
