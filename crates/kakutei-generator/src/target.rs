//! The validated half of a [`Spec`] that says how hard the puzzles are.

use std::ops::RangeInclusive;

use kakutei_core::Size;
use kakutei_techniques::{Grade, Rating, Technique, TechniqueSet};

use crate::error::require;
use crate::{Spec, SpecError};

/// Filling the last empty cell of a house.
const EASIEST: Rating = Rating::from_tenths(10);
/// The rating of the hardest puzzles known.
const HARDEST: Rating = Rating::from_tenths(119);

pub struct Target {
    /// By tenths: whether the request allows the rating.
    allows: [bool; 256],
    /// The techniques that may be the hardest.
    hardest: TechniqueSet,
    /// The families of the techniques that give a wanted rating, in SE's order.
    pub related: Vec<Technique>,
    /// The least rating that a wanted puzzle can have.
    pub lowest: Rating,
    /// The greatest, unless any is allowed.
    pub highest: Option<Rating>,
    /// Whether a puzzle must be rated to tell if it is wanted.
    pub needs_rating: bool,
    /// The work after which a trial ends, and the search for the first puzzle gives up.
    pub most_work: u64,
}

impl Target {
    pub fn new(spec: &Spec, clues: RangeInclusive<usize>) -> Result<Self, SpecError> {
        let in_range = |rating: &Rating| spec.rating.as_ref().is_none_or(|r| r.contains(rating));
        let in_grades = |rating: &Rating| {
            spec.grades.is_empty() || spec.grades.contains(&spec.grade_scale.grade(*rating))
        };
        let allows = std::array::from_fn(|tenths| {
            let rating = Rating::from_tenths(tenths as u8);
            in_range(&rating) && in_grades(&rating)
        });
        let needs_rating = allows.contains(&false) || spec.hardest != TechniqueSet::ALL;

        let singles = TechniqueSet::from(Technique::HIDDEN_SINGLE).with(Technique::NAKED_SINGLE);
        require!(
            !(spec.techniques & singles).is_empty(),
            "no puzzle can be finished without singles: add hidden-single or naked-single to the \
             techniques"
        );
        require!(!spec.hardest.is_empty(), "no technique is allowed to be the hardest");
        require!(
            !(spec.hardest & spec.techniques).is_empty(),
            "the hardest technique ({}) is not among the allowed techniques",
            spec.hardest
        );

        let mut ratings = ratings_of(TechniqueSet::ALL);
        narrow(&mut ratings, in_range, |all| range_fault(spec, all))?;
        narrow(&mut ratings, in_grades, |_| grade_fault(spec))?;
        let of_hardest = ratings_of(spec.hardest);
        require!(!of_hardest.is_empty(), "{} is never the hardest technique", spec.hardest);
        narrow(
            &mut ratings,
            |rating| of_hardest.contains(rating),
            |_| format!("{} rates {}, which was not asked for", spec.hardest, span(&of_hardest)),
        )?;
        let reach = spec.techniques.iter().map(|technique| *technique.ratings().end()).max();
        narrow(
            &mut ratings,
            |&rating| Some(rating) <= reach,
            |_| format!("the allowed techniques rate {} at most", reach.unwrap_or(EASIEST)),
        )?;

        let (lowest, highest) = (ratings[0], ratings[ratings.len() - 1]);
        if needs_rating {
            check_clue_counts(spec.size, &clues, lowest, highest)?;
        }
        let is_capped = needs_rating && highest < HARDEST;
        let highest = is_capped.then_some(highest);
        let related = related_to(spec.hardest, &ratings);
        let most_work = most_work(spec.size, *clues.start(), lowest);
        Ok(Self {
            most_work,
            allows,
            hardest: spec.hardest,
            related,
            lowest,
            highest,
            needs_rating,
        })
    }

    /// Whether a puzzle with this rating and hardest technique is wanted.
    pub fn accepts(&self, rating: Rating, technique: Technique) -> bool {
        self.allows[usize::from(rating.tenths())] && self.hardest.contains(technique)
    }
}

/// Less where there are few puzzles to explore, more for ratings known to exist and to take long.
fn most_work(size: Size, fewest_clues: usize, lowest: Rating) -> u64 {
    let usual = match size {
        Size::Four => 300_000,
        Size::Six => 6_000_000,
        Size::Nine => 60_000_000,
        _ => 3_000_000,
    };
    let is_extreme = size == Size::Nine && lowest >= Rating::from_tenths(95);
    let percent_filled = fewest_clues * 100 / size.cells();
    match percent_filled {
        70.. => usual / 8,
        ..40 if is_extreme => usual * 20,
        _ => usual,
    }
}

/// The ratings that a puzzle can have when its hardest technique is one of these, ascending.
fn ratings_of(techniques: TechniqueSet) -> Vec<Rating> {
    // A hidden single rates 1.0, 1.2 or 1.5, and an easier step always precedes a direct claiming.
    let never = [11, 13, 14, 19];
    let all = (EASIEST.tenths()..=HARDEST.tenths()).filter(|tenths| !never.contains(tenths));
    all.map(Rating::from_tenths)
        .filter(|rating| techniques.iter().any(|technique| technique.ratings().contains(rating)))
        .collect()
}

/// The techniques related to those that can give these ratings; none if those are of many families.
fn related_to(hardest: TechniqueSet, ratings: &[Rating]) -> Vec<Technique> {
    let gives_one = |technique: &Technique| ratings.iter().any(|r| technique.ratings().contains(r));
    let mut families = Vec::from_iter(hardest.iter().filter(gives_one).map(Technique::family));
    families.sort_unstable();
    families.dedup();
    let is_related =
        |technique: &Technique| families.len() <= 2 && families.contains(&technique.family());
    // Nearly every puzzle has a hidden single, so it tells nothing about a near miss.
    Technique::all()
        .filter(is_related)
        .filter(|&related| related != Technique::HIDDEN_SINGLE)
        .collect()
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

fn range_fault(spec: &Spec, all: &[Rating]) -> String {
    let (start, end) = spec.rating.clone().unwrap_or(EASIEST..=HARDEST).into_inner();
    let below = all.iter().rfind(|&&rating| rating < start);
    match (below, all.iter().find(|&&rating| rating > end)) {
        _ if start > end => "the range of ratings is empty".to_owned(),
        (Some(below), Some(above)) => format!(
            "no technique gives a rating of {}; the nearest are {below} and {above}",
            span(&[start, end])
        ),
        (None, _) => format!("no technique rates below {EASIEST}"),
        (_, None) => format!("no puzzle is known to rate above {HARDEST}"),
    }
}

fn grade_fault(spec: &Spec) -> String {
    let describe = |&grade: &Grade| {
        let (start, end) = spec.grade_scale.ratings(grade).into_inner();
        format!("{grade} is {}", span(&[start.max(EASIEST).min(end), end.min(HARDEST).max(start)]))
    };
    let grades: Vec<_> = spec.grades.iter().map(describe).collect();
    format!("no possible rating is both in the range and of the grade ({})", grades.join(", "))
}

/// Refuses ratings that a puzzle with this many empty cells cannot have.
fn check_clue_counts(
    size: Size,
    clues: &RangeInclusive<usize>,
    lowest: Rating,
    highest: Rating,
) -> Result<(), SpecError> {
    let empty = size.cells() - clues.start();
    require!(empty > 0, "a full grid has no rating");
    require!(
        empty > 3 || lowest == EASIEST,
        "a puzzle with fewer than 4 empty cells always rates {EASIEST}"
    );
    // Each such step completes a house, and in each band and stack one house comes free.
    let fewest = size.cells() - (3 * size.side() - size.box_height() - size.box_width());
    require!(
        highest > EASIEST || *clues.end() >= fewest,
        "a puzzle rated {EASIEST} only ever fills the last cell of a house, which takes at least \
         {fewest} clues"
    );
    Ok(())
}
