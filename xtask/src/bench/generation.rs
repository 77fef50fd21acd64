//! The times within which two cores should meet some requests, common and rare.

use anyhow::Result;

use super::{Bench, met};
use crate::program;
use crate::table::{Table, row};

/// The options, the puzzles asked for, and the seconds allowed.
const TARGETS: &[(&str, usize, u32)] = &[
    ("--grade easy", 1000, 2),
    ("--grade medium", 1000, 2),
    ("--grade hard", 1000, 2),
    ("--grade diabolical", 1000, 2),
    ("--layout stride --clues 28 --techniques kakutei", 1000, 2),
    ("--layout stride --clues 24 --techniques kakutei", 100, 10),
    ("--clues 24", 100, 10),
    ("--clues 20", 100, 20),
    ("--size 16 --grade easy,medium,hard", 100, 10),
    ("--technique x-wing", 10, 60),
    ("--technique swordfish", 10, 60),
    ("--technique jellyfish", 10, 60),
    ("--technique hidden-quad", 10, 60),
    ("--technique bug-type-3", 10, 60),
    ("--technique nishio", 10, 60),
    ("--rating 9.0..", 100, 20),
    ("--rating 9.5..", 1, 60),
    ("--rating 10.0..", 1, 600),
];

pub fn run(bench: &mut Bench) -> Result<()> {
    let columns = ["options", "asked", "found", "threads", "seconds", "limit", "target"];
    let mut table = Table::new(&columns);
    for &(options, asked, limit) in TARGETS {
        // A near miss is worth measuring; a search that is far too slow is not.
        let patience = (2 * limit).min(limit + 30);
        let arguments = format!("generate {options} -n {asked} --seed 1 --time-limit {patience}");
        let mut command = bench.program.on_threads(bench.threads, &arguments);
        let (report, seconds) = program::timed(|| program::table(&mut command))?;
        let found = report.rows.len();
        let verdict = met(found == asked && seconds < limit.into());
        let seconds = format!("{seconds:.2}");
        eprintln!("generate {options}: {found} in {seconds} s");
        table.rows.push(row![options, asked, found, bench.threads, seconds, limit, verdict]);
    }
    bench.publish("generation.csv", &table)
}
