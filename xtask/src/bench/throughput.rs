//! The default suite: solve, rate and generate, and check every answer.

use std::collections::BTreeSet;
use std::fs::{self, File};
use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};

use super::{Bench, solutions, techniques};
use crate::against::Median;
use crate::table::{Table, row};
use crate::{file, program, reference};

/// The reference sets that take seconds at most.
const SETS: [&str; 4] = ["natural", "ladder", "loops", "hard"];

/// Solving `natural` once is over in milliseconds, so it is solved this often in one run.
const SOLVE_REPEATS: usize = 20;

const GENERATED: [(&str, &str); 2] = [
    ("minimal, not rated", "generate -n 20000 --seed 1 --no-rate"),
    ("minimal, rated", "generate -n 5000 --seed 1"),
];

/// A job is run again until it has taken this long, and the median time counts.
const SECONDS_PER_JOB: f64 = 0.5;

pub fn run(bench: &mut Bench, files: &[PathBuf]) -> Result<()> {
    let columns = ["job", "input", "puzzles", "threads", "seconds", "puzzles_per_second"];
    let mut suite = Throughput { bench, table: Table::new(&columns), checked: Vec::new() };
    let rated = if files.is_empty() { suite.on_datasets()? } else { suite.on_files(files)? };

    let Throughput { bench, table, checked } = suite;
    let puzzles = bench.report("puzzles.csv");
    let mut rate =
        bench.program.on_threads(bench.threads, "rate --no-pass-through --with steps,time");
    program::stdout(rate.args(rated).arg("--output").arg(&puzzles))?;
    techniques::tally(&Table::read(&puzzles)?)?.write(&bench.report("techniques.csv"))?;
    let mut report = bench.program.command("report --title Benchmark");
    program::stdout(report.arg(&puzzles).arg("--output").arg(bench.report("report.html")))?;

    bench.publish("throughput.csv", &table)?;
    println!("{}\n", checked.join("\n"));
    Ok(())
}

struct Throughput<'a, 'b> {
    bench: &'a mut Bench<'b>,
    table: Table,
    /// What the checks found, a sentence each.
    checked: Vec<String>,
}

impl Throughput<'_, '_> {
    /// Gives the files that were rated.
    fn on_datasets(&mut self) -> Result<Vec<PathBuf>> {
        let input = self.bench.repeated("natural", SOLVE_REPEATS)?;
        let solved = self.time(&format!("natural x{SOLVE_REPEATS}"), "solve", Some(&input))?;
        let mut with_solutions = vec![solved];

        let (mut files, mut puzzles, mut equal) = (Vec::new(), 0, 0);
        for set in SETS {
            let input = self.bench.repeated(set, 1)?;
            let rated = self.time(set, "rate", Some(&input))?;
            let differences =
                reference::compare(&reference::set(self.bench.workspace, set)?, &rated)?;
            reference::show(set, &differences);
            puzzles += rated.rows.len();
            equal += rated.rows.len() - differences.len();
            files.push(input);
        }
        self.note(equal, puzzles, "ratings equal Sudoku Explainer's ER, EP, ED and technique");

        for (name, arguments) in GENERATED {
            with_solutions.push(self.time(name, arguments, None)?);
        }
        if let Some(generated) = with_solutions.last() {
            generated.write(&self.bench.report("generated.csv"))?;
        }
        let puzzles = with_solutions.iter().map(|table| table.rows.len()).sum();
        let sound = with_solutions.iter().map(solutions::count_sound).sum::<Result<_>>()?;
        self.note(sound, puzzles, "solutions fit their puzzles");
        Ok(files)
    }

    fn on_files(&mut self, files: &[PathBuf]) -> Result<Vec<PathBuf>> {
        for path in files {
            let name = file::name(path);
            let mut solved = self.time(&name, "solve --no-pass-through", Some(path))?;
            let (records, solution) = (solved.rows.len(), solved.own_column("solution")?);
            solved.rows.retain(|row| !row[solution].is_empty());
            let sound = solutions::count_sound(&solved)?;
            self.note(sound, solved.rows.len(), &format!("solutions of {name} fit their puzzles"));
            if records > solved.rows.len() {
                let bad = records - solved.rows.len();
                self.checked.push(format!("Bad rows in {name}: {bad}; puzzles.csv says why."));
            }

            // The user's ratings may be another rater's, so a difference is no failure.
            let rated = self.time(&name, "rate", Some(path))?;
            if let Ok(differences) = reference::compare(&rated, &rated) {
                let equal = records - differences.len();
                self.checked.push(format!("{equal} of {records} ratings equal those in {name}."));
            }
        }
        Ok(files.into())
    }

    /// Records the outcome of a check that every puzzle must pass.
    fn note(&mut self, passed: usize, puzzles: usize, claim: &str) {
        self.checked.push(format!("{passed} of {puzzles} {claim}."));
        if passed != puzzles {
            self.bench.fail(&format!("not all {claim}"));
        }
    }

    /// Times a command on one thread and on all, and gives its report.
    fn time(&mut self, name: &str, arguments: &str, input: Option<&Path>) -> Result<Table> {
        let job = arguments.split(' ').next().unwrap_or(arguments);
        eprintln!("Timing {job}: {name}");
        let output = self.bench.scratch.join("output.csv");
        let thread_counts = BTreeSet::from([1, self.bench.threads]);
        let mut timings = Vec::new();
        for threads in thread_counts {
            let mut command = self.bench.program.on_threads(threads, arguments);
            command.args(input).arg("--quiet");
            let mut times = Vec::new();
            while times.iter().sum::<f64>() < SECONDS_PER_JOB {
                // With `--output`, a long run would also wait for the disk.
                command.stdout(File::create(&output)?);
                times.push(program::timed(|| program::stdout(&mut command))?.1);
            }
            timings.push((threads, Median::of(times).value, fs::read(&output)?));
        }

        let first = &timings[0].2;
        if timings.iter().any(|(_, _, output)| output != first) {
            self.bench.fail(&format!("the output of {job} on {name} depends on the threads"));
        }
        let report = Table::parse(first)?;
        let puzzles = report.rows.len();
        ensure!(puzzles > 0, "{name} has no puzzle");
        for (threads, seconds, _) in timings {
            let speed = puzzles as f64 / seconds;
            let speed = format!("{speed:.*}", if speed < 100.0 { 2 } else { 0 });
            self.table.rows.push(row![job, name, puzzles, threads, format!("{seconds:.3}"), speed]);
        }
        Ok(report)
    }
}
