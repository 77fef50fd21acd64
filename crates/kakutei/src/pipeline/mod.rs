//! An ordered parallel map in bounded memory, for items that cost microseconds or minutes.
//!
//! There is no reading or writing thread. A worker takes a chunk from the source, prepares it, and
//! turns its items into a piece of output; whoever completes the oldest piece writes it. A chunk
//! therefore stays in one core's cache, and one thread means one thread.
//!
//! The items of a prepared chunk are claimed through a shared cursor, so others can finish a chunk
//! whose worker is stuck on a slow item. A worker with nothing to claim runs the rayon jobs that
//! the slow item spawns. Chunks are never rayon jobs themselves: a worker waiting in a `join`
//! would steal one, and leave its own item half done beneath it.

mod batch;
mod idle;
mod schedule;
#[cfg(test)]
mod tests;
mod threads;

use std::any::Any;
use std::num::NonZero;
use std::ops::ControlFlow;
use std::sync::LazyLock;
use std::time::Duration;
use std::{io, thread};

use kakutei_core::Stop;
use kakutei_core::simd::Backend;
use kakutei_techniques::RateOptions;
use web_time::Instant;

pub use self::batch::{Batch, Piece};
use self::batch::{Job, Prepare, downcast};

/// Nested chains recurse deeply, and a worker may run a stolen job on top of its own.
const STACK_BYTES: usize = 32 << 20;

/// How long a run without threads may keep finished rows from its sink.
const PASSING_PERIOD: Duration = Duration::from_millis(100);

/// How a run uses the machine, and what ends it early. No result depends on it.
///
/// ```
/// use std::sync::atomic::{AtomicBool, Ordering};
///
/// let cancelled = AtomicBool::new(false);
/// let is_cancelled = || cancelled.load(Ordering::Relaxed);
/// let workers =
///     kakutei::Workers::default().with_threads(2).with_stop(kakutei::Stop::when(&is_cancelled));
/// assert_eq!(workers.threads(), 2);
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Workers<'a> {
    /// With none, the calling thread does the work.
    threads: Option<NonZero<usize>>,
    backend: Backend,
    stop: Stop<'a>,
}

/// A thread for each core, with the best instructions that the CPU has.
impl Default for Workers<'_> {
    fn default() -> Self {
        static CORES: LazyLock<usize> =
            LazyLock::new(|| thread::available_parallelism().map_or(1, NonZero::get));
        Self::inline().with_threads(*CORES)
    }
}

impl<'a> Workers<'a> {
    /// No threads: the calling one does the work. This suits a few puzzles, and WebAssembly.
    pub fn inline() -> Self {
        Self { threads: None, backend: Backend::best(), stop: Stop::NEVER }
    }

    /// Works on this many threads, which last as long as the run; 0 is [`inline`](Self::inline).
    #[must_use]
    pub fn with_threads(self, threads: usize) -> Self {
        Self { threads: NonZero::new(threads), ..self }
    }

    /// Uses this instruction set.
    #[must_use]
    pub fn with_backend(self, backend: Backend) -> Self {
        Self { backend, ..self }
    }

    /// Ends a run on request, even within a puzzle. The sink then has the first rows, with no gap.
    /// Every thread asks, the calling one at least fifty times a second.
    #[must_use]
    pub fn with_stop(self, stop: Stop<'a>) -> Self {
        Self { stop, ..self }
    }

    /// The number of threads that work.
    pub fn threads(&self) -> usize {
        self.threads.map_or(1, NonZero::get)
    }

    /// The instruction set.
    pub fn backend(&self) -> Backend {
        self.backend
    }

    /// What ends a run early.
    pub fn stop(&self) -> Stop<'a> {
        self.stop
    }
}

#[doc(hidden)]
impl Workers<'_> {
    /// The options, made to use the backend and any idle threads.
    pub fn equip(&self, mut options: RateOptions) -> RateOptions {
        (options.backend, options.parallel) = (self.backend, self.threads() > 1);
        options
    }

    /// Threads on which any puzzle can be rated.
    pub fn pool(&self) -> io::Result<rayon::ThreadPool> {
        let threads = self.threads();
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).stack_size(STACK_BYTES);
        pool.build()
            .map_err(|error| io::Error::other(format!("cannot start {threads} threads: {error}")))
    }

    /// Works through the chunks of the source, and hands the pieces to the sink in source order.
    /// Returns false if it was stopped.
    ///
    /// Each thread has its own `scratch`. `prepare` does the work that is best done on a whole
    /// chunk; it cannot be shared or stopped, so it must be quick.
    ///
    /// Ten times a second the sink also gets an empty piece, so that it can show progress or watch
    /// a deadline while an item is slow. It ends the run early by breaking. An error of the source
    /// is returned once everything before it has reached the sink.
    pub fn run<'b, C: 'b, S: Any, P: Piece + Default, E: From<io::Error> + Send>(
        &self,
        mut source: impl Iterator<Item = Result<C, E>> + Send,
        scratch: impl Fn() -> S + Sync,
        prepare: &'b (impl Fn(&mut S, C) -> Batch<'b, S, P> + Sync),
        mut sink: impl FnMut(&mut P) -> Result<ControlFlow<()>, E> + Send,
    ) -> Result<bool, E> {
        // The types are erased here, so that the scheduler is compiled once for all its users.
        let (mut read_error, mut write_error, mut has_enough) = (None, None, false);
        let is_finished = self.run_job(Job {
            scratch: &|| Box::new(scratch()),
            piece: || Box::new(P::default()),
            source: &mut || {
                let chunk = source.next()?.map_err(|error| read_error = Some(error)).ok()?;
                Some(Box::new(|own: &mut dyn Any| prepare(downcast(own), chunk).erased) as Prepare)
            },
            sink: &mut |piece| {
                let written = sink(downcast(piece)).map_err(|error| write_error = Some(error));
                has_enough = written != Ok(ControlFlow::Continue(()));
                written.unwrap_or(ControlFlow::Break(()))
            },
        })?;
        write_error
            .or(read_error.filter(|_| is_finished && !has_enough))
            .map_or(Ok(is_finished), Err)
    }

    fn run_job(&self, job: Job<'_, '_>) -> io::Result<bool> {
        match self.threads {
            Some(_) => Ok(threads::run(&self.pool()?, job, self.stop)),
            None => Ok(run_inline(job, self.stop)),
        }
    }
}

fn run_inline(job: Job<'_, '_>, stop: Stop<'_>) -> bool {
    let (mut scratch, mut piece) = ((job.scratch)(), (job.piece)());
    while let Some(prepare) = (job.source)() {
        let batch = prepare(&mut *scratch);
        let mut starts = (0..batch.items).step_by(batch.stride).peekable();
        loop {
            let (began, mut done) = (Instant::now(), ControlFlow::Continue(()));
            while let Some(start) = starts.next_if(|_| done.is_continue()) {
                let items = start..batch.items.min(start + batch.stride);
                done = match stop.is_requested() {
                    true => ControlFlow::Break(()),
                    false => (batch.process)(&mut *scratch, items, &mut *piece, stop),
                };
                if began.elapsed() >= PASSING_PERIOD {
                    break;
                }
            }
            if (job.sink)(&mut *piece).is_break() {
                return true;
            }
            if done.is_break() {
                return false;
            }
            piece.clear();
            if starts.peek().is_none() {
                break;
            }
        }
    }
    true
}
