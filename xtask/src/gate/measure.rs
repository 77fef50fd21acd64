//! Taking the gate's readings from a build.

use std::env;
use std::path::Path;
use std::process::Command;

use anyhow::{Context, Result};

use super::baseline::{Measure, Reading, counted_backend};
use crate::program::{self, Program};
use crate::table::Table;
use crate::workload::Job;
use crate::{file, reference};

/// The jobs whose instructions are also counted on the portable backend.
const ALSO_PORTABLE: [&str; 3] = ["solve-hard", "rate-chains", "generate-minimal"];

/// The columns of `kakutei bench` that count the solver's work.
const COUNTERS: [&str; 2] = ["guesses", "sweeps"];

pub struct Meter<'a> {
    pub jobs: &'a [Job],
    /// Where the jobs were prepared.
    pub directory: &'a Path,
    pub counts_instructions: bool,
}

impl Meter<'_> {
    pub fn read(&self, program: &Program) -> Result<Vec<Reading>> {
        eprintln!("Measuring {}", program.path().display());
        let backends = program.backends()?;
        let readings = program::in_parallel(self.jobs, |job| {
            self.read_job(program, job, &backends).with_context(|| format!("job {}", job.name))
        })?;
        Ok(readings.concat())
    }

    fn read_job(
        &self,
        program: &Program,
        job: &Job,
        backends: &[&'static str],
    ) -> Result<Vec<Reading>> {
        let command = |arguments: &str, backend: &str| {
            let mut command = program.command(&format!("{arguments} --backend {backend}"));
            command.current_dir(self.directory);
            command
        };
        let reading = |measure, value| Reading { job: job.name.into(), measure, value };

        let outputs =
            backends.iter().map(|backend| program::stdout(&mut command(&job.arguments, backend)));
        let outputs = outputs.collect::<Result<Vec<_>>>()?;
        let mut readings = vec![
            reading(Measure::Answers, digest(&outputs[0])),
            reading(Measure::Faults, faults(job, backends, &outputs)?),
        ];

        if self.counts_instructions {
            let counts = self.directory.join(format!("{}.counts", job.name));
            let count = |backend| instructions(&command(&job.arguments, backend), &counts);
            readings.push(reading(Measure::Instructions, count(counted_backend(backends))?));
            if ALSO_PORTABLE.contains(&job.name) {
                let job = format!("{}-portable", job.name);
                readings
                    .push(Reading { job, ..reading(Measure::Instructions, count("portable")?) });
            }
        }

        if let Some(input) = &job.solved_file {
            let bench = format!(
                "bench {input} --job solve --threads 1 --runs 1 --no-techniques --output-format csv"
            );
            for backend in backends {
                let report = program::table(&mut command(&bench, backend))?;
                let batch = report.rows.first().context("kakutei bench gave no row")?;
                for counter in COUNTERS {
                    let value = batch[report.column(counter)?].parse()?;
                    readings.push(reading(Measure::Work(format!("{backend} {counter}")), value));
                }
            }
        }
        Ok(readings)
    }
}

/// Counts, and prints, what is wrong whatever the baseline says.
fn faults(job: &Job, backends: &[&str], outputs: &[Vec<u8>]) -> Result<u64> {
    let mut faults = 0;
    for (backend, _) in backends.iter().zip(outputs).filter(|(_, output)| **output != outputs[0]) {
        eprintln!("{}: the {backend} backend answers unlike the {} one", job.name, backends[0]);
        faults += 1;
    }
    if let Some(expected) = &job.reference {
        let differences =
            reference::compare_on(job.scale.columns, expected, &Table::parse(&outputs[0])?)?;
        reference::show(job.name, &differences);
        faults += differences.len() as u64;
    }
    Ok(faults)
}

/// 64-bit FNV-1a. Unlike the standard library's hashes, it will never change.
fn digest(bytes: &[u8]) -> u64 {
    let mix = |hash: u64, &byte: &u8| (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3);
    bytes.iter().fold(0xcbf2_9ce4_8422_2325, mix)
}

/// The instructions that a command runs. Valgrind leaves its profile in `counts`.
fn instructions(command: &Command, counts: &Path) -> Result<u64> {
    let mut valgrind = Command::new("valgrind");
    valgrind.args(["--quiet", "--tool=cachegrind", "--cache-sim=no"]);
    // No cache is simulated, yet valgrind would refuse a CPU whose caches it could not simulate.
    valgrind.args(["--I1=32768,8,64", "--D1=32768,8,64", "--LL=8388608,16,64"]);
    valgrind.arg(format!("--cachegrind-out-file={}", counts.display()));
    valgrind.arg(command.get_program()).args(command.get_args());
    // The environment is searched at every start, and may tune the allocator or valgrind.
    valgrind.env_clear().envs(env::var_os("PATH").map(|path| ("PATH", path)));
    valgrind.current_dir(command.get_current_dir().unwrap_or(".".as_ref()));
    program::text(&mut valgrind)?;

    let profile = file::read(counts)?;
    let summary = profile.lines().rev().find_map(|line| line.strip_prefix("summary:"));
    summary.and_then(|count| count.trim().parse().ok()).context("valgrind counted nothing")
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::gate::verdict::Comparison;

    #[test]
    fn the_digest_is_the_standard_one() {
        assert_eq!(digest(b"foobar"), 0x8594_4171_f739_67e8);
    }

    /// Takes the gate's readings from a stand-in for kakutei: a script that counts, then answers.
    #[cfg(unix)]
    fn read_script(rounds: u32, answer: &str, counts_instructions: bool) -> Vec<Reading> {
        let directory = tempfile::tempdir().unwrap();
        let script = format!("i=0; while [ $i -lt {rounds} ]; do i=$((i+1)); done; echo {answer}");
        file::write(&directory.path().join("work"), script).unwrap();
        let jobs = [Job {
            name: "loop",
            arguments: "work".into(),
            scale: &crate::scale::SE,
            solved_file: None,
            reference: None,
        }];
        let meter = Meter { jobs: &jobs, directory: directory.path(), counts_instructions };
        let shell = Program::at("/bin/sh".as_ref()).unwrap();
        meter.read_job(&shell, &jobs[0], &["portable", "avx2"]).unwrap()
    }

    #[test]
    #[cfg(unix)]
    fn the_gate_fails_on_a_changed_answer_and_on_backends_that_disagree() {
        let base = read_script(0, "42", false);
        let passes = |answer| Comparison::new(&base, &read_script(0, answer, false)).passes();
        assert!(passes("42"));
        assert!(!passes("43"));
        assert!(!passes("$([ $2 = avx2 ] && echo 43 || echo 42)"));
    }

    #[test]
    #[cfg(unix)]
    #[ignore = "needs valgrind"]
    fn the_gate_passes_on_equal_work_and_fails_on_two_percent_more() {
        let base = read_script(1000, "42", true);
        assert!(Comparison::new(&base, &read_script(1000, "42", true)).passes());
        for rounds in [1020, 1050] {
            let comparison = Comparison::new(&base, &read_script(rounds, "42", true));
            assert!(!comparison.passes());
            assert!(comparison.markdown(&[]).contains("`loop`: instructions +"));
        }
    }
}
