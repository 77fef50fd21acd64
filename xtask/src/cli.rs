//! The command line.

use std::ffi::OsString;
use std::num::NonZero;
use std::path::PathBuf;

use anyhow::{Result, bail, ensure};
use lexopt::prelude::*;

use crate::against::{DEFAULT_ROUNDS, FEWEST_ROUNDS};
use crate::bench::Suite;
use crate::scale::{self, Scale};

pub const USAGE: &str = "\
Usage: cargo xtask TASK [OPTION]...

  bench [FILE]...          Solve, rate and generate; check the answers; write the reports
      --generation         Time the generation targets instead
      --scaling            Compare one thread with several instead
      --memory             Measure peak memory instead
      --all                Do all four
      --threads N          The threads to compare with one [default: all cores]
  bench --check            Fail if a job does more work than in the baseline, or an answer changed
      --against REV        Compare with this revision instead of the baseline
      --no-valgrind        Compare only answers and work counters
  bench --update-baseline  Accept the present work and answers as the baseline
  bench --against REV      Time this tree against a revision, with confidence intervals
      --rounds N           Timed runs of each job and build [default: 15]
  verify [FILE]...         Compare with the reference ratings and traces [default: datasets/]
    --scale NAME         The files' scale [default: se or hodoku, by content]; or only its sets
  wasm                     Build the npm package and the page into target/wasm
      --all-sizes          Rate, explain and generate on 4x4, 6x6 and 16x16 too; nearly twice as large
      --serve              Then open the page in a browser
      --port N             The port to serve on [default: a free one]

For bench and verify:
      --binary PATH        Use this kakutei instead of building one
      --reports DIR        Write the reports here [default: target/bench]

Exit status: 0 all fine, 1 a check failed, 2 the task could not run.
";

#[derive(Debug, PartialEq)]
pub struct Request {
    pub task: Task,
    pub binary: Option<PathBuf>,
    pub reports: Option<PathBuf>,
}

#[derive(Debug, PartialEq)]
pub enum Task {
    Bench { suites: Vec<Suite>, files: Vec<PathBuf>, threads: Option<NonZero<usize>> },
    Check { base: Option<String>, counts_instructions: bool },
    UpdateBaseline,
    Against { revision: String, rounds: usize },
    Verify { files: Vec<PathBuf>, scale: Option<&'static Scale> },
    Wasm { has_all_sizes: bool, port: Option<u16> },
}

/// The options that only some tasks have. A task takes its own, so what is left is misplaced.
#[derive(Default, PartialEq)]
struct Options {
    files: Vec<PathBuf>,
    suites: Vec<Suite>,
    threads: Option<NonZero<usize>>,
    check: bool,
    no_valgrind: bool,
    update_baseline: bool,
    against: Option<String>,
    rounds: Option<usize>,
    scale: Option<&'static Scale>,
    all_sizes: bool,
    serve: bool,
    port: Option<u16>,
}

/// The request, or `None` if it is for help.
pub fn parse(arguments: impl IntoIterator<Item = impl Into<OsString>>) -> Result<Option<Request>> {
    let mut parser = lexopt::Parser::from_args(arguments);
    let (mut name, mut binary, mut reports) = (None, None, None);
    let mut options = Options::default();
    while let Some(argument) = parser.next()? {
        match argument {
            Short('h') | Long("help") => return Ok(None),
            Value(value) if name.is_none() => name = Some(value.string()?),
            Value(file) => options.files.push(file.into()),
            Long("generation") => options.suites.push(Suite::Generation),
            Long("scaling") => options.suites.push(Suite::Scaling),
            Long("memory") => options.suites.push(Suite::Memory),
            Long("all") => options.suites = Suite::ALL.into(),
            Short('j') | Long("threads") => options.threads = Some(parser.value()?.parse()?),
            Long("check") => options.check = true,
            Long("no-valgrind") => options.no_valgrind = true,
            Long("update-baseline") => options.update_baseline = true,
            Long("against") => options.against = Some(parser.value()?.string()?),
            Long("rounds") => options.rounds = Some(parser.value()?.parse()?),
            Long("scale") => options.scale = Some(scale::named(&parser.value()?.string()?)?),
            Long("all-sizes") => options.all_sizes = true,
            Long("serve") => options.serve = true,
            Long("port") => options.port = Some(parser.value()?.parse()?),
            Long("binary") => binary = Some(parser.value()?.into()),
            Long("reports") => reports = Some(parser.value()?.into()),
            _ => bail!("{}; see `cargo xtask --help`", argument.unexpected()),
        }
    }
    let task = match name.as_deref() {
        None | Some("help") => return Ok(None),
        Some("bench") => options.take_bench()?,
        Some("verify") => {
            Task::Verify { files: std::mem::take(&mut options.files), scale: options.scale.take() }
        }
        Some("wasm") => {
            ensure!(binary.is_none() && reports.is_none(), "wasm takes no --binary or --reports");
            let serves = std::mem::take(&mut options.serve);
            let has_all_sizes = std::mem::take(&mut options.all_sizes);
            Task::Wasm { has_all_sizes, port: serves.then(|| options.port.take().unwrap_or(0)) }
        }
        Some(other) => bail!("unknown task `{other}`; the tasks are bench, verify and wasm"),
    };
    ensure!(
        options == Options::default(),
        "these arguments do not go together; see `cargo xtask --help`"
    );
    Ok(Some(Request { task, binary, reports }))
}

impl Options {
    fn take_bench(&mut self) -> Result<Task> {
        use std::mem::take;
        Ok(if take(&mut self.check) {
            let counts_instructions = !take(&mut self.no_valgrind);
            Task::Check { base: self.against.take(), counts_instructions }
        } else if take(&mut self.update_baseline) {
            Task::UpdateBaseline
        } else if let Some(revision) = self.against.take() {
            let rounds = self.rounds.take().unwrap_or(DEFAULT_ROUNDS);
            ensure!(rounds >= FEWEST_ROUNDS, "a 95% interval needs {FEWEST_ROUNDS} rounds or more");
            Task::Against { revision, rounds }
        } else {
            let mut suites = take(&mut self.suites);
            if suites.is_empty() {
                suites.push(Suite::Throughput);
            }
            let takes_files = suites.contains(&Suite::Throughput);
            let files = if takes_files { take(&mut self.files) } else { Vec::new() };
            Task::Bench { suites, files, threads: self.threads.take() }
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn task(line: &str) -> Result<Task> {
        Ok(parse(line.split(' '))?.expect("not a request for help").task)
    }

    #[test]
    fn the_options_choose_the_task() {
        let (suites, files) = (vec![Suite::Throughput], vec!["mine.txt".into()]);
        assert_eq!(task("bench mine.txt").unwrap(), Task::Bench { suites, files, threads: None });
        assert_eq!(
            task("bench --against=main").unwrap(),
            Task::Against { revision: "main".into(), rounds: DEFAULT_ROUNDS }
        );
        assert_eq!(
            task("bench --against main --check").unwrap(),
            Task::Check { base: Some("main".into()), counts_instructions: true }
        );
    }

    #[test]
    fn no_argument_is_silently_ignored() {
        for line in [
            "bench --check --update-baseline",
            "bench --check mine.txt",
            "bench --memory mine.txt",
            "bench --rounds 9",
            "bench --against main --rounds 5",
            "verify --check",
            "wasm --port 8000",
            "bench --serve",
            "bench --chekc",
            "benhc",
        ] {
            assert!(task(line).is_err(), "{line}");
        }
    }
}
