use std::ops::Range;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::SeqCst};
use std::thread;
use std::time::{Duration, Instant};

use super::schedule::Schedule;
use super::*;

fn chunks(count: usize, size: usize) -> impl Iterator<Item = io::Result<Range<usize>>> + Send {
    (0..count).map(move |index| Ok(index * size..(index + 1) * size))
}

/// Passes numbers through, calling a hook on each.
fn run(
    threads: usize,
    source: impl Iterator<Item = io::Result<Range<usize>>> + Send,
    hook: impl Fn(usize) + Sync,
    sink: impl FnMut(&mut Vec<usize>) -> io::Result<ControlFlow<()>> + Send,
) -> io::Result<bool> {
    let hook = &hook;
    let prepare = |(): &mut (), chunk: Range<usize>| {
        Batch::map(chunk.len(), move |_, item, _| {
            hook(chunk.start + item);
            chunk.start + item
        })
    };
    Workers::inline().with_threads(threads).run(source, || (), &prepare, sink)
}

fn collect(
    threads: usize,
    source: impl Iterator<Item = io::Result<Range<usize>>> + Send,
    hook: impl Fn(usize) + Sync,
) -> (Vec<usize>, io::Result<bool>) {
    let mut seen = Vec::new();
    let ending = run(threads, source, hook, |piece| {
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
    for threads in [0, 1, 2, 7] {
        let source = chunks(200, 50).flat_map(|chunk| [chunk, Ok(0..0)]);
        let (seen, ending) = collect(threads, source, |number| {
            if number % 997 == 0 {
                thread::sleep(Duration::from_millis(3));
            }
        });
        assert!(ending.unwrap());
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
    let mut schedule = Schedule::new(2, || Box::new(Vec::<u8>::new()));
    let _slow = schedule.number_chunk();
    let mut mebibytes_by = |now| {
        let run_ahead = |_: &_| {
            schedule.has_room(now) && {
                let chunk = schedule.number_chunk();
                let work = schedule.open(chunk, Batch::map(1, |(): &mut (), _, _| ()).erased, now);
                let piece = Box::new(Vec::<u8>::with_capacity(1 << 20));
                schedule.hand_in(work.position(0), Some(work.position(1)), piece);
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
    let ending = run(
        2,
        source,
        |_| (),
        |_| {
            thread::sleep(Duration::from_millis(400));
            Ok(ControlFlow::Break(()))
        },
    );
    assert!(ending.unwrap());
    assert!(read.into_inner() < 20);
}

#[test]
fn the_sink_is_called_while_an_item_is_slow() {
    let calls = AtomicUsize::new(0);
    let hook = |_| wait_until(|| calls.load(SeqCst) >= 2);
    let mut seen = Vec::new();
    let ending = run(1, chunks(1, 2), hook, |piece| {
        calls.fetch_add(1, SeqCst);
        seen.append(piece);
        Ok(ControlFlow::Continue(()))
    });
    assert_eq!((ending.unwrap(), seen), (true, vec![0, 1]));
}

#[test]
fn a_source_error_comes_after_everything_before_it() {
    let (seen, ending) =
        collect(3, chunks(20, 10).chain([Err(io::Error::other("cut off"))]), |_| ());
    assert_eq!(ending.unwrap_err().to_string(), "cut off");
    assert!(seen.into_iter().eq(0..200));
}

#[test]
fn a_sink_error_ends_an_endless_run() {
    let ending = run(3, chunks(usize::MAX, 1), |_| (), |_| Err(io::Error::other("disk full")));
    assert_eq!(ending.unwrap_err().to_string(), "disk full");
}

#[test]
#[should_panic(expected = "a bug")]
fn a_panic_reaches_the_caller() {
    let _ = collect(2, chunks(100, 10), |number| assert!(number != 5, "a bug"));
}
