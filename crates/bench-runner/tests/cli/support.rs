//! Running the real binary.

use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::thread;

/// A command line, ready to run.
pub struct Call {
    command: Command,
    input: Vec<u8>,
}

/// What a finished run gave.
#[derive(Debug)]
pub struct Run {
    pub code: i32,
    pub stdout: String,
    pub stderr: String,
}

impl Run {
    /// Waits for the program's end.
    pub fn of(child: Child) -> Self {
        let output = child.wait_with_output().unwrap();
        let text = |bytes: &[u8]| String::from_utf8_lossy(bytes).into_owned();
        let code = output.status.code().expect("no signal ended it");
        Self { code, stdout: text(&output.stdout), stderr: text(&output.stderr) }
    }
}

/// Sends a signal, such as `INT`.
pub fn signal(child: &Child, name: &str) {
    let kill = format!("kill -{name} {}", child.id());
    assert!(Command::new("sh").args(["-c", &kill]).status().unwrap().success());
}

pub fn kakutei(arguments: &[&str]) -> Call {
    let mut command = Command::new(env!("CARGO_BIN_EXE_kakutei"));
    command.args(arguments).env_remove("NO_COLOR").env_remove("CLICOLOR_FORCE");
    Call { command, input: Vec::new() }
}

pub fn dataset(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../../datasets").join(name)
}

impl Call {
    pub fn input(self, input: impl Into<Vec<u8>>) -> Self {
        Self { input: input.into(), ..self }
    }

    pub fn env(mut self, name: &str, value: &str) -> Self {
        self.command.env(name, value);
        self
    }

    pub fn within(mut self, folder: &Path) -> Self {
        self.command.current_dir(folder);
        self
    }

    /// Starts the program with a pipe on each of its streams.
    pub fn spawn(&mut self) -> Child {
        let piped =
            self.command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        piped.spawn().unwrap()
    }

    pub fn run(mut self) -> Run {
        let mut child = self.spawn();
        let mut stdin = child.stdin.take().unwrap();
        // The program may end without reading all its input.
        let feeder = thread::spawn(move || drop(stdin.write_all(&self.input)));
        let run = Run::of(child);
        feeder.join().unwrap();
        run
    }

    /// Checks that the run itself fails, with a message that holds `cause`.
    #[track_caller]
    pub fn fails_with(self, cause: &str) {
        let run = self.run();
        assert!(run.code == 2 && run.stderr.contains(cause), "{}: {}", run.code, run.stderr);
    }

    /// The standard output of a run that must succeed.
    #[track_caller]
    pub fn stdout(self) -> String {
        let run = self.run();
        assert_eq!(run.code, 0, "{}", run.stderr);
        run.stdout
    }
}
