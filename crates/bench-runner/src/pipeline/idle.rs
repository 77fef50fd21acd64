//! How a worker with nothing to do divides its time between watching and sleeping.
//!
//! Waking a thread takes as long as a step of a hard puzzle, so a worker that has just helped with
//! one stays awake for the next. A rayon job wakes no napping worker, but naps are short compared
//! with the time for which there was no job.

use std::time::{Duration, Instant};

use super::schedule::TICK;

/// Enough for another worker to read a chunk.
const WATCH: Duration = Duration::from_micros(100);
/// Enough for the part of a step that one thread does alone.
const WATCH_AFTER_HELPING: Duration = Duration::from_millis(3);

pub struct Idle {
    since: Instant,
    watch: Duration,
}

impl Idle {
    pub fn new() -> Self {
        Self { since: Instant::now(), watch: WATCH }
    }

    pub fn after_helping() -> Self {
        Self { since: Instant::now(), watch: WATCH_AFTER_HELPING }
    }

    /// How long to sleep before the next look, unless it is too early to sleep.
    pub fn nap(&self) -> Option<Duration> {
        let idle = self.since.elapsed();
        (idle > self.watch).then(|| (idle / 4).clamp(WATCH, TICK))
    }
}
