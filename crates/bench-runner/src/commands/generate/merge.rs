//! Joining the shards of a `generate` run.
//!
//! No shard can know that one of its puzzles is equivalent to another shard's. So the repeats are
//! dropped here, and made up for with the puzzles that an unsharded run would have gone on to.

use anyhow::{Result, ensure};
use kakutei_generator::Generator;

use super::harvest::{Harvest, State};
use super::job::Job;
use super::request::Request;
use super::rows::{self, View};
use super::{COMMAND, conclude};
use crate::exit::{Exit, say};
use crate::identity::Identity;
use crate::machine::MachineArgs;
use crate::output::{Output, OutputArgs};
use crate::progress::Progress;
use crate::shard::{Interleaved, SharedJob};
use crate::summary::counted;

const WRITE_BYTES: usize = 1 << 16;

pub fn merge(
    shared: &SharedJob,
    mut rows: Interleaved,
    mut output: Output,
    machine: &MachineArgs,
    quiet: bool,
) -> Result<Exit> {
    let request = Request::from_identity(&shared.identity)?;
    let (spec, seed) = (request.spec(machine)?, request.seed.unwrap_or_default());
    let mut harvest =
        Harvest::new(Generator::new(&spec, seed)?, request.count, None, State::default());

    let mut text = rows.header().to_owned();
    let mut row = Vec::new();
    while let Some(number) = rows.append_row(&mut row)? {
        if harvest.adopt(number, &row)? {
            text.extend_from_slice(&row);
        }
        row.clear();
        if text.len() >= WRITE_BYTES {
            output.write(&text)?;
            text.clear();
        }
    }
    output.write(&text)?;

    let adopted = harvest.state.kept;
    let (theirs, ours) = (&shared.identity.program, Identity::new(COMMAND).program);
    ensure!(
        adopted == request.count || *theirs == ours,
        "the shards hold repeats, which only {theirs} can replace"
    );
    let format = OutputArgs { output_format: Some(shared.output_format), ..OutputArgs::default() };
    let view = View::Rows(format.table(rows::columns(&spec), 0));
    let (job, progress) =
        (Job::new(spec, seed, view, None), Progress::new(Some(request.count), quiet));
    let shortfall =
        harvest.gather(&job, machine.threads(), &progress, |text, _| output.write(text))?;
    drop(progress);
    if shortfall != Some(super::Shortfall::Interrupted) {
        output.finish()?;
    }
    if !quiet {
        let (puzzles, fresh) =
            (counted(harvest.state.kept, "puzzle"), harvest.state.kept - adopted);
        say(format_args!("merged {puzzles}, {fresh} of them generated in place of repeats"));
    }
    Ok(conclude(&harvest, shortfall))
}
