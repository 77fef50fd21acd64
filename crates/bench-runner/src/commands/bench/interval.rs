//! A confidence interval for the ratio of two programs' times.

/// The median of the ratios of paired runs, between two of those ratios. It rests on the sign test,
/// so runs that a busy machine has disturbed cannot stretch it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Interval {
    pub low: f64,
    pub median: f64,
    pub high: f64,
}

impl Interval {
    /// The interval that misses the true median with at most this probability. Too few ratios give
    /// an endless one.
    pub fn of(ratios: &[f64], risk: f64) -> Self {
        let mut sorted = ratios.to_owned();
        sorted.sort_by(f64::total_cmp);
        let count = sorted.len();
        let median = (sorted[(count - 1) / 2] * sorted[count / 2]).sqrt();
        // The logarithm of the chance that exactly `below` ratios fall under the true median.
        let (mut below, mut chance, mut tail) = (0, count as f64 * 0.5_f64.ln(), 0.0);
        while 2.0 * (tail + chance.exp()) <= risk {
            tail += chance.exp();
            chance += ((count - below) as f64 / (below + 1) as f64).ln();
            below += 1;
        }
        match below {
            0 => Self { low: 0.0, median, high: f64::INFINITY },
            _ => Self { low: sorted[below - 1], median, high: sorted[count - below] },
        }
    }

    pub fn contains(self, ratio: f64) -> bool {
        (self.low..=self.high).contains(&ratio)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_ends_are_those_of_the_sign_tests_tables() {
        let ends = |count: u32, risk| {
            let interval = Interval::of(&Vec::from_iter((1..=count).rev().map(f64::from)), risk);
            (interval.low, interval.high)
        };
        assert_eq!(ends(5, 0.05), (0.0, f64::INFINITY));
        assert_eq!(ends(6, 0.05), (1.0, 6.0));
        assert_eq!(ends(20, 0.05), (6.0, 15.0));
        assert_eq!(ends(100, 0.01), (37.0, 64.0));
    }
}
