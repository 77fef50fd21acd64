//! The pipeline's bookkeeping: what to work on next, and what may be written. It knows no threads.

use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::Duration;

use super::batch::{AnyBatch, Piece};

/// The unit of time. Workers hand in what they have at every tick.
pub const TICK: Duration = Duration::from_millis(20);
/// A chunk this old is slow: all workers join in, so that finished work is also written work.
const SLOW_TICKS: u64 = 25;
/// An item that holds up the output for this long opens the wide window.
const STALL_TICKS: u64 = 10;
/// The output that may pile up behind a slow item.
const WIDE_WINDOW_BYTES: usize = 24 << 20;

/// A position in the stream of items.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Position {
    pub chunk: u64,
    pub item: usize,
}

/// A prepared chunk, with the cursor through which its items are claimed.
pub struct Work<'a> {
    pub batch: AnyBatch<'a>,
    chunk: u64,
    cursor: AtomicUsize,
    prepared_at: u64,
}

impl Work<'_> {
    /// Takes the next few items, if any are left.
    pub fn claim(&self) -> Option<Range<usize>> {
        let (items, stride) = (self.batch.items, self.batch.stride);
        let start = self.cursor.fetch_add(stride, Ordering::Relaxed);
        (start < items).then(|| start..items.min(start + stride))
    }

    /// The position of an item; one past the last is the start of the next chunk.
    pub fn position(&self, item: usize) -> Position {
        if item < self.batch.items {
            Position { chunk: self.chunk, item }
        } else {
            Position { chunk: self.chunk + 1, item: 0 }
        }
    }

    pub fn has_unclaimed(&self) -> bool {
        self.cursor.load(Ordering::Relaxed) < self.batch.items
    }
}

/// Finished output, and where the output that follows it starts. Nothing follows a broken-off piece.
struct Finished {
    piece: Box<dyn Piece>,
    next: Option<Position>,
}

pub struct Schedule<'a> {
    /// Chunks that may have unclaimed items, by number.
    open: BTreeMap<u64, Arc<Work<'a>>>,
    finished: BTreeMap<Position, Finished>,
    finished_bytes: usize,
    spare_pieces: Vec<Box<dyn Piece>>,
    new_piece: fn() -> Box<dyn Piece>,
    /// The first item not yet handed to the sink.
    head: Position,
    head_moved_at: u64,
    chunks_read: u64,
    /// The chunks in flight when nothing is slow. It is small so that memory use is steady.
    narrow_window: usize,
}

impl<'a> Schedule<'a> {
    pub fn new(threads: usize, new_piece: fn() -> Box<dyn Piece>) -> Self {
        Self {
            open: BTreeMap::new(),
            finished: BTreeMap::new(),
            finished_bytes: 0,
            spare_pieces: Vec::new(),
            new_piece,
            head: Position::default(),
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
    pub fn open(&mut self, chunk: u64, batch: AnyBatch<'a>, now: u64) -> Arc<Work<'a>> {
        let work = Arc::new(Work { batch, chunk, cursor: AtomicUsize::new(0), prepared_at: now });
        if work.has_unclaimed() {
            self.open.insert(chunk, Arc::clone(&work));
        } else {
            let empty = self.empty_piece();
            self.hand_in(Position { chunk, item: 0 }, Some(work.position(0)), empty);
        }
        work
    }

    /// The oldest chunk with unclaimed items.
    pub fn oldest_open(&mut self) -> Option<Arc<Work<'a>>> {
        self.open.retain(|_, work| work.has_unclaimed());
        self.open.values().next().cloned()
    }

    /// The oldest chunk with unclaimed items, if it is slow.
    pub fn slow_open(&mut self, now: u64) -> Option<Arc<Work<'a>>> {
        self.oldest_open().filter(|work| now >= work.prepared_at + SLOW_TICKS)
    }

    pub fn empty_piece(&mut self) -> Box<dyn Piece> {
        self.spare_pieces.pop().unwrap_or_else(self.new_piece)
    }

    /// Takes a finished piece.
    pub fn hand_in(&mut self, start: Position, next: Option<Position>, piece: Box<dyn Piece>) {
        self.finished_bytes += footprint(&*piece);
        self.finished.insert(start, Finished { piece, next });
    }

    /// Whether the piece whose turn it is to be written is finished.
    pub fn is_next_ready(&self) -> bool {
        self.finished.contains_key(&self.head)
    }

    /// The piece whose turn it is to be written, if it is finished.
    pub fn take_next(&mut self, now: u64) -> Option<Box<dyn Piece>> {
        let Finished { piece, next } = self.finished.remove(&self.head)?;
        self.finished_bytes -= footprint(&*piece);
        self.head = next.unwrap_or(self.head);
        self.head_moved_at = now;
        Some(piece)
    }

    /// Keeps a written piece's memory for another.
    pub fn recycle(&mut self, mut piece: Box<dyn Piece>) {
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

fn footprint(piece: &dyn Piece) -> usize {
    // The nodes of a B-tree filled in order are half empty.
    piece.weight() + size_of_val(piece) + 2 * size_of::<(Position, Finished)>()
}
