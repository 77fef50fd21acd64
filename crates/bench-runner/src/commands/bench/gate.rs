//! `--fail-if-slower`: whether other programs have become slower than the first.

use std::collections::BTreeMap;
use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use kakutei::Puzzle;

use super::Method;
use super::interval::Interval;
use super::peer::{Peer, Track};
use super::report::{Measurement, Mode, Verdict, median};
use crate::progress::Progress;

/// The risk of the interval that is shown.
const RISK: f64 = 0.05;

/// The risk with which a verdict may be given early, or on one group. It is small because there
/// are many chances to be wrong.
const STRICT_RISK: f64 = 0.002;

/// The fewest rounds that give an interval at that risk.
const FEWEST_ROUNDS: usize = 10;

/// While a verdict is open, rounds go on up to this many, or for this long.
const WHOLE_LIMITS: (usize, Duration) = (300, Duration::from_secs(60));
const GROUP_LIMITS: (usize, Duration) = (30, Duration::from_secs(5));

/// The largest groups get a verdict of their own, and the others one together.
const MOST_GROUPS: usize = 7;

/// Reads `5%` or `5`, and gives the highest ratio of times that passes.
pub fn parse_tolerance(text: &str) -> Result<f64, &'static str> {
    let percent = text.trim().trim_end_matches('%').trim().parse::<f64>().ok();
    let percent = percent.filter(|percent| percent.is_finite() && *percent >= 0.0);
    percent.map(|percent| 1.0 + percent / 100.0).ok_or("write a percentage, such as 5%")
}

pub struct Gate<'a> {
    /// The base, and then the programs to compare with it.
    pub peers: &'a [Peer],
    pub tolerance: f64,
    pub timeout: Option<Duration>,
    pub method: &'a Method,
}

impl Gate<'_> {
    /// Times the peers on all the puzzles, and then on each group. `warm_ups` has a measurement for
    /// each peer, and `groups` is empty or names each puzzle's.
    pub fn run(
        &self,
        warm_ups: Vec<Measurement>,
        puzzles: &[Puzzle],
        groups: &[&str],
    ) -> Result<Vec<Measurement>> {
        let blank = |of: &Measurement, group: &str, puzzles| Measurement {
            program: of.program.clone(),
            technique: Some(group.to_owned()),
            ..Measurement::new(of.job, Mode::Process, None, puzzles)
        };
        let mut all = self.compare(warm_ups, puzzles)?;
        for (group, members) in largest_groups(puzzles, groups) {
            let blanks = all[..self.peers.len()].iter().map(|of| blank(of, group, members.len()));
            all.extend(self.compare(blanks.collect(), &members)?);
        }
        Ok(all)
    }

    fn compare(
        &self,
        mut measurements: Vec<Measurement>,
        puzzles: &[Puzzle],
    ) -> Result<Vec<Measurement>> {
        let group = measurements[0].technique.clone();
        let times = self.time(puzzles, group.as_deref())?;
        for (place, (measurement, own)) in measurements.iter_mut().zip(&times).enumerate() {
            (measurement.runs, measurement.time) = (own.len(), median(own.clone()));
            if place > 0 {
                let ratios = ratios(own, &times[0]);
                let interval = Interval::of(&ratios, RISK);
                (measurement.ratio, measurement.interval) = (Some(interval.median), Some(interval));
                measurement.verdict = Some(verdict(&ratios, self.tolerance, group.is_some()));
            }
        }
        Ok(measurements)
    }

    /// Each peer's time in each round.
    fn time(&self, puzzles: &[Puzzle], group: Option<&str>) -> Result<Vec<Vec<Duration>>> {
        let (track, progress) = (Track::new(puzzles)?, Progress::new(None, self.method.quiet));
        let (most_rounds, longest) = if group.is_some() { GROUP_LIMITS } else { WHOLE_LIMITS };
        let (mut times, began) = (vec![Vec::new(); self.peers.len()], Instant::now());
        for round in 1.. {
            progress.update(0, || format!("{}: round {round}", group.unwrap_or("all puzzles")));
            // The order turns round, so that no program always follows the same one.
            let mut order = Vec::from_iter(self.peers.iter().zip(&mut times));
            if round % 2 == 0 {
                order.reverse();
            }
            for (peer, times) in order {
                times.push(
                    track.run(&peer.command, self.timeout).with_context(|| peer.name.clone())?,
                );
            }
            let is_open = |own: &Vec<_>| {
                Interval::of(&ratios(own, &times[0]), STRICT_RISK).contains(self.tolerance)
            };
            let has_enough = match self.method.runs {
                Some(runs) => round >= runs.get(),
                None if round < FEWEST_ROUNDS => false,
                None => {
                    round >= most_rounds
                        || began.elapsed() >= longest
                        || !times[1..].iter().any(is_open)
                }
            };
            if has_enough {
                break;
            }
        }
        Ok(times)
    }
}

fn ratios(times: &[Duration], base: &[Duration]) -> Vec<f64> {
    times.iter().zip(base).map(|(time, base)| time.div_duration_f64(*base)).collect()
}

/// All the puzzles fail if the median is over the tolerance and the program is surely slower. A
/// group fails only if it is surely over the tolerance.
fn verdict(ratios: &[f64], tolerance: f64, is_group: bool) -> Verdict {
    let (usual, strict) = (Interval::of(ratios, RISK), Interval::of(ratios, STRICT_RISK));
    if strict.low > tolerance || (!is_group && usual.median > tolerance && usual.low > 1.0) {
        Verdict::Slower
    } else if usual.high <= tolerance {
        Verdict::Passed
    } else {
        Verdict::Undecided
    }
}

/// The puzzles by group, largest first, unless all are of one.
fn largest_groups<'a>(puzzles: &[Puzzle], groups: &[&'a str]) -> Vec<(&'a str, Vec<Puzzle>)> {
    let mut members = BTreeMap::<_, Vec<_>>::new();
    groups
        .iter()
        .zip(puzzles)
        .for_each(|(&group, puzzle)| members.entry(group).or_default().push(puzzle.clone()));
    let mut largest = Vec::from_iter(members);
    largest.sort_by_key(|(_, members)| std::cmp::Reverse(members.len()));
    if largest.len() > MOST_GROUPS + 1 {
        let rest = largest.drain(MOST_GROUPS..).flat_map(|(_, members)| members).collect();
        largest.push(("others", rest));
    }
    if largest.len() > 1 { largest } else { Vec::new() }
}

#[cfg(test)]
mod tests {
    use kakutei_core::Random;

    use super::*;

    /// Each run takes up to twice as long as it should.
    #[test]
    fn heavy_noise_hides_no_slow_down_and_invents_none() {
        let mut random = Random::new(1, 0);
        let mut failures = |factor: f64| {
            let mut noise = || 1.0 + random.below(1000) as f64 / 1000.0;
            let trial = |_: &u8| {
                verdict(
                    &Vec::from_iter((0..WHOLE_LIMITS.0).map(|_| factor * noise() / noise())),
                    1.05,
                    false,
                ) == Verdict::Slower
            };
            (0..100).filter(trial).count()
        };
        assert!(failures(1.0) <= 3 && failures(1.15) >= 97);
    }
}
