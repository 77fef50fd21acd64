//! Working with the GIL released, until done or interrupted.

use std::sync::OnceLock;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::thread;
use std::time::{Duration, Instant};

use kakutei::internal::Settings;
use kakutei::{Error, Stop, Workers};
use pyo3::prelude::*;

use crate::options::exception;

/// How often Python gets to run its signal handlers.
const SIGNAL_PERIOD: Duration = Duration::from_millis(50);

/// A lone thread asks whether to stop several times for each puzzle, and every few milliseconds
/// within one. Reading the clock each time would add a twentieth to an easy puzzle.
const QUESTIONS_A_LOOK: u64 = 16;

/// Takes the option `threads`, which is by default one for each core that has a row to do.
pub fn workers(settings: &mut Settings, rows: u64) -> Result<Workers<'static>, Error> {
    let cores = || rows.min(Workers::default().threads() as u64) as usize;
    let threads =
        settings.positive("threads")?.map_or_else(cores, |threads| threads.get() as usize);
    Ok(if threads > 1 { Workers::inline().with_threads(threads) } else { Workers::inline() })
}

/// Does `work` with the GIL released. It is stopped after `seconds`, and by an exception from a
/// signal handler.
pub fn detached<T: Send>(
    py: Python<'_>,
    workers: Workers<'_>,
    seconds: Option<f64>,
    work: impl FnOnce(Workers<'_>) -> Result<T, Error> + Send,
) -> PyResult<T> {
    let (start, caller) = (Instant::now(), thread::current().id());
    let (periods_handled, raised) = (AtomicU64::new(0), OnceLock::new());
    let (questions, has_ended) = (AtomicU64::new(0), AtomicBool::new(false));
    let each = if workers.threads() > 1 { 1 } else { QUESTIONS_A_LOOK };
    let is_over = || {
        // Python runs its signal handlers only when the calling thread asks it to.
        let is_due = || {
            let asked = questions.load(Relaxed);
            questions.store(asked + 1, Relaxed);
            asked.is_multiple_of(each)
        };
        if (each > 1 || thread::current().id() == caller) && is_due() {
            let elapsed = start.elapsed();
            let periods = elapsed.div_duration_f32(SIGNAL_PERIOD) as u64;
            if periods_handled.swap(periods, Relaxed) < periods
                && let Err(error) = Python::attach(|py| py.check_signals())
            {
                raised.get_or_init(|| error);
            }
            let is_late = seconds.is_some_and(|limit| elapsed.as_secs_f64() >= limit);
            has_ended.store(is_late || raised.get().is_some(), Relaxed);
        }
        has_ended.load(Relaxed)
    };
    let result = py.detach(|| work(workers.with_stop(Stop::when(&is_over))));
    raised.into_inner().map_or_else(|| result.map_err(exception), Err)
}
