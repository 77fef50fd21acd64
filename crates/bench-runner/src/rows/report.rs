//! The writing end of a run: the file, its checkpoint, the progress bar and the summary.

use std::io::{self, IsTerminal};
use std::time::Instant;

use anyhow::{Result, anyhow};
use kakutei::internal::{Encoding, Fingerprint, Rows, Schema, Shard};
use kakutei::{Run, Sink, Summary, Task, Totals};
use serde::{Deserialize, Serialize};

use super::{RunArgs, Warnings, summarise};
use crate::checkpoint::Resumable;
use crate::exit::{Exit, for_library, say};
use crate::identity::Identity;
use crate::interrupt;
use crate::numbers::{counted, speed};
use crate::output::regular_target;
use crate::progress::Progress;
use crate::shard::{ShardWriter, SharedJob};

/// What a checkpoint needs beside the bytes written.
#[derive(Serialize, Deserialize)]
struct State {
    records_done: u64,
    /// The rows written of the record after those.
    #[serde(default)]
    rows_into_next: u64,
    /// Of the records done, if they came through a pipe.
    fingerprint: Option<Fingerprint>,
    totals: Totals,
    shard: Option<ShardWriter>,
}

/// A report being written.
pub struct Report<'a> {
    args: &'a RunArgs,
    identity: Identity,
    output: Resumable,
    state: State,
    progress: Progress,
    /// Whether the rows go to the screen that the progress bar is on.
    is_on_screen: bool,
    framed: Vec<u8>,
    warnings: Warnings,
    input_bytes: u64,
    rows_resumed: u64,
    started: Instant,
}

impl<'a> Report<'a> {
    /// Starts or resumes the report.
    pub fn open(
        args: &'a RunArgs,
        identity: Identity,
        shard: Option<Shard>,
        schema: &Schema,
        total_bytes: Option<u64>,
    ) -> Result<Self> {
        let started = Instant::now();
        let path = args.output.output.as_deref();
        let inputs = args.input.arguments();

        let of_this_shard = identity.clone().with_optional("--shard", shard);
        let (mut output, saved) =
            Resumable::open::<State>(path, args.resume, &of_this_shard, &inputs)?;
        // A shard is lines of text, whatever `merge` is to make of them.
        if shard.is_none() {
            output.file.set_format(args.output.format());
        }
        output.file.set_threads(args.machine.workers().threads());
        let state = match saved {
            Some(state) => state,
            None => {
                output.begin(schema)?;
                let shard = shard.map(|shard| ShardWriter::new(shard, schema.header()));
                let fingerprint = args.fingerprints_records().then(Fingerprint::default);
                State {
                    records_done: 0,
                    rows_into_next: 0,
                    fingerprint,
                    totals: Totals::default(),
                    shard,
                }
            }
        };
        let rows_resumed = state.totals.rows();
        if rows_resumed > 0 && !args.output.quiet {
            say(format_args!("resuming after {}", counted(rows_resumed, "puzzle")));
        }

        Ok(Self {
            args,
            identity,

            output,
            state,
            progress: Progress::new(total_bytes, args.output.quiet),
            is_on_screen: regular_target(path).is_none() && io::stdout().is_terminal(),
            framed: Vec::new(),
            warnings: Warnings::default(),
            input_bytes: 0,
            rows_resumed,
            started,
        })
    }

    /// Has the run leave out the records whose rows are written.
    pub fn resume<'r>(&self, run: Run<'r>) -> Run<'r> {
        run.after(self.state.records_done, self.state.rows_into_next, self.state.fingerprint)
    }

    /// Writes the next rows. Without any, it still keeps the bar and the checkpoint up to date.
    fn write_rows(&mut self, rows: &mut Rows) -> Result<()> {
        if rows.records_done > 0 || rows.rows_into_next > 0 {
            let is_first = self.rows_this_run() == 0;
            self.write_text(rows)?;
            self.warnings.show(rows, &self.progress);
            self.state.totals.add(&rows.totals);
            (self.state.records_done, self.state.rows_into_next) =
                (rows.records_done, rows.rows_into_next);
            self.state.fingerprint.iter_mut().for_each(|sum| *sum += rows.fingerprint);
            self.input_bytes = self.input_bytes.max(rows.input_bytes);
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

    fn write_text(&mut self, rows: &mut Rows) -> Result<()> {
        let mut write = || match &mut self.state.shard {
            Some(shard) => self.output.write(shard.frame(rows, &mut self.framed)),
            None => self.output.file.write_rows(rows),
        };
        if self.is_on_screen { self.progress.suspend(write) } else { write() }
    }

    fn rows_this_run(&self) -> u64 {
        self.state.totals.rows() - self.rows_resumed
    }

    /// Completes the report and prints the summary; or, if the run ended early, leaves it resumable.
    pub fn close(self, summary: Result<Summary, kakutei::Error>, task: &dyn Task) -> Result<Exit> {
        let rows = self.rows_this_run();
        let Self { args, identity, mut output, state, progress, started, warnings, .. } = self;
        drop(progress);
        let advised = |error| match output.advice() {
            Some(advice) => anyhow!("{error:#}\n{advice}"),
            None => error,
        };
        let Summary { is_complete, notes, input, .. } =
            summary.map_err(anyhow::Error::from).map_err(advised)?;
        if !is_complete && (task.expands() || !interrupt::is_requested()) {
            output.save(&state)?;
            let advice = output.keep_what_was_found("rows", "--resume")?;
            return Ok(Exit::cut_short(state.totals.rows(), advice));
        }
        if !is_complete {
            output.suspend(&state)?;
            return Ok(Exit::Interrupted);
        }

        let State { totals, shard, .. } = state;
        if let Some(shard) = shard {
            let input = input.to_string();
            let job = SharedJob { identity, output_format: args.output.format(), input };
            output.write(&shard.trailer(job, totals.clone())?)?;
        }
        output.finish()?;

        summarise(args, &totals, &notes, rows, started);
        // A task that only reads earlier verdicts fails only for faults that it has found itself.
        Ok(if warnings.are_shown || task.plan()?.reports_faults {
            Exit::of(&totals)
        } else {
            Exit::Fine
        })
    }
}

impl Sink for Report<'_> {
    fn encoding(&self) -> Encoding {
        self.args.output.encoding()
    }

    /// The header was written on opening, or by the run that is being resumed.
    fn begin(&mut self, _: &Schema) -> Result<(), kakutei::Error> {
        Ok(())
    }

    fn write(&mut self, rows: &mut Rows) -> Result<(), kakutei::Error> {
        self.write_rows(rows).map_err(for_library)
    }
}
