//! The project's tasks. They build `kakutei` as users get it, and drive it from outside.

mod against;
mod bench;
mod cli;
mod file;
mod gate;
mod program;
mod reference;
mod scale;
mod table;
mod verify;
mod wasm;
mod workload;
mod workspace;

use std::process::ExitCode;

use anyhow::Result;

use crate::cli::{Request, Task};
use crate::program::Program;
use crate::workspace::Workspace;

fn main() -> ExitCode {
    match cli::parse(std::env::args_os().skip(1)).and_then(run) {
        Ok(true) => ExitCode::SUCCESS,
        Ok(false) => ExitCode::from(1),
        Err(error) => {
            eprintln!("error: {error:#}");
            ExitCode::from(2)
        }
    }
}

/// Runs the task, and tells whether all its checks held.
fn run(request: Option<Request>) -> Result<bool> {
    let Some(Request { task, binary, reports }) = request else {
        print!("{}", cli::USAGE);
        return Ok(true);
    };
    let workspace = Workspace::locate(reports)?;
    let program = || binary.as_deref().map_or_else(|| workspace.build(), Program::at);
    match task {
        Task::Bench { suites, files, threads } => {
            bench::run(&workspace, &program()?, &suites, &files, threads)
        }
        Task::Check { base, counts_instructions } => {
            gate::check(&workspace, &program()?, base.as_deref(), counts_instructions)
        }
        Task::UpdateBaseline => gate::update(&workspace, &program()?),
        Task::Against { revision, rounds } => {
            against::run(&workspace, &program()?, &revision, rounds)
        }
        Task::Verify { files, scale } => verify::run(&workspace, &program()?, &files, scale),
        Task::Wasm { has_all_sizes, port } => wasm::run(&workspace, has_all_sizes, port),
    }
}
