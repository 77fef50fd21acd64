//! The fixed jobs by which two builds are compared. Each stresses one part of the program.

use std::ops::RangeInclusive;
use std::path::Path;

use anyhow::Result;

use crate::scale::{HODOKU, SE, SUKAKU, Scale};
use crate::table::Table;
use crate::workspace::Workspace;
use crate::{file, reference};

/// One run of kakutei on one thread.
pub struct Workload {
    pub name: &'static str,
    /// The command and its options.
    command: &'static str,
    input: Input,
    scale: &'static Scale,
}

enum Input {
    /// The first `count` puzzles of a reference set whose ER or score is in this range.
    Reference { set: &'static str, er: RangeInclusive<f64>, count: usize },
    /// So many generated puzzles.
    Generated(usize),
}

const fn read(
    name: &'static str,
    command: &'static str,
    (set, er): (&'static str, RangeInclusive<f64>),
    count: usize,
) -> Workload {
    Workload { name, command, input: Input::Reference { set, er, count }, scale: &SE }
}

const fn generate(name: &'static str, command: &'static str, count: usize) -> Workload {
    Workload { name, command, input: Input::Generated(count), scale: &SE }
}

impl Workload {
    const fn on(self, scale: &'static Scale) -> Self {
        Self { scale, ..self }
    }
}

/// Each takes some 10^8 instructions: far more than starting the program, and seconds in valgrind.
pub const WORKLOADS: &[Workload] = &[
    read("solve-easy", "solve", ("natural", 1.0..=1.5), 30_000),
    read("solve-natural", "solve", ("natural", 1.0..=9.0), 20_000),
    read("solve-hard", "solve", ("hard", 9.0..=10.5), 1_500),
    read("rate-singles", "rate", ("natural", 1.0..=2.3), 4_000),
    read("rate-patterns", "rate", ("ladder", 2.5..=6.2), 1_000),
    read("rate-loops", "rate", ("loops", 4.5..=6.2), 400),
    read("rate-chains", "rate", ("natural", 6.5..=7.4), 200),
    read("rate-forcing", "rate", ("natural", 7.5..=8.9), 40),
    read("rate-dynamic", "rate", ("hard", 9.0..=9.9), 8),
    read("rate-nested", "rate", ("nested", 10.6..=10.6), 1),
    read("sukaku-natural", "rate", ("natural", 1.0..=9.0), 300).on(&SUKAKU),
    read("sukaku-techniques", "rate", ("techniques", 3.2..=7.5), 150).on(&SUKAKU),
    read("hodoku-natural", "rate", ("natural", 0.0..=1e6), 400).on(&HODOKU),
    read("hodoku-techniques", "rate", ("techniques", 0.0..=1e6), 150).on(&HODOKU),
    read("hodoku-forcing", "rate", ("forcing", 0.0..=1e6), 8).on(&HODOKU),
    read("canon", "canon", ("natural", 1.0..=9.0), 2_000),
    generate("generate-minimal", "generate --no-rate", 1_000),
    generate("generate-rot180", "generate --no-rate --symmetry rot180", 2_000),
    generate("generate-hard", "generate --grade hard", 50),
    generate("generate-classic", "generate --layout stride --clues 28 --techniques kakutei", 50),
    generate("generate-21-clues", "generate --no-rate --clues 21", 5),
    generate("generate-16x16", "generate --size 16 --grade easy", 2),
];

/// A workload with its input written.
pub struct Job {
    pub name: &'static str,
    /// The arguments, for a run in the directory that the job was prepared in.
    pub arguments: String,
    /// The file that the job solves, if solving is all that it does.
    pub solved_file: Option<String>,
    pub scale: &'static Scale,
    /// The ratings that the job must give.
    pub reference: Option<Table>,
}

impl Workload {
    /// Writes the input, made `length` times as long.
    pub fn prepare(&self, workspace: &Workspace, directory: &Path, length: usize) -> Result<Job> {
        let Self { name, command, scale, .. } = *self;
        // A base from before there were scales still runs the jobs of SE's.
        let option = if *scale == SE { String::new() } else { format!("--scale {}", scale.name) };
        let arguments = |subject: &str| format!("{command} {subject} {option} --threads 1 --quiet");
        Ok(match &self.input {
            Input::Generated(count) => {
                let arguments = arguments(&format!("-n {} --seed 1 --steady", count * length));
                Job { name, arguments, scale, solved_file: None, reference: None }
            }
            Input::Reference { set, er, count } => {
                let mut table = reference::set(workspace, &format!("{}{set}", scale.folder))?;
                let column = table.column("er").or_else(|_| table.column("score"))?;
                table.rows.retain(|row| row[column].parse().is_ok_and(|rated| er.contains(&rated)));
                let rows = || table.rows.iter().cycle().take(*count);
                let input = format!("{name}.txt");
                file::write(&directory.join(&input), reference::lines(rows()).repeat(length))?;
                let reference = (command == "rate").then(|| Table {
                    columns: table.columns.clone(),
                    rows: (0..length).flat_map(|_| rows()).cloned().collect(),
                });
                let arguments = arguments(&input);
                Job {
                    name,
                    arguments,
                    scale,
                    solved_file: (command == "solve").then_some(input),
                    reference,
                }
            }
        })
    }
}

/// Every workload, with its input in the directory.
pub fn prepare_all(workspace: &Workspace, directory: &Path, length: usize) -> Result<Vec<Job>> {
    WORKLOADS.iter().map(|workload| workload.prepare(workspace, directory, length)).collect()
}
