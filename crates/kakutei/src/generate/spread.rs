//! Cutting a range of difficulties into requests that cover it evenly.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use kakutei_core::Stop;
use kakutei_generator::{Generator, Spec};
use kakutei_techniques::{Rating, TechniqueSet, Total};
use rayon::prelude::*;

use crate::{Error, Workers};

/// The grids that a probe may try. A rating that needs more would hold up the whole run.
const PROBE_ATTEMPTS: u64 = 30_000;
/// From here up ratings only grow rarer, so a few failures in a row end the probing.
const EVER_RARER: Rating = Rating::from_tenths(90);
const FAILURES_IN_A_ROW: usize = 3;
/// Scores come in steps, and a narrower band might hold none.
const NARROWEST_BAND: u32 = 20;

/// Refuses a request that has no range to spread over.
pub fn check(spec: &Spec) -> Result<(), Error> {
    let cause = match spec.scale.total() {
        _ if !spec.rate => "the puzzles must be rated",
        Total::Maximum if spec.rating.is_some() || !spec.grades.is_empty() => return Ok(()),
        Total::Maximum => "give the range to cover, as a rating or a grade",
        _ if spec.score.as_ref().is_some_and(|scores| *scores.end() < u32::MAX) => return Ok(()),
        _ => "give the range to cover, as a score with an upper end",
    };
    Err(Error::option("spread", cause))
}

/// Requests of rising difficulty, and the ratings that were too rare to be among them.
pub fn bands(
    spec: &Spec,
    count: u64,
    workers: Workers<'_>,
) -> Result<(Vec<Spec>, Vec<Rating>), Error> {
    if let Some(scores) = &spec.score {
        let (start, width) =
            (u64::from(*scores.start()), u64::from(scores.end() - scores.start()) + 1);
        let bands = (width / u64::from(NARROWEST_BAND)).clamp(1, count.clamp(1, 1000));
        let edge = |band: u64| start + band * width / bands;
        let band = |band| spec.clone().with_score(edge(band) as u32..=(edge(band + 1) - 1) as u32);
        let possible = (0..bands).map(band).filter(|spec| Generator::new(spec, 0).is_ok());
        return Ok((possible.collect(), Vec::new()));
    }
    let only = |rating: Rating| spec.clone().with_rating(rating..=rating);
    let mut ratings = spec.scale.possible_ratings(TechniqueSet::ALL);
    ratings.retain(|&rating| {
        spec.rating.as_ref().is_none_or(|range| range.contains(&rating))
            && Generator::new(&only(rating), 0).is_ok()
    });
    let (pool, mut common) = (workers.pool()?, Vec::new());
    let (lower, higher) = ratings.split_at(ratings.partition_point(|&rating| rating < EVER_RARER));
    for group in
        [lower].into_iter().chain(higher.chunks(FAILURES_IN_A_ROW)).filter(|it| !it.is_empty())
    {
        let probes =
            group.par_iter().with_max_len(1).filter(|&&rating| is_common(only(rating), workers));
        let found: Vec<Rating> = pool.install(|| probes.copied().collect());
        if found.is_empty() && group[0] >= EVER_RARER {
            break;
        }
        common.extend(found);
    }
    // If all are rare, then rare ones were asked for.
    let (chosen, rare): (Vec<_>, _) =
        ratings.iter().partition(|it| common.is_empty() || common.contains(it));
    Ok((chosen.into_iter().map(only).collect(), rare))
}

/// Whether a short search finds such a puzzle. It has its own seed, and counts work, so it always agrees.
fn is_common(mut spec: Spec, workers: Workers<'_>) -> bool {
    let (most, attempts) =
        (PROBE_ATTEMPTS * u64::from(spec.patience.get()), Arc::<AtomicU64>::default());
    (spec.parallel, spec.backend) = (false, workers.backend());
    let Ok(mut generator) = Generator::new(&spec, 0) else { return false };
    generator.count_attempts_in(Arc::clone(&attempts));
    let is_over = || attempts.load(Relaxed) > 2 * most || workers.stop().is_requested();
    generator.run([0], Stop::when(&is_over)).first().is_some_and(|found| found.attempts <= most)
}

/// How many of `count` puzzles each of some bands gets. Both ends are covered, even by a few.
pub fn shares(count: u64, bands: usize) -> Vec<u64> {
    let (mut shares, rest) = (vec![count / bands as u64; bands], count as usize % bands);
    for extra in 0..rest {
        shares[if rest == 1 { bands / 2 } else { extra * (bands - 1) / (rest - 1) }] += 1;
    }
    shares
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn shares_differ_by_one_at_most_and_reach_both_ends() {
        assert_eq!(shares(3, 7), [1, 0, 0, 1, 0, 0, 1]);
        assert_eq!(shares(9, 4), [2, 2, 3, 2]);
        assert_eq!(shares(0, 2), [0, 0]);
    }
}
