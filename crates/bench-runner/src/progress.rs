//! The progress bar. It exists only on a terminal.

use std::fmt::Display;
use std::io::{self, IsTerminal};

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

use crate::exit::say;

const WITH_END: &str = "{bar:24.green/dim} {percent:>3}%  ETA {eta:<4} {wide_msg}";
const ENDLESS: &str = "{spinner:.green} {elapsed:<4} {wide_msg}";

/// A bar on standard error, which vanishes when dropped.
pub struct Progress(Option<ProgressBar>);

impl Progress {
    /// A bar that runs to `total` in any unit, or a spinner if the end is unknown.
    pub fn new(total: Option<u64>, quiet: bool) -> Self {
        Self((!quiet && io::stderr().is_terminal()).then(|| {
            let template = if total.is_some() { WITH_END } else { ENDLESS };
            let style = ProgressStyle::with_template(template).expect("the templates are valid");
            let bar = total.map_or_else(ProgressBar::no_length, ProgressBar::new);
            bar.with_style(style.progress_chars("━╸─")).with_finish(ProgressFinish::AndClear)
        }))
    }

    /// Moves the bar. The message is only made if there is a bar.
    pub fn update(&self, position: u64, message: impl FnOnce() -> String) {
        if let Some(bar) = &self.0 {
            bar.set_message(message());
            bar.set_position(position);
        }
    }

    /// Moves the bar past work that an earlier run did, which says nothing of the speed.
    pub fn jump(&self, position: u64) {
        if let Some(bar) = &self.0 {
            bar.set_position(position);
            bar.reset_eta();
        }
    }

    /// Takes the bar off the screen while something else is written there.
    pub fn suspend<R>(&self, write: impl FnOnce() -> R) -> R {
        match &self.0 {
            Some(bar) => bar.suspend(write),
            None => write(),
        }
    }

    /// Prints a line above the bar.
    pub fn say(&self, line: impl Display) {
        self.suspend(|| say(line));
    }
}
