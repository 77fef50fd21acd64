//! Charts as rectangles and ticks.
//!
//! Positions are percentages from the top left, so a chart fits any width while its text keeps
//! its size.

use std::collections::BTreeMap;
use std::ops::Range;

use kakutei_core::Size;
use kakutei_techniques::{Grade, Rating};

use super::tally::{Rated, Tally};
use super::times::{BUCKETS_PER_DECADE, Times};
use crate::numbers::{compact, duration, grouped};

/// With more clue counts than this, neighbours share a row of the heat map.
const MOST_CLUE_ROWS: usize = 24;
const TIME_BARS_PER_DECADE: i32 = 5;
/// As many labels as fit along an axis on a phone.
const MOST_TICKS: usize = 6;

pub struct Plot {
    pub description: String,
    pub blocks: Vec<Block>,
    pub across: Vec<Tick>,
    pub up: Vec<Tick>,
}

pub struct Block {
    pub x: Range<f64>,
    pub y: Range<f64>,
    /// The style sheet's class for its colour.
    pub tone: &'static str,
    pub opacity: f64,
    pub tooltip: String,
}

pub struct Tick {
    pub at: f64,
    pub label: String,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Scale {
    Linear,
    Logarithmic,
}

/// An axis of equally wide slots, one for each of a range of whole numbers.
struct Slots(Range<i32>);

impl Slots {
    fn at(&self, value: f64) -> f64 {
        100.0 * (value - f64::from(self.0.start)) / self.0.len() as f64
    }

    fn middle(&self, slot: i32) -> f64 {
        self.at(f64::from(slot) + 0.5)
    }

    /// The slot, less a gap to its neighbours.
    fn span(&self, slot: i32) -> Range<f64> {
        self.at(f64::from(slot) + 0.07)..self.at(f64::from(slot) + 0.93)
    }
}

/// An upright axis of counts.
struct Counts {
    scale: Scale,
    ticks: Vec<u64>,
}

impl Counts {
    fn up_to(most: u64, scale: Scale) -> Self {
        let powers = (0..=u64::MAX.ilog10()).map(|exponent| 10_u64.pow(exponent));
        let ticks = match scale {
            Scale::Logarithmic => powers.take_while(|power| power / 10 < most.max(2)).collect(),
            Scale::Linear => {
                let mut steps = powers.flat_map(|power| [1, 2, 5].map(|n| power.saturating_mul(n)));
                let step = steps.find(|&step| most.div_ceil(step) <= 5).unwrap_or(most);
                (0..=most.div_ceil(step).max(1)).map(|index| index * step).collect()
            }
        };
        Self { scale, ticks }
    }

    fn at(&self, count: u64) -> f64 {
        let height = |count: u64| match self.scale {
            Scale::Linear => count as f64,
            // The axis starts below one, so that a single puzzle has a bar.
            Scale::Logarithmic => (count as f64).log10() + 0.4,
        };
        100.0 - 100.0 * height(count) / height(self.ticks[self.ticks.len() - 1])
    }

    /// Even the least count gets a bar that can be seen.
    fn bar(&self, count: u64) -> Range<f64> {
        self.at(count).min(99.4)..100.0
    }

    fn ticks(&self) -> Vec<Tick> {
        self.ticks.iter().map(|&count| Tick { at: self.at(count), label: compact(count) }).collect()
    }
}

/// The counts of the puzzles that `key` gives a key, each with the hardest grade among them.
fn grouped_by<K: Ord>(
    tally: &Tally,
    key: impl Fn(&Rated) -> Option<K>,
) -> BTreeMap<K, (u64, Grade)> {
    let mut groups = BTreeMap::new();
    for (rated, count) in &tally.ratings {
        if let Some(key) = key(rated) {
            let group = groups.entry(key).or_insert((0, rated.grade));
            *group = (group.0 + count, group.1.max(rated.grade));
        }
    }
    groups
}

/// The axis of ratings in tenths, over whole numbers, that all plots of a report share.
fn rating_axis(tally: &Tally) -> (Slots, Vec<Tick>) {
    let tenths = || tally.ratings.keys().map(|rated| i32::from(rated.er.tenths()));
    let (first, last) = (tenths().min().unwrap_or(10) / 10, tenths().max().unwrap_or(10) / 10 + 1);
    let slots = Slots(10 * first - 1..10 * last + 1);
    let step = ((last - first) as usize).div_ceil(2 * MOST_TICKS);
    let tick = |whole: i32| Tick { at: slots.middle(10 * whole), label: whole.to_string() };
    let ticks = (first..=last).step_by(step).map(tick).collect();
    (slots, ticks)
}

fn slot_of(rating: Rating) -> i32 {
    rating.tenths().into()
}

pub fn ratings(tally: &Tally, scale: Scale) -> Plot {
    let groups = grouped_by(tally, |rated| Some(rated.er));
    let (slots, across) = rating_axis(tally);
    let counts = Counts::up_to(groups.values().map(|group| group.0).max().unwrap_or(0), scale);
    let blocks = groups.iter().map(|(&er, &(count, grade))| Block {
        x: slots.span(slot_of(er)),
        y: counts.bar(count),
        tone: grade.name(),
        opacity: 1.0,
        tooltip: format!("rated {er}: {}", grouped(count)),
    });
    let description = "The number of puzzles at each rating".into();
    Plot { description, blocks: blocks.collect(), across, up: counts.ticks() }
}

/// A heat map of the puzzles of one size, if there are any.
pub fn clues(tally: &Tally, size: Size) -> Option<Plot> {
    let all = || tally.ratings.keys().filter(|rated| rated.size == size).map(|rated| rated.clues);
    let (fewest, most) = (all().min()?, all().max()?);
    let band = (most - fewest + 1).div_ceil(MOST_CLUE_ROWS);
    // Rows are numbered downwards, as positions are.
    let row_of = |clues: usize| -(((clues - fewest) / band) as i32);
    let label = |row: i32| match fewest + row.unsigned_abs() as usize * band {
        clues if band == 1 => clues.to_string(),
        clues => format!("{clues}–{}", clues + band - 1),
    };
    let rows = Slots(row_of(most) - 1..2);
    let (columns, across) = rating_axis(tally);

    let groups =
        grouped_by(tally, |rated| (rated.size == size).then(|| (rated.er, row_of(rated.clues))));
    let fullest = groups.values().map(|group| group.0).max()?;
    let blocks = groups.iter().map(|(&(er, row), &(count, grade))| Block {
        x: columns.span(slot_of(er)),
        y: rows.span(row),
        tone: grade.name(),
        opacity: 0.18 + 0.82 * (count as f64).ln_1p() / (fullest as f64).ln_1p(),
        tooltip: format!("{} clues, rated {er}: {}", label(row), grouped(count)),
    });
    let labelled = (row_of(most)..=0).rev().step_by(rows.0.len().div_ceil(2 * MOST_TICKS));
    let up = labelled.map(|row| Tick { at: rows.middle(row), label: label(row) }).collect();
    let description = format!("The number of {size} puzzles with each clue count and rating");
    Some(Plot { description, blocks: blocks.collect(), across, up })
}

/// A histogram over the logarithm of the time, if there are times.
pub fn times(times: &Times) -> Option<Plot> {
    let mut bars = BTreeMap::new();
    for (bucket, count) in &times.buckets {
        *bars.entry(bucket.div_euclid(BUCKETS_PER_DECADE / TIME_BARS_PER_DECADE)).or_insert(0) +=
            count;
    }
    let decade = |bar: &i32| bar.div_euclid(TIME_BARS_PER_DECADE);
    let decades = decade(bars.keys().next()?)..=decade(bars.keys().next_back()?) + 1;
    let slots = Slots(decades.start() * TIME_BARS_PER_DECADE..decades.end() * TIME_BARS_PER_DECADE);
    let start_of =
        |bar: i32| duration(10_f64.powf(f64::from(bar) / f64::from(TIME_BARS_PER_DECADE)));

    let counts = Counts::up_to(*bars.values().max()?, Scale::Linear);
    let blocks = bars.iter().map(|(&bar, &count)| Block {
        x: slots.span(bar),
        y: counts.bar(count),
        tone: "time",
        opacity: 1.0,
        tooltip: format!("{} to {}: {}", start_of(bar), start_of(bar + 1), grouped(count)),
    });
    let step = decades.clone().count().div_ceil(MOST_TICKS);
    let labelled = decades.step_by(step).map(|decade| decade * TIME_BARS_PER_DECADE);
    let across =
        labelled.map(|bar| Tick { at: slots.at(bar.into()), label: start_of(bar) }).collect();
    let description = "The number of puzzles by the time that each took".into();
    Some(Plot { description, blocks: blocks.collect(), across, up: counts.ticks() })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_axis_of_counts_is_round_and_holds_the_most() {
        assert_eq!(Counts::up_to(4321, Scale::Linear).ticks, [0, 1000, 2000, 3000, 4000, 5000]);
        assert_eq!(Counts::up_to(1, Scale::Linear).ticks, [0, 1]);
        assert_eq!(Counts::up_to(101, Scale::Logarithmic).ticks, [1, 10, 100, 1000]);
        assert_eq!(Counts::up_to(100, Scale::Logarithmic).ticks, [1, 10, 100]);
        for scale in [Scale::Linear, Scale::Logarithmic] {
            let bar = Counts::up_to(10_000_000, scale).bar(1);
            assert!(bar.start > 0.0 && bar.end - bar.start > 0.5);
        }
    }
}
