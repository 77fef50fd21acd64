//! Ways to learn what the rater would say of a 9x9 draft, for less than a rating.
//!
//! Those for SE's scale change no score that the search acts on, and so no puzzle.

use kakutei_core::{Shape, Size};
use kakutei_techniques::{Assessment, Level, RateOptions, Rating, Scale, Technique, TechniqueSet};

use crate::Spec;
use crate::memo::Memo;
use crate::target::{Target, Tier};

/// The rating of a hidden single in a box. Only the last cell of a house is easier.
const BOX_SINGLE: Rating = Rating::from_tenths(12);

/// The rating of claiming. Up to it, steps end in the same position in whatever order they are taken.
pub const BASIC: Rating = Rating::from_tenths(28);

pub enum Shortcut<S: Shape> {
    None,
    /// A puzzle has the wanted rating exactly when [`box_singles`](crate::box_singles) solve it.
    BoxSingles,
    /// No [`BASIC`] step is wanted, so all that counts of a rating follows from the position in
    /// which singles and locked candidates get stuck.
    SkipBasics(Memo<S, Assessment>),
    /// On HoDoKu's scale that position nearly always tells the hardest technique, if it is past the
    /// level Medium. So it steers the search, and a find is rated from its start.
    Screen(Memo<S, Assessment>),
}

impl<S: Shape> Shortcut<S> {
    pub fn new(spec: &Spec, target: &Target) -> Self {
        if target.restarts_often && asks_only_for_a_hard_technique(spec) {
            return Self::Screen(Memo::new());
        }
        if S::SIZE != Size::Nine || spec.scale != Scale::SE || !target.needs_rating {
            return Self::None;
        }
        let accepts = |technique, rating| {
            let mut rated = Assessment::default();
            (rated.technique, rated.er) = (Some(technique), Some(rating));
            target.accepts(&rated)
        };
        let basics = Scale::SE.entries().iter().filter(|entry| *entry.ratings().start() <= BASIC);
        let basics: TechniqueSet = basics.map(|entry| entry.technique).collect();

        let is_limited = target.limit(RateOptions::default()).max_rating == Some(BOX_SINGLE);
        let accepts_all = [*Technique::HIDDEN_SINGLE.ratings().start(), BOX_SINGLE]
            .into_iter()
            .all(|rating| accepts(Technique::HIDDEN_SINGLE, rating));
        let counts_basics = target.related.iter().any(|&technique| basics.contains(technique))
            || spec.uses.iter().chain(&spec.needs).any(|&set| !(set & basics).is_empty());
        let wants_basics = spec.uses.is_empty()
            && basics.iter().any(|technique| accepts(technique, *technique.ratings().start()))
            || target.easiest < Tier::Patterns;

        if is_limited && accepts_all && spec.uses.is_empty() {
            Self::BoxSingles
        } else if counts_basics || wants_basics {
            Self::None
        } else {
            Self::SkipBasics(Memo::new())
        }
    }
}

fn asks_only_for_a_hard_technique(spec: &Spec) -> bool {
    let level = |technique| spec.scale.entry(technique).and_then(|entry| entry.level);
    (spec.levels.is_empty() && spec.score.is_none())
        && (spec.uses.is_empty() && spec.needs.is_empty())
        && spec
            .scale
            .allowed(spec.hardest)
            .iter()
            .all(|hardest| level(hardest) >= Some(Level::Hard))
}

#[cfg(test)]
mod tests {
    use std::sync::Arc;

    use kakutei_core::{Nine, Stop};
    use kakutei_techniques::Grade;

    use super::*;
    use crate::constraints::ClueConstraints;
    use crate::search::{Search, Worker};
    use crate::{Symmetry, parse_ratings};

    #[test]
    fn shortcuts_change_no_puzzle_and_no_count_of_attempts() {
        let easy = || Spec::default().with_grades([Grade::Easy]);
        let x_wing = TechniqueSet::EMPTY.with(Technique::X_WING);
        let mut uses_x_wing = Spec::default();
        uses_x_wing.uses.push(x_wing);
        for (spec, count) in [
            (easy(), 150),
            (easy().with_symmetry(Symmetry::Rot180), 50),
            (easy().with_clues(24..=26), 5),
            (Spec::default().with_hardest(x_wing), 5),
            (uses_x_wing, 5),
            (Spec::default().with_rating(parse_ratings("8.9..").unwrap()), 3),
        ] {
            let constraints = Arc::new(ClueConstraints::<Nine>::new(&spec).unwrap());
            let target = Target::new(&spec, constraints.fewest()..=constraints.most()).unwrap();
            let mut worker = Worker::new(spec.into(), constraints, target.into(), Arc::default());
            let numbers = Vec::from_iter(0..count);
            let found = worker.run(1, &numbers, Stop::NEVER);
            let shortcut = std::mem::replace(&mut worker.shortcut, Shortcut::None);
            assert!(!matches!(shortcut, Shortcut::None) && found.len() == numbers.len());
            assert_eq!(worker.run(1, &numbers, Stop::NEVER), found);
        }
    }
}
