//! How much faster several threads are than one.

use anyhow::{Result, ensure};

use super::Bench;
use crate::against::Median;
use crate::program;
use crate::table::{Table, row};

/// Runs on one thread and on several take turns, for this many pairs or this many seconds.
const PAIRS: usize = 5;
const SECONDS: f64 = 15.0;

pub fn run(bench: &mut Bench) -> Result<()> {
    let threads = bench.threads;
    ensure!(threads > 1, "scaling needs two threads or more");
    let files = [
        ("solve", "natural x200".into(), Some(bench.repeated("natural", 200)?)),
        ("rate", "natural x2".into(), Some(bench.repeated("natural", 2)?)),
        ("rate", "hard".into(), Some(bench.repeated("hard", 1)?)),
        ("generate -n 50000 --seed 1 --no-rate", String::new(), None),
    ];
    let alone = |(puzzle, er): (String, f64)| {
        ("rate", format!("one puzzle rated {er:.1}"), Some(puzzle.into()))
    };
    let jobs = files.into_iter().chain(bench.hardest()?.into_iter().map(alone));

    let columns = ["job", "input", "threads", "seconds_on_one", "seconds", "speedup"];
    let mut table = Table::new(&columns);
    for (job, name, input) in jobs {
        eprintln!("Timing {job} {name}");
        let time = |threads| program::seconds(bench.program.on_threads(threads, job).args(&input));
        let (mut one, mut many) = (Vec::new(), Vec::new());
        while one.len() < PAIRS && one.iter().chain(&many).sum::<f64>() < SECONDS {
            one.push(time(1)?);
            many.push(time(threads)?);
        }
        let [one, many] = [one, many].map(|times| Median::of(times).value);
        let speedup = format!("{:.2}", one / many);
        table.rows.push(row![
            job,
            name,
            threads,
            format!("{one:.3}"),
            format!("{many:.3}"),
            speedup
        ]);
    }
    bench.publish("scaling.csv", &table)
}
