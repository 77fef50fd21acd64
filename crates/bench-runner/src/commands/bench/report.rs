//! The measurements, with what it takes to repeat them, as rows of CSV or JSON.

use std::time::Duration;
use std::{env, fs};

use kakutei_core::Work;
use kakutei_core::simd::Backend;

use super::answers::Score;
use super::{Job, Method};
use crate::output::{OutputArgs, Row};

/// How the puzzles were worked on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mode {
    /// In memory, solved many at once as `solve` and `rate` do.
    Batch,
    /// In memory, solved one at a time.
    Single,
    /// A whole process, from its start to the last byte of its output.
    Process,
}

/// The times that single puzzles took.
pub struct Latency {
    pub mean: Duration,
    /// The 50th, 90th, 99th and 100th.
    pub percentiles: [Duration; 4],
}

impl Latency {
    pub fn of(mut times: Vec<Duration>) -> Option<Self> {
        times.sort_unstable();
        let mean = times.iter().sum::<Duration>().checked_div(times.len() as u32)?;
        let percentiles = [50, 90, 99, 100].map(|p| times[(times.len() * p).div_ceil(100) - 1]);
        Some(Self { mean, percentiles })
    }
}

pub fn median(times: Vec<Duration>) -> Duration {
    Latency::of(times).map_or(Duration::ZERO, |latency| latency.percentiles[0])
}

pub struct Measurement {
    pub job: Job,
    pub mode: Mode,
    pub program: String,
    pub threads: Option<usize>,
    /// The group of puzzles, if it is not all of them.
    pub technique: Option<String>,
    pub puzzles: usize,
    pub runs: usize,
    /// The median time of a run; for a group, the sum of its puzzles' times.
    pub time: Duration,
    pub latency: Option<Latency>,
    pub work: Option<Work>,
    /// In a race, the time over that of kakutei on its fewest threads.
    pub ratio: Option<f64>,
    pub score: Option<Score>,
    pub failure: Option<String>,
}

impl Measurement {
    pub fn new(job: Job, mode: Mode, threads: Option<usize>, puzzles: usize) -> Self {
        Self {
            job,
            mode,
            program: "kakutei".into(),
            threads,
            technique: None,
            puzzles,
            runs: 1,
            time: Duration::ZERO,
            latency: None,
            work: None,
            ratio: None,
            score: None,
            failure: None,
        }
    }

    pub fn seconds(&self) -> Option<f64> {
        self.failure.is_none().then_some(self.time.as_secs_f64())
    }

    pub fn puzzles_per_second(&self) -> Option<f64> {
        self.seconds().filter(|&seconds| seconds > 0.0).map(|seconds| self.puzzles as f64 / seconds)
    }

    pub fn guesses_per_puzzle(&self) -> Option<f64> {
        self.work.map(|work| work.guesses as f64 / self.puzzles as f64)
    }

    /// The puzzles for which a peer that prints answers printed none.
    pub fn unanswered(&self) -> Option<usize> {
        self.score.map(|score| self.puzzles.saturating_sub(score.equal + score.different))
    }
}

pub struct Report {
    pub measurements: Vec<Measurement>,
    pub input: String,
    pub cpu: String,
    pub cores: usize,
    pub backend: Backend,
}

type Cell = fn(&Report, &Measurement, &mut Row<'_>);

/// Users script against the names: none may ever change.
const COLUMNS: &[(&str, Cell)] = &[
    ("job", |_, m, row| row.word(&m.job.to_string())),
    ("mode", |_, m, row| row.word(["batch", "single", "process"][m.mode as usize])),
    ("program", |_, m, row| row.text(&m.program)),
    ("threads", |_, m, row| count(row, m.threads)),
    ("technique", |_, m, row| row.text(m.technique.as_deref().unwrap_or("all"))),
    ("puzzles", |_, m, row| count(row, Some(m.puzzles))),
    ("runs", |_, m, row| count(row, Some(m.runs))),
    ("seconds", |_, m, row| decimal(row, m.seconds(), 6)),
    ("puzzles_per_second", |_, m, row| decimal(row, m.puzzles_per_second(), 2)),
    ("mean_us", |_, m, row| latency(row, m, |latency| latency.mean)),
    ("p50_us", |_, m, row| latency(row, m, |latency| latency.percentiles[0])),
    ("p90_us", |_, m, row| latency(row, m, |latency| latency.percentiles[1])),
    ("p99_us", |_, m, row| latency(row, m, |latency| latency.percentiles[2])),
    ("max_us", |_, m, row| latency(row, m, |latency| latency.percentiles[3])),
    ("guesses_per_puzzle", |_, m, row| decimal(row, m.guesses_per_puzzle(), 3)),
    ("guesses", |_, m, row| row.optional(m.work.map(|work| work.guesses), Row::number)),
    ("sweeps", |_, m, row| row.optional(m.work.map(|work| work.sweeps), Row::number)),
    ("time_ratio", |_, m, row| decimal(row, m.ratio, 3)),
    ("answers_equal", |_, m, row| count(row, m.score.map(|score| score.equal))),
    ("answers_different", |_, m, row| count(row, m.score.map(|score| score.different))),
    ("answers_missing", |_, m, row| count(row, m.unanswered())),
    ("failure", |_, m, row| row.optional(m.failure.as_deref(), Row::text)),
    ("input", |report, _, row| row.text(&report.input)),
    ("cpu", |report, _, row| row.text(&report.cpu)),
    ("cores", |report, _, row| count(row, Some(report.cores))),
    ("backend", |report, _, row| row.word(&report.backend.to_string())),
    ("version", |_, _, row| row.word(env!("CARGO_PKG_VERSION"))),
    ("options", |_, _, row| row.text(&command_line())),
];

fn count(row: &mut Row<'_>, count: Option<usize>) {
    row.optional(count.map(|count| count as u64), Row::number);
}

fn decimal(row: &mut Row<'_>, number: Option<f64>, places: usize) {
    row.optional(number, |row, number| row.decimal(format_args!("{number:.places$}")));
}

fn latency(row: &mut Row<'_>, measurement: &Measurement, pick: fn(&Latency) -> Duration) {
    decimal(row, measurement.latency.as_ref().map(|times| pick(times).as_secs_f64() * 1e6), 2);
}

impl Report {
    pub fn new(measurements: Vec<Measurement>, input: String, method: &Method) -> Self {
        Self { measurements, input, cpu: cpu_name(), cores: method.cores, backend: method.backend }
    }

    pub fn has_faulty_peer(&self) -> bool {
        self.measurements.iter().any(|measurement| {
            let Measurement { failure, score, puzzles, .. } = measurement;
            failure.is_some()
                || score.is_some_and(|score| score.different > 0 || score.equal < *puzzles)
        })
    }

    pub fn rows(&self, form: &OutputArgs) -> Vec<u8> {
        let table = form.table(&Vec::from_iter(COLUMNS.iter().map(|&(name, _)| name)), 0);
        let mut out = table.header();
        for measurement in &self.measurements {
            let mut row = table.row(&mut out);
            COLUMNS.iter().for_each(|(_, write)| write(self, measurement, &mut row));
            row.end();
        }
        out
    }
}

/// The arguments of this run, as a shell would need them.
pub fn command_line() -> String {
    let words = env::args_os().skip(1).map(|word| super::peer::quoted(word.as_ref()));
    Vec::from_iter(words).join(" ")
}

fn cpu_name() -> String {
    let on_linux = || {
        let info = fs::read_to_string("/proc/cpuinfo").ok()?;
        let line = info.lines().find(|line| line.starts_with("model name"))?;
        Some(line.split_once(':')?.1.to_owned())
    };
    let on_macos = || {
        let mut sysctl = std::process::Command::new("sysctl");
        let output = sysctl.args(["-n", "machdep.cpu.brand_string"]).output().ok()?;
        String::from_utf8(output.stdout).ok().filter(|_| output.status.success())
    };
    let on_windows = || env::var("PROCESSOR_IDENTIFIER").ok();
    let name = on_linux().or_else(on_macos).or_else(on_windows);
    name.as_deref().unwrap_or(env::consts::ARCH).trim().into()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn percentiles_are_by_nearest_rank() {
        let latency = |count| Latency::of((1..=count).rev().map(Duration::from_secs).collect());
        let percentiles = |count| latency(count).unwrap().percentiles.map(|time| time.as_secs());
        assert_eq!(percentiles(200), [100, 180, 198, 200]);
        assert_eq!(percentiles(3), [2, 3, 3, 3]);
        assert_eq!(percentiles(1), [1; 4]);
        assert!(latency(0).is_none());
    }
}
