//! Joining the shards of a `generate` run.
//!
//! No shard can know that one of its puzzles is equivalent to another shard's. So the repeats are
//! dropped here, and made up for with the puzzles that an unsharded run would have gone on to.

use anyhow::{Result, ensure};
use kakutei::{RESULTS_VERSION, Shortfall};

use super::printer::{Printer, State, conclude};
use super::request::generation_of;
use crate::exit::{Exit, say};
use crate::machine::MachineArgs;
use crate::numbers::counted;
use crate::output::{Output, OutputArgs, puzzle_in};
use crate::shard::{Interleaved, SharedJob};

const WRITE_BYTES: usize = 1 << 16;

pub fn merge(
    shared: &SharedJob,
    mut rows: Interleaved,
    mut output: Output,
    machine: &MachineArgs,
    quiet: bool,
) -> Result<Exit> {
    let mut generation = generation_of(&shared.identity)?.with_workers(machine.interruptible());
    let mut text = rows.header().to_owned();
    let mut row = Vec::new();
    while let Some(number) = rows.append_row(&mut row)? {
        if generation.adopt(number, &puzzle_in(&row, shared.output_format)?) {
            text.extend_from_slice(&row);
        }
        row.clear();
        if text.len() >= WRITE_BYTES {
            output.write(&text)?;
            text.clear();
        }
    }
    output.write(&text)?;

    let adopted = generation.selection.kept;
    let version = shared.identity.results_version;
    ensure!(
        adopted == generation.selection.count || version == RESULTS_VERSION,
        "the shards hold repeats, which only a program with results of version {version} can replace"
    );
    let form = OutputArgs { output_format: Some(shared.output_format), ..OutputArgs::default() };
    let mut printer = Printer {
        layout: generation.layout(form.encoding()),
        grids: None,
        state: State::default(),
    };
    let shortfall = printer.gather(&mut generation, quiet, |rows, _| output.write_rows(rows))?;
    if shortfall != Some(Shortfall::Stopped) {
        output.finish()?;
    }
    if !quiet {
        let kept = generation.selection.kept;
        let (puzzles, fresh) = (counted(kept, "puzzle"), kept - adopted);
        say(format_args!("merged {puzzles}, {fresh} of them generated in place of repeats"));
    }
    Ok(conclude(&generation.selection, shortfall))
}
