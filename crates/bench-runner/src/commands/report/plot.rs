//! Charts as rectangles and ticks.
//!
//! Positions are percentages from the top left, so a chart fits any width while its text keeps
//! its size.

use std::collections::BTreeMap;
use std::ops::Range;

use kakutei::{Grade, Scale, Size};

use super::axis::{Counts, DifficultyAxis, MOST_TICKS, Slots, Spacing, Tick, slot_of};
use super::comparison::Comparison;
use super::tally::{Rated, Tally};
use super::times::{BUCKETS_PER_DECADE, Times};
use crate::numbers::{duration, grouped};

/// With more clue counts than this, neighbours share a row of the heat map.
const MOST_CLUE_ROWS: usize = 24;
const TIME_BARS_PER_DECADE: i32 = 5;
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

/// The axis that all plots of one scale share.
fn difficulty_axis(tally: &Tally) -> DifficultyAxis {
    DifficultyAxis::over(tally.ratings.keys().map(|rated| rated.difficulty))
}

/// The opacity of a heat map's cell.
fn heat(count: u64, fullest: u64) -> f64 {
    0.18 + 0.82 * (count as f64).ln_1p() / (fullest as f64).ln_1p()
}

pub fn ratings(tally: &Tally, spacing: Spacing) -> Plot {
    let groups = grouped_by(tally, |rated| Some(slot_of(rated.difficulty)));
    let axis = difficulty_axis(tally);
    let counts = Counts::up_to(groups.values().map(|group| group.0).max().unwrap_or(0), spacing);
    let blocks = groups.iter().map(|(&slot, &(count, grade))| Block {
        x: axis.slots.span(slot),
        y: counts.bar(count),
        tone: grade.name(),
        opacity: 1.0,
        tooltip: format!("{}: {}", axis.describe(slot), grouped(count)),
    });
    let description = "The number of puzzles at each rating".into();
    Plot { description, blocks: blocks.collect(), across: axis.ticks(), up: counts.ticks() }
}

/// A heat map with the first scale across and the second up the side.
pub fn comparison(comparison: &Comparison, [first, second]: [Scale; 2]) -> Option<Plot> {
    let bins = &comparison.0;
    let fullest = bins.values().map(|bin| bin.count).max()?;
    let [across, up] = [0, 1]
        .map(|scale| DifficultyAxis::over(bins.values().map(move |bin| bin.difficulties[scale])));
    let blocks = bins.iter().map(|(&[x, y], bin)| Block {
        x: across.slots.span(x),
        y: 100.0 - up.slots.span(y).end..100.0 - up.slots.span(y).start,
        tone: "time",
        opacity: heat(bin.count, fullest),
        tooltip: format!(
            "{} on {first}, {} on {second}: {}",
            across.describe(x),
            up.describe(y),
            grouped(bin.count)
        ),
    });
    let upwards = up.ticks().into_iter().map(|tick| Tick { at: 100.0 - tick.at, ..tick });
    let description = format!("The number of puzzles with each rating on {first} and on {second}");
    Some(Plot {
        description,
        blocks: blocks.collect(),
        across: across.ticks(),
        up: upwards.collect(),
    })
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
    let axis = difficulty_axis(tally);

    let groups = grouped_by(tally, |rated| {
        (rated.size == size).then(|| (slot_of(rated.difficulty), row_of(rated.clues)))
    });
    let fullest = groups.values().map(|group| group.0).max()?;
    let blocks = groups.iter().map(|(&(slot, row), &(count, grade))| Block {
        x: axis.slots.span(slot),
        y: rows.span(row),
        tone: grade.name(),
        opacity: heat(count, fullest),
        tooltip: format!("{} clues, {}: {}", label(row), axis.describe(slot), grouped(count)),
    });
    let labelled = (row_of(most)..=0).rev().step_by(rows.0.len().div_ceil(2 * MOST_TICKS));
    let up = labelled.map(|row| Tick { at: rows.middle(row), label: label(row) }).collect();
    let description = format!("The number of {size} puzzles with each clue count and rating");
    Some(Plot { description, blocks: blocks.collect(), across: axis.ticks(), up })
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

    let counts = Counts::up_to(*bars.values().max()?, Spacing::Linear);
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
