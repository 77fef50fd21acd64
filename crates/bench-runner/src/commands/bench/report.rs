//! The measurements, with what it takes to repeat them, as rows of CSV or JSON.

use std::time::Duration;
use std::{env, fs};

use anyhow::Result;
use kakutei::Value;
use kakutei_core::Work;

use super::answers::Score;
use super::interval::Interval;
use super::{Job, Method};
use crate::output::{Output, OutputArgs};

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

/// What the gate makes of a program.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    Passed,
    /// The runs show neither that it is too slow nor that it is not. This passes.
    Undecided,
    Slower,
    /// Fewer of its answers are right than the base's.
    WorseAnswers,
}

impl Verdict {
    pub fn name(self) -> &'static str {
        ["passed", "undecided", "slower", "worse answers"][self as usize]
    }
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
    /// In a race, the time over that of kakutei on its fewest threads; in the gate, over the base's.
    pub ratio: Option<f64>,
    pub interval: Option<Interval>,
    pub verdict: Option<Verdict>,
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
            interval: None,
            verdict: None,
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

    /// Whether it is a peer's run on all the puzzles that gave no answer to check.
    pub fn is_unchecked(&self) -> bool {
        let is_peers =
            self.mode == Mode::Process && self.threads.is_none() && self.technique.is_none();
        is_peers && self.failure.is_none() && self.score.is_none()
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
    pub backend: String,
    pub options: String,
}

type Cell = for<'a> fn(&'a Report, &'a Measurement) -> Value<'a>;

/// Users script against the names: none may ever change.
const COLUMNS: &[(&str, Cell)] = &[
    ("job", |_, m| Value::Name(m.job.name())),
    ("mode", |_, m| Value::Name(["batch", "single", "process"][m.mode as usize])),
    ("program", |_, m| Value::Text(&m.program)),
    ("threads", |_, m| m.threads.into()),
    ("technique", |_, m| m.technique.as_deref().unwrap_or("all").into()),
    ("puzzles", |_, m| m.puzzles.into()),
    ("runs", |_, m| m.runs.into()),
    ("seconds", |_, m| decimal(m.seconds(), 6)),
    ("puzzles_per_second", |_, m| decimal(m.puzzles_per_second(), 2)),
    ("mean_us", |_, m| latency(m, |latency| latency.mean)),
    ("p50_us", |_, m| latency(m, |latency| latency.percentiles[0])),
    ("p90_us", |_, m| latency(m, |latency| latency.percentiles[1])),
    ("p99_us", |_, m| latency(m, |latency| latency.percentiles[2])),
    ("max_us", |_, m| latency(m, |latency| latency.percentiles[3])),
    ("guesses_per_puzzle", |_, m| decimal(m.guesses_per_puzzle(), 3)),
    ("guesses", |_, m| m.work.map(|work| work.guesses).into()),
    ("sweeps", |_, m| m.work.map(|work| work.sweeps).into()),
    ("time_ratio", |_, m| decimal(m.ratio, 3)),
    ("answers_equal", |_, m| m.score.map(|score| score.equal).into()),
    ("answers_different", |_, m| m.score.map(|score| score.different).into()),
    ("answers_missing", |_, m| m.unanswered().into()),
    ("failure", |_, m| m.failure.as_deref().into()),
    ("input", |report, _| Value::Text(&report.input)),
    ("cpu", |report, _| Value::Text(&report.cpu)),
    ("cores", |report, _| report.cores.into()),
    ("backend", |report, _| Value::Text(&report.backend)),
    ("version", |_, _| Value::Name(env!("CARGO_PKG_VERSION"))),
    ("options", |report, _| Value::Text(&report.options)),
    ("answers", |_, m| {
        m.score.map(|_| "checked").or(m.is_unchecked().then_some("unchecked")).into()
    }),
    ("time_ratio_low", |_, m| decimal(m.interval.map(|interval| interval.low), 3)),
    ("time_ratio_high", |_, m| {
        decimal(m.interval.map(|interval| interval.high).filter(|high| high.is_finite()), 3)
    }),
    ("verdict", |_, m| m.verdict.map(Verdict::name).into()),
];

fn decimal(number: Option<f64>, places: u8) -> Value<'static> {
    let units = |number: f64| (number * 10_f64.powi(places.into())).round() as u64;
    number.map(|number| Value::Decimal(units(number), places)).into()
}

fn latency(measurement: &Measurement, pick: fn(&Latency) -> Duration) -> Value<'static> {
    decimal(measurement.latency.as_ref().map(|times| pick(times).as_secs_f64() * 1e6), 2)
}

impl Report {
    pub fn new(measurements: Vec<Measurement>, input: String, method: &Method) -> Self {
        let (backend, options) = (method.backend.to_string(), command_line());
        Self { measurements, input, cpu: cpu_name(), cores: method.cores, backend, options }
    }

    pub fn is_gate(&self) -> bool {
        self.measurements.iter().any(|measurement| measurement.verdict.is_some())
    }

    pub fn has_faulty_peer(&self) -> bool {
        self.measurements.iter().any(|measurement| {
            let Measurement { failure, score, puzzles, job, verdict, .. } = measurement;
            // A rater with a scale of its own can still be gated against itself.
            let must_agree = *job == Job::Solve || !self.is_gate();
            failure.is_some()
                || matches!(verdict, Some(Verdict::Slower | Verdict::WorseAnswers))
                || score.is_some_and(|score| {
                    must_agree && (score.different > 0 || score.equal < *puzzles)
                })
        })
    }

    pub fn write_rows(&self, form: &OutputArgs, output: Output) -> Result<()> {
        let names = Vec::from_iter(COLUMNS.iter().map(|&(name, _)| name));
        let row = |measurement| COLUMNS.iter().map(|(_, cell)| cell(self, measurement)).collect();
        form.write_table(output, &names, self.measurements.iter().map(row))
    }
}

/// The arguments of this run, as a shell would need them.
fn command_line() -> String {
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
