//! Peak memory, which must not grow with the input.

use std::fs;
use std::io::Write;
use std::process::Stdio;
use std::thread;
use std::time::Duration;

use anyhow::{Context, Result, ensure};

use super::{Bench, met};
use crate::table::{Table, row};
use crate::{program, reference};

const STREAM_LIMIT_MB: f64 = 64.0;
const HARDEST_LIMIT_MB: f64 = 500.0;
const POLL: Duration = Duration::from_millis(1);

/// An input of any length: a heading, and then the same rows over and over.
struct Stream {
    heading: &'static str,
    rows: Vec<String>,
}

pub fn run(bench: &mut Bench) -> Result<()> {
    ensure!(cfg!(target_os = "linux"), "peak memory is measured on Linux only");
    let natural = reference::set(bench.workspace, "natural")?;
    let rows = natural.rows.iter().map(|row| format!("{}\n", row[0])).collect();
    let lines = Stream { heading: "", rows };
    let kaggle = Stream::like_kaggle(bench)?;
    let rows = bench.hardest()?.into_iter().map(|(puzzle, _)| puzzle + "\n").collect();
    let hardest = Stream { heading: "", rows };

    let mut table =
        Table::new(&["job", "input", "puzzles", "threads", "peak_mb", "limit", "target"]);
    for (job, name, stream, puzzles, limit) in [
        ("solve", "lines", &lines, 1_000_000, STREAM_LIMIT_MB),
        ("solve", "lines", &lines, 10_000_000, STREAM_LIMIT_MB),
        ("rate", "Kaggle-style CSV", &kaggle, 1_000_000, STREAM_LIMIT_MB),
        ("rate", "Kaggle-style CSV", &kaggle, 10_000_000, STREAM_LIMIT_MB),
        ("rate", "rated 11.0 and up", &hardest, hardest.rows.len(), HARDEST_LIMIT_MB),
    ] {
        eprintln!("Watching {job}: {puzzles} of {name}");
        let peak = peak_megabytes(bench, job, stream, puzzles)?;
        let verdict = met(peak < limit);
        table.rows.push(row![
            job,
            name,
            puzzles,
            bench.threads,
            format!("{peak:.1}"),
            limit,
            verdict
        ]);
    }
    bench.publish("memory.csv", &table)
}

impl Stream {
    /// Easy puzzles with zeros for blanks, each with its solution.
    fn like_kaggle(bench: &Bench) -> Result<Self> {
        let mut rate =
            bench.program.command("rate --max-rating 1.5 --rating ..1.5 --with solution");
        let easy = program::table(rate.arg(bench.repeated("natural", 1)?))?;
        let (puzzle, solution) = (easy.own_column("puzzle")?, easy.own_column("solution")?);
        let row =
            |row: &Vec<String>| format!("{},{}\n", row[puzzle].replace('.', "0"), row[solution]);
        Ok(Self { heading: "quizzes,solutions\n", rows: easy.rows.iter().map(row).collect() })
    }

    fn write(&self, puzzles: usize, mut out: impl Write) -> std::io::Result<()> {
        out.write_all(self.heading.as_bytes())?;
        let all = self.rows.concat();
        (0..puzzles / self.rows.len()).try_for_each(|_| out.write_all(all.as_bytes()))?;
        out.write_all(self.rows[..puzzles % self.rows.len()].concat().as_bytes())
    }
}

/// The kernel's high-water mark of resident memory, last read a moment before the process ends.
/// The figure that `wait4` gives would include the memory of this process at the fork.
fn peak_megabytes(bench: &Bench, job: &str, stream: &Stream, puzzles: usize) -> Result<f64> {
    let mut command = bench.program.on_threads(bench.threads, &format!("{job} --quiet"));
    let mut child = command.stdin(Stdio::piped()).stdout(Stdio::null()).spawn()?;
    let stdin = child.stdin.take().context("the pipe is missing")?;
    thread::scope(|scope| {
        // Should the program stop reading, its exit status says so.
        scope.spawn(|| stream.write(puzzles, stdin));
        let mut peak = None;
        let status = loop {
            peak = peak.max(high_water_kilobytes(child.id()));
            match child.try_wait()? {
                Some(status) => break status,
                None => thread::sleep(POLL),
            }
        };
        ensure!(status.success(), "kakutei {job} failed ({status})");
        Ok(peak.context("/proc shows no peak memory")? as f64 * 1024.0 / 1e6)
    })
}

fn high_water_kilobytes(process: u32) -> Option<u64> {
    let status = fs::read_to_string(format!("/proc/{process}/status")).ok()?;
    let line = status.lines().find_map(|line| line.strip_prefix("VmHWM:"))?;
    line.split_whitespace().next()?.parse().ok()
}
