//! The subcommands. Each module has its arguments, `Args`, and `run`.

mod explain;
mod manual;
mod report;
mod solve;

use anyhow::Result;

use crate::exit::Exit;

/// A subcommand with its arguments. Its description is that of its `Args`.
#[derive(Debug, clap::Subcommand)]
#[allow(clippy::large_enum_variant, reason = "there is only ever one")]
pub enum Command {
    Solve(solve::Args),
    Explain(explain::Args),
    Report(report::Args),
    Completions(manual::CompletionsArgs),
    Man(manual::ManArgs),
}

impl Command {
    pub fn run(self) -> Result<Exit> {
        match self {
            Self::Solve(args) => solve::run(args),
            Self::Explain(args) => explain::run(args),
            Self::Report(args) => report::run(args),
            Self::Completions(args) => manual::completions(args),
            Self::Man(args) => manual::man(args),
        }
    }
}
