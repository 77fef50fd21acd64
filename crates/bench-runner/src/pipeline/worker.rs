//! The pipeline's threads: the workers' loop, and the caller's thread, which keeps time.

use std::ops::ControlFlow;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, Barrier, Condvar, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};
use std::{mem, process, thread};

use anyhow::Result;
use kakutei_core::Stop;
use rayon::Yield;

use super::idle::Idle;
use super::schedule::{Place, Schedule, TICK, Work};
use super::{Ending, Job};
use crate::exit::say;
use crate::interrupt;

/// How often the sink is called even if there is nothing to write.
const HEARTBEAT_TICKS: u64 = 5;
/// After Ctrl-C, how long a worker may stay blocked on a pipe before the process just exits.
const GRACE: Duration = Duration::from_millis(600);

type Source<'a, J> = &'a mut (dyn Iterator<Item = Result<<J as Job>::Chunk>> + Send);
type Sink<'a, J> = &'a mut (dyn FnMut(&mut <J as Job>::Piece) -> Result<ControlFlow<()>> + Send);
type Guard<'g, 'a, J> = MutexGuard<'g, State<'a, J>>;

/// What the threads of one run share.
pub struct Crew<'a, J: Job> {
    job: &'a J,
    state: Mutex<State<'a, J>>,
    /// Counts the changes of the state. It is raised under the lock, and can be watched without it.
    changes: AtomicU64,
    changed: Condvar,
    all_left: Condvar,
    all_present: Barrier,
    ticks: AtomicU64,
    halted: AtomicBool,
}

struct State<'a, J: Job> {
    schedule: Schedule<J::Batch, J::Piece>,
    /// Absent while a worker reads, and for good once it is exhausted.
    source: Option<Source<'a, J>>,
    /// Absent while a worker writes, and for good once it has broken or failed.
    sink: Option<Sink<'a, J>>,
    /// How the source ended.
    source_result: Option<Result<()>>,
    /// How the sink ended the run.
    sink_result: Option<Result<()>>,
    napping: usize,
    working: usize,
}

impl<J: Job> State<'_, J> {
    fn is_complete(&self) -> bool {
        self.source_result.is_some() && self.schedule.is_drained()
    }
}

impl<'a, J: Job> Crew<'a, J> {
    pub fn new(job: &'a J, threads: usize, source: Source<'a, J>, sink: Sink<'a, J>) -> Self {
        Self {
            job,
            state: Mutex::new(State {
                schedule: Schedule::new(threads),
                source: Some(source),
                sink: Some(sink),
                source_result: None,
                sink_result: None,
                napping: 0,
                working: threads,
            }),
            changes: AtomicU64::new(0),
            changed: Condvar::new(),
            all_left: Condvar::new(),
            all_present: Barrier::new(threads),
            ticks: AtomicU64::new(0),
            halted: AtomicBool::new(false),
        }
    }

    /// One worker's whole life.
    pub fn work(&self) {
        // A latecomer could first steal a rayon job, and then start this loop on top of it.
        self.all_present.wait();
        let _leaving = Leaving(self);
        let mut worker = self.job.worker();
        let mut piece = J::Piece::default();
        let mut current = None;
        while let Some(work) = self.find_work(&mut worker, current) {
            self.work_on(&mut worker, &work, &mut piece);
            current = Some(work).filter(|work| work.has_unclaimed());
        }
    }

    /// Counts ticks until the workers have left.
    pub fn keep_time(&self) {
        let mut interrupted_at = None;
        let mut state = self.lock();
        while state.working > 0 {
            state = unpoisoned(self.all_left.wait_timeout(state, TICK)).0;
            let now = self.ticks.fetch_add(1, Relaxed) + 1;
            if state.sink.is_none() {
                state.schedule.note_writing(now);
            }
            if self.should_stop() || (state.source.is_some() && state.schedule.has_room(now)) {
                self.announce(&state);
            }
            if now.is_multiple_of(HEARTBEAT_TICKS) && !self.should_stop() {
                self.heartbeat(state);
                state = self.lock();
            }
            if interrupt::is_requested()
                && interrupted_at.get_or_insert_with(Instant::now).elapsed() > GRACE
            {
                say("interrupted");
                process::exit(interrupt::exit_status().into());
            }
        }
    }

    pub fn into_result(self) -> Result<Ending> {
        let state = unpoisoned(self.state.into_inner());
        let source_result = state.source_result.filter(|_| state.schedule.is_drained());
        state
            .sink_result
            .or(source_result)
            .map_or(Ok(Ending::Interrupted), |result| result.map(|()| Ending::Finished))
    }

    fn find_work(
        &self,
        worker: &mut J::Worker,
        mut current: Option<Arc<Work<J::Batch>>>,
    ) -> Option<Arc<Work<J::Batch>>> {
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
                current = self.read(worker, source);
            } else if let Some(work) = state.schedule.oldest_open() {
                return Some(work);
            } else {
                self.wait(state, idle.get_or_insert_with(Idle::new));
            }
        }
    }

    fn read(&self, worker: &mut J::Worker, source: Source<'a, J>) -> Option<Arc<Work<J::Batch>>> {
        let chunk = source.next().transpose();
        let mut state = self.lock();
        self.announce(&state);
        let Ok(Some(chunk)) = chunk else {
            // Ctrl-C also ends the program that feeds a pipe, and that is not the end of the input.
            state.source_result = (!interrupt::is_requested()).then(|| chunk.map(drop));
            return None;
        };
        state.source = Some(source);
        let number = state.schedule.number_chunk();
        drop(state);

        let batch = self.job.prepare(worker, chunk);
        let mut state = self.lock();
        let work = state.schedule.open(number, batch, self.now());
        self.write_what_is_ready(state);
        Some(work)
    }

    /// Works on a chunk until it runs out or the clock ticks.
    fn work_on(&self, worker: &mut J::Worker, work: &Work<J::Batch>, piece: &mut J::Piece) {
        let should_stop = || self.should_stop();
        let began = self.now();
        let Some(mut items) = work.claim() else { return };
        let mut start = work.place(items.start);
        loop {
            let end = items.end;
            let flow =
                self.job.process(worker, &work.batch, items, piece, Stop::when(&should_stop));
            if flow.is_break() {
                return self.hand_in(start, None, piece);
            }
            let go_on = self.now() == began && !should_stop();
            let Some(next) = go_on.then(|| work.claim()).flatten() else {
                return self.hand_in(start, Some(work.place(end)), piece);
            };
            if next.start != end {
                self.hand_in(start, Some(work.place(end)), piece);
                start = work.place(next.start);
            }
            items = next;
        }
    }

    fn hand_in(&self, start: Place, next: Option<Place>, piece: &mut J::Piece) {
        let mut state = self.lock();
        *piece = state.schedule.hand_in(start, next, mem::take(piece));
        self.write_what_is_ready(state);
    }

    /// If another worker is writing, that one will find what is ready.
    fn write_what_is_ready<'g>(&'g self, mut state: Guard<'g, 'a, J>) {
        self.announce(&state);
        while let Some(sink) = state.sink.take() {
            let Some(mut piece) = state.schedule.take_next(self.now()) else {
                return state.sink = Some(sink);
            };
            state = self.write(state, sink, &mut piece);
            state.schedule.recycle(piece);
        }
    }

    /// Gives the sink an empty piece. Real ones are left to the workers: writing them can block.
    fn heartbeat<'g>(&'g self, mut state: Guard<'g, 'a, J>) {
        if let Some(sink) = state.sink.take() {
            drop(self.write(state, sink, &mut J::Piece::default()));
        }
    }

    /// Calls the sink without the lock, and puts it back unless it ends the run.
    fn write<'g>(
        &'g self,
        state: Guard<'g, 'a, J>,
        sink: Sink<'a, J>,
        piece: &mut J::Piece,
    ) -> Guard<'g, 'a, J> {
        drop(state);
        let written = sink(piece);
        let mut state = self.lock();
        self.announce(&state);
        if matches!(written, Ok(ControlFlow::Continue(()))) {
            state.sink = Some(sink);
        } else {
            state.sink_result = Some(written.map(drop));
            self.halted.store(true, Relaxed);
        }
        state
    }

    /// Waits until the state changes, running other workers' rayon jobs meanwhile.
    fn wait(&self, state: Guard<'_, 'a, J>, idle: &mut Idle) {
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

    fn announce(&self, state: &State<'a, J>) {
        self.changes.fetch_add(1, Relaxed);
        if state.napping > 0 {
            self.changed.notify_all();
        }
    }

    fn should_stop(&self) -> bool {
        self.halted.load(Relaxed) || interrupt::is_requested()
    }

    fn now(&self) -> u64 {
        self.ticks.load(Relaxed)
    }

    fn lock(&self) -> Guard<'_, 'a, J> {
        unpoisoned(self.state.lock())
    }
}

/// A panic halts the run and resurfaces in the caller; until then the others must still get out.
fn unpoisoned<T>(result: Result<T, PoisonError<T>>) -> T {
    result.unwrap_or_else(PoisonError::into_inner)
}

/// Signs a worker out, even if it panics.
struct Leaving<'c, 'a, J: Job>(&'c Crew<'a, J>);

impl<J: Job> Drop for Leaving<'_, '_, J> {
    fn drop(&mut self) {
        let crew = self.0;
        crew.halted.fetch_or(thread::panicking(), Relaxed);
        let mut state = crew.lock();
        crew.announce(&state);
        state.working -= 1;
        if state.working == 0 {
            crew.all_left.notify_one();
        }
    }
}
