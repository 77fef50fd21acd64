//! The spread of the times that puzzles took, on a logarithmic scale.

use std::collections::BTreeMap;

/// Fine enough that a percentile is within 1.2% of the true one.
pub const BUCKETS_PER_DECADE: i32 = 100;
/// Shorter times, in microseconds, count as this.
const SHORTEST: f64 = 0.1;

/// All times are in microseconds.
#[derive(Default)]
pub struct Times {
    /// Bucket `b` starts at ten to the power of `b / BUCKETS_PER_DECADE`.
    pub buckets: BTreeMap<i32, u64>,
    pub total: f64,
    pub longest: f64,
}

impl Times {
    pub fn add(&mut self, time: f64) {
        let bucket = (time.max(SHORTEST).log10() * f64::from(BUCKETS_PER_DECADE)).floor();
        *self.buckets.entry(bucket as i32).or_default() += 1;
        self.total += time;
        self.longest = self.longest.max(time);
    }

    pub fn absorb(&mut self, more: Self) {
        more.buckets
            .into_iter()
            .for_each(|(bucket, count)| *self.buckets.entry(bucket).or_default() += count);
        self.total += more.total;
        self.longest = self.longest.max(more.longest);
    }

    pub fn count(&self) -> u64 {
        self.buckets.values().sum()
    }

    /// The time that this share of the puzzles did not exceed.
    pub fn percentile(&self, share: f64) -> Option<f64> {
        let bucket =
            percentile(self.buckets.iter().map(|(&bucket, &count)| (bucket, count)), share)?;
        let middle = (f64::from(bucket) + 0.5) / f64::from(BUCKETS_PER_DECADE);
        Some(10_f64.powf(middle).min(self.longest))
    }
}

/// The first of the ascending values at which the counts reach this share of their sum.
pub fn percentile<T>(mut counts: impl Iterator<Item = (T, u64)> + Clone, share: f64) -> Option<T> {
    let wanted = share * counts.clone().map(|(_, count)| count).sum::<u64>() as f64;
    let mut seen = 0;
    counts.find_map(|(value, count)| {
        seen += count;
        (seen as f64 >= wanted).then_some(value)
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn percentiles_are_close_to_the_true_ones() {
        let mut times = Times::default();
        assert_eq!(times.percentile(0.5), None);
        (1..=10_000).for_each(|time| times.add(time.into()));
        for (share, truth) in [(0.5, 5000.0), (0.99, 9900.0), (1.0, 10_000.0)] {
            assert!((times.percentile(share).unwrap() / truth - 1.0).abs() < 0.012, "{share}");
        }
    }
}
