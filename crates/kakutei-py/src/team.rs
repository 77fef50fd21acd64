//! Working with the GIL released, on several threads, until done or interrupted.

use std::sync::atomic::{AtomicU64, AtomicUsize, Ordering::Relaxed};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::sync::{LazyLock, OnceLock};
use std::thread;
use std::time::{Duration, Instant};

use kakutei_core::Stop;
use pyo3::exceptions::PyOSError;
use pyo3::prelude::*;
use rayon::{ThreadPool, ThreadPoolBuilder};

use crate::options::{Options, seconds};

/// How often Python gets to run its signal handlers.
const SIGNAL_PERIOD: Duration = Duration::from_millis(50);
/// A thread may run a stolen chain search on top of its own.
const STACK_BYTES: usize = 32 << 20;

static CORES: LazyLock<usize> =
    LazyLock::new(|| thread::available_parallelism().map_or(1, usize::from));

/// What one call may use.
#[derive(Clone, Copy)]
pub struct Allowance {
    pub threads: usize,
    /// After this long the call returns the first rows, as far as they are finished.
    time: Option<Duration>,
}

impl Allowance {
    /// Takes the option `threads`, which is by default one for each core that has a row to do.
    pub fn new(options: &mut Options, rows: usize, time: Option<f64>) -> PyResult<Self> {
        let threads = options.positive("threads")?.map(|threads| threads.get() as usize);
        Ok(Self {
            threads: threads.unwrap_or(rows.clamp(1, *CORES)),
            time: time.map(|time| seconds(time).unwrap_or_default()),
        })
    }

    /// Does `work` with the GIL released. An exception from a signal handler ends it early.
    pub fn spend<T: Send>(
        self,
        py: Python<'_>,
        work: impl FnOnce(Team<'_>) -> T + Send,
    ) -> PyResult<T> {
        let signals = Signals::new();
        let is_overdue = || self.time.is_some_and(|time| signals.start.elapsed() >= time);
        let result = py.detach(|| {
            if self.threads == 1 {
                let is_over = || signals.handle() || is_overdue();
                return PyResult::Ok(work(Team { pool: None, stop: Stop::when(&is_over) }));
            }
            // A pool that outlived the call would have no threads after a fork.
            let pool =
                ThreadPoolBuilder::new().num_threads(self.threads).stack_size(STACK_BYTES).build();
            let pool = pool.map_err(|error| PyOSError::new_err(error.to_string()))?;
            let is_over = || signals.raised.get().is_some() || is_overdue();
            let team = Team { pool: Some(&pool), stop: Stop::when(&is_over) };
            Ok(signals.handle_during(&pool, || work(team)))
        });
        signals.raised.into_inner().map_or(result, Err)
    }
}

/// The threads of one call.
#[derive(Clone, Copy)]
pub struct Team<'a> {
    pool: Option<&'a ThreadPool>,
    pub stop: Stop<'a>,
}

impl Team<'_> {
    /// Runs `work` once on each thread.
    pub fn each<T: Send>(self, work: impl Fn() -> T + Sync) -> Vec<T> {
        match self.pool {
            Some(pool) => pool.broadcast(|_| work()),
            None => vec![work()],
        }
    }

    /// Does the jobs numbered below `count`, each thread with its own `tools`. After a stop, only
    /// the first results come back.
    pub fn map<W, T: Send + Sync>(
        self,
        count: usize,
        tools: impl Fn() -> W + Sync,
        job: impl Fn(&mut W, usize) -> T + Sync,
    ) -> Vec<T> {
        let results: Vec<_> = (0..count).map(|_| OnceLock::new()).collect();
        self.fill(count, 1, |number| &results[number], tools, job);
        results.into_iter().map_while(OnceLock::into_inner).collect()
    }

    /// Like [`map`](Self::map), into the caller's slots. Threads claim `stride` jobs at a time.
    pub fn fill<'s, W, T: 's>(
        self,
        count: usize,
        stride: usize,
        slot: impl Fn(usize) -> &'s OnceLock<T> + Sync,
        tools: impl Fn() -> W + Sync,
        job: impl Fn(&mut W, usize) -> T + Sync,
    ) {
        let next = AtomicUsize::new(0);
        self.each(|| {
            let mut tools = tools();
            let claims = std::iter::repeat_with(|| next.fetch_add(stride, Relaxed));
            let numbers = claims.flat_map(|start| start..start + stride);
            for number in numbers.take_while(|&number| number < count) {
                let result = job(&mut tools, number);
                // The stop may have cut this very job short.
                if self.stop.is_requested() {
                    break;
                }
                slot(number).get_or_init(|| result);
            }
        });
    }
}

/// Python runs its signal handlers only when the calling thread asks it to.
struct Signals {
    start: Instant,
    periods_handled: AtomicU64,
    raised: OnceLock<PyErr>,
}

impl Signals {
    fn new() -> Self {
        Self { start: Instant::now(), periods_handled: AtomicU64::new(0), raised: OnceLock::new() }
    }

    /// Runs the handlers if that is due, and tells whether one has raised an exception.
    fn handle(&self) -> bool {
        let periods = self.start.elapsed().div_duration_f32(SIGNAL_PERIOD) as u64;
        if self.periods_handled.swap(periods, Relaxed) < periods
            && let Err(error) = Python::attach(|py| py.check_signals())
        {
            self.raised.get_or_init(|| error);
        }
        self.raised.get().is_some()
    }

    fn handle_during<T: Send>(&self, pool: &ThreadPool, work: impl FnOnce() -> T + Send) -> T {
        let (sender, receiver) = mpsc::channel();
        let result = pool.in_place_scope(|scope| {
            scope.spawn(move |_| drop(sender.send(work())));
            loop {
                match receiver.recv_timeout(SIGNAL_PERIOD) {
                    Err(RecvTimeoutError::Timeout) => self.handle(),
                    result => break result,
                };
            }
        });
        result.expect("the scope passes on a panic of the work")
    }
}
