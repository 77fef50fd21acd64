//! How the program ends, and how it speaks on standard error.

use std::fmt::Display;
use std::io::{self, Write};
use std::process::ExitCode;

use kakutei::Totals;

use crate::interrupt;
use crate::numbers::counted;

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

impl Exit {
    /// Says why a run that keeps what it has found ended early, and how to go on.
    pub fn cut_short(rows: u64, advice: Option<String>) -> Self {
        let cause =
            if interrupt::is_requested() { "interrupted" } else { "the time limit was reached" };
        say(format_args!("{cause} after {}", counted(rows, "row")));
        advice.into_iter().for_each(say);
        if interrupt::is_requested() { Self::Interrupted } else { Self::BadRows }
    }

    /// How a complete run with these rows ends.
    pub fn of(totals: &Totals) -> Self {
        if totals.has_bad_rows() { Self::BadRows } else { Self::Fine }
    }
}

/// Turns a command's result into the exit status, printing the error if there is one.
pub fn conclude(result: anyhow::Result<Exit>) -> ExitCode {
    ExitCode::from(match result {
        Ok(Exit::Fine) => 0,
        Ok(Exit::BadRows) => 1,
        Ok(Exit::Usage) => 2,
        Ok(Exit::Interrupted) => interrupt::end(),
        // Ctrl-C also ends the programs at the other ends of our pipes.
        Err(_) if interrupt::is_requested() => {
            say("interrupted");
            interrupt::end()
        }
        Err(error) if is_closed_pipe(&error) => 0,
        Err(error) => {
            match error.downcast_ref() {
                Some(kakutei::Error::Option { name, cause, .. }) => {
                    say(format_args!("error: --{}: {cause}", name.replace('_', "-")));
                }
                _ => say(format_args!("error: {error:#}")),
            }
            2
        }
    })
}

fn is_closed_pipe(error: &anyhow::Error) -> bool {
    let mut causes = error.chain().filter_map(|cause| cause.downcast_ref::<io::Error>());
    causes.any(|cause| cause.kind() == io::ErrorKind::BrokenPipe)
}

/// Carries one of our failures through the library.
pub fn for_library(error: anyhow::Error) -> kakutei::Error {
    kakutei::Error::Other(error.into())
}

/// Prints a line on standard error in one write. Unlike `eprintln!` it survives a closed pipe.
///
/// Messages quote the input, whose control characters a terminal would obey.
pub fn say(line: impl Display) {
    let mut text = String::new();
    for letter in format!("{line}\n").chars() {
        match letter.is_control() && letter != '\n' {
            true => text.extend(letter.escape_default()),
            false => text.push(letter),
        }
    }
    let _ = io::stderr().write_all(text.as_bytes());
}
