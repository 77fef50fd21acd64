//! Numbers as people like to read them.

use std::hash::{BuildHasher, RandomState};
use std::time::Duration;

use indicatif::HumanCount;
pub use kakutei::internal::counted;

/// `1,234,567`.
pub fn grouped(count: u64) -> String {
    HumanCount(count).to_string()
}

/// `250k`, for a round number on an axis.
pub fn compact(count: u64) -> String {
    let units = [(1_000_000_000, "G"), (1_000_000, "M"), (1000, "k")];
    match units.into_iter().find(|&(unit, _)| count >= unit) {
        Some((unit, suffix)) => format!("{}{suffix}", count as f64 / unit as f64),
        None => count.to_string(),
    }
}

/// "2500 puzzles/s", with decimals only where they matter.
pub fn speed(puzzles: u64, elapsed: Duration) -> String {
    let per_second = puzzles as f64 / elapsed.as_secs_f64().max(1e-9);
    format!("{per_second:.*} puzzles/s", if per_second < 100.0 { 2 } else { 0 })
}

/// A random seed. Nine digits are few enough to type again.
pub fn draw_seed() -> u64 {
    RandomState::new().hash_one(0) % 1_000_000_000
}

pub fn percent(part: u64, whole: u64) -> f64 {
    100.0 * part as f64 / whole.max(1) as f64
}

/// `12.5%`. Only none is 0% and only all is 100%.
pub fn share(part: u64, whole: u64) -> String {
    match percent(part, whole) {
        ..0.05 if part > 0 => "<0.1%".into(),
        99.95.. if part < whole => ">99.9%".into(),
        percent => format!("{percent:.1}%"),
    }
}

/// `1.25 ms`: at most three significant digits, in a unit that suits.
pub fn duration(microseconds: f64) -> String {
    let units = [(3.6e9, "h"), (1.2e8, "min"), (1e6, "s"), (1e3, "ms")];
    let (unit, name) = match units.into_iter().find(|&(least, _)| microseconds >= least) {
        Some((_, "min")) => (6e7, "min"),
        found => found.unwrap_or((1.0, "µs")),
    };
    let value = microseconds / unit;
    let scale = [(100.0, 1.0), (10.0, 10.0)].into_iter().find(|&(least, _)| value >= least);
    let scale = scale.map_or(100.0, |(_, scale)| scale);
    format!("{}\u{a0}{name}", (value * scale).round() / scale)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numbers_are_short_but_never_misleading() {
        assert_eq!([0, 999, 1500, 2_000_000].map(compact), ["0", "999", "1.5k", "2M"]);
        let shares = [0, 1, 1250, 9999, 10_000].map(|part| share(part, 10_000));
        assert_eq!(shares, ["0.0%", "<0.1%", "12.5%", ">99.9%", "100.0%"]);
        let durations =
            [0.1, 12.34, 1250.0, 1e8, 1.8e8].map(|time| duration(time).replace('\u{a0}', " "));
        assert_eq!(durations, ["0.1 µs", "12.3 µs", "1.25 ms", "100 s", "3 min"]);
    }
}
