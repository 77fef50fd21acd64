//! `cargo xtask bench`: whole runs of the program, timed by the clock.

mod generation;
mod memory;
mod scaling;
mod solutions;
mod techniques;
mod throughput;

use std::num::NonZero;
use std::path::{Path, PathBuf};

use anyhow::Result;

use crate::program::{self, Program};
use crate::table::Table;
use crate::workspace::Workspace;
use crate::{file, reference};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Suite {
    Throughput,
    Scaling,
    Memory,
    Generation,
}

impl Suite {
    pub const ALL: [Self; 4] = [Self::Throughput, Self::Scaling, Self::Memory, Self::Generation];
}

/// What the suites share.
struct Bench<'a> {
    workspace: &'a Workspace,
    program: &'a Program,
    /// The most threads to use.
    threads: usize,
    scratch: &'a Path,
    reports: PathBuf,
    /// The names of the reports so far.
    written: Vec<&'static str>,
    /// Whether some answer was wrong. A time never fails a run: it depends on the machine.
    failed: bool,
}

pub fn run(
    workspace: &Workspace,
    program: &Program,
    suites: &[Suite],
    files: &[PathBuf],
    threads: Option<NonZero<usize>>,
) -> Result<bool> {
    let scratch = workspace.scratch()?;
    let mut bench = Bench {
        workspace,
        program,
        threads: threads.map_or_else(program::cores, NonZero::get),
        scratch: scratch.path(),
        reports: workspace.reports()?,
        written: Vec::new(),
        failed: false,
    };
    let version = program::text(&mut program.command("--version"))?;
    println!("{version}, backends {}\n", program.backends()?.join(", "));
    for suite in suites {
        match suite {
            Suite::Throughput => throughput::run(&mut bench, files),
            Suite::Scaling => scaling::run(&mut bench),
            Suite::Memory => memory::run(&mut bench),
            Suite::Generation => generation::run(&mut bench),
        }?;
    }
    println!("Reports in {}: {}", bench.reports.display(), bench.written.join(", "));
    if suites == [Suite::Throughput] {
        println!("For generation targets, scaling and memory, see `cargo xtask --help`.");
    }
    Ok(!bench.failed)
}

impl Bench<'_> {
    /// The path of a report that the caller will write.
    fn report(&mut self, name: &'static str) -> PathBuf {
        self.written.push(name);
        self.reports.join(name)
    }

    /// Prints a table, and keeps it as a report.
    fn publish(&mut self, name: &'static str, table: &Table) -> Result<()> {
        println!("{table}");
        table.write(&self.report(name))
    }

    fn fail(&mut self, message: &str) {
        eprintln!("FAILED: {message}");
        self.failed = true;
    }

    /// A file with the puzzles of a reference set, so many times over.
    fn repeated(&self, set: &str, times: usize) -> Result<PathBuf> {
        let path = self.scratch.join(format!("{set}-{times}.txt"));
        let puzzles = reference::set(self.workspace, set)?;
        file::write(&path, reference::lines(&puzzles.rows).repeat(times))?;
        Ok(path)
    }

    /// The reference puzzles rated 11.0 and up, each with its rating.
    fn hardest(&self) -> Result<Vec<(String, f64)>> {
        let nested = reference::set(self.workspace, "nested")?;
        let column = nested.column("er")?;
        let rated =
            nested.rows.iter().filter_map(|row| Some((row[0].clone(), row[column].parse().ok()?)));
        Ok(rated.filter(|&(_, er)| er >= 11.0).collect())
    }
}

fn met(is_met: bool) -> &'static str {
    if is_met { "met" } else { "MISSED" }
}
