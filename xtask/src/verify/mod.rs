//! `cargo xtask verify`: every reference rating and every traced step.

mod trace;

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};

use crate::file;
use crate::program::{self, Program};
use crate::reference::{self, Difference};
use crate::scale::{self, SCALES, Scale};
use crate::table::{Table, row};
use crate::workspace::Workspace;

/// What one file held, and where kakutei departs from it.
struct Outcome {
    puzzles: usize,
    steps: Option<usize>,
    differences: Vec<Difference>,
}

pub fn run(
    workspace: &Workspace,
    program: &Program,
    files: &[PathBuf],
    chosen: Option<&'static Scale>,
) -> Result<bool> {
    let given = |path: &PathBuf| {
        let scale = chosen.unwrap_or_else(|| scale::of(&file::read(path).unwrap_or_default()));
        (file::name(path).to_string(), path.clone(), scale)
    };
    let mut files =
        if files.is_empty() { datasets(workspace) } else { files.iter().map(given).collect() };
    files.retain(|&(.., scale)| chosen.is_none_or(|chosen| chosen == scale));
    ensure!(!files.is_empty(), "that scale has no sets in datasets/; name a file");
    let scratch = workspace.scratch()?;

    let mut summary = Table::new(&["file", "puzzles", "steps", "equal", "different", "seconds"]);
    let mut report = Table::new(&["file", "puzzle", "place", "expected", "found"]);
    for (name, path, scale) in files {
        eprintln!("Verifying {name}");
        let (Outcome { puzzles, steps, differences }, seconds) =
            program::timed(|| verify(program, scale, &path, scratch.path()))
                .with_context(|| format!("cannot verify {}", path.display()))?;
        reference::show(&name, &differences);
        let (steps, different) = (steps.map(|n| n.to_string()), differences.len());
        let (steps, seconds) = (steps.unwrap_or_default(), format!("{seconds:.1}"));
        summary.rows.push(row![name, puzzles, steps, puzzles - different, different, seconds]);
        for Difference { puzzle, place, expected, found } in differences {
            report.rows.push(row![name, puzzle, place, expected, found]);
        }
    }

    let path = workspace.reports()?.join("differences.csv");
    report.write(&path)?;
    println!("{summary}");
    match report.rows.len() {
        0 => println!("Everything equals the reference."),
        count => println!("Puzzles that differ: {count}, listed in {}", path.display()),
    }
    Ok(report.rows.is_empty())
}

/// The name, path and scale of every file in `datasets/`.
fn datasets(workspace: &Workspace) -> Vec<(String, PathBuf, &'static Scale)> {
    let mut files = Vec::new();
    for scale in SCALES {
        for set in scale.sets {
            let names = ["csv", "trace.gz"].map(|kind| format!("{}{set}.{kind}", scale.folder));
            files.extend(names.map(|name| (name.clone(), workspace.dataset(&name), scale)));
        }
    }
    files
}

fn verify(program: &Program, scale: &Scale, path: &Path, scratch: &Path) -> Result<Outcome> {
    // Whatever is not a trace is left to kakutei, which reads more encodings than we do.
    let outcome = match file::read(path) {
        Ok(text) if trace::is_trace(&text) => trace::verify(program, scale, &text, scratch)?,
        _ => {
            let rated =
                program::table(program.command("rate --quiet --scale").arg(scale.name).arg(path))?;
            let differences = reference::compare_on(scale.columns, &rated, &rated)?;
            Outcome { puzzles: rated.rows.len(), steps: None, differences }
        }
    };
    ensure!(outcome.puzzles > 0, "it has no puzzle");
    Ok(outcome)
}
