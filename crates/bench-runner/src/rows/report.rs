//! The writing end of a run: the file, its checkpoint, the progress bar and the summary.

use std::io::{self, IsTerminal};
use std::time::Instant;

use anyhow::{Result, anyhow};
use serde::{Deserialize, Serialize};

use super::replay::Replay;
use super::{Layout, Plan, Rows, RunArgs};
use crate::checkpoint::Resumable;
use crate::exit::{Exit, say};
use crate::identity::Identity;
use crate::input::{Fingerprint, Source};
use crate::output::{protect_inputs, regular_target};
use crate::pipeline::Ending;
use crate::progress::Progress;
use crate::shard::{Shard, ShardWriter, SharedJob};
use crate::summary::{Totals, counted, speed};

/// How many bad rows are named on standard error, if the report names them too.
const COMPLAINTS_SHOWN: u64 = 100;
const NOTES_SHOWN: usize = 20;

/// What a checkpoint needs beside the bytes written.
#[derive(Serialize, Deserialize)]
struct State {
    records_done: u64,
    /// Of the records done, if they came through a pipe.
    fingerprint: Option<Fingerprint>,
    totals: Totals,
    shard: Option<ShardWriter>,
}

/// A report being written.
pub struct Report<'a> {
    args: &'a RunArgs,
    identity: Identity,
    shard: Shard,
    output: Resumable,
    state: State,
    progress: Progress,
    /// Whether the rows go to the screen that the progress bar is on.
    is_on_screen: bool,
    framed: Vec<u8>,
    complaints: u64,
    input_bytes: u64,
    rows_resumed: u64,
    started: Instant,
}

impl<'a> Report<'a> {
    /// Starts or resumes the report.
    pub fn open(args: &'a RunArgs, plan: &Plan, layout: &Layout) -> Result<Self> {
        let started = Instant::now();
        let path = args.output.output.as_deref();
        let inputs = args.input.arguments();
        protect_inputs(path, &inputs)?;

        let identity = identify(args, plan, layout);
        let of_this_shard = identity.clone().with_optional("--shard", plan.shard);
        let (mut output, saved) =
            Resumable::open::<State>(path, args.resume, &of_this_shard, &inputs)?;
        let state = match saved {
            Some(state) => state,
            None => {
                let header = layout.table.header();
                output.write(&header)?;
                let shard = plan.shard.map(|shard| ShardWriter::new(shard, &header));
                let fingerprint = layout.fingerprints_records.then(Fingerprint::default);
                State { records_done: 0, fingerprint, totals: Totals::default(), shard }
            }
        };
        let rows_resumed = state.totals.rows();
        if rows_resumed > 0 && !args.output.quiet {
            say(format_args!("resuming after {}", counted(rows_resumed, "puzzle")));
        }

        Ok(Self {
            args,
            identity,
            shard: plan.shard.unwrap_or(Shard::WHOLE),
            output,
            state,
            progress: Progress::new(Source::total_bytes(&layout.sources), args.output.quiet),
            is_on_screen: regular_target(path).is_none() && io::stdout().is_terminal(),
            framed: Vec::new(),
            complaints: 0,
            input_bytes: 0,
            rows_resumed,
            started,
        })
    }

    /// The records whose rows are written.
    pub fn records_done(&self) -> u64 {
        self.state.records_done
    }

    /// The batches, which end in an error if they are not those that the checkpoint was made from.
    pub fn checking<I>(&self, batches: I) -> Replay<I> {
        Replay::new(batches, self.shard, self.state.records_done, self.state.fingerprint)
    }

    /// Writes the next rows. Without any, it still keeps the bar and the checkpoint up to date.
    pub fn write(&mut self, rows: &Rows) -> Result<()> {
        if let Some(last) = rows.entries.last() {
            let is_first = self.rows_this_run() == 0;
            self.write_text(rows)?;
            self.complain(rows);
            rows.entries.iter().for_each(|entry| self.state.totals.count(entry.tally));
            self.state.records_done = last.position + 1;
            self.state.fingerprint.iter_mut().for_each(|sum| *sum += rows.fingerprint);
            self.input_bytes = rows.input_bytes;
            if is_first && self.rows_resumed > 0 {
                self.progress.jump(self.input_bytes);
            }
        }
        self.progress.update(self.input_bytes, || {
            let speed = speed(self.rows_this_run(), self.started.elapsed());
            format!("{}, {speed}", counted(self.state.totals.rows(), "puzzle"))
        });
        self.output.save_if_due(&self.state)
    }

    fn write_text(&mut self, rows: &Rows) -> Result<()> {
        let mut text = &rows.text[..];
        if let Some(shard) = &mut self.state.shard {
            let written = rows.entries.iter().filter(|entry| entry.length > 0).map(|entry| {
                let row;
                (row, text) = text.split_at(entry.length as usize);
                (entry.position, row)
            });
            self.framed.clear();
            shard.rows(written, &mut self.framed);
            text = &self.framed;
        }
        if self.is_on_screen {
            return self.progress.suspend(|| self.output.write(text));
        }
        self.output.write(text)
    }

    fn complain(&mut self, rows: &Rows) {
        let mut lines = Vec::new();
        for complaint in &rows.complaints {
            self.complaints += u64::from(complaint.is_in_report);
            if !complaint.is_in_report || self.complaints <= COMPLAINTS_SHOWN {
                lines.push(complaint.message.as_str());
            } else if self.complaints == COMPLAINTS_SHOWN + 1 {
                lines.push("more rows are bad: see the report's line and reason columns");
            }
        }
        if !lines.is_empty() {
            self.progress.say(lines.join("\n"));
        }
    }

    fn rows_this_run(&self) -> u64 {
        self.state.totals.rows() - self.rows_resumed
    }

    /// Completes the report and prints the summary; or, if the run ended early, leaves it resumable.
    pub fn close(
        self,
        ending: Result<Ending>,
        notes: &[String],
        input_fingerprint: Fingerprint,
    ) -> Result<Exit> {
        let rows = self.rows_this_run();
        let Self { args, identity, mut output, state, progress, started, .. } = self;
        drop(progress);
        let advised = |error| match output.advice() {
            Some(advice) => anyhow!("{error:#}\n{advice}"),
            None => error,
        };
        if ending.map_err(advised)? == Ending::Interrupted {
            output.suspend(&state)?;
            return Ok(Exit::Interrupted);
        }

        let State { totals, shard, .. } = state;
        if let Some(shard) = shard {
            let input = input_fingerprint.to_string();
            let job = SharedJob { identity, output_format: args.output.format(), input };
            output.write(&shard.trailer(job, totals.clone())?)?;
        }
        output.finish()?;

        if totals.guarded() > 0 {
            say(format_args!(
                "note: {} had text that a spreadsheet would run as a formula; it now starts with an \
                 apostrophe (--no-formula-guard leaves it alone)",
                counted(totals.guarded(), "row")
            ));
        }
        if !args.output.quiet {
            notes.iter().take(NOTES_SHOWN).for_each(|note| say(format_args!("note: {note}")));
            if notes.len() > NOTES_SHOWN {
                say(format_args!("note: {} more of these", notes.len() - NOTES_SHOWN));
            }
            let (puzzles, elapsed) = (counted(totals.rows(), "puzzle"), started.elapsed());
            let (seconds, speed) = (elapsed.as_secs_f64(), speed(rows, elapsed));
            let threads = counted(args.machine.threads() as u64, "thread");
            let backend = args.machine.backend();
            say(format_args!(
                "{puzzles} in {seconds:.3} s: {speed} ({threads}, {backend}){totals}"
            ));
        }
        Ok(totals.exit())
    }
}

fn identify(args: &RunArgs, plan: &Plan, layout: &Layout) -> Identity {
    // Rows give their input's name only if there are several.
    let names =
        || layout.sources.iter().map(|source| &source.name[..]).collect::<Vec<_>>().join(" ");
    (args.output.describe(plan.identity.clone()))
        .with_optional("--format", args.input.format)
        .with_optional("--column", args.input.column.as_ref())
        .with_optional("--encoding", args.input.encoding)
        .with("the columns", layout.table.names().join(","))
        .with_optional("the inputs' names", (layout.sources.len() > 1).then(names))
}
