//! The accepted measurements, and the file that keeps them.

use std::env;
use std::fmt;
use std::path::Path;
use std::process::Command;

use anyhow::{Context, Result, ensure};

use crate::program::{self, Program};
use crate::table::{Table, row};
use crate::workspace::Workspace;

const FORMAT_VERSION: &str = "1";
const COLUMNS: [&str; 3] = ["job", "measure", "value"];
/// Stands for the job in the rows that describe the file and the machine.
const SETUP: &str = "setup";

/// What a [`Reading`] measures.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Measure {
    /// A digest of the output.
    Answers,
    /// Ratings that differ from the reference, and backends whose output differs from the first's.
    Faults,
    /// Instructions that the whole process runs.
    Instructions,
    /// One of the program's own counters on one backend, such as `avx2 guesses`.
    Work(String),
}

impl Measure {
    fn named(name: &str) -> Self {
        let mut plain = [Self::Answers, Self::Faults, Self::Instructions].into_iter();
        plain.find(|measure| measure.to_string() == name).unwrap_or_else(|| Self::Work(name.into()))
    }
}

impl fmt::Display for Measure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Answers => "answers",
            Self::Faults => "faults",
            Self::Instructions => "instructions",
            Self::Work(counter) => counter,
        })
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Reading {
    pub job: String,
    pub measure: Measure,
    pub value: u64,
}

impl Reading {
    pub fn is_fault(&self) -> bool {
        self.measure == Measure::Faults && self.value > 0
    }
}

/// The best of the backends that valgrind can run.
pub fn counted_backend(backends: &[&'static str]) -> &'static str {
    if backends.contains(&"avx2") { "avx2" } else { "portable" }
}

/// Whatever moves instruction counts besides the source, as names and values.
#[derive(Debug, PartialEq, Eq)]
pub struct Setup(Vec<(String, String)>);

impl Setup {
    pub fn of(workspace: &Workspace, program: &Program, needs_valgrind: bool) -> Result<Self> {
        let ask = |tool: &str, question: &str| {
            program::text(Command::new(tool).arg(question).current_dir(workspace.root()))
        };
        let rustc = ask(&env::var("RUSTC").unwrap_or_else(|_| "rustc".into()), "-vV")?;
        let host = rustc.lines().find_map(|line| line.strip_prefix("host: "));
        let valgrind = match ask("valgrind", "--version") {
            Err(error) if needs_valgrind => {
                return Err(error.context(
                    "the gate needs valgrind; install it, or check the \
                                          answers and work counters alone with --no-valgrind",
                ));
            }
            version => version.unwrap_or_default(),
        };
        let facts = [
            ("compiler", rustc.lines().next().unwrap_or_default().into()),
            ("target", host.unwrap_or_default().into()),
            ("flags", env::var("RUSTFLAGS").unwrap_or_default()),
            ("C library", ask("getconf", "GNU_LIBC_VERSION").unwrap_or_default()),
            ("valgrind", valgrind),
            ("backend", counted_backend(&program.backends()?).into()),
        ];
        Ok(Self(facts.map(|(name, value): (&str, String)| (name.into(), value)).into()))
    }

    /// The first thing that is different now, in words.
    pub fn change_to(&self, now: &Self) -> Option<String> {
        now.0.iter().find_map(|(name, value)| {
            let then = self.0.iter().find(|(old, _)| old == name).map_or("", |(_, then)| then);
            (then != value).then(|| format!("{name} \"{then}\" and here it is \"{value}\""))
        })
    }
}

#[derive(Debug, PartialEq, Eq)]
pub struct Baseline {
    pub setup: Setup,
    pub readings: Vec<Reading>,
}

impl Baseline {
    pub fn read(path: &Path) -> Result<Self> {
        Table::read(path).and_then(|table| Self::from_table(&table)).with_context(|| {
            let path = path.display();
            format!("no baseline in {path}; record one with `cargo xtask bench --update-baseline`")
        })
    }

    fn from_table(table: &Table) -> Result<Self> {
        let version = row![SETUP, "format", FORMAT_VERSION];
        ensure!(
            table.columns == COLUMNS && table.rows.first() == Some(&version),
            "it is not in format {FORMAT_VERSION}"
        );
        let (mut setup, mut readings) = (Vec::new(), Vec::new());
        for (line, row) in (3..).zip(&table.rows[1..]) {
            let [job, name, value] = [0, 1, 2].map(|column| row[column].clone());
            if job == SETUP {
                setup.push((name, value));
            } else {
                let value = value.parse().with_context(|| format!("line {line}"))?;
                readings.push(Reading { job, measure: Measure::named(&name), value });
            }
        }
        Ok(Self { setup: Setup(setup), readings })
    }

    pub fn write(&self, path: &Path) -> Result<()> {
        let mut table = Table::new(&COLUMNS);
        table.rows.push(row![SETUP, "format", FORMAT_VERSION]);
        table.rows.extend(self.setup.0.iter().map(|(name, value)| row![SETUP, name, value]));
        let kept = self.readings.iter().filter(|reading| reading.measure != Measure::Faults);
        table.rows.extend(kept.map(|Reading { job, measure, value }| row![job, measure, value]));
        table.write(path)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::file;

    fn setup(compiler: &str) -> Setup {
        Setup(vec![("target".into(), "x86_64".into()), ("compiler".into(), compiler.into())])
    }

    #[test]
    fn a_baseline_reads_back_unless_its_format_is_another() {
        let measures =
            [Measure::Answers, Measure::Instructions, Measure::Work("avx2 sweeps".into())];
        let readings = measures.map(|measure| Reading { job: "solve".into(), measure, value: 7 });
        let baseline = Baseline { setup: setup("rustc 1, stable"), readings: readings.into() };
        let directory = tempfile::tempdir().unwrap();
        let path = directory.path().join("baseline.csv");
        baseline.write(&path).unwrap();
        assert_eq!(Baseline::read(&path).unwrap(), baseline);

        file::write(&path, file::read(&path).unwrap().replace("format,1", "format,2")).unwrap();
        assert!(format!("{:#}", Baseline::read(&path).unwrap_err()).contains("not in format 1"));
    }

    #[test]
    fn another_compiler_is_named() {
        assert_eq!(setup("1.95").change_to(&setup("1.95")), None);
        let change = setup("1.95").change_to(&setup("1.96")).unwrap();
        assert_eq!(change, r#"compiler "1.95" and here it is "1.96""#);
    }
}
