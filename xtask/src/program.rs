//! Running kakutei and other programs.

use std::ffi::OsStr;
use std::num::NonZero;
use std::path::{Path, PathBuf};
use std::process::{Command, Output, Stdio};
use std::sync::Mutex;
use std::thread;
use std::time::Instant;

use anyhow::{Context, Result, bail, ensure};

use crate::table::Table;

/// A build of kakutei.
pub struct Program(PathBuf);

impl Program {
    pub fn at(path: &Path) -> Result<Self> {
        ensure!(path.is_file(), "there is no program at {}", path.display());
        Ok(Self(std::path::absolute(path)?))
    }

    pub fn path(&self) -> &Path {
        &self.0
    }

    /// A call with these arguments, which spaces separate.
    pub fn command(&self, arguments: &str) -> Command {
        let mut command = Command::new(&self.0);
        command.args(arguments.split_whitespace());
        command
    }

    /// Like [`command`](Self::command), on so many threads.
    pub fn on_threads(&self, threads: usize, arguments: &str) -> Command {
        self.command(&format!("{arguments} --threads {threads}"))
    }

    /// Whether it rates on this scale.
    pub fn has_scale(&self, name: &str) -> Result<bool> {
        Ok(name == "se" || output(self.command("techniques --scale").arg(name))?.status.success())
    }

    /// The backends that this CPU can run, slowest first.
    pub fn backends(&self) -> Result<Vec<&'static str>> {
        let mut backends = Vec::new();
        for backend in ["portable", "avx2", "avx512"] {
            let mut probe = self.command(&format!("solve 1234341221434321 --backend {backend}"));
            if output(&mut probe)?.status.success() {
                backends.push(backend);
            }
        }
        ensure!(!backends.is_empty(), "{} solves on no backend", self.0.display());
        Ok(backends)
    }
}

fn output(command: &mut Command) -> Result<Output> {
    let program = command.get_program().display().to_string();
    command.output().with_context(|| format!("cannot run {program}"))
}

fn finish(command: &mut Command, fine: &[i32]) -> Result<Vec<u8>> {
    let Output { status, stdout, stderr } = output(command)?;
    if !status.code().is_some_and(|code| fine.contains(&code)) {
        let words = std::iter::once(command.get_program()).chain(command.get_args());
        let line = words.map(OsStr::to_string_lossy).collect::<Vec<_>>().join(" ");
        bail!("`{line}` failed ({status})\n{}", String::from_utf8_lossy(&stderr).trim_end());
    }
    Ok(stdout)
}

/// The standard output of a run of kakutei. Bad or missing rows are for the caller to judge.
pub fn stdout(command: &mut Command) -> Result<Vec<u8>> {
    finish(command, &[0, 1])
}

/// The CSV that a run of kakutei prints.
pub fn table(command: &mut Command) -> Result<Table> {
    Table::parse(&stdout(command)?)
}

/// The seconds that a run of kakutei takes from start to exit, its output thrown away.
pub fn seconds(command: &mut Command) -> Result<f64> {
    timed(|| stdout(command.stdout(Stdio::null()))).map(|(_, seconds)| seconds)
}

/// The result of some work, and the seconds that it took.
pub fn timed<T>(work: impl FnOnce() -> Result<T>) -> Result<(T, f64)> {
    let start = Instant::now();
    Ok((work()?, start.elapsed().as_secs_f64()))
}

/// What a tool that must succeed prints, without the last line end.
pub fn text(command: &mut Command) -> Result<String> {
    Ok(String::from_utf8_lossy(&finish(command, &[0])?).trim_end().to_owned())
}

pub fn cores() -> usize {
    thread::available_parallelism().map_or(1, NonZero::get)
}

/// Maps the items on every core, keeping their order.
pub fn in_parallel<T: Sync, R: Send>(
    items: &[T],
    work: impl Fn(&T) -> Result<R> + Sync,
) -> Result<Vec<R>> {
    let mut results: Vec<_> = items.iter().map(|_| None).collect();
    let queue = Mutex::new(items.iter().zip(&mut results));
    let next = || queue.lock().expect("taking an item cannot panic").next();
    thread::scope(|scope| {
        for _ in 0..cores() {
            scope.spawn(|| {
                std::iter::from_fn(next).for_each(|(item, slot)| *slot = Some(work(item)))
            });
        }
    });
    results.into_iter().flatten().collect()
}
