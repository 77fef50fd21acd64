//! The wanted ratings, on a scale that takes the rating of the hardest step.

use std::ops::RangeInclusive;

use kakutei_core::Size;
use kakutei_techniques::{Entry, Grade, Rating, Scale, Technique, TechniqueSet};

use super::Tier;
use crate::error::require;
use crate::{Spec, SpecError};

pub struct Ratings {
    /// By tenths: whether the request allows the rating.
    allows: [bool; 256],
    /// The rating at which each tier above the singles begins, in tenths.
    tiers: [(Tier, u8); 8],
    /// The techniques that can give a wanted rating.
    pub deciding: TechniqueSet,
    pub easiest: Tier,
    /// The greatest rating that a wanted puzzle can have, unless any is allowed.
    pub highest: Option<Rating>,
}

impl Ratings {
    /// `has_techniques` says whether the request names techniques that the rating must show.
    pub fn new(
        spec: &Spec,
        clues: &RangeInclusive<usize>,
        has_techniques: bool,
    ) -> Result<Self, SpecError> {
        let scale = spec.scale;
        let in_range = |rating: &Rating| spec.rating.as_ref().is_none_or(|r| r.contains(rating));
        let in_grades = |rating: &Rating| {
            spec.grades.is_empty() || spec.grades.contains(&spec.grade_scale.grade(*rating))
        };
        let allows = std::array::from_fn(|tenths| {
            let rating = Rating::from_tenths(tenths as u8);
            in_range(&rating) && in_grades(&rating)
        });
        let members = |set| {
            scale.entries().iter().filter(move |entry| scale.allowed(set).contains(entry.technique))
        };

        let mut ratings = scale.possible_ratings(TechniqueSet::ALL);
        let limits = &(ratings[0]..=ratings[ratings.len() - 1]);
        narrow(&mut ratings, in_range, |all| range_fault(spec, all, limits))?;
        narrow(&mut ratings, in_grades, |_| grade_fault(spec, limits))?;
        let (of_hardest, hardest) =
            (scale.possible_ratings(spec.hardest), scale.format_techniques(spec.hardest));
        require!(!of_hardest.is_empty(), "{hardest} is never the hardest technique");
        narrow(
            &mut ratings,
            |rating| of_hardest.contains(rating),
            |_| format!("{hardest} rates {}, which was not asked for", span(&of_hardest)),
        )?;
        let reach = members(spec.techniques)
            .map(|entry| *entry.ratings().end())
            .max()
            .unwrap_or(*limits.start());
        narrow(
            &mut ratings,
            |&rating| rating <= reach,
            |_| format!("the allowed techniques rate {reach} at most"),
        )?;
        for &set in &spec.uses {
            let least = members(set).map(|entry| *entry.ratings().start()).min().unwrap_or(reach);
            let fault = |_: &_| {
                format!(
                    "{} rates {least} or more, which was not asked for",
                    scale.format_techniques(set)
                )
            };
            narrow(&mut ratings, |&rating| rating >= least, fault)?;
        }

        let (lowest, highest) = (ratings[0], ratings[ratings.len() - 1]);
        let needs_rating = has_techniques || allows.contains(&false);
        if needs_rating {
            check_clue_counts(spec.size, clues, lowest..=highest, *limits.start())?;
        }
        let gives_one =
            |entry: &&Entry| ratings.iter().any(|rating| entry.ratings().contains(rating));
        let mut wanted = Self {
            allows,
            tiers: tiers(scale),
            deciding: members(spec.hardest)
                .filter(gives_one)
                .map(|entry| entry.technique)
                .collect(),
            easiest: Tier::Singles,
            highest: (needs_rating && highest < *limits.end()).then_some(highest),
        };
        wanted.easiest = wanted.tier(lowest);
        Ok(wanted)
    }

    /// Whether the request rules out any rating.
    pub fn is_narrow(&self) -> bool {
        self.allows.contains(&false)
    }

    pub fn allows(&self, rating: Rating) -> bool {
        self.allows[usize::from(rating.tenths())]
    }

    pub fn tier(&self, rating: Rating) -> Tier {
        let reached = self.tiers.iter().rfind(|&&(_, start)| rating.tenths() >= start);
        reached.map_or(Tier::Singles, |&(tier, _)| tier)
    }
}

fn tiers(scale: Scale) -> [(Tier, u8); 8] {
    let start = |technique: Option<Technique>| {
        technique
            .and_then(|technique| scale.entry(technique))
            .map_or(u8::MAX - 1, |entry| entry.ratings().start().tenths())
    };
    let dynamic = |suffix| start(Technique::named(&format!("Dynamic Cell Forcing Chains{suffix}")));
    [
        (Tier::Direct, start(Some(Technique::NAKED_SINGLE)) + 1),
        (Tier::Patterns, start(Some(Technique::DIRECT_HIDDEN_TRIPLET))),
        (Tier::Cycles, start(Some(Technique::Y_CYCLE))),
        (Tier::Chains, start(Some(Technique::FORCING_CHAIN))),
        (Tier::MultipleChains, start(Some(Technique::CELL_FORCING_CHAINS))),
        // At their least rating, easier chains still overlap them.
        (Tier::DynamicChains, dynamic("") + 1),
        (Tier::DynamicPlus, dynamic(" (+)")),
        (Tier::NestedChains, dynamic(" (+ Forcing Chains)")),
    ]
}

/// Keeps the wanted ratings, or if there is none refuses with the fault found in the former ones.
fn narrow(
    ratings: &mut Vec<Rating>,
    is_wanted: impl Fn(&Rating) -> bool,
    fault: impl FnOnce(&[Rating]) -> String,
) -> Result<(), SpecError> {
    require!(ratings.iter().any(&is_wanted), "{}", fault(ratings));
    ratings.retain(is_wanted);
    Ok(())
}

fn span(ratings: &[Rating]) -> String {
    match ratings {
        [first, .., last] if first != last => format!("{first} to {last}"),
        _ => ratings.first().map(Rating::to_string).unwrap_or_default(),
    }
}

fn range_fault(spec: &Spec, all: &[Rating], limits: &RangeInclusive<Rating>) -> String {
    let (start, end) = spec.rating.as_ref().unwrap_or(limits).clone().into_inner();
    let below = all.iter().rfind(|&&rating| rating < start);
    match (below, all.iter().find(|&&rating| rating > end)) {
        _ if start > end => "the range of ratings is empty".to_owned(),
        (Some(below), Some(above)) => format!(
            "no technique gives a rating of {}; the nearest are {below} and {above}",
            span(&[start, end])
        ),
        (None, _) => format!("no technique rates below {}", limits.start()),
        (_, None) => format!("no puzzle is known to rate above {}", limits.end()),
    }
}

fn grade_fault(spec: &Spec, limits: &RangeInclusive<Rating>) -> String {
    let (easiest, hardest) = limits.clone().into_inner();
    let describe = |&grade: &Grade| {
        let (start, end) = spec.grade_scale.ratings(grade).into_inner();
        format!("{grade} is {}", span(&[start.max(easiest).min(end), end.min(hardest).max(start)]))
    };
    let grades: Vec<_> = spec.grades.iter().map(describe).collect();
    format!("no possible rating is both in the range and of the grade ({})", grades.join(", "))
}

/// Refuses ratings that a puzzle with this many empty cells cannot have.
fn check_clue_counts(
    size: Size,
    clues: &RangeInclusive<usize>,
    wanted: RangeInclusive<Rating>,
    easiest: Rating,
) -> Result<(), SpecError> {
    let (lowest, highest) = wanted.into_inner();
    let empty = size.cells() - clues.start();
    require!(empty > 0, "a full grid has no rating");
    require!(
        empty > 3 || lowest == easiest,
        "a puzzle with fewer than 4 empty cells always rates {easiest}"
    );
    // Each such step completes a house, and in each band and stack one house comes free.
    let fewest = size.cells() - (3 * size.side() - size.box_height() - size.box_width());
    require!(
        highest > easiest || *clues.end() >= fewest,
        "a puzzle rated {easiest} only ever fills the last cell of a house, which takes at least \
         {fewest} clues"
    );
    Ok(())
}
