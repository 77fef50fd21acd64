//! The validated half of a [`Spec`] that says how hard the puzzles are.

mod ratings;
mod scores;

use std::ops::RangeInclusive;

use kakutei_core::Size;
use kakutei_techniques::{Assessment, Outcome, RateOptions, Scale, Technique, TechniqueSet, Total};

use self::ratings::Ratings;
use self::scores::Scores;
use crate::error::require;
use crate::{Spec, SpecError};

pub struct Target {
    pub scale: Scale,
    range: Range,
    /// The techniques that may be the hardest.
    hardest: TechniqueSet,
    /// The families of the wanted techniques; the later, the nearer.
    pub related: Vec<Technique>,
    /// Whether a trial draws until it meets a wanted step, and gives up early on finishing it. That
    /// is quicker, but would change the released seeds of SE's scale.
    pub restarts_often: bool,
    /// Whether a puzzle must be rated to tell if it is wanted.
    pub needs_rating: bool,
    /// The kind of the easiest wanted puzzle.
    pub easiest: Tier,
    /// The work after which a trial ends, and the search for the first puzzle gives up.
    pub most_work: u64,
}

/// The wanted difficulties, in the terms of the scale.
enum Range {
    Ratings(Box<Ratings>),
    Scores(Scores),
}

/// The kinds of puzzle that the search treats differently, whatever the scale calls them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Tier {
    Singles,
    Direct,
    Patterns,
    Cycles,
    Chains,
    MultipleChains,
    DynamicChains,
    DynamicPlus,
    NestedChains,
}

impl Target {
    pub fn new(spec: &Spec, clues: RangeInclusive<usize>) -> Result<Self, SpecError> {
        let scale = spec.scale;
        check_scale(spec)?;
        let needs_rating =
            scale.allowed(spec.hardest) != scale.techniques() || !spec.uses.is_empty();
        let (range, needs_rating) = if scale.total() == Total::Maximum {
            check_techniques(spec)?;
            let ratings = Ratings::new(spec, &clues, needs_rating)?;
            let needs_rating = needs_rating || ratings.is_narrow();
            (Range::Ratings(Box::new(ratings)), needs_rating)
        } else {
            (scale.total() == Total::Sum).then(|| check_techniques(spec)).transpose()?;
            (
                Range::Scores(Scores::new(spec)?),
                needs_rating || spec.score.is_some() || !spec.levels.is_empty(),
            )
        };
        let (easiest, deciding) = match &range {
            Range::Ratings(ratings) => (ratings.easiest, ratings.deciding),
            Range::Scores(scores) => (scores.easiest, scores.deciding),
        };
        let related = related(spec, deciding);
        let restarts_often =
            scale != Scale::SE && easiest < Tier::DynamicChains && !related.is_empty();
        Ok(Self {
            scale,
            range,
            hardest: scale.allowed(spec.hardest),
            restarts_often,
            related,
            needs_rating,
            easiest,
            most_work: most_work(spec.size, *clues.start(), easiest),
        })
    }

    /// The options with limits that end the rating of a puzzle that is too hard.
    pub fn limit(&self, options: RateOptions) -> RateOptions {
        match &self.range {
            Range::Ratings(ratings) => options.with_max_rating(ratings.highest),
            Range::Scores(scores) => scores.limit(options),
        }
    }

    /// Whether the steps so far have the wanted difficulty.
    pub fn accepts(&self, rated: &Assessment) -> bool {
        rated.technique.is_some_and(|technique| self.hardest.contains(technique))
            && match &self.range {
                Range::Ratings(ratings) => rated.er.is_some_and(|er| ratings.allows(er)),
                Range::Scores(scores) => scores.accepts(rated),
            }
    }

    /// Roughly what a rating has cost, in tests by the solver.
    pub fn rating_work(&self, rated: &Assessment, options: &RateOptions) -> u64 {
        let reached = match &self.range {
            Range::Ratings(ratings) => {
                let limit = options.max_rating.filter(|_| rated.outcome != Outcome::Solved);
                limit.or(rated.er).map_or(Tier::Singles, |rating| ratings.tier(rating))
            }
            Range::Scores(_) => {
                rated.technique.map_or(Tier::Singles, |hardest| scores::tier(self.scale, hardest))
            }
        };
        match reached {
            Tier::Singles | Tier::Direct | Tier::Patterns => 8,
            Tier::Cycles | Tier::Chains => 60,
            Tier::MultipleChains | Tier::DynamicChains => 400,
            Tier::DynamicPlus => 3_000,
            Tier::NestedChains => 20_000,
        }
    }
}

/// Refuses what the scale does not measure.
fn check_scale(spec: &Spec) -> Result<(), SpecError> {
    let Spec { scale, size, .. } = *spec;
    require!(scale.supports(size), "the {scale} scale does not rate {size} puzzles");
    type Has = fn(Scale) -> bool;
    let measures: [(bool, &str, Has); 3] = [
        (spec.rating.is_some() || !spec.grades.is_empty(), "ratings or grades", |scale| {
            scale.total() == Total::Maximum
        }),
        (spec.score.is_some(), "scores", |scale| scale.total() == Total::Sum),
        (!spec.levels.is_empty(), "levels", Scale::has_levels),
    ];
    for (is_asked, what, has) in measures {
        let advice =
            Scale::all().find(|&other| has(other)).map(|other| format!("; use `--scale {other}`"));
        require!(
            !is_asked || has(scale),
            "the {scale} scale has no {what}{}",
            advice.unwrap_or_default()
        );
    }
    Ok(())
}

fn check_techniques(spec: &Spec) -> Result<(), SpecError> {
    let scale = spec.scale;
    let (allowed, hardest) = (scale.allowed(spec.techniques), scale.allowed(spec.hardest));
    require!(
        allowed.iter().any(Technique::is_single),
        "no puzzle can be finished without singles: add hidden-single or naked-single to the \
         techniques"
    );
    require!(!hardest.is_empty(), "no technique is allowed to be the hardest");
    require!(
        !(hardest & allowed).is_empty(),
        "the hardest technique ({}) is not among the allowed techniques",
        scale.format_techniques(hardest)
    );
    for &set in spec.uses.iter().chain(&spec.needs) {
        let names = scale.format_techniques(set);
        require!(
            !(scale.allowed(set) & allowed).is_empty(),
            "{names} is not among the allowed techniques"
        );
    }
    let last_resort = scale.entries().last().map(|entry| entry.technique);
    for &set in &spec.needs {
        require!(
            !last_resort.is_some_and(|last| (allowed - scale.allowed(set)).contains(last)),
            "the allowed techniques solve every puzzle even without {}; allow fewer with `--techniques`",
            scale.format_techniques(set)
        );
    }
    Ok(())
}

/// Less where there are few puzzles to explore, more for ratings known to exist and to take long.
fn most_work(size: Size, fewest_clues: usize, easiest: Tier) -> u64 {
    let usual = match size {
        Size::Four => 300_000,
        Size::Six => 6_000_000,
        Size::Nine => 60_000_000,
        _ => 3_000_000,
    };
    let is_extreme = size == Size::Nine && easiest == Tier::NestedChains;
    let percent_filled = fewest_clues * 100 / size.cells();
    match percent_filled {
        70.. => usual / 8,
        ..40 if is_extreme => usual * 20,
        _ => usual,
    }
}

/// The techniques whose steps show that a miss is near: the families of those that must occur, and
/// of those that can decide a wanted rating, unless these are of many families.
fn related(spec: &Spec, deciding: TechniqueSet) -> Vec<Technique> {
    let all = || spec.scale.entries().iter().map(|entry| entry.technique);
    let mut families = Vec::from_iter(deciding.iter().map(Technique::family));
    families.sort_unstable();
    families.dedup();
    let mut related = Vec::from_iter(
        all().filter(|technique| families.len() <= 2 && families.contains(&technique.family())),
    );
    for set in spec.uses.iter().chain(&spec.needs) {
        let Some(first) = all().find(|&technique| set.contains(technique)) else { continue };
        let easier = all().take_while(|&technique| technique != first);
        related.extend(easier.filter(|technique| technique.family() == first.family()));
        related.extend(all().filter(|&technique| set.contains(technique)));
    }
    // Nearly every puzzle has a hidden single, so it tells nothing about a near miss.
    related.retain(|&technique| technique != Technique::HIDDEN_SINGLE);
    related
}
