use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::SeqCst};
use std::thread;
use std::time::{Duration, Instant};

use anyhow::anyhow;

use super::schedule::Schedule;
use super::*;

/// Passes numbers through, calling a hook on each.
struct Numbers<F>(F);

impl Batch for Range<usize> {
    fn items(&self) -> usize {
        self.len()
    }
}

impl<F: Fn(usize) + Sync> Job for Numbers<F> {
    type Chunk = Range<usize>;
    type Batch = Range<usize>;
    type Worker = ();
    type Piece = Vec<usize>;

    fn worker(&self) {}

    fn prepare(&self, (): &mut (), chunk: Range<usize>) -> Range<usize> {
        chunk
    }

    fn process(
        &self,
        (): &mut (),
        batch: &Range<usize>,
        items: Range<usize>,
        piece: &mut Vec<usize>,
        _: Stop<'_>,
    ) -> ControlFlow<()> {
        piece.extend(items.map(|item| batch.start + item).inspect(|&number| (self.0)(number)));
        ControlFlow::Continue(())
    }
}

fn chunks(count: usize, size: usize) -> impl Iterator<Item = Result<Range<usize>>> + Send {
    (0..count).map(move |index| Ok(index * size..(index + 1) * size))
}

fn collect(
    threads: usize,
    source: impl Iterator<Item = Result<Range<usize>>> + Send,
    hook: impl Fn(usize) + Sync,
) -> (Vec<usize>, Result<Ending>) {
    let mut seen = Vec::new();
    let ending = run(threads, source, &Numbers(hook), |piece| {
        seen.append(piece);
        Ok(ControlFlow::Continue(()))
    });
    (seen, ending)
}

fn wait_until(condition: impl Fn() -> bool) {
    let deadline = Instant::now() + Duration::from_secs(30);
    while !condition() {
        assert!(Instant::now() < deadline, "the other workers never got there");
        thread::sleep(Duration::from_millis(1));
    }
}

#[test]
fn order_is_kept_on_any_thread_count_even_with_empty_chunks() {
    for threads in [1, 2, 7] {
        let source = chunks(200, 50).flat_map(|chunk| [chunk, Ok(0..0)]);
        let (seen, ending) = collect(threads, source, |number| {
            if number % 997 == 0 {
                thread::sleep(Duration::from_millis(3));
            }
        });
        assert_eq!(ending.unwrap(), Ending::Finished);
        assert!(seen.into_iter().eq(0..10_000));
    }
}

#[test]
fn one_slow_item_stalls_neither_its_own_chunk_nor_later_ones() {
    let others_done = AtomicUsize::new(0);
    let (seen, _) = collect(2, chunks(100, 100), |number| match number {
        0 => wait_until(|| others_done.load(SeqCst) == 9_999),
        _ => drop(others_done.fetch_add(1, SeqCst)),
    });
    assert!(seen.into_iter().eq(0..10_000));
}

#[test]
fn the_output_that_piles_up_behind_a_slow_item_is_bounded() {
    let mut schedule = Schedule::<Range<usize>, Vec<u8>>::new(2);
    let _slow = schedule.number_chunk();
    let mut mebibytes_by = |now| {
        let run_ahead = |_: &_| {
            schedule.has_room(now) && {
                let chunk = schedule.number_chunk();
                let work = schedule.open(chunk, 0..1, now);
                schedule.hand_in(work.place(0), Some(work.place(1)), Vec::with_capacity(1 << 20));
                true
            }
        };
        (0..1000).take_while(run_ahead).count()
    };
    assert_eq!(mebibytes_by(0), 7);
    assert_eq!(7 + mebibytes_by(1000), 24);
}

#[test]
fn an_idle_worker_runs_the_jobs_of_a_busy_one() {
    let helped = AtomicBool::new(false);
    let (seen, _) = collect(2, chunks(1, 1), |_| {
        rayon::join(|| wait_until(|| helped.load(SeqCst)), || helped.store(true, SeqCst));
    });
    assert_eq!(seen, [0]);
}

#[test]
fn a_slow_sink_holds_the_source_back() {
    let read = AtomicUsize::new(0);
    let source = chunks(usize::MAX, 1).inspect(|_| _ = read.fetch_add(1, SeqCst));
    let ending = run(2, source, &Numbers(|_| ()), |_| {
        thread::sleep(Duration::from_millis(400));
        Ok(ControlFlow::Break(()))
    });
    assert_eq!(ending.unwrap(), Ending::Finished);
    assert!(read.into_inner() < 20);
}

#[test]
fn the_sink_is_called_while_an_item_is_slow() {
    let calls = AtomicUsize::new(0);
    let job = Numbers(|_| wait_until(|| calls.load(SeqCst) >= 2));
    let mut seen = Vec::new();
    let ending = run(1, chunks(1, 2), &job, |piece| {
        calls.fetch_add(1, SeqCst);
        seen.append(piece);
        Ok(ControlFlow::Continue(()))
    });
    assert_eq!((ending.unwrap(), seen), (Ending::Finished, vec![0, 1]));
}

#[test]
fn a_source_error_comes_after_everything_before_it() {
    let (seen, ending) = collect(3, chunks(20, 10).chain([Err(anyhow!("cut off"))]), |_| ());
    assert_eq!(ending.unwrap_err().to_string(), "cut off");
    assert!(seen.into_iter().eq(0..200));
}

#[test]
fn a_sink_error_ends_an_endless_run() {
    let ending = run(3, chunks(usize::MAX, 1), &Numbers(|_| ()), |_| Err(anyhow!("disk full")));
    assert_eq!(ending.unwrap_err().to_string(), "disk full");
}

#[test]
#[should_panic(expected = "a bug")]
fn a_panic_reaches_the_caller() {
    let _ = collect(2, chunks(100, 10), |number| assert!(number != 5, "a bug"));
}
