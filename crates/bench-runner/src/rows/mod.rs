//! The commands that turn each record of their input into a row of a report.

use std::ops::{ControlFlow, Range};

use anyhow::Result;
use kakutei_core::Stop;
use kakutei_techniques::{Examination, Examiner, RateOptions, Status};

use crate::exit::Exit;
use crate::input::{Batch, InputArgs};
use crate::machine::MachineArgs;
use crate::output::{Output, OutputArgs, Table, protect_inputs};
use crate::pipeline::{self, Ending, Job};

/// The options that all these commands have.
#[derive(Debug, clap::Args)]
pub struct RunArgs {
    #[command(flatten)]
    pub input: InputArgs,
    #[command(flatten)]
    pub output: OutputArgs,
    #[command(flatten)]
    pub machine: MachineArgs,
}

struct Solving(Table, RateOptions);

impl pipeline::Batch for Batch {
    fn items(&self) -> usize {
        self.chunk.len()
    }
}

impl Job for Solving {
    type Chunk = Batch;
    type Batch = Batch;
    type Worker = Examiner;
    type Piece = Vec<u8>;

    fn worker(&self) -> Examiner {
        Examiner::new(self.1)
    }

    fn prepare(&self, _: &mut Examiner, batch: Batch) -> Batch {
        batch
    }

    fn process(
        &self,
        examiner: &mut Examiner,
        batch: &Batch,
        items: Range<usize>,
        piece: &mut Vec<u8>,
        stop: Stop<'_>,
    ) -> ControlFlow<()> {
        for record in items.map(|item| batch.chunk.record(item)) {
            let found = match record.puzzle() {
                Ok(puzzle) => examiner.solve(&puzzle, stop),
                Err(fault) => Examination::new(Status::Invalid, fault),
            };
            let mut row = self.0.row(piece);
            row.text(record.text());
            row.word(found.status.name());
            row.optional(found.solution.as_ref(), |row, solution| row.puzzle(solution));
            row.end();
        }
        ControlFlow::Continue(())
    }
}

pub fn run(args: &RunArgs) -> Result<Exit> {
    protect_inputs(args.output.output.as_deref(), &args.input.files)?;
    let (_, batches) = args.input.open()?;
    let mut options = RateOptions::default();
    options.backend = args.machine.backend();
    let job = Solving(args.output.table(&["puzzle", "status", "solution"], 2), options);
    let mut output = Output::create(args.output.output.as_deref())?;
    output.write(&job.0.header())?;
    let ending = pipeline::run(args.machine.threads(), batches, &job, |piece| {
        output.write(piece).map(ControlFlow::Continue)
    })?;
    if ending == Ending::Interrupted {
        return Ok(Exit::Interrupted);
    }
    output.finish()?;
    Ok(Exit::Fine)
}
