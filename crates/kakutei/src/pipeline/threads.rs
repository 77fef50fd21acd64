//! The pipeline's threads: the workers' loop, and the caller's thread, which keeps time.

use std::any::Any;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, Barrier, Condvar, Mutex, MutexGuard, PoisonError};
use std::{mem, thread};

use kakutei_core::Stop;
use rayon::{ThreadPool, Yield};

use super::batch::{Job, Piece, Sink, Source};
use super::idle::Idle;
use super::schedule::{Position, Schedule, TICK, Work};

/// How often the sink is called even if there is nothing to write.
const HEARTBEAT_TICKS: u64 = 5;

/// Runs the job on every thread of the pool, and tells whether it ran to its end.
pub fn run(pool: &ThreadPool, job: Job<'_, '_>, stop: Stop<'_>) -> bool {
    let threads = pool.current_num_threads();
    let shared = Shared {
        stop,
        state: Mutex::new(State {
            schedule: Schedule::new(threads, job.piece),
            source: Some(job.source),
            sink: Some(job.sink),
            source_ended: false,
            sink_ended: false,
            napping: 0,
            working: threads,
        }),
        changes: AtomicU64::new(0),
        changed: Condvar::new(),
        all_left: Condvar::new(),
        all_present: Barrier::new(threads),
        ticks: AtomicU64::new(0),
        halted: AtomicBool::new(false),
    };
    pool.in_place_scope(|scope| {
        scope.spawn_broadcast(|_, _| shared.work(job.scratch));
        shared.keep_time();
    });
    let state = shared.lock();
    state.sink_ended || state.is_complete()
}

type Guard<'g, 'a, 'b> = MutexGuard<'g, State<'a, 'b>>;

/// What the threads of one run share.
struct Shared<'a, 'b> {
    stop: Stop<'a>,
    state: Mutex<State<'a, 'b>>,
    /// Counts the changes of the state. It is raised under the lock, and can be watched without it.
    changes: AtomicU64,
    changed: Condvar,
    all_left: Condvar,
    all_present: Barrier,
    ticks: AtomicU64,
    halted: AtomicBool,
}

struct State<'a, 'b> {
    schedule: Schedule<'b>,
    /// Absent while a worker reads, and for good once it is exhausted.
    source: Option<Source<'a, 'b>>,
    /// Absent while a worker writes, and for good once it has ended the run.
    sink: Option<Sink<'a>>,
    source_ended: bool,
    sink_ended: bool,
    napping: usize,
    working: usize,
}

impl State<'_, '_> {
    fn is_complete(&self) -> bool {
        self.source_ended && self.schedule.is_drained()
    }
}

impl<'a, 'b> Shared<'a, 'b> {
    /// One worker's whole life.
    fn work(&self, scratch: &dyn Fn() -> Box<dyn Any>) {
        // A latecomer could first steal a rayon job, and then start this loop on top of it.
        self.all_present.wait();
        let _leaving = Leaving(self);
        let mut scratch = scratch();
        let mut piece = self.lock().schedule.empty_piece();
        let mut current = None;
        while let Some(work) = self.find_work(&mut *scratch, current) {
            self.work_on(&mut *scratch, &work, &mut piece);
            current = Some(work).filter(|work| work.has_unclaimed());
        }
    }

    /// Counts ticks until the workers have left.
    fn keep_time(&self) {
        let mut state = self.lock();
        while state.working > 0 {
            drop(unpoisoned(self.all_left.wait_timeout(state, TICK)));
            // The caller's answer may take a while, as when it waits for Python's lock.
            let should_stop = self.should_stop();
            state = self.lock();
            let now = self.ticks.fetch_add(1, Relaxed) + 1;
            if state.sink.is_none() {
                state.schedule.note_writing(now);
            }
            if should_stop || (state.source.is_some() && state.schedule.has_room(now)) {
                self.announce(&state);
            }
            if now.is_multiple_of(HEARTBEAT_TICKS) && !should_stop {
                state = self.heartbeat(state);
            }
        }
    }

    fn find_work(
        &self,
        scratch: &mut dyn Any,
        mut current: Option<Arc<Work<'b>>>,
    ) -> Option<Arc<Work<'b>>> {
        let mut idle = None;
        loop {
            let mut state = self.lock();
            if state.sink.is_some() && state.schedule.is_next_ready() {
                self.write_what_is_ready(state);
                continue;
            }
            if self.should_stop() || state.is_complete() {
                return None;
            }
            let now = self.now();
            if let Some(work) = state.schedule.slow_open(now).or(current.take()) {
                return Some(work);
            }
            if state.schedule.has_room(now)
                && let Some(source) = state.source.take()
            {
                drop(state);
                current = self.read(scratch, source);
            } else if let Some(work) = state.schedule.oldest_open() {
                return Some(work);
            } else {
                self.wait(state, idle.get_or_insert_with(Idle::new));
            }
        }
    }

    fn read(&self, scratch: &mut dyn Any, source: Source<'a, 'b>) -> Option<Arc<Work<'b>>> {
        let chunk = source();
        let mut state = self.lock();
        self.announce(&state);
        let Some(prepare) = chunk else {
            // Ctrl-C also ends the program that feeds a pipe, and that is not the end of the input.
            state.source_ended = !self.stop.is_requested();
            return None;
        };
        state.source = Some(source);
        let number = state.schedule.number_chunk();
        drop(state);

        let batch = prepare(scratch);
        let mut state = self.lock();
        let work = state.schedule.open(number, batch, self.now());
        self.write_what_is_ready(state);
        Some(work)
    }

    /// Works on a chunk until it runs out or the clock ticks.
    fn work_on(&self, scratch: &mut dyn Any, work: &Work<'b>, piece: &mut Box<dyn Piece>) {
        let should_stop = || self.should_stop();
        let began = self.now();
        let Some(mut items) = work.claim() else { return };
        let mut start = work.position(items.start);
        loop {
            let end = items.end;
            let flow = (work.batch.process)(scratch, items, &mut **piece, Stop::when(&should_stop));
            if flow.is_break() {
                return self.hand_in(start, None, piece);
            }
            let go_on = self.now() == began && !should_stop();
            let Some(next) = go_on.then(|| work.claim()).flatten() else {
                return self.hand_in(start, Some(work.position(end)), piece);
            };
            if next.start != end {
                self.hand_in(start, Some(work.position(end)), piece);
                start = work.position(next.start);
            }
            items = next;
        }
    }

    fn hand_in(&self, start: Position, next: Option<Position>, piece: &mut Box<dyn Piece>) {
        let mut state = self.lock();
        let finished = mem::replace(piece, state.schedule.empty_piece());
        state.schedule.hand_in(start, next, finished);
        self.write_what_is_ready(state);
    }

    /// If another worker is writing, that one will find what is ready.
    fn write_what_is_ready<'g>(&'g self, mut state: Guard<'g, 'a, 'b>) {
        self.announce(&state);
        while let Some(sink) = state.sink.take() {
            let Some(mut piece) = state.schedule.take_next(self.now()) else {
                return state.sink = Some(sink);
            };
            state = self.write(state, sink, &mut *piece);
            state.schedule.recycle(piece);
        }
    }

    /// Gives the sink an empty piece. Real ones are left to the workers: writing them can block.
    fn heartbeat<'g>(&'g self, mut state: Guard<'g, 'a, 'b>) -> Guard<'g, 'a, 'b> {
        if let Some(sink) = state.sink.take() {
            let mut empty = state.schedule.empty_piece();
            state = self.write(state, sink, &mut *empty);
            state.schedule.recycle(empty);
        }
        state
    }

    /// Calls the sink without the lock, and puts it back unless it ends the run.
    fn write<'g>(
        &'g self,
        state: Guard<'g, 'a, 'b>,
        sink: Sink<'a>,
        piece: &mut dyn Piece,
    ) -> Guard<'g, 'a, 'b> {
        drop(state);
        let written = sink(piece);
        let mut state = self.lock();
        self.announce(&state);
        if written.is_continue() {
            state.sink = Some(sink);
        } else {
            state.sink_ended = true;
            self.halted.store(true, Relaxed);
        }
        state
    }

    /// Waits until the state changes, running other workers' rayon jobs meanwhile.
    fn wait(&self, state: Guard<'_, 'a, 'b>, idle: &mut Idle) {
        let seen = self.changes.load(Relaxed);
        let unchanged = || self.changes.load(Relaxed) == seen;
        drop(state);
        while unchanged() {
            if rayon::yield_now() == Some(Yield::Executed) {
                *idle = Idle::after_helping();
            } else if let Some(nap) = idle.nap() {
                let mut state = self.lock();
                state.napping += 1;
                state = unpoisoned(self.changed.wait_timeout_while(state, nap, |_| unchanged())).0;
                state.napping -= 1;
            } else {
                thread::yield_now();
            }
        }
    }

    fn announce(&self, state: &State<'a, 'b>) {
        self.changes.fetch_add(1, Relaxed);
        if state.napping > 0 {
            self.changed.notify_all();
        }
    }

    fn should_stop(&self) -> bool {
        self.stop.is_requested() || self.halted.load(Relaxed)
    }

    fn now(&self) -> u64 {
        self.ticks.load(Relaxed)
    }

    fn lock(&self) -> Guard<'_, 'a, 'b> {
        unpoisoned(self.state.lock())
    }
}

/// A panic halts the run and resurfaces in the caller; until then the others must still get out.
fn unpoisoned<T>(result: Result<T, PoisonError<T>>) -> T {
    result.unwrap_or_else(PoisonError::into_inner)
}

/// Signs a worker out, even if it panics.
struct Leaving<'s, 'a, 'b>(&'s Shared<'a, 'b>);

impl Drop for Leaving<'_, '_, '_> {
    fn drop(&mut self) {
        let shared = self.0;
        shared.halted.fetch_or(thread::panicking(), Relaxed);
        let mut state = shared.lock();
        shared.announce(&state);
        state.working -= 1;
        if state.working == 0 {
            shared.all_left.notify_one();
        }
    }
}
