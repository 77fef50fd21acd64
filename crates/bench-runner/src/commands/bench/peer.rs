//! Running a program as a whole process, through the shell.

use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::process::{Child, Command, ExitStatus, Stdio};
use std::str::FromStr;
use std::thread;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, bail};
use kakutei_core::Puzzle;
use tempfile::TempDir;

use crate::interrupt;

/// The end of a run is noticed within this share of its time.
const PRECISION: u32 = 500;
const LONGEST_SLEEP: Duration = Duration::from_millis(20);

/// A program to race: `NAME=COMMAND`.
#[derive(Clone, Debug)]
pub struct Peer {
    pub name: String,
    pub command: String,
}

impl FromStr for Peer {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        match text.split_once('=').map(|(name, command)| (name.trim(), command.trim())) {
            Some((name, command)) if !name.is_empty() && !command.is_empty() => {
                Ok(Self { name: name.into(), command: command.into() })
            }
            _ => Err("write a name and a command, such as 'mine=./solver {}'"),
        }
    }
}

/// The files through which every program gets the same puzzles and leaves its output.
pub struct Track {
    directory: TempDir,
}

impl Track {
    pub fn new(puzzles: &[Puzzle]) -> Result<Self> {
        let directory = TempDir::with_prefix("kakutei-").context("cannot make a directory")?;
        let (track, mut lines) = (Self { directory }, Vec::new());
        for puzzle in puzzles {
            puzzle.write_text(&mut lines);
            lines.push(b'\n');
        }
        let path = track.file("puzzles.txt");
        fs::write(&path, lines).with_context(|| format!("cannot write {}", path.display()))?;
        Ok(track)
    }

    fn file(&self, name: &str) -> PathBuf {
        self.directory.path().join(name)
    }

    /// The time from the start of the command to its end. The error says why it failed.
    pub fn run(&self, command: &str, timeout: Option<Duration>) -> Result<Duration> {
        let names = [("{}", "puzzles.txt"), ("{.}", "puzzles"), ("{out}", "out.txt")];
        let line = names.iter().fold(command.to_owned(), |line, (placeholder, name)| {
            line.replace(placeholder, &quoted(&self.file(name)))
        });
        let names_input = command.contains("{}") || command.contains("{.}");
        let _ = fs::remove_file(self.file("out.txt"));
        let mut shell = shell(&line);
        shell.stdout(File::create(self.file("stdout"))?).stderr(File::create(self.file("stderr"))?);
        shell.stdin(match names_input {
            true => Stdio::null(),
            false => File::open(self.file("puzzles.txt"))?.into(),
        });

        let start = Instant::now();
        let mut child = shell.spawn().context("cannot start the shell")?;
        let status = wait(&mut child, start, timeout).inspect_err(|_| end(&mut child))?;
        let time = start.elapsed();
        if !status.success() {
            match self.text("stderr").lines().rfind(|line| !line.trim().is_empty()) {
                Some(complaint) => bail!("failed ({status}): {complaint:.200}"),
                None => bail!("failed ({status})"),
            }
        }
        Ok(time)
    }

    /// What the last run printed, and what it wrote to `{out}`.
    pub fn outputs(&self) -> [String; 2] {
        [self.text("stdout"), self.text("out.txt")]
    }

    fn text(&self, name: &str) -> String {
        String::from_utf8_lossy(&fs::read(self.file(name)).unwrap_or_default()).into_owned()
    }
}

fn wait(child: &mut Child, start: Instant, timeout: Option<Duration>) -> Result<ExitStatus> {
    loop {
        if let Some(status) = child.try_wait()? {
            return Ok(status);
        }
        interrupt::check()?;
        if let Some(timeout) = timeout.filter(|&timeout| start.elapsed() > timeout) {
            bail!("stopped after {} s", timeout.as_secs_f64());
        }
        thread::sleep(LONGEST_SLEEP.min(start.elapsed() / PRECISION));
    }
}

/// A path as one word of a command. A plain one is left bare, so that it may stand inside quotes.
pub fn quoted(path: &Path) -> String {
    let text = path.display().to_string();
    match text.chars().all(|letter| letter.is_alphanumeric() || "/._-,".contains(letter)) {
        true => text,
        false if cfg!(windows) => format!("\"{text}\""),
        false => format!("'{}'", text.replace('\'', r"'\''")),
    }
}

#[cfg(unix)]
fn shell(line: &str) -> Command {
    use std::os::unix::process::CommandExt;
    let mut shell = Command::new("sh");
    // In a group of its own, a whole pipeline can be ended at once.
    shell.args(["-c", line]).process_group(0);
    shell
}

#[cfg(windows)]
fn shell(line: &str) -> Command {
    use std::os::windows::process::CommandExt;
    let mut shell = Command::new("cmd");
    shell.raw_arg(format!("/S /C \"{line}\""));
    shell
}

/// Ends a command that is still running.
fn end(child: &mut Child) {
    #[cfg(unix)]
    {
        use rustix::process::{Pid, Signal, kill_process_group};
        let _ = kill_process_group(Pid::from_child(child), Signal::KILL);
    }
    let _ = (child.kill(), child.wait());
}
