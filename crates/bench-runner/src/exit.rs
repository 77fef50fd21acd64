//! How the program ends, and how it speaks on standard error.

use std::fmt::Display;
use std::io::{self, Write};
use std::process::ExitCode;

use crate::interrupt;

/// How a command ended, if it did not fail. A failure is an `Err`, and exit status 2.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Exit {
    /// Status 0.
    Fine,
    /// Status 1: the run is complete, but some rows were bad or missing.
    BadRows,
    /// Status 2, once the command has said how it is used.
    Usage,
    /// Status 128 plus the number of the signal.
    Interrupted,
}

/// Turns a command's result into the exit status, printing the error if there is one.
pub fn conclude(result: anyhow::Result<Exit>) -> ExitCode {
    ExitCode::from(match result {
        Ok(Exit::Fine) => 0,
        Ok(Exit::BadRows) => 1,
        Ok(Exit::Usage) => 2,
        Ok(Exit::Interrupted) => interrupt::exit_status(),
        // Ctrl-C also ends the programs at the other ends of our pipes.
        Err(_) if interrupt::is_requested() => {
            say("interrupted");
            interrupt::exit_status()
        }
        Err(error) if is_closed_pipe(&error) => 0,
        Err(error) => {
            say(format_args!("error: {error:#}"));
            2
        }
    })
}

fn is_closed_pipe(error: &anyhow::Error) -> bool {
    let mut causes = error.chain().filter_map(|cause| cause.downcast_ref::<io::Error>());
    causes.any(|cause| cause.kind() == io::ErrorKind::BrokenPipe)
}

/// Prints a line on standard error in one write. Unlike `eprintln!` it survives a closed pipe.
pub fn say(line: impl Display) {
    let _ = io::stderr().write_all(format!("{line}\n").as_bytes());
}
