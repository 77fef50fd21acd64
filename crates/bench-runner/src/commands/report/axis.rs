//! The axes of the charts.

use std::ops::Range;

use kakutei::Rating;
use kakutei::internal::Difficulty;

use crate::numbers::compact;

/// As many labels as fit along an axis on a phone.
pub const MOST_TICKS: usize = 6;

/// Scores span three powers of ten, so their axis is logarithmic.
const SLOTS_PER_DECADE: f64 = 30.0;

pub struct Tick {
    pub at: f64,
    pub label: String,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Spacing {
    Linear,
    Logarithmic,
}

/// An axis of equally wide slots, one for each of a range of whole numbers.
pub struct Slots(pub Range<i32>);

impl Slots {
    pub fn at(&self, value: f64) -> f64 {
        100.0 * (value - f64::from(self.0.start)) / self.0.len() as f64
    }

    pub fn middle(&self, slot: i32) -> f64 {
        self.at(f64::from(slot) + 0.5)
    }

    /// The slot, less a gap to its neighbours.
    pub fn span(&self, slot: i32) -> Range<f64> {
        self.at(f64::from(slot) + 0.07)..self.at(f64::from(slot) + 0.93)
    }
}

/// An upright axis of counts.
pub struct Counts {
    spacing: Spacing,
    ticks: Vec<u64>,
}

impl Counts {
    pub fn up_to(most: u64, spacing: Spacing) -> Self {
        let powers = (0..=u64::MAX.ilog10()).map(|exponent| 10_u64.pow(exponent));
        let ticks = match spacing {
            Spacing::Logarithmic => powers.take_while(|power| power / 10 < most.max(2)).collect(),
            Spacing::Linear => {
                let mut steps = powers.flat_map(|power| [1, 2, 5].map(|n| power.saturating_mul(n)));
                let step = steps.find(|&step| most.div_ceil(step) <= 5).unwrap_or(most);
                (0..=most.div_ceil(step).max(1)).map(|index| index * step).collect()
            }
        };
        Self { spacing, ticks }
    }

    pub fn at(&self, count: u64) -> f64 {
        let height = |count: u64| match self.spacing {
            Spacing::Linear => count as f64,
            // The axis starts below one, so that a single puzzle has a bar.
            Spacing::Logarithmic => (count as f64).log10() + 0.4,
        };
        100.0 - 100.0 * height(count) / height(self.ticks[self.ticks.len() - 1])
    }

    /// Even the least count gets a bar that can be seen.
    pub fn bar(&self, count: u64) -> Range<f64> {
        self.at(count).min(99.4)..100.0
    }

    pub fn ticks(&self) -> Vec<Tick> {
        self.ticks.iter().map(|&count| Tick { at: self.at(count), label: compact(count) }).collect()
    }
}

pub fn slot_of(difficulty: Difficulty) -> i32 {
    match difficulty {
        Difficulty::Rating(rating) => rating.tenths().into(),
        Difficulty::Score(score) => (f64::from(score.max(1)).log10() * SLOTS_PER_DECADE) as i32,
    }
}

/// An axis of ratings or of scores.
pub struct DifficultyAxis {
    pub slots: Slots,
    has_scores: bool,
}

impl DifficultyAxis {
    /// The axis that holds these values. One of ratings runs between whole numbers.
    pub fn over(values: impl Iterator<Item = Difficulty> + Clone) -> Self {
        let has_scores = values.clone().any(|value| matches!(value, Difficulty::Score(_)));
        let slots = values.map(slot_of);
        let (first, last) =
            (slots.clone().min().unwrap_or(10) / 10, slots.max().unwrap_or(10) / 10 + 1);
        Self { slots: Slots(10 * first - 1..10 * last + 1), has_scores }
    }

    pub fn ticks(&self) -> Vec<Tick> {
        let tick = |slot, label| Tick { at: self.slots.middle(slot), label };
        let range = &self.slots.0;
        if self.has_scores {
            let round = (1..9).flat_map(|power| [1, 2, 5].map(|digit| digit * 10_u32.pow(power)));
            let round = round.map(|score| (slot_of(Difficulty::Score(score)), score));
            return round
                .filter(|(slot, _)| range.contains(slot))
                .map(|(slot, score)| tick(slot, compact(score.into())))
                .collect();
        }
        let (first, last) = ((range.start + 1) / 10, range.end / 10);
        let step = ((last - first) as usize).div_ceil(2 * MOST_TICKS);
        (first..=last).step_by(step).map(|whole| tick(10 * whole, whole.to_string())).collect()
    }

    /// "rated 4.2", or "scoring 1000 to 1079".
    pub fn describe(&self, slot: i32) -> String {
        let least = |slot| 10_f64.powf(f64::from(slot) / SLOTS_PER_DECADE).ceil();
        match self.has_scores {
            true => format!("scoring {} to {}", least(slot), least(slot + 1) - 1.0),
            false => format!("rated {}", Rating::from_tenths(slot as u8)),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_axis_of_counts_is_round_and_holds_the_most() {
        assert_eq!(Counts::up_to(4321, Spacing::Linear).ticks, [0, 1000, 2000, 3000, 4000, 5000]);
        assert_eq!(Counts::up_to(1, Spacing::Linear).ticks, [0, 1]);
        assert_eq!(Counts::up_to(101, Spacing::Logarithmic).ticks, [1, 10, 100, 1000]);
        assert_eq!(Counts::up_to(100, Spacing::Logarithmic).ticks, [1, 10, 100]);
        for spacing in [Spacing::Linear, Spacing::Logarithmic] {
            let bar = Counts::up_to(10_000_000, spacing).bar(1);
            assert!(bar.start > 0.0 && bar.end - bar.start > 0.5);
        }
    }
}
