//! What a run says on standard error: its bad rows as they come, and its summary.

use std::time::Instant;

use kakutei::Totals;
use kakutei::internal::Rows;

use super::RunArgs;
use crate::exit::say;
use crate::numbers::{counted, speed};
use crate::progress::Progress;

/// How many bad rows are named, if the report names them too.
const WARNINGS_SHOWN: u64 = 100;
const NOTES_SHOWN: usize = 20;

#[derive(Default)]
pub struct Warnings {
    in_report: u64,
    pub are_shown: bool,
}

impl Warnings {
    pub fn show(&mut self, rows: &Rows, progress: &Progress) {
        let mut lines = Vec::new();
        for warning in &rows.warnings {
            self.in_report += u64::from(warning.is_in_report);
            if !warning.is_in_report || self.in_report <= WARNINGS_SHOWN {
                lines.push(warning.message.as_str());
            } else if self.in_report == WARNINGS_SHOWN + 1 {
                lines.push("more rows are bad: see the report's line and reason columns");
            }
        }
        if !lines.is_empty() {
            self.are_shown = true;
            progress.say(lines.join("\n"));
        }
    }
}

/// `rows` are those that were done since the start, and not resumed.
pub fn summarise(args: &RunArgs, totals: &Totals, notes: &[String], rows: u64, started: Instant) {
    if totals.guarded() > 0 {
        say(format_args!(
            "note: {} had text that a spreadsheet would run as a formula; it now starts with an \
                 apostrophe (--no-formula-guard leaves it alone)",
            counted(totals.guarded(), "row")
        ));
    }
    args.output.note_format();
    if !args.output.quiet {
        notes.iter().take(NOTES_SHOWN).for_each(|note| say(format_args!("note: {note}")));
        if notes.len() > NOTES_SHOWN {
            say(format_args!("note: {} more of these", notes.len() - NOTES_SHOWN));
        }
        let (puzzles, elapsed) = (counted(totals.rows(), "puzzle"), started.elapsed());
        let (seconds, speed) = (elapsed.as_secs_f64(), speed(rows, elapsed));
        let workers = args.machine.workers();
        let (threads, backend) = (counted(workers.threads() as u64, "thread"), workers.backend());
        say(format_args!("{puzzles} in {seconds:.3} s: {speed} ({threads}, {backend}){totals}"));
    }
}
