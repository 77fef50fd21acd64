//! How a worker with nothing to do divides its time between spinning and sleeping.
//!
//! Waking a thread takes as long as a step of a hard puzzle, so a worker that has just helped with
//! one stays awake for the next. A rayon job wakes no napping worker, but naps are short compared
//! with the time for which there was no job.

use std::time::{Duration, Instant};

use super::schedule::TICK;

/// Enough for another worker to read a chunk.
const SPIN: Duration = Duration::from_micros(100);
/// Enough for the part of a step that one thread does alone.
const SPIN_AFTER_HELPING: Duration = Duration::from_millis(3);

pub struct Idle {
    since: Instant,
    spin: Duration,
}

impl Idle {
    pub fn new() -> Self {
        Self { since: Instant::now(), spin: SPIN }
    }

    pub fn after_helping() -> Self {
        Self { since: Instant::now(), spin: SPIN_AFTER_HELPING }
    }

    /// How long to sleep before the next look, unless it is too early to sleep.
    pub fn nap(&self) -> Option<Duration> {
        let idle = self.since.elapsed();
        (idle > self.spin).then(|| (idle / 4).clamp(SPIN, TICK))
    }
}
