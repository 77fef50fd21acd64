//! `cargo xtask bench --check`: a gate on measures that a busy machine cannot move.

mod baseline;
mod measure;
mod verdict;

use anyhow::{Result, ensure};

use self::baseline::{Baseline, Measure, Setup};
use self::measure::Meter;
use self::verdict::Comparison;
use crate::program::Program;
use crate::scale::SCALES;
use crate::workspace::Workspace;
use crate::{file, workload};

const BASELINE: &str = "benches/baseline.csv";

pub fn check(
    workspace: &Workspace,
    program: &Program,
    revision: Option<&str>,
    counts_instructions: bool,
) -> Result<bool> {
    let scratch = workspace.scratch()?;
    let mut jobs = workload::prepare_all(workspace, scratch.path(), 1)?;
    let mut notes = Vec::new();
    let commit = revision.map(|revision| workspace.commit(revision)).transpose()?;
    let base = commit.as_ref().map(|commit| workspace.build_commit(commit)).transpose()?;
    for scale in SCALES {
        if let Some(base) = &base
            && jobs.iter().any(|job| job.scale == scale)
            && !base.has_scale(scale.name)?
        {
            jobs.retain(|job| job.scale != scale);
            notes.push(format!(
                "The base lacks the {} scale, so its jobs were left out.",
                scale.name
            ));
        }
    }
    let mut meter = Meter { jobs: &jobs, directory: scratch.path(), counts_instructions };
    let setup = Setup::of(workspace, program, counts_instructions)?;
    if !counts_instructions {
        notes.push("Instructions were not counted, as asked.".to_owned());
    }

    let expected = if let (Some(revision), Some(commit), Some(base)) = (revision, commit, base) {
        notes.push(format!("The base is {revision} ({commit}), built and measured here."));
        meter.read(&base)?
    } else {
        let Baseline { setup: recorded, mut readings } =
            Baseline::read(&workspace.root().join(BASELINE))?;
        if let Some(change) = recorded.change_to(&setup).filter(|_| counts_instructions) {
            readings.retain(|reading| reading.measure != Measure::Instructions);
            if let Some(commit) = workspace.last_change(BASELINE) {
                notes.push(format!(
                    "The baseline was recorded with {change}, so its commit, {commit}, was built \
                     and its instructions counted again."
                ));
                let again = meter.read(&workspace.build_commit(&commit)?)?.into_iter();
                readings.extend(again.filter(|reading| reading.measure == Measure::Instructions));
            } else {
                notes.push(format!(
                    "**Instructions were not compared.** The baseline was recorded with {change}, \
                     and its commit is not here to be built. Fetch the whole history, or name a \
                     base with `--against`."
                ));
                meter.counts_instructions = false;
            }
        }
        readings
    };

    let comparison = Comparison::new(&expected, &meter.read(program)?);
    let (markdown, reports) = (comparison.markdown(&notes), workspace.reports()?);
    comparison.table().write(&reports.join("gate.csv"))?;
    file::write(&reports.join("gate.md"), &markdown)?;
    println!("{markdown}\nReports in {}: gate.csv, gate.md", reports.display());
    Ok(comparison.passes())
}

/// Records the baseline, unless the answers are plainly wrong.
pub fn update(workspace: &Workspace, program: &Program) -> Result<bool> {
    let scratch = workspace.scratch()?;
    let jobs = workload::prepare_all(workspace, scratch.path(), 1)?;
    let setup = Setup::of(workspace, program, true)?;
    let meter = Meter { jobs: &jobs, directory: scratch.path(), counts_instructions: true };
    let readings = meter.read(program)?;
    ensure!(
        !readings.iter().any(|reading| reading.is_fault()),
        "the answers differ from the reference ratings or between backends; the baseline stays"
    );

    let path = workspace.root().join(BASELINE);
    if let Ok(old) = Baseline::read(&path) {
        println!("{}", Comparison::new(&old.readings, &readings).overview());
    }
    Baseline { setup, readings }.write(&path)?;
    println!("Recorded {BASELINE}. Commit it with the code that it measures.");
    Ok(true)
}
