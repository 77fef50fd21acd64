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

mod idle;
mod schedule;
#[cfg(test)]
mod tests;
mod worker;

use std::ops::{ControlFlow, Range};

use anyhow::{Context, Result};
use kakutei_core::Stop;

use self::worker::Crew;
use crate::interrupt;

/// Nested chains recurse deeply, and a worker may run a stolen job on top of its own.
const STACK_BYTES: usize = 32 << 20;

/// The parallel part of a run.
pub trait Job: Sync {
    /// What the source yields.
    type Chunk;
    /// A chunk after the work that is best done on all its items together.
    type Batch: Batch;
    /// One thread's scratch memory.
    type Worker;
    /// The output for some consecutive items.
    type Piece: Piece;

    /// Sets a thread up.
    fn worker(&self) -> Self::Worker;

    /// Does the joint work on a chunk. It cannot be shared or stopped, so it must be quick.
    fn prepare(&self, worker: &mut Self::Worker, chunk: Self::Chunk) -> Self::Batch;

    /// Appends the output for these items to the piece. Once `stop` is requested it may break off,
    /// leaving in the piece the items before the unfinished one.
    fn process(
        &self,
        worker: &mut Self::Worker,
        batch: &Self::Batch,
        items: Range<usize>,
        piece: &mut Self::Piece,
        stop: Stop<'_>,
    ) -> ControlFlow<()>;
}

/// Items that several threads may work on.
pub trait Batch: Send + Sync {
    /// The number of items.
    fn items(&self) -> usize;

    /// How many items to claim at a time: 1, unless none of them can be slow.
    fn stride(&self) -> usize {
        1
    }
}

/// Output that waits for its turn to be written.
pub trait Piece: Default + Send {
    /// Roughly the heap memory held, in bytes.
    fn weight(&self) -> usize;

    /// Empties the piece for another use.
    fn clear(&mut self);
}

impl<T: Send> Piece for Vec<T> {
    fn weight(&self) -> usize {
        self.capacity() * size_of::<T>()
    }

    fn clear(&mut self) {
        self.clear();
    }
}

/// Why a run ended without an error.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ending {
    /// The source ran out, or the sink had enough.
    Finished,
    /// Ctrl-C. The sink has had an unbroken run of pieces from the start.
    Interrupted,
}

/// Threads on which any puzzle can be rated.
pub fn thread_pool(threads: usize) -> Result<rayon::ThreadPool> {
    let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).stack_size(STACK_BYTES).build();
    pool.with_context(|| format!("cannot start {threads} threads"))
}

/// Runs the job on every chunk of the source, and hands the pieces to the sink in source order.
///
/// Ten times a second the sink also gets an empty piece, so that it can show progress or watch a
/// deadline while an item is slow. It ends the run early by breaking. An error of the source is
/// returned once everything before it has reached the sink.
pub fn run<J: Job>(
    threads: usize,
    mut source: impl Iterator<Item = Result<J::Chunk>> + Send,
    job: &J,
    mut sink: impl FnMut(&mut J::Piece) -> Result<ControlFlow<()>> + Send,
) -> Result<Ending> {
    interrupt::catch();
    let pool = thread_pool(threads)?;
    let crew = Crew::new(job, pool.current_num_threads(), &mut source, &mut sink);
    pool.in_place_scope(|scope| {
        scope.spawn_broadcast(|_, _| crew.work());
        crew.keep_time();
    });
    crew.into_result()
}
