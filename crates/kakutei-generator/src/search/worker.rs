//! What the stages of a search share on one thread.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use kakutei_core::{Shape, Size};
use kakutei_techniques::{RateOptions, Rater};

use super::shortcut::Shortcut;
use super::solver::BoundedSolver;
use super::trial::Trial;
use crate::Spec;
use crate::constraints::ClueConstraints;
use crate::hardness::Estimator;
use crate::target::{Target, Tier};

pub struct Worker<S: Shape> {
    pub spec: Arc<Spec>,
    pub constraints: Arc<ClueConstraints<S>>,
    pub target: Arc<Target>,
    pub attempts: Arc<AtomicU64>,
    pub options: RateOptions,
    pub rater: Rater<S>,
    /// Present if the target is so high that only promising drafts get an exact rating.
    pub estimator: Option<Estimator>,
    pub shortcut: Shortcut<S>,
    pub solver: BoundedSolver<S>,
}

impl<S: Shape> Worker<S> {
    pub fn new(
        spec: Arc<Spec>,
        constraints: Arc<ClueConstraints<S>>,
        target: Arc<Target>,
        attempts: Arc<AtomicU64>,
    ) -> Self {
        let solver = BoundedSolver::new(&spec, &target);
        let budget = (S::SIZE == Size::Sixteen).then_some(RateOptions::SIXTEEN_BUDGET);
        let options = RateOptions::default()
            .with_scale(spec.scale)
            .with_backend(spec.backend)
            .with_budget(budget);
        // Lower ratings are common enough, and cheap enough, to be climbed directly.
        let aims_high = S::SIZE == Size::Nine && target.easiest >= Tier::DynamicChains;
        let (rater, estimator) =
            (Rater::new(options), aims_high.then(|| Estimator::new(spec.backend)));
        let shortcut = Shortcut::new(&spec, &target);
        Self { spec, constraints, target, attempts, options, rater, estimator, shortcut, solver }
    }

    /// Counts some attempts and their work.
    pub fn charge(&self, trial: &mut Trial<S>, attempts: usize, work: usize) {
        trial.spent.attempts += attempts as u64;
        trial.spent.work += work as u64;
        self.attempts.fetch_add(attempts as u64, Ordering::Relaxed);
    }
}
