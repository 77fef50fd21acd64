//! The pipeline's bookkeeping: what to work on next, and what may be written. It knows no threads.

use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::Duration;

use super::{Batch, Piece};

/// The unit of time. Workers hand in what they have at every tick.
pub const TICK: Duration = Duration::from_millis(20);
/// A chunk this old is slow: all workers join in, so that finished work is also written work.
const SLOW_TICKS: u64 = 25;
/// An item that holds up the output for this long opens the wide window.
const STALL_TICKS: u64 = 10;
/// The output that may pile up behind a slow item.
const WIDE_WINDOW_BYTES: usize = 24 << 20;

/// A place in the stream of items.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Place {
    pub chunk: u64,
    pub item: usize,
}

/// A prepared chunk, with the cursor through which its items are claimed.
pub struct Work<B> {
    pub batch: B,
    chunk: u64,
    cursor: AtomicUsize,
    prepared_at: u64,
}

impl<B: Batch> Work<B> {
    /// Takes the next few items, if any are left.
    pub fn claim(&self) -> Option<Range<usize>> {
        let (items, stride) = (self.batch.items(), self.batch.stride().max(1));
        let start = self.cursor.fetch_add(stride, Ordering::Relaxed);
        (start < items).then(|| start..items.min(start + stride))
    }

    /// The place of an item; one past the last is the start of the next chunk.
    pub fn place(&self, item: usize) -> Place {
        if item < self.batch.items() {
            Place { chunk: self.chunk, item }
        } else {
            Place { chunk: self.chunk + 1, item: 0 }
        }
    }

    pub fn has_unclaimed(&self) -> bool {
        self.cursor.load(Ordering::Relaxed) < self.batch.items()
    }
}

/// Finished output, and where the output that follows it starts. Nothing follows a broken-off piece.
struct Finished<P> {
    piece: P,
    next: Option<Place>,
}

pub struct Schedule<B, P> {
    /// Chunks that may have unclaimed items, by number.
    open: BTreeMap<u64, Arc<Work<B>>>,
    finished: BTreeMap<Place, Finished<P>>,
    finished_bytes: usize,
    spare_pieces: Vec<P>,
    /// The first item not yet handed to the sink.
    head: Place,
    head_moved_at: u64,
    chunks_read: u64,
    /// The chunks in flight when nothing is slow. It is small so that memory use is steady.
    narrow_window: usize,
}

impl<B: Batch, P: Piece> Schedule<B, P> {
    pub fn new(threads: usize) -> Self {
        Self {
            open: BTreeMap::new(),
            finished: BTreeMap::new(),
            finished_bytes: 0,
            spare_pieces: Vec::new(),
            head: Place::default(),
            head_moved_at: 0,
            chunks_read: 0,
            narrow_window: 2 * threads + 4,
        }
    }

    /// Whether another chunk may be read.
    pub fn has_room(&self, now: u64) -> bool {
        let stalled = now >= self.head_moved_at + STALL_TICKS;
        self.chunks_read - self.head.chunk < self.narrow_window as u64
            || (stalled && self.finished_bytes < WIDE_WINDOW_BYTES)
    }

    /// Notes that the output waits for the sink, which running ahead would not help.
    pub fn note_writing(&mut self, now: u64) {
        self.head_moved_at = now;
    }

    /// Gives a chunk just read its number.
    pub fn number_chunk(&mut self) -> u64 {
        self.chunks_read += 1;
        self.chunks_read - 1
    }

    /// Offers a prepared chunk to all workers.
    pub fn open(&mut self, chunk: u64, batch: B, now: u64) -> Arc<Work<B>> {
        let work = Arc::new(Work { batch, chunk, cursor: AtomicUsize::new(0), prepared_at: now });
        if work.has_unclaimed() {
            self.open.insert(chunk, Arc::clone(&work));
        } else {
            self.hand_in(Place { chunk, item: 0 }, Some(work.place(0)), P::default());
        }
        work
    }

    /// The oldest chunk with unclaimed items.
    pub fn oldest_open(&mut self) -> Option<Arc<Work<B>>> {
        self.open.retain(|_, work| work.has_unclaimed());
        self.open.values().next().cloned()
    }

    /// The oldest chunk with unclaimed items, if it is slow.
    pub fn slow_open(&mut self, now: u64) -> Option<Arc<Work<B>>> {
        self.oldest_open().filter(|work| now >= work.prepared_at + SLOW_TICKS)
    }

    /// Takes a finished piece, and gives an empty one for it.
    pub fn hand_in(&mut self, start: Place, next: Option<Place>, piece: P) -> P {
        self.finished_bytes += footprint(&piece);
        self.finished.insert(start, Finished { piece, next });
        self.spare_pieces.pop().unwrap_or_default()
    }

    /// Whether the piece whose turn it is to be written is finished.
    pub fn is_next_ready(&self) -> bool {
        self.finished.contains_key(&self.head)
    }

    /// The piece whose turn it is to be written, if it is finished.
    pub fn take_next(&mut self, now: u64) -> Option<P> {
        let Finished { piece, next } = self.finished.remove(&self.head)?;
        self.finished_bytes -= footprint(&piece);
        self.head = next.unwrap_or(self.head);
        self.head_moved_at = now;
        Some(piece)
    }

    /// Keeps a written piece's memory for another.
    pub fn recycle(&mut self, mut piece: P) {
        if self.spare_pieces.len() < self.narrow_window {
            piece.clear();
            self.spare_pieces.push(piece);
        }
    }

    /// Whether every chunk read has gone to the sink.
    pub fn is_drained(&self) -> bool {
        self.head.chunk == self.chunks_read
    }
}

fn footprint<P: Piece>(piece: &P) -> usize {
    // The nodes of a B-tree filled in order are half empty.
    piece.weight() + 2 * size_of::<(Place, Finished<P>)>()
}
